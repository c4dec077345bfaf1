"""Two correlated features, turned to their principal axes and then rescaled, until XᵀX = I."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.fit import PlaneFit, plane_fit
from explorer.solver.plane.loss import Gram

ROTATED, WHITENED = 1.0, 2.0


@dataclass(frozen=True)
class Whitening:
    """X's columns have length 1 and correlation ρ. `stage` runs from 0 to `WHITENED`."""

    rho: float
    stage: float

    @cached_property
    def matrix(self) -> Array:
        """M, for the new features XM. The same predictions then have the coefficients M⁻¹β.

        The principal axes are the diagonals, and their eigenvalues are 1 + ρ and 1 − ρ.
        """
        angle = np.pi / 4 * min(self.stage, ROTATED)
        rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        eigenvalues = np.array([1 + self.rho, 1 - self.rho])
        return np.asarray(rotation * eigenvalues ** (-max(self.stage - ROTATED, 0) / 2))

    @cached_property
    def gram(self) -> Array:
        """The new XᵀX. It is rounded, so that its zeros and ones are exact."""
        product = self.matrix.T @ [[1, self.rho], [self.rho, 1]] @ self.matrix
        return np.asarray(product.round(13) + 0.0)

    def new(self, coef: Array) -> Array:
        return np.asarray(np.linalg.solve(self.matrix, coef))

    def fit(self, penalty: Penalty, ols: Array, lam: float) -> PlaneFit:
        """With the penalty on the new coefficients. `ols` is for the first features.

        The plane's solver takes a first feature of length 1, so RSS and λ are both divided.
        """
        first, second = np.sqrt(self.gram.diagonal()).tolist()
        gram = Gram(float(self.gram[0, 1]) / (first * second), second / first)
        b1, b2 = self.new(ols).tolist()
        return plane_fit(penalty, gram, (b1, b2), lam / first**2, budgeted=False)


@cache
def white_sample() -> Array:
    """Two columns with mean 0, standard deviation 1, and a correlation of exactly 0."""
    drawn = np.random.default_rng(4).standard_normal((80, 2))
    # With no far outliers, every dot stays in sight.
    drawn = drawn[np.hypot(*drawn.T) < 2.5]
    return np.asarray(np.linalg.qr(drawn - drawn.mean(axis=0))[0] * np.sqrt(len(drawn)))
