"""A Plotly figure round a list of traces, on axes that hold still."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np

from explorer.plotting.marks import Trace, dots, given, labels, plain, spread
from explorer.plotting.theme import FONT, Theme
from explorer.solver.arrays import Array, Mask
from explorer.text import translate

Figure = dict[str, Any]


class Window(NamedTuple):
    """The part of the plane that a figure shows."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def span(self) -> float:
        """The largest coordinate in view."""
        return max(map(abs, self))

    def holds(self, points: Array, margin: float = 0.0) -> Mask:
        x, y = points[..., 0], points[..., 1]
        dx, dy = margin * self.width, margin * self.height
        across = (x >= self.left + dx) & (x <= self.right - dx)
        return across & (y >= self.bottom + dy) & (y <= self.top - dy)

    def clamp(self, point: Array | tuple[float, float]) -> Array:
        return np.asarray(np.clip(point, (self.left, self.bottom), (self.right, self.top)))


# Given the axes that would fit a figure, it returns those to draw on.
Hold = Callable[[Window], Window]


def unheld(fitted: Window) -> Window:
    """The `Hold` of a figure that never moves, as in a report."""
    return fitted


def log_window(x: Array, bottom: float, top: float) -> Window:
    """Round the positive values of x, and at least a factor of ten wide."""
    usable = x[(x > 0) & np.isfinite(x)]
    right = float(usable.max(initial=0)) or 1.0
    return Window(min(float(usable.min(initial=right)), right / 10), right, bottom, top)


class End(NamedTuple):
    """A curve's name, written in the right margin at the height where the curve ends."""

    text: str
    height: float
    colour: str


def text_width(text: str) -> int:
    """Roughly, in pixels at a label's size."""
    return sum(14 if east_asian_width(char) in "WF" else 7 for char in translate(text))


def round_up(value: float) -> float:
    """The next of a few round numbers a decade, so that axes which follow data seldom move."""
    decade = 10.0 ** np.floor(np.log10(value))
    return float(
        next(step for step in (1, 1.5, 2, 3, 5, 8, 10, 15) if step * decade >= value) * decade
    )


def _arrows(trace: Trace, window: Window, theme: Theme) -> list[Trace]:
    """At the edge, an arrow for each of a trace's dots that lies beyond the axes."""
    (left, right), (bottom, top) = sorted(window[:2]), sorted(window[2:])
    sides = ("left", "right") if window.width > 0 else ("right", "left")
    tips: dict[str, list[tuple[float, float]]] = {}
    for x, y in zip(trace["x"].tolist(), trace["y"].tolist(), strict=True):
        if x < left or x > right or y < bottom or y > top:
            way = "up" if y > top else "down" if y < bottom else sides[int(x > right)]
            tips.setdefault(way, []).append((min(max(x, left), right), min(max(y, bottom), top)))
    marker = trace["marker"]
    colour = marker["line"]["color"] if marker["color"] == theme.paper else marker["color"]
    name, size = f"{trace['name']} beyond", min(marker["size"] + 3, 16)
    kept = {key: trace[key] for key in ("meta", "legendgroup") if key in trace}
    return [dots(name, at, colour, size, symbol=f"arrow-{way}") | kept for way, at in tips.items()]


def figure(
    traces: list[Trace],
    window: Window,
    theme: Theme,
    *,
    x: str = "",
    y: str = "",
    title: str = "",
    equal: bool = False,
    ends: Sequence[End] = (),
    log_x: bool = False,
    bare: str = "",
    posed_title: str | None = None,
    compact: bool = False,
    whole_x: bool = False,
) -> Figure:
    """With `equal`, a unit has one length on both axes, whatever shape the figure is given.

    `bare` names the axes that have no scale. `posed_title` replaces a title that gives the answer
    away, while that is hidden. A `compact` figure writes its axes' names inside the frame, to
    spare the margins. With `whole_x`, the horizontal axis has ticks on whole numbers only.

    A dot that lies beyond the axes gets an arrow at their edge.
    """

    def axis(name: str, low: float, high: float) -> dict[str, Any]:
        return {
            "range": [low, high],
            "title": {"text": plain(name), "standoff": 6, "font": {"size": 15, "color": theme.ink}},
            "fixedrange": True,
            "constrain": "domain",
            "showgrid": False,
            "zerolinecolor": theme.muted,
            "zerolinewidth": 1,
            "showline": True,
            "mirror": True,
            "linecolor": theme.faint,
            "ticks": "outside",
            "ticklen": 4,
            "tickcolor": theme.faint,
            "nticks": 8,
            "exponentformat": "B" if 1e3 <= max(abs(low), abs(high)) < 1e12 else "power",
            "automargin": False,
        }

    gap = window.height * min(0.055, 1 / (len(ends) + 1))
    heights = spread([end.height for end in ends], gap, window.bottom, window.top - gap / 3)
    names = [
        labels([window.right, height], end.text, end.colour, "middle right", size=14, clearance=6)
        for end, height in zip(ends, heights, strict=True)
    ]
    if compact:
        names += given(
            labels([window.right, 0], x, theme.ink, "bottom left", clearance=6),
            labels([0, window.top], y, theme.ink, "bottom left", clearance=6),
        )
        x = y = ""
    right = max((14 + text_width(end.text) for end in ends), default=3 if compact else 12)
    long_ticks = max(abs(window.bottom), abs(window.top)) >= 1000 or window.height < 0.4
    layout: dict[str, Any] = {
        "xaxis": axis(x, window.left, window.right),
        "yaxis": axis(y, window.bottom, window.top) | ({"scaleanchor": "x"} if equal else {}),
        "title": {
            "text": plain(title),
            "font": {"size": 18, "color": theme.ink},
            "xref": "paper",
            "x": 0.5,
        },
        "margin": {
            "l": (54 if y else 31 if compact else 34) + 20 * long_ticks,
            "r": right,
            "t": 34 if title else 8,
            "b": 46 if x else 26,
        },
        "font": {"family": FONT, "size": 13, "color": theme.muted, "shadow": theme.halo},
        "paper_bgcolor": theme.paper,
        "plot_bgcolor": theme.paper,
        "showlegend": False,
    }
    if posed_title is not None:
        layout["meta"] = {"posed_title": plain(posed_title)}
    if whole_x:
        layout["xaxis"] |= {"tick0": 0, "dtick": 1 + int(abs(window.width)) // 13}
    if log_x:
        decades = np.log10([window.left, window.right])
        step = int(np.ceil(abs(decades[1] - decades[0]) / 5))
        layout["xaxis"] |= {
            "type": "log",
            "range": decades.tolist(),
            "dtick": step,
        }
        if np.abs(decades).max() < 5:
            layout["xaxis"]["tickformat"] = "~g"
    for side in bare:
        layout[f"{side}axis"] |= {"showticklabels": False, "ticks": "", "zeroline": False}
        layout[f"{side}axis"]["showline"] = len(bare) == 1
    dotted = (trace for trace in traces if trace["mode"] == "markers")
    arrows = [arrow for trace in dotted for arrow in _arrows(trace, window, theme)]
    return {"data": traces + arrows + names, "layout": layout}
