"""The budget's and the penalty's sliders, and dragging the ball's edge."""

from dataclasses import replace
from functools import lru_cache
from math import inf, isfinite

import numpy as np

from explorer.plotting.axes import Window
from explorer.solver.arrays import SMALLEST
from explorer.solver.penalty import Penalty
from explorer.solver.plane.fit import PlaneFit
from explorer.text import InputError, tr
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.page import Pair
from explorer.ui.kit.sliders import Scale, Slider, lam_scale, lam_slider
from explorer.ui.pages.shared.plane_view import OPENING, PlaneView


def strength_sliders(solved: PlaneFit, window: Window) -> tuple[Slider, ...]:
    """Their ranges follow the axes and not the OLS point, so they hold still during a drag."""
    penalty, unit = solved.penalty, window.span / OPENING.span
    fitted = Fitted((penalty,))
    if not penalty.has_budget:
        return (lam_slider(lam_scale(_usable(unit)), solved.lam, fitted),)
    ts, lams = _scales(penalty, unit)
    resting = solved.nearest_lam
    return (
        Slider("t", tr("budget t"), ts, solved.t, fixed=solved.budgeted),
        replace(lam_slider(lams, solved.lam, fitted), fixed=not solved.budgeted, resting=resting),
    )


@lru_cache(maxsize=16)
def _scales(penalty: Penalty, unit: float) -> tuple[Scale, Scale]:
    """For t and for λ, where coefficients are about `unit` in size."""
    cost = float(penalty.value(np.array([unit, 0]), np.array([unit, unit])))
    return budget_scale(penalty, 3 * unit), lam_scale(_usable(unit * unit / cost if cost else 1.0))


def budget_scale(penalty: Penalty, length: float) -> Scale:
    """Even until the ball reaches `length` along an axis, then on until it holds the diagonal."""
    if penalty.is_cardinality:
        return Scale.even(0, 2, 0, 1, 2, decimals=0)
    corner = np.array([length, length])
    axis, whole = (_usable(float(penalty.size(p, corner))) for p in (corner * (1, 0), corner))
    # Weights from OLS can make a small OLS point the one that costs most.
    whole = max(whole, _usable(float(penalty.size(corner / 6, corner / 6))))
    middle = max(axis, min(whole * 0.6, 1.2))
    return Scale(((0, 0), (0.6, middle), (1, max(whole, 1.5 * middle))))


def budget_through(solved: PlaneFit, point: Pair, anchor: Pair | None, window: Window) -> float:
    """The budget that puts the ball's edge under the pointer."""
    penalty, target = solved.penalty, np.array(point)
    if penalty.is_cardinality:
        return float((np.abs(target) > window.width / 30).sum())
    if not penalty.convex:
        # Beside a spike, one pixel sideways doubles the size: follow the grabbed ray instead.
        ray = np.array(anchor if anchor and any(anchor) else (0.0, 1.0))
        target = ray * abs(target @ ray) / (ray @ ray)
    # The garrote's ball lies on OLS's side of each axis.
    beyond = [not isfinite(penalty.size(target * axis, solved.ols)) for axis in np.eye(2)]
    return float(f"{penalty.size(np.where(beyond, 0, target), solved.ols):.3g}")


def fixing(view: PlaneView, name: str) -> PlaneView:
    """The view with "t" or "lam" as its fixed strength, and where one gives it, the same answer.

    A budget's λ is often where two answers tie, and a λ's budget is often at a tip of the ball.
    Rounding can then land on the wrong side, so the shortest value that keeps the answer is taken.
    """
    fit = view.solved()
    if name == "lam" and (fit.lam == SMALLEST or (fit.lam == inf and fit.t)):
        raise InputError(tr("This budget’s λ is beyond the range of 64-bit floats."))
    value = fit.t if name == "t" else fit.nearest_lam
    texts = (
        f"{value:.12g}",
        repr(value),
        f"{value * (1 + 1e-9):.12g}",
        f"{value * (1 - 1e-9):.12g}",
    )
    views = [view.changed(name, text) for text in texts]
    return next((v for v in views if np.allclose(v.solved().coef, fit.coef, 1e-6, 0)), views[0])


def _usable(value: float) -> float:
    return min(max(value, 1e-290), 1e290) if value == value else 1.0
