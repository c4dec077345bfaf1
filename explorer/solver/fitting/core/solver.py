"""The solvers' interface: fits over a grid of strengths, for a stack of data sets."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from explorer.solver import arguments
from explorer.solver.arrays import EPS, Array, Mask
from explorer.solver.fitting.core.grid import Grid, has_lam_max, lam_min_ratio, log_grid
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.penalty import Penalty

# How closely a convex fit must meet its KKT conditions to be exact, relative to the scale of Xᵀy.
OPTIMAL = 1e-8


@dataclass(frozen=True)
class Solutions:
    """Standardized `coefs` are (data sets, strengths, features); the rest lack the last axis.

    `ts` are the answers' sizes, or the budgets. `lams` is NaN where no λ gives a budget's answer.
    `exact` marks proved global minima. `tied` marks where a search met an equally good rival;
    `uniqueness.py` judges convex problems instead. `offsets` are the intercepts for centred
    features, or NaN where the solver has not found them.
    """

    coefs: Array
    lams: Array
    ts: Array
    exact: Mask
    tied: Mask
    offsets: Array

    def take(self, positions: slice | list[int]) -> "Solutions":
        """At some of the strengths."""
        return Solutions(*(each[:, positions] for each in vars(self).values()))

    def repeated(self, datasets: int) -> "Solutions":
        """A single data set's answers, as a start for each of many."""
        return Solutions(*(np.repeat(each, datasets, axis=0) for each in vars(self).values()))


@dataclass(frozen=True)
class Minimizers:
    """What a subclass finds. `Solver.solve` adds the sizes and the unpenalized fits."""

    coefs: Array
    lams: Array
    exact: Mask | bool = True
    tied: Mask | bool = False
    offsets: Array | float = np.nan


class HasUnpenalizedFit(Protocol):
    """What a solver needs of a loss other than RSS."""

    @property
    def unpenalized(self) -> tuple[Array, Mask]: ...


class Solver(ABC):
    """Solves one penalty on one stack, and keeps whatever makes the next strength cheap."""

    # Whether it works from the QR factor of an ill-conditioned X, and so keeps more digits than
    # XᵀX.
    uses_factor = False
    # Whether it finds the whole path at once, so that one more strength costs next to nothing.
    solves_whole_path = False
    # Whether it is quicker when given the answer at a nearby λ.
    uses_warm_start = False

    def __init__(self, squares: LeastSquares, penalty: Penalty) -> None:
        self.squares, self.penalty = squares, penalty
        self._loss: HasUnpenalizedFit | None = None

    def with_loss(self, loss: HasUnpenalizedFit) -> Self:
        """Take the answer at λ = 0 from this loss, where it would be OLS."""
        self._loss = loss
        return self

    @abstractmethod
    def penalized(self, lams: Array) -> Minimizers:
        """The minimizers of the loss plus λ·P, for (data sets, strengths) of 0 < λ ≤ ∞."""

    def warm_started(self, lams: Array, warm_start: Solutions) -> Minimizers:
        """`penalized`, starting from the last of these answers or guesses at some 0 < λ < ∞."""
        return self.penalized(lams)

    @abstractmethod
    def budgeted(self, ts: Array) -> Minimizers:
        """The minimizers of the loss within each budget. No budget here contains OLS."""

    @abstractmethod
    def lam_range(self) -> tuple[Array, Array]:
        """The two ends of each data set's grid: a nearly empty fit, and nearly OLS."""

    def grid(self) -> Grid:
        """The full default grid of a single data set, from the strongest to the weakest."""
        high, low = self.lam_range()
        return Grid(np.append(log_grid(high[0], low[0]), [0.0] if self.ends_at_ols else []))

    def lam_max(self) -> Array:
        return self.lam_range()[0]

    def short_grid(self, rows: float) -> Grid:
        """From λ_max down to glmnet's `lambda.min.ratio` for a table of so many rows.

        A penalty with no λ_max keeps its full grid, which is just as short.
        """
        if not has_lam_max(self.penalty):
            return self.grid()
        high = self.lam_max()[0]
        return Grid(log_grid(high, high * lam_min_ratio(rows, self.squares.xy.shape[1])))

    @property
    def ends_at_ols(self) -> bool:
        """Whether the unpenalized fit exists and is unique, so that the path ends at it."""
        return bool(self.squares.independent.all() and self.unpenalized[1].all())

    @cached_property
    def unpenalized(self) -> tuple[Array, Mask]:
        """The answer at λ = 0, and whether one exists. With separable classes, none does."""
        if self._loss:
            return self._loss.unpenalized
        return self.squares.ols, np.ones(len(self.squares.xy), dtype=bool)

    def _is_ill_determined(self, coefs: Array) -> Mask:
        """Where X is nearly singular, and λ too weak for a solver on XᵀX to find b reliably."""
        squares = self.squares
        gradient = np.abs(squares.residual_correlation(coefs) / squares.lengths[:, None]).max(
            axis=-1
        )
        weak: Mask = gradient < OPTIMAL * np.sqrt(squares.yy)[:, None]
        return weak & (squares.spectrum.smallest[:, None] < 1e-5) if weak.any() else weak

    def size(self, coefs: Array) -> Array:
        ols = self.unpenalized[0][:, None] if self.penalty.needs_ols else coefs
        return self.penalty.size(coefs, ols)

    def contains_ols(self, ts: Array) -> Mask:
        ols, exists = self.unpenalized
        return np.where(
            exists[:, None], self.size(ols[:, None]) <= ts * (1 + 4 * EPS), np.isinf(ts)
        )

    @np.errstate(all="ignore")
    def solve(self, grid: Grid, warm_start: Solutions | None = None) -> Solutions:
        """The answers on the grid. A `warm_start` changes only the time taken."""
        if grid.budget and not self.penalty.has_budget:
            raise arguments.no_budget(self.penalty.label)
        datasets, features = self.squares.xy.shape
        values = grid.values + np.zeros((datasets, 1))
        if grid.budget and self.penalty.is_cardinality:
            values = np.floor(values)
        at_ols = self.contains_ols(values) if grid.budget else values == 0
        if at_ols.all():
            found = Minimizers(np.zeros((*values.shape, features)), values)
        elif grid.budget:
            found = self.budgeted(np.where(at_ols, 0.0, values))
        else:
            lams = np.where(at_ols, np.inf, values)
            found = self.warm_started(lams, warm_start) if warm_start else self.penalized(lams)
        coefs, exact = found.coefs, found.exact & ~at_ols
        if self.squares.factored and not self.uses_factor and exact.any():
            exact &= ~self._is_ill_determined(coefs)
        if at_ols.any():
            ols, reached = self.unpenalized
            coefs[at_ols] = ols[np.nonzero(at_ols)[0]]
            exact |= at_ols & reached[:, None]
        # Adding zero turns −0.0 into 0.0.
        coefs += 0.0
        ts = values if grid.budget else self.size(coefs)
        lams, offsets = np.where(at_ols, 0.0, found.lams), np.where(at_ols, np.nan, found.offsets)
        return Solutions(coefs, lams, ts, exact, found.tied & ~at_ols, offsets)


class Unpenalized(Solver):
    """With no penalty, every strength gives OLS."""

    uses_factor = True

    def penalized(self, lams: Array) -> Minimizers:
        ols, exact = self.unpenalized
        return Minimizers(np.repeat(ols[:, None], lams.shape[1], axis=1), lams, exact[:, None])

    def budgeted(self, ts: Array) -> Minimizers:
        return self.penalized(np.zeros_like(ts))

    def lam_range(self) -> tuple[Array, Array]:
        return np.zeros_like(self.squares.yy), np.zeros_like(self.squares.yy)

    def grid(self) -> Grid:
        return Grid(np.zeros(1))
