"""The figures of the course's opening. They are named in plain words, and have no symbols."""

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.shapes import ellipse
from explorer.solver.studies.ice_cream import (
    GRAM,
    LATER_SALES,
    LATER_TEMPERATURES,
    TEMPERATURES,
    Curve,
    shapes,
)
from explorer.text import format_number, tr

DAYS = Window(9.2, 28.8, -5, 165)
PLANE = Window(-19, 49, -19, 32)
_NEAR_DAYS = Window(9.2, 28.8, 30, 130)
_BARS = Window(0.4, 9.6, -48, 34)
_KEY = marks.box(15.2, 24.2, 129, 163.5)
# Closer together at the ends, where a wild curve turns sharply.
_ALONG = 19 + 9 * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 161))


def days_figure(curve: Curve, style: Style, theme: Theme, *, later: bool) -> Figure:
    """The ten days and a curve. `later` adds the days that it has not seen, and its misses."""
    traces = _curve_and_days(curve, style, theme, 12 if later else 9)
    if not later:
        return _small(traces, DAYS, theme)
    days = np.column_stack([LATER_TEMPERATURES, LATER_SALES])
    traces.insert(0, _misses(curve, days, theme.loss))
    traces += marks.given(marks.dots("later", days, theme.paper, 9, theme.loss, 2))
    traces += marks.given(marks.region("key box", _KEY, theme.paper, theme.faint, 1))
    for height, words, fill, colour in (
        (155, tr("the first ten days"), theme.ink, theme.ink),
        (138, tr("later days"), theme.paper, theme.loss),
    ):
        at, ink = [16, height], theme.text_colour(colour)
        key = marks.dots("key", at, fill, 9, colour, 2)
        traces += marks.given(key, marks.labels(at, words, ink, "middle right", clearance=14))
    return figure(traces, DAYS, theme, x=tr("temperature, °C"), y=tr("ice creams sold"))


def two_shapes_figure(curve: Curve, style: Style, theme: Theme) -> Figure:
    """The curve that a point of the plane stands for, and its misses."""
    misses = _misses(curve, np.column_stack([TEMPERATURES, curve.sales]), theme.muted)
    return _small([misses, *_curve_and_days(curve, style, theme, 9)], _NEAR_DAYS, theme)


def _curve_and_days(curve: Curve, style: Style, theme: Theme, size: float) -> list[Trace]:
    days = np.column_stack([TEMPERATURES, curve.sales])
    return [
        marks.line("fit", np.column_stack([_ALONG, curve.at(_ALONG)]), style.colour, 4),
        *marks.given(marks.dots("points", days, theme.ink, size, theme.paper, 1.5)),
    ]


def _misses(curve: Curve, days: Array, colour: str) -> Trace:
    on_curve = np.column_stack([days[:, 0], curve.at(days[:, 0])])
    sticks = marks.joined(list(np.stack([days, on_curve], axis=1)))
    return marks.line("residuals", sticks, tint(colour, 0.7), 2)


def _small(traces: list[Trace], window: Window, theme: Theme) -> Figure:
    """Beside a second figure, the days have no scales, and are named inside their frame."""
    names = marks.given(
        marks.labels(window[::3], tr("sales"), theme.muted, "bottom right", clearance=8),
        marks.labels(window[1:3], tr("temperature"), theme.muted, "top left", clearance=8),
    )
    drawn = figure([*traces, *names], window, theme, bare="xy")
    for axis in ("xaxis", "yaxis"):
        drawn["layout"][axis]["showline"] = True
    drawn["layout"]["margin"] = {"l": 31, "r": 3, "t": 8, "b": 4}
    return drawn


def bars_figure(coef: Array, style: Style, theme: Theme) -> Figure:
    """A bar for each coefficient, over a small drawing of its shape."""
    places = np.arange(1, len(coef) + 1)
    bars = [marks.box(k - 0.3, k + 0.3, 0, b) for k, b in zip(places, coef, strict=True) if b]
    across = (_ALONG[::2] - 19) / 9
    drawings = [
        np.column_stack([k + 0.36 * across, -33 + 5 * shape])
        for k, shape in zip(places, shapes(_ALONG[::2]).T, strict=True)
    ]
    kept = [each for each, b in zip(drawings, coef, strict=True) if b]
    zeros, ink = np.column_stack([places, coef])[coef == 0], theme.text_colour(style.colour)
    traces = [
        *marks.given(marks.line("shapes", marks.joined(drawings), theme.faint, 1.5)),
        marks.line("shapes kept", marks.joined(kept), style.colour, 2),
        marks.labels([[1, -44], [2, -44]], [tr("tilt"), tr("bend")], ink, "middle center", size=13),
        marks.region("bars", marks.joined(bars), style.colour),
        marks.dots("zeros", zeros, theme.paper, 10, style.colour, 2),
        marks.labels(zeros, ["0"] * len(zeros), ink, "top center", clearance=14, bold=True),
    ]
    drawn = figure(traces, _BARS, theme, x=tr("the nine shapes"), y=tr("coefficient"), bare="x")
    drawn["layout"]["xaxis"]["showline"] = True
    drawn["layout"]["yaxis"] |= {"tick0": 0, "dtick": 25}
    drawn["layout"]["margin"] |= {"r": 3, "b": 28}
    return drawn


def plane_figure(traces: list[Trace], ols: Array, theme: Theme) -> Figure:
    """The plane of the tilt and the bend, with the best fit on top of `traces`."""
    best = marks.given(
        marks.dots("ols", ols, theme.ink, 13, theme.paper),
        marks.labels(ols, tr("best fit"), theme.ink, "top center", clearance=22, bold=True),
    )
    names = tr("tilt"), tr("bend")
    return plane.plane_figure([*traces, *best], PLANE, theme, names=names, compact=True)


def your_point(point: Array, ols: Array, style: Style, theme: Theme) -> list[Trace]:
    """A point, the ellipse of the points that miss by as much, and some fainter ellipses."""
    others = [ellipse(GRAM, ols, ols + np.array([radius, 0])) for radius in (8, 16, 24, 32, 40, 48)]
    ink = theme.text_colour(style.colour)
    return [
        *marks.given(marks.line("outer ellipses", marks.joined(others), tint(theme.loss, 0.2), 1)),
        marks.region("ellipse", ellipse(GRAM, ols, point), tint(theme.loss, 0.05), theme.loss, 3.5),
        marks.dots("answer", point, style.colour, 17, theme.paper),
        marks.labels(point, tr("your curve"), ink, "top center", clearance=26, bold=True),
    ]


def meeting(fit: PlaneFit, style: Style, theme: Theme, grown: float = 1) -> list[Trace]:
    """The ball, and the ellipse `grown` of the way to it."""
    ink = theme.text_colour(style.colour)
    traces = [
        plane.ball(fit, style, PLANE),
        marks.line("ellipse", ellipse(GRAM, fit.ols, grown_point(fit, grown)), theme.loss, 3.5),
    ]
    if grown < 1:
        return [
            *traces,
            marks.labels([0, -3], tr("in budget"), ink, "middle center", size=14),
            marks.dots("point", grown_point(fit, grown), theme.loss, 11, theme.paper),
            marks.labels(
                grown_point(fit, grown),
                tr("this curve"),
                theme.text_colour(theme.loss),
                "bottom center",
                size=13,
                clearance=16,
            ),
        ]
    tilt, bend = fit.coef.tolist()
    value = tr("tilt = 0") if bend and not tilt else tr("bend = {bend}", bend=_short(bend))
    side = marks.side_towards(-fit.coef) if (fit.ols != fit.coef).any() else "bottom center"
    label = marks.labels(fit.coef, value, ink, side, size=16, clearance=18, bold=True)
    return [*traces, *plane.answer(fit, style, theme, named=False), label]


def _short(value: float) -> str:
    """Only a true zero reads 0."""
    return format_number(value, 2)


def grown_point(fit: PlaneFit, grown: float) -> Array:
    """Where the ellipse that is `grown` of the way to the ball crosses the line to the answer."""
    return fit.coef if grown == 1 else np.asarray(fit.ols + grown * (fit.coef - fit.ols))


def corner_zones(t: float, style: Style, theme: Theme) -> list[Trace]:
    """The best fits that each corner of the diamond collects: G⁻¹ times its normal cone."""
    zones = []
    for corner in np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]]):
        normals = corner + np.outer([1, -1], corner[::-1])
        far = t * corner + 3 * PLANE.span * GRAM.solve(normals)
        zones.append(np.vstack([t * corner, far, t * corner]))
    ink = theme.text_colour(style.colour)
    return [
        marks.region("zones", marks.joined(zones), tint(theme.muted, 0.13)),
        marks.labels([48, -13], tr("bend drops out"), ink, "middle left", size=13),
        marks.labels([0, 24], tr("tilt drops out"), ink, "middle center", size=13),
    ]
