"""Best subset selection (Beale, Kendall and Mann, 1967; Hocking and Leslie, 1967).

Both forms are read off the best subset of each size. An answer is exact only if branch and bound
ruled out every rival, by more than rounding could account for.
"""

from functools import cached_property
from math import comb

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.grid import GRID_POINTS, Grid
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import Minimizers, Solver
from explorer.solver.fitting.subset.branch_and_bound import BranchAndBound
from explorer.solver.fitting.subset.incumbents import Incumbents
from explorer.solver.fitting.subset.stepwise import exchange, forward
from explorer.solver.penalty import Penalty

# Up to this many independent features, the search always runs to its end.
ALWAYS_EXACT = 30
# Otherwise it stops after this many matrix entries. A count, unlike a clock, repeats exactly.
_WORK = 2e8
# The refits of one cross-validation or bootstrap share this much, in at most this many shares.
_REFITS_WORK, _MOST_SHARES = 1e8, 25
# With less work or fewer features than these, a search is over before a better start would pay.
_BRIEF = 5e6
_WORTH_EXCHANGING = 15
_MOST_SEARCHED = 200
# Nothing can be ruled out until the dependent columns are dropped, and the ways to do so multiply.
_MOST_DEPENDENT = 15


def good_subsets(squares: LeastSquares) -> Incumbents:
    incumbents = Incumbents(squares)
    forward(squares, incumbents)
    _improve(squares, incumbents)
    return incumbents


def _improve(squares: LeastSquares, incumbents: Incumbents) -> None:
    if squares.xy.shape[1] >= _WORTH_EXCHANGING:
        for dataset in range(len(squares.xy)):
            exchange(squares, incumbents, dataset)


class SubsetSolver(Solver):
    uses_factor = True

    def __init__(
        self,
        squares: LeastSquares,
        penalty: Penalty,
        refits: int | None = None,
        largest: float = np.inf,
    ) -> None:
        """`refits` counts the samples of a cross-validation or bootstrap, if these are among them.

        Sizes past `largest` are not searched.
        """
        super().__init__(squares, penalty)
        self._refits, self._largest = refits, largest

    @cached_property
    @np.errstate(all="ignore")
    def _searched(self) -> tuple[Incumbents, Mask]:
        """The incumbents, and which of them are proved."""
        squares, incumbents = self.squares, Incumbents(self.squares)
        forward(squares, incumbents)
        features, sizes = squares.xy.shape[1], np.arange(incumbents.rss.shape[1])
        dependent = int((squares.varies.sum(axis=1) - squares.rank).max())
        skipped = np.broadcast_to(sizes > self._largest, incumbents.rss.shape)
        proved = skipped.copy()
        work = _REFITS_WORK / min(self._refits, _MOST_SHARES) if self._refits else _WORK
        ordinary = features <= ALWAYS_EXACT and dependent <= 5
        if ordinary:
            proved |= BranchAndBound(squares, incumbents, ~proved).run(min(_BRIEF, work))
        if not proved.all():
            _improve(squares, incumbents)
        if not proved.all() and features <= _MOST_SEARCHED:
            if dependent <= _MOST_DEPENDENT:
                limit = np.inf if ordinary and not self._refits else work
                proved |= BranchAndBound(squares, incumbents, ~proved).run(limit)
            few = np.array([comb(features, k) * features**2 <= 20 * work for k in sizes])
            wanted = ~proved & np.logical_and.accumulate(few)
            if wanted.any():
                proved |= BranchAndBound(squares, incumbents, wanted).run(work)
        # Forward selection tries every single column, and any basis fits as well as OLS.
        proved = (proved | (sizes <= 1)) & ~skipped & ~incumbents.undecided()
        return incumbents, proved | (sizes >= squares.rank[:, None])

    @cached_property
    def _rss(self) -> Array:
        """Each size's RSS, or ∞ if fewer columns do as well."""
        incumbents = self._searched[0]
        return np.where(incumbents.rss < incumbents.best_of_smaller(), incumbents.rss, np.inf)

    def penalized(self, lams: Array) -> Minimizers:
        incumbents, proved = self._searched
        sizes = np.arange(self._rss.shape[1])
        objective = self._rss[:, None] + np.where(sizes > 0, lams[..., None] * sizes, 0)
        lowest = objective.min(axis=-1, keepdims=True)
        best = objective <= lowest + incumbents.tolerance(lowest[..., 0])[..., None]
        size = best.argmax(axis=-1)
        tied = (best.sum(axis=-1) > 1) | np.take_along_axis(incumbents.tied, size, axis=1)
        # A size that is not proved still cannot fit better than OLS does.
        lower_bound = incumbents.rss.min(axis=1)[:, None, None] + lams[..., None] * sizes
        exact = (proved[:, None] | (lower_bound > lowest)).all(axis=-1)
        if incumbents.ill_conditioned:
            error = incumbents.uncertainty()
            margin = error[:, None] + np.take_along_axis(error, size, axis=1)[..., None]
            exact &= ~((objective < lowest + margin) & (sizes != size[..., None])).any(axis=-1)
        return Minimizers(self._fits(size), lams, exact, tied)

    def budgeted(self, ts: Array) -> Minimizers:
        incumbents, proved = self._searched
        each, sizes = np.arange(len(ts))[:, None], np.arange(self._rss.shape[1])
        allowed = np.minimum(ts, sizes[-1]).astype(np.intp)
        size = np.maximum.accumulate(np.isfinite(self._rss) * sizes, axis=1)[each, allowed]
        # λ must be large enough to put off every larger subset, yet not favour a smaller one.
        saved, extra = self._rss[each, size, None] - self._rss[:, None], sizes - size[..., None]
        lams = np.where(extra > 0, saved / extra, 0.0).max(axis=-1)
        tolerance = incumbents.tolerance(self._rss[:, :1])[..., None]
        reached = (saved - lams[..., None] * extra <= tolerance).all(axis=-1)
        # With room to spare, one more column that adds nothing may be one that others can mimic.
        spare = (size < ts) & (size > 0) & ~self.squares.independent[:, None]
        tied = incumbents.tied[each, size] | (spare & (size >= self.squares.rank[:, None]))
        return Minimizers(
            self._fits(size), np.where(reached, lams, np.nan), proved[each, allowed], tied
        )

    def lam_range(self) -> tuple[Array, Array]:
        high = self._rss[:, 0] - self._rss[:, :2].min(axis=1)
        return high, high / 1e4

    def grid(self) -> Grid:
        """Every size, or as many as a picture can use with the small ones kept."""
        rank = int(self.squares.rank[0])
        sizes = np.arange(rank + 1.0)
        if rank > GRID_POINTS:
            sizes = np.append(0, np.unique(np.geomspace(1, rank, GRID_POINTS).round()))
        return Grid(sizes, budget=True)

    def _fits(self, size: Index) -> Array:
        support = self._searched[0].support
        if len(size) == 1 and size.max() <= ALWAYS_EXACT and size.size <= GRID_POINTS:
            # While subsets are few and small, padding them is cheaper than a call for each.
            return self.squares.on_support(support[0, size[0]])[None]
        distinct, positions = np.unique(size, return_inverse=True)
        fits = np.stack([self.squares.on_support(support[:, k]) for k in distinct], axis=1)
        return np.asarray(fits[np.arange(len(size))[:, None], positions.reshape(size.shape)])
