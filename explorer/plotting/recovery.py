"""The ball that meets a line of perfect fits, a recovered signal, and where recovery succeeds."""

from functools import cache

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array, Mask
from explorer.solver.penalty import Penalty
from explorer.solver.plane.shapes import ball_outline
from explorer.solver.studies.recovery import LENGTH, Sensing, half_chance
from explorer.text import tr

CHANCES = Window(0, 50, 0, LENGTH)


def along_line(a: Array, y: float, distances: list[float]) -> Array:
    """Points of a·b = y, measured from the one nearest the origin."""
    length = np.hypot(*a)
    return np.asarray((y / length * a + np.outer(distances, [a[1], -a[0]])) / length)


def line_figure(
    a: Array,
    y: float,
    penalty: Penalty,
    answers: Array,
    grown: float,
    style: Style,
    window: Window,
    theme: Theme,
) -> Figure:
    """The ball is `grown` of the way to the line. The first of `answers` is the one given."""
    coef, far = answers[0], 3 * window.span
    size = float(penalty.size(coef, coef))
    edge = ball_outline(penalty, coef, size, far)
    inner = marks.joined([] if penalty.is_cardinality else [edge * grown / 3, edge * grown * 2 / 3])
    loss, ink = theme.text_colour(theme.loss), theme.text_colour(style.colour)
    named = along_line(a, y, [-0.3 * window.width])
    traces = [
        *marks.of(
            style,
            marks.line("smaller balls", inner, tint(style.colour, 0.45), 1.25),
            marks.region("ball", edge * grown, tint(style.colour, 0.2), style.colour, 2.5),
        ),
        *marks.given(
            marks.line("perfect fits", along_line(a, y, [-far, far]), theme.loss, 3.5),
            marks.labels(named, tr("perfect fits"), loss, marks.side_towards(a), clearance=8),
        ),
        *marks.of(
            style,
            marks.dots("ties", answers[1:], theme.paper, 13, style.colour, 3.5),
            marks.dots("answer", coef, style.colour, 17, theme.paper),
        ),
        marks.labels(coef, style.label, ink, marks.side_towards(y * a), clearance=20, bold=True),
    ]
    return plane.plane_figure(traces, window, theme)


def signal_figure(trial: Sensing, l1: Style, l2: Style, theme: Theme) -> Figure:
    places = np.arange(1, LENGTH + 1)

    def stems(values: Array) -> Array:
        tops = np.column_stack([places, values])[values != 0]
        return marks.joined(list(np.stack([tops * (1, 0), tops], axis=1)))

    truth, sparse, spread = (
        np.column_stack([places, each]) for each in (trial.truth, trial.least_l1, trial.least_l2)
    )
    keys = (
        (tr("○ the signal"), theme.ink),
        (tr("● least L1 norm"), theme.text_colour(l1.colour)),
        (tr("● least L2 norm"), theme.text_colour(l2.colour)),
    )
    traces = [
        *marks.of(
            l2,
            marks.line("least l2 stems", stems(trial.least_l2), tint(l2.colour, 0.45), 1.5),
            marks.dots("least l2", spread, l2.colour, 5),
        ),
        *marks.of(l1, marks.line("answer stems", stems(trial.least_l1), l1.colour, 2)),
        *marks.of(l1, marks.dots("answer", sparse, l1.colour, 5)),
        *marks.of(l1, marks.dots("spikes", sparse[trial.least_l1 != 0], l1.colour, 9)),
        *marks.given(marks.dots("truth", truth[trial.truth != 0], "rgba(0,0,0,0)", 15, theme.ink)),
        *(
            marks.labels([x, 1.32], words, colour, "middle center", size=14, bold=True)
            for x, (words, colour) in zip((16, 49, 83), keys, strict=True)
        ),
    ]
    return figure(traces, Window(-1, 102, -1.25, 1.5), theme, x=tr("position"), y=tr("value"))


@cache
def _transition() -> Array:
    k = np.append(np.linspace(0, 2, 9), np.arange(3, CHANCES.right + 1))
    return np.column_stack([k, half_chance(k)])


def chances_figure(
    trial: Sensing, tried: Array, succeeded: Mask, l1: Style, theme: Theme
) -> Figure:
    """`tried` has a (k, m) row for each of the small dots."""
    above = np.vstack([_transition(), marks.box(*CHANCES)[2:4]])
    ink, fill = theme.text_colour(l1.colour), l1.colour if trial.recovered else theme.paper
    traces = [
        marks.region("success", above, tint(l1.colour, 0.14)),
        marks.line("transition", _transition(), l1.colour, 2.5),
        marks.dots("successes", tried[succeeded], l1.colour, 6),
        marks.dots("failures", tried[~succeeded], theme.paper, 6, theme.muted, 1),
        marks.labels([12, 93], tr("L1 succeeds"), ink, "middle center", bold=True),
        marks.labels([38, 6], tr("L1 fails"), theme.muted, "middle center", bold=True),
        *marks.given(marks.dots("trial", [trial.k, trial.m], fill, 15, theme.ink, 2.5)),
    ]
    return figure(traces, CHANCES, theme, x=tr("spikes k"), y=tr("measurements m"))
