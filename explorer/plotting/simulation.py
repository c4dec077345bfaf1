"""Pictures of how fits vary from one data set to the next."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Hold, Window, figure, log_window
from explorer.plotting.plane import plane_figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.studies.simulation import ErrorParts
from explorer.text import coef_name, format_number, tr


def cloud_figure(
    coefs: Array,
    behind: Array | None,
    truth: Array,
    window: Window,
    style: Style,
    title: str,
    theme: Theme,
) -> Figure:
    """The first two coefficients of each fit, over OLS's faint ones if those are `behind`.

    The truth is a crosshair and the mean a ring, so that neither hides a small cloud.
    """
    half, mean, ink = window.width / 2, coefs[:, :2].mean(axis=0), theme.text_colour(theme.loss)
    x, y = truth[:2]
    crosshair = [[[window.left, y], [window.right, y]], [[x, window.bottom], [x, window.top]]]
    # The mean's name stands clear of the cloud, at the end of a thin line.
    below = np.maximum(mean - 0.42 * half, truth[:2] - 0.7 * half)
    faint = np.empty((0, 2)) if behind is None else behind[window.holds(behind), :2]
    traces = [
        marks.dots("ols estimates", faint, tint(theme.muted, 0.2), 5),
        *marks.given(
            marks.line("truth", marks.joined(crosshair), theme.loss, 1.25),
            marks.labels([window.right, y], tr("truth"), ink, "top left", clearance=6, bold=True),
        ),
        *marks.of(style, marks.dots("estimates", coefs[:, :2], tint(style.colour, 0.7), 6)),
        marks.labels(
            [[window.right, window.bottom]] * (behind is not None),
            tr("grey: OLS"),
            theme.muted,
            "top left",
            size=14,
            clearance=6,
        ),
        marks.line("to mean", [mean, below], theme.ink, 1),
        marks.dots("mean", mean, "rgba(0,0,0,0)", 13, theme.ink),
        marks.labels(below, tr("mean"), theme.ink, "bottom left", bold=True),
    ]
    drawn = plane_figure(traces, window, theme, title, posed_title=style.label)
    for axis in ("xaxis", "yaxis"):
        drawn["layout"][axis]["zerolinecolor"] = theme.faint
    return drawn


def tradeoff_figure(
    x: Array,
    parts: ErrorParts,
    ols: float,
    top: float,
    kind: type[Penalty],
    theme: Theme,
    hold: Hold,
) -> Figure:
    """The strength x rises to the right: it is λ, or the number of features that a subset drops."""
    style, ink = theme.style(kind), theme.text_colour(theme.style(kind).colour)
    window = hold(
        Window(x.min(), x.max(), 0, top) if kind.is_cardinality else log_window(x, 0, top)
    )
    best = int(parts.total.argmin())
    rising = int(np.where(parts.bias2 < 0.45 * window.top, x, -np.inf).argmax())
    named = [marks.labels([window.left, ols], tr("OLS"), theme.muted, size=14, clearance=6)]
    if ols > window.top:
        middle, text = float(np.median(x)), tr("OLS: {error}", claim="ols_label", error=ols)
        named = [
            marks.dots("ols level", [middle, ols], theme.muted, 9),
            marks.labels(
                [middle, window.top], text, theme.muted, "bottom left", size=14, clearance=10
            ),
        ]
    traces = [
        marks.line("ols", [[window.left, ols], [window.right, ols]], theme.faint, 1.5),
        marks.line("variance", np.column_stack([x, parts.variance]), theme.muted, 2, "2px,3px"),
        marks.line("bias2", np.column_stack([x, parts.bias2]), theme.loss, 2),
        *marks.of(
            style,
            marks.line("total", np.column_stack([x, parts.total]), style.colour, 4),
            marks.dots("best", [x[best], parts.total[best]], style.colour, 13, theme.paper),
        ),
        *named,
        marks.labels(
            [x[best], parts.total[best]], tr("total"), ink, "top center", clearance=16, bold=True
        ),
        marks.labels(
            [x.max(), parts.variance[x.argmax()]],
            tr("variance"),
            theme.muted,
            "top left",
            size=14,
            clearance=8,
        ),
        marks.labels(
            [x[rising], parts.bias2[rising]],
            tr("bias²"),
            theme.text_colour(theme.loss),
            "bottom right",
            size=14,
            clearance=4,
        ),
    ]
    counts = kind.is_cardinality
    name = tr("features dropped") if counts else tr("penalty λ")
    return figure(
        traces,
        window,
        theme,
        x=name,
        y=tr("error"),
        title=style.label,
        log_x=not counts,
        whole_x=counts,
    )


def ranking_figure(
    ranked: Sequence[tuple[int, Style, Array]], room: int, theme: Theme, hold: Hold
) -> Figure:
    """A row for each (place, method, errors): their median, middle half and middle four fifths.

    There is `room` for so many rows, so that leaving a method out moves no other.
    """
    spreads = [np.quantile(errors, [0.1, 0.25, 0.5, 0.75, 0.9]) for *_, errors in ranked]
    # One wild method may run off the edge, or it would flatten all the others.
    ends = sorted(q[4] for q in spreads)
    right = 1.05 * min(ends[-1], 2 * ends[len(ends) // 3] or ends[-1]) or 1.0
    window, traces = hold(Window(0, right, 0.5, room + 0.75)), []
    for row, ((place, style, _), q) in enumerate(zip(ranked, spreads, strict=True)):
        y, ink = room - row, theme.text_colour(style.colour)
        text = tr(
            "{place}. {method}: {error}", claim="place", place=place, method=style.label, error=q[2]
        )
        half = marks.box(q[1], q[3], y - 0.14, y + 0.14)
        traces += marks.of(
            style,
            marks.line("range", [[q[0], y], [q[4], y]], style.colour, 2),
            marks.region("half", half, tint(style.colour, 0.35)),
            marks.dots("median", [q[2], y], style.colour, 18, theme.paper),
        )
        at = [min(q[1], 0.75 * window.right), y + 0.17]
        traces.append(marks.labels(at, text, ink, size=17, bold=True, clearance=4))
    return figure(
        traces, window, theme, x=tr("prediction error"), y=tr("method, by rank"), bare="y"
    )


def kept_figure(
    rows: Sequence[tuple[Style, Array]], room: int, truth: Sequence[float], theme: Theme
) -> Figure:
    """A row of bars for each method, over shading that marks the features with a real effect."""
    count, top = len(truth), room + 0.4
    real = [marks.box(j + 0.5, j + 1.5, 0, top) for j in np.flatnonzero(truth)]
    traces = marks.given(marks.region("real", marks.joined(real), tint(theme.loss, 0.1)))
    ends = [End(tr("true β"), top - 0.2, theme.text_colour(theme.loss))]
    for place, (style, shares) in enumerate(rows):
        base = room - place - 1
        bars = [marks.box(j + 0.68, j + 1.32, base, base + 0.8 * s) for j, s in enumerate(shares)]
        full = [marks.box(j + 0.68, j + 1.32, base, base + 0.8) for j in range(count)]
        traces.append(marks.region("full", marks.joined(full), tint(theme.muted, 0.1)))
        traces += marks.of(style, marks.region(style.label, marks.joined(bars), style.colour))
        scale = [(0.66, base + 0.04), (0.66, base + 0.78)]
        traces.append(
            marks.labels(scale, ["0", "100"], theme.muted, "middle left", size=11, pinned=True)
        )
        if count <= 12:
            tops = [(j + 1, base + 0.8 * share) for j, share in enumerate(shares) if 0 < share < 1]
            written = [f"{100 * share:.0f}" for share in shares if 0 < share < 1]
            traces.append(
                marks.labels(tops, written, theme.ink, "top center", size=14, pinned=True)
            )
        ends.append(End(style.label, base + 0.4, theme.text_colour(style.colour)))
    spots = [(j + 1, top - 0.2) for j in range(count)]
    texts = [format_number(value, 2) for value in truth]
    size = 15 if count <= 16 else 11
    traces += marks.given(marks.labels(spots, texts, ends[0].colour, "middle center", size=size))
    # The rows' scales stand to the left of the first bars.
    window = Window(0.5 - 0.06 * count, count + 0.5, 0, top)
    x, y = tr("feature"), tr("how often it is kept, in %")
    drawn = figure(traces, window, theme, x=x, y=y, ends=ends, bare="y", whole_x=True)
    drawn["layout"]["xaxis"]["zeroline"] = False
    return drawn


def observations_figure(
    points: Array, row: int, slopes: Sequence[tuple[Style, float]], window: Window, theme: Theme
) -> Figure:
    """y against the first feature, with each method's fit where the second is at its mean.

    The observation `row` is the one that moves, and the last of `slopes` is the boldest.
    """
    moved, centre = points[row], points.mean(axis=0)
    rail = [[moved[0], window.bottom], [moved[0], window.top]]
    traces, ends = marks.given(marks.line("rail", rail, theme.faint, 1.5, "3px,3px")), []
    for place, (style, slope) in enumerate(slopes, 1):
        fitted = centre + np.outer(np.array(window[:2]) - centre[0], (1, slope))
        width = 5 if place == len(slopes) else 2
        traces += marks.of(style, marks.line("fit", fitted, style.colour, width))
        ends.append(End(style.label, fitted[1, 1], theme.text_colour(style.colour)))
    traces += marks.given(
        marks.dots("others", np.delete(points, row, axis=0), theme.muted, 8),
        marks.dots("moved", moved, theme.loss, 15, theme.paper),
    )
    return figure(traces, window, theme, x=tr("feature x₁"), y=tr("target y"), ends=ends)


def influence_figure(
    fits: Sequence[tuple[Style, Array, Array]], index: int, y: float, theme: Theme, hold: Hold
) -> Figure:
    """One coefficient against the moved observation. A fit is (style, its sweep, its value now).

    The last is the boldest. All are solid, so that a gap is a jump.
    """
    heights = fits[0][1][:, 0]
    values = np.concatenate([sweep[:, 1:] for _, sweep, _ in fits])
    low, high = min(np.floor(np.nanmin(values) - 0.1), -1), max(np.ceil(np.nanmax(values)), 4)
    window = hold(Window(heights[0], heights[-1], low, high))
    traces = [marks.line("now", [[y, window.bottom], [y, window.top]], theme.faint, 1.5, "3px,3px")]
    for place, (style, sweep, _) in enumerate(fits, 1):
        curve, width = sweep[:, [0, index + 1]], 5 if place == len(fits) else 2
        traces += marks.of(style, marks.line(style.label, curve, style.colour, width))
    traces += [
        marks.dots("value", [y, now[index]], s.colour, 14, theme.paper) for s, _, now in fits
    ]
    ends = [End(s.label, sweep[-1, index + 1], theme.text_colour(s.colour)) for s, sweep, _ in fits]
    return figure(traces, window, theme, x=tr("the observation’s y"), y=coef_name(index), ends=ends)
