"""The slow steps that judge a fit by refitting it: on training folds, and on bootstrap samples."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.data.choices import Choices
from explorer.data.names import rows_named
from explorer.data.prediction import label_texts
from explorer.data.scores import ClassScores, RegressionScores, interval_margin
from explorer.solver.arrays import Array
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.model import Fit
from explorer.solver.penalty import Penalty
from explorer.solver.validation.bootstrap import bootstrap
from explorer.solver.validation.forward import forecasts
from explorer.solver.validation.nested import out_of_fold
from explorer.ui.pages.data.jobs import Recipe

# A rule that each training set applies by itself, or a strength and whether it is a budget.
Choice = Literal["best", "1se"] | tuple[float, bool]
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
    loaded: Choices, recipe: Recipe, penalty: Penalty, choice: Choice, short: bool
) -> HeldOut:
    design, y, loss = recipe.arrays(loaded)
    table, splitting = loaded.table, recipe.splitting
    found = (forecasts if splitting.forecast else out_of_fold)(
        design.X,
        y,
        penalty,
        choice if isinstance(choice, str) else Grid(np.array([choice[0]]), choice[1]),
        loss=loss,
        standardize=recipe.standardize,
        folds=splitting.folds(table, design),
        # A strength set by hand may have been read off the curve, so it is scored on other folds.
        seed=splitting.seed + (not isinstance(choice, str)),
        short=short,
    )
    scored = np.flatnonzero(~np.isnan(found.predictions))
    predicted, fold = found.predictions[scored], found.fold[scored]
    compared = [y[scored], predicted]
    if splitting.forecast:
        # The last value that was known before each row's block.
        order = np.lexsort([splitting.places(table, design), found.fold])
        compared.append(y[order[np.searchsorted(found.fold[order], fold) - 1]])
    y, own_units = y[scored], map(np.exp, compared) if design.log_target else compared
    worst_first = np.argsort(-np.abs(y - predicted), kind="stable")
    worst, rest = worst_first[:_MOST_NAMED], worst_first[_MOST_NAMED:]
    drawn = np.append(worst, rest[:: 1 + len(rest) // _MOST_DRAWN])
    rows = np.flatnonzero(design.kept)[scored][worst]
    names = next(iter(label_texts(table, rows, loaded.labels).values()), [""] * len(rows))
    return HeldOut(
        ClassScores.of(y, predicted, fold) if design.classes else RegressionScores.of(*own_units),
        np.column_stack([predicted, y])[drawn],
        [name or rows_named([at]) for name, at in zip(names, table.row_numbers[rows], strict=True)],
        None if design.classes else interval_margin(y - predicted),
        len(np.unique(fold)),
        found.notes,
    )


def resampled(
    loaded: Choices, recipe: Recipe, penalty: Penalty, strength: tuple[float, bool], fit: Fit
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
        clusters=recipe.splitting.groups(loaded.table, design),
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
