"""The family P(b) = Σ|b|^p for 0 < p < ∞, whose budget is the radius ‖b‖_p."""

import numpy as np

from explorer.solver.arrays import SMALLEST, Array
from explorer.solver.penalty import Separable


class Power(Separable):
    """Lengths are compared as ratios throughout, because t^p overflows long before t does."""

    p: float

    @property
    def convex(self) -> bool:
        return self.p >= 1

    @property
    def norm(self) -> float:
        return self.p

    def term(self, m: Array) -> Array:
        return m**self.p

    @np.errstate(divide="ignore")
    def slope(self, m: Array) -> Array:
        return self.p * m ** (self.p - 1)

    def curvature(self, m: Array) -> Array:
        return self.p * (self.p - 1) * m ** (self.p - 2)

    def reach(self, t: Array) -> Array:
        return t

    @np.errstate(over="ignore")
    def size(self, coef: Array, ols: Array) -> Array:
        largest = np.abs(coef).max(axis=-1, keepdims=True)
        relative = self.value(coef / np.maximum(largest, SMALLEST), ols)
        return np.asarray(largest[..., 0] * relative ** (1 / self.p))

    @np.errstate(divide="ignore")
    def partner(self, m: Array, t: Array) -> Array:
        return t * np.abs(np.expm1(self.p * np.log(np.minimum(m / t, 1)))) ** (1 / self.p)

    def diagonal(self, t: Array) -> Array:
        return np.asarray(np.maximum(t * 0.5 ** (1 / self.p), SMALLEST))

    def tradeoff(self, m: Array, other: Array) -> Array:
        return (m / other) ** (self.p - 1)
