"""Nested cross-validation (Stone, 1974): a prediction for every row from a fit that never saw it.

The strength, and the grid that it is chosen from, come from the training rows alone. So the errors
of these predictions are not flattered by the choice, as the least of a validation curve is.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.cross_validation import FoldMoments, Folds
from explorer.solver.fitting.inputs import Rows, fold_rows
from explorer.solver.fitting.logistic.deviance import probability
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.fitting.resampling import Refitter
from explorer.solver.penalties.base import Penalty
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
) -> OutOfFold:
    """`choice` is the rule that tunes each training set, or a grid of the one strength to hold.

    A training set is tuned on the other outer folds, so blocks and groups stay whole. More than
    ten are merged, and a lone one is dealt out at random.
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

    if isinstance(choice, Grid):
        refitter = Refitter(penalty, choice, standardize, len(fold), len(parts))
        batches = list(
            refitter.of_rows(rows, (np.flatnonzero(fold != k) for k in range(len(parts))))
        )
        coefs = np.concatenate([fits.coefs[:, 0] for fits in batches])
        intercepts = np.concatenate([fits.intercepts[:, 0] for fits in batches])
        exact = np.concatenate([fits.exact[:, 0] for fits in batches])
        strengths, budget = np.full(len(parts), choice.values[0]), choice.budget
    else:
        shared = FoldMoments(rows, parts)
        tuned = [
            _tuned(_training_folds(shared, fold, k, standardize, seed), penalty, choice, len(fold))
            for k in range(len(parts))
        ]
        coefs, intercepts, exact, strengths, budgets = map(np.array, zip(*tuned, strict=True))
        budget = bool(budgets[0])

    scores = np.empty(len(fold))
    for part, coef, intercept in zip(parts, coefs, intercepts, strict=True):
        scores[part] = rows.X[part] @ coef + intercept
    unproved = int((~exact).sum()) if penalty.is_cardinality else 0
    said = (notes.folds_unproved(unproved, len(parts)),) if unproved else ()
    return OutOfFold(probability(scores) if rows.classes else scores, fold, strengths, budget, said)


def _training_folds(
    shared: FoldMoments, fold: Index, held: int, standardize: bool, seed: int
) -> Folds:
    rows, others = shared.rows, np.delete(np.arange(len(shared.parts)), held)
    if 2 <= len(others) <= _MOST_INNER_FOLDS and FoldMoments.suit(rows, len(shared.parts)):
        return Folds.among(shared, others, standardize)
    kept = fold != held
    inner: int | Index = min(_MOST_INNER_FOLDS, int(kept.sum()))
    if len(others) > 1:
        place = np.searchsorted(others, fold[kept])
        inner = place * min(len(others), _MOST_INNER_FOLDS) // len(others)
    if rows.classes and np.ptp(rows.y[kept]) == 0:
        raise notes.one_class_in_a_fold()
    loss = "logistic" if rows.classes else "squared"
    return Folds(rows.X[kept], rows.y[kept], loss, standardize, inner, seed)


def _tuned(
    training: Folds, penalty: Penalty, rule: str, total: int
) -> tuple[Array, float, bool, float, bool]:
    """The chosen fit's coefficients, intercept, exactness and strength, and whether that is a t."""
    dataset: Dataset = training.problem
    model = Model(dataset, penalty, folds=training.count + 1)
    validation = training.validate(model)
    grid = validation.grid
    strength = float(grid.values[validation.best if rule == "best" else validation.best_1se])
    found = model.solver.solve(Grid(np.array([strength]), grid.budget))
    coef = found.coefs[0, 0] / dataset.scale
    strength *= 1 if grid.budget else total / dataset.rows
    return coef, float(dataset.intercepts(coef)), bool(found.exact[0, 0]), strength, grid.budget
