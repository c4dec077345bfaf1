"""Elastic net: P(b) = r·Σ|b| + (1 − r)·Σb². Its ball is a diamond with bulging sides."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import SMALLEST, Array
from explorer.solver.penalty import Parameter, Separable
from explorer.text import tr


@dataclass(frozen=True)
class ElasticNet(Separable):
    name = "elastic_net"
    label = tr("Elastic net")
    order = 5
    classic = True
    colour = "#2E9BD6"
    dash = "3px,3px"
    formula = r"(r \sum |\beta_j| + (1 - r) \sum \beta_j^2)"
    size_formula = r"r \sum |\beta_j| + (1 - r) \sum \beta_j^2"
    map_formula = r"\mathrm{sign}(z)\,(|z| - \lambda r/2)_+ \,/\, (1 + \lambda(1 - r))"
    parameters = {"l1_ratio": Parameter(tr("lasso share r"), 0, 1, 0.5, (0, 1))}
    convex = True

    l1_ratio: float

    @property
    def elastic_net_weights(self) -> tuple[float, float]:
        return self.l1_ratio, 1 - self.l1_ratio

    def term(self, m: Array) -> Array:
        return m * (self.l1_ratio + (1 - self.l1_ratio) * m)

    def slope(self, m: Array) -> Array:
        return self.l1_ratio + 2 * (1 - self.l1_ratio) * m

    def curvature(self, m: Array) -> Array:
        return np.full_like(m, 2 * (1 - self.l1_ratio))

    def reach(self, t: Array) -> Array:
        r = self.l1_ratio
        return np.asarray(2 * t / np.maximum(r + np.sqrt(r * r + 4 * (1 - r) * t), SMALLEST))

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        kept = np.abs(ols) - lam * self.l1_ratio / 2
        m = np.maximum(kept / (1 + lam * (1 - self.l1_ratio)), SMALLEST)
        return np.where(kept > 0, np.copysign(m, ols), 0.0)

    def threshold(self, lam: float) -> float:
        return lam * self.l1_ratio / 2
