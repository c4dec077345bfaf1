"""The least loss against the penalty P, with the line of slope −λ that rests on it."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Hold, Window, figure, round_up
from explorer.plotting.theme import Style, Theme
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.studies.frontier import Frontier, on_frontier
from explorer.text import tr


def frontier_figure(
    curve: Frontier, fit: PlaneFit, style: Style, theme: Theme, hold: Hold
) -> Figure:
    right, top = (round_up(max(1.05 * np.nanmax(column), 0.1)) for column in curve.whole.T)
    window = hold(Window(-right / 25, right, -top / 25, top))
    at, lam = on_frontier(fit.penalty, fit.gram, fit.ols, fit.coef), fit.nearest_lam
    across = np.linspace(window.left, window.right, 105)
    line = np.column_stack([across, at[1] - lam * (across - at[0])])
    gaps = np.flatnonzero(np.isnan(curve.reached[:, 0]))
    ends, ink = curve.reached[np.concatenate([gaps - 1, gaps + 1])], theme.text_colour(style.colour)
    traces = [
        marks.line("dents", curve.whole, theme.muted, 2, "2px,4px"),
        marks.line("frontier", curve.reached, theme.loss, 4),
        marks.dots("frontier", ends, theme.loss, 9),
    ]
    if fit.penalty.is_cardinality:
        traces[0] = marks.dots("dents", curve.whole, theme.paper, 9, theme.muted)
    inside = line[window.holds(line, 0.06)]
    rising = curve.whole[np.argsort(curve.whole[:, 0])]
    named = rising[np.abs(rising[:, 1] - 0.72 * rising[0, 1]).argmin()]
    traces = [
        *marks.given(
            *traces,
            marks.labels(named, tr("least RSS"), theme.text_colour(theme.loss), clearance=14),
        ),
        marks.line("price line", line[[0, -1]], style.colour, 2.5),
        marks.dots("answer", at, style.colour, 17, theme.paper),
        marks.labels(
            inside[len(inside) // 3 :][:1],
            tr("slope −λ", claim="price_line"),
            ink,
            "bottom left",
            clearance=10,
            bold=True,
        ),
    ]
    if dents := curve.dents(counted=fit.penalty.is_cardinality):
        low, high = max(dents, key=lambda dent: dent[1] - dent[0])
        middle = rising[np.abs(rising[:, 0] - (low + high) / 2).argmin()]
        traces.append(marks.labels(middle, tr("no λ gives this"), theme.muted, clearance=10))
    return figure(traces, window, theme, x=tr("penalty P"), y=tr("RSS above OLS’s"))
