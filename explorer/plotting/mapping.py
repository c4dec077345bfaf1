"""The mapping: each OLS coefficient against its regularized value."""

from collections.abc import Sequence
from itertools import groupby
from math import inf

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.shapes import own_map, textbook_map
from explorer.text import coef_name, notation, tr

OLS_AXIS, FIT_AXIS = tr("OLS coefficient z"), tr("regularized coefficient β")


def is_textbook(solved: PlaneFit) -> bool:
    """Whether both coefficients follow the one curve of an orthonormal design."""
    return solved.gram == Gram() and solved.penalty.coordinatewise


def map_figure(
    traces: list[Trace],
    span: float,
    theme: Theme,
    title: str = "",
    x: str = OLS_AXIS,
    y: str = FIT_AXIS,
    ends: Sequence[End] = (),
    equal: bool = True,
) -> Figure:
    """Traces over the identity line."""
    identity = marks.line("identity", [[-span, -span], [span, span]], theme.faint, 1.5)
    window = Window(-span, span, -span, span)
    return figure([identity, *traces], window, theme, x=x, y=y, title=title, equal=equal, ends=ends)


def zero_zone(penalty: Penalty, lam: float, style: Style, span: float) -> list[Trace]:
    edge = lam if lam in (0, inf) else penalty.threshold(lam)
    if edge == 0:
        return []
    zone = marks.box(-min(edge, span), min(edge, span), -span, span)
    return [marks.region("zero zone", zone, tint(style.colour, 0.12))]


def mapping_figure(
    fit: PlaneFit, index: int, style: Style, span: float, theme: Theme, *, with_textbook: bool
) -> Figure:
    """The map of one coefficient, or of both where they share the textbook's curve.

    The curve is solid, so any gap in it is a jump.
    """
    penalty, lam, ink = fit.penalty, fit.nearest_lam, theme.text_colour(style.colour)
    x, y = OLS_AXIS, FIT_AXIS
    if is_textbook(fit):
        curve, marked = textbook_map(penalty, lam, span), [0, 1]
        traces = zero_zone(penalty, lam, style, span)
        if traces and lam < inf:
            text = tr(
                "zero while |z| ≤ {threshold}",
                claim="zero_zone",
                threshold=float(penalty.threshold(lam)),
            )
            traces.append(marks.labels([0, -0.95 * span], text, ink, "top center", size=14))
    else:
        curve = own_map(penalty, fit.gram, fit.ols, index, lam, span, coarse=fit.coarse)
        marked, name = [index], coef_name(index)
        traces = _zero_runs(curve, name, style, span, theme)
        x = tr("OLS value z of {coef}", coef=name)
        y = tr("regularized {coef}", coef=name)
        if with_textbook and penalty.coordinatewise:
            textbook = textbook_map(penalty, lam, span)
            traces.append(marks.line("textbook curve", textbook, tint(style.colour, 0.22), 9))
            at = textbook[np.flatnonzero(textbook[:, 0] >= -0.7 * span)[0]]
            traces.append(marks.labels(at, tr("textbook"), theme.muted, "top left", clearance=8))
    traces += marks.of(style, marks.line("curve", curve, style.colour, 4))

    fill, edge = (theme.paper, style.colour) if fit.lam is None else (style.colour, theme.paper)
    for each in marked:
        at = np.array([fit.ols[each], fit.coef[each]])
        side = "bottom right" if at[0] >= 0 else "top left"
        traces += [
            marks.dots(f"point {each + 1}", at, fill, 16, edge, 2.5),
            marks.labels(at, coef_name(each), ink, side, size=17, clearance=10, bold=True),
        ]
    traces.append(
        marks.labels([0.9 * span] * 2, notation("β = z"), theme.muted, "top left", size=14)
    )
    title = tr("Shrinkage function at λ = {lam}", claim="function_at_lam", lam=float(lam))
    if fit.lam is None:
        title = tr(
            "At λ = {lam}, β jumps over t = {t}",
            claim="function_jumps",
            lam=float(lam),
            t=float(fit.t),
        )
    return map_figure(traces, span, theme, title, x, y)


def _zero_runs(curve: Array, name: str, style: Style, span: float, theme: Theme) -> list[Trace]:
    """Shades each stretch of a sampled map that lies exactly on zero, and names the widest."""
    stretches = [list(run) for zero, run in groupby(curve.tolist(), lambda at: at[1] == 0) if zero]
    runs = [(run[0][0], run[-1][0]) for run in stretches if len(run) > 1]
    if not runs:
        return []
    zones = marks.joined([marks.box(low, high, -span, span) for low, high in runs])
    at = [sum(max(runs, key=lambda run: run[1] - run[0])) / 2, -0.95 * span]
    ink = theme.text_colour(style.colour)
    return [
        marks.region("zero zone", zones, tint(style.colour, 0.12)),
        marks.labels(at, tr("{coef} = 0 here", coef=name), ink, "top center", size=14),
    ]
