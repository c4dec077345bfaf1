"""The sentences that go with a fit."""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.penalties.base import Penalty

UNPROVED = "This is the best answer that a bounded search found; it is not proved to be the best."
UNFINISHED = (
    "The answer meets its optimality conditions less closely than usual. "
    "Features that are almost dependent, or an extreme strength, can cause this."
)
_MOST_NAMED = 5


def on_data(
    squares: LeastSquares,
    names: tuple[str, ...] | None,
    labels: tuple[str, str] | None,
    separate: bool,
    lam: float,
) -> list[str]:
    said = []
    constant = np.flatnonzero(~squares.varies[0])
    if len(constant):
        shown = ", ".join(repr(names[j]) if names else str(j) for j in constant[:_MOST_NAMED])
        if len(constant) > _MOST_NAMED:
            shown += f" and {len(constant) - _MOST_NAMED} more"
        said.append(
            f"Column {shown} is constant, so it is left out and its coefficient is 0."
            if len(constant) == 1
            else f"Columns {shown} are constant, so they are left out and their coefficients are 0."
        )
    if squares.yy[0] == 0:
        said.append("The target is constant, so every coefficient is 0.")
    if labels:
        said.append(f"The fit gives the log-odds of {labels[1]!r} against {labels[0]!r}.")
    if separate:
        outcome = (
            "no finite fit is best, and these coefficients only show a separating direction."
            if lam == 0
            else "only the penalty keeps the coefficients finite."
        )
        said.append(f"The features separate the classes perfectly, in whole or part, so {outcome}")
    return said


def on_answer(
    squares: LeastSquares,
    penalty: Penalty,
    coef: Array,
    lam: float,
    budget: bool,
    unique: bool,
    rows: int,
) -> list[str]:
    said = []
    if budget and lam == 0:
        said.append("The budget does not bind: a larger one would fit no better.")
    if np.isnan(lam):
        said.append("No λ gives this answer: as λ grows, the penalized fit jumps past this budget.")
    if lam == 0 and not squares.independent[0]:
        few_rows = squares.varies.sum() >= rows
        cause = "there are too few rows" if few_rows else "some features are linearly dependent"
        least = np.array_equal(coef, squares.ols[0]) or not penalty.penalizes
        which = "the minimum-norm solution" if least else "one of many solutions"
        said.append(f"The unpenalized fit is not unique, because {cause}. This is {which}.")
    elif not unique and lam != 0:
        said.append("The answer is not unique: other coefficients do exactly as well.")
    return said
