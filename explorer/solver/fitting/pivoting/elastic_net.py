"""P(b) = Σ w_j|b_j| + v·Σb² as a `PathPenalty`: the lasso, its weighted forms, the elastic net."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.pivoting.block_pivoting import Minimum, Problem, Smooth, minimize
from explorer.solver.penalty import Diamond, Penalty


@dataclass(frozen=True)
class ElasticNetWeights:
    """w for a positive and for a negative coefficient, each (data sets, columns), and v."""

    positive: Array
    negative: Array
    ridge: float

    @classmethod
    def of(cls, penalty: Penalty, ols: Array) -> "ElasticNetWeights":
        """`ols` gives only the arrays' shape, unless the penalty `needs_ols`."""
        if penalty.elastic_net_weights is None:
            assert isinstance(penalty, Diamond)
            return cls(*penalty.weights(ols), 0.0)
        l1, l2 = penalty.elastic_net_weights
        weights = np.broadcast_to(float(l1), ols.shape)
        return cls(weights, weights, l2)

    def take(self, datasets: slice) -> "ElasticNetWeights":
        return ElasticNetWeights(self.positive[datasets], self.negative[datasets], self.ridge)

    def on_columns(self, columns: Index) -> "ElasticNetWeights":
        own = np.arange(len(columns))[:, None], columns
        return ElasticNetWeights(self.positive[own], self.negative[own], self.ridge)

    def entry_lams(self, correlation: Array) -> Array:
        return 2 * np.fmax(correlation / self.positive, -correlation / self.negative)

    def violation(self, coef: Array, correlation: Array, lam: Array) -> Array:
        correlation = correlation - lam * self.ridge * coef
        above, below = correlation - lam / 2 * self.positive, -correlation - lam / 2 * self.negative
        return np.where(
            coef == 0, np.maximum(above, below), np.abs(np.where(coef > 0, above, below))
        )

    def minimize(self, smooth: Smooth, lam: Array, last: Array, predicted: Minimum) -> Minimum:
        """By block pivoting. A coefficient that is predicted to change sign starts at zero."""
        ridge = np.broadcast_to(lam * self.ridge, last.shape) if self.ridge else None
        problem = Problem(smooth, lam / 2 * self.positive, lam / 2 * self.negative, ridge)
        start = np.where(predicted.coef * last > 0, predicted.coef, 0.0)
        return minimize(problem, start, predicted.correlation)
