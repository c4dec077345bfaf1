"""Linear algebra on the Hessians H = XᵀX of a batch of fits, each on its own active columns."""

from functools import cache

import numpy as np

from explorer.solver.arrays import Array, Index, Mask

# The share that is added to a Hessian's diagonal, so that dependent columns can be solved for.
DAMPING = 1e-13
# Up to this many columns, a solve costs less than NumPy's calls, so all fits go in one call.
_STACKED = 40


class Quadratic:
    """`table` is H, (fits, columns, columns). If `factored`, it is Xᵀ, (fits, columns, rows).

    H is formed unless the columns far outnumber the rows.
    """

    def __init__(self, table: Array, factored: bool = False) -> None:
        if factored and table.shape[1] <= max(_STACKED, 1.5 * table.shape[2]):
            table, factored = table @ table.mT, False
        self._table, self._factored = table, factored
        diagonal = np.vecdot(table, table) if factored else table.diagonal(axis1=1, axis2=2)
        self.diagonal: Array = np.maximum(diagonal, 1e-300)

    def on_columns(self, fits: Index, columns: Index) -> "Quadratic":
        """For some of the fits, each on its own columns."""
        if self._factored:
            return Quadratic(self._table[fits[:, None], columns], factored=True)
        pairs = zip(fits, columns, strict=True)
        return Quadratic(np.array([self._table[fit].take(j, 0).take(j, 1) for fit, j in pairs]))

    def scaled(self, factors: Array) -> "Quadratic":
        """With each column of X multiplied by its factor."""
        table = self._table * factors[..., None]
        return Quadratic(table if self._factored else table * factors[:, None], self._factored)

    def solve_scaled(self, diagonal: Array, right: Array, R: Array) -> tuple[Array, Array]:
        """(I + HD)⁻¹·right and (I + HD)⁻¹·HR, for a diagonal D ≥ 0 and a matrix R."""
        table = self._table
        if self._factored:
            # Woodbury's identity trades a system in the columns for one in the rows.
            root = table * np.sqrt(diagonal)[..., None]
            system, sides = root.mT @ root, table.mT @ np.dstack([diagonal * right, R])
        else:
            system, sides = table * diagonal[:, None], np.dstack([right, table @ R])
        np.einsum("fjj->fj", system)[:] = np.einsum("fjj->fj", system) * (1 + DAMPING) + 1
        solved = np.linalg.solve(system, sides)
        if not self._factored:
            return solved[..., 0], solved[..., 1:]
        solved = table @ solved
        return right - solved[..., 0], solved[..., 1:]

    def times(self, coefs: Array) -> Array:
        """Hb."""
        image = coefs[:, None] @ self._table
        return np.asarray(image @ self._table.mT if self._factored else image)[:, 0]

    def solve(
        self, fits: Index, active: Mask, right: Array, ridge: Array | None, near: Array | float
    ) -> tuple[Array, Array, Array]:
        """The b with (H + diag(ridge))·b = right on the active columns; Hb; and a condition number.

        Where dependent columns allow many answers, b is the one closest to `near`. The condition
        number is estimated from H⁻¹ times a few random vectors. With a ridge it is given as 0.
        """
        diagonal = self.diagonal[fits]
        shift = DAMPING * diagonal
        sides = (right + shift * near)[..., None]
        if ridge is None:
            lengths = np.sqrt(diagonal)[..., None]
            sides = np.concatenate([sides, lengths * _probes(diagonal.shape[1])], axis=2)
        else:
            shift += ridge
        solve = self._stacked if diagonal.shape[1] <= _STACKED else self._each
        found, product = solve(fits, active, sides, shift)
        if ridge is not None:
            return found[..., 0], product, np.zeros(len(fits))
        return found[..., 0], product, np.abs(found[..., 1:] * lengths).max(axis=(1, 2), initial=0)

    def _stacked(
        self, fits: Index, active: Mask, sides: Array, shift: Array
    ) -> tuple[Array, Array]:
        table = self._table if len(fits) == len(self._table) else self._table[fits]
        system = table * (active[:, None] & active[..., None])
        np.einsum("fjj->fj", system)[:] += np.where(active, shift, 1.0)
        found = np.linalg.solve(system, np.where(active[..., None], sides, 0.0))
        return found, (table @ found[..., :1])[..., 0]

    def _each(self, fits: Index, active: Mask, sides: Array, shift: Array) -> tuple[Array, Array]:
        found, product = np.zeros(sides.shape), np.zeros(active.shape)
        for k, fit in enumerate(fits.tolist()):
            table, columns = self._table[fit], active[k].nonzero()[0]
            rows, right = table.take(columns, axis=0), sides[k].take(columns, axis=0)
            if self._factored and sides.shape[2] == 1 and len(columns) > rows.shape[1]:
                answer = _woodbury(rows, shift[k, columns], right)
            else:
                system = rows @ rows.T if self._factored else rows.take(columns, axis=1)
                system.reshape(-1)[:: len(columns) + 1] += shift[k, columns]
                answer = np.linalg.solve(system, right)
            found[k, columns], image = answer, answer[:, 0] @ rows
            product[k] = table @ image if self._factored else image
        return found, product


@cache
def _probes(size: int) -> Array:
    """Three random vectors, since one could be all but orthogonal to a null direction of H."""
    return np.random.default_rng(0).normal(size=(size, 3))


def _woodbury(rows: Array, shift: Array, right: Array) -> Array:
    """(FFᵀ + diag(shift))⁻¹·right, by Woodbury's identity, as a system in the data's rows.

    It loses digits as the shift nears 0, and iterative refinement wins them back.
    """
    root = np.maximum(shift, 1e-11 * np.vecdot(rows, rows))[:, None] ** -0.5
    scaled = rows * root
    inner = scaled.T @ scaled
    inner.reshape(-1)[:: len(inner) + 1] += 1
    answer, left, size = np.zeros_like(right), right, np.abs(right).max()
    for _ in range(8):
        answer += root * (root * left - scaled @ np.linalg.solve(inner, scaled.T @ (root * left)))
        left = right - rows @ (rows.T @ answer) - shift[:, None] * answer
        if np.abs(left).max() <= 1e-11 * size:
            break
    return answer
