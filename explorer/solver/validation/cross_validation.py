"""K-fold cross-validation, with the one-standard-error rule (Breiman et al., 1984).

It never stops early, because the held-out error can rise and then fall far lower. A default grid is
extended below its last λ for as long as a weaker penalty may do better.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import progress
from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.penalty import Penalty
from explorer.solver.validation import notes
from explorer.solver.validation.partition import MomentPartition, Partition, RowPartition
from explorer.solver.validation.refitting import Fits, refit
from explorer.solver.validation.splitting import fold_rows

_POINTS_A_DECADE = 15
# An extension ends at this share of the grid's largest λ, or of the second under logistic loss,
# whose KKT conditions no longer tell weaker fits apart.
_WEAKEST, _WEAKEST_LOGISTIC = 1e-12, 1e-7
# A fall in the held-out error of less than this share is not worth a longer grid.
_LEVEL = 1e-4
# Nor is a fall in the training error of less than this share of the least held-out error.
_NOTHING_LEFT = 5e-3


@dataclass(frozen=True)
class CrossValidation:
    """`mean` and `se` are the mean and standard error, over folds, of the held-out loss a row.

    `best` is the position of the least mean, and `best_1se` that of the strongest setting within
    one standard error of it. `lams` and `ts` are those of the fit to all the rows. `best_params`
    and `best_1se_params` hold those two strengths as keyword arguments of `fit`.
    """

    lams: Array
    ts: Array
    mean: Array
    se: Array
    best: int
    best_1se: int
    best_params: dict[str, float]
    best_1se_params: dict[str, float]
    notes: tuple[str, ...]
    grid: Grid = field(repr=False)


@dataclass(frozen=True)
class Curve:
    """A validation curve: each fold's held-out `errors`, (folds, strengths), on a grid."""

    grid: Grid
    errors: Array
    # Which of the folds' fits are proved to be global minima.
    exact: Mask

    @property
    def mean(self) -> Array:
        return np.asarray(self.errors.mean(axis=0))

    @property
    def se(self) -> Array:
        return np.asarray(self.errors.std(axis=0, ddof=1) / np.sqrt(len(self.errors)))

    @property
    def best(self) -> int:
        """The position of the least mean error. A tie goes to the strongest."""
        return self._strongest_within(self.mean.min())

    @property
    def best_1se(self) -> int:
        return self._strongest_within(self.mean[self.best] + self.se[self.best])

    def _strongest_within(self, limit: float) -> int:
        order = self.grid.strongest_first
        return int(order[(self.mean[order] <= limit).argmax()])

    def joined(self, later: "Curve") -> "Curve":
        grid = Grid(np.append(self.grid.values, later.grid.values))
        errors, exact = np.hstack([self.errors, later.errors]), np.hstack([self.exact, later.exact])
        return Curve(grid, errors, exact)


class Folds:
    """A `problem` on all the rows, and its folds. The rows are kept only where they are needed."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: str = "squared",
        standardize: bool = True,
        folds: int | ArrayLike = 10,
        seed: int = 0,
    ) -> None:
        rows = Rows.checked(X, y, loss)
        self._keep(rows, RowPartition(rows, fold_rows(folds, seed, rows)).compact(), standardize)

    @classmethod
    def of(cls, rows: Rows, partition: Partition, standardize: bool) -> Self:
        """From a table that is already cut. With a `MomentPartition`, `rows` gives only names."""
        self = cls.__new__(cls)
        self._keep(rows, partition, standardize)
        return self

    def _keep(self, rows: Rows, partition: Partition, standardize: bool) -> None:
        self._partition, self.count, self._standardize = partition, partition.count, standardize
        whole = partition.whole if isinstance(partition, MomentPartition) else None
        self.problem = Dataset(rows, standardize, whole)

    def validate(
        self, model: Model, grid: Grid | None = None, short: bool = False
    ) -> CrossValidation:
        """For a model of `self.problem`, on this grid, or else on its full or `short` default."""
        penalty, given = model.penalty, grid is not None
        curve = self.curve(penalty, grid) if grid else self.default_curve(model, short)
        grid, best, order = curve.grid, curve.best, curve.grid.strongest_first
        with progress.aside():
            whole = model.solutions(grid)

        said = []
        if len(order) > 1 and best == order[0]:
            said.append(notes.best_is_strongest(given, empty=not whole.coefs[0, best].any()))
        elif len(order) > 1 and best == order[-1]:
            said.append(notes.best_is_weakest(given, unpenalized=whole.lams[0, best] == 0))
        if penalty.is_cardinality and not curve.exact.all():
            said.append(notes.folds_unproved(int((~curve.exact.all(axis=1)).sum()), self.count))

        def params(position: int) -> dict[str, float]:
            name = "t" if grid.budget else "lam"
            return {name: float(grid.values[position])} if penalty.penalizes else {}

        ts = whole.ts[0] if penalty.penalizes else np.full(len(order), np.nan)
        chosen = best, curve.best_1se, params(best), params(curve.best_1se)
        return CrossValidation(whole.lams[0], ts, curve.mean, curve.se, *chosen, (*said,), grid)

    def training_fits(self, penalty: Penalty, grid: Grid) -> Iterator[Fits]:
        """The fits without each fold in turn, a batch at a time."""
        losses = self._partition.training_losses(penalty, self._standardize)
        return refit(losses, penalty, grid, rows=self.problem.rows, samples=self.count)

    def curve(self, penalty: Penalty, grid: Grid) -> Curve:
        errors: list[Array] = []
        exact = []
        for fits in self.training_fits(penalty, grid):
            exact.append(fits.exact)
            for coefs, intercepts in zip(fits.coefs, fits.intercepts, strict=True):
                errors.append(self._partition.held_out_error(len(errors), coefs, intercepts))
            del fits, coefs
        return Curve(grid, np.array(errors), np.concatenate(exact))

    def default_curve(self, model: Model, short: bool) -> Curve:
        """On the model's default grid, extended by one decade, two, four, … while that may help."""
        with progress.aside():
            grid = model.grid(short, self._partition.training_rows)
        curve, decades = self.curve(model.penalty, grid), 1
        share = _WEAKEST if self.problem.loss.quadratic else _WEAKEST_LOGISTIC
        weakest = share * grid.values[0]
        with progress.aside():
            while curve.grid.values[-1] > 2 * weakest and self._may_fall_further(model, curve):
                steps = np.arange(1, decades * _POINTS_A_DECADE + 1) / _POINTS_A_DECADE
                lams = curve.grid.values[-1] * 10**-steps
                more = self.curve(model.penalty, Grid(lams[lams >= weakest]))
                curve, decades = curve.joined(more), 2 * decades
        return curve

    def _may_fall_further(self, model: Model, curve: Curve) -> bool:
        """Whether a λ below the curve's last may have a lower held-out error."""
        lams, mean, loss = curve.grid.values, curve.mean, self.problem.loss
        if curve.grid.budget or len(lams) == 1:
            return False
        near_the_end = lams <= 2 * lams[-1]
        if near_the_end[curve.best]:
            before = mean[max(int(near_the_end.argmax()) - 1, 0)]
            if before > mean[curve.best] * (1 + _LEVEL):
                return True
        # With more rows than features, what the last fit leaves unexplained may be signal, as when
        # only the small difference between two features matters.
        if self._partition.training_rows <= len(self.problem.scale) or not loss.unpenalized[1][0]:
            return False
        last = model.solutions(Grid(lams[-1:])).coefs[0, 0]
        left = loss.residual_correlation(last) @ (self.problem.ols - last) / self.problem.rows
        return bool(left > _NOTHING_LEFT * mean[curve.best])
