"""Prediction error against the number of features, on both sides of the number of observations."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Window, figure
from explorer.plotting.theme import Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalties import methods
from explorer.solver.studies.wide import EFFECTS, FEATURES, SIMULATED
from explorer.text import tr


def wide_figure(
    ols: Array, ridge: Array, lasso: Array, features: int, rows: int, window: Window, theme: Theme
) -> Figure:
    """OLS's and ridge's errors are at each of `FEATURES`, and the lasso's at `SIMULATED`."""
    styles = [theme.style(methods()[name]) for name in ("ols", "ridge", "lasso")]
    colours = [theme.ink, *(style.colour for style in styles[1:])]
    # An infinite error lies far above the axes. A line all the way there is slow to paint.
    curves = [
        np.column_stack([FEATURES, np.minimum(ols, 3 * window.top)]),
        np.column_stack([FEATURES, ridge]),
        np.column_stack([SIMULATED, lasso]),
    ]
    beyond = marks.box(rows, window.right, window.bottom, window.top)
    traces = marks.given(
        marks.region("wide", beyond, tint(theme.muted, 0.08)),
        marks.labels(
            beyond[1], tr("features > n"), theme.muted, "top left", clearance=6, pinned=True
        ),
        marks.line("now", [[features, 0.0], [features, window.top]], theme.muted, 1, "3px,3px"),
    )
    traces += marks.of(styles[2], marks.dots("simulated", curves[2], colours[2], 7))
    for index, width in ((2, 2), (1, 2.5), (0, 5)):
        curve = marks.line("curve", curves[index], colours[index], width)
        traces += marks.of(styles[index], curve)
    for index, errors in ((1, ridge), (0, ols)):
        here = (features, min(errors[features - 1], 1e6 * window.top))
        dot = marks.dots("value", here, colours[index], 17 - 4 * index, theme.paper)
        traces += marks.of(styles[index], dot)
    traces += _descents(curves[0], rows, window, theme)
    ends = [
        End(style.label, curve[-1, 1], theme.text_colour(colour))
        for style, curve, colour in zip(styles, curves, colours, strict=True)
    ]
    x, y = tr("features"), tr("prediction error")
    return figure(traces, window, theme, x=x, y=y, ends=ends, log_x=True)


def has_first_descent(ols: Array) -> bool:
    """With much noise and few observations, even a real effect costs as much as it brings."""
    return bool(ols[EFFECTS - 1] < 0.9 * ols[0])


def _descents(ols: Array, rows: int, window: Window, theme: Theme) -> list[marks.Trace]:
    """Names the two stretches on which OLS's curve falls."""
    if not has_first_descent(ols[:, 1]):
        return []
    second = ols[rows + 1 + np.argmax(ols[rows + 1 :, 1] < 0.7 * window.top)]
    named = ((ols[1], tr("first descent")), (second, tr("second descent")))
    return [
        marks.labels(at, name, theme.ink, clearance=10, bold=True, pinned=True)
        for at, name in named
    ]
