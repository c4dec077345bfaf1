"""P(b) = Σ log(1 + |b|). Tests drop this file into the penalties folder and change no other."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Separable


@dataclass(frozen=True)
class Log(Separable):
    name = "log"
    label = "Log"
    formula = r"\sum \log(1 + |\beta_j|)"
    convex = False

    def term(self, m: Array) -> Array:
        return np.log1p(m)

    def slope(self, m: Array) -> Array:
        return 1 / (1 + m)

    def curvature(self, m: Array) -> Array:
        return -1 / (1 + m) ** 2

    def reach(self, t: Array) -> Array:
        return np.expm1(t)
