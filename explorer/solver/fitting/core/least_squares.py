"""RSS(b) = ‖y − Xb‖², for a stack of centred data sets.

A well-conditioned problem is held as XᵀX and solved by the normal equations. Any other is held as
a factor F with FᵀF = XᵀX, and solved by F's singular value decomposition, which is backward
stable (Golub and Van Loan, Matrix Computations, section 5.5).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import EPS, Array, Index, Mask
from explorer.solver.fitting.core.spectrum import Spectrum

# Up to this many features, a Gram matrix is cheap however few the rows.
_NARROW = 64


@dataclass(frozen=True)
class LeastSquares:
    """The first axis of every array runs over the data sets. A constant feature is all zeros.

    Without a `target`, `table` is XᵀX, and the other features are far from dependent. With one,
    `table` and `target` are rows that stand in for X and y, and `noise` is the rounding error of
    each of their columns, y's last, as a share of its length.
    """

    table: Array
    xy: Array
    yy: Array
    # How many rows the data set has.
    rows: Array
    target: Array | None = None
    noise: Array | None = None

    @classmethod
    def of_factor(
        cls, factor: Array, target: Array, noise: Array | None = None, count: Array | None = None
    ) -> "LeastSquares":
        datasets, rows, features = factor.shape
        count = np.full(datasets, float(rows)) if count is None else count
        if noise is None:
            noise = np.full((datasets, features + 1), EPS * max(rows, features, 16))
        xy = (target[:, None] @ factor)[:, 0]
        return cls(factor, xy, np.vecdot(target, target), count, target, noise)

    def take(self, datasets: slice | Index) -> "LeastSquares":
        fields = self.table, self.xy, self.yy, self.rows, self.target, self.noise
        return LeastSquares(*(None if f is None else f[datasets] for f in fields))  # type: ignore[arg-type]

    def one(self, index: int) -> "LeastSquares":
        """A stack of that set alone."""
        return self if len(self.xy) == 1 else self.take(slice(index, index + 1))

    def restricted(self, support: Mask) -> "LeastSquares":
        """Each data set with only its marked columns. The others become zero."""
        table = self.table * support[:, None]
        if not self.factored:
            table *= support[..., None]
        return LeastSquares(table, self.xy * support, self.yy, self.rows, self.target, self.noise)

    @property
    def factored(self) -> bool:
        return self.target is not None

    @cached_property
    def gram(self) -> Array | None:
        """XᵀX, or None where that would be far larger than the rows."""
        if not self.factored:
            return self.table
        _, rows, features = self.table.shape
        return None if features > max(rows, _NARROW) else self.table.mT @ self.table

    @cached_property
    def diagonal(self) -> Array:
        if self.factored:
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
    def length_ratio(self) -> float:
        """The largest ratio between two columns' lengths in any one data set."""
        longest = np.where(self.varies, self.lengths, 0).max(axis=1)
        shortest = np.where(self.varies, self.lengths, np.inf).min(axis=1)
        return float((longest / shortest).max(initial=1))

    @cached_property
    def largest_noise(self) -> Array:
        """The largest `noise` of each data set's features, as a column.

        Cross-products have none.
        """
        if self.noise is None:
            return np.zeros((len(self.xy), 1))
        return np.asarray(self.noise[:, :-1].max(axis=1, keepdims=True))

    def times(self, coefs: Array) -> Array:
        """XᵀXb for each b of `coefs`, (data sets, any, features)."""
        return coefs @ self.table.mT @ self.table if self.factored else coefs @ self.table

    def residual_correlation(self, coefs: Array) -> Array:
        """Xᵀ(y − Xb), which is −½ of the gradient of RSS."""
        if self.target is None:
            return self.xy[:, None] - coefs @ self.table
        return (self.target[:, None] - coefs @ self.table.mT) @ self.table

    def rss(self, coefs: Array) -> Array:
        if self.target is None:
            explained = np.vecdot(coefs, self.xy[:, None] + self.residual_correlation(coefs))
            return np.asarray(self.yy[:, None] - explained)
        residuals = self.target[:, None] - coefs @ self.table.mT
        return np.asarray(np.vecdot(residuals, residuals))

    def rounding(self, coef: Array) -> Array:
        """For a factored problem: the length of residual that rounding alone gives each data set's
        b.
        """
        assert self.noise is not None
        terms = np.vecdot(np.abs(coef) * self.lengths, self.noise[:, :-1])
        return np.asarray(terms + np.sqrt(self.yy) * self.noise[:, -1])

    def fits_exactly(self, coef: Array) -> Mask:
        """Whether each data set's b leaves nothing but rounding error."""
        if not self.factored:
            return np.zeros(len(coef), dtype=bool)
        rss = self.rss(coef[:, None])[:, 0]
        return np.asarray(rss <= np.minimum(self.rounding(coef) ** 2, 1e-10 * self.yy))

    def gram_rows(self, columns: Index) -> Array:
        """The rows of XᵀX for `columns`, (data sets, any)."""
        each = np.arange(len(columns))[:, None]
        if self.gram is None:
            return self.table[each, :, columns] @ self.table
        return self.gram[each, columns]

    def block(self, columns: Index, dataset: Index | None = None) -> Array:
        """XᵀX of each row of `columns`, from the data set that `dataset` names, or else each in
        turn.
        """
        each = (np.arange(len(self.xy)) if dataset is None else dataset)[:, None]
        if self.gram is None:
            chosen = self.table[each, :, columns]
            return chosen @ chosen.mT
        return self.gram[each[..., None], columns[:, :, None], columns[:, None]]

    @cached_property
    def spectrum(self) -> Spectrum:
        """Of the features scaled to unit length."""
        unit = self.table / self.lengths[:, None]
        if self.target is None or self.noise is None:
            return Spectrum.of_gram(unit / self.lengths[..., None], self.xy / self.lengths)
        return Spectrum.of_factor(unit, self.target, self.noise[:, :-1])

    @cached_property
    def rank(self) -> Index:
        counted = self.spectrum.singular > 0 if self.factored else self.varies
        return np.asarray(counted.sum(axis=1))

    @cached_property
    def independent(self) -> Mask:
        """Whether OLS is unique, leaving constant features aside."""
        varying = self.varies.sum(axis=1)
        # Centring takes one dimension, so this many columns need no decomposition to judge.
        if self.factored and (varying >= self.table.shape[1]).all():
            return np.zeros(len(varying), dtype=bool)
        return np.asarray(self.rank == varying)

    def solve(self, right: Array) -> Array:
        """A solution of XᵀXb = right for each data set, found on unit columns so scale does no
        harm.
        """
        right = right / self.lengths * self.varies
        if self.factored:
            return self.spectrum.solve(right) / self.lengths
        correlations = self.table / self.lengths[:, None] / self.lengths[..., None]
        np.einsum("sjj->sj", correlations)[:] = 1
        return np.asarray(np.linalg.solve(correlations, right[..., None])[..., 0] / self.lengths)

    @cached_property
    def ols(self) -> Array:
        """The least-squares fit of least norm."""
        if not self.factored:
            return self.solve(self.xy) + 0.0
        ols: Array = self.spectrum.ols / self.lengths
        for _ in range(self.spectrum.refinements):
            ols = ols + self.solve(self.residual_correlation(ols[:, None])[:, 0])
        ols = self.least_norm(ols)
        for index in np.flatnonzero(self.fits_exactly(ols) & (self.rank < self.table.shape[1] - 1)):
            ols[index] = self.one(int(index))._exact_blend(
                ols[index], self.spectrum.inflation[index]
            )
        return ols + 0.0

    def _exact_blend(self, coef: Array, inflation: Array) -> Array:
        """For a single data set that b fits exactly: b without the columns that only rounding put
        in.
        """
        needed = np.abs(coef) * self.lengths > self.rounding(coef[None]) * np.sqrt(inflation)
        if (needed == self.varies).all():
            return coef
        sparse = self.on_support(needed) if self.independent[0] else coef * needed
        return sparse[0] if self.fits_exactly(sparse)[0] else coef

    def least_norm(self, coef: Array) -> Array:
        """The shortest b with the same Xb as `coef`, which is already that on unit columns."""
        if self.length_ratio > 1 + 1e-12:
            for k in np.flatnonzero(~self.independent):
                root = self.spectrum.root[k, : self.rank[k]]
                coef[k] = _least_norm(root, self.lengths[k], coef[k]) * self.varies[k]
        return coef

    def on_support(self, support: Mask, ridge: float = 0.0) -> Array:
        """OLS on the marked columns: a row for each data set, or many rows for a single data set.

        If they may be dependent, `ridge` is the share by which to raise the diagonal of XᵀX.
        """
        columns, real = packed(support)
        each, width = np.arange(len(self.xy))[:, None], columns.shape[1]
        if self.target is None or ridge:
            matrix = self.block(columns) * (real[:, None] & real[..., None])
            right = self.xy[each, columns]
        else:
            chosen = self.table[each, :, columns] * real[..., None]
            target = np.broadcast_to(self.target[:, None], (len(chosen), 1, chosen.shape[2]))
            upper = triangular_factor(np.concatenate([chosen, target], axis=1).mT)
            matrix, right = upper[:, :width, :width], upper[:, :width, -1]
        diagonal = np.einsum("sjj->sj", matrix)
        diagonal[:] = np.where(diagonal == 0, 1.0, diagonal * (1 + ridge))
        coefs = np.zeros(support.shape)
        fitted = np.linalg.solve(matrix, (right * real)[..., None])[..., 0]
        np.put_along_axis(coefs, columns, fitted * real, axis=1)
        return coefs + 0.0


def triangular_factor(rows: Array) -> Array:
    """The R of each matrix's Householder QR decomposition."""
    return np.asarray(np.linalg.qr(rows, mode="r"))


def packed(support: Mask) -> tuple[Index, Mask]:
    """Each row's marked columns, padded to one width with others, and which are the marked."""
    columns = np.argsort(~support, axis=1, kind="stable")[:, : support.sum(axis=1).max(initial=1)]
    return columns, np.take_along_axis(support, columns, axis=1)


def _least_norm(root: Array, lengths: Array, coef: Array) -> Array:
    """For dependent columns of unequal lengths, whose unit vectors are those of `root`.

    Write every column in terms of a basis of the longest, X = X_B·Z, and take the shortest b for
    which Zb is unchanged. Projecting off a null space would mix the columns' scales.
    """
    rank = len(root)
    axes, basis = np.zeros((rank, rank)), np.zeros(rank, dtype=np.intp)
    left = reference = np.vecdot(root.T, root.T)
    for k in range(rank):
        if left.max() < 1e-8 * reference.max():
            remainder = root.T - root.T @ axes[:k].T @ axes[:k]
            left = reference = np.vecdot(remainder, remainder)
        basis[k] = np.where(left >= 1e-6 * left.max(), left * lengths**2, -1).argmax()
        axis = root[:, basis[k]]
        for _ in range(2):
            axis = axis - (axes[:k] @ axis) @ axes[:k]
        axes[k] = axis / np.linalg.norm(axis)
        left = left - (axes[k] @ root) ** 2
    shares = np.linalg.solve(root[:, basis], root)
    shares[:, basis] = np.eye(rank)
    fit = shares @ (coef * lengths)
    shares = np.where(np.abs(shares) > 1e-12, shares, 0.0) * lengths / lengths[basis, None]
    return np.asarray(np.linalg.lstsq(shares, fit / lengths[basis])[0])
