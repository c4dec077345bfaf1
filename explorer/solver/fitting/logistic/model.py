"""The quadratic model of the deviance that one Newton step minimizes, for a batch of fits.

The intercept is solved for first, which centres each column on its mean under the rows' variances.
"""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.newton_step import DAMPING
from explorer.solver.fitting.pivoting.exchange import Problem, minimize
from explorer.solver.fitting.pivoting.quadratic import Quadratic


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

    def step(
        self,
        beta: Array,
        correlation: Array,
        l1: Array,
        l2: Array | None,
        noise: Array,
        per_length: Array,
        rank: Array,
    ) -> Array:
        """To the penalized model's minimum. A column whose `per_length` is 0 stays at zero."""
        slopes, varies = beta[:, 1:], per_length[:, 1:] > 0
        centred = correlation[:, 1:] - self.means * correlation[:, :1]
        bound = np.where(varies, l1[:, 1:], np.inf)
        problem = Problem(
            self.slopes,
            centred + self.slopes.times(slopes),
            bound,
            bound,
            None if l2 is None else l2[:, 1:],
            noise / np.where(varies, per_length[:, 1:], 1.0) + 1e-300,
            rank,
            kinked=bool(l1.any()),
        )
        change = minimize(problem, slopes * varies, centred).coef - slopes
        shift = correlation[:, 0] / self.total[:, 0] - np.vecdot(self.means, change)
        return np.column_stack([shift, change])


def secant_update(hessians: Array, step: Array, change: Array) -> Array:
    """The BFGS update, after which each Hessian turns its `step` into that `change` of gradient."""
    image = (hessians @ step[..., None])[..., 0]
    modelled, actual = np.vecdot(image, step), np.vecdot(change, step)
    sound = (actual > 0.1 * modelled) & (modelled > 1e-300)
    weights = np.where(sound, [1 / actual, -1 / modelled], 0.0).T
    vectors = np.stack([change, image], axis=1)
    return np.asarray(hessians + vectors.mT @ (vectors * weights[..., None]))
