"""Non-negative garrote: b = c·ols with c ≥ 0, and P = Σc. Its ball is a triangle built on OLS."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.penalty import Diamond
from explorer.text import tr


@dataclass(frozen=True)
class Garrote(Diamond):
    name = "garrote"
    label = tr("Garrote")
    noun = tr("the garrote")
    order = 3
    classic = True
    colour = "#C4609B"
    dash = "12px,3px,3px,3px"
    formula = r"\sum \beta_j / z_j"
    map_formula = r"z\,(1 - \lambda/(2z^2))_+"
    condition = r"\beta_j / z_j \geq 0"
    needs_ols = True

    @np.errstate(all="ignore")
    def value(self, coef: Array, ols: Array) -> Array:
        factors = np.where(coef == 0, 0.0, coef / ols)
        return np.asarray(np.where(factors < 0, np.inf, factors).sum(axis=-1))

    def corners(self, ols: Array) -> Array:
        return ols[..., None, :] * np.eye(2)

    @np.errstate(divide="ignore", over="ignore")
    def weights(self, ols: Array) -> tuple[Array, Array]:
        return np.where(ols > 0, 1 / ols, np.inf), np.where(ols < 0, -1 / ols, np.inf)

    @np.errstate(all="ignore")
    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """The z² below λ is what spares large coefficients; with |z| this would be the lasso."""
        factor = 1 - lam / 2 / ols / ols
        return np.where(factor > 2 * EPS, ols * factor, 0.0)

    def threshold(self, lam: float) -> float:
        return sqrt(lam / 2)
