"""A line through points, the same line as a point in the plane, and its height on the bowl."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log10
from typing import Any, Self

import numpy as np

from explorer.plotting import squares
from explorer.plotting.axes import Window, round_up
from explorer.solver.arrays import Array
from explorer.solver.studies.line import LineFit
from explorer.text import InputError, format_number, format_point, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, aside, box, handle, numbers, picture, solution
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.points import (
    COORDINATE,
    COORDINATES,
    fitted_window,
    points_box,
    read_points,
    round_range,
)
from explorer.ui.pages.shared.samples import (
    SEED,
    dragged_point,
    next_seed,
    point_handles,
    with_value,
)

_COEFFICIENT = Number(-1e10, 1e10)
_USUAL = Window(-2, 4, -1.5, 3.5)
_THIN = tr(
    "These x lie far from 0, so the intercept must follow the slope closely, and the ellipses are "
    "very thin. Subtract a typical x from each to open them.",
    claim="far_x",
)


@dataclass(frozen=True)
class LineView(View):
    x: tuple[float, ...] = setting((-1, 0, 0.5, 1, 1.5, 2, 2.5), COORDINATES)
    y: tuple[float, ...] = setting((-0.6, 1.3, 1.1, 2.4, 2.0, 3.4, 3.1), COORDINATES)
    intercept: float = setting(2.2, _COEFFICIENT)
    slope: float = setting(0.1, _COEFFICIENT)
    # The last sample that was drawn. In a link without `y`, it draws one.
    seed: int = setting(0, SEED)

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = cls(**values)
        return view.resampled(view.seed) if view.seed and "y" not in values else view

    def resampled(self, seed: int) -> Self:
        random, x = np.random.default_rng(seed), np.array(self.x)
        if x.min() < squares.DATA.left or x.max() > squares.DATA.right:
            x = np.interp(x, (x.min(), x.max()), (-1, 2.5))
        line = random.uniform(0.3, 1.5) + random.uniform(0.4, 1.2) * x
        y = np.clip(line + 0.5 * random.standard_normal(len(line)), *squares.DATA[2:]).round(1)
        return replace(self, y=tuple(y.tolist()), seed=seed)

    @cached_property
    def fit(self) -> LineFit:
        if len(self.x) != len(self.y):
            raise InputError(
                tr(
                    "The link gives {x} values of x and {y} of y, but each point needs one of "
                    "each.",
                    x=len(self.x),
                    y=len(self.y),
                )
            )
        return LineFit(np.array(self.x, float), np.array(self.y, float))

    @property
    def coef(self) -> Array:
        return np.array([self.intercept, self.slope])

    @property
    def data_window(self) -> Window:
        return fitted_window(self.fit.x.tolist(), self.fit.y.tolist(), squares.DATA)

    @property
    def usual_window(self) -> Window:
        """For points in their own units, it holds the lines that cross their axes at any tilt."""
        if (data := self.data_window) == squares.DATA:
            return _USUAL
        slopes = self.fit.ols[1] + np.array([-1, 1]) * data.height / data.width
        intercepts = np.add.outer(data[2:], -slopes * self.fit.x.mean())
        return Window(*round_range(intercepts.min(), intercepts.max()), *round_range(*slopes))

    @property
    def window(self) -> Window:
        """The usual axes, or larger ones if OLS or the user's line is beyond them."""
        points = np.array([self.coef, self.fit.ols])
        if (usual := self.usual_window) != _USUAL:
            return Window(
                *round_range(*_ends(points[:, 0], usual[:2])),
                *round_range(*_ends(points[:, 1], usual[2:])),
            )
        if _USUAL.holds(points).all():
            return _USUAL
        half = round_up(max(np.abs(points).max(), 6))
        return Window(-half, half, -half, half)

    def at(self, coef: Iterable[float]) -> Self:
        intercept, slope = (float(f"{value:.10g}") for value in np.clip([*coef], -1e10, 1e10))
        return replace(self, intercept=intercept, slope=slope)


def _ends(*values: Iterable[float]) -> tuple[float, float]:
    return min(map(min, values)), max(map(max, values))


def _scale(low: float, high: float) -> Scale:
    return Scale.even(low, high, decimals=-floor(log10((high - low) / 200)))


class Line(Page[LineView]):
    title = tr("Fitting a line")
    view = LineView

    def sliders(self, view: LineView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("intercept", squares.INTERCEPT, _scale(*view.usual_window[:2]), view.intercept),
            Slider("slope", squares.SLOPE, _scale(*view.usual_window[2:]), view.slope),
        )

    def act(self, view: LineView, action: Action, context: Context) -> LineView:
        if (index := dragged_point(action.name, len(view.fit.x))) is not None:
            axes = context.window("data", view.data_window)
            moved = drag_target(action, (view.x[index], view.y[index]), axes)
            x, y = np.clip(moved, COORDINATE.low, COORDINATE.high).tolist()
            return replace(view, x=with_value(view.x, index, x), y=with_value(view.y, index, y))
        window = context.window("line", view.window)
        match action:
            case Action("line" | "bowl" as name):
                if name == "bowl" and action.point:
                    a, b = squares.from_floor(np.clip(action.point, -9, 9), window).tolist()
                    action = replace(action, point=(a, b))
                return view.at(drag_target(action, (view.intercept, view.slope), window))
            case Action("points", str(text)):
                xs, ys = read_points(text, COORDINATE, COORDINATE)
                return replace(view, x=xs, y=ys).at((float(f"{np.mean(ys):.3g}"), 0))
            case Action("solve"):
                return view.at(view.fit.ols)
            case Action("sample"):
                return view.resampled(next_seed(view.seed))
            case Action("around", at=float(turn)) if view.fit.sxx:
                return view.at(view.fit.turned(view.coef, turn % 1))
        return super().act(view, action, context)

    def facts(self, view: LineView) -> dict[str, float]:
        fit, rss = view.fit, view.fit.rss(view.coef)
        return {
            "rss": rss,
            "least_rss": fit.least,
            "excess": rss - fit.least,
            "ols_slope": fit.ols[1],
            "last_x": fit.x[-1],
            "last_y": fit.y[-1],
            "last_residual": fit.residuals(view.coef)[-1],
        }

    def draw(self, view: LineView, context: Context) -> Block:
        fit, coef, theme = view.fit, view.coef, context.theme
        window = context.window("line", view.window)
        said = _lesson(fit, coef)
        label = tr("Your line’s intercept and slope, {point}", point=format_point(coef))
        pictures = [
            picture(
                "data",
                squares.data_figure(fit, coef, context.window("data", view.data_window), theme),
                sentences(tr("The points, your line, and its residuals."), said),
                *point_handles(view.x, view.y, len(view.x) // 3),
                called=tr("Points"),
            ),
            picture(
                "coefficients",
                squares.coefficient_figure(fit, coef, window, theme),
                sentences(tr("The plane of intercept and slope, with the contours of RSS."), said),
                handle("line", coef, label, hint=tr("drag me")),
                click="line",
                called=tr("Contours"),
            ),
            picture(
                "bowl",
                squares.bowl_figure(fit, coef, window, theme),
                sentences(tr("RSS as a bowl over that plane."), said),
                handle("bowl", squares.on_floor(coef, window), label),
                click="bowl",
                called=tr("Bowl"),
            ),
        ]
        turn = fit.turn(coef)
        walk = controls.play(tr("Walk along the ellipse"), "around", turn, turn + 1)
        return layout.body(
            layout.display(
                said,
                pictures,
                _scores(fit, coef),
                solution(fit.ols, _ols_line(fit)) if fit.sxx else None,
                aside(_THIN) if fit.sxx and abs(fit.x.mean()) > 10 * fit.x.std() else None,
                arrangement="beside-two",
            ),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box(
                    "buttons",
                    controls.button(tr("Go to OLS"), "solve"),
                    controls.button(tr("New points"), "sample"),
                    walk if fit.sxx else None,
                ),
                points_box(tr("One point a line: x and y"), view.x, view.y),
                note=prose(
                    tr(
                        "Each orange stick is a [residual](residual). [RSS](rss) adds up their "
                        "squares, and ordinary least squares, or [OLS](ols), is the line that "
                        "makes it least. Each ellipse is a [contour](contour) of the bowl."
                    )
                ),
            ),
        )


def _is_ols(fit: LineFit, coef: Array) -> bool:
    return fit.rss(coef) - fit.least <= 1e-9 * fit.least + 1e-17 * fit.rss(0 * coef)


def _lesson(fit: LineFit, coef: Array) -> str:
    if not fit.sxx:
        return tr("Every point has the same x, so no slope is better than another.", claim="same_x")
    if _is_ols(fit, coef):
        return tr(
            "This is the OLS line: no line has a smaller sum of squared residuals, or RSS.",
            claim="ols_line",
        )
    return tr(
        "OLS is the line with the least sum of squared residuals, or RSS. Your line’s is larger.",
        claim="not_ols",
    )


def _scores(fit: LineFit, coef: Array) -> Block:
    """With as many digits as it takes to tell the two apart."""
    rss, least = fit.least if _is_ols(fit, coef) else fit.rss(coef), fit.least
    digits = next((n for n in range(3, 11) if f"{rss:.{n}g}" != f"{least:.{n}g}"), 3)
    return numbers(
        tr("your RSS: {rss}", claim="your_rss", rss=format_number(rss, digits)),
        tr("least RSS: {least}", claim="least_rss", least=format_number(least, digits)),
    )


def _ols_line(fit: LineFit) -> str:
    """With as many digits as the written line needs to have the least RSS."""
    limit = 1.001 * fit.least + 1e-6 * fit.rss(np.array([fit.y.mean(), 0]))
    for digits in range(3, 16):
        if fit.rss(np.array([float(f"{value:.{digits}g}") for value in fit.ols])) <= limit:
            break
    intercept, slope = (format_number(value, digits) for value in fit.ols)
    return tr(
        "OLS: β₀ = {intercept}, β₁ = {slope}", claim="ols_readout", intercept=intercept, slope=slope
    )
