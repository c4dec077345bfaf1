"""A fit to data in the explorer's own pictures: the map, the plane, and column subsets."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Hold, Window, figure, unheld
from explorer.plotting.mapping import map_figure, zero_zone
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.columns import ColumnCurve
from explorer.solver.penalty import Penalty
from explorer.solver.plane.shapes import ball_outline, textbook_map
from explorer.solver.studies.pairs import LogisticPair
from explorer.text import notation, tr, truncate

_NAMED_POINTS = 5
MOST_BARS = 14


def fitted_map_figure(
    ols: Array,
    coef: Array,
    names: Sequence[str],
    penalty: Penalty,
    lam: float | None,
    style: Style,
    theme: Theme,
    *,
    logistic: bool,
    hold: Hold = unheld,
) -> Figure:
    """Each feature's point, over the textbook curve at `lam` if there is one."""
    span = 1.2 * float(max(np.abs(ols).max(), np.abs(coef).max())) or 1.0
    span = hold(Window(-span, span, -span, span)).span
    points, traces = np.column_stack([ols, coef]), []
    if lam is not None:
        traces += zero_zone(penalty, lam, style, span)
        traces.append(marks.line("curve", textbook_map(penalty, lam, span), style.colour, 3))
    traces.append(
        marks.dots("features", points, theme.ink, 10 if len(ols) < 50 else 5, theme.paper, 1)
    )
    named: list[Array] = []
    for column in np.lexsort([-np.abs(ols), -np.abs(coef)])[: 2 * _NAMED_POINTS]:
        crowded = any(
            abs(points[column, 1] - other[1]) < 0.11 * span
            and abs(points[column, 0] - other[0]) < 0.5 * span
            for other in named
        )
        if len(named) < _NAMED_POINTS and not crowded:
            named.append(points[column])
            side = "top left" if coef[column] > 0 else "bottom right"
            traces.append(
                marks.labels(
                    points[column], truncate(names[column]), theme.ink, side, size=14, clearance=6
                )
            )
    title, x = tr("OLS against the fit"), tr("OLS coefficient z")
    if logistic:
        title, x = tr("Without and with the penalty"), tr("unpenalized coefficient z")
    return map_figure(
        traces, span, theme, title, x, ends=[End(notation("β = z"), span, theme.muted)]
    )


def deviance_traces(
    pair: LogisticPair, penalty: Penalty, style: Style, window: Window, theme: Theme
) -> list[Trace]:
    edge = ball_outline(penalty, pair.mle, pair.fit.t or 0.0, 3 * window.span)
    traces = [
        marks.region("ball", edge, tint(style.colour, 0.2), style.colour, 2.5),
        marks.line("inner contours", marks.joined(pair.contours[1:]), tint(theme.loss, 0.45), 1.25),
        marks.region("ellipse", pair.contours[0], tint(theme.loss, 0.05), theme.loss, 3.5),
        marks.dots("answer", pair.fit.coef, style.colour, 17, theme.paper),
    ]
    if pair.separate:
        return traces
    label = marks.labels(
        pair.mle, tr("unpenalized"), theme.ink, "top center", clearance=14, bold=True
    )
    return [*traces, marks.dots("ols", pair.mle, theme.ink, 13, theme.paper), label]


def column_error_figure(curve: ColumnCurve, k: int, style: Style, theme: Theme) -> Figure:
    """Errors are percentages of the standardized columns' whole sum of squares."""
    errors = 100 * np.array([curve.total, *(each.error for each in curve.subsets)]) / curve.total
    bound, sizes = 100 * np.append(1, curve.pca_bound / curve.total), np.arange(len(errors))
    ink, middle = theme.text_colour(style.colour), max(len(sizes) // 3, 1)
    traces = [
        marks.line("bound", np.column_stack([sizes, bound]), theme.muted, 2, "4px,3px"),
        marks.line("error", np.column_stack([sizes, errors]), style.colour, 3),
        marks.dots("sizes", np.column_stack([sizes, errors]), style.colour, 7),
        marks.dots("now", [k, errors[k]], style.colour, 17, theme.paper),
        marks.labels([middle, errors[middle]], tr("best columns"), ink, clearance=14, bold=True),
        marks.labels(
            [middle, bound[middle]], tr("PCA bound"), theme.muted, "bottom left", clearance=6
        ),
    ]
    window = Window(-0.3, sizes[-1] + 0.3, -4, 104)
    drawn = figure(
        traces,
        window,
        theme,
        x=tr("columns kept, k"),
        y=tr("error, %"),
        title=tr("What is lost"),
        whole_x=True,
    )
    # A line at zero would strike through the bound's name.
    drawn["layout"]["yaxis"]["zeroline"] = False
    return drawn


def rebuilt_figure(
    rebuilt: Array, names: Sequence[str], style: Style, theme: Theme, hold: Hold = unheld
) -> Figure:
    """A bar for each dropped column, the worst rebuilt first."""
    order = np.argsort(rebuilt)[:MOST_BARS]
    rows = int(hold(Window(0, 1, 0, max(len(order), 6))).top)
    order = order[:rows]
    heights = rows - 0.5 - np.arange(len(order))
    bars = [
        marks.box(0, rebuilt[c], y - 0.32, y + 0.32) for c, y in zip(order, heights, strict=True)
    ]
    texts = [f"{truncate(names[column])}: {rebuilt[column]:.2f}" for column in order]
    traces = [
        marks.region("rebuilt", marks.joined(bars), tint(style.colour, 0.4)),
        marks.labels(
            np.column_stack([0 * heights, heights]),
            texts,
            theme.ink,
            "middle right",
            size=14,
            clearance=8,
            pinned=True,
        ),
    ]
    title = tr("The dropped columns")
    if len(rebuilt) > MOST_BARS:
        title = tr("The {count} that are rebuilt worst", claim="rebuilt_worst", count=MOST_BARS)
    return figure(
        traces,
        Window(0, 1, 0, rows),
        theme,
        x=tr("R² on the kept columns"),
        y=tr("dropped column"),
        title=title,
        bare="y",
    )
