"""P(b) = Σ ε·log(1 + |b|/ε). A test drops this file into the penalties folder, and no other."""

from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.solver.penalty import Parameter, Separable


@dataclass(frozen=True)
class Bend(Separable):
    name = "bend"
    label = "Bend"
    formula = r"\sum \epsilon \log(1 + |\beta_j|/\epsilon)"
    parameters = {"knee": Parameter("knee ε", 0, inf, 1, (0.2, 5), strictly=True)}
    convex = False

    knee: float

    def term(self, m):
        return self.knee * np.log1p(m / self.knee)

    def slope(self, m):
        return 1 / (1 + m / self.knee)

    def curvature(self, m):
        return -(self.slope(m) ** 2) / self.knee

    def reach(self, t):
        return self.knee * np.expm1(t / self.knee)
