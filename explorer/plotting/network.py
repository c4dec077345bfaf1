"""A network's boundary, its losses and its weights; and dropout's steps on the plane."""

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import End, Figure, Window, figure, round_up
from explorer.plotting.pictures import png
from explorer.plotting.theme import Style, Theme, blend, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.shapes import ellipse
from explorer.solver.studies.contours import level_curves
from explorer.solver.studies.network import IS_WEIGHT, STEPS, UNITS, Run, Sample, scores
from explorer.text import tr

POINTS = Window(-2.2, 2.2, -1.8, 1.8)
LOSSES = Window(0.8, 1.25 * STEPS, -0.05, 2)
_COLOURS, _SYMBOLS = ("#7A8CA8", "#E69F00"), ("square", "circle")
# The middles of the shading's pixels.
_X, _Y = np.arange(-2.175, 2.2, 0.05), np.arange(-1.775, 1.8, 0.05)
_GRID = np.stack(np.meshgrid(_X, _Y, indexing="ij"), axis=-1).reshape(-1, 2)
_DRAWN_STEPS = np.unique(np.geomspace(1, STEPS, 150).round().astype(int))


def boundary_figure(
    parameters: Array, training: Sample, others: Sample | None, style: Style, theme: Theme
) -> Figure:
    """The shading deepens as the network grows surer. `others` are drawn small."""
    odds = scores(parameters, _GRID).reshape(len(_X), len(_Y)).astype(float)
    line = marks.line("boundary", level_curves(_X, _Y, odds, [0.0]), style.colour, 3.5)
    traces = marks.of(style, line)
    for label, (colour, symbol) in enumerate(zip(_COLOURS, _SYMBOLS, strict=True)):
        if others:
            small = others.points[others.labels == label]
            ink = theme.text_colour(colour)
            traces += marks.given(marks.dots("held out", small, ink, 4.5, symbol=symbol))
        own = training.points[training.labels == label]
        traces += marks.given(marks.dots("points", own, colour, 10, theme.ink, 1.25, symbol))
    drawn = figure(traces, POINTS, theme, x=tr("feature x₁"), y=tr("feature x₂"), equal=True)
    place = {"x": POINTS.left, "y": POINTS.top, "sizex": POINTS.width, "sizey": POINTS.height}
    shading = {"name": "answer", "source": png(_shades(odds, theme)), "layer": "below"}
    drawn["layout"]["images"] = [shading | place | {"xref": "x", "yref": "y"}]
    for axis in ("xaxis", "yaxis"):
        drawn["layout"][axis]["zeroline"] = False
    return drawn


def _shades(odds: Array, theme: Theme) -> Array:
    """Rows of red, green and blue, from the top."""
    first, second = (blend(theme.paper, colour, 0.3) for colour in _COLOURS)
    stops = np.array([list(bytes.fromhex(each[1:])) for each in (first, theme.paper, second)]) / 255
    sureness = np.tanh(odds.T[::-1] / 2)
    return np.stack([np.interp(sureness, (-1, 0, 1), channel) for channel in stops.T], axis=-1)


def losses_figure(run: Run, step: int, best: int | None, theme: Theme) -> Figure:
    """Both losses over the whole run, with dots at `step` and a ring at the `best` stop."""
    steps = np.union1d(_DRAWN_STEPS[run.steps >= _DRAWN_STEPS], [step, best or step])
    window = LOSSES._replace(top=max(LOSSES.top, round_up(1.03 * run.validation[1:].max())))
    upright = [[step, window.bottom], [step, window.top]]
    traces, ends = [marks.line("now", upright, theme.muted, 1, "3px,3px")], []
    for name, label, colour, losses, width in (
        ("training error", tr("training"), theme.ink, run.training, 2.5),
        ("test error", tr("validation"), theme.loss, run.validation, 3.5),
    ):
        traces.append(marks.line(name, np.column_stack([steps, losses[steps]]), colour, width))
        traces.append(marks.dots(name, [step, losses[step]], colour, 12, theme.paper))
        ends.append(End(label, losses[-1], theme.text_colour(colour)))
    if best:
        at, ink = [best, run.validation[best]], theme.text_colour(theme.loss)
        traces.append(marks.dots("best stop", at, theme.paper, 10, theme.loss, 2.5))
        label = tr("best stop: step {step}", claim="best_stop", step=best)
        # Clear of the curves, which come down to it from the left.
        above = [best, run.validation[1 : best + 1].max()]
        traces.append(marks.labels(above, label, ink, "top left", size=14))
    return figure(traces, window, theme, x=tr("step"), y=tr("log loss"), ends=ends, log_x=True)


def weights_figure(run: Run, step: int, style: Style, theme: Theme) -> Figure:
    """Each unit's two weights in and its one weight out. A hollow dot is exactly zero."""
    top = max(15, round_up(1.03 * run.largest_weight))
    dots = np.column_stack([np.tile(np.arange(1, UNITS + 1), 3), run.parameters[step, IS_WEIGHT]])
    is_zero = dots[:, 1] == 0
    traces = marks.of(
        style,
        marks.dots("zero weights", dots[is_zero], theme.paper, 5, style.colour, 1),
        marks.dots("weights", dots[~is_zero], style.colour, 7),
    )
    return figure(
        traces, Window(0, UNITS + 1, -top, top), theme, x=tr("hidden unit"), y=tr("weight")
    )


def dropout_figure(
    route: Array, mean: Array, ridge: PlaneFit, style: Style, window: Window, theme: Theme
) -> Figure:
    """The random steps, and their mean, round the answer of ridge."""
    ink = theme.text_colour(style.colour)
    traces = [
        *marks.given(plane.outer_contours(ridge, window, theme)),
        marks.line("ellipse", ellipse(ridge.gram, ridge.ols, ridge.coef), theme.loss, 2),
        marks.line("dropout steps", route, tint(theme.ink, 0.45), 1),
        *marks.of(style, marks.dots("answer", ridge.coef, style.colour, 19, theme.paper)),
        marks.dots("mean step", mean, theme.paper, 8, theme.ink, 2, "diamond"),
        *plane.ols_point(ridge.ols, ridge.coef, theme),
        marks.labels(ridge.coef, style.label, ink, "middle left", size=16, clearance=40, bold=True),
    ]
    return plane.plane_figure(traces, window, theme)
