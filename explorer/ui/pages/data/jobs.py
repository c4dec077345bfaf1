"""The data page's slow steps. Each runs in a worker, and raises ValueError with a sentence."""

from __future__ import annotations

import io
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.data.examples import EXAMPLES
from explorer.data.table import Table, read_table
from explorer.solver.columns import ColumnCurve, column_curve, standardized_gram
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.cross_validation import CrossValidation, Folds
from explorer.solver.fitting.model import Dataset, Fit, Model, Path
from explorer.solver.penalties.base import Penalty
from explorer.solver.studies.components import in_components

if TYPE_CHECKING:
    from explorer.data.design_matrix import Choices, DesignMatrix

FOLDS = 10
# A fit that takes fewer seconds than this is made between two frames, without a worker.
_QUICK = 0.02


@dataclass(frozen=True)
class Loaded:
    table: Table
    choices: Choices


@dataclass(frozen=True)
class Selection:
    target: str | None
    features: tuple[str, ...]
    indicators: tuple[str, ...]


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
    from explorer.data.design_matrix import column_choices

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
    return Prepared(folds, data.names, bool(data.classes), float(data.y.std()), data.notes)


def trace(prepared: Prepared, penalty: Penalty) -> Traced:
    if prepared.logistic and penalty.penalizes and penalty.elastic_net_weights is None:
        raise ValueError(
            "Logistic loss takes ridge, the lasso or the elastic net. Choose one of them, or "
            "switch to squared loss on the Table tab."
        )
    model = Model(prepared.problem, penalty)
    grid = model.solver.grid()
    path = model.path(grid)
    cv: CrossValidation | str
    try:
        cv = prepared.folds.validate(model, grid)
    except ValueError as error:
        cv = f"This cannot be cross-validated: {error}"
    middle = len(grid.values) // 2
    start = time.process_time()
    model.at(float(np.nan_to_num(path.ts[middle])), budget=penalty.penalizes)
    return Traced(model, grid, path, cv, time.process_time() - start < _QUICK)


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
    from explorer.data.design_matrix import design_matrix

    return design_matrix(loaded.table, selection.target, selection.features, selection.indicators)
