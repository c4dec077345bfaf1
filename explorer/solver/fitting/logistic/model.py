"""The quadratic model of the deviance that one Newton step minimizes, for a batch of fits.

The intercept is solved for first, which centres each column on its mean under the rows' variances.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.pivoting.block_pivoting import Problem, Smooth, minimize
from explorer.solver.fitting.pivoting.quadratic import DAMPING, Quadratic


class FitTerms(NamedTuple):
    """What stays the same from step to step, with a row for each fit.

    `l1` and `l2` weigh |β| and β²/2. Gradients are compared on unit columns, through `per_length`,
    which is 0 for a constant column. `rank` bounds the number of independent columns.
    """

    l1: Array
    l2: Array
    per_length: Array
    counts: Array
    rank: Array
    tolerance: Array

    def take(self, fits: Index | Mask) -> "FitTerms":
        return FitTerms(*(each[fits] for each in self))

    def times(self, lam: Array) -> "FitTerms":
        """With the penalty multiplied by each fit's λ, given as a column."""
        return self._replace(l1=lam * self.l1, l2=lam * self.l2)

    def penalty_after(self, beta: Array, step: Array, fits: Index, share: float) -> Array:
        """Some fits' penalty, after a share of their step from β."""
        size = np.abs(beta[fits] + share * step[fits])
        return np.asarray(np.vecdot(size, self.l1[fits] + self.l2[fits] * size / 2))

    def among(self, columns: Index) -> "FitTerms":
        l1, l2, per_length = (each[:, columns] for each in (self.l1, self.l2, self.per_length))
        return self._replace(l1=l1, l2=l2, per_length=per_length)


@dataclass(frozen=True)
class QuadraticModel:
    """`total` is the sum of the rows' variances, and `means` the columns' means under them."""

    slopes: Quadratic
    total: Array
    means: Array

    @classmethod
    def of_hessians(cls, hessians: Array) -> "QuadraticModel":
        total = hessians[:, 0, :1] * (1 + DAMPING) + 1e-300
        means = hessians[:, 0, 1:] / total
        centred = hessians[:, 1:, 1:] - means[:, None] * hessians[:, 1:, :1]
        return cls(Quadratic(centred), total, means)

    @classmethod
    def of_rows(cls, design: Array, variance: Array) -> "QuadraticModel":
        total = variance.sum(axis=1, keepdims=True) + 1e-300
        means = (variance * design[0]) @ design[1:].T / total
        factor = (design[1:] - means[..., None] * design[0]) * np.sqrt(variance)[:, None]
        return cls(Quadratic(factor, factored=True), total, means)

    def ridge_step(self, beta: Array, correlation: Array, terms: FitTerms) -> Array:
        """To the minimum under `l2` alone, which is one linear system."""
        ridge, varies = terms.l2[:, 1:], terms.per_length[:, 1:] > 0
        right = self.centred(correlation) - ridge * beta[:, 1:]
        change = self.slopes.solve(np.arange(len(beta)), varies, right, ridge, 0.0)[0]
        return self.with_intercept(change, correlation)

    def same_signs_step(self, beta: Array, correlation: Array, terms: FitTerms) -> Array | None:
        """With the signs held, which is one system too, or None if any may be about to change."""
        slopes, l1, ridge = beta[:, 1:], terms.l1[:, 1:], terms.l2[:, 1:]
        centred, active = self.centred(correlation), slopes != 0
        if np.count_nonzero((np.abs(centred) > l1) & ~active):
            return None
        right = centred - np.copysign(l1, slopes) - ridge * slopes
        change = self.slopes.solve(np.arange(len(beta)), active, right, ridge, 0.0)[0]
        holds = (2 * np.abs(change) <= np.abs(slopes)).all()
        return self.with_intercept(change, correlation) if holds else None

    def pivoted_step(self, beta: Array, correlation: Array, terms: FitTerms, size: Array) -> Array:
        """To the minimum under both weights. `size` is the sum of the residuals' magnitudes."""
        slopes, ridge, per_length = beta[:, 1:], terms.l2[:, 1:], terms.per_length[:, 1:]
        centred, varies = self.centred(correlation), per_length > 0
        bound = np.where(varies, terms.l1[:, 1:], np.inf)
        # The gradient's rounding error grows with the residuals, and with a column's length.
        noise = 4e-12 * size * terms.per_length[:, :1] / np.where(varies, per_length, 1.0) + 1e-300
        linear = centred + self.slopes.times(slopes)
        smooth = Smooth(self.slopes, linear, noise, terms.rank)
        problem = Problem(smooth, bound, bound, ridge if ridge.any() else None)
        change = minimize(problem, slopes * varies, centred).coef - slopes
        return self.with_intercept(change, correlation)

    def centred(self, correlation: Array) -> Array:
        return correlation[:, 1:] - self.means * correlation[:, :1]

    def with_intercept(self, change: Array, correlation: Array) -> Array:
        shift = correlation[:, :1] / self.total - np.vecdot(self.means, change)[:, None]
        return np.concatenate([shift, change], axis=1)


def secant_update(hessians: Array, step: Array, change: Array) -> Array:
    """The BFGS update, after which each Hessian turns its `step` into that `change` of gradient."""
    image = (hessians @ step[..., None])[..., 0]
    modelled, actual = np.vecdot(image, step), np.vecdot(change, step)
    sound = (actual > 0.1 * modelled) & (modelled > 1e-300)
    weights = np.where(sound, [1 / actual, -1 / modelled], 0.0).T
    vectors = np.stack([change, image], axis=1)
    return np.asarray(hessians + vectors.mT @ (vectors * weights[..., None]))
