"""Any Lp: P(b) = Σ|b|^p. Above p = 1 its ball is smooth; below, it is pinched and the map jumps."""

from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.solver.arrays import SMALLEST, Array
from explorer.solver.penalties.lasso import Lasso
from explorer.solver.penalties.max_norm import MaxNorm
from explorer.solver.penalties.power import Power
from explorer.solver.penalties.ridge import Ridge
from explorer.solver.penalties.subset import Subset
from explorer.solver.penalty import Parameter, Penalty
from explorer.text import tr


@dataclass(frozen=True)
class Lp(Power):
    name = "lp"
    label = tr("Lp")
    order = 6
    classic = True
    colour = "#7A52C7"
    dash = "22px,4px"
    formula = r"\sum |\beta_j|^p"
    size_formula = r"\|\beta\|_p"
    map_formula = r"z - (\lambda p/2)\,\mathrm{sign}(\beta)\,|\beta|^{p-1}"
    parameters = {"p": Parameter(tr("norm p"), 0, inf, 0.5, (0.1, 10), required=True)}

    p: float

    @classmethod
    def create(cls, **parameters: float) -> Penalty:
        p = parameters["p"]
        return {0: Subset(), 1: Lasso(), 2: Ridge(), inf: MaxNorm()}.get(p) or cls(p)

    @np.errstate(all="ignore")
    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """Solve |ols| = m + (λp/2)·m^(p−1).

        For p > 1 the equation is convex in log m, where Newton's method converges from above
        and finds a root of 1e-200 as easily as one of 1.
        """
        if not self.convex:
            return super().shrink(ols, lam)
        power = self.p - 1
        log_z = np.log(np.abs(ols))
        log_weight = np.log(lam) + np.log(self.p / 2) - log_z
        log_m = np.minimum(log_z, -log_weight / power)
        for _ in range(100):
            kept, removed = np.exp(log_m - log_z), np.exp(log_weight + power * log_m)
            step = np.log(kept + removed) * (kept + removed) / (kept + power * removed)
            log_m = log_m - step
            if not (step > 1e-9).any():
                break
        m = np.clip(np.exp(log_m), SMALLEST, np.abs(ols))
        return np.where(ols == 0, 0.0, np.copysign(m, ols))

    def threshold(self, lam: float) -> float:
        if self.convex:
            return 0.0
        jump = float((lam * (1 - self.p)) ** (1 / (2 - self.p)))
        return jump * (2 - self.p) / (2 - 2 * self.p)
