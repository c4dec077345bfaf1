"""The strengths at which a penalty is fitted."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.penalty import Penalty, Separable

GRID_POINTS = 100


@dataclass(frozen=True)
class Grid:
    """Values of λ, or of t if `budget`: one row that all data sets share, or a row for each."""

    values: Array
    budget: bool = False

    @property
    def strongest_first(self) -> Index:
        return np.argsort(self.values if self.budget else -self.values, kind="stable")


def has_lam_max(penalty: Penalty) -> bool:
    """Whether the penalty's grid starts at λ_max, the least λ at which every coefficient is zero.

    Ridge has no such λ, and best subset's grid goes by size.
    """
    if not penalty.penalizes or penalty.is_cardinality:
        return False
    with np.errstate(all="ignore"):
        return not isinstance(penalty, Separable) or bool(penalty.slope(np.zeros(1))[0] > 0)


def lam_min_ratio(rows: float, features: int) -> float:
    """Where the short grid ends, as a share of λ_max: glmnet's default `lambda.min.ratio`."""
    return 1e-2 if rows < features else 1e-4


def log_grid(high: float, low: float, count: int = GRID_POINTS) -> Array:
    """λ in even steps on a log scale. Where there is nothing to fit, any one λ serves."""
    if not high > 0:
        return np.ones(1)
    high = min(high, 1e300)
    steps = np.linspace(0, np.log(max(low, 1e-300)) - np.log(high), count)
    return np.append(high, np.exp(np.log(high) + steps[1:]))
