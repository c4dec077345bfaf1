"""Two-class data sets that share one table, each counting its rows differently.

A training fold counts a row 0 or 1 times, and a bootstrap sample any number of times. Centring is
absorbed by the intercept and scaling by the penalty, so one design matrix serves them all.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.logistic.deviance import descent_share, misfit


@dataclass(frozen=True)
class Samples:
    """A fit is β = (intercept, coefficients) on `design`, and β·design is each row's margin.

    `design` is (1 + features, rows): ones, and (X − centre)/unit, each row of the table signed by
    its class. A set's standardized coefficients are β[1:] times its `scale`.
    """

    design: Array
    counts: Array
    centre: Array
    unit: Array
    scale: Array
    # Each set's least-squares problem, for y of 0 and 1.
    squares: LeastSquares

    @classmethod
    def of(
        cls, X: Array, y: Array, counts: Array, squares: LeastSquares, scale: Array
    ) -> "Samples":
        """`scale` is what each set's features were divided by in `squares`."""
        # Unlike a mean, a median is not dragged away by an outlier that some set leaves out.
        some = np.sort(X[:: 1 + len(X) // 32], axis=0)
        centre, unit = some[len(some) // 2], (scale * squares.lengths).min(axis=0)
        design = np.ones((1 + X.shape[1], len(X)))
        np.subtract(X.T, centre[:, None], out=design[1:])
        design[1:] /= unit[:, None]
        design *= 2 * y - 1
        return cls(design, counts, centre, unit, scale / unit, squares)

    @cached_property
    def means(self) -> Array:
        """Each set's mean of the unsigned design: (sets, 1 + features)."""
        totals = (self.counts * self.design[0]) @ self.design.T
        return np.asarray(totals / totals[:, :1])

    def start(self, coef: Array) -> Array:
        """β for each set's standardized `coef`, with the intercept that is best if that is zero."""
        slopes, positive = coef / self.scale, self.counts @ (self.design[0] > 0)
        log_odds = np.log(positive / (self.counts.sum(axis=1) - positive))
        return np.column_stack([log_odds - np.vecdot(slopes, self.means[:, 1:]), slopes])

    def in_original_units(self, beta: Array) -> tuple[Array, Array]:
        coefs = beta[..., 1:] / self.unit
        return coefs, beta[..., 0] - coefs @ self.centre

    def quadratic_model(self, index: int, beta: Array) -> LeastSquares:
        """The RSS that matches one set's deviance to second order at β, intercept profiled out."""
        kept = np.flatnonzero(self.counts[index])
        signed, counts = self.design[:, kept], self.counts[index, kept]
        margins = np.clip(beta @ signed, -30, 300)
        root = np.sqrt(counts) / (2 * np.cosh(margins / 2))
        rows = signed[1:] * signed[0] * (self.squares.varies[index] / self.scale[index])[:, None]
        rows = ((rows - (rows @ root**2 / (root @ root))[:, None]) * root).T
        target = rows @ (beta[1:] * self.scale[index]) + signed[0] * counts * misfit(margins) / root
        return LeastSquares.of_factor(rows[None], target[None])

    @cached_property
    @np.errstate(all="ignore")
    def mle(self) -> tuple[Array, Mask]:
        """Each set's unpenalized β, and whether its classes separate, so that none is best.

        Newton's method runs on an orthonormal basis of the columns, so their conditioning does no
        harm. Under separation its steps never shorten, and come to fit no row worse.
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
            wrong = misfit(margins)
            hessian = design * (counts * wrong * (1 - wrong))[:, None] @ design.mT
            diagonal = np.einsum("sjj->sj", hessian)
            diagonal[:] = np.where(diagonal > 0, diagonal * (1 + 1e-14), 1.0)
            step = np.linalg.solve(hessian, design @ (counts * wrong)[..., None]).mT
            gains = (step @ design)[:, 0]
            share = descent_share(margins, gains, counts)[:, None] * going[:, None]
            fit, gains = fit + share * step[:, 0], share * gains
            margins += gains
            largest = np.abs(gains).max(axis=1)
            going &= largest >= 1e-7
            all_right = ((margins > 1) | ~counted).all(axis=1)
            separable |= going & (all_right | (gains.min(axis=1) > -1e-7 * largest))
            going &= ~separable
            if not going.any():
                break

        slopes = (fit[:, None, 1:] @ basis)[:, 0]
        slopes = squares.least_norm(slopes * self.scale) / self.scale
        beta = np.column_stack([fit[:, 0] - np.vecdot(slopes, self.means[:, 1:]), slopes])
        return beta, separable | (going & (largest > 0.1))


@dataclass(frozen=True)
class Classes:
    """One data set, with y of 0 and 1."""

    samples: Samples
    y: Array

    @property
    def X(self) -> Array:
        """The centred rows, scaled as they are penalized."""
        samples = self.samples
        rows = (samples.design[1:] * samples.design[0]).T - samples.means[0, 1:]
        return np.asarray(rows * (samples.squares.varies[0] / samples.scale[0]))

    @property
    def mle(self) -> tuple[Array, bool]:
        """The standardized unpenalized fit, and whether the classes separate."""
        beta, separable = self.samples.mle
        return beta[0, 1:] * self.samples.scale[0], bool(separable[0])
