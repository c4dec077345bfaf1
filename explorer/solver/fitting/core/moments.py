"""The means and cross-products of a table [X y], which are all that least squares needs of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import EPS, Array, Index
from explorer.solver.fitting.core.least_squares import LeastSquares

# Rows are taken a block at a time, so the table is never copied whole.
_BLOCK = 2048
# Up to this many features, a Gram matrix is cheap however few the rows.
_NARROW = 64
# With fewer entries than this, centring costs less than the checks that it can be skipped.
_WORTH_SKIPPING = 1_000_000
# Uncentred products serve for means within this many standard deviations of zero, which costs two
# digits at most, and if no combination of the columns has less than this share of their squares.
_NEAR = 10
_LEAST_SHARE = 1e-4


def is_wide(rows: int, features: int) -> bool:
    """Whether the rows are a smaller summary than their cross-products."""
    return features > max(rows, _NARROW)


@dataclass(frozen=True)
class Moments:
    """A stack of data sets, one on each index of the first axis. y is the last column.

    `table` holds the centred rows if `wide`, and their cross-products otherwise.
    """

    count: Array
    mean: Array
    table: Array
    wide: bool

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, X: Array, y: Array, wide: bool, rows: Index | None = None) -> "Moments":
        """From X, (sets, rows, features), and y, (sets, rows); or from the given rows of them."""
        sets, total, features = X.shape
        n = total if rows is None else len(rows)

        def read(part: slice) -> tuple[Array, Array]:
            if rows is None:
                return X[:, part], y[:, part]
            return X[:, rows[part]], y[:, rows[part]]

        # Products of uncentred values would lose the digits that a large mean takes up.
        # Measuring from the first row makes a constant column exactly zero.
        sample = np.dstack(read(slice(None, None, 1 + n // 256)))
        origin = sample[:, :1] + (sample - sample[:, :1]).mean(axis=1, keepdims=True)
        count = np.full(sets, float(n))
        if wide:
            centred = np.dstack(read(slice(None))) - origin
            offset = centred.mean(axis=1, keepdims=True)
            centred -= offset
            return cls(count, (origin + offset)[:, 0], centred, wide)

        if rows is None and _suits_raw_products(X, y):
            mean, scatter = _raw_products(X, y - origin[..., -1])
            if _keeps_digits(n, mean, scatter):
                mean[:, -1] += origin[:, 0, -1]
                return cls(count, mean, scatter, wide)

        # The block's last column of ones collects the sums.
        block = np.ones((sets, min(n, _BLOCK), features + 2))
        products = np.zeros((sets, features + 2, features + 2))
        for start in range(0, n, _BLOCK):
            some_x, some_y = read(slice(start, start + _BLOCK))
            filled = block[:, : n - start]
            np.subtract(some_x, origin[..., :-1], out=filled[..., :-2])
            np.subtract(some_y, origin[..., -1], out=filled[..., -2])
            products += filled.mT @ filled
        offset = products[:, -1:, :-1] / n
        scatter = products[:, :-1, :-1] - n * (offset.mT * offset)
        return cls(count, (origin + offset)[:, 0], scatter, wide)

    @classmethod
    def stacked(cls, parts: Sequence["Moments"]) -> "Moments":
        return cls(
            np.concatenate([part.count for part in parts]),
            np.concatenate([part.mean for part in parts]),
            np.concatenate([part.table for part in parts]),
            parts[0].wide,
        )

    @classmethod
    def pooled(cls, parts: Sequence["Moments"]) -> "Moments":
        """The moments of all the parts' rows together. It only adds, so no digits cancel."""
        counts = np.stack([part.count for part in parts], axis=1)[..., None]
        offsets = np.stack([part.mean - parts[0].mean for part in parts], axis=1)
        centre = (counts * offsets).sum(axis=1) / counts.sum(axis=1)
        apart = np.sqrt(counts) * (offsets - centre[:, None])
        scatter = sum((part.table for part in parts), start=apart.mT @ apart)
        return cls(counts.sum(axis=(1, 2)), parts[0].mean + centre, scatter, wide=False)

    @np.errstate(all="ignore")
    def spread(self) -> Array:
        """Each column's standard deviation, or 0 if it varies by no more than rounding."""
        if self.wide:
            squares = np.einsum("sij,sij->sj", self.table, self.table)
        else:
            squares = self.table.diagonal(axis1=1, axis2=2)
        spread = np.sqrt(np.maximum(squares, 0) / self.count[:, None])
        return np.where(spread <= 2 * EPS * np.abs(self.mean), 0.0, spread)

    def squares(self, standardize: bool) -> tuple[LeastSquares, Array]:
        """The problem that the penalty applies to, and what each feature was divided by."""
        spread = self.spread()
        scale = np.where((spread > 0) & standardize, spread, 1.0)
        scale[:, -1] = 1
        factor = ((spread > 0) / scale)[:, None]
        table = self.table * factor
        if self.wide:
            last = (table[..., -1:].mT @ table)[:, 0]
            kept = table[..., :-1]
        else:
            table *= factor.mT
            last, kept = table[:, -1], table[:, :-1, :-1]
        return LeastSquares(kept.copy(), self.wide, last[:, :-1].copy(), last[:, -1]), scale[:, :-1]

    def intercepts(self, coefs: Array) -> Array:
        """The best intercept for each of `coefs`, (sets, any, features), in original units."""
        return self.mean[:, -1:] - (coefs @ self.mean[:, :-1, None])[..., 0]

    def loss(self, coefs: Array, intercepts: Array) -> Array:
        """The mean squared error of these fits on these rows."""
        mix = np.concatenate([coefs, np.full((*coefs.shape[:2], 1), -1.0)], axis=-1)
        image = mix @ self.table.mT
        scatter = np.maximum(np.vecdot(image, image if self.wide else mix), 0)
        return np.asarray(
            scatter / self.count[:, None] + (self.intercepts(coefs) - intercepts) ** 2
        )


def _raw_products(X: Array, y: Array) -> tuple[Array, Array]:
    """The means and centred cross-products, from the rows as they lie, with no copy."""
    sets, n, features = X.shape
    products, sums = np.zeros((sets, features + 1, features + 1)), np.zeros((sets, features + 1))
    ones = np.ones(_BLOCK)
    for start in range(0, n, _BLOCK):
        block, target = X[:, start : start + _BLOCK], y[:, None, start : start + _BLOCK]
        products[:, :-1, :-1] += block.mT @ block
        # The block is now in cache. Two vector products beat one with a two-row matrix.
        products[:, -1:, :-1] += target @ block
        sums[:, :-1] += ones[: n - start] @ block
    products[:, :-1, -1] = products[:, -1, :-1]
    products[:, -1, -1], sums[:, -1] = np.vecdot(y, y), y.sum(axis=1)
    mean = sums / n
    return mean, products - n * (mean[:, None] * mean[..., None])


def _keeps_digits(n: int, mean: Array, scatter: Array) -> bool:
    """Whether taking these means off uncentred products leaves enough digits in every direction.

    Dependent columns and perfect fits fail, since telling them from near misses takes every digit.
    """
    own = scatter.diagonal(axis1=1, axis2=2)
    if not (np.isfinite(scatter).all() and (n * mean**2 < _NEAR**2 * own).all()):
        return False
    floor = _LEAST_SHARE * (own + n * mean**2)
    try:
        np.linalg.cholesky(scatter - floor[:, None] * np.eye(own.shape[1]))
    except np.linalg.LinAlgError:
        return False
    return True


def _suits_raw_products(X: Array, y: Array) -> bool:
    """A guess from a few rows, so that a pass over them all is seldom wasted."""
    _, n, features = X.shape
    step = n // (256 + 3 * features)
    # The sample must be a small part of the rows, and BLAS needs them packed.
    if n * features < _WORTH_SKIPPING or step < 50 or not X.flags.forc:
        return False
    sample = np.dstack([X[:, ::step], y[:, ::step]])
    mean = sample.mean(axis=1, keepdims=True)
    centred = sample - mean
    # y is always centred, which is cheap.
    mean[..., -1] = 0
    return _keeps_digits(sample.shape[1], mean[:, 0], centred.mT @ centred)
