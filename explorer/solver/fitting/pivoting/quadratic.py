"""The smooth part ½bᵀ(H + R)b − cᵀb of a batch of fits, minimized over any chosen columns."""

from functools import cache

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.newton_step import DAMPING

# Up to this many columns, a fit costs less than NumPy's calls, so all are solved in one stack.
_STACKED = 40


class Quadratic:
    """`table` is H, (fits, columns, columns), or if `factored` an F with FFᵀ = H.

    R is a diagonal, the ridge, and is given with each solve. If H is what is left of a larger
    matrix, `diagonal` is that one's, against which rounding and dependence are judged.
    """

    def __init__(self, table: Array, factored: bool = False, diagonal: Array | None = None) -> None:
        if factored and table.shape[1] <= max(_STACKED, table.shape[2]):
            table, factored = table @ table.mT, False
        self._table, self._factored = table, factored
        self.gram = None if factored else table
        if diagonal is None:
            diagonal = np.vecdot(table, table) if factored else table.diagonal(axis1=1, axis2=2)
        self.diagonal: Array = np.maximum(diagonal, 1e-300)

    def times(self, coefs: Array) -> Array:
        """Hb."""
        image = coefs[:, None] @ self._table
        return np.asarray(image @ self._table.mT if self._factored else image)[:, 0]

    def solve(
        self, fits: Index, active: Mask, right: Array, ridge: Array | None, near: Array | float
    ) -> tuple[Array, Array, Array]:
        """The b with (H + R)b = right on the active columns, Hb, and how dependent those are.

        Among the answers that dependent columns allow, b is the one closest to `near`. Dependence
        is the most by which H⁻¹ inflates some random vectors on unit columns, or 0 with a ridge.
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
        np.einsum("sjj->sj", system)[:] += np.where(active, shift, 1.0)
        found = np.linalg.solve(system, np.where(active[..., None], sides, 0.0))
        return found, (table @ found[..., :1])[..., 0]

    def _each(self, fits: Index, active: Mask, sides: Array, shift: Array) -> tuple[Array, Array]:
        found, product = np.zeros(sides.shape), np.zeros(active.shape)
        for k, fit in enumerate(fits.tolist()):
            table, columns = self._table[fit], active[k].nonzero()[0]
            rows, right = table.take(columns, axis=0), sides[k].take(columns, axis=0)
            if self._factored and sides.shape[2] == 1 and len(columns) > rows.shape[1]:
                answer = _through_rows(rows, shift[k, columns], right)
            else:
                system = rows @ rows.T if self._factored else rows.take(columns, axis=1)
                system.reshape(-1)[:: len(columns) + 1] += shift[k, columns]
                answer = np.linalg.solve(system, right)
            found[k, columns], image = answer, answer[:, 0] @ rows
            product[k] = table @ image if self._factored else image
        return found, product


@cache
def _probes(size: int) -> Array:
    """One vector can be all but orthogonal to a dependence, and so miss it. Three hardly can."""
    return np.random.default_rng(0).normal(size=(size, 3))


def _through_rows(rows: Array, shift: Array, right: Array) -> Array:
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
