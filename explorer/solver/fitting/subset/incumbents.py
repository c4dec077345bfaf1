"""The best subset of each size found so far, for each set of a stack."""

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares


class Incumbents:
    """`rss` and `tied` are (sets, sizes), and `support` is (sets, sizes, features)."""

    def __init__(self, squares: LeastSquares) -> None:
        sets, features = squares.xy.shape
        self.rss = np.full((sets, int(squares.rank.max()) + 1), np.inf)
        self.rss[:, 0] = squares.yy
        self.support = np.zeros((*self.rss.shape, features), dtype=bool)
        self.tied = np.zeros(self.rss.shape, dtype=bool)
        # Two values of RSS this close differ by rounding alone.
        self.slack = 1e-12 * squares.yy[:, None]
        # Only rounding can put a subset below OLS, and it must not break a tie that way.
        self.least = squares.yy - np.vecdot(squares.solve(squares.xy), squares.xy)

    def offer(self, owner: Index, support: Mask, rss: Array) -> None:
        """Keep those that beat a record. A tie is noted, and goes to the earliest columns."""
        sizes = self.rss.shape[1]
        held, supports = self.rss.reshape(-1), self.support.reshape(self.rss.size, -1)
        tied, slack = self.tied.reshape(-1), self.slack[:, 0]
        key, rss = owner * sizes + support.sum(axis=1), np.maximum(rss, self.least[owner])
        contested = np.unique(key)
        before = held[contested]
        np.minimum.at(held, key, rss)
        tied[contested] &= before <= held[contested] + slack[contested // sizes]

        key = np.concatenate([contested, key])
        close = np.concatenate([before, rss]) <= held[key] + slack[key // sizes]
        key, support = key[close], np.concatenate([supports[contested], support])[close]
        order = np.lexsort([*np.packbits(~support, axis=1).T[::-1], key])
        key, support = key[order], support[order]
        first = np.diff(key, prepend=-1) > 0
        supports[key[first]] = support[first]
        tied[key[(support != supports[key]).any(axis=1)]] = True

    def smaller(self) -> Array:
        """The RSS that each size must get below to be of more use than fewer columns."""
        best = np.minimum.accumulate(self.rss, axis=1) - self.slack
        return np.concatenate([np.full_like(self.slack, np.inf), best[:, :-1]], axis=1)
