"""The sentence that says what happened in the plane."""

from math import isclose

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Folded, Polygonal
from explorer.solver.plane.fit import PlaneFit
from explorer.text import coef_name, format_list, format_point, ntr, sentences, tr
from explorer.ui.pages.shared.settings import has_axis_corners


def what_happened(fit: PlaneFit) -> str:
    return sentences(
        _outcome(fit), tr("No λ reaches this budget.", claim="no_lam") if fit.lam is None else None
    )


def _outcome(fit: PlaneFit) -> str:
    penalty, ols, coef = fit.penalty, fit.ols, fit.coef
    if not ols.any():
        return tr(
            "OLS is already at the origin, so there is nothing to shrink.", claim="ols_at_origin"
        )
    points = (coef, *fit.rivals) if len(fit.rivals) else ()
    if len(tied := list(dict.fromkeys(map(format_point, points)))) > 1:
        return ntr(
            "{count} answer is best: {points}.",
            "{count} answers tie: {points} are equally good.",
            len(tied),
            claim="tie",
            points=format_list(tied),
        )
    if (coef == ols).all():
        return _unmoved(fit)
    if not coef.any():
        if fit.budgeted:
            return tr(
                "This budget leaves no room, so both coefficients are exactly zero.",
                claim="no_room",
            )
        return tr(
            "The penalty outweighs any fit, so both coefficients are exactly zero.",
            claim="all_zero",
        )
    if not coef.all():
        return _one_zero(fit)
    if not penalty.coordinatewise and abs(coef[0]) == abs(coef[1]):
        return tr(
            "The ellipse touches the ball at a corner, which levels the two coefficients.",
            claim="corner_equal",
        )
    weights = penalty.elastic_net_weights
    if not penalty.has_budget:
        where = tr("Neither coefficient is zero.", claim="no_zero")
    elif isinstance(penalty, Polygonal) or (weights and weights[1] == 0):
        where = tr(
            "The ellipse touches the ball on a flat edge, so neither coefficient is zero.",
            claim="flat_side",
        )
    else:
        where = tr(
            "The ellipse touches a curved part of the ball, so neither coefficient is zero.",
            claim="curved_side",
        )
    return sentences(where, *_changes(ols, coef))


def _unmoved(fit: PlaneFit) -> str:
    if fit.budgeted:
        return tr(
            "The budget does not bind: OLS is already inside the ball, so nothing shrinks.",
            claim="budget_slack",
        )
    if fit.lam == 0:
        return tr(
            "With λ = 0 there is no penalty, so the answer is OLS itself.", claim="no_penalty"
        )
    if fit.penalty.is_cardinality:
        return tr(
            "Dropping a coefficient would cost more than λ, so the answer is OLS itself.",
            claim="keeps_both_whole",
        )
    if not fit.penalty.has_budget:
        return tr(
            "The penalty has levelled off this far out, so the answer is OLS itself.",
            claim="levelled_off",
        )
    return tr("This λ is too small to move the answer off OLS.", claim="lam_too_small")


def _one_zero(fit: PlaneFit) -> str:
    index = int(np.abs(fit.coef).argmin())
    zero, kept = coef_name(index), coef_name(1 - index)
    if fit.ols[index] == 0 and (fit.gram.rho == 0 or fit.penalty.needs_ols):
        return tr(
            "OLS already has {zero} = 0, and nothing here can move it.",
            claim="ols_has_zero",
            zero=zero,
        )
    if fit.penalty.is_cardinality:
        return tr(
            "Keeping only {kept} loses least, so {zero} is exactly zero.",
            claim="keeps_one",
            kept=kept,
            zero=zero,
        )
    if _is_on_an_arm(fit):
        return tr(
            "The ellipse touches an arm of the ball, along an axis, so {zero} is exactly zero.",
            claim="arm",
            zero=zero,
        )
    if has_axis_corners(fit.penalty):
        return tr(
            "The ellipse touches the ball at a corner, so {zero} is exactly zero.",
            claim="corner_zero",
            zero=zero,
        )
    return tr(
        "This ball has no corner on the axis: {zero} is zero only because nothing pulls it off.",
        claim="chance_zero",
        zero=zero,
    )


def _is_on_an_arm(fit: PlaneFit) -> bool:
    """Where the kept coefficient's penalty has levelled off, the ball has no tip."""
    penalty = fit.penalty
    if not (isinstance(penalty, Folded) and penalty.bounded and fit.lam):
        return False
    return bool(np.abs(fit.coef).max() >= penalty.threshold(fit.lam) * penalty.slopes[-1][0])


def _changes(ols: Array, coef: Array) -> list[str]:
    """One sentence if both coefficients shrink, and otherwise one for each."""
    if ((coef * ols > 0) & (np.abs(coef) < np.abs(ols))).all():
        if isclose(*coef / ols, rel_tol=1e-9):
            return [tr("Both shrink by the same factor.", claim="same_factor")]
        if isclose(*np.abs(ols - coef), rel_tol=1e-9):
            return [tr("Both shrink by the same amount.", claim="same_amount")]
        return [tr("Both shrink.", claim="both_shrink")]
    return [_change(coef_name(index), ols[index], coef[index]) for index in (0, 1)]


def _change(name: str, ols: float, coef: float) -> str:
    if ols == 0:
        return tr("{coef} leaves zero.", claim="leaves_zero", coef=name)
    if np.sign(coef) != np.sign(ols):
        return tr("{coef} changes sign.", claim="changes_sign", coef=name)
    if coef == ols:
        return tr("{coef} stays as it is.", claim="unchanged", coef=name)
    if abs(coef) > abs(ols):
        return tr("{coef} grows.", claim="grows", coef=name)
    return tr("{coef} shrinks.", claim="shrinks", coef=name)
