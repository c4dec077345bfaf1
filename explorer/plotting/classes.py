"""Two classes: the points with their boundary, and the ball against the deviance's contours."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.shapes import ball_outline
from explorer.solver.studies.classes import TwoClasses
from explorer.solver.studies.contours import grid_through, level_curves
from explorer.text import notation, tr

_COLOURS, _SYMBOLS = ("#7A8CA8", "#E69F00"), ("square", "circle")
# The shading deepens at each of these probabilities of a class.
_SHADES = np.array([0.6, 0.7, 0.8, 0.9, 0.99])


def _side(window: Window, intercept: float, coef: Array) -> tuple[Array, Array]:
    """The part of the window where intercept + coef·x is positive, and the line that cuts it."""
    corners = marks.box(*window)
    edge, part, cut = np.column_stack([corners, intercept + corners @ coef]).tolist(), [], []
    for (x, y, a), (next_x, next_y, b) in pairwise(edge):
        part += [(x, y)] * (a > 0)
        if (a > 0) != (b > 0):
            cut.append((x + a / (a - b) * (next_x - x), y + a / (a - b) * (next_y - y)))
            part.append(cut[-1])
    return np.array(part), np.array(cut)


def points_figure(
    classes: TwoClasses,
    line: tuple[float, Array] | None,
    style: Style,
    window: Window,
    theme: Theme,
) -> Figure:
    """`line` holds the intercept and the coefficients, if there is a fit."""
    traces = []
    if line:
        intercept, coef = line
        for way, colour in zip((-1, 1), _COLOURS, strict=True):
            for odds in np.log(_SHADES / (1 - _SHADES)):
                part = _side(window, way * intercept - odds, way * coef)[0]
                traces.append(marks.region("probability", part, tint(colour, 0.085)))
        boundary = _side(window, intercept, coef)[1]
        traces += marks.of(style, marks.line("boundary", boundary, style.colour, 4))
    for label, (colour, symbol) in enumerate(zip(_COLOURS, _SYMBOLS, strict=True)):
        own = classes.points[classes.y == label]
        name, ink = tr("class {label}", claim="class_label", label=label), theme.text_colour(colour)
        traces += marks.given(
            marks.dots("points", own, colour, 14, theme.ink, 1.5, symbol),
            marks.labels(own[-label], name, ink, "bottom center", clearance=20, bold=True),
        )
    return figure(traces, window, theme, x=tr("feature x₁"), y=tr("feature x₂"))


def _surface(
    classes: TwoClasses, window: Window, count: int, *through: Array
) -> tuple[Array, Array, Array]:
    x = grid_through(*window[:2], count, *(point[0] for point in through))
    y = grid_through(*window[2:], count, *(point[1] for point in through))
    return x, y, classes.deviance(np.stack(np.meshgrid(x, y, indexing="ij"), axis=-1))


@lru_cache(maxsize=16)
def _contours(classes: TwoClasses, window: Window, count: int) -> Array:
    x, y, heights = _surface(classes, window, count)
    low, null = heights.min(), float(classes.deviance(np.zeros(2)))
    levels = low + max(null - low, 1) * np.array([0.03, 0.1, 0.25, 0.5, 1, 1.8, 3])
    return level_curves(x, y, heights, levels)


def deviance_figure(
    classes: TwoClasses,
    penalty: Penalty,
    coef: Array | None,
    style: Style,
    window: Window,
    theme: Theme,
    *,
    coarse: bool,
) -> Figure:
    count = 21 if coarse else 57
    faint = _contours(classes, window, count)
    traces = marks.given(marks.line("deviance contours", faint, tint(theme.loss, 0.4), 1.25))
    if coef is not None:
        edge = ball_outline(penalty, coef, float(penalty.size(coef, coef)), 3 * window.span)
        # The bold contour is drawn most finely where it touches the ball.
        near = coef + np.outer([-0.02, -0.008, 0, 0.008, 0.02], [window.width, window.height])
        bold = level_curves(*_surface(classes, window, count, *near), classes.deviance(coef))
        ink = theme.text_colour(style.colour)
        side = marks.side_towards(coef if coef.any() else (1, 1))
        traces += [
            *marks.of(
                style, marks.region("ball", edge, tint(style.colour, 0.2), style.colour, 2.5)
            ),
            marks.line("deviance", bold, theme.loss, 3.5),
            *marks.of(style, marks.dots("answer", coef, style.colour, 17, theme.paper)),
            marks.labels(coef, style.label, ink, side, size=16, clearance=20, bold=True),
        ]
    title, equal = tr("Contours of the deviance"), window.width == window.height
    return figure(
        traces, window, theme, x=notation("β₁"), y=notation("β₂"), title=title, equal=equal
    )
