"""A stretch of a lasso path, with the coefficients that are sure to keep their signs solved away.

On those settled columns C the conditions are linear: b_C = H_CC⁻¹(c_C − λ·w_C − H_CD·b_D). What is
left is a lasso on the other columns D, whose H is the Schur complement of H_CC, and is the same at
every λ. So one large solve serves the whole stretch, and each exchange is a small one.
"""

from dataclasses import replace

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.newton_step import DAMPING
from explorer.solver.fitting.pivoting.exchange import Pivoted, Problem, minimize
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# The share of the non-zeros, from the largest down, that are taken to be settled.
_SHARE = 0.75
# With fewer than this, the solves are small anyway.
FEWEST = 80


class Settled:
    """For problems that are `unit`, the one at λ = 1, with their bounds multiplied by λ."""

    def __init__(self, unit: Problem, gram: Array, coef: Array, size: Array, count: int) -> None:
        self._each, order = np.arange(len(coef))[:, None], np.argsort(-size, axis=1)
        self._core, self._rest = np.sort(order[:, :count]), np.sort(order[:, count:])
        core, rest = (self._each, self._core), (self._each, self._rest)
        self._signs = np.sign(coef[core])
        self._force = np.where(self._signs > 0, unit.upper[core], -unit.lower[core])
        self._least = unit.noise[core] / unit.quadratic.diagonal[core]

        # Each fit's H_CC⁻¹·[H_CD, c_C, w_C], and [H_DD, c_D, 0] less H_DC times that.
        width, self._dependence = self._rest.shape[1], np.empty(len(coef))
        self._solved = np.empty((len(coef), count, width + 2))
        left, ends = np.empty((len(coef), width, width)), np.empty((len(coef), width, 2))
        for k, (inside, outside) in enumerate(zip(self._core, self._rest, strict=True)):
            gram[k].take(outside, axis=0).take(outside, axis=1, out=left[k], mode="clip")
            rows = gram[k].take(inside, axis=0)
            cross = rows.take(outside, axis=1)
            sides = np.column_stack([cross, unit.linear[k, inside], self._force[k]])
            # With so many right-hand sides, a product with the inverse is the quicker.
            block, diagonal = rows.take(inside, axis=1), unit.quadratic.diagonal[k, inside]
            np.fill_diagonal(block, diagonal * (1 + DAMPING))
            del rows
            inverse = np.linalg.inv(block)
            self._dependence[k] = np.abs(inverse.diagonal() * diagonal).max()
            np.matmul(inverse, sides, out=self._solved[k])
            left[k] -= cross.T @ self._solved[k, :, :width]
            ends[k] = cross.T @ self._solved[k, :, width:]
        self._drift = ends[..., 1]
        self._unit = Problem(
            Quadratic(left, diagonal=unit.quadratic.diagonal[rest]),
            unit.linear[rest] - ends[..., 0],
            unit.upper[rest],
            unit.lower[rest],
            None,
            # The inverse's rounding error adds to that of the correlations.
            100 * unit.noise[rest],
            unit.rank - count,
        )

    @classmethod
    def of(cls, unit: Problem, coef: Array, predicted: Array) -> "Settled | None":
        """From the answers before the stretch, and a guess at those at its end, if it will pay."""
        gram, lasting = unit.quadratic.gram, coef * predicted > 0
        count = int(_SHARE * lasting.sum(axis=1).min())
        if gram is None or count < FEWEST:
            return None
        size = np.minimum(np.abs(coef), np.abs(predicted)) * np.sqrt(unit.quadratic.diagonal)
        return cls(unit, gram, coef, size * lasting, count)

    def minimize(self, lam: Array, start: Array, predicted: Array) -> Pivoted | None:
        """As `exchange.minimize`, or None if a settled coefficient has lost its sign after all."""
        unit, core, rest = self._unit, (self._each, self._core), (self._each, self._rest)
        problem = replace(unit.times(lam), linear=unit.linear + lam * self._drift)
        found = minimize(problem, start[rest], predicted[rest])
        mix = np.hstack([-found.coef, np.ones_like(lam), -lam])
        settled = (self._solved @ mix[..., None])[..., 0]
        if not (settled * self._signs > self._least).all():
            return None
        coef, correlation = np.empty((2, *start.shape))
        coef[core], coef[rest] = settled, found.coef
        correlation[core], correlation[rest] = lam * self._force, found.correlation
        return Pivoted(coef, correlation, np.maximum(found.dependence, self._dependence))
