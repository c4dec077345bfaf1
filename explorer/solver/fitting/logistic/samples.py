"""Two-class data sets that share one table, each counting its rows differently.

A training fold counts a row 0 or 1 times, and a bootstrap sample any number of times. Centring is
absorbed by the intercept and scaling by the penalty, so one design matrix serves them all.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.logistic.deviance import error_probability, line_search, profile

# Entries of the data sets' own designs that are held at once.
_BATCH = 2_000_000


@dataclass(frozen=True)
class Samples:
    """A fit is β = (intercept, coefficients) on `design`, and β·design is each row's margin.

    `design` is (1 + features, rows): ones, and (X − centre)/unit, each row of the table signed by
    its class. A data set's standardized coefficients are β[1:] times its `scale`.
    """

    design: Array
    counts: Array
    scale: Array
    # Each data set's least-squares problem, for y of 0 and 1.
    squares: LeastSquares

    @cached_property
    def means(self) -> Array:
        """Each data set's mean of the unsigned design: (data sets, 1 + features)."""
        totals = (self.counts * self.design[0]) @ self.design.T
        return np.asarray(totals / totals[:, :1])

    def start(self, coef: Array, offset: Array | None = None) -> Array:
        """β for each data set's standardized `coef`.

        By default, with the best offset for a zero one.
        """
        slopes = coef / self.scale
        if offset is None:
            positive = self.counts @ (self.design[0] > 0)
            offset = np.log(positive / (self.counts.sum(axis=1) - positive))
        return np.column_stack([offset - np.vecdot(slopes, self.means[:, 1:]), slopes])

    def table(self, index: int = 0) -> tuple[Array, Array]:
        """One data set's centred rows, scaled as they are penalized, and its y of 0 and 1."""
        rows = np.repeat(np.arange(self.counts.shape[1]), self.counts[index].astype(np.intp))
        signs, X = self.design[0, rows], self.design[1:].T[rows]
        X *= signs[:, None]
        X -= self.means[index, 1:]
        X *= self.squares.varies[index] / self.scale[index]
        return X, (signs + 1) / 2

    def best_offsets(self, coefs: Array) -> Array:
        return np.array([profile(*self.table(k), own)[1] for k, own in enumerate(coefs)])

    @cached_property
    def mle(self) -> tuple[Array, Mask]:
        """Each data set's unpenalized β, and whether its classes separate, so that none is best."""
        batch_size = 1 + _BATCH // self.design.size
        if batch_size >= len(self.counts):
            return self._maximized()
        parts = (
            slice(first, first + batch_size) for first in range(0, len(self.counts), batch_size)
        )
        found = (
            Samples(self.design, self.counts[p], self.scale[p], self.squares.take(p))._maximized()
            for p in parts
        )
        beta, separable = map(np.concatenate, zip(*found, strict=True))
        return beta, separable

    @np.errstate(all="ignore")
    def _maximized(self) -> tuple[Array, Mask]:
        """Newton's method runs on an orthonormal basis of the columns, so their conditioning does
        no harm. Under separation its steps never shorten, and come to fit no row worse.
        """
        squares, counts, counted = self.squares, self.counts, self.counts > 0
        basis = squares.spectrum.inverse_root / (squares.lengths * self.scale)[:, None]
        design = np.empty((len(basis), 1 + basis.shape[1], counts.shape[1]))
        design[:, 0] = self.design[0]
        design[:, 1:] = basis @ (self.design[1:] - self.means[:, 1:, None] * self.design[0])
        design *= counted[:, None]

        fit = np.zeros(design.shape[:2])
        going, separable = np.ones(len(fit), dtype=bool), np.zeros(len(fit), dtype=bool)
        margins = np.zeros_like(counts)
        for _ in range(100):
            error_prob = error_probability(margins)
            hessian = design * (counts * error_prob * (1 - error_prob))[:, None] @ design.mT
            diagonal = np.einsum("sjj->sj", hessian)
            diagonal[:] = np.where(diagonal > 0, diagonal * (1 + 1e-14), 1.0)
            step = np.linalg.solve(hessian, design @ (counts * error_prob)[..., None]).mT
            margin_step = (step @ design)[:, 0]
            share = line_search(margins, margin_step, counts)[:, None] * going[:, None]
            fit, margin_step = fit + share * step[:, 0], share * margin_step
            margins += margin_step
            largest = np.abs(margin_step).max(axis=1)
            going &= largest >= 1e-7
            all_right = ((margins > 1) | ~counted).all(axis=1)
            separable |= going & (all_right | (margin_step.min(axis=1) > -1e-7 * largest))
            going &= ~separable
            if not going.any():
                break

        slopes = (fit[:, None, 1:] @ basis)[:, 0]
        slopes = squares.least_norm(slopes * self.scale) / self.scale
        beta = np.column_stack([fit[:, 0] - np.vecdot(slopes, self.means[:, 1:]), slopes])
        return beta, separable | (going & (largest > 0.1))


def signed_design(X: Array, y: Array, unit: Array) -> Array:
    # Unlike a mean, a median is not dragged away by an outlier that some data set leaves out.
    some = np.sort(X[:: 1 + len(X) // 32], axis=0)
    design = np.ones((1 + X.shape[1], len(X)))
    np.subtract(X.T, some[len(some) // 2, :, None], out=design[1:])
    design[1:] /= unit[:, None]
    design *= 2 * y - 1
    return design
