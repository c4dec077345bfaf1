"""Folded concave penalties: descent from the lasso (Fan, Xue and Zou, 2014), or enumeration.

The objective is convex when the least eigenvalue of XᵀX exceeds m times q's concavity. A stationary
point is then the global minimum. Otherwise, a few features have every piece tried, which is also a
proof; more get the best of several descents, which is not. The starts depend on λ alone, so a
path's answers are those of single fits.
"""

from functools import cached_property

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array
from explorer.solver.fitting.core.solver import Minimizers, Solver
from explorer.solver.fitting.folded.descent import descend
from explorer.solver.fitting.folded.enumeration import Enumeration
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.penalties.lasso import Lasso
from explorer.solver.penalty import Folded

# The most features, and the most choices of a sign and a piece for each, that are all tried.
_MOST_ENUMERATED = 6
_MOST_CHOICES = 600_000
# Descents start from the lasso at these multiples of λ.
_STARTS = (1, np.inf, 1 / 3, 1 / 30)


class FoldedSolver(Solver):
    penalty: Folded

    @cached_property
    def _lasso(self) -> HomotopySolver:
        return HomotopySolver(self.squares, Lasso())

    @cached_property
    def _is_convex(self) -> np.ndarray:
        squares = self.squares
        if squares.gram is None:
            return np.asarray(~squares.varies.any(axis=1))
        concavity = squares.rows[:, None] * self.penalty.pieces.concavity.max() * (1 + 1e-9)
        shifted = squares.gram / squares.lengths[:, None] / squares.lengths[..., None]
        np.einsum("sjj->sj", shifted)[:] = 1 - squares.varies * concavity / squares.lengths**2
        return np.asarray(np.linalg.eigvalsh(shifted)[:, 0] > 1e-12)

    @cached_property
    def _enumerations(self) -> dict[int, Enumeration]:
        varying, choices = (
            self.squares.varies.sum(axis=1),
            float(len(self.penalty.pieces.signed[0])),
        )
        few = (varying <= _MOST_ENUMERATED) & (choices ** np.minimum(varying, 20) <= _MOST_CHOICES)
        return {
            int(k): Enumeration(self.squares.one(int(k)), self.penalty)
            for k in np.flatnonzero(few & ~self._is_convex)
        }

    @np.errstate(all="ignore")
    def penalized(self, lams: Array) -> Minimizers:
        squares, finite = self.squares, np.isfinite(lams)
        tau = np.clip(lams / 2 / squares.rows[:, None], 1e-300, 1e150)
        coefs = np.zeros((*lams.shape, squares.xy.shape[1]))
        exact, tied = ~finite, np.zeros_like(finite)
        descended = np.ones(len(lams), dtype=bool)
        for k, enumeration in self._enumerations.items():
            (coefs[k], tied[k]), exact[k], descended[k] = enumeration.best(tau[k]), True, False

        least = np.full(lams.shape, np.inf)
        for done, multiple in enumerate(_STARTS):
            wanted = descended if multiple == 1 else descended & ~self._is_convex
            if not wanted.any():
                break
            with progress.working_on(done, 1, len(_STARTS)):
                start = self._lasso.penalized(lams * multiple).coefs
                found, value, settled = descend(
                    squares, self.penalty, tau, start, wanted[:, None] & finite
                )
            better = wanted[:, None] & (value < least - 1e-13 * squares.yy[:, None])
            coefs[better], least[better] = found[better], value[better]
            exact |= settled & self._is_convex[:, None]
        return Minimizers(coefs * finite[..., None], lams, exact, tied)

    def budgeted(self, ts: Array) -> Minimizers:
        raise AssertionError("`solve` refuses a budget for a penalty that has no budget form.")

    def size(self, coefs: Array) -> Array:
        return np.full(coefs.shape[:-1], np.nan)

    def lam_range(self) -> tuple[Array, Array]:
        """Zero is stationary from the lasso's largest λ on, but another point may still beat it."""
        high = 2 * np.abs(self.squares.xy).max(axis=1)
        low = high * (1e-3 if self.squares.gram is not None else 2e-2)
        for _ in range(200):
            beaten = self.penalized(np.maximum(high, 1e-300)[:, None]).coefs.any(axis=(1, 2))
            if not beaten.any():
                break
            high = np.where(beaten, 1.5 * high, high)
        return high, low
