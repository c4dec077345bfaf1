"""RSS(b) = yᵀy − 2bᵀXᵀy + bᵀXᵀXb, for a stack of centred data sets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index, Mask

# A combination of unit columns counts as zero when its squared length is below this share
# of the longest one's.
DEPENDENT = 1e-14


@dataclass(frozen=True)
class LeastSquares:
    """The first axis of every array runs over the data sets. A constant feature is all zeros.

    `table` is X itself if `wide`, and the Gram matrix XᵀX otherwise.
    """

    table: Array
    wide: bool
    xy: Array
    yy: Array

    def one(self, index: int) -> "LeastSquares":
        """A stack of that set alone."""
        if len(self.xy) == 1:
            return self
        part = slice(index, index + 1)
        return LeastSquares(self.table[part], self.wide, self.xy[part], self.yy[part])

    @cached_property
    def diagonal(self) -> Array:
        if self.wide:
            return np.asarray(np.einsum("sij,sij->sj", self.table, self.table))
        return self.table.diagonal(axis1=1, axis2=2)

    @cached_property
    def varies(self) -> Mask:
        return self.diagonal > 0

    @cached_property
    def lengths(self) -> Array:
        """Each column's length, with 1 for a constant one so that it can be divided by."""
        return np.sqrt(np.where(self.varies, self.diagonal, 1.0))

    @cached_property
    def unevenness(self) -> float:
        """The largest ratio between two columns' lengths in any one set."""
        longest = np.where(self.varies, self.lengths, 0).max(axis=1)
        shortest = np.where(self.varies, self.lengths, np.inf).min(axis=1)
        return float((longest / shortest).max(initial=1))

    def times(self, coefs: Array) -> Array:
        """XᵀXb for each b of `coefs`, (sets, any, features)."""
        return coefs @ self.table.mT @ self.table if self.wide else coefs @ self.table

    def pull(self, coefs: Array) -> Array:
        """Xᵀ(y − Xb), which is −½ of the gradient of RSS."""
        return self.xy[:, None] - self.times(coefs)

    def rss(self, coefs: Array) -> Array:
        return np.asarray(self.yy[:, None] - np.vecdot(coefs, self.xy[:, None] + self.pull(coefs)))

    def gram_rows(self, columns: Index) -> Array:
        """The rows of XᵀX for `columns`, (sets, any)."""
        each = np.arange(len(columns))[:, None]
        return self.table[each, :, columns] @ self.table if self.wide else self.table[each, columns]

    def block(self, columns: Index) -> Array:
        """XᵀX of `columns`, (sets, any), or of many choices of columns from a lone set."""
        each = np.arange(len(self.xy))[:, None]
        if self.wide:
            chosen = self.table[each, :, columns]
            return chosen @ chosen.mT
        return self.table[each[..., None], columns[:, :, None], columns[:, None]]

    @cached_property
    def spectrum(self) -> tuple[Array, Array]:
        """Rising eigenvalues, and eigenvectors as columns, of the features' correlations.

        Both are zero for a direction in which the features are dependent.
        """
        unit = self.table / self.lengths[:, None]
        values, vectors = np.linalg.eigh(
            unit @ unit.mT if self.wide else unit / self.lengths[..., None]
        )
        real = values > DEPENDENT * values[:, -1:]
        if self.wide:
            vectors = unit.mT @ (vectors / np.sqrt(np.where(real, values, 1.0))[:, None])
        return values * real, vectors * (real[:, None] & self.varies[..., None])

    @cached_property
    def rank(self) -> Index:
        return np.asarray((self.spectrum[0] > 0).sum(axis=1))

    @cached_property
    def independent(self) -> Mask:
        """Whether OLS is unique, leaving constant features aside."""
        varying = self.varies.sum(axis=1)
        if self.wide and (varying >= self.table.shape[1]).all():
            return np.zeros(len(varying), dtype=bool)
        return np.asarray(self.rank == varying)

    def solve(self, right: Array) -> Array:
        """A solution of XᵀXb = right for each set, found on unit columns so scale does no harm."""
        values, vectors = self.spectrum
        along = (right / self.lengths)[:, None] @ vectors / np.where(values, values, 1.0)[:, None]
        return np.asarray((along @ vectors.mT)[:, 0] / self.lengths)

    @cached_property
    def ols(self) -> Array:
        """The least-squares fit of least norm."""
        ols = self.solve(self.xy)
        if self.unevenness > 1 + 1e-12:
            for index in np.flatnonzero(~self.independent):
                ols[index] = _least_norm(self.one(int(index)), int(self.rank[index]))
        return ols + 0.0

    def on_support(self, support: Mask, nudge: float = 0.0) -> Array:
        """OLS on the marked columns: a row for each set, or many rows for a lone set.

        If they may be dependent, `nudge` is the share by which to raise the diagonal of XᵀX.
        """
        columns, real = packed(support)
        coefs = np.zeros(support.shape)
        each = np.arange(len(self.xy))[:, None]
        gram = self.block(columns) * (real[:, None] & real[..., None])
        raised = np.where(real, nudge * self.diagonal[each, columns], 1.0)
        fitted = np.linalg.solve(
            gram + raised[..., None] * np.eye(columns.shape[1]),
            (self.xy[each, columns] * real)[..., None],
        )
        np.put_along_axis(coefs, columns, fitted[..., 0] * real, axis=1)
        return coefs + 0.0


def packed(support: Mask) -> tuple[Index, Mask]:
    """Each row's marked columns, padded to one width with others, and which are the marked."""
    columns = np.argsort(~support, axis=1, kind="stable")[:, : support.sum(axis=1).max(initial=1)]
    return columns, np.take_along_axis(support, columns, axis=1)


def _least_norm(squares: LeastSquares, rank: int) -> Array:
    """For one set of dependent columns with unequal lengths.

    Write every column in terms of a basis of the longest, X = X_B·Z, and take the shortest b for
    which Zb is the basis's fit. Projecting off a null space would mix the columns' scales.
    """
    lengths = squares.lengths[0]
    factor = np.zeros((rank, len(lengths)))
    left, basis = squares.varies[0].astype(float), np.zeros(rank, dtype=np.intp)
    for k in range(rank):
        usable = left >= 1e-6 * left.max()
        basis[k] = j = np.where(usable, left * lengths**2, -1).argmax()
        row = squares.gram_rows(np.array([[j]]))[0, 0] / lengths / lengths[j]
        factor[k] = (row - factor[:, j] @ factor) / np.sqrt(left[j])
        left = left - factor[k] ** 2
    triangle = factor[:, basis]
    shares = np.linalg.solve(triangle, factor)
    shares = np.where(np.abs(shares) > 1e-12, shares, 0.0) * lengths / lengths[basis, None]
    fit = np.linalg.solve(triangle, np.linalg.solve(triangle.T, (squares.xy[0] / lengths)[basis]))
    return np.asarray(np.linalg.lstsq(shares, fit / lengths[basis])[0] * squares.varies[0])
