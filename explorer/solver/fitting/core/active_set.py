"""Least squares on a set of columns that changes one column at a time, for a stack of data sets.

This is an updated QR decomposition, Q = X_A·Wᵀ (Daniel, Gragg, Kaufman and Stewart, 1976). A column
joins by Gram–Schmidt and leaves by a Householder reflection, so errors do not build up as they do
in an updated inverse. With z = Qᵀy, the fit on the active columns A is Wᵀz.
"""

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.least_squares import LeastSquares

# Once W is this large on unit columns, a product with it loses digits that a solve would keep.
_MOST_INFLATION = 1e3


def paired(datasets: Index, columns: Index) -> tuple[Index | slice, Index | int]:
    """The index `datasets, columns[datasets]`.

    For one set it is a slice and a number, which select the same shape ten times as quickly.
    """
    if len(datasets) != 1:
        return datasets, columns[datasets]
    only = datasets.item()
    return slice(only, only + 1), columns.item(only)


class ActiveSet:
    """Each active column has a slot, and each slot a row [z | q | w] of `_rows`.

    For a factored problem q is a column of Q. From cross-products Q is out of reach, and q is
    that column's products with all of X: a row of the Cholesky factor. A free slot has a zero row,
    and a zero column in W.
    """

    def __init__(self, squares: LeastSquares) -> None:
        datasets, depth, self._features = squares.table.shape
        slots = min(depth, self._features)
        self._squares, self._each, self._used = squares, np.arange(datasets), 0
        self._q, self._w = slice(1, 1 + depth), 1 + depth
        self._rows = np.zeros((datasets, slots, 1 + depth + slots))
        # A free slot points one past the last column.
        self._columns = np.full((datasets, slots), self._features)
        self._lengths = np.zeros((datasets, slots))
        # The data sets whose active columns are so nearly dependent that each fit starts afresh.
        self._ill_conditioned: set[int] = set()

    def fit(self) -> tuple[Array, Array, Array]:
        """OLS on the active columns: its b, its residual correlations Xᵀ(y − Xb), and its RSS."""
        squares, rows = self._squares, self._rows[:, : self._used, : self._w + self._used]
        solved = {index: self._refactor(index) for index in list(self._ill_conditioned)}
        combined = (rows[:, None, :, 0] @ rows)[:, 0]
        if squares.target is None:
            correlation, rss = squares.xy - combined[:, self._q], squares.yy - combined[:, 0]
        else:
            residual = squares.target - combined[:, self._q]
            if (np.vecdot(residual, residual) < 1e-6 * squares.yy).any():
                # A second projection leaves an error in proportion to the residual, and not to y.
                again = self._projection(residual, rows)
                residual -= again[:, self._q]
                combined += again
            correlation, rss = (
                (residual[:, None] @ squares.table)[:, 0],
                np.vecdot(residual, residual),
            )
        coef = np.zeros((len(rows), self._features + 1))
        coef[self._each[:, None], self._columns[:, : self._used]] = combined[:, self._w :]
        for index, (columns, values) in solved.items():
            coef[index, columns] = values
        return coef[:, :-1], correlation, rss

    def add(self, datasets: Index, columns: Index) -> tuple[Index, Array]:
        """Enter `columns[datasets]`.

        Returns the data sets whose column was independent, and each one's q.

        The products run over all the data sets, which is cheaper than a copy of some.
        """
        squares, slots = self._squares, self._columns.argmax(axis=1)
        self._used = max(self._used, max(slots[datasets].tolist()) + 1)
        rows = self._rows[:, : self._used, : self._w + self._used]
        (each, column), (adding, slot) = paired(self._each, columns), paired(datasets, slots)
        new = np.zeros((len(rows), rows.shape[2]))
        new[:, self._q], new[adding, self._w + slot] = squares.table[each, :, column], 1.0
        q = new[:, self._q]
        if squares.target is None:
            new[:, 0] = squares.xy[each, column]
            new -= (rows[each, None, :, column + 1] @ rows)[:, 0]
            pivot = q[each, column]
        else:
            # Once leaves a nearly dependent column far from orthogonal; twice is enough.
            for _ in range(2):
                new -= self._projection(q, rows)
            new[:, 0], pivot = np.vecdot(q, squares.target), np.vecdot(q, q)
        new = new[adding] / np.sqrt(pivot[adding, None])
        if squares.noise is not None:
            entering = paired(datasets, columns)
            self._lengths[adding, slot] = squares.lengths[entering]
            inflation = np.abs(new[:, self._w :] * self._lengths[adding, : self._used]).max(axis=1)
            if not inflation.max() <= _MOST_INFLATION:
                real = inflation * squares.noise[entering] < 1
                self._ill_conditioned.update(
                    datasets[real & (inflation > _MOST_INFLATION)].tolist()
                )
                datasets, new = datasets[real], new[real]
                adding, slot = paired(datasets, slots)
        rows[adding, slot], self._columns[adding, slot] = new, columns[adding]
        return datasets, new[:, self._q]

    def drop(self, datasets: Index, columns: Index) -> None:
        """Reflect the rows so that one alone involves `columns[datasets]`, and clear that row."""
        slot, each = (
            (self._columns[datasets] == columns[datasets, None]).argmax(axis=1),
            self._each[: len(datasets)],
        )
        # A slice is a view, which spares two copies when every data set drops a column.
        at = (
            slice(None) if len(datasets) == len(self._each) else datasets,
            slice(self._used),
            slice(self._w + self._used),
        )
        rows = self._rows[at]
        normal = rows[each, :, self._w + slot]
        normal[each, slot] += np.copysign(np.sqrt(np.vecdot(normal, normal)), normal[each, slot])
        normal /= np.sqrt(np.vecdot(normal, normal) / 2)[:, None]
        rows -= np.einsum("si,sj->sij", normal, (normal[:, None] @ rows)[:, 0])
        rows[each, slot] = rows[each, :, self._w + slot] = 0
        self._rows[at], self._columns[datasets, slot] = rows, self._features

    def _projection(self, vectors: Array, rows: Array) -> Array:
        """The combination of the rows whose q part is each vector's projection on Q."""
        return np.asarray((vectors[:, None] @ rows[..., self._q].mT @ rows)[:, 0])

    def _refactor(self, index: int) -> tuple[Index, Array]:
        """Remake one data set's rows by Householder QR. Returns its columns, and their fit."""
        squares, slots = self._squares, np.flatnonzero(self._columns[index] != self._features)
        assert squares.target is not None
        columns, rows = self._columns[index, slots], self._rows[index]
        basis, upper = np.linalg.qr(squares.table[index][:, columns])
        along, inverse = squares.target[index] @ basis, np.linalg.inv(upper).T
        rows[slots, 0], rows[slots, self._q] = along, basis.T
        rows[slots[:, None], self._w + slots] = inverse
        if np.abs(inverse * self._lengths[index, slots]).max(initial=0) <= _MOST_INFLATION:
            self._ill_conditioned.remove(index)
        return columns, np.linalg.solve(upper, along)

    def unexplained(self, columns: Index) -> Array:
        """For a factored problem: these columns' squared distances from the active ones' span."""
        basis, remainder = self._rows[:, : self._used, self._q], self._squares.table[..., columns]
        remainder = remainder - basis.mT @ (basis @ remainder)
        return np.asarray((remainder**2).sum(axis=1))
