"""The means and second moments of a table [X y], which are all that least squares needs of it.

Cross-products are the quickest summary, but they square the condition number (Golub and Van Loan,
Matrix Computations, section 5.3). So they serve only where the columns are far from dependent.
Any other table is summarized by a factor F whose FᵀF is those cross-products: the R of a
Householder QR decomposition of the centred rows, or those rows themselves if they are few.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import EPS, Array, Index
from explorer.solver.fitting.core.least_squares import LeastSquares, triangular_factor

# Cross-products serve if every eigenvalue of the features' correlations is above this. They then
# lose about one digit more than a QR factor does.
WELL_CONDITIONED = 5e-3
# Below this 1 − R², they would leave the RSS with less than half its digits.
_NEARLY_EXACT = 1e-8
# Rows are taken a block at a time, so the table is never copied whole.
_BLOCK = 1024


@dataclass(frozen=True)
class Moments:
    """A stack of data sets, one on each index of the first axis. y is the last column.

    `table` is a factor F if `factored`, and the centred cross-products otherwise. A factor has at
    least one row more than its rank. The means are kept as `origin` + `offset`, so that the
    difference between two data sets' means keeps its digits.
    """

    count: Array
    origin: Array
    offset: Array
    table: Array
    factored: bool

    @classmethod
    def of(
        cls, X: Array, y: Array, rows: Index | None = None, floor: float = WELL_CONDITIONED
    ) -> "Moments":
        """From X, (data sets, rows, features), and y, (data sets, rows); or from the given rows of
        them.
        """
        if (X.shape[1] if rows is None else len(rows)) > X.shape[2] + 1:
            products = cls.cross_products(X, y, rows)
            if products.is_well_conditioned(floor):
                return products
        return cls.factor(X, y, rows)

    @classmethod
    @np.errstate(all="ignore")
    def cross_products(cls, X: Array, y: Array, rows: Index | None = None) -> "Moments":
        origin = _origin(X, y, rows)
        products = np.asarray(sum(block.mT @ block for block in _blocks(X, y, rows, origin)))
        return cls._centred(products, origin)

    @classmethod
    @np.errstate(all="ignore")
    def weighted(cls, X: Array, y: Array, counts: Array) -> "Moments | None":
        """The cross-products of one small table, with its rows counted as in each row of `counts`.

        They share an origin, so this is None if some data set lies too far from it to keep its
        digits.
        """
        table = np.column_stack([X, y])
        origin = np.sort(table, axis=0)[len(table) // 2]
        table = np.column_stack([np.ones(len(table)), table - origin])
        outer = np.einsum("ij,ik->ijk", table, table)
        products = (counts @ outer.reshape(len(table), -1)).reshape(-1, *outer.shape[1:])
        found = cls._centred(products, np.tile(origin, (len(counts), 1)))
        near = found.offset**2 * found.count[:, None] <= 16 * np.einsum("sjj->sj", found.table)
        return found if near.all() else None

    @classmethod
    def _centred(cls, products: Array, origin: Array) -> "Moments":
        """From the cross-products of [1, X − origin, y − origin]."""
        count, sums = products[:, 0, 0], products[:, 0, 1:]
        offset = sums / count[:, None]
        table = products[:, 1:, 1:] - sums[:, None] * offset[..., None]
        return cls(count, origin, offset, table, factored=False)

    @classmethod
    @np.errstate(all="ignore")
    def factor(cls, X: Array, y: Array, rows: Index | None = None) -> "Moments":
        datasets, total, features = X.shape
        n, origin = total if rows is None else len(rows), _origin(X, y, rows)
        count = np.full(datasets, float(n))
        if n <= features + 2:
            shifted = next(_blocks(X, y, rows, origin, n))[..., 1:]
            offset = shifted.mean(axis=1)
            return cls(count, origin, offset, shifted - offset[:, None], factored=True)
        upper: Array = np.empty((datasets, 0, features + 2))
        for block in _blocks(X, y, rows, origin, max(_BLOCK, 4 * features)):
            upper = triangular_factor(np.concatenate([upper, block], axis=1))
        # The first row is each column's part along the column of ones: its mean.
        offset = upper[:, 0, 1:] / upper[:, 0, :1]
        upper[:, 0] = 0
        return cls(count, origin, offset, upper[..., 1:], factored=True)

    @classmethod
    def stacked(cls, parts: Sequence["Moments"]) -> "Moments":
        """The parts, which are all factored or all not, as one stack."""
        if len(parts) == 1:
            return parts[0]
        table = np.zeros(
            (len(parts), max(part.table.shape[1] for part in parts), parts[0].table.shape[2])
        )
        for padded, part in zip(table, parts, strict=True):
            padded[: part.table.shape[1]] = part.table[0]
        return cls(
            np.concatenate([part.count for part in parts]),
            np.concatenate([part.origin for part in parts]),
            np.concatenate([part.offset for part in parts]),
            table,
            parts[0].factored,
        )

    @np.errstate(all="ignore")
    def pooled(self, members: Index) -> "Moments":
        """For each row of `members`, the moments of those data sets' rows together.

        It only adds, and never takes a data set from a total, so no digits cancel.
        """
        counts, origin = self.count[members][..., None], self.origin[members[:, 0]]
        means = (self.origin[members] - origin[:, None]) + self.offset[members]
        count = counts.sum(axis=1)
        offset = (counts * means).sum(axis=1) / count
        between = np.sqrt(counts) * (means - offset[:, None])
        width = between.shape[2]
        if self.factored:
            table = np.zeros((len(members), width + 1, width))
            for upper, datasets, extra in zip(table, members, between, strict=True):
                rows = np.vstack([*self.table[datasets], extra])
                upper[: min(len(rows), width)] = triangular_factor(rows)
        else:
            table = between.mT @ between
            for datasets in members.T:
                table += self.table[datasets]
        return Moments(count[:, 0], origin, offset, table, self.factored)

    def take(self, datasets: slice | Index) -> "Moments":
        parts = (
            self.count[datasets],
            self.origin[datasets],
            self.offset[datasets],
            self.table[datasets],
        )
        return Moments(*parts, self.factored)

    @cached_property
    def mean(self) -> Array:
        return self.origin + self.offset

    @cached_property
    @np.errstate(all="ignore")
    def spread(self) -> Array:
        """Each column's standard deviation, or 0 if it varies by no more than rounding."""
        if self.factored:
            squares = np.einsum("sij,sij->sj", self.table, self.table)
        else:
            squares = self.table.diagonal(axis1=1, axis2=2)
        spread = np.sqrt(np.maximum(squares, 0) / self.count[:, None])
        return np.where(spread <= 2 * EPS * np.abs(self.mean), 0.0, spread)

    @np.errstate(all="ignore")
    def is_well_conditioned(self, floor: float = WELL_CONDITIONED) -> bool:
        """Whether these cross-products serve for every data set. Constant columns do not count."""
        if not np.isfinite(self.spread).all():
            # The caller refuses such a table, and a factor would be no better.
            return True
        weight = np.where(self.spread > 0, 1 / self.spread, 0.0) / np.sqrt(self.count[:, None])
        correlations = self.table * weight[:, None] * weight[..., None]
        diagonal = np.einsum("sjj->sj", correlations)
        try:
            # A Cholesky factor exists only if the matrix less its shift is positive definite.
            diagonal[:], diagonal[:, -1] = 1, 1 - _NEARLY_EXACT
            np.linalg.cholesky(correlations)
            diagonal[:] = 1 - floor
            np.linalg.cholesky(correlations[:, :-1, :-1])
        except np.linalg.LinAlgError:
            return False
        return True

    def squares(self, standardize: bool) -> tuple[LeastSquares, Array]:
        """The problem that the penalty applies to, and what each feature was divided by."""
        varies = self.spread > 0
        scale = np.where(varies & standardize, self.spread, 1.0)
        scale[:, -1] = 1
        weight = (varies / scale)[:, None]
        if not self.factored:
            gram = self.table[:, :-1, :-1] * weight[..., :-1]
            gram *= weight[..., :-1].mT
            with_y = self.table[:, -1] * weight[:, 0] * weight[..., -1]
            return LeastSquares(gram, with_y[:, :-1], with_y[:, -1], self.count), scale[:, :-1]
        # The decomposition's rounding, as `lstsq` allows for it, and that of the values as given.
        size = np.maximum(self.count[:, None], max(varies.shape[1], 16))
        noise = EPS * (size + 2 * np.abs(self.mean) * varies / np.where(varies, self.spread, 1.0))
        factor, target = (
            self.table[..., :-1] * weight[..., :-1],
            self.table[..., -1] * weight[..., -1],
        )
        return LeastSquares.of_factor(factor, target, noise, self.count), scale[:, :-1]

    def intercepts(self, coefs: Array) -> Array:
        """The best intercept for each of `coefs`, (data sets, any, features), in original units."""
        return self.mean[:, -1:] - (coefs @ self.mean[:, :-1, None])[..., 0]

    def loss(self, coefs: Array, intercepts: Array) -> Array:
        """The mean squared error of these fits on these rows."""
        mix = np.concatenate([coefs, np.full((*coefs.shape[:2], 1), -1.0)], axis=-1)
        image = mix @ self.table.mT
        scatter = np.maximum(np.vecdot(image, image if self.factored else mix), 0)
        bias = self.intercepts(coefs) - intercepts
        return np.asarray(scatter / self.count[:, None] + bias**2)


def _origin(X: Array, y: Array, rows: Index | None) -> Array:
    """Roughly the means. Products of uncentred values would lose the digits that these take up."""
    some = slice(None, None, 1 + X.shape[1] // 64) if rows is None else rows[:: 1 + len(rows) // 64]
    sample = np.concatenate([X[:, some], y[:, some, None]], axis=2)
    # Measuring from the first row makes a constant column exactly zero.
    return np.asarray(sample[:, 0] + (sample - sample[:, :1]).sum(axis=1) / sample.shape[1])


def _blocks(
    X: Array, y: Array, rows: Index | None, origin: Array, size: int = _BLOCK
) -> Iterator[Array]:
    """[1, X − origin, y − origin] for `size` rows at a time, each block overwriting the last."""
    n = X.shape[1] if rows is None else len(rows)
    buffer = np.ones((len(X), min(n, size), X.shape[2] + 2))
    for start in range(0, n, size):
        some = slice(start, start + size) if rows is None else rows[start : start + size]
        block = buffer[:, : n - start]
        np.subtract(X[:, some], origin[:, None, :-1], out=block[..., 1:-1])
        np.subtract(y[:, some], origin[:, -1:], out=block[..., -1])
        yield block
