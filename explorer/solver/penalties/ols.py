"""Ordinary least squares: P(b) = 0. Every point is within every budget."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.text import tr


@dataclass(frozen=True)
class Ols(Penalty):
    name = "ols"
    label = tr("OLS")
    order = 0
    classic = True
    colour = "#6B7280"
    dash = "2px,4px"
    formula = "0"
    map_formula = "z"
    penalizes = False
    convex = True
    elastic_net_weights = (0.0, 0.0)

    def value(self, coef: Array, ols: Array) -> Array:
        return np.zeros(coef.shape[:-1])

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        return ols + np.zeros(np.shape(lam))
