"""SCAD, MCP and their like: local linear approximation from the lasso (Fan, Xue and Zou, 2014).

The objective is convex when the least eigenvalue of XᵀX/n exceeds the penalty's concavity, which is
1/γ for MCP. A stationary point is then the global minimum. Otherwise, with a few features, every
piece of the penalty is tried, which is also a proof. With more, the answer is a local minimum.
Each descent's start depends on λ alone, so a path's answers are those of single fits.
"""

from functools import cached_property

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array
from explorer.solver.fitting.concave.enumeration import Enumeration
from explorer.solver.fitting.concave.local_linear import LocalLinear
from explorer.solver.fitting.core.solver import Minimizers, Solver
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.fitting.pivoting.solver import PivotingSolver, is_large
from explorer.solver.penalties.lasso import Lasso
from explorer.solver.penalty import Folded

# The most features, and the most choices of a sign and a piece for each, that are all tried.
_MOST_ENUMERATED = 6
_MOST_CHOICES = 600_000
# Descents start from the lasso at these multiples of λ. A large table gets only the first.
_STARTS = (1, np.inf, 1 / 3, 1 / 30)


class FoldedSolver(Solver):
    penalty: Folded

    @cached_property
    def _is_large(self) -> bool:
        return is_large(self.squares.rows.max(), self.squares.xy.shape[1])

    @cached_property
    def _lasso(self) -> Solver:
        return (PivotingSolver if self._is_large else HomotopySolver)(self.squares, Lasso())

    @cached_property
    def _is_convex(self) -> np.ndarray:
        squares = self.squares
        if squares.gram is None or (squares.varies.sum(axis=1) >= squares.rows).all():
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
        by_descent = np.ones(len(lams), dtype=bool)
        for k, enumeration in self._enumerations.items():
            (coefs[k], tied[k]), exact[k], by_descent[k] = enumeration.best(tau[k]), True, False

        least, multiples = np.full(lams.shape, np.inf), _STARTS[:1] if self._is_large else _STARTS
        descent = LocalLinear(squares, self.penalty)
        for done, multiple in enumerate(multiples):
            wanted = by_descent if multiple == 1 else by_descent & ~self._is_convex
            if not wanted.any():
                break
            with progress.working_on(done, 1, len(multiples)):
                start = self._lasso.penalized(lams * multiple).coefs
                found = descent.descend(
                    start, 2 * np.c_[squares.rows] * tau, np.c_[wanted] & finite
                )
            better = wanted[:, None] & (found.values < least - 1e-13 * squares.yy[:, None])
            coefs[better], least[better] = found.coefs[better], found.values[better]
            exact |= found.stationary & self._is_convex[:, None]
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
