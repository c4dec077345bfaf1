"""Forward chaining, or a rolling origin: each later block is predicted from the earlier ones.

Series that drift flatter any fold that has neighbours on both sides. A forecast has none after it.
"""

from typing import Literal

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.model import Model
from explorer.solver.penalty import Penalty
from explorer.solver.validation.cross_validation import Folds
from explorer.solver.validation.nested import OutOfFold
from explorer.text import InputError, tr


def forecasts(
    X: Array,
    y: Array,
    penalty: Penalty,
    choice: Literal["best", "1se"] | Grid,
    *,
    loss: str,
    standardize: bool,
    folds: int | Index,
    seed: int = 0,
    short: bool = False,
) -> OutOfFold:
    """As `out_of_fold`, where `folds` numbers the blocks from 0 in the order of time.

    At least the first third of the blocks only train, and their predictions are NaN.
    """
    fold, predictions, strengths = np.asarray(folds), np.full(len(y), np.nan), []
    blocks, budget = int(fold.max()) + 1, False
    # Each training set of the first forecast must see y vary, as it may not with a rare class.
    varied = np.cumsum([np.ptp(y[fold == block]) > 0 for block in range(blocks)])
    first = max(blocks // 3, int(np.searchsorted(varied, 2)) + 1)
    if first >= blocks:
        raise InputError(tr("Too few of the earlier rows vary to predict the later ones."))
    for block in range(first, blocks):
        past = fold < block
        share = float(past.mean())
        with progress.working_on(block - first, 1, blocks - first, progress.fold):
            training = Folds(X[past], y[past], loss, standardize, fold[past], seed)
            model = Model(training.problem, penalty)
            if isinstance(choice, Grid):
                # The loss is a sum over the rows, so λ shrinks with their number.
                budget = choice.budget
                strength = float(choice.values[0]) * (1 if budget else share)
            else:
                cv = training.validate(model, short=short)
                place = cv.best if choice == "best" else cv.best_1se
                strength, budget = float(cv.grid.values[place]), cv.grid.budget
            predictions[fold == block] = model.at(strength, budget).predict(X[fold == block])
        strengths.append(strength / (1 if budget else share))
    return OutOfFold(predictions, fold, np.array(strengths), budget, ())
