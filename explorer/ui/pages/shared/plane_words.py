"""The sentence that says what happened."""

import numpy as np

from explorer.solver.penalties.base import Polygonal
from explorer.solver.plane.fit import PlaneFit
from explorer.text import coef_name, format_list, format_percent, format_point


def what_happened(solved: PlaneFit) -> str:
    text = _outcome(solved)
    if solved.lam is None:
        text += "; no λ reaches this budget"
    return text + "."


def _outcome(solved: PlaneFit) -> str:
    penalty, ols, coef = solved.penalty, solved.ols, solved.coef
    if not ols.any():
        return "OLS is already at the origin, so there is nothing to shrink"
    if len(solved.rivals):
        tied = list(dict.fromkeys(format_point(each) for each in (coef, *solved.rivals)))
        count = {2: "Two", 3: "Three"}.get(len(tied), "Several")
        return f"{count} answers tie: {format_list(tied)} are equally good"
    if (coef == ols).all():
        if solved.budgeted:
            return "The budget does not bind: the ball already holds OLS, so nothing shrinks"
        if solved.lam == 0:
            return "With λ = 0 there is no penalty, so the answer is OLS itself"
        if penalty.is_cardinality:
            return "Dropping a coefficient would cost more than λ, so the answer is OLS itself"
        return "This λ is too small to move the answer off OLS"
    if not coef.any():
        cause = "This budget leaves no room" if solved.budgeted else "The penalty outweighs any fit"
        return f"{cause}, so both coefficients are exactly zero"
    if not coef.all():
        return _one_zero(solved)
    if not penalty.coordinatewise and abs(coef[0]) == abs(coef[1]):
        return "The ellipse meets the ball at a corner, which levels the two coefficients"
    where = "on a flat edge" if isinstance(penalty, Polygonal) else "where it is smooth"
    changes = " and ".join(_change(index, ols[index], coef[index]) for index in (0, 1))
    return f"The ellipse meets the ball {where}, so neither is zero: {changes}"


def _one_zero(solved: PlaneFit) -> str:
    penalty = solved.penalty
    index = int(np.abs(solved.coef).argmin())
    zero, kept = coef_name(index), coef_name(1 - index)
    if solved.ols[index] == 0 and (solved.gram.rho == 0 or penalty.needs_ols):
        return f"OLS already has {zero} = 0, and nothing here can move it"
    if penalty.is_cardinality:
        return f"Keeping only {kept} loses least, so {zero} is exactly zero"
    if penalty.coordinatewise and penalty.threshold(1.0) > 0:
        return f"The ellipse meets the ball at a corner, which makes {zero} exactly zero"
    return f"This ball has no corner on the axis: {zero} is zero only because nothing pulls it off"


def _change(index: int, ols: float, coef: float) -> str:
    name = coef_name(index)
    if ols == 0:
        return f"{name} leaves zero"
    ratio = coef / ols
    if np.sign(coef) != np.sign(ols):
        return f"{name} changes sign"
    if ratio == 1:
        return f"{name} stays"
    if ratio > 1:
        return f"{name} grows by {format_percent(ratio - 1)}"
    return f"{name} shrinks by {format_percent(min(1 - ratio, 0.999))}"
