"""Lasso: P(b) = Σ|b|. Its ball has corners on the axes, so it gives exact zeros."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Diamond, Separable
from explorer.text import tr


@dataclass(frozen=True)
class Lasso(Diamond, Separable):
    name = "lasso"
    label = tr("Lasso")
    order = 1
    classic = True
    colour = "#0072B2"
    dash = "solid"
    formula = r"\sum |\beta_j|"
    map_formula = r"\mathrm{sign}(z)\,(|z| - \lambda/2)_+"
    norm = 1.0
    elastic_net_weights = (1.0, 0.0)

    def term(self, m: Array) -> Array:
        return m

    def slope(self, m: Array) -> Array:
        return np.ones_like(m)

    def curvature(self, m: Array) -> Array:
        return np.zeros_like(m)

    def reach(self, t: Array) -> Array:
        return t

    def corners(self, ols: Array) -> Array:
        return np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])

    def weights(self, ols: Array) -> tuple[Array, Array]:
        return np.ones_like(ols), np.ones_like(ols)

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """The threshold is λ/2 because the loss has no ½."""
        return np.copysign(np.maximum(np.abs(ols) - lam / 2, 0), ols)

    def threshold(self, lam: float) -> float:
        return lam / 2
