"""Best subset: P(b) counts the non-zeros. Its ball is the axes, so it keeps or drops."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Separable
from explorer.text import tr


@dataclass(frozen=True)
class Subset(Separable):
    name = "subset"
    label = tr("Subset")
    order = 4
    classic = True
    colour = "#C98A00"
    dash = "6px,3px"
    formula = r"\|\beta\|_0"
    map_formula = r"z \cdot \mathbf{1}(|z| > \sqrt{\lambda})"
    is_cardinality = True
    convex = False
    norm = 0.0

    def term(self, m: Array) -> Array:
        return (m > 0).astype(float)

    def slope(self, m: Array) -> Array:
        return np.where(m > 0, 0.0, np.inf)

    def curvature(self, m: Array) -> Array:
        return np.zeros_like(m)

    def reach(self, t: Array) -> Array:
        return np.where(t >= 1, np.inf, 0.0)

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        return np.where(np.abs(ols) > np.sqrt(lam), ols, 0.0)

    def threshold(self, lam: float) -> float:
        return sqrt(lam)
