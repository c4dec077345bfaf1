"""Samples of one table as counts of its rows, so that no sample needs a copy of the table.

A training fold counts a row 0 or 1 times, and a bootstrap sample any number of times. Each is
centred and scaled only in the columns of its working set.
"""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import EPS, Array, Index
from explorer.solver.fitting.pivoting.descent import spread
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# A variance is a difference of two sums, and is trusted while it keeps this share of the larger.
_KEPT = 1e-3
_BLOCK = 100_000


class SharedTable:
    """`columns` is [X y] transposed, less `origin`, which is a middling value of each column.

    Unlike a mean, that makes a rare indicator exactly 0 in a sample that never sees it.
    """

    def __init__(self, X: Array, y: Array) -> None:
        self.columns = np.empty((X.shape[1] + 1, len(X)))
        self.columns[:-1], self.columns[-1] = X.T, y
        some = np.sort(self.columns[:, :: 1 + len(X) // 15], axis=1)
        self.origin = some[:, some.shape[1] // 2].copy()
        self.columns -= self.origin[:, None]

    @cached_property
    def products(self) -> Array:
        return self.columns[:-1] @ self.columns[:-1].T


class CountedRows:
    """`Sets` for the rows of `counts`. One that is not `trusted` has lost digits, and is empty."""

    screens = True

    @np.errstate(all="ignore")
    def __init__(self, table: SharedTable, counts: Array, standardize: bool) -> None:
        self._table, self._counts, columns = table, counts, table.columns
        self.count, self.rows = counts.sum(axis=1), np.count_nonzero(counts, axis=1).astype(float)
        blocks = np.array_split(columns, 1 + columns.size // _BLOCK)
        total = self.count[:, None]
        self._offset = counts @ columns.T / total
        raw = np.hstack([counts @ (block * block).T for block in blocks]) / total
        variance = raw - self._offset**2
        self.mean = table.origin + self._offset
        self.trusted = np.ones(len(counts), dtype=bool)
        for k, j in zip(*np.nonzero(variance < _KEPT * raw), strict=True):
            self.trusted[k] &= np.ptp(columns[j, counts[k] > 0]) == 0
            variance[k, j] = 0
        deviation = np.sqrt(variance)
        varies = (deviation > 2 * EPS * np.abs(self.mean)) & self.trusted[:, None]
        self.scale = np.where(varies & standardize, deviation, 1.0)[:, :-1]
        self._weight = varies[:, :-1] / self.scale
        self.lengths = np.where(varies, deviation * np.sqrt(total), 1.0)[:, :-1]
        self.lengths /= self.scale
        self._target = (columns[-1] - self._offset[:, -1:]) * varies[:, -1:]
        self.yy = np.vecdot(counts, self._target**2)
        self.xy = self._correlated(slice(None), self._target[:, None])[:, 0]
        # Taking a few held-out rows from the table's products is quicker than summing the rest.
        self._subtracts = (counts.max(axis=1) <= 1) & (2 * self.rows > counts.shape[1])
        if self._subtracts.any() and len(columns) <= 1 + counts.shape[1]:
            kept = variance * total >= _KEPT * np.vecdot(columns, columns)
            self._subtracts &= (kept | ~varies)[:, :-1].all(axis=1)
        else:
            self._subtracts[:] = False

    def among(self, sets: Index, columns: Index) -> Quadratic:
        depth, width = int(self.rows[sets].max()), columns.shape[1]
        factored = width > depth
        tables = np.zeros((len(sets), width, depth if factored else width))
        for table, k, own in zip(tables, sets.tolist(), columns, strict=True):
            counts, offset, weight = self._counts[k], self._offset[k, own], self._weight[k, own]
            if self._subtracts[k] and not factored:
                held = self._table.columns[np.ix_(own, np.flatnonzero(counts == 0))]
                held = np.column_stack([held, offset * np.sqrt(self.count[k])])
                self._table.products.take(own, axis=0).take(own, axis=1, out=table, mode="clip")
                table -= held @ held.T
            else:
                rows = np.flatnonzero(counts)
                factor = self._table.columns.take(own, axis=0).take(rows, axis=1)
                factor -= offset[:, None]
                factor *= np.sqrt(counts[rows])
                table[:, : len(rows)] = factor if factored else factor @ factor.T
            table *= weight[:, None]
            if not factored:
                table *= weight
        return Quadratic(tables, factored)

    def correlation(self, sets: Index, columns: Index, coefs: Array) -> Array:
        own, table = (sets[:, None], columns), self._table.columns
        slopes = coefs * self._weight[own][:, None]
        if columns.size < len(table):
            scores = slopes @ table[columns]
        else:
            whole = spread(slopes, columns, len(table) - 1)
            scores = (whole.reshape(-1, len(table) - 1) @ table[:-1]).reshape(*coefs.shape[:2], -1)
        scores -= slopes @ self._offset[own][..., None]
        return self._correlated(sets, np.subtract(self._target[sets, None], scores, out=scores))

    def _correlated(self, sets: Index | slice, residuals: Array) -> Array:
        """Residuals sum to zero, so the columns need no centring."""
        weighted = (residuals * self._counts[sets, None]).reshape(-1, residuals.shape[2])
        products = (weighted @ self._table.columns[:-1].T).reshape(*residuals.shape[:2], -1)
        products *= self._weight[sets, None]
        return np.asarray(products)
