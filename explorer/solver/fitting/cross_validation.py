"""K-fold cross-validation, with the one-standard-error rule (Breiman et al., 1984).

On tall data each fold is summarized once, and every training set is pooled from those summaries.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.inputs import Rows, fold_rows
from explorer.solver.fitting.logistic.deviance import mean_deviance
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.fitting.resampling import BATCH, Refitter
from explorer.solver.penalties.base import Penalty

# Pooling the other folds for each one takes time in the square of their number.
_MOST_POOLED = 100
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


class FoldMoments:
    """The moments of each fold of a table, worked out once for every split made of those folds."""

    def __init__(self, rows: Rows, parts: list[Index]) -> None:
        self.rows, self.parts = rows, parts

    @staticmethod
    def suit(rows: Rows, folds: int) -> bool:
        """Whether the folds' moments are all that is needed, and smaller than the rows."""
        n, features = rows.X.shape
        return not rows.classes and folds <= _MOST_POOLED and folds * features <= n

    @cached_property
    def _products(self) -> Moments:
        X, y = self.rows.X[None], self.rows.y[None]
        return Moments.stacked([Moments.cross_products(X, y, part) for part in self.parts])

    @cached_property
    def _factors(self) -> Moments:
        X, y = self.rows.X[None], self.rows.y[None]
        return Moments.stacked([Moments.factor(X, y, part) for part in self.parts])

    def split(self, folds: Index) -> tuple[Moments, Moments, Moments]:
        """The moments of these folds together, of all but each one of them, and of each one."""
        others = np.array([np.delete(folds, k) for k in range(len(folds))])
        held = self._products
        whole, training = held.pooled(folds[None]), held.pooled(others)
        if not (whole.is_well_conditioned() and training.is_well_conditioned()):
            held = self._factors
            whole, training = held.pooled(folds[None]), held.pooled(others)
        return whole, training, held.take(folds)


class Folds:
    """A `problem` on all the rows, and its folds. The rows are kept only where they are needed."""

    problem: Dataset
    count: int
    _standardize: bool
    # The rows and each fold's share of them, or else the training and held-out moments.
    _rows: tuple[Rows, list[Index]] | None = None
    _moments: tuple[Moments, Moments] | None = None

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
        if FoldMoments.suit(rows, len(parts)):
            self._pool(FoldMoments(rows, parts), np.arange(len(parts)), standardize)
        else:
            self.count, self._standardize = len(parts), standardize
            self._rows, self.problem = (rows, parts), Dataset(rows, standardize)

    @classmethod
    def among(cls, moments: FoldMoments, folds: Index, standardize: bool) -> Self:
        """The data set made of some of a table's folds, with no further pass over its rows."""
        self = cls.__new__(cls)
        self._pool(moments, folds, standardize)
        return self

    def _pool(self, moments: FoldMoments, folds: Index, standardize: bool) -> None:
        whole, training, held = moments.split(folds)
        self.count, self._standardize, self._moments = len(folds), standardize, (training, held)
        self.problem = Dataset(moments.rows, standardize, whole)

    def validate(self, model: Model, grid: Grid | None = None) -> CrossValidation:
        """For a model of `self.problem`. Without a grid, its default one goes as far as helps."""
        penalty, given = model.penalty, grid is not None
        grid, table, exact = (grid, *self._losses(penalty, grid)) if grid else self._search(model)
        mean, se = table.mean(axis=0), table.std(axis=0, ddof=1) / np.sqrt(len(table))
        strongest_first = np.argsort(grid.values if grid.budget else -grid.values, kind="stable")
        best = int(strongest_first[mean[strongest_first].argmin()])
        near = int(strongest_first[(mean[strongest_first] <= mean[best] + se[best]).argmax()])
        whole = model.solver.solve(grid)

        said = []
        if len(mean) > 1 and best == strongest_first[0]:
            said.append(notes.best_is_strongest(given, empty=not whole.coefs[0, best].any()))
        elif len(mean) > 1 and best == strongest_first[-1]:
            said.append(notes.best_is_weakest(given, unpenalized=whole.lams[0, best] == 0))
        if penalty.is_cardinality and not exact.all():
            said.append(notes.folds_unproved(int((~exact.all(axis=1)).sum()), self.count))

        def params(place: int) -> dict[str, float]:
            name = "t" if grid.budget else "lam"
            return {name: float(grid.values[place])} if penalty.penalizes else {}

        ts = whole.ts[0] if penalty.penalizes else np.full(len(mean), np.nan)
        return CrossValidation(
            whole.lams[0], ts, mean, se, best, near, params(best), params(near), tuple(said), grid
        )

    def _search(self, model: Model) -> tuple[Grid, Array, Mask]:
        """The default grid and its losses, extended while the weakest λ is the best."""
        penalty, grid, classes = model.penalty, model.solver.grid(), self.problem.classes
        usual = len(grid.values)
        if grid.budget or usual == 1 or grid.values[-1] == 0:
            return grid, *self._losses(penalty, grid)
        extension = grid.values[-1] * _EXTENSION
        values = np.append(grid.values, extension)
        table, exact = self._losses(
            penalty, Grid(values) if model.solver.solves_whole_path else grid
        )
        # Where the classes separate, the coefficients only grow without bound from here on.
        if table.mean(axis=0)[:usual].argmin() < usual - 1 or (classes and classes.mle[1]):
            return grid, table[:, :usual], exact[:, :usual]
        if table.shape[1] == usual:
            more, more_exact = self._losses(penalty, Grid(extension))
            table, exact = np.hstack([table, more]), np.hstack([exact, more_exact])
        mean = table.mean(axis=0)
        end = max(int((mean <= mean.min() * (1 + _LEVEL)).argmax()), usual - 1) + 6
        return Grid(values[:end]), table[:, :end], exact[:, :end]

    def _losses(self, penalty: Penalty, grid: Grid) -> tuple[Array, Mask]:
        """The held-out loss a row, (folds, strengths), and which of the fits are exact."""
        refitter = Refitter(penalty, grid, self._standardize, self.problem.rows, self.count)
        losses: list[Array] = []
        exact: list[Mask] = []
        if self._moments:
            training, held = self._moments
            together = 1 + BATCH // (len(self.problem.scale) + 10) ** 2
            for start in range(0, self.count, together):
                batch = slice(start, start + together)
                fits = refitter.of_moments(training.take(batch))
                losses.extend(held.take(batch).loss(fits.coefs, fits.intercepts))
                exact.extend(fits.exact)
        elif self._rows:
            rows, parts = self._rows
            samples = (np.delete(np.arange(len(rows.y)), part) for part in parts)
            loss = mean_deviance if rows.classes else _mean_squared_error
            for fits in refitter.of_rows(rows, samples):
                for coefs, intercepts in zip(fits.coefs, fits.intercepts, strict=True):
                    part = parts[len(losses)]
                    losses.append(loss(rows.X[part], rows.y[part], coefs, intercepts))
                exact.extend(fits.exact)
        return np.array(losses), np.array(exact)


def _mean_squared_error(X: Array, y: Array, coefs: Array, intercepts: Array) -> Array:
    return np.asarray(((y - intercepts[:, None] - coefs @ X.T) ** 2).mean(axis=1))


def split(X: Array, y: Array, held: Index) -> tuple[Moments, Moments]:
    """For a stack of data sets: the moments without the held rows, and of those rows."""
    training = Moments.of(X, y, np.delete(np.arange(X.shape[1]), held))
    return training, Moments.factor(X, y, held)
