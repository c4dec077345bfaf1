"""The sentences that go with a fit."""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.penalty import Penalty
from explorer.text import format_list, ntr, sentences, tr

UNPROVED = tr(
    "This is the best answer that a bounded search found; it is not proved to be the best."
)
UNFINISHED = tr(
    "The answer meets its optimality conditions less closely than usual. "
    "Features that are almost dependent, or an extreme strength, can cause this."
)
EXACT_BLEND = tr(
    "The target is an exact blend of the features. "
    "That usually means a leak: some feature was computed from the target, or the target from them."
)
_MOST_NAMED = 5


def on_data(squares: LeastSquares, names: tuple[str, ...] | None) -> list[str]:
    notes: list[str] = []
    constant = [repr(names[j]) if names else str(j) for j in np.flatnonzero(~squares.varies[0])]
    if constant:
        notes.append(
            ntr(
                "Column {names} is constant, so it is left out and its coefficient is 0.",
                "Columns {names} are constant, so they are left out and their coefficients are 0.",
                len(constant),
                names=format_list(constant, _MOST_NAMED),
            )
        )
    if squares.yy[0] == 0:
        notes.append(tr("The target is constant, so every coefficient is 0."))
    return notes


def on_answer(
    squares: LeastSquares,
    penalty: Penalty,
    coef: Array,
    lam: float,
    budget: bool,
    unique: bool,
    rows: int,
) -> list[str]:
    notes: list[str] = []
    if budget and lam == 0:
        notes.append(tr("The budget does not bind: a larger one would fit no better."))
    if np.isnan(lam):
        notes.append(
            tr("No λ gives this answer: as λ grows, the penalized fit jumps past this budget.")
        )
    if lam == 0 and not squares.independent[0]:
        cause = (
            tr("The unpenalized fit is not unique, because there are too few rows.")
            if squares.varies.sum() >= rows
            else tr(
                "The unpenalized fit is not unique, because some features are linearly dependent."
            )
        )
        choice = (
            tr("This is the minimum-norm solution.")
            if np.array_equal(coef, squares.ols[0]) or not penalty.penalizes
            else tr("This is one of many solutions.")
        )
        notes.append(sentences(cause, choice))
    elif not unique and lam != 0:
        notes.append(tr("The answer is not unique: other coefficients do exactly as well."))
    return notes
