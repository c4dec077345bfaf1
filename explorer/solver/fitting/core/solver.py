"""What every many-feature solver offers: answers over a grid of strengths, for a stack of sets."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from explorer.solver import arguments
from explorer.solver.arrays import EPS, Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.penalty import Penalty, Separable

# How closely a convex fit must meet its optimality conditions, relative to max|Xᵀy|, to be exact.
OPTIMAL = 1e-8
GRID_POINTS = 100
# Where glmnet ends its grid, as a share of the largest λ: with fewer rows than features, and else.
_SHORT_ENDS = 1e-2, 1e-4


@dataclass(frozen=True)
class Grid:
    """Values of λ, or of t if `budget`: one row that all sets share, or a row for each set."""

    values: Array
    budget: bool = False


@dataclass(frozen=True)
class Solutions:
    """Standardized `coefs` are (sets, strengths, features); the rest are (sets, strengths).

    `lams` is NaN where no λ gives a budget's answer. `tied` marks where a search met an equally
    good rival; convex problems are not searched, and `uniqueness.py` judges them. `offsets` is the
    score of a row at the features' means, or NaN where the solver has not found it.
    """

    coefs: Array
    lams: Array
    ts: Array
    exact: Mask
    tied: Mask
    offsets: Array

    def take(self, places: slice | list[int]) -> "Solutions":
        """At some of the strengths."""
        return Solutions(*(each[:, places] for each in vars(self).values()))

    def joined(self, later: "Solutions") -> "Solutions":
        pairs = zip(vars(self).values(), vars(later).values(), strict=True)
        return Solutions(*(np.concatenate(pair, axis=1) for pair in pairs))

    def repeated(self, sets: int) -> "Solutions":
        """A lone set's answers, as a start for each of many."""
        return Solutions(*(np.repeat(each, sets, axis=0) for each in vars(self).values()))


@dataclass(frozen=True)
class Minimizers:
    """What a solver finds, before the strengths that give plain OLS are filled in."""

    coefs: Array
    lams: Array
    exact: Mask | bool = True
    tied: Mask | bool = False
    offsets: Array | float = np.nan


class Objective(Protocol):
    @property
    def unpenalized(self) -> tuple[Array, Mask]: ...


class Solver(ABC):
    """Solves one penalty on one stack, and keeps whatever makes the next strength cheap."""

    # It works from the factor of an ill-conditioned problem, and not from that factor's products.
    uses_factor = False
    # One more strength costs next to nothing.
    solves_whole_path = False
    # It is quicker from the answers at a nearby λ.
    resumes = False

    def __init__(self, squares: LeastSquares, penalty: Penalty) -> None:
        self.squares, self.penalty = squares, penalty
        self._loss: Objective | None = None

    def under(self, loss: Objective) -> Self:
        """Take the answer at λ = 0 from this loss, where it would be OLS."""
        self._loss = loss
        return self

    @abstractmethod
    def penalized(self, lams: Array) -> Minimizers:
        """For (sets, strengths) of 0 < λ ≤ ∞."""

    def resumed(self, lams: Array, after: Solutions) -> Minimizers:
        """`penalized`, given answers or guesses at some 0 < λ < ∞, of which the last is nearest."""
        return self.penalized(lams)

    @abstractmethod
    def budgeted(self, ts: Array) -> Minimizers:
        """For (sets, strengths) of budgets too small to hold OLS."""

    @abstractmethod
    def lam_range(self) -> tuple[Array, Array]:
        """For each set, the λ at which the fit is all but empty, and at which it is all but OLS."""

    def grid(self) -> Grid:
        """Strengths that suit a lone set, from the strongest to the weakest."""
        high, low = self.lam_range()
        return Grid(np.append(log_grid(high[0], low[0]), [0.0] if self.ends_at_ols else []))

    def lam_max(self) -> Array:
        return self.lam_range()[0]

    def short_grid(self) -> Grid:
        """glmnet's, where the fit `empties`. Any other default grid is no longer than that."""
        if not empties(self.penalty):
            return self.grid()
        high = self.lam_max()[0]
        return Grid(
            log_grid(high, high * short_end(self.squares.rows[0], self.squares.xy.shape[1]))
        )

    @property
    def ends_at_ols(self) -> bool:
        """Whether the answers run into the answer at λ = 0 without a jump."""
        return bool(self.squares.independent.all() and self.unpenalized[1].all())

    @cached_property
    def unpenalized(self) -> tuple[Array, Mask]:
        """The answer at λ = 0, and whether it is exact, which it is if a best one exists."""
        if self._loss:
            return self._loss.unpenalized
        return self.squares.ols, np.ones(len(self.squares.xy), dtype=bool)

    def _lost_in_rounding(self, coefs: Array) -> Mask:
        """Where cross-products resolve neither the weakest direction nor the penalty's effect."""
        squares = self.squares
        force = np.abs(squares.residual_correlation(coefs) / squares.lengths[:, None]).max(axis=-1)
        weak: Mask = force < OPTIMAL * np.sqrt(squares.yy)[:, None]
        return weak & (squares.spectrum.smallest[:, None] < 1e-5) if weak.any() else weak

    def size(self, coefs: Array) -> Array:
        ols = self.unpenalized[0][:, None] if self.penalty.needs_ols else coefs
        return self.penalty.size(coefs, ols)

    def holds_ols(self, ts: Array) -> Mask:
        ols, exists = self.unpenalized
        return np.where(
            exists[:, None], self.size(ols[:, None]) <= ts * (1 + 4 * EPS), np.isinf(ts)
        )

    @np.errstate(all="ignore")
    def solve(self, grid: Grid, after: Solutions | None = None) -> Solutions:
        """`after` is as for `resumed`, and changes only the time taken."""
        if grid.budget and not self.penalty.has_budget:
            raise arguments.no_budget(self.penalty.label)
        sets, features = self.squares.xy.shape
        values = grid.values + np.zeros((sets, 1))
        if grid.budget and self.penalty.is_cardinality:
            values = np.floor(values)
        at_ols = self.holds_ols(values) if grid.budget else values == 0
        if at_ols.all():
            found = Minimizers(np.zeros((*values.shape, features)), values)
        elif grid.budget:
            found = self.budgeted(np.where(at_ols, 0.0, values))
        else:
            lams = np.where(at_ols, np.inf, values)
            found = self.resumed(lams, after) if after else self.penalized(lams)
        coefs, exact = found.coefs, found.exact & ~at_ols
        if self.squares.factored and not self.uses_factor and exact.any():
            exact &= ~self._lost_in_rounding(coefs)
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


def empties(penalty: Penalty) -> bool:
    """Whether its grid goes by λ, and starts from one that leaves no coefficient."""
    if not penalty.penalizes or penalty.is_cardinality:
        return False
    with np.errstate(all="ignore"):
        return not isinstance(penalty, Separable) or bool(penalty.slope(np.zeros(1))[0] > 0)


def short_end(rows: float, features: int) -> float:
    return _SHORT_ENDS[0] if rows < features else _SHORT_ENDS[1]


def log_grid(high: float, low: float, count: int = GRID_POINTS) -> Array:
    """λ in even steps on a log scale. Where there is nothing to fit, any one λ serves."""
    if not high > 0:
        return np.ones(1)
    high = min(high, 1e300)
    steps = np.linspace(0, np.log(max(low, 1e-300)) - np.log(high), count)
    return np.append(high, np.exp(np.log(high) + steps[1:]))
