"""Prediction error against the number of features, on both sides of the number of rows."""

from collections.abc import Mapping

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Window, figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.text import tr


def wide_figure(
    curves: Mapping[Style, Array], features: int, rows: int, window: Window, theme: Theme
) -> Figure:
    """Each curve has (features, error) rows, one of them at `features`."""
    beyond = marks.box(rows, window.right, window.bottom, window.top)
    traces = marks.given(
        marks.region("wide", beyond, tint(theme.muted, 0.08)),
        marks.labels(
            beyond[2], tr("more features than rows"), theme.muted, "bottom left", clearance=10
        ),
        marks.line(
            "now", np.array([[features, 0], [features, window.top]]), theme.muted, 1, "3px,3px"
        ),
    )
    ends = []
    for style, curve in curves.items():
        # An infinite error lies far above the axes. Dashes all the way there are slow to paint.
        here = np.minimum(curve[curve[:, 0] == features], (np.inf, 1e6 * window.top))
        points = np.minimum(curve, (np.inf, 3 * window.top))
        traces += marks.of(
            style,
            marks.line("curve", points, style.colour, 3.5, style.dash),
            marks.dots("value", here, style.colour, 14, theme.paper),
        )
        ends.append(End(style.label, points[-1, 1], theme.text_colour(style.colour)))
    return figure(traces, window, theme, x=tr("features"), y=tr("prediction error"), ends=ends)
