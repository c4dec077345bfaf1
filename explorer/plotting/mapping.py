"""The mapping: each OLS coefficient against its regularized value."""

from collections.abc import Sequence
from math import inf

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.penalties.base import Penalty
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.shapes import own_maps, textbook_map
from explorer.text import coef_name, format_number


def is_textbook(solved: PlaneFit) -> bool:
    """Whether both coefficients follow the one curve of an orthonormal design."""
    return solved.gram == Gram() and solved.penalty.coordinatewise


def map_figure(
    traces: list[Trace],
    span: float,
    theme: Theme,
    title: str = "",
    x: str = "OLS coefficient z",
    y: str = "regularized coefficient β",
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
    solved: PlaneFit, style: Style, span: float, theme: Theme, *, with_textbook: bool
) -> Figure:
    """One method is on show, so its curves are solid: any gap in them is a jump."""
    penalty, lam = solved.penalty, solved.nearest_lam
    ink = theme.text_colour(style.colour)
    traces, ends = [], [End("β = z", span, theme.muted)]
    if is_textbook(solved):
        traces += zero_zone(penalty, lam, style, span)
        if traces and lam < inf:
            text = f"zero while |z| ≤ {format_number(penalty.threshold(lam))}"
            traces.append(marks.labels([0, -0.95 * span], text, ink, "top center", size=14))
        traces.append(marks.line("curve", textbook_map(penalty, lam, span), style.colour, 4))
    else:
        if with_textbook and penalty.coordinatewise:
            curve = textbook_map(penalty, lam, span)
            traces.append(marks.line("textbook curve", curve, tint(style.colour, 0.22), 9))
            ends.append(
                End("ρ = 0" if solved.gram.scale == 1 else "XᵀX=I", curve[-1, 1], theme.muted)
            )
        first, second = own_maps(penalty, solved.gram, solved.ols, lam, span, coarse=solved.coarse)
        traces.append(marks.line("curve 1", first, style.colour, 5))
        traces.append(marks.line("curve 2", second, theme.ink, 1.75))
        ends += [End("β₁", first[-1, 1], ink), End("β₂", second[-1, 1], theme.ink)]

    for index, (colour, symbol) in enumerate(((style.colour, "circle"), (theme.ink, "square"))):
        at = np.array([solved.ols[index], solved.coef[index]])
        fill, edge = (theme.paper, colour) if solved.lam is None else (colour, theme.paper)
        side = ("top left", "bottom right")[index]
        traces += [
            marks.dots(f"point {index + 1}", at, fill, 16 - 3 * index, edge, 2.5, symbol),
            marks.labels(
                at,
                coef_name(index),
                (ink, theme.ink)[index],
                side,
                size=17,
                clearance=10,
                bold=True,
            ),
        ]
    title = f"The map at λ = {format_number(lam)}"
    if solved.lam is None:
        title += f", which jumps over t = {format_number(solved.t)}"
    return map_figure(traces, span, theme, title, ends=ends)
