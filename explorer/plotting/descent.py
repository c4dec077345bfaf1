"""An algorithm's steps: on the plane, and each coefficient against the step's number."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import End, Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.penalized import solve_penalized
from explorer.solver.plane.shapes import ellipse
from explorer.solver.studies.contours import grid_through, level_curves
from explorer.solver.studies.descent import Descent
from explorer.text import coef_name, tr

# They take a convex penalty's answer from OLS to the origin.
_LAMS = np.concatenate([[0], np.geomspace(1e-3, 1e3, 240), [np.inf]])


@lru_cache(maxsize=16)
def _contours(descent: Descent, window: Window) -> Array:
    # A penalty may bend or leap at an axis, so the grid is close on each side of it.
    near = (0, *(way * size for way in (-1, 1) for size in (1e-9, 0.01, 0.03)))
    x, y = grid_through(*window[:2], 61, *near), grid_through(*window[2:], 51, *near)
    heights = descent.objective(np.stack(np.meshgrid(x, y, indexing="ij"), axis=-1))
    low, high = heights.min(), np.quantile(heights, 0.9)
    levels = low + (high - low) * (np.arange(1, 8) / 7) ** 2
    return level_curves(x, y, heights, levels)


def objective_contours(descent: Descent, window: Window, theme: Theme) -> Trace:
    # The rate has no part in them, so they are kept while it moves.
    still = replace(descent, rate=0)
    return marks.line("objective contours", _contours(still, window), tint(theme.loss, 0.5), 1.25)


def _within_reach(points: Array, window: Window) -> Array:
    """A line without its leaps from edge to edge, which would soon fill the axes."""
    inside = np.pad(window.holds(points), 1)
    return np.where((inside[:-2] | inside[1:-1] | inside[2:])[:, None], points, np.nan)


def route(iterates: Array, window: Window, colour: str, theme: Theme, width: float) -> list[Trace]:
    return [
        marks.line("route", _within_reach(iterates, window), colour, width),
        marks.dots("iterates", iterates, colour, 6),
        marks.dots("latest", iterates[-1], colour, 13, theme.paper),
    ]


def halves(
    iterates: Array, downhill: Array, window: Window, colour: str, theme: Theme
) -> list[Trace]:
    """A proximal step goes downhill on RSS, and then through the penalty's prox."""

    def named(ends: Array, name: str, own: str) -> list[Trace]:
        """Beside a half that is long enough to be seen."""
        dx, dy = ends[1] - ends[0]
        side = "top right" if dx * dy < 0 else "bottom right"
        label = marks.labels(
            ends.mean(axis=0), name, theme.text_colour(own), side, size=14, clearance=4
        )
        return [label] if np.hypot(dx, dy) > window.width / 15 else []

    down, mapped = (
        _within_reach(marks.joined(list(np.stack(ends, axis=1))), window)
        for ends in ((iterates[:-1], downhill), (downhill, iterates[1:]))
    )
    traces = [
        marks.line("downhill", down, theme.loss, 2.5, "5px,3px"),
        marks.line("mapped", mapped, colour, 4),
    ]
    if len(downhill):
        traces += [
            *marks.given(
                marks.line("first half", down[:2], theme.loss, 2.5, "5px,3px"),
                *named(down[:2], tr("downhill"), theme.loss),
            ),
            *named(mapped[:2], tr("prox"), colour),
        ]
    return traces


def target(at: Array, name: str, side: str, style: Style, theme: Theme) -> list[Trace]:
    """A ring round the point that the steps are compared with."""
    ring = marks.dots("answer", at, "rgba(0,0,0,0)", 22, style.colour, 2.5)
    ink = theme.text_colour(style.colour)
    label = marks.labels(at, name, ink, side, size=16, clearance=20, bold=True)
    return [*marks.of(style, ring), label]


def early_plane(
    descent: Descent,
    iterates: Array,
    later: Array,
    truth: Array,
    match: PlaneFit,
    style: Style,
    window: Window,
    theme: Theme,
) -> Figure:
    """`later` holds the steps that have not been taken yet, and `truth` the true coefficients."""
    unit = ellipse(descent.gram, np.zeros(2), np.array([1.0, 0.0]))
    rings = marks.joined([match.ols + k * window.width / 10 * unit for k in range(1, 8)])
    problems = np.tile(match.ols, (len(_LAMS), 1))
    whole = solve_penalized(descent.penalty, descent.gram, problems, _LAMS).coef
    traces = [
        *marks.given(marks.line("outer ellipses", rings, tint(theme.loss, 0.5), 1.25)),
        *marks.given(*marks.of(style, marks.line("path", whole, style.colour, 3))),
        marks.line("later steps", _within_reach(later, window), tint(theme.ink, 0.3), 1.5),
        *marks.given(
            marks.dots("truth", truth, theme.loss, 13, theme.paper, symbol="diamond"),
            marks.labels(
                truth,
                tr("truth"),
                theme.text_colour(theme.loss),
                "bottom right",
                size=16,
                clearance=20,
                bold=True,
            ),
        ),
        *route(iterates, window, theme.ink, theme, 2.5),
        *target(match.coef, style.label, "top left", style, theme),
        *plane.ols_point(match.ols, np.zeros(2), theme),
    ]
    return plane.plane_figure(
        traces, window, theme, tr("The steps, and the penalty’s path", claim="paths_label")
    )


def errors_figure(
    training: Array, test: Array, step: int, best: int | None, window: Window, theme: Theme
) -> Figure:
    """Both errors after each step from 0, with a dot at `step` and a ring at the `best` stop."""
    traces = [
        marks.line("now", [[step, window.bottom], [step, window.top]], theme.muted, 1, "3px,3px")
    ]
    ends = []
    for name, label, errors, colour, width in (
        ("training error", tr("training"), training, theme.ink, 2),
        ("test error", tr("test"), test, theme.loss, 4.5),
    ):
        points = np.column_stack([np.arange(len(errors)), np.minimum(errors, 3 * window.top)])
        traces += [
            marks.line(name, points, colour, width),
            marks.dots(name, points[step : step + 1], colour, 13, theme.paper),
        ]
        ends.append(End(label, points[-1, 1], theme.text_colour(colour)))
    if best is not None:
        at, ink = (best, test[best]), theme.text_colour(theme.loss)
        traces += [
            marks.dots("best stop", at, "rgba(0,0,0,0)", 22, theme.loss, 2.5),
            marks.labels(at, tr("best stop"), ink, "bottom right", clearance=18, bold=True),
        ]
    return figure(traces, window, theme, x=tr("step"), y=tr("squared error"), ends=ends)


def history(iterates: Array, answer: Array, first: str, window: Window, theme: Theme) -> Figure:
    """Each coefficient against the step, with the `answer` dashed. β₁ has the colour `first`."""
    steps, traces, ends = np.arange(len(iterates)), [], []
    for index, (colour, width) in enumerate(((first, 3.5), (theme.ink, 2))):
        points = np.column_stack([steps, iterates[:, index]])
        zeros = points[(points[:, 1] == 0) & (steps > 0) & (steps <= window.right)]
        traces += [
            marks.line(
                "target",
                [[0, answer[index]], [window.right, answer[index]]],
                theme.muted,
                1.5,
                "5px,4px",
            ),
            marks.line("history", _within_reach(points, window), colour, width),
            marks.dots("zeros", zeros, theme.paper, 7, colour, 1.5),
            marks.dots("now", points[-1], colour if points[-1, 1] else theme.paper, 11, colour),
        ]
        ends.append(End(coef_name(index), answer[index], theme.text_colour(colour)))
    return figure(traces, window, theme, x=tr("step"), y=tr("coefficient"), ends=ends)
