"""How a two-feature fit moves as one observation's y does."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.curves import sample_curve
from explorer.solver.penalty import Penalty
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized


@dataclass(frozen=True)
class Influence:
    """OLS is linear in the moved y, so all its positions are one batch of problems in the plane."""

    X: Array
    y: Array
    row: int

    def coefs(self, penalty: Penalty, strength: float, heights: Array) -> Array:
        """The fit at each height, in original units. `strength` is λ, or for a subset its size."""
        spread, rows = self.X.std(axis=0), len(self.y)
        standard = (self.X - self.X.mean(axis=0)) / spread
        gram = Gram(float(standard[:, 0] @ standard[:, 1]) / rows)
        xy = self.y @ standard + (heights - self.y[self.row])[:, None] * standard[self.row]
        ols = gram.solve(xy / rows)
        if penalty.is_cardinality:
            return np.asarray(solve_budgeted(penalty, gram, ols, strength).coef / spread)
        return np.asarray(solve_penalized(penalty, gram, ols, strength / rows).coef / spread)

    def sweep(self, penalty: Penalty, strength: float, low: float, high: float) -> Array:
        """Rows of (height, β₁, β₂), with NaN in each jump."""
        return sample_curve(
            lambda heights: self.coefs(penalty, strength, heights),
            np.linspace(low, high, 61),
            jumps=not penalty.convex,
        )
