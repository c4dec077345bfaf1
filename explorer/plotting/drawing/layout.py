"""Plots placed side by side on a sheet, with their ticks, and with labels that cover no other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import numpy as np

from explorer.plotting.drawing.geometry import Box, strokes
from explorer.plotting.drawing.plot import Label, Mark, Plot
from explorer.plotting.drawing.ticks import Tick, ticks
from explorer.plotting.drawing.words import Words, extent, width, wrapped
from explorer.plotting.theme import Theme
from explorer.solver.arrays import Array

TEXT_SIZE, TICK_SIZE, TICK_LENGTH = 15, 13, 4
# On paper, that text is 8 pt high.
POINTS_A_PIXEL = 8 / TEXT_SIZE
PIXELS_A_CM = 72 / 2.54 / POINTS_A_PIXEL
_GUTTER, _LINE_GAP = 14, 3
_SIDES = [(across, down) for down in (-1, 1, 0) for across in (1, -1, 0)][:-1]


@dataclass(frozen=True)
class Headed:
    """A plot under its paragraphs. With no plot, room is left for a 3-D scene of this `name`."""

    name: str
    plot: Plot | None
    heading: tuple[Words, ...] = ()


class Line(NamedTuple):
    """Words that are centred on x, with their baseline at y."""

    words: Words
    x: float
    y: float
    size: float


class Margins(NamedTuple):
    left: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Panel:
    """A plot in its `frame`.

    Each label has a `box`, and its `point` is still in the plot's units.
    """

    headed: Headed
    frame: Box
    x_ticks: Sequence[Tick] = ()
    y_ticks: Sequence[Tick] = ()
    labels: Sequence[tuple[Label, Box]] = ()

    @property
    def plot(self) -> Plot:
        assert self.headed.plot
        return self.headed.plot

    def pixels(self, points: Array) -> Array:
        across, up = self.plot.x.share(points[:, 0]), self.plot.y.share(points[:, 1])
        left, top, length, height = self.frame
        return np.column_stack([left + across * length, top + (1 - up) * height])

    def values(self, pixels: Array) -> Array:
        across, down = ((pixels - self.frame[:2]) / self.frame[2:]).T
        return np.column_stack([self.plot.x.value(across), self.plot.y.value(1 - down)])

    def visible(self, mark: Mark, tolerance: float) -> list[Array]:
        """In pixels: each stroke of a curve, or as one array, the dots that are in the frame."""
        pixels = self.pixels(mark.points)
        if not mark.symbol:
            return strokes(pixels, self.frame.grown(8), tolerance, closed=mark.fill.opacity > 0)
        box = self.frame.grown(0.01)
        inside = ((pixels >= (box.left, box.top)) & (pixels <= (box.right, box.bottom))).all(axis=1)
        return [pixels[inside]] if inside.any() else []


@dataclass(frozen=True)
class Sheet:
    """`lines` are those of the headings and of the `footer`, once wrapped."""

    rows: list[list[Panel]]
    footer: tuple[Words, ...]
    lines: list[Line]
    width: float
    theme: Theme


def lay_out(
    plots: Sequence[Headed], footer: Sequence[Words], sheet_width: float, theme: Theme
) -> Sheet:
    """Up to three plots stand in one row, and more in two or more. All frames have one height."""
    columns = len(plots) if len(plots) <= 3 else 2 if len(plots) == 4 else 3
    margins = [_margins(each.plot) for each in plots]
    lefts, rights = (
        [max(each[side] for each in margins[k::columns]) for k in range(columns)] for side in (0, 1)
    )
    room = max((sheet_width - sum(lefts + rights) - _GUTTER * (columns - 1)) / columns, 40)
    tallest = room * (0.62 if len(plots) == 1 and plots[0].plot else 1)
    height = min(tallest, max(room * _aspect(each.plot, 0.8) for each in plots))
    lengths = [min(room, height / _aspect(each.plot, height / room)) for each in plots]
    lengths = [max(lengths[k::columns]) for k in range(columns)]
    starts = np.cumsum([0, *np.add(lefts, rights) + lengths + _GUTTER])
    whole = float(starts[-1]) - _GUTTER

    rows, lines, y = [], list[Line](), 0.0
    for row in range(ceil(len(plots) / columns)):
        some, panels = plots[row * columns :][:columns], []
        spans = [lengths[k] + lefts[k] + rights[k] for k in range(len(some))]
        headings = [_wrapped(each.heading, span) for each, span in zip(some, spans, strict=True)]
        y += max(map(_height, headings))
        for k, (each, heading) in enumerate(zip(some, headings, strict=True)):
            aspect = _aspect(each.plot, height / lengths[k])
            length = min(lengths[k], height / aspect)
            frame = Box(starts[k] + lefts[k], y + height - length * aspect, length, length * aspect)
            panels.append(_panel(each, frame))
            widest = max((width(words, size) for words, size in heading), default=0)
            middle = min(frame.middle, starts[k] + spans[k] - widest / 2)
            lines += _stacked(heading, middle, frame.top - _height(heading))
        rows.append(panels)
        y += height + max(each.bottom for each in margins[row * columns :][:columns]) + _GUTTER
    lines += _stacked(_wrapped(footer, whole), whole / 2, y - _GUTTER / 2)
    return Sheet(rows, tuple(footer), lines, whole, theme)


def _aspect(plot: Plot | None, otherwise: float) -> float:
    """A frame's height over its width."""
    if not (plot and plot.equal):
        return otherwise
    return abs((plot.y.ends[1] - plot.y.ends[0]) / (plot.x.ends[1] - plot.x.ends[0]))


def tick_room(found: Sequence[Tick]) -> float:
    """How far to the left of the frame the vertical axis's numbers reach."""
    return max((width((tick.text,), TICK_SIZE) + TICK_LENGTH + 3 for tick in found), default=0)


def _margins(plot: Plot | None) -> Margins:
    if plot is None:
        return Margins(0, 0, 0)
    names = (label for label in plot.labels if _is_in_margin(plot, label))
    right = max((each.gap + width(each.words, each.size, each.bold) for each in names), default=0)
    left = tick_room(ticks(plot.y, 1e3, len)) + 1.45 * TEXT_SIZE * bool(plot.y.name)
    bottom = 1.6 * TICK_SIZE * plot.x.numbered + 1.4 * TEXT_SIZE * bool(plot.x.name)
    return Margins(left + 1, max(right, 8 * plot.x.numbered) + 1, bottom)


def _is_in_margin(plot: Plot, label: Label) -> bool:
    """Whether it is a curve's name, which stands to the right of the frame."""
    return label.side == (1, 0) and bool(plot.x.share(label.point[0]) > 0.997)


def _wrapped(paragraphs: Sequence[Words], room: float) -> list[tuple[Words, float]]:
    """Each line, and its type size, which is smaller for a formula that is too wide."""
    lines = (line for words in paragraphs for line in wrapped(words, TEXT_SIZE, room))
    return [(line, min(TEXT_SIZE, room / width(line, 1))) for line in lines]


def _height(lines: list[tuple[Words, float]]) -> float:
    return sum(sum(extent(words, size)) + _LINE_GAP for words, size in lines) + 2 * bool(lines)


def _stacked(lines: list[tuple[Words, float]], x: float, top: float) -> Iterator[Line]:
    for words, size in lines:
        ascent, descent = extent(words, size)
        yield Line(words, x, top + ascent, size)
        top += ascent + descent + _LINE_GAP


def _panel(headed: Headed, frame: Box) -> Panel:
    if not (plot := headed.plot):
        return Panel(headed, frame)
    x_ticks = ticks(plot.x, frame.width, lambda text: width((text,), TICK_SIZE) + 1.8 * TICK_SIZE)
    y_ticks = ticks(plot.y, frame.height, lambda _: 2.2 * TICK_SIZE)
    panel = Panel(headed, frame, x_ticks, y_ticks)
    return replace(panel, labels=list(_placed_labels(panel)))


def _placed_labels(panel: Panel) -> Iterator[tuple[Label, Box]]:
    """Each label where it asks to be, or else in the nearest free place. Earlier ones go first."""
    taken: list[Box] = []
    for label in panel.plot.labels:
        x, y = panel.pixels(np.array([label.point]))[0].tolist()
        if not panel.frame.grown(1).holds(Box(x, y, 0, 0)):
            continue
        length, in_margin = (
            width(label.words, label.size, label.bold),
            _is_in_margin(panel.plot, label),
        )
        for (across, down), gap, lines in _places(label, in_margin):
            left = x + across * gap + (across - 1) * length / 2
            top = y + down * gap + ((down - 1) / 2 + lines) * label.size
            box = Box(left, top, length, label.size)
            padded = Box(left - 2, top, length + 4, label.size)
            if (in_margin or panel.frame.grown(4).holds(box)) and not any(map(padded.meets, taken)):
                taken.append(box)
                yield replace(label, side=(across, down)), box
                break


def _places(label: Label, in_margin: bool) -> Iterator[tuple[tuple[int, int], float, float]]:
    """The side, the gap, and the lines moved down, from the label's own place outwards."""
    yield label.side, label.gap, 0
    across, down = label.side
    nearest = sorted(_SIDES, key=lambda side: abs(side[0] - across) + 1.1 * abs(side[1] - down))
    for lines in () if label.pinned else (0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2.2, 2.2):
        for side in [label.side] if in_margin else nearest:
            yield side, max(label.gap, 4), lines
