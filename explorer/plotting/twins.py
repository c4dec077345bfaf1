"""Two coefficients along a path of λ."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.theme import Style, Theme
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.text import coef_name, format_point, tr


def twins_figure(
    name: str, lams: Array, coefs: Array, fit: PlaneFit, window: Window, style: Style, theme: Theme
) -> Figure:
    """`coefs` has a row for each of `lams`, and `name` names its traces."""
    now, ink = max(fit.nearest_lam, lams[0]), theme.text_colour(style.colour)
    traces = [
        marks.line("now", [[now, window.bottom], [now, window.top]], theme.muted, 1, "3px,3px")
    ]
    for index, (colour, text, width) in enumerate(
        ((style.colour, ink, 5), (theme.ink, theme.ink, 2))
    ):
        side = "top right" if coefs[0, index] >= coefs[0, 1 - index] else "bottom right"
        traces += [
            *marks.of(
                style, marks.line(name, np.column_stack([lams, coefs[:, index]]), colour, width)
            ),
            marks.labels(
                [lams[0], coefs[0, index]],
                coef_name(index),
                text,
                side,
                size=17,
                clearance=12,
                bold=True,
            ),
        ]
    for index, colour in enumerate((style.colour, theme.ink)):
        traces.append(
            marks.dots("value", [now, fit.coef[index]], colour, 17 - 6 * index, theme.paper)
        )
    # Where λ fades away, the paths end at OLS.
    traces.append(
        marks.dots("ols", [[lams[0], z] for z in fit.ols], theme.paper, 8, theme.ink, 1.5)
    )
    title = tr(
        "{method}: {point}", claim="twins_label", method=style.label, point=format_point(fit.coef)
    )
    x, y = tr("penalty λ"), tr("coefficient")
    return figure(traces, window, theme, x=x, y=y, title=title, posed_title=style.label, log_x=True)
