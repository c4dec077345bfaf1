"""How good and how sure a fit to data is, and what it predicts."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Hold, Window, figure, unheld
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array, Mask
from explorer.text import format_number, format_percent, tr, truncate

_FEWEST_BARS = 6
_MOST_NAMED = 4
# As a share of the span of the values beside them.
_ROOM_FOR_NAMES = 0.4


def _extent(*values: Array | Sequence[float]) -> tuple[float, float]:
    every = np.concatenate(values)
    every = every[np.isfinite(every)]
    margin = 0.08 * float(np.ptp(every)) or 1.0
    return float(every.min()) - margin, float(every.max()) + margin


def _cloud(
    points: Array, names: Sequence[str], window: Window, style: Style, theme: Theme
) -> list[Trace]:
    """The first points have `names`, which are written where they do not collide."""
    traces = [marks.dots("rows", points, tint(style.colour, 0.6), 8 if len(points) < 300 else 5)]
    places = (points[: len(names)] - (window.left, window.bottom)) / (window.width, window.height)
    named: list[int] = []
    for index, place in enumerate(places):
        if (
            len(named) < _MOST_NAMED
            and not (abs(places[named] - place) < (0.45, 0.07)).all(1).any()
        ):
            named.append(index)
            side = "middle right" if place[0] < 0.5 else "middle left"
            text = truncate(names[index], 18)
            traces += [
                marks.dots("named", points[index], style.colour, 9, theme.ink, 1),
                marks.labels(points[index], text, theme.ink, side, size=13, clearance=10),
            ]
    return traces


def predicted_figure(
    points: Array,
    names: Sequence[str],
    target: str,
    style: Style,
    theme: Theme,
    hold: Hold = unheld,
) -> Figure:
    """`points` are (predicted, actual)."""
    low, high = _extent(points.ravel())
    window = hold(Window(low, high, low, high))
    perfect = marks.line("perfect", [window[::2], window[1::2]], theme.muted, 1.5, "4px,3px")
    return figure(
        [perfect, *_cloud(points, names, window, style, theme)],
        window,
        theme,
        x=tr("predicted {target}", target=truncate(target)),
        y=tr("actual {target}", target=truncate(target)),
        title=tr("Held-out predictions"),
    )


def residual_figure(
    points: Array,
    names: Sequence[str],
    margin: float | None,
    target: str,
    style: Style,
    theme: Theme,
    hold: Hold = unheld,
) -> Figure:
    """`points` are (predicted, residual), and the band is a prediction interval."""
    reach = 1.12 * float(np.abs(points[:, 1]).max()) or 1.0
    window = hold(Window(*_extent(points[:, 0]), -reach, reach))
    traces = _cloud(points, names, window, style, theme)
    if margin is not None:
        band = marks.box(window.left, window.right, -margin, margin)
        traces.insert(0, marks.region("interval", band, tint(style.colour, 0.1)))
    x = tr("predicted {target}", target=truncate(target))
    return figure(traces, window, theme, x=x, y=tr("actual − predicted"), title=tr("Residuals"))


def _unit_square(traces: list[Trace], theme: Theme, x: str, y: str, title: str) -> Figure:
    diagonal = marks.line("diagonal", [[0, 0], [1, 1]], theme.muted, 1.5, "4px,3px")
    window = Window(-0.03, 1.03, -0.03, 1.03)
    return figure([diagonal, *traces], window, theme, x=x, y=y, title=title)


def roc_figure(roc: Array, style: Style, theme: Theme) -> Figure:
    traces = [
        marks.region("area", np.vstack([roc, [1, 0]]), tint(style.colour, 0.1)),
        marks.line("roc", roc, style.colour, 3),
        marks.labels([0.55, 0.55], tr("guessing"), theme.muted, "bottom right", clearance=6),
    ]
    x, y = tr("false positive rate"), tr("true positive rate")
    return _unit_square(traces, theme, x, y, tr("The ROC curve"))


def calibration_figure(groups: Array, label: str, style: Style, theme: Theme) -> Figure:
    """`groups` are (mean prediction, share of class 1, its standard error)."""
    bars = marks.joined([[[p, max(y - se, 0)], [p, min(y + se, 1)]] for p, y, se in groups])
    traces = [
        marks.line("errors", bars, tint(style.colour, 0.5), 2),
        marks.line("calibration", groups[:, :2], style.colour, 2),
        marks.dots("groups", groups[:, :2], style.colour, 11, theme.paper),
    ]
    x = tr("predicted probability of “{label}”", label=truncate(label))
    return _unit_square(traces, theme, x, tr("observed share"), tr("Calibration"))


def _heights(count: int) -> tuple[Array, int]:
    rows = max(count, _FEWEST_BARS)
    return rows - 0.5 - np.arange(count), rows


def frequency_figure(
    frequency: Array, kept: Mask, names: Sequence[str], title: str, style: Style, theme: Theme
) -> Figure:
    """A bar for each feature, in the method's colour if the fit keeps it."""
    heights, rows = _heights(len(names))
    bars = np.array(
        [marks.box(0, f, y - 0.36, y + 0.36) for f, y in zip(frequency, heights, strict=True)]
    )
    texts = [
        tr("{name}: {share}", claim="bar", name=truncate(name), share=format_percent(share))
        for name, share in zip(names, frequency, strict=True)
    ]
    starts = np.column_stack([0 * heights, heights])
    traces = [
        marks.region("kept", marks.joined(list(bars[kept])), tint(style.colour, 0.42)),
        marks.region("dropped", marks.joined(list(bars[~kept])), tint(theme.faint, 0.6)),
        marks.labels(starts, texts, theme.ink, "middle right", size=14, clearance=8, pinned=True),
    ]
    x = tr("share of resamples that keep it")
    return figure(traces, Window(0, 1, 0, rows), theme, x=x, y=tr("feature"), title=title, bare="y")


def ranges_figure(
    coef: Array,
    low: Array,
    high: Array,
    names: Sequence[str],
    x: str,
    style: Style,
    theme: Theme,
    hold: Hold = unheld,
) -> Figure:
    heights, rows = _heights(len(names))
    spans = marks.joined([[[a, y], [b, y]] for a, b, y in zip(low, high, heights, strict=True)])
    points = np.column_stack([coef, heights])
    traces = [
        marks.line("ranges", spans, tint(style.colour, 0.45), 7),
        marks.dots("zeros", points[coef == 0], theme.paper, 9, theme.muted, 1.5),
        marks.dots("coefficients", points[coef != 0], style.colour, 12, theme.paper, 1.5),
    ]
    # The names stand inside the frame, where each is pinned to its own range or else left out.
    least, most = _extent(low, high, coef, [0])
    window = hold(Window(least - _ROOM_FOR_NAMES * (most - least), most, 0, rows))
    starts = np.column_stack([np.full(len(names), window.left), heights])
    texts = [truncate(name, 20) for name in names]
    traces.append(
        marks.labels(starts, texts, theme.ink, "middle right", size=14, clearance=8, pinned=True)
    )
    title = tr("The middle 90% of resamples")
    return figure(traces, window, theme, x=x, y=tr("feature"), title=title, bare="y")


def prediction_figure(
    counts: Array,
    edges: Array,
    predicted: Array,
    target: str,
    style: Style,
    theme: Theme,
    hold: Hold = unheld,
) -> Figure:
    """`predicted` is (value, low, high), over a histogram of the fitted rows' targets."""
    value, low, high = predicted
    top = 1.3 * float(counts.max())
    window = hold(Window(*_extent(edges, predicted), 0, top))
    bars = marks.joined(
        [marks.box(a, b, 0, n) for a, b, n in zip(edges, edges[1:], counts, strict=False)]
    )
    traces = [marks.region("fitted rows", bars, tint(theme.faint, 0.6), theme.paper, 1)]
    if np.isfinite(low):
        traces += [
            marks.region("interval", marks.box(low, high, 0, 0.87 * top), tint(style.colour, 0.15)),
            marks.line("span", [[low, 0.87 * top], [high, 0.87 * top]], style.colour, 4),
        ]
    traces += _marked([value, 0.87 * top], format_number(value, 4), "top center", style, theme)
    title = tr("The prediction among the fitted rows")
    return figure(traces, window, theme, x=truncate(target, 40), y=tr("rows"), title=title)


def probability_figure(
    score: float, label: str, style: Style, theme: Theme, hold: Hold = unheld
) -> Figure:
    reach = max(6, 1.2 * abs(score))
    scores = np.append(np.linspace(-reach, reach, 301), score)
    curve = np.column_stack([scores, np.exp(-np.logaddexp(0, -scores))])
    side = "top left" if score < 0 else "bottom right"
    traces = [marks.line("curve", curve[:-1], theme.muted, 2)]
    traces += _marked(curve[-1], format_percent(curve[-1, 1]), side, style, theme)
    y = tr("probability of “{label}”", label=truncate(label))
    window = hold(Window(-reach, reach, 0, 1.05))
    return figure(traces, window, theme, x=tr("log-odds"), y=y, title=tr("The prediction"))


def _marked(
    at: Array | list[float], text: str, side: str, style: Style, theme: Theme
) -> list[Trace]:
    ink = theme.text_colour(style.colour)
    return [
        marks.line("drop", [[at[0], 0], list(at)], style.colour, 2),
        marks.dots("prediction", at, style.colour, 17, theme.paper),
        marks.labels(at, text, ink, side, size=18, clearance=18, bold=True),
    ]
