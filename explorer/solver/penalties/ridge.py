"""Ridge: P(b) = Σb². Its ball is round, so it shrinks every coefficient and zeroes none."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import SMALLEST, Array
from explorer.solver.penalties.power import Power
from explorer.text import tr


@dataclass(frozen=True)
class Ridge(Power):
    name = "ridge"
    label = tr("Ridge")
    order = 2
    classic = True
    colour = "#009E73"
    dash = "12px,4px"
    formula = r"\sum \beta_j^2"
    size_formula = r"\|\beta\|_2"
    map_formula = r"z\,/\,(1 + \lambda)"
    p = 2.0
    elastic_net_weights = (0.0, 1.0)

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        return np.asarray(np.sign(ols) * np.maximum(np.abs(ols) / (1 + lam), SMALLEST))

    def threshold(self, lam: float) -> float:
        return 0.0
