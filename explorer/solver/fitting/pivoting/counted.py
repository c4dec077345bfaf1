"""Samples of one table as counts of its rows, so that no sample needs a copy of the table.

A training fold counts a row 0 or 1 times, and a bootstrap sample any number of times. Each is
centred and scaled only in the columns of its working set.
"""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import EPS, Array, Index
from explorer.solver.fitting.pivoting.descent import scatter
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# A variance is a difference of two sums, and is trusted while it keeps this share of the larger.
_KEPT = 1e-3
_BLOCK = 100_000


class SharedTable:
    """X and y, less `origin`, which is a middling value of each column, with y's last.

    Unlike a mean, that makes a rare indicator exactly 0 in a sample that never sees it.
    """

    def __init__(self, X: Array, y: Array) -> None:
        some = slice(None, None, 1 + len(X) // 15)
        ranked = np.sort(np.column_stack([X[some], y[some]]), axis=0)
        self.origin = ranked[len(ranked) // 2].copy()
        self.X: Array = np.subtract(X, self.origin[:-1], order="C")
        self.y = y - self.origin[-1]

    @cached_property
    def products(self) -> Array:
        return self.X.T @ self.X

    def part(self, rows: Index, columns: Index) -> Array:
        """A copy. `columns` are distinct and rising."""
        if len(columns) == self.X.shape[1]:
            return self.X.take(rows, axis=0)
        return np.asarray(self.X.take(rows[:, None] * self.X.shape[1] + columns))


class CountedRows:
    """`Sets` for the rows of `counts`. One that is not `trusted` has lost digits, and is empty."""

    screens = True

    @np.errstate(all="ignore")
    def __init__(self, table: SharedTable, counts: Array, standardize: bool) -> None:
        self._table, self._counts, X, y = table, counts, table.X, table.y
        self.count, self.rows = counts.sum(axis=1), np.count_nonzero(counts, axis=1).astype(float)
        blocks, total = np.array_split(np.arange(len(X)), 1 + X.size // _BLOCK), self.count[:, None]
        self._offset = np.column_stack([counts @ X, counts @ y]) / total
        squares = sum(counts[:, block] @ X[block] ** 2 for block in blocks)
        raw = np.column_stack([squares, counts @ y**2]) / total
        variance = raw - self._offset**2
        self.mean = table.origin + self._offset
        self.trusted = np.ones(len(counts), dtype=bool)
        for k, j in zip(*np.nonzero(variance < _KEPT * raw), strict=True):
            self.trusted[k] &= np.ptp((X[:, j] if j < X.shape[1] else y)[counts[k] > 0]) == 0
            variance[k, j] = 0
        deviation = np.sqrt(variance)
        varies = (deviation > 2 * EPS * np.abs(self.mean)) & self.trusted[:, None]
        self.scale = np.where(varies & standardize, deviation, 1.0)[:, :-1]
        self._weight = varies[:, :-1] / self.scale
        self.lengths = np.where(varies, deviation * np.sqrt(total), 1.0)[:, :-1]
        self.lengths /= self.scale
        self._target = (y - self._offset[:, -1:]) * varies[:, -1:]
        self.yy = np.vecdot(counts, self._target**2)
        self.xy = self._correlated(slice(None), self._target[:, None])[:, 0]
        # Taking a few held-out rows from the table's products is quicker than summing the rest.
        self._subtracts = (counts.max(axis=1) <= 1) & (2 * self.rows > counts.shape[1])
        if self._subtracts.any() and X.shape[1] <= len(X):
            kept = variance[:, :-1] * total >= _KEPT * table.products.diagonal()
            self._subtracts &= (kept | ~varies[:, :-1]).all(axis=1)
        else:
            self._subtracts[:] = False

    def among(self, sets: Index, columns: Index) -> Quadratic:
        depth, width = int(self.rows[sets].max()), columns.shape[1]
        factored = width > depth
        tables = np.zeros((len(sets), width, depth if factored else width))
        for table, k, own in zip(tables, sets.tolist(), columns, strict=True):
            counts, offset, weight = self._counts[k], self._offset[k, own], self._weight[k, own]
            if self._subtracts[k] and not factored:
                held = self._table.part(np.flatnonzero(counts == 0), own)
                held = np.vstack([held, offset * np.sqrt(self.count[k])])
                self._table.products.take(own, axis=0).take(own, axis=1, out=table, mode="clip")
                table -= held.T @ held
            else:
                rows = np.flatnonzero(counts)
                factor = self._table.part(rows, own)
                factor -= offset
                factor *= np.sqrt(counts[rows, None])
                if factored:
                    table[:, : len(rows)] = factor.T
                else:
                    np.matmul(factor.T, factor, out=table)
            table *= weight[:, None]
            if not factored:
                table *= weight
        return Quadratic(tables, factored)

    def correlation(self, sets: Index, columns: Index, coefs: Array) -> Array:
        own, X = (sets[:, None], columns), self._table.X
        slopes = coefs * self._weight[own][:, None]
        # The sets' working sets overlap, and on a wide table they are a small part of it.
        used, places = np.unique(columns, return_inverse=True)
        if 4 * len(used) < X.shape[1]:
            X, columns = X.take(used, axis=1), places.reshape(columns.shape)
        whole = scatter(slopes, columns, X.shape[1]).reshape(-1, X.shape[1])
        scores = (whole @ X.T).reshape(*coefs.shape[:2], -1)
        scores -= slopes @ self._offset[own][..., None]
        return self._correlated(sets, np.subtract(self._target[sets, None], scores, out=scores))

    def _correlated(self, sets: Index | slice, residuals: Array) -> Array:
        """Residuals sum to zero, so the columns need no centring."""
        weighted = (residuals * self._counts[sets, None]).reshape(-1, residuals.shape[2])
        products = (weighted @ self._table.X).reshape(*residuals.shape[:2], -1)
        products *= self._weight[sets, None]
        return np.asarray(products)
