"""Adaptive lasso (Zou, 2006): P(b) = Σ|b|/|ols|^γ. Its diamond stretches towards large values."""

from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.penalty import Diamond, Parameter
from explorer.text import tr


@dataclass(frozen=True)
class Adaptive(Diamond):
    name = "adaptive"
    label = tr("Adaptive lasso")
    noun = tr("the adaptive lasso")
    order = 7
    colour = "#0E8A8F"
    dash = "5px,2px,2px,2px"
    formula = r"\sum |\beta_j| / |z_j|^\gamma"
    map_formula = r"\mathrm{sign}(z)\,(|z| - \lambda/(2|z|^\gamma))_+"
    parameters = {"gamma": Parameter(tr("weights’ power γ"), 0, inf, 1, (0.1, 4), strictly=True)}
    needs_ols = True
    takes_logistic = True

    gamma: float

    @np.errstate(all="ignore")
    def value(self, coef: Array, ols: Array) -> Array:
        return np.asarray(
            np.where(coef == 0, 0.0, np.abs(coef) * self.weights(ols)[0]).sum(axis=-1)
        )

    @np.errstate(over="ignore")
    def corners(self, ols: Array) -> Array:
        tips = np.abs(ols[..., None, :]) ** self.gamma * np.eye(2)
        return np.concatenate([tips, -tips], axis=-2)

    @np.errstate(all="ignore")
    def weights(self, ols: Array) -> tuple[Array, Array]:
        weights = np.abs(ols) ** -self.gamma
        return weights, weights

    @np.errstate(all="ignore")
    def shrink(self, ols: Array, lam: Array | float) -> Array:
        kept = np.abs(ols) - lam / 2 * self.weights(ols)[0]
        return np.where(kept > 2 * EPS * np.abs(ols), np.copysign(kept, ols), 0.0)

    def threshold(self, lam: float) -> float:
        return float((lam / 2) ** (1 / (1 + self.gamma)))
