"""Least squares in three pictures: the data, the plane of coefficients, and the bowl of RSS."""

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalties import methods
from explorer.solver.studies.line import LineFit
from explorer.text import tr

DATA = Window(-2, 3.5, -3, 6)
# The bowl is drawn in oblique projection. These are its floor's two edges, on the page.
_FLOOR = np.array([[1.0, 0.0], [0.42, 0.42]])
_BOWL = Window(-0.14, 1.5, -0.16, 1.5)
_RINGS = np.arange(1, 5) / 4
INTERCEPT, SLOPE = tr("intercept β₀"), tr("slope β₁")


def _colour(theme: Theme) -> str:
    return theme.style(methods()["lasso"]).colour


def data_figure(fit: LineFit, coef: Array, window: Window, theme: Theme) -> Figure:
    """The points, the user's line with its residuals, and OLS's line."""
    ends, colour = np.array(window[:2], float), _colour(theme)
    points = np.column_stack([fit.x, fit.y])
    feet = np.column_stack([fit.x, fit.y - fit.residuals(coef)])
    own, best = (np.column_stack([ends, b[0] + b[1] * ends]) for b in (coef, fit.ols))
    traces = [
        marks.line("ols line", best, theme.muted, 1.5, "5px,4px"),
        *marks.given(
            marks.line("residuals", marks.joined(list(np.stack([points, feet], 1))), theme.loss, 3),
            marks.line("line", own, colour, 3.5),
            marks.dots("points", points, theme.ink, 12, theme.paper),
            marks.labels(
                _inside(coef, 1, window),
                tr("your line"),
                theme.text_colour(colour),
                "bottom left",
                clearance=10,
                bold=True,
            ),
        ),
        marks.labels(
            _inside(fit.ols, -1, window), tr("OLS line"), theme.muted, "bottom right", clearance=8
        ),
    ]
    return figure(traces, window, theme, x=tr("feature x"), y=tr("target y"))


def _inside(coef: Array, side: int, window: Window) -> Array:
    """The point of a line that is farthest to one side, and still well in view."""
    x = np.linspace(window.left, window.right, 56)[::side]
    along = np.column_stack([x, coef[0] + coef[1] * x])
    return along[window.holds(along, 0.04)][-1:]


def coefficient_figure(fit: LineFit, coef: Array, window: Window, theme: Theme) -> Figure:
    """Every line is a point here. The bold contour holds those as good as the user's."""
    slopes = (window.bottom - window.height, window.top + window.height)
    rings = [
        fit.contour(fit.least + (k * _reach(fit, window) / 3) ** 2, *slopes) for k in range(1, 5)
    ]
    traces = [
        *marks.given(marks.line("outer ellipses", marks.joined(rings), tint(theme.loss, 0.35), 1)),
        marks.region(
            "ellipse", fit.contour(fit.rss(coef), *slopes), tint(theme.loss, 0.06), theme.loss, 3
        ),
        *marks.given(*_chosen(coef, theme)),
        *_minimum(fit, fit.ols, theme),
    ]
    return figure(traces, window, theme, x=INTERCEPT, y=SLOPE)


def _reach(fit: LineFit, window: Window) -> float:
    """About how much √RSS changes across the axes, whatever the points' units."""
    return min(window.width, window.height * np.sqrt(fit.sxx) or np.inf)


def _chosen(at: Array, theme: Theme) -> list[Trace]:
    colour = _colour(theme)
    return [
        marks.dots("chosen", at, colour, 14, theme.paper),
        marks.labels(at, tr("your line"), theme.text_colour(colour), clearance=20, bold=True),
    ]


def _minimum(fit: LineFit, at: Array, theme: Theme) -> list[Trace]:
    if not fit.sxx:
        return []
    return [
        marks.dots("ols", at, theme.ink, 10, theme.paper),
        marks.labels(at, tr("OLS"), theme.ink, "top left", clearance=8, bold=True),
    ]


def on_floor(coef: Array, window: Window) -> Array:
    """Where coefficients lie on the page, on the bowl's floor."""
    return np.asarray(
        (coef - (window.left, window.bottom)) / (window.width, window.height) @ _FLOOR
    )


def from_floor(point: Array, window: Window) -> Array:
    share = np.linalg.solve(_FLOOR.T, point)
    return np.asarray((window.left, window.bottom) + share * (window.width, window.height))


def bowl_figure(fit: LineFit, coef: Array, window: Window, theme: Theme) -> Figure:
    """RSS as a height over the plane of coefficients, with its contours on it and under it."""
    rss = fit.rss(coef)
    top = max(fit.least + 0.7 * _reach(fit, window) ** 2, 1.1 * rss)

    def lifted(points: Array, heights: Array | float) -> Array:
        placed = on_floor(points, window) + np.multiply.outer(np.divide(heights, top), (0, 1))
        return np.where(window.holds(points, -0.08)[..., None], placed, np.nan)

    def ring(level: float) -> Array:
        return fit.contour(level, window.bottom, window.top)

    levels, out = fit.least + (top - fit.least) * _RINGS, np.linspace(0, 1, 9)
    ribs = [
        lifted(fit.ols + np.outer(out, rim - fit.ols), fit.least + (top - fit.least) * out**2)
        for rim in ring(top)[:-1:7]
    ]
    mesh = marks.joined([*ribs, *(lifted(ring(level)[::2], level) for level in levels)])
    shadow, ball = on_floor(coef, window), lifted(coef, rss)
    floor = on_floor(marks.box(*window), window)
    ink = theme.text_colour(_colour(theme))
    posed = [
        marks.region("floor", floor, tint(theme.muted, 0.08), theme.faint, 1),
        marks.line("upright", np.array([[0, 0], [0, 1.3]]), theme.muted, 1),
        marks.line("bowl", mesh, tint(theme.loss, 0.5), 1),
        marks.line("stem", np.array([shadow, ball]), _colour(theme), 1.5, "3px,3px"),
        marks.dots("shadow", shadow, _colour(theme), 14, theme.paper),
        marks.labels(shadow, tr("your line"), ink, "middle right", clearance=26, bold=True),
        marks.labels([0.5, 0], INTERCEPT, theme.ink, "bottom center", clearance=4),
        marks.labels([1.16, 0.16], SLOPE, theme.ink, "bottom right", clearance=4),
        marks.labels([0, 1.3], tr("RSS"), theme.ink, "top center", clearance=2),
    ]
    traces = [
        *marks.given(*posed),
        marks.line("ellipse", marks.joined([lifted(ring(rss), 0.0)]), tint(theme.loss, 0.6), 1.5),
        marks.line("ellipse", lifted(ring(rss), rss), theme.loss, 3),
        *marks.given(
            marks.dots("chosen", ball, _colour(theme), 10, theme.paper),
            marks.labels(ball, tr("its RSS"), ink, clearance=10),
        ),
        *_minimum(fit, lifted(fit.ols, fit.least), theme),
    ]
    return figure(traces, _BOWL, theme, bare="xy")


def features_figure(features: Array, theme: Theme) -> Figure:
    traces = marks.given(marks.dots("points", features, tint(theme.ink, 0.7), 8))
    x, y, title = tr("feature x₁"), tr("feature x₂"), tr("A dot for each observation")
    return figure(traces, Window(-4, 4, -4, 4), theme, x=x, y=y, title=title, equal=True)


def valley_figure(rho: float, ols: Array, theme: Theme) -> Figure:
    """Contours at fixed levels of RSS. They lie along the diagonals, and open up at |ρ| = 1."""
    turn = np.linspace(0, 2 * np.pi, 145)
    radii = np.maximum([1 + rho, 1 - rho], 1e-5) ** -0.5
    unit = np.column_stack([np.cos(turn), np.sin(turn)]) * radii @ [[1, 1], [1, -1]] / np.sqrt(2)
    others = marks.joined([ols + radius * unit for radius in (0.4, 0.8, 1.6, 2)])
    traces = [
        marks.line("inner ellipses", others, tint(theme.loss, 0.45), 1.25),
        marks.region("ellipse", ols + 1.2 * unit, tint(theme.loss, 0.06), theme.loss, 3.5),
    ]
    if abs(rho) == 1:
        bottom = ols + np.outer([-9, 9], [1, -rho])
        traces.append(marks.line("ols", bottom, theme.ink, 2.5))
        traces.append(marks.labels(ols, tr("all equally good"), theme.ink, clearance=8, bold=True))
    else:
        traces += plane.ols_point(ols, 0 * ols, theme)
    title = tr("Contours of RSS")
    return plane.plane_figure(traces, Window(-2.5, 4.5, -2.5, 4.5), theme, title)
