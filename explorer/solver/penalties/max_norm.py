"""The max norm, Lp at p = ∞: P(b) = max|b|. Its square ball levels the largest coefficients."""

from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Polygonal


@dataclass(frozen=True)
class MaxNorm(Polygonal):
    formula = r"\max |\beta_j|"
    coordinatewise = False
    norm = inf

    def value(self, coef: Array, ols: Array) -> Array:
        return np.asarray(np.abs(coef).max(axis=-1))

    def corners(self, ols: Array) -> Array:
        return np.array([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]])

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """Clip the last axis at the level that removes λ/2 in all."""
        descending = -np.sort(-np.abs(np.atleast_1d(ols)), axis=-1)
        levels = (descending.cumsum(axis=-1) - lam / 2) / np.arange(1, descending.shape[-1] + 1)
        level = levels.max(axis=-1, keepdims=True, initial=0.0)
        clipped = np.clip(ols, -level, level)
        return np.reshape(clipped, np.broadcast_shapes(ols.shape, np.shape(lam)))
