"""K-fold cross-validation, with the one-standard-error rule (Breiman et al., 1984)."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Grid, empties
from explorer.solver.fitting.inputs import Rows, fold_rows
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.penalty import Penalty
from explorer.solver.validation.partition import MomentFolds, Partition, RowFolds
from explorer.solver.validation.resampling import Refitter
from explorer.solver.validation.stopping import Curve, validation_tables

# How a default grid goes on past its weakest λ: five steps a decade, for eight decades.
_EXTENSION = np.logspace(-0.2, -8, 40)
# A fall in the held-out loss of less than this share is not worth a longer grid.
_LEVEL = 1e-4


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
        cut = RowFolds(rows, fold_rows(folds, seed, rows))
        self._keep(rows, cut.smallest(cut.each_fold), standardize)

    @classmethod
    def of(cls, rows: Rows, folds: Partition, standardize: bool) -> Self:
        """From folds that are already cut. Of the rows, their moments need only the names."""
        self = cls.__new__(cls)
        self._keep(rows, folds, standardize)
        return self

    def _keep(self, rows: Rows, folds: Partition, standardize: bool) -> None:
        self._folds, self.count, self._standardize = folds, folds.count, standardize
        whole = folds.whole if isinstance(folds, MomentFolds) else None
        self.problem = Dataset(rows, standardize, whole)

    def validate(
        self, model: Model, grid: Grid | None = None, short: bool = False
    ) -> CrossValidation:
        """For a model of `self.problem`. Without a grid, its default one goes as far as helps.

        The `short` one never goes past its end, and may stop before it.
        """
        penalty, given = model.penalty, grid is not None
        with progress.aside():
            planned = grid or model.grid(short)
        if short and empties(penalty):
            grid, table, exact = self._until_risen(penalty, planned)
        elif given or short:
            grid, table, exact = planned, *self._losses(penalty, planned)
        else:
            grid, table, exact = self._extended(model, planned)
        mean, se = mean_and_se(table)
        strongest_first = np.argsort(grid.values if grid.budget else -grid.values, kind="stable")
        chosen = choices(mean[strongest_first], se[strongest_first])
        best, near = (int(strongest_first[k]) for k in chosen)
        with progress.aside():
            whole = model.solutions(grid)

        said = []
        if len(mean) > 1 and best == strongest_first[0]:
            said.append(notes.best_is_strongest(given, empty=not whole.coefs[0, best].any()))
        elif len(mean) > 1 and best == strongest_first[-1]:
            said.append(notes.best_is_weakest(given, whole.lams[0, best] == 0, short))
        if len(mean) < len(planned.values):
            said.append(notes.stopped_early(len(mean), len(planned.values)))
        if penalty.is_cardinality and not exact.all():
            said.append(notes.folds_unproved(int((~exact.all(axis=1)).sum()), self.count))

        def params(place: int) -> dict[str, float]:
            name = "t" if grid.budget else "lam"
            return {name: float(grid.values[place])} if penalty.penalizes else {}

        ts = whole.ts[0] if penalty.penalizes else np.full(len(mean), np.nan)
        return CrossValidation(
            whole.lams[0], ts, mean, se, best, near, params(best), params(near), tuple(said), grid
        )

    def _until_risen(self, penalty: Penalty, grid: Grid) -> tuple[Grid, Array, Mask]:
        folds, each = self._folds, np.arange(self.count)
        curve, features = Curve(each, 0 * each, 0, len(grid.values)), len(self.problem.scale)
        refitter = self._refitter(penalty, grid)
        (table,) = validation_tables(folds, refitter, folds.each_fold, [curve], features)
        return Grid(grid.values[: table.shape[1]]), table, np.ones(table.shape, dtype=bool)

    def _extended(self, model: Model, grid: Grid) -> tuple[Grid, Array, Mask]:
        """The default grid and its losses, extended while the weakest λ is the best."""
        penalty, usual = model.penalty, len(grid.values)
        if grid.budget or usual == 1 or grid.values[-1] == 0:
            return grid, *self._losses(penalty, grid)
        extension = grid.values[-1] * _EXTENSION
        values = np.append(grid.values, extension)
        table, exact = self._losses(
            penalty, Grid(values) if model.solver.solves_whole_path else grid
        )
        # With no best unpenalized fit, the coefficients only grow without bound from here on.
        if table.mean(axis=0)[:usual].argmin() < usual - 1 or not model.solver.unpenalized[1][0]:
            return grid, table[:, :usual], exact[:, :usual]
        if table.shape[1] == usual:
            with progress.aside():
                more, more_exact = self._losses(penalty, Grid(extension))
            table, exact = np.hstack([table, more]), np.hstack([exact, more_exact])
        mean = table.mean(axis=0)
        end = max(int((mean <= mean.min() * (1 + _LEVEL)).argmax()), usual - 1) + 6
        return Grid(values[:end]), table[:, :end], exact[:, :end]

    def _losses(self, penalty: Penalty, grid: Grid) -> tuple[Array, Mask]:
        """The held-out loss a row, (folds, strengths), and which of the fits are exact."""
        folds = self._folds
        walks = folds.walks(self._refitter(penalty, grid), folds.each_fold)
        losses, exact = folds.losses(walks, folds.each_fold, grid, progress.fold)
        return losses[:, 0], exact

    def _refitter(self, penalty: Penalty, grid: Grid) -> Refitter:
        return Refitter(penalty, grid, self._standardize, self.problem.rows, self.count)


def mean_and_se(table: Array) -> tuple[Array, Array]:
    """Of the folds' losses, (folds, strengths)."""
    return table.mean(axis=0), table.std(axis=0, ddof=1) / np.sqrt(len(table))


def choices(mean: Array, se: Array) -> tuple[int, int]:
    """On a curve with the strongest first: the best place, and the first within its error."""
    best = int(mean.argmin())
    return best, int((mean <= mean[best] + se[best]).argmax())


def split(X: Array, y: Array, held: Index) -> tuple[Moments, Moments]:
    """For a stack of data sets: the moments without the held rows, and of those rows."""
    training = Moments.of(X, y, np.delete(np.arange(X.shape[1]), held))
    return training, Moments.factor(X, y, held)
