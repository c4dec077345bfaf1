"""The elastic net, and the lasso's family on large tables, by block pivoting at the λ asked for.

Every answer is checked against its KKT conditions. The homotopy (LARS) takes over where it does
better: for the knots themselves, for very many strengths, and for nearly dependent active columns.
"""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.grid import GRID_POINTS, Grid
from explorer.solver.fitting.core.solver import Minimizers, Solutions
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.fitting.pivoting.elastic_net import ElasticNetWeights
from explorer.solver.fitting.pivoting.path import PathPenalty, solve_path
from explorer.solver.fitting.smooth.solver import NewtonSolver
from explorer.solver.penalty import Diamond, Penalty

# A table is large from this min(rows, features) × features on, where pivoting beats the homotopy.
LARGE = 35_000
# With more budgets than this, it is quicker to interpolate between the knots.
_MOST_BUDGETS = 10
# A budget's λ is sought down to this share of the largest.
_WEAKEST = 1e-5


def is_large(rows: float, features: int) -> bool:
    return min(rows, features) * features >= LARGE


def has_many_lams(lams: Array, rows: float, features: int) -> bool:
    """Whether there are so many λ, as on the full grid, that following the knots is quicker."""
    return bool(lams.shape[-1] > GRID_POINTS + min(rows, features) / 2)


def is_piecewise_linear(penalty: Penalty) -> bool:
    return isinstance(penalty, Diamond) or penalty.elastic_net_weights == (1, 0)


def prefers_pivoting(
    penalty: Penalty, rows: float, features: int, grid: Grid | None = None
) -> bool:
    """Whether pivoting is the quickest way, on this grid if one is given."""
    if is_piecewise_linear(penalty):
        return is_large(rows, features) and not (
            grid and has_many_lams(grid.values, rows, features)
        )
    return min(penalty.elastic_net_weights or (0,)) > 0


class PivotingSolver(NewtonSolver):
    uses_warm_start = True

    @property
    def uses_factor(self) -> bool:  # type: ignore[override]
        return is_piecewise_linear(self.penalty)

    @cached_property
    def path_penalty(self) -> PathPenalty:
        ols = self.squares.ols if self.penalty.needs_ols else self.squares.xy
        return ElasticNetWeights.of(self.penalty, ols)

    @cached_property
    def _homotopy(self) -> HomotopySolver | None:
        linear = is_piecewise_linear(self.penalty)
        return HomotopySolver(self.squares, self.penalty) if linear else None

    def rough_lam(self, magnitude: Array) -> Array:
        if not self._homotopy:
            return super().rough_lam(magnitude)
        highest = self.path_penalty.entry_lams(self.squares.xy).max(axis=1, keepdims=True)
        return np.asarray(highest + np.zeros_like(magnitude))

    def lam_range(self) -> tuple[Array, Array]:
        return self._homotopy.lam_range() if self._homotopy else super().lam_range()

    def grid(self) -> Grid:
        return self._homotopy.grid() if self._homotopy else super().grid()

    def minimize(self, lams: Array, start: Array, unit: Array) -> tuple[Array, Mask]:
        warm_start = start, np.where(start.any(axis=1), lams, np.inf)
        coefs, exact = solve_path(self.squares, self.path_penalty, lams[:, None], warm_start)
        return coefs[:, 0], exact[:, 0]

    def penalized(self, lams: Array) -> Minimizers:
        return self._path(lams, None)

    def warm_started(self, lams: Array, warm_start: Solutions) -> Minimizers:
        return self._path(lams, (warm_start.coefs[:, -1], warm_start.lams[:, -1]))

    def _path(self, lams: Array, start: tuple[Array, Array] | None) -> Minimizers:
        if self._homotopy and has_many_lams(
            lams, self.squares.rows.max(), self.squares.xy.shape[1]
        ):
            return self._homotopy.penalized(lams)
        each, order = np.arange(len(lams))[:, None], np.argsort(-lams, axis=1, kind="stable")
        coefs, exact = solve_path(self.squares, self.path_penalty, lams[each, order], start)
        if (np.diff(order) < 0).any():
            coefs, exact = coefs[each, order.argsort()], exact[each, order.argsort()]
        for k in np.flatnonzero(~exact.all(axis=1)) if self._homotopy else ():
            own = HomotopySolver(self.squares.one(int(k)), self.penalty, lams[k].min())
            found = own.penalized(lams[k, None])
            coefs[k], exact[k] = found.coefs, found.exact
        return Minimizers(coefs, lams, exact)

    def weakest_lam(self, bound: Array) -> Array:
        return _WEAKEST * bound if self._homotopy else super().weakest_lam(bound)

    def budgeted(self, ts: Array) -> Minimizers:
        if not self._homotopy:
            return super().budgeted(ts)
        # Each budget takes several fits, to find its λ.
        if ts.shape[1] <= _MOST_BUDGETS:
            found = super().budgeted(ts)
            if np.all(found.exact) and found.lams.all():
                return found
        return self._homotopy.budgeted(ts)
