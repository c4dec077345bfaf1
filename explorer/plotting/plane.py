"""The plane: a penalty's ball, and the loss ellipse that touches it."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.shapes import ball_outline, ellipse, path
from explorer.text import notation, tr


def plane_figure(
    traces: list[Trace],
    window: Window,
    theme: Theme,
    title: str = "",
    names: Sequence[str] = (notation("β₁"), notation("β₂")),
    *,
    posed_title: str | None = None,
    compact: bool = False,
) -> Figure:
    x, y = names
    return figure(
        traces,
        window,
        theme,
        x=x,
        y=y,
        title=title,
        equal=True,
        posed_title=posed_title,
        compact=compact,
    )


def outline(solved: PlaneFit, window: Window) -> Array:
    return ball_outline(solved.penalty, solved.ols, solved.t, 3 * window.span)


def ball(solved: PlaneFit, style: Style, window: Window) -> Trace:
    # A count's ball has no area, so its edge has to carry it.
    width = 6 if solved.penalty.is_cardinality else 2.5
    fill = tint(style.colour, 0.08 if solved.penalty.is_cardinality else 0.2)
    region = marks.region("ball", outline(solved, window), fill, style.colour, width)
    return marks.given(*marks.of(style, region))[0]


def contours(solved: PlaneFit, theme: Theme, grown: float = 1.0) -> list[Trace]:
    """The bold ellipse, `grown` of the way to the ball, and two more inside it."""
    through = solved.coef if grown == 1 else solved.ols + grown * (solved.coef - solved.ols)
    bold = ellipse(solved.gram, solved.ols, through)
    spokes = bold - solved.ols
    inner = marks.joined([solved.ols + spokes[::3] / 3, solved.ols + spokes[::2] * (2 / 3)])
    return [
        *marks.given(marks.line("inner ellipses", inner, tint(theme.loss, 0.45), 1.25)),
        marks.region("ellipse", bold, tint(theme.loss, 0.05), theme.loss, 3.5),
    ]


def outer_contours(solved: PlaneFit, window: Window, theme: Theme) -> Trace:
    """Evenly spaced contours beyond the bold one, out to the window's farthest corner."""
    gram, ols = solved.gram, solved.ols
    start = float(gram.distance(solved.coef, ols))
    end = float(gram.distance(marks.box(*window), ols).max())
    radii = start + max(start / 3, end / 14) * np.arange(1, 15)
    unit = ellipse(gram, np.zeros(2), np.array([1.0, 0.0]))
    rings = marks.joined([ols + radius * unit for radius in radii[radii < end]])
    return marks.line("outer ellipses", rings, tint(theme.loss, 0.22), 1)


def contour_label(solved: PlaneFit, window: Window, theme: Theme) -> list[Trace]:
    """Names the bold ellipse at its top, where there is room."""
    # The ellipse is highest where the line through OLS with slope −1/(ρs) meets it.
    rise = float(solved.gram.distance(solved.coef, solved.ols)) / np.sqrt(solved.gram.det)
    top = solved.ols + rise * np.array([-solved.gram.cross, 1])
    if 2 * rise < window.height / 4 or not window.holds(top, 0.07):
        return []
    return [
        marks.labels(top, tr("equal RSS"), theme.text_colour(theme.loss), "top center", clearance=6)
    ]


def route(solved: PlaneFit, theme: Theme) -> list[Trace]:
    """The answer's path as the fixed strength moves, with a dot at each end of a jump."""
    ols = (float(solved.ols[0]), float(solved.ols[1]))
    points = path(solved.penalty, solved.gram, ols, budgeted=solved.budgeted)
    gaps = np.flatnonzero(np.isnan(points[:, 0]))
    return [
        marks.line("path", points, theme.ink, 2),
        marks.dots("path ends", points[np.concatenate([gaps - 1, gaps + 1])], theme.ink, 7),
    ]


def ols_point(ols: Array, away_from: Array, theme: Theme) -> list[Trace]:
    side = "top right" if ols[0] >= away_from[0] else "top left"
    return marks.given(
        marks.dots("ols", ols, theme.ink, 13, theme.paper),
        marks.labels(ols, tr("OLS"), theme.ink, side, size=16, clearance=22, bold=True),
    )


def answer(solved: PlaneFit, style: Style, theme: Theme, *, named: bool = True) -> list[Trace]:
    """The answer, and a ring on every point that ties with it."""
    traces = marks.of(
        style,
        marks.dots("ties", solved.rivals, theme.paper, 13, style.colour, 3.5),
        marks.dots("answer", solved.coef, style.colour, 17, theme.paper),
    )
    if not named:
        return traces
    # The label goes on the ball's side of the touching point, where the ellipse is not.
    inward = -solved.coef if solved.penalty.convex else solved.gram.times(solved.coef - solved.ols)
    side = marks.side_towards(inward if inward.any() else -solved.ols - 1e-9)
    if (solved.coef == solved.ols).all():
        # OLS's name is to the upper right, and the hint to drag it is below.
        side = "top left"
    colour = theme.text_colour(style.colour)
    label = marks.labels(solved.coef, style.label, colour, side, size=16, clearance=24, bold=True)
    return [*traces, label]


def meeting(solved: PlaneFit, style: Style, window: Window, theme: Theme) -> list[Trace]:
    """The whole picture, without extras: the ball, the ellipses and the two points."""
    return [
        ball(solved, style, window),
        *contours(solved, theme),
        *answer(solved, style, theme, named=False),
        *ols_point(solved.ols, solved.coef, theme),
    ]


def edge_label(solved: PlaneFit, style: Style, window: Window, theme: Theme) -> Trace:
    """Names a ball just inside its edge, on the diagonal, where nested balls lie farthest apart."""
    edge = outline(solved, window)
    edge = np.vstack([edge, (edge[1:] + edge[:-1]) / 2])
    at = edge[np.minimum(-edge[:, 0], edge[:, 1]).argmax()]
    colour = theme.text_colour(style.colour)
    side = "bottom right" if solved.penalty.convex else "top left"
    return marks.labels(
        at,
        style.label,
        colour,
        "top left" if not solved.penalty.coordinatewise else side,
        size=14,
        bold=True,
    )


def ghost(solved: PlaneFit, style: Style, window: Window, theme: Theme) -> list[Trace]:
    """A pinned ball and its answer."""
    edge = outline(solved, window)
    colour = theme.text_colour(style.colour)
    lowest = window.clamp(edge[(edge[:, 1] + 1e-3 * np.abs(edge[:, 0])).argmin()])
    side = "bottom right" if window.holds(lowest, 0.07) else "top right"
    return [
        marks.region("pinned ball", edge, tint(style.colour, 0.06), style.colour, 1.5, "4px,4px"),
        marks.dots("pinned answer", solved.coef, tint(style.colour, 0.3), 22, style.colour, 1.5),
        marks.labels(
            lowest, tr("pinned: {method}", method=style.label), colour, side, size=13, clearance=6
        ),
    ]
