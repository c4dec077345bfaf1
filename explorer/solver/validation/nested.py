"""Nested cross-validation (Stone, 1974): a prediction for every row from a fit that never saw it.

The strength, and the grid that it is chosen from, come from the training rows alone. So the errors
of these predictions are not flattered by the choice, as the least of a validation curve is.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import progress
from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.model import Model
from explorer.solver.penalty import Penalty
from explorer.solver.validation import notes
from explorer.solver.validation.cross_validation import Folds
from explorer.solver.validation.partition import RowPartition
from explorer.solver.validation.refitting import Fits, refit
from explorer.solver.validation.splitting import fold_rows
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
    outer, n = RowPartition(rows, fold_rows(folds, seed, rows)), len(rows.y)
    fold = np.empty(n, dtype=np.intp)
    for k, held_out in enumerate(outer.folds):
        fold[held_out] = k
    if outer.training_rows < 2:
        raise InputError(tr("There are too few rows: every training set needs at least two."))
    if not penalty.penalizes:
        choice = Grid(np.zeros(1))

    if isinstance(choice, Grid):
        losses = outer.compact().training_losses(penalty, standardize)
        fits = [*refit(losses, penalty, choice, rows=n, samples=outer.count)]
        strengths, budget = np.repeat(choice.values, outer.count), choice.budget
    else:
        fits, strengths = [], np.empty(outer.count)
        for k in range(outer.count):
            with progress.working_on(k, 1, outer.count, progress.fold):
                inner = _inner_folds(outer, fold, k, standardize, seed)
                tuned, strength = _tuned(inner, penalty, choice, short)
            fits.append(tuned)
            budget = strength.budget
            strengths[k] = strength.values[0] * (1 if budget else n / inner.problem.rows)

    coefs = np.concatenate([each.coefs[:, 0] for each in fits])
    scores = np.concatenate([each.intercepts[:, 0] for each in fits])[fold]
    for held_out, coef in zip(outer.folds, coefs, strict=True):
        scores[held_out] += rows.X[held_out] @ coef
    unproved = sum(int((~each.exact).sum()) for each in fits) if penalty.is_cardinality else 0
    said = (notes.folds_unproved(unproved, outer.count),) if unproved else ()
    return OutOfFold(rows.loss.predictions(scores), fold, strengths, budget, said)


def _inner_folds(outer: RowPartition, fold: Index, k: int, standardize: bool, seed: int) -> Folds:
    """The training set without outer fold k, cut into folds of its own."""
    others = np.delete(np.arange(outer.count), k)
    if 2 <= len(others) <= _MOST_INNER_FOLDS and outer.is_tall:
        return Folds.of(outer.rows, outer.as_moments(others), standardize)
    kept = fold != k
    labels: int | Index = min(_MOST_INNER_FOLDS, int(kept.sum()))
    if len(others) > 1:
        position = np.searchsorted(others, fold[kept])
        labels = position * min(len(others), _MOST_INNER_FOLDS) // len(others)
    rows = outer.rows.only(kept)
    return Folds.of(rows, RowPartition(rows, fold_rows(labels, seed, rows)).compact(), standardize)


def _tuned(folds: Folds, penalty: Penalty, rule: str, short: bool) -> tuple[Fits, Grid]:
    """The fit to all these folds' rows at the strength that the rule picks, and that strength."""
    model = Model(folds.problem, penalty, refits=folds.count + 1)
    curve = folds.default_curve(model, short)
    chosen = [curve.best if rule == "best" else curve.best_1se]
    strength = Grid(curve.grid.values[chosen], curve.grid.budget)
    with progress.aside():
        found = model.solutions(strength)
    return Fits(*folds.problem.loss.in_original_units(found), found.exact), strength
