"""Ridge, one principal direction at a time."""

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.text import format_number, tr


def directions_figure(fit: PlaneFit, window: Window, style: Style, theme: Theme) -> Figure:
    """OLS and ridge, each split into its parts along the two axes of the ellipses."""
    axes = np.array([[1, 1], [1, -1]])[:: 1 if fit.gram.rho >= 0 else -1] / np.sqrt(2)

    def parts(point: Array) -> Array:
        first, second = (axis * (axis @ point) for axis in axes)
        return np.array([first, point, second])

    rays = marks.joined([np.outer([-2, 2], window.span * axis) for axis in axes])
    names = [tr("direction {number}", claim="direction_label", number=number) for number in (1, 2)]
    tips = [-3.4 * axis * np.sign(axis[0]) for axis in axes]
    ink = theme.text_colour(style.colour)
    traces = [
        *marks.given(marks.line("directions", rays, theme.muted, 1.25)),
        *plane.contours(fit, theme),
        *marks.given(marks.line("ols parts", parts(fit.ols), theme.ink, 1.5, "4px,4px")),
        *marks.of(
            style,
            marks.line("ridge parts", parts(fit.coef), style.colour, 2, "4px,4px"),
            marks.line("kept", parts(fit.coef) * [[1], [0], [1]], style.colour, 5),
        ),
        *plane.answer(fit, style, theme, named=False),
        marks.labels(fit.coef, style.label, ink, "middle right", size=16, clearance=18, bold=True),
        *plane.ols_point(fit.ols, fit.coef, theme),
        *marks.given(marks.labels(tips, names, theme.muted, "middle right", size=14, clearance=16)),
    ]
    return plane.plane_figure(traces, window, theme)


def factors_figure(eigenvalues: Array, factors: Array, style: Style, theme: Theme) -> Figure:
    """A bar for each direction: the share of OLS's part along it that ridge keeps."""
    places = np.arange(1, len(factors) + 1)
    full = [marks.box(k - 0.36, k + 0.36, 0, 1) for k in places]
    bars = [marks.box(k - 0.36, k + 0.36, 0, f) for k, f in zip(places, factors, strict=True)]
    few = len(factors) < 4
    values = [f"d = {format_number(d)}" if few else format_number(d, 2) for d in eigenvalues]
    shares = [format_number(factor, 3 if few else 2) for factor in factors]
    size = 16 if few else 13
    traces = [
        *marks.given(
            marks.region("full", marks.joined(full), tint(theme.muted, 0.1)),
            marks.labels(
                np.column_stack([places, 1.13 + 0 * factors]),
                values,
                theme.muted,
                "middle center",
                size=size,
            ),
        ),
        *marks.of(style, marks.region("bars", marks.joined(bars), style.colour)),
        marks.labels(
            np.column_stack([places, factors]),
            shares,
            theme.ink,
            "top center",
            size=size,
            clearance=3,
            bold=True,
        ),
    ]
    window, x = Window(0.4, len(factors) + 0.6, 0, 1.2), tr("direction, under its eigenvalue d")
    return figure(traces, window, theme, x=x, y=tr("share kept, d / (d + λ)"), whole_x=True)


def freedom_figure(eigenvalues: Array, lam: float, style: Style, theme: Theme) -> Figure:
    lams = np.append(np.geomspace(0.1, 1e4, 81), max(lam, 0.1))
    freedom = (eigenvalues / (eigenvalues + np.append(lams[:-1], lam)[:, None])).sum(axis=1)
    curve = np.column_stack([lams, freedom])
    traces = marks.of(
        style,
        marks.line("curve", curve[:-1], style.colour, 3.5),
        marks.dots("answer", curve[-1], style.colour, 17, theme.paper),
    )
    window = Window(0.08, 1.3e4, 0, len(eigenvalues) + 0.5)
    return figure(traces, window, theme, x=tr("penalty λ"), y=tr("degrees of freedom"), log_x=True)
