"""Nested cross-validation (Stone, 1974): a prediction for every row from a fit that never saw it.

The strength, and the grid that it is chosen from, come from the training rows alone. So the errors
of these predictions are not flattered by the choice, as the least of a validation curve is.
"""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.solver import GRID_POINTS, Grid, empties, short_end
from explorer.solver.fitting.inputs import Rows, fold_rows
from explorer.solver.fitting.model import Model
from explorer.solver.penalty import Penalty
from explorer.solver.validation.cross_validation import Folds, choices, mean_and_se
from explorer.solver.validation.partition import Partition, RowFolds
from explorer.solver.validation.resampling import Refitter
from explorer.solver.validation.stopping import Curve, validation_tables
from explorer.text import InputError, tr

_MOST_INNER_FOLDS = 10


@dataclass(frozen=True)
class OutOfFold:
    """A prediction and a fold for each row, and each fold's strength: t if `budget`, and else λ.

    Predictions are probabilities under logistic loss. λ is on the scale of all the rows.
    """

    predictions: Array
    fold: Index
    strengths: Array
    budget: bool
    notes: tuple[str, ...]


def out_of_fold(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    choice: Literal["best", "1se"] | Grid,
    *,
    loss: str = "squared",
    standardize: bool = True,
    folds: int | ArrayLike = 10,
    seed: int = 0,
    short: bool = False,
) -> OutOfFold:
    """`choice` is the rule that tunes each training set, or a grid of the one strength to hold.

    A training set is tuned on the other outer folds, so blocks and groups stay whole. More than
    ten are merged, and a lone one is dealt out at random. `short` tunes on short grids.
    """
    rows = Rows.checked(X, y, loss)
    rows.require_finite()
    parts = fold_rows(folds, seed, rows)
    fold = np.empty(len(rows.y), dtype=np.intp)
    for k, part in enumerate(parts):
        fold[part] = k
    if len(fold) - max(map(len, parts)) < 2:
        raise InputError(tr("There are too few rows: every training set needs at least two."))
    if not penalty.penalizes:
        choice = Grid(np.zeros(1))

    cut = RowFolds(rows, parts)
    grid = choice if isinstance(choice, Grid) else Grid(np.ones(1))
    refitter = Refitter(penalty, grid, standardize, len(fold), len(parts))
    if isinstance(choice, Grid):
        tuned = _at(cut.smallest(cut.each_fold), refitter, np.zeros(len(parts), dtype=np.intp))
    elif short and empties(penalty) and 2 <= len(parts) - 1 <= _MOST_INNER_FOLDS:
        tuned = _tuned_together(cut, refitter, choice)
    else:
        each = []
        for k in range(len(parts)):
            with progress.working_on(k, 1, len(parts), progress.fold):
                training = _training_folds(cut, fold, k, standardize, seed)
                each.append(_tuned(training, refitter, choice, short))
        tuned = _Tuned(*map(np.array, zip(*each, strict=True)))

    scores = np.empty(len(fold))
    for part, coef, intercept in zip(parts, tuned.coefs, tuned.intercepts, strict=True):
        scores[part] = rows.X[part] @ coef + intercept
    unproved = int((~tuned.exact).sum()) if penalty.is_cardinality else 0
    said = (notes.folds_unproved(unproved, len(parts)),) if unproved else ()
    return OutOfFold(
        rows.loss.predictions(scores), fold, tuned.strengths, bool(tuned.budget[0]), said
    )


@dataclass(frozen=True)
class _Tuned:
    """Each training set's chosen fit, its strength, and whether that is a t."""

    coefs: Array
    intercepts: Array
    exact: Mask
    strengths: Array
    budget: Mask


def _at(folds: Partition, refitter: Refitter, places: Index) -> _Tuned:
    """Each training set's fit at its own place on the refitter's grid."""
    grid, found, done = refitter.grid, [], 0
    for walk in folds.walks(refitter, folds.each_fold):
        with progress.working_on(done, walk.sets, folds.count, progress.fold):
            fits = walk.fits(grid)
        own = np.arange(walk.sets), places[done : done + walk.sets]
        found.append((fits.coefs[own], fits.intercepts[own], fits.exact[own]))
        done += walk.sets
    coefs, intercepts, exact = map(np.concatenate, zip(*found, strict=True))
    return _Tuned(coefs, intercepts, exact, grid.values[places], np.full(done, grid.budget))


def _tuned_together(cut: RowFolds, refitter: Refitter, rule: str) -> _Tuned:
    """The fit without folds j and k helps to tune both the set without j and the set without k.

    That halves the work. For it, each set's grid is a run of one ladder of λ, whose rungs depend
    on the table's shape alone.
    """
    n, features = cut.rows.X.shape
    ratio = short_end(n - max(map(len, cut.parts)), features) ** (1 / (GRID_POINTS - 1))
    outer = cut.smallest(cut.each_fold)
    highest = np.concatenate([walk.lam_max() for walk in outer.walks(refitter, cut.each_fold)])
    tops = np.floor(np.log(np.where(highest > 0, highest, 1)) / np.log(ratio)).astype(np.intp)
    rungs = np.unique(tops[:, None] + np.arange(GRID_POINTS))
    ladder, firsts = ratio**rungs, np.searchsorted(rungs, tops)

    pairs, curves = np.array([*combinations(range(cut.count), 2)]), []
    for k, first in enumerate(firsts.tolist()):
        sets, own = np.nonzero(pairs == k)
        curves.append(Curve(sets, 1 - own, first, first + GRID_POINTS))
    with progress.working_on(0, 19, 20):
        inner = replace(refitter, grid=Grid(ladder))
        tables = validation_tables(cut.smallest(pairs), inner, pairs, curves, features)
    chosen = firsts + [choices(*mean_and_se(table))[rule == "1se"] for table in tables]
    distinct, places = np.unique(chosen, return_inverse=True)
    with progress.working_on(19, 1, 20):
        return _at(outer, replace(refitter, grid=Grid(ladder[distinct])), places)


def _training_folds(cut: RowFolds, fold: Index, held: int, standardize: bool, seed: int) -> Folds:
    others = np.delete(np.arange(cut.count), held)
    if 2 <= len(others) <= _MOST_INNER_FOLDS and cut.is_tall:
        return Folds.of(cut.rows, cut.summarized(cut.each_fold[:-1], others), standardize)
    kept = fold != held
    inner: int | Index = min(_MOST_INNER_FOLDS, int(kept.sum()))
    if len(others) > 1:
        place = np.searchsorted(others, fold[kept])
        inner = place * min(len(others), _MOST_INNER_FOLDS) // len(others)
    rows = cut.rows.only(kept)
    own = RowFolds(rows, fold_rows(inner, seed, rows))
    return Folds.of(rows, own.smallest(own.each_fold), standardize)


def _tuned(
    training: Folds, refitter: Refitter, rule: str, short: bool
) -> tuple[Array, float, bool, float, bool]:
    """One row of `_Tuned`."""
    dataset = training.problem
    model = Model(dataset, refitter.penalty, folds=training.count + 1)
    validation = training.validate(model, short=short)
    grid = validation.grid
    strength = float(grid.values[validation.best if rule == "best" else validation.best_1se])
    with progress.aside():
        found = model.solutions(Grid(np.array([strength]), grid.budget))
    coefs, intercepts = dataset.loss.in_original_units(found)
    strength *= 1 if grid.budget else refitter.total / dataset.rows
    return coefs[0, 0], float(intercepts[0, 0]), bool(found.exact[0, 0]), strength, grid.budget
