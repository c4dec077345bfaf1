"""The proof's pictures, for f(b) = (b − z)² + λ·P(b) in one coefficient."""

from dataclasses import replace

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Hold, Window, figure
from explorer.plotting.mapping import map_figure, zero_zone
from explorer.plotting.marks import Trace
from explorer.plotting.shrinkage import GRID, SPAN, ScalarFit
from explorer.plotting.theme import Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalty import Separable
from explorer.solver.plane.shapes import textbook_map
from explorer.solver.studies.subgradients import subdifferential
from explorer.text import notation, tr

# A little wider than z can go, so that its marker is never cut.
_EDGE = 1.1 * SPAN
_FAR = 1e3
_B = tr("coefficient β")


def under_window(penalty: Separable) -> Window:
    """High enough for the curve at the farthest point that can be chosen."""
    top = 1.1 * max(3.0, float(penalty.term(np.array(3.0))))
    return Window(-3.3, 3.3, -0.4 * top, top)


def steepest(penalty: Separable) -> float:
    """The slopes on offer reach this far, which covers every slope that fits."""
    return max(3.0, float(penalty.slope(np.array(3.0))))


def lines_figure(
    penalty: Separable, colour: str, at: float, slope: float, fits: bool, theme: Theme
) -> Figure:
    """P, the lines through one of its points that stay under it, and the user's line."""
    height = float(penalty.term(np.array(abs(at))))
    ends = np.array([-SPAN, SPAN])

    def through(v: float) -> Array:
        return np.column_stack([ends, height + v * (ends - at)])

    curve, own = penalty.term(np.abs(GRID)), height + slope * (GRID - at)
    slopes = subdifferential(penalty, at)
    fan = np.unique(np.linspace(*slopes, 9)) if slopes else np.empty(0)
    breach = np.column_stack([[*GRID, *GRID[::-1]], [*np.maximum(own, curve), *curve[::-1]]])
    traces = [
        marks.line("fitting", marks.joined([through(v) for v in fan]), tint(colour, 0.4), 1.25),
        marks.region("breach", breach, tint(theme.loss, 0.3)),
        *marks.given(marks.line("penalty", np.column_stack([GRID, curve]), colour, 4)),
        marks.line("line", through(slope), theme.ink if fits else theme.loss, 2.5),
        *marks.given(marks.dots("point", [at, height], theme.ink, 13, theme.paper)),
    ]
    return figure(
        traces,
        under_window(penalty),
        theme,
        x=_B,
        y=tr("penalty P(β)"),
        title=tr("Lines under the penalty"),
    )


def slopes_figure(
    penalty: Separable, colour: str, at: float, slope: float, theme: Theme, hold: Hold
) -> Figure:
    """The subdifferential of P as a graph, and the user's (point, slope) on or off it."""
    if penalty.convex:
        traces = _slope_graph(penalty, 1, np.zeros_like(GRID), colour, theme)
    else:
        traces = [marks.dots("subdifferential", [0, 0], colour, 19)]
    traces.append(marks.dots("point", [at, slope], theme.ink, 13, theme.paper))
    reach = 1.1 * (6 if abs(slope) > 3 else steepest(penalty))
    window = hold(Window(-3.3, 3.3, -reach, reach))
    return figure(
        traces, window, theme, x=_B, y=tr("slope v"), title=tr("The slopes that fit: ∂P(β)")
    )


def objective_figure(
    problem: ScalarFit, basins: Array, theme: Theme, hold: Hold, *, parts: bool
) -> Figure:
    z, colour = problem.z, problem.style.colour

    def objective(b: Array) -> Array:
        return np.column_stack([b, (b - z) ** 2 + problem.lam * problem.cost(b)])

    # The minimum is highest at the largest z, and no basin is much above f(0) = z².
    farthest = replace(problem, z=SPAN)
    peak = (farthest.coef - SPAN) ** 2 + problem.lam * problem.cost(np.array([farthest.coef]))[0]
    top = 12 if problem.penalty.convex and peak <= 9 else 22
    window, traces = hold(Window(-_EDGE, _EDGE, -top / 10, top)), []
    if parts:
        loss, cost = (GRID - z) ** 2, problem.lam * problem.cost(GRID)
        for name, heights, ink in (("(β − z)²", loss, theme.loss), ("λ·P(β)", cost, colour)):
            curve = np.column_stack([GRID, heights])
            seen = curve[window.holds(curve, 0.12)]
            traces.append(marks.line(name, curve, ink, 2))
            label, tone = notation(name), theme.text_colour(ink)
            traces.append(marks.labels(seen[-1:], label, tone, "bottom right", clearance=4))
    lowest = objective(np.array([problem.coef]))
    side = "bottom right" if z < 0 else "bottom left"
    traces += [
        marks.line("objective", objective(GRID), theme.ink, 3.5),
        marks.dots("basins", objective(basins), theme.paper, 12, colour),
        marks.dots("minimum", lowest, colour, 16, theme.paper),
        marks.labels(
            lowest, tr("minimum"), theme.text_colour(colour), side, clearance=16, bold=True
        ),
        *_z_marker(z, theme),
    ]
    return figure(traces, window, theme, x=_B, y=notation("f(β)"), title=tr("The objective f"))


def stationary_figure(
    problem: ScalarFit, penalty: Separable, basins: Array, theme: Theme, hold: Hold
) -> Figure:
    """∂f, which crosses zero at the minimum."""
    colour = problem.style.colour
    traces = [
        *_slope_graph(penalty, problem.lam, 2 * (GRID - problem.z), colour, theme),
        marks.dots("basins", np.column_stack([basins, 0 * basins]), theme.paper, 12, colour),
        *_z_marker(problem.z, theme),
        marks.dots("minimum", [problem.coef, 0], colour, 16, theme.paper),
    ]
    title = tr("Its subdifferential ∂f") if penalty.convex else tr("Its slope")
    # The upright segment reaches 2|z| + λ.
    reach = 11 if problem.lam <= 2.5 else 19
    window = hold(Window(-_EDGE, _EDGE, -reach, reach))
    return figure(traces, window, theme, x=_B, y=tr("slope"), title=title)


def traced_figure(problem: ScalarFit, theme: Theme) -> Figure:
    """The map, bold as far as z has come."""
    colour, here = problem.style.colour, (problem.z, problem.coef)
    curve = textbook_map(problem.penalty, problem.lam, SPAN)
    behind = np.vstack([curve[: (curve[:, 0] > problem.z).argmax() or len(curve)], here])
    traces = [
        *zero_zone(problem.penalty, problem.lam, problem.style, SPAN),
        *marks.of(
            problem.style,
            marks.line("curve", curve, tint(colour, 0.25), 2),
            marks.line("traced", behind, colour, 4),
        ),
        *_z_marker(problem.z, theme),
        marks.dots("minimum", here, colour, 16, theme.paper),
    ]
    ends = [End(notation("β = z"), _EDGE, theme.muted)]
    title = tr("The minimum, for each z")
    return map_figure(traces, _EDGE, theme, title, y=_B, ends=ends, equal=False)


@np.errstate(all="ignore")
def _slope_graph(
    penalty: Separable, lam: float, rest: Array, colour: str, theme: Theme
) -> list[Trace]:
    """rest + λ·∂P over GRID: a branch on each side of zero, and the upright segment between."""
    slope = np.minimum(np.nan_to_num(lam * penalty.slope(np.abs(GRID))), _FAR)
    left = np.column_stack([GRID, rest - slope])[GRID <= 0]
    right = np.column_stack([GRID, rest + slope])[GRID >= 0]
    return [
        marks.line("branches", marks.joined([left, right]), theme.ink, 3),
        marks.line("segment", [left[-1], right[0]], colour, 6),
    ]


def _z_marker(z: float, theme: Theme) -> list[Trace]:
    # The minimum lies between 0 and z, so the label goes on z's far side.
    side = "top left" if z < 0 else "top right"
    return marks.given(
        marks.dots("z", [z, 0], theme.ink, 11, theme.paper),
        marks.labels([z, 0], "z", theme.ink, side, size=17, clearance=18, bold=True),
    )
