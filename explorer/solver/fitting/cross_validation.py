"""Cross-validation. Each fold is summarized once, and every method works from the summaries."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.moments import Moments, is_wide
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.dispatch import choose_solver
from explorer.solver.fitting.inputs import Rows, fold_rows
from explorer.solver.fitting.logistic.deviance import mean_deviance
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.penalties.base import Penalty
from explorer.text import InputError, tr

# Matrix entries in the training sets that are solved together.
_BATCH = 2_000_000
# Pooling the other folds for each one takes time in the square of their number.
_MOST_POOLED = 100


@dataclass(frozen=True)
class CrossValidation:
    """`mean` and `se` are the mean and standard error, over folds, of the held-out loss a row.

    `best` is the position of the least mean, and `best_1se` that of the strongest setting within
    one standard error of it. `lams` and `ts` are those of the fit to all the rows.
    """

    lams: Array
    ts: Array
    mean: Array
    se: Array
    best: int
    best_1se: int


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
        parts = fold_rows(folds, seed, rows)
        self.count, self._standardize = len(parts), standardize
        self._held: list[Moments] = []
        self._kept: tuple[Rows, list[Index]] | None = None
        if rows.classes or len(parts) > _MOST_POOLED or len(parts) * rows.X.shape[1] > len(rows.y):
            self._kept, self.problem = (rows, parts), Dataset(rows, standardize)
        else:
            self._held = [Moments.of(rows.X[None], rows.y[None], False, part) for part in parts]
            with np.errstate(all="ignore"):
                self.problem = Dataset(rows, standardize, Moments.pooled(self._held))

    def validate(self, model: Model, grid: Grid | None = None) -> CrossValidation:
        """For a model of `self.problem`, over its default grid unless one is given."""
        grid = grid or model.solver.grid()
        losses = self._deviances if self.problem.classes else self._squared_errors
        table = np.array(list(losses(model.penalty, grid)))
        mean, se = table.mean(axis=0), table.std(axis=0, ddof=1) / np.sqrt(len(table))
        strongest_first = np.argsort(grid.values if grid.budget else -grid.values, kind="stable")
        best = strongest_first[mean[strongest_first].argmin()]
        near = strongest_first[(mean[strongest_first] <= mean[best] + se[best]).argmax()]
        path = model.path(grid)
        return CrossValidation(path.lams, path.ts, mean, se, int(best), int(near))

    def _split(self, fold: int) -> tuple[Moments, Moments]:
        """The moments of the training rows, and of the held-out ones."""
        if self._kept is None:
            return Moments.pooled(self._held[:fold] + self._held[fold + 1 :]), self._held[fold]
        rows, parts = self._kept
        return split(rows.X[None], rows.y[None], parts[fold])

    def _squared_errors(self, penalty: Penalty, grid: Grid) -> Iterator[Array]:
        features = len(self.problem.scale)
        # Training sets that are kept as rows differ in shape, so they cannot be stacked.
        together = 1 if is_wide(1, features) and self._kept else 1 + _BATCH // (features + 10) ** 2
        for start in range(0, self.count, together):
            splits = [self._split(k) for k in range(start, min(start + together, self.count))]
            training = Moments.stacked([pair[0] for pair in splits])
            squares, scale = training.squares(self._standardize)
            solver = choose_solver(squares, penalty, self.count)
            coefs = solver.solve(scale_to_rows(grid, training.count / self.problem.rows)).coefs
            coefs /= scale[:, None]
            intercepts = training.intercepts(coefs)
            for k, (_, held) in enumerate(splits):
                yield held.loss(coefs[k, None], intercepts[k, None])[0]

    def _deviances(self, penalty: Penalty, grid: Grid) -> Iterator[Array]:
        assert self._kept is not None
        rows, parts = self._kept
        for part in parts:
            X, y = np.delete(rows.X, part, axis=0), np.delete(rows.y, part)
            if y.min() == y.max():
                raise InputError(
                    tr("The folds must leave both classes in every training set, and these do not.")
                )
            training = Dataset(Rows(X, y, None, rows.classes), self._standardize)
            path = Model(training, penalty).path(
                scale_to_rows(grid, np.array([len(y) / len(rows.y)]))
            )
            yield mean_deviance(rows.X[part], rows.y[part], path.coefs, path.intercepts)


def split(X: Array, y: Array, held: Index) -> tuple[Moments, Moments]:
    """For a stack of data sets: the moments without the held rows, and of those rows."""
    kept, features = np.delete(np.arange(X.shape[1]), held), X.shape[2]
    training = Moments.of(X, y, is_wide(len(kept), features), kept)
    return training, Moments.of(X, y, len(held) < features, held)


def scale_to_rows(grid: Grid, share: Array) -> Grid:
    """The loss grows with the rows, so a set with a share of them gets that share of λ."""
    return grid if grid.budget else Grid(grid.values * share[:, None])
