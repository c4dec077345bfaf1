"""A fit to data along its strengths: the coefficients, and the cross-validated error."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Hold, Window, figure, log_window, text_width, unheld
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, blend, tint
from explorer.solver.arrays import Array, Index
from explorer.solver.validation.cross_validation import CrossValidation
from explorer.text import tr, truncate

MOST_CURVES = 60
MOST_NAMES = 12
_MOST_FITS, _MOST_BARS = 400, 30
# Keeps a marker at the weakest λ clear of the frame.
_ROOM = 1.15
# The curves' usual width in pixels, and the share of it that leads from a curve to its name.
_PIXELS, _LEADER = 290, 0.07
_FEATURE_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#C4609B", "#C98A00", "#7A52C7", "#2E9BD6")


@dataclass(frozen=True)
class PathAxis:
    """Where each fit of a path lies on the horizontal axis. A `log` axis has λ, rising."""

    title: str
    places: Array
    now: float
    log: bool = False
    knots: Array | None = None
    whole: bool = False
    # Written beside the marker.
    label: str = ""

    def window(self, heights: Array) -> Window:
        low, high = float(heights.min()), float(heights.max())
        margin = 0.07 * (high - low) or 1.0
        if not self.log:
            return Window(0, 1.02 * float(self.places.max()) or 1.0, low - margin, high + margin)
        weakest, strongest, *_ = log_window(self.places, 0, 0)
        return Window(weakest / _ROOM, 1.1 * strongest, low - margin, high + margin)

    def within(self, place: Array | float) -> Array:
        """λ = 0 has no place on a log axis, and is shown at its end."""
        window = self.window(np.zeros(1))
        return np.asarray(np.clip(place, window.left * _ROOM, window.right))

    def beyond(self, window: Window, share: float) -> float:
        """The place that lies this share of the window's width past the end nearest to OLS."""
        if self.log:
            return float(window.left * (window.left / window.right) ** share)
        return window.right + share * window.width

    def marker(self, window: Window, theme: Theme) -> Trace:
        x = float(self.within(self.now))
        return marks.line("now", [[x, window.bottom], [x, window.top]], theme.ink, 1.5)


@dataclass(frozen=True)
class Curves:
    """As much of a path as can be drawn in a frame: some of its fits, and its largest features."""

    # Every feature, by the area under its path, which favours those that enter early.
    order: Index
    fits: Index
    coefs: Array
    # Where, among `fits`, the features in use change.
    changes: Index

    @classmethod
    def of(cls, coefs: Array) -> "Curves":
        order = np.argsort(-np.abs(coefs).sum(axis=0), kind="stable")
        fits = np.unique(np.linspace(0, len(coefs) - 1, _MOST_FITS).round().astype(int))
        return cls(order, fits, coefs[np.ix_(fits, order[:MOST_CURVES])], _changes(coefs[fits]))


def _changes(coefs: Array) -> Index:
    return 1 + np.flatnonzero(np.diff(coefs != 0, axis=0).any(axis=1))


def _through(along: PathAxis, curves: Curves, now: Array) -> tuple[Array, Array, Index]:
    """The places, coefficients and breaks of a path that jumps, with the present fit among them.

    Between two of its fits, such a path can leap away and come back.
    """
    places = along.places[curves.fits]
    if along.now in places:
        return places, curves.coefs, curves.changes
    at = np.count_nonzero(places > along.now if along.log else places < along.now)
    coefs = np.insert(curves.coefs, at, now[curves.order[:MOST_CURVES]], axis=0)
    elsewhere = curves.changes[curves.changes != at]
    breaks = np.union1d(elsewhere + (elsewhere > at), _changes(coefs))
    return np.insert(places, at, along.now), coefs, breaks


def feature_colour(rank: int, theme: Theme) -> str:
    if rank >= MOST_NAMES:
        return theme.faint
    colour = _FEATURE_COLOURS[rank % len(_FEATURE_COLOURS)]
    deeper = rank >= len(_FEATURE_COLOURS)
    return blend(colour, theme.ink, 0.5) if deeper else blend(colour, "#FFFFFF", theme.lift)


def path_figure(
    along: PathAxis,
    curves: Curves,
    now: Array,
    names: Sequence[str],
    *,
    jumps: bool,
    y: str,
    theme: Theme,
    hold: Hold = unheld,
    hold_with_names: Hold = unheld,
) -> Figure:
    """Where the path `jumps`, it is broken wherever the features in use change.

    So is a long way from the grid's last fit to OLS, as with features of very different sizes,
    and the way to a budget that lies beyond the path's end.
    """
    order, window = curves.order[:MOST_CURVES], hold(along.window(np.append(curves.coefs, 0)))
    smooth = along.places[curves.fits], curves.coefs, curves.changes[:0]
    beyond = not along.log and along.now > along.places[-1]
    places, coefs, gaps = _through(along, curves, now) if jumps or beyond else smooth
    x = along.within(places)
    far = not along.log and along.knots is None and np.ptp(x[-2:]) > 0.1 * x[-1]
    if not jumps and (far or beyond):
        gaps = np.array([len(x) - 1])
    traces = []
    if along.knots is not None and len(along.knots) <= MOST_CURVES:
        uprights = [[[k, window.bottom], [k, window.top]] for k in along.within(along.knots)]
        traces.append(marks.line("knots", marks.joined(uprights), tint(theme.faint, 0.6), 1))
    for rank in reversed(range(len(order))):
        colour, curve = feature_colour(rank, theme), np.column_stack([x, coefs[:, rank]])
        if jumps or len(gaps):
            traces.append(marks.line("leaps", curve, tint(colour, 0.35), 1, "2px,3px"))
        if jumps:
            traces.append(marks.dots("fits", curve, colour, 6))
        width = 2.25 if rank < MOST_NAMES else 1
        traces.append(marks.line("path", np.insert(curve, gaps, np.nan, axis=0), colour, width))
    traces.append(along.marker(window, theme))
    for rank, column in enumerate(order[:MOST_NAMES]):
        at = [along.within(along.now), now[column]]
        traces.append(marks.dots("value", at, feature_colour(rank, theme), 10, theme.paper, 1.5))
    if along.label:
        place = float(along.within(along.now))
        side = "bottom right" if place < 0.55 * window.right else "bottom left"
        traces.append(
            marks.labels([place, window.top], along.label, theme.ink, side, size=14, clearance=6)
        )
    texts = [truncate(names[column], 20) for column in order[:MOST_NAMES]]
    traces += _names(along, window, float(x[-1]), coefs[-1], texts, theme)
    edge = along.beyond(window, _LEADER + (10 + max(map(text_width, texts))) / _PIXELS)
    widened = window._replace(left=edge) if along.log else window._replace(right=edge)
    title = tr("The coefficients’ paths")
    if len(names) > MOST_CURVES:
        title = tr(
            "The {shown} largest paths of {all:,}", claim="paths", shown=MOST_CURVES, all=len(names)
        )
    return figure(
        traces,
        hold_with_names(widened),
        theme,
        x=along.title,
        y=y,
        title=title,
        log_x=along.log,
        whole_x=along.whole,
    )


def _names(
    along: PathAxis, window: Window, x: float, ends: Array, texts: list[str], theme: Theme
) -> list[Trace]:
    """Names must move apart where curves end close together, so a line joins each to its curve."""
    gap = window.height * min(0.055, 1 / (len(texts) + 1))
    heights = marks.spread(
        list(ends[: len(texts)]), gap, window.bottom + gap / 2, window.top - gap / 2
    )
    place, side = along.beyond(window, _LEADER), "middle left" if along.log else "middle right"
    traces = []
    for rank, (text, height) in enumerate(zip(texts, heights, strict=True)):
        colour = feature_colour(rank, theme)
        traces += [
            marks.line("leader", [[x, ends[rank]], [place, height]], tint(colour, 0.7), 1),
            marks.labels(
                [place, height],
                text,
                theme.text_colour(colour),
                side,
                size=14,
                clearance=3,
                pinned=True,
            ),
        ]
    return traces


def validation_figure(
    along: PathAxis, cv: CrossValidation, style: Style, y: str, theme: Theme, hold: Hold = unheld
) -> Figure:
    x, low, high = along.within(along.places), cv.mean - cv.se, cv.mean + cv.se
    # Wide data can fit absurdly badly near OLS, which would flatten the part that matters.
    window = hold(along.window(np.append(low.min(), min(high.max(), 2.5 * high[0]))))
    across = np.log(x) if along.log else x
    spaced = np.abs(across - np.linspace(across[0], across[-1], _MOST_BARS)[:, None]).argmin(axis=1)
    thinned = np.unique([*spaced, cv.best, cv.best_1se])
    way = np.abs(across - across[0]) / (abs(across[-1] - across[0]) or 1)
    bars = marks.joined([[[x[i], low[i]], [x[i], high[i]]] for i in thinned])
    limit = [[window.left, high[cv.best]], [window.right, high[cv.best]]]
    best, sparing = ((x[i], cv.mean[i]) for i in (cv.best, cv.best_1se))
    ink = theme.text_colour(style.colour)
    weaker, stronger = ("left", "right") if along.log else ("right", "left")
    traces = [
        marks.line("limit", limit, theme.muted, 1, "3px,3px"),
        marks.line("bars", bars, tint(style.colour, 0.4), 1.5),
        marks.line("mean", np.column_stack([x, cv.mean]), style.colour, 3),
        along.marker(window, theme),
        marks.dots("one se", sparing, theme.paper, 12, style.colour, 3, "diamond"),
        marks.dots("minimum", best, style.colour, 14, theme.paper),
        marks.labels(
            sparing,
            tr("1 s.e."),
            ink,
            f"top {weaker}" if way[cv.best_1se] < 0.2 else f"bottom {stronger}",
            clearance=12,
            bold=True,
        ),
        marks.labels(
            best,
            tr("minimum"),
            ink,
            f"bottom {stronger if way[cv.best] > 0.7 else weaker}",
            clearance=12,
            bold=True,
        ),
    ]
    return figure(
        traces,
        window,
        theme,
        x=along.title,
        y=y,
        title=tr("Cross-validation"),
        log_x=along.log,
        whole_x=along.whole,
    )
