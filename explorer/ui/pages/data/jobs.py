"""The data page's slow steps. Each runs in a worker, and raises InputError with a sentence."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.data.choices import Choices, column_choices
from explorer.data.design_matrix import DesignMatrix, Selection, design_matrix
from explorer.data.examples import EXAMPLES
from explorer.data.reader import read_table
from explorer.data.table import Table
from explorer.solver.columns import ColumnCurve, column_curve, standardized_gram
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.cross_validation import CrossValidation, Folds
from explorer.solver.fitting.model import Dataset, Fit, Model, Path
from explorer.solver.penalties.base import Penalty
from explorer.solver.studies.components import in_components
from explorer.text import InputError, sentences, tr

FOLDS = 10


@dataclass(frozen=True)
class Loaded:
    table: Table
    choices: Choices


@dataclass(frozen=True)
class Prepared:
    folds: Folds
    names: tuple[str, ...]
    two_class: bool
    y_spread: float
    notes: tuple[str, ...]

    @property
    def problem(self) -> Dataset:
        return self.folds.problem

    @property
    def logistic(self) -> bool:
        return self.problem.classes is not None


@dataclass(frozen=True)
class Traced:
    """A method's whole path. `cv` is the reason, where it cannot be validated."""

    model: Model
    grid: Grid
    path: Path
    cv: CrossValidation | str
    quick: bool


@dataclass(frozen=True)
class ColumnSubsets:
    curve: ColumnCurve
    names: tuple[str, ...]


def load(source: str | bytes, options: tuple[tuple[str, Any], ...]) -> Loaded:
    """`source` is an example's name, or a file's content."""
    if isinstance(source, str):
        table = EXAMPLES[source].load()
    else:
        table = read_table(io.BytesIO(source), **dict(options))
    return Loaded(table, column_choices(table))


def prepare(loaded: Loaded, selection: Selection, loss: str, standardize: bool) -> Prepared:
    data = _arrays(loaded, selection)
    assert data.y is not None
    loss = loss if data.classes else "squared"
    folds = Folds(data.X, data.y, loss, standardize, min(FOLDS, len(data.y)))
    folds.problem.names = data.names
    if loss == "logistic":
        folds.problem.labels = data.classes
    return Prepared(
        folds, data.names, bool(data.classes), float(data.y.std()), data.omissions + data.notes
    )


def trace(prepared: Prepared, penalty: Penalty) -> Traced:
    model = Model(prepared.problem, penalty)
    grid = model.solver.grid()
    path = model.path(grid)
    cv: CrossValidation | str
    try:
        cv = prepared.folds.validate(model, grid)
    except InputError as error:
        cv = sentences(tr("This fit cannot be cross-validated."), str(error))
    return Traced(model, grid, path, cv, is_quick(prepared.problem, penalty))


def is_quick(problem: Dataset, penalty: Penalty) -> bool:
    """Whether one more fit on a traced path is small enough to be made between two frames."""
    features = len(problem.scale)
    if problem.classes is not None:
        return features <= 30 and problem.rows * features <= 20_000
    return features <= (100 if penalty.convex else 12)


def fit_at(traced: Traced, strength: float, budget: bool) -> Fit:
    return traced.model.at(strength, budget)


def scored(prepared: Prepared, traced: Traced, lam: float) -> tuple[Fit, float, float]:
    """The fit at one λ, with its held-out loss and that loss's standard error."""
    cv = prepared.folds.validate(traced.model, Grid(np.array([lam])))
    return traced.model.at(lam), float(cv.mean[0]), float(cv.se[0])


def components(loaded: Loaded, selection: Selection, prepared: Prepared) -> Dataset:
    data = _arrays(loaded, selection)
    assert data.y is not None
    return in_components(prepared.problem, data.X, data.y)


def fit_components(problem: Dataset, penalty: Penalty, strength: float, budget: bool) -> Fit:
    return Model(problem, penalty).at(strength, budget)


def column_subsets(loaded: Loaded, selection: Selection) -> ColumnSubsets:
    data = _arrays(loaded, selection)
    return ColumnSubsets(column_curve(standardized_gram(data.X)), data.names)


def _arrays(loaded: Loaded, selection: Selection) -> DesignMatrix:
    return design_matrix(loaded.table, loaded.choices, selection)
