"""A flat Plotly figure of `plotting/axes.py` and `plotting/marks.py`, as plain values."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import unescape
from typing import Any, NamedTuple

import numpy as np

from explorer.plotting.axes import Figure
from explorer.plotting.drawing.words import Words, width
from explorer.solver.arrays import Array


class Paint(NamedTuple):
    """`colour` is written #rrggbb."""

    colour: str
    opacity: float = 1.0

    @classmethod
    def of(cls, css: str) -> "Paint":
        if css.startswith("#"):
            return cls(css.lower())
        *channels, opacity = re.findall(r"[\d.e-]+", css)
        return cls("#" + bytes(map(int, channels)).hex(), float(opacity))


CLEAR = Paint("#ffffff", 0)
# A figure on paper is smaller than on a screen, so its lines and dots are, and less so its labels.
_MARK_SCALE, _LABEL_SCALE = 0.7, 0.88


@dataclass(frozen=True)
class Mark:
    """A curve, or with a `symbol`, dots of a `size`. A NaN row of `points` lifts the pen."""

    name: str
    method: str
    points: Array
    fill: Paint
    stroke: Paint
    width: float
    dash: tuple[float, ...] = ()
    symbol: str = ""
    size: float = 0


@dataclass(frozen=True)
class Label:
    """Words beside a point, `gap` away.

    `side` is −1, 0 or 1 to the right, and the same downwards.
    """

    point: tuple[float, float]
    words: Words
    colour: str
    size: float
    bold: bool
    side: tuple[int, int]
    gap: float
    # Anywhere else it would mislead, so it is left out rather than moved.
    pinned: bool


@dataclass(frozen=True)
class Axis:
    """`ends` are at the left and right, or bottom and top. On a log axis they are in decades."""

    ends: tuple[float, float]
    name: Words
    log: bool
    numbered: bool
    ruled: bool
    # Its colour, or nothing if it has none.
    zero_line: str
    # The step between ticks, if it must not be just any round one.
    step: float | None

    @classmethod
    def of(cls, axis: dict[str, Any]) -> "Axis":
        first, last = map(float, axis["range"])
        log = axis.get("type") == "log"
        crossed = axis.get("zeroline", True) and not log and min(first, last) < 0 < max(first, last)
        zero_line = axis["zerolinecolor"].lower() if crossed else ""
        name, numbered = _words(axis["title"]["text"]), axis.get("showticklabels", True)
        return cls(
            (first, last), name, log, numbered, axis["showline"], zero_line, axis.get("dtick")
        )

    @property
    def has_short_name(self) -> bool:
        """Whether it is one symbol, such as β₂, which is not turned on its side."""
        return width(self.name, 1) < 1.3

    @np.errstate(all="ignore")
    def share(self, values: Array | float) -> Array:
        """How far along the axis each value lies, from 0 to 1."""
        linear = np.log10(values) if self.log else np.asarray(values)
        return np.asarray((linear - self.ends[0]) / (self.ends[1] - self.ends[0]))

    def value(self, shares: Array) -> Array:
        linear = self.ends[0] + shares * (self.ends[1] - self.ends[0])
        return np.asarray(10**linear if self.log else linear)


class Image(NamedTuple):
    """A PNG as a data address, with its top left and bottom right corners."""

    source: str
    corners: Array


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    # A unit has the same length on both axes.
    equal: bool
    title: Words
    marks: tuple[Mark, ...]
    labels: tuple[Label, ...]
    images: tuple[Image, ...]

    @classmethod
    def of(cls, figure: Figure) -> "Plot":
        layout, traces = figure["layout"], figure["data"]
        return cls(
            Axis.of(layout["xaxis"]),
            Axis.of(layout["yaxis"]),
            "scaleanchor" in layout["yaxis"],
            _words(layout["title"]["text"]),
            tuple(_mark(trace) for trace in traces if "text" not in trace),
            tuple(label for trace in traces if "text" in trace for label in _labels(trace)),
            tuple(map(_image, layout.get("images", ()))),
        )

    def reworded(self, change: Callable[[Words], Words]) -> "Plot":
        """With the title, the axes' names and every label changed. One left empty is dropped."""
        labels = (replace(label, words=change(label.words)) for label in self.labels)
        return replace(
            self,
            title=change(self.title),
            x=replace(self.x, name=change(self.x.name)),
            y=replace(self.y, name=change(self.y.name)),
            labels=tuple(label for label in labels if label.words),
        )


def _words(html: str) -> Words:
    return (" ".join(unescape(html).split()),) if html.strip() else ()


def _mark(trace: dict[str, Any]) -> Mark:
    named = trace["name"], trace.get("legendgroup", ""), np.column_stack([trace["x"], trace["y"]])
    if marker := trace.get("marker"):
        paints = Paint.of(marker["color"]), Paint.of(marker["line"]["color"])
        edge, size = _MARK_SCALE * marker["line"]["width"], _MARK_SCALE * marker["size"]
        return Mark(*named, *paints, edge, (), marker["symbol"], size)
    line, fill = trace["line"], Paint.of(trace["fillcolor"]) if "fillcolor" in trace else CLEAR
    dash = tuple(map(float, re.findall(r"[\d.]+", line["dash"])))
    return Mark(*named, fill, Paint.of(line["color"]), _MARK_SCALE * line["width"], dash)


def _labels(trace: dict[str, Any]) -> list[Label]:
    vertical, horizontal = trace["textposition"].split()
    across, down = ("left", "center", "right"), ("top", "middle", "bottom")
    side = across.index(horizontal) - 1, down.index(vertical) - 1
    font, clearance = trace["textfont"], trace["marker"]["size"]
    look = Paint.of(font["color"]).colour, _LABEL_SCALE * font["size"], font["weight"] > 400
    gap = _MARK_SCALE * clearance / 1.6 + 1 if clearance else 0
    return [
        Label((x, y), _words(text), *look, side, gap, trace["cliponaxis"])
        for x, y, text in zip(trace["x"].tolist(), trace["y"].tolist(), trace["text"], strict=False)
        if text.strip()
    ]


def _image(image: dict[str, Any]) -> Image:
    x, y = image["x"], image["y"]
    return Image(image["source"], np.array([[x, y], [x + image["sizex"], y - image["sizey"]]]))
