"""Homotopy, for penalties whose paths are piecewise linear (Rosset and Zhu, 2007).

The knots give the whole path, and any λ or t between two of them is interpolated exactly.
"""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import EPS, Array, Mask
from explorer.solver.fitting.core.grid import Grid, log_grid
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import OPTIMAL, Minimizers, Solver
from explorer.solver.fitting.homotopy.lasso import lasso_knots
from explorer.solver.fitting.homotopy.max_norm import max_norm_knots
from explorer.solver.penalty import Diamond, Penalty
from explorer.text import InputError, tr

# A strength this close to a knot is the knot, so that a coefficient about to enter is still zero.
_AT_KNOT = 1e-13


class HomotopySolver(Solver):
    solves_whole_path = True

    def __init__(self, squares: LeastSquares, penalty: Penalty, down_to: float = 0.0) -> None:
        """With `down_to`, the path need not go on below that λ."""
        super().__init__(squares, penalty)
        self._down_to, self.uses_factor = down_to, penalty.norm != np.inf

    @cached_property
    @np.errstate(all="ignore")
    def knots(self) -> tuple[Array, Array, Mask]:
        """Falling λ, (data sets, knots), the answers there, and whether each path reached λ = 0.

        A knot may be repeated, to fill a row or where several things happen at once.
        """
        squares = self.squares
        if isinstance(self.penalty, Diamond):
            ols = squares.ols if self.penalty.needs_ols else squares.xy
            lams, coefs = lasso_knots(squares, *self.penalty.weights(ols), self._down_to)
        elif self.penalty.elastic_net_weights:
            weights = np.full_like(squares.xy, self.penalty.elastic_net_weights[0])
            lams, coefs = lasso_knots(squares, weights, weights, self._down_to)
        else:
            paths = [max_norm_knots(squares.one(index)) for index in range(len(squares.xy))]
            positions = np.arange(max(2, *(len(path[0]) for path in paths)))
            lams = np.stack([path[0].take(positions, mode="clip") for path in paths])
            coefs = np.stack([path[1].take(positions, axis=0, mode="clip") for path in paths])
        if not np.isfinite(lams).all():
            raise InputError(tr("The penalty’s weights are beyond the range of 64-bit floats."))
        return lams, coefs, lams[:, -1] == 0

    @cached_property
    def sizes(self) -> Array:
        return np.maximum.accumulate(self.size(self.knots[1]), axis=1)

    def penalized(self, lams: Array) -> Minimizers:
        knots, _, finished = self.knots
        coefs, _ = self._between(-knots, -lams)
        return Minimizers(coefs, lams, finished[:, None] | (lams >= knots[:, -1:]))

    def budgeted(self, ts: Array) -> Minimizers:
        coefs, lams = self._between(self.sizes, ts)
        return Minimizers(coefs, lams, self.knots[2][:, None] | (ts <= self.sizes[:, -1:]))

    @cached_property
    def _checkable(self) -> Mask:
        """The knots before b grows so large that rounding it would break its conditions."""
        (lams, coefs, _), squares = self.knots, self.squares
        if not squares.factored:
            return np.ones(lams.shape, dtype=bool)
        rounding = EPS * np.vecdot(np.abs(coefs), squares.lengths[:, None])
        return np.logical_and.accumulate(
            rounding <= OPTIMAL / 10 * np.sqrt(squares.yy)[:, None], axis=1
        )

    def lam_range(self) -> tuple[Array, Array]:
        lams, checkable = self.knots[0], self._checkable
        last = np.where((lams > 0) & checkable, lams, np.inf).min(axis=1)
        return lams[:, 0], np.minimum(lams[:, 0] / 1000, np.where(checkable[:, -1], last / 2, last))

    def grid(self) -> Grid:
        """Every knot, and enough points between them to draw curves against log λ."""
        knots = self.knots[0][0] * self._checkable[0]
        high, low = self.lam_range()
        lams = np.append(knots[(knots > 0) | self.ends_at_ols], log_grid(high[0], low[0]))
        return Grid(np.unique(lams)[::-1])

    def _between(self, rising: Array, wanted: Array) -> tuple[Array, Array]:
        """The answers and λ at which a quantity, given at the knots, takes the wanted values."""
        lams, coefs, _ = self.knots
        each = np.arange(len(lams))[:, None]
        after = (rising[:, None, 1:-1] < wanted[..., None]).sum(axis=-1) + 1
        start, end = rising[each, after - 1], rising[each, after]
        share = np.where(
            wanted >= end - _AT_KNOT * np.abs(end), 1, (wanted - start) / (end - start)
        )
        share[wanted <= start + _AT_KNOT * np.abs(start)] = 0
        answers = coefs[each, after - (share < 1)]
        # Most points of a default grid are knots, and on wide data their rows are long.
        datasets, positions = np.nonzero((share > 0) & (share < 1))
        later, part = after[datasets, positions], share[datasets, positions, None]
        answers[datasets, positions] = (
            coefs[datasets, later - 1] * (1 - part) + coefs[datasets, later] * part
        )
        return answers, lams[each, after - 1] * (1 - share) + lams[each, after] * share
