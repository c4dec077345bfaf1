"""The slow steps that judge a fit by refitting it: on training folds, and on bootstrap samples."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.data.prediction import row_names
from explorer.data.scores import ClassScores, RegressionScores, interval_margin
from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.model import Fit
from explorer.solver.penalty import Penalty
from explorer.solver.validation.bootstrap import bootstrap
from explorer.solver.validation.nested import out_of_fold
from explorer.text import tr
from explorer.ui.pages.data.jobs import Recipe
from explorer.ui.pages.data.loading import Loaded

Rule = Literal["best", "1se"]
RESAMPLES = 200
_MOST_DRAWN, _MOST_NAMED = 1500, 8
# A dropped feature this correlated with a kept one could as well have been kept in its place.
_TWINS = 0.8
_MOST_COMPARED = 50


@dataclass(frozen=True)
class HeldOut:
    """Predictions of rows that neither the fit nor the choice of its strength had seen.

    `points` has (predicted, actual) on the fitted scale for the rows to draw. It starts with the
    worst misses, which `names` names.
    """

    scores: RegressionScores | ClassScores
    points: Array
    names: list[str]
    margin: float | None
    folds: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Resampled:
    """`same_set` counts the resamples that keep exactly the fit's features.

    `stand_ins` has a kept feature, a dropped one, and their correlation.
    """

    frequency: Array
    low: Array
    high: Array
    same_set: int
    count: int
    stand_ins: list[tuple[int, int, float]]
    notes: tuple[str, ...]


def held_out(
    loaded: Loaded, recipe: Recipe, penalty: Penalty, choice: Rule | tuple[float, bool], short: bool
) -> HeldOut:
    """`choice` is a rule that each training set applies by itself, or a strength and its kind."""
    design, y, loss = recipe.arrays(loaded)
    table, splitting = loaded.table, recipe.splitting
    found = out_of_fold(
        design.X,
        y,
        penalty,
        choice if isinstance(choice, str) else Grid(np.array([choice[0]]), choice[1]),
        loss=loss,
        standardize=recipe.standardize,
        folds=splitting.folds(table, design.kept),
        # A strength set by hand may have been read off the curve, so it is scored on other folds.
        seed=splitting.seed + (not isinstance(choice, str)),
        short=short,
    )
    predicted = found.predictions
    scores: RegressionScores | ClassScores
    if design.classes:
        scores = ClassScores.of(y, predicted, found.fold)
    elif recipe.selection.log_target:
        scores = RegressionScores.of(np.exp(y), np.exp(predicted))
    else:
        scores = RegressionScores.of(y, predicted)
    worst_first = np.argsort(-np.abs(y - predicted), kind="stable")
    worst, rest = worst_first[:_MOST_NAMED], worst_first[_MOST_NAMED:]
    drawn = np.append(worst, rest[:: 1 + len(rest) // _MOST_DRAWN])
    return HeldOut(
        scores,
        np.column_stack([predicted, y])[drawn],
        _names(loaded, np.flatnonzero(design.kept)[worst]),
        None if design.classes else interval_margin(y - predicted),
        len(np.unique(found.fold)),
        found.notes,
    )


def _names(loaded: Loaded, rows: Index) -> list[str]:
    given = row_names(loaded.table, rows, loaded.choices.identifier)
    numbers = loaded.table.row_numbers[rows].tolist()
    return [name or tr("row {row}", row=row) for name, row in zip(given, numbers, strict=True)]


def resampled(
    loaded: Loaded, recipe: Recipe, penalty: Penalty, strength: tuple[float, bool], fit: Fit
) -> Resampled:
    design, y, loss = recipe.arrays(loaded)
    found = bootstrap(
        design.X,
        y,
        penalty,
        Grid(np.array([strength[0]]), strength[1]),
        loss=loss,
        standardize=recipe.standardize,
        resamples=RESAMPLES,
        seed=recipe.splitting.seed,
        clusters=recipe.splitting.groups(loaded.table, design.kept),
    )
    same_set = int(((found.coefs != 0) == (fit.coef != 0)).all(axis=1).sum())
    stand_ins = _stand_ins(design.X, fit.coef)
    return Resampled(
        found.frequency, found.low, found.high, same_set, len(found.coefs), stand_ins, found.notes
    )


def _stand_ins(X: Array, coef: Array) -> list[tuple[int, int, float]]:
    spreads, dropped = X.std(axis=0), np.flatnonzero(coef == 0)
    largest = np.argsort(-np.abs(coef * spreads), kind="stable")[:_MOST_COMPARED]
    kept = largest[coef[largest] != 0]
    if not kept.size or not dropped.size:
        return []
    standard = (X - X.mean(axis=0)) / spreads
    correlations = standard[:, kept].T @ standard[:, dropped] / len(X)
    nearest = np.abs(correlations).argmax(axis=1)
    return [
        (int(feature), int(dropped[twin]), float(row[twin]))
        for feature, twin, row in zip(kept, nearest, correlations, strict=True)
        if abs(row[twin]) >= _TWINS
    ]
