"""A signal of steps with its differences, and a picture's singular values."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Hold, Window, figure, round_up
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.studies.structured import Completion
from explorer.text import tr


def steps_figure(
    y: Array, sharp: Array, blurred: Array, l1: Style, l2: Style, window: Window, theme: Theme
) -> Figure:
    """`sharp` is the fit under total variation, and `blurred` that under squared differences."""
    places = np.arange(1, len(y) + 1)
    stairs = np.column_stack([np.add.outer(places, (-0.5, 0.5)).ravel(), sharp.repeat(2)])
    keys = (
        (window.left, tr("total variation"), l1, "bottom right"),
        (window.right, tr("squared differences"), l2, "bottom left"),
    )
    traces = [
        *marks.given(marks.dots("points", np.column_stack([places, y]), tint(theme.muted, 0.7), 7)),
        *marks.of(l2, marks.line("blurred", np.column_stack([places, blurred]), l2.colour, 2.5)),
        *marks.of(
            l1,
            marks.line("stairs", stairs, l1.colour, 4.5),
            marks.dots("answer", np.column_stack([places, sharp]), l1.colour, 4),
        ),
        *(
            marks.labels(
                [x, window.top],
                name,
                theme.text_colour(style.colour),
                side,
                clearance=10,
                bold=True,
            )
            for x, name, style, side in keys
        ),
    ]
    return figure(traces, window, theme, x=tr("position"), y=tr("value"))


def differences_figure(
    sharp: Array, blurred: Array, l1: Style, l2: Style, theme: Theme, hold: Hold
) -> Figure:
    places, jumps = np.arange(1.5, len(sharp)), np.diff(sharp)
    top = round_up(max(1.05 * np.abs(jumps).max(), 3))
    tips = np.column_stack([places, jumps])
    stems = marks.joined([[(x, 0), (x, jump)] for x, jump in tips[jumps != 0]])
    traces = [
        *marks.of(
            l2,
            marks.line(
                "blurred differences", np.column_stack([places, np.diff(blurred)]), l2.colour, 2
            ),
        ),
        *marks.of(
            l1,
            marks.line("jumps", stems, l1.colour, 4),
            marks.dots("jump tips", tips[jumps != 0], l1.colour, 9),
            marks.dots("zeros", tips[jumps == 0], theme.paper, 5, l1.colour, 1),
        ),
    ]
    window = hold(Window(0, len(sharp) + 1, -top, top))
    return figure(traces, window, theme, x=tr("position"), y=tr("difference from the last value"))


def singular_values_figure(
    fit: Completion, lam: float, style: Style, theme: Theme, hold: Hold
) -> Figure:
    """Each singular value, before and after, on the soft-thresholding function."""
    top = round_up(max(1.05 * fit.before[0], 8))
    window = hold(Window(0, top, -top / 25, top))
    edge, far = min(lam / 2, window.right), window.right
    zone = marks.box(0, edge, window.bottom, window.top)
    points, kept = np.column_stack([fit.before, fit.after]), fit.after > 0
    traces = [
        marks.region("zero zone", zone, tint(style.colour, 0.12)),
        *marks.given(marks.line("identity", np.outer([0, far], (1, 1)), theme.faint, 1.5)),
        *marks.of(
            style,
            marks.line("curve", np.array([[0, 0], [edge, 0], [far, far - edge]]), style.colour, 3),
            marks.dots("answer", points, style.colour, 7),
            marks.dots("kept values", points[kept], style.colour, 14, theme.paper),
        ),
    ]
    return figure(traces, window, theme, x=tr("singular value"), y=tr("after soft thresholding"))
