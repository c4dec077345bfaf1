"""Pictures of how fits vary from one data set to the next."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Window, figure, log_window
from explorer.plotting.plane import plane_figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalties.base import Penalty
from explorer.solver.studies.simulation import ErrorParts
from explorer.text import coef_name, format_number


def cloud_figure(coefs: Array, truth: Array, style: Style, title: str, theme: Theme) -> Figure:
    """The axes depend on the truth alone, so the cloud is seen to grow and shrink."""
    (x, y), half = truth[:2], max(5.0, 1.2 * np.abs(truth[:2]).max())
    mean = coefs[:, :2].mean(axis=0)
    traces = [
        marks.dots("estimates", coefs[:, :2], tint(style.colour, 0.55), 6),
        marks.dots("mean", mean, theme.ink, 11, theme.paper),
        marks.dots("truth", truth[:2], theme.loss, 13, theme.paper, symbol="diamond"),
        marks.labels(mean, "mean", theme.ink, "bottom left", clearance=12, bold=True),
        marks.labels(truth[:2], "truth", theme.text_colour(theme.loss), clearance=12, bold=True),
    ]
    return plane_figure(traces, Window(x - half, x + half, y - half, y + half), theme, title)


def tradeoff_figure(
    strengths: Array, parts: ErrorParts, ols: float, top: float, kind: type[Penalty], theme: Theme
) -> Figure:
    """Strength rises to the right, so a subset's size is shown as the features that it drops."""
    style, ink = theme.style(kind), theme.text_colour(theme.style(kind).colour)
    x = strengths.max() - strengths if kind.is_cardinality else strengths
    window = Window(x.min(), x.max(), 0, top) if kind.is_cardinality else log_window(x, 0, top)
    best = int(parts.total.argmin())
    rising = int(np.where(parts.bias2 < 0.45 * top, x, -np.inf).argmax())
    weakest = int(x.argmin())
    traces = [
        marks.line("ols", [[x.min(), ols], [x.max(), ols]], theme.faint, 1.5),
        marks.line("variance", np.column_stack([x, parts.variance]), theme.muted, 2, "2px,3px"),
        marks.line("bias2", np.column_stack([x, parts.bias2]), theme.loss, 2),
        marks.line("total", np.column_stack([x, parts.total]), style.colour, 4),
        marks.dots("best", [x[best], parts.total[best]], style.colour, 13, theme.paper),
        marks.labels([x[weakest], ols], "OLS", theme.muted, size=14, clearance=6),
        marks.labels(
            [x[best], parts.total[best]], "total", ink, "top center", clearance=16, bold=True
        ),
        marks.labels(
            [x.max(), parts.variance[x.argmax()]],
            "variance",
            theme.muted,
            "top left",
            size=14,
            clearance=8,
        ),
        marks.labels(
            [x[rising], parts.bias2[rising]],
            "bias²",
            theme.text_colour(theme.loss),
            "bottom right",
            size=14,
            clearance=4,
        ),
    ]
    name = "features dropped" if kind.is_cardinality else "λ"
    drawn = figure(traces, window, theme, x=name, title=style.label, log_x=not kind.is_cardinality)
    if kind.is_cardinality:
        drawn["layout"]["xaxis"]["dtick"] = 1 + len(x) // 8
    return drawn


def ranking_figure(ranked: Sequence[tuple[Style, Array]], theme: Theme) -> Figure:
    """A row for each method: its errors' median, middle half and middle four fifths."""
    spreads = [np.quantile(errors, [0.1, 0.25, 0.5, 0.75, 0.9]) for _, errors in ranked]
    right = 1.05 * min(max(q[4] for q in spreads), 2 * max(q[2] for q in spreads) + spreads[0][4])
    traces = []
    for place, ((style, _), q) in enumerate(zip(ranked, spreads, strict=True)):
        y, text = len(ranked) - place, f"{place + 1}. {style.label}: {format_number(q[2])}"
        traces += [
            marks.line("range", [[q[0], y], [q[4], y]], style.colour, 2),
            marks.region(
                "half", marks.box(q[1], q[3], y - 0.14, y + 0.14), tint(style.colour, 0.35)
            ),
            marks.dots("median", [q[2], y], style.colour, 18, theme.paper),
            marks.labels(
                [q[1], y + 0.17], text, theme.text_colour(style.colour), size=17, bold=True
            ),
        ]
    name = "prediction error: median, middle half and middle 80% of the data sets"
    return figure(traces, Window(0, right, 0.5, len(ranked) + 0.75), theme, x=name, bare="y")


def kept_figure(
    rows: Sequence[tuple[Style, Array]], truth: Sequence[float], theme: Theme
) -> Figure:
    """A row of bars for each method, over shading that marks the features with a real effect."""
    count, top = len(truth), len(rows) + 0.4
    real = [marks.box(j + 0.5, j + 1.5, 0, top) for j in np.flatnonzero(truth)]
    traces = [marks.region("real", marks.joined(real), tint(theme.loss, 0.1))]
    ends = [End("true β", top - 0.2, theme.text_colour(theme.loss))]
    for place, (style, shares) in enumerate(rows):
        base = len(rows) - place - 1
        bars = [marks.box(j + 0.68, j + 1.32, base, base + 0.8 * s) for j, s in enumerate(shares)]
        full = [marks.box(j + 0.68, j + 1.32, base, base + 0.8) for j in range(count)]
        traces.append(marks.region("full", marks.joined(full), tint(theme.muted, 0.1)))
        traces.append(marks.region(style.label, marks.joined(bars), style.colour))
        ends.append(End(style.label, base + 0.4, theme.text_colour(style.colour)))
    spots = [(j + 1, top - 0.2) for j in range(count)]
    texts = [format_number(value, 2) for value in truth]
    traces.append(marks.labels(spots, texts, ends[0].colour, "middle center", bold=True))
    return figure(traces, Window(0.5, count + 0.5, 0, top), theme, x="feature", ends=ends, bare="y")


def observations_figure(others: Array, moved: Array, window: Window, theme: Theme) -> Figure:
    rail = [[moved[0], window.bottom], [moved[0], window.top]]
    traces = [
        marks.line("rail", rail, theme.faint, 1.5, "3px,3px"),
        marks.dots("others", others, theme.muted, 8),
        marks.dots("moved", moved, theme.loss, 15, theme.paper),
    ]
    return figure(traces, window, theme, x="first feature", y="y", title="The data")


def influence_figure(
    fits: Sequence[tuple[Style, Array, Array]], index: int, y: float, theme: Theme
) -> Figure:
    """One coefficient against the moved observation. A fit is (style, its sweep, its value now)."""
    heights = fits[0][1][:, 0]
    traces = [marks.line("now", [[y, -1], [y, 4]], theme.faint, 1.5, "3px,3px")]
    for style, sweep, _ in fits:
        traces.append(
            marks.line(style.label, sweep[:, [0, index + 1]], style.colour, 3, style.dash)
        )
    traces += [
        marks.dots("value", [y, now[index]], s.colour, 14, theme.paper) for s, _, now in fits
    ]
    ends = [End(s.label, sweep[-1, index + 1], theme.text_colour(s.colour)) for s, sweep, _ in fits]
    window = Window(heights[0], heights[-1], -1, 4)
    return figure(traces, window, theme, x="the observation’s y", title=coef_name(index), ends=ends)
