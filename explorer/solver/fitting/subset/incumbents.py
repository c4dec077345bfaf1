"""The best subset of each size found so far, for each data set of a stack."""

import numpy as np

from explorer.solver.arrays import EPS, Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares


class Incumbents:
    """`rss` and `tied` are (data sets, sizes), and `support` is (data sets, sizes, features).

    `runner_up` is the least RSS of any other subset offered. It is kept only for nearly dependent
    columns, where rounding can move an RSS by more than the tolerance for ties.
    """

    def __init__(self, squares: LeastSquares) -> None:
        datasets, features = squares.xy.shape
        self.rss = np.full((datasets, int(squares.rank.max()) + 1), np.inf)
        self.rss[:, 0] = squares.yy
        self.support = np.zeros((*self.rss.shape, features), dtype=bool)
        self.tied = np.zeros(self.rss.shape, dtype=bool)
        self.runner_up = np.full_like(self.rss, np.inf)
        self._yy, self._factored = squares.yy[:, None], squares.factored
        # Only rounding can put a subset below OLS, and it must not break a tie that way.
        ols = squares.ols[:, None]
        self.least = np.where(squares.fits_exactly(ols[:, 0]), 0.0, squares.rss(ols)[:, 0])
        # A backward error of ε in X moves an RSS by up to 2ε·‖residual‖·‖y‖/σ_min.
        self._sensitivity = 8 * EPS / squares.spectrum.smallest[:, None]
        self.ill_conditioned = bool((self._sensitivity > 1e-12).any())

    def tolerance(self, rss: Array | None = None) -> Array:
        """How close to each of these RSS, (data sets, any), another is when the two are tied.

        A factor resolves a small RSS far more finely than cross-products do.
        """
        rss = self.rss if rss is None else rss
        if not self._factored:
            return np.broadcast_to(1e-12 * self._yy, rss.shape)
        return np.asarray(np.fmin(1e-12, 1e-10 * np.sqrt(rss / self._yy) + 1e-20) * self._yy)

    def uncertainty(self) -> Array:
        """How far rounding may have moved each size's RSS, or 0 if by less than the tolerance."""
        error = self._sensitivity * np.sqrt(self.rss) * np.sqrt(self._yy)
        return np.where(error > self.tolerance(), error, 0.0)

    def undecided(self) -> Mask:
        """The sizes at which rounding could have decided between two subsets."""
        error = self.uncertainty()
        return np.asarray((error > 0) & (self.tied | (self.runner_up <= self.rss + error)))

    def offer(self, dataset: Index, support: Mask, rss: Array) -> None:
        """Keep those that beat an incumbent. A tie is noted, and goes to the earliest columns."""
        best, supports = self.rss.reshape(-1), self.support.reshape(self.rss.size, -1)
        tied = self.tied.reshape(-1)
        key = dataset * self.rss.shape[1] + support.sum(axis=1)
        rss = np.maximum(rss, self.least[dataset])
        contested = np.unique(key)
        before = best[contested]
        np.minimum.at(best, key, rss)
        tie_level = (self.rss + self.tolerance()).reshape(-1)
        tied[contested] &= before <= tie_level[contested]

        key, rss = np.concatenate([contested, key]), np.concatenate([before, rss])
        support = np.concatenate([supports[contested], support])
        close = np.flatnonzero(rss <= tie_level[key])
        close = close[np.lexsort([*np.packbits(~support[close], axis=1).T[::-1], key[close]])]
        winners = close[np.diff(key[close], prepend=-1) > 0]
        supports[key[winners]] = support[winners]
        tied[key[close[(support[close] != supports[key[close]]).any(axis=1)]]] = True
        if self.ill_conditioned:
            losers = (support != supports[key]).any(axis=1)
            np.minimum.at(self.runner_up.reshape(-1), key[losers], rss[losers])

    def best_of_smaller(self) -> Array:
        """The RSS that each size must get below to be of more use than fewer columns."""
        best = np.minimum.accumulate(self.rss, axis=1)
        best = best - self.tolerance(best)
        return np.concatenate([np.full_like(self._yy, np.inf), best[:, :-1]], axis=1)
