"""Each picture of the opening, under the sentence that says what it shows now."""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import Any

import numpy as np

from explorer.plotting import marks, opening
from explorer.plotting.theme import Style, Theme
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.studies import ice_cream
from explorer.solver.studies.ice_cream import SHAPES, TEMPERATURES, Curve
from explorer.text import format_number, format_point, ntr, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, handle, picture, solution
from explorer.ui.pages.learn.opening.view import OpeningView
from explorer.ui.pages.shared.samples import point_handles

# A typical miss on the later days, in ice creams, below which a curve predicts them well.
_GOOD_MISS = 10


@lru_cache(maxsize=128)
def _lasso(y: tuple[float, ...], t: float) -> Curve:
    return ice_cream.lasso_curve(np.array(y), t)


def style_of(theme: Theme, method: str = "lasso") -> Style:
    return theme.style(type(make_penalty(method)))


def _wild(view: OpeningView, theme: Theme) -> Block:
    curve = _lasso(view.y, inf)
    said = (
        tr("The curve hits all ten dots, but swings wildly and misses the later days.")
        if curve.later_miss >= 2 * _GOOD_MISS
        else tr("Wherever the ten dots go, the curve twists until it hits them all.")
    )
    return _days(curve, said, theme, *point_handles(TEMPERATURES.tolist(), view.y, 4))


def _calm(view: OpeningView, theme: Theme) -> Block:
    curve = _lasso(view.y, view.t)
    if curve.later_miss < _GOOD_MISS:
        said = tr("The curve is calm. It misses the dots a little, and predicts later days well.")
    elif view.t < 25:
        said = tr("This budget is too tight: the curve is too flat to follow the sales.")
    elif curve.later_miss < 2 * _GOOD_MISS:
        said = tr("The curve is calmer, but it still chases the luck of single days.")
    else:
        said = tr("With a large budget, the curve is free to swing wildly.")
    return _days(curve, said, theme)


def _days(curve: Curve, said: str, theme: Theme, *handles: dict[str, Any]) -> Block:
    figure = opening.days_figure(curve, style_of(theme), theme, later=True)
    misses = tr(
        "Typical miss: {first} on the first days, {later} on later days",
        first=round(curve.miss),
        later=round(curve.later_miss),
    )
    return layout.display(
        said, [picture("days", figure, said, *handles)], solution(curve.coef, misses)
    )


def _bars(view: OpeningView, theme: Theme) -> Block:
    curve, style = _lasso(view.y, view.t), style_of(theme)
    total, zeros = round(float(np.abs(curve.coef).sum())), int((curve.coef == 0).sum())
    said = tr("The bars add up to {total}, and all nine shapes are in use.", total=total)
    if zeros:
        said = ntr(
            "The bars add up to {total}, and {count} of the {shapes} is exactly zero.",
            "The bars add up to {total}, and {count} of the {shapes} are exactly zero.",
            zeros,
            total=total,
            shapes=SHAPES,
        )
    values = tr("The coefficients: {values}.", values=format_point(curve.coef))
    pictures = [
        _curve_picture(opening.days_figure(curve, style, theme, later=False)),
        picture("bars", opening.bars_figure(curve.coef, style, theme), values),
    ]
    return layout.display(said, pictures)


def _point(view: OpeningView, theme: Theme) -> Block:
    point = np.array([view.tilt, view.bend])
    curve, best = _two_shapes(view, point), _two_shapes(view, view.ols)
    miss = format_number(round(curve.miss, 1))
    if round(curve.miss, 1) == round(best.miss, 1):
        said = tr(
            "You found the best fit: it misses by {miss}, and no point does better.", miss=miss
        )
    elif view.bend == 0:
        said = tr("On this axis the bend is zero, so your curve is a straight line.")
    else:
        said = tr(
            "Your curve typically misses by {miss}, and so does every point on its ellipse.",
            miss=miss,
        )
    label = tr("Your curve, at {point}", point=format_point(point))
    traces = opening.your_point(point, view.ols, style_of(theme), theme)
    yours = handle("yours", point, label, hint=tr("drag me"))
    drawn = picture(
        "plane", opening.plane_figure(traces, view.ols, theme), said, yours, click="yours"
    )
    return _beside_its_curve(said, drawn, curve, theme)


def _touch(view: OpeningView, theme: Theme) -> Block:
    fit, grown = view.solved(), view.grow / 100
    said = _where(fit)
    if grown < 1 and (fit.coef != fit.ols).any():
        said = tr("Every point on this ellipse is still over budget. Let it grow.")
    traces = opening.meeting(fit, style_of(theme), theme, grown)
    drawn = picture("plane", opening.plane_figure(traces, fit.ols, theme), said)
    return _beside_its_curve(said, drawn, _two_shapes(view, opening.grown_point(fit, grown)), theme)


def _corner(view: OpeningView, theme: Theme) -> Block:
    fit, style = view.solved(), style_of(theme)
    traces = [*opening.corner_zones(view.t, style, theme), *opening.meeting(fit, style, theme)]
    said = _where(fit)
    drawn = _movable(traces, fit.ols, said, theme)
    return _beside_its_curve(said, drawn, _two_shapes(view, fit.coef), theme)


def _where(fit: PlaneFit) -> str:
    tilt, bend = fit.coef
    if (fit.coef == fit.ols).all():
        return tr("The best fit is within budget, so nothing needs to shrink.")
    if bend == 0:
        return tr("The ellipse touches a corner. There the bend is exactly zero: a straight line.")
    if tilt == 0:
        return tr("The ellipse touches a corner. There the tilt is exactly zero.")
    return tr("The ellipse touches a flat side, so neither the tilt nor the bend is zero.")


def _round(view: OpeningView, theme: Theme) -> Block:
    fit, style = view.solved(), style_of(theme, view.method)
    if view.method == "lasso" or (fit.coef == fit.ols).all():
        said = _where(fit)
    elif fit.coef.all():
        said = tr("The circle has no corner to catch the ellipse, so neither number is zero.")
    else:
        said = tr("By a rare chance, the ellipse touches the circle exactly on an axis.")
    traces = opening.corner_zones(view.t, style, theme) if view.method == "lasso" else []
    traces += opening.meeting(fit, style, theme)
    return layout.display(said, [_movable(traces, view.ols, said, theme)])


def _two_shapes(view: OpeningView, coef: Array) -> Curve:
    return Curve(ice_cream.sales_with_best_fit(view.ols), coef)


def _movable(traces: list[marks.Trace], ols: Array, said: str, theme: Theme) -> Block:
    label = tr("The best fit, at {point}", point=format_point(ols))
    best = handle("ols", ols, label, hint=tr("drag me"))
    return picture("plane", opening.plane_figure(traces, ols, theme), said, best, click="ols")


def _curve_picture(figure: dict[str, Any]) -> Block:
    return picture("days", figure, tr("The curve, among the ten days’ sales."))


def _beside_its_curve(said: str, drawn: Block, curve: Curve, theme: Theme) -> Block:
    days = _curve_picture(opening.two_shapes_figure(curve, style_of(theme), theme))
    return layout.display(said, [days, drawn])


PICTURES: dict[str, Callable[[OpeningView, Theme], Block]] = {
    "wild": _wild,
    "calm": _calm,
    "bars": _bars,
    "point": _point,
    "touch": _touch,
    "corner": _corner,
    "round": _round,
}
