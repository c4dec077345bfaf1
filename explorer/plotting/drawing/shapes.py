"""A sheet as the few shapes that SVG and PDF share: paths, runs of text, and images."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.plotting.drawing.geometry import Box
from explorer.plotting.drawing.layout import (
    TEXT_SIZE,
    TICK_LENGTH,
    TICK_SIZE,
    Panel,
    Sheet,
    tick_room,
)
from explorer.plotting.drawing.plot import CLEAR, Mark, Paint
from explorer.plotting.drawing.words import Math, Words, extent, width
from explorer.plotting.theme import Theme, blend

# The handle of a Bézier curve that is a quarter of the unit circle.
_QUARTER = 0.5523
# Each symbol's corners, for a dot of radius 1. An arrow's tip is its point.
_CORNERS = {
    "square": [(1, 1), (-1, 1), (-1, -1), (1, -1)],
    "diamond": [(1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)],
    "arrow-up": [(0, 0), (1, 2), (-1, 2)],
    "arrow-down": [(0, 0), (1, -2), (-1, -2)],
    "arrow-left": [(0, 0), (2, 1), (2, -1)],
    "arrow-right": [(0, 0), (-2, 1), (-2, -1)],
}


@dataclass(frozen=True)
class Path:
    """`data` is SVG's, with only M, L, C, Q and Z, and the relative m, l and c."""

    data: str
    fill: Paint = CLEAR
    stroke: Paint = CLEAR
    width: float = 0
    dash: tuple[float, ...] = ()
    clip: Box | None = None
    # As in SVG's `matrix()`.
    matrix: tuple[float, ...] = ()


@dataclass(frozen=True)
class Text:
    """`matrix` takes the start of its baseline from the origin. `anchor` is as in SVG."""

    text: str
    matrix: tuple[float, ...]
    size: float
    colour: str
    bold: bool
    anchor: str
    # The colour of an outline that keeps it legible where it crosses a line.
    halo: str | None


@dataclass(frozen=True)
class Picture:
    """A PNG as a data address. With none, the browser puts the 3-D scene of this `name` there."""

    box: Box
    source: str = ""
    name: str = ""


Shape = Path | Text | Picture


class Drawing:
    """The shapes from back to front, and the `bounds` of their ink."""

    def __init__(self, theme: Theme) -> None:
        self.theme, self.shapes, self._boxes = theme, list[Shape](), list[Box]()

    @classmethod
    def of(cls, sheet: Sheet) -> "Drawing":
        drawing = cls(sheet.theme)
        for panel in (panel for row in sheet.rows for panel in row):
            if panel.headed.plot:
                drawing.add_marks(panel, tolerance=0.03)
                drawing._add_axes(panel)
                drawing._add_labels(panel)
            else:
                drawing.shapes.append(Picture(panel.frame, name=panel.headed.name))
                drawing._boxes.append(panel.frame)
        for words, x, y, size in sheet.lines:
            drawing._add_words(words, (x, y), size, sheet.theme.ink)
        return drawing

    @property
    def bounds(self) -> Box:
        corners = np.array([(box.left, box.top, box.right, box.bottom) for box in self._boxes])
        (left, top), (right, bottom) = corners[:, :2].min(axis=0), corners[:, 2:].max(axis=0)
        return Box(*map(float, (left, top, right - left, bottom - top))).grown(4)

    def add_marks(self, panel: Panel, tolerance: float) -> None:
        """What lies inside the frame: the images, the lines through zero, the curves and dots."""
        plot, frame = panel.plot, panel.frame
        self._boxes.append(frame)
        for source, corners in plot.images:
            (left, top), (right, bottom) = panel.pixels(corners).tolist()
            self.shapes.append(Picture(Box(left, top, right - left, bottom - top), source))
        x, y = panel.pixels(np.zeros((1, 2)))[0]
        if plot.x.zero_line:
            self._add_rules([[(x, frame.top), (x, frame.bottom)]], plot.x.zero_line)
        if plot.y.zero_line:
            self._add_rules([[(frame.left, y), (frame.right, y)]], plot.y.zero_line)
        for mark in plot.marks:
            if data := "".join(_path_data(mark, panel, tolerance)):
                self.shapes.append(Path(data, mark.fill, mark.stroke, mark.width, mark.dash, frame))

    def _add_rules(self, rules: list[list[tuple[float, float]]], colour: str) -> None:
        if rules:
            data = "".join(f"M{_numbers(start)}L{_numbers(end)}" for start, end in rules)
            self.shapes.append(Path(data, stroke=Paint(colour.lower()), width=1))

    def _add_axes(self, panel: Panel) -> None:
        plot, frame, theme = panel.plot, panel.frame, self.theme
        left, top, right, bottom = frame.left, frame.top, frame.right, frame.bottom
        rules = [[(left, y), (right, y)] for y in (top, bottom) if plot.x.ruled]
        rules += [[(x, top), (x, bottom)] for x in (left, right) if plot.y.ruled]
        for value, text in panel.x_ticks:
            x = left + float(plot.x.share(value)) * frame.width
            rules.append([(x, bottom), (x, bottom + TICK_LENGTH)])
            self._add_words((text,), (x, bottom + TICK_LENGTH + TICK_SIZE), TICK_SIZE, theme.muted)
        for value, text in panel.y_ticks:
            y = bottom - float(plot.y.share(value)) * frame.height
            rules.append([(left, y), (left - TICK_LENGTH, y)])
            at = left - TICK_LENGTH - 3, y + 0.33 * TICK_SIZE
            self._add_words((text,), at, TICK_SIZE, theme.muted, anchor="end")
        self._add_rules(rules, frame_colour(theme))

        below = bottom + 1.6 * TICK_SIZE * plot.x.numbered + 1.05 * TEXT_SIZE
        beside, middle = left - tick_room(panel.y_ticks), top + frame.height / 2
        turned = not plot.y.has_short_name
        y_at = (beside - 0.55 * TEXT_SIZE, middle) if turned else (beside - 12, middle + 4)
        for name, at, room, upwards in (
            (plot.x.name, (frame.middle, below), frame.width + 30, False),
            (plot.y.name, y_at, frame.height + 30, turned),
        ):
            size = min(TEXT_SIZE, room / (width(name, 1) or 1))
            self._add_words(name, at, size, theme.ink, turned=upwards)

    def _add_labels(self, panel: Panel) -> None:
        for label, box in panel.labels:
            across = label.side[0]
            at = box.middle - across * box.width / 2, box.top + 0.75 * label.size
            anchor = ("end", "middle", "start")[across + 1]
            look, halo = (label.size, label.colour, label.bold), self.theme.paper.lower()
            self._add_words(label.words, at, *look, anchor=anchor, halo=halo)

    def _add_words(
        self,
        words: Words,
        at: tuple[float, float],
        size: float,
        colour: str,
        bold: bool = False,
        *,
        anchor: str = "middle",
        turned: bool = False,
        halo: str | None = None,
    ) -> None:
        """`at` is on the baseline. `turned` words read upwards."""
        if not words:
            return
        length, (ascent, descent) = width(words, size, bold), extent(words, size)
        along = -length * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        box = Box(at[0] + along, at[1] - ascent, length, ascent + descent)
        upright = Box(at[0] - ascent, at[1] - along - length, ascent + descent, length)
        self._boxes.append(upright if turned else box)
        cos, sin = (0, -1) if turned else (1, 0)
        for part in words:
            start = at[0] + cos * along, at[1] + sin * along
            if isinstance(part, Math):
                matrix = cos * size, sin * size, -sin * size, cos * size, start[0], start[1]
                self.shapes.append(Path(part.outline, Paint(colour.lower()), matrix=matrix))
            else:
                own = anchor if len(words) == 1 else "start"
                text = Text(
                    part,
                    (cos, sin, -sin, cos, start[0], start[1]),
                    size,
                    colour.lower(),
                    bold,
                    own,
                    halo,
                )
                self.shapes.append(text)
            along += width((part,), size, bold)


def frame_colour(theme: Theme) -> str:
    """Darker than on the screen, where a faint frame is enough. In print it would vanish."""
    return blend(theme.faint, theme.muted, 0.6)


def _numbers(values: object) -> str:
    return " ".join(
        f"{round(value, 2) + 0:g}" for value in np.ravel(np.asarray(values)).round(8).tolist()
    )


def _path_data(mark: Mark, panel: Panel, tolerance: float) -> Iterator[str]:
    for points in panel.visible(mark, tolerance):
        points = points.round(2 if tolerance < 0.1 else 1)
        if mark.symbol:
            outline = _symbol(mark.symbol, mark.size / 2)
            yield from dict.fromkeys(f"M{_numbers(point)}{outline}" for point in points)
        else:
            yield f"M{_numbers(points[0])}L{_numbers(points[1:])}"


def _symbol(name: str, radius: float) -> str:
    """Path data that is relative to the dot's point."""
    if name in _CORNERS:
        steps = radius * np.diff(np.array(_CORNERS[name]), axis=0, prepend=0)
        return f"m{_numbers(steps[0])}l{_numbers(steps[1:])}Z"
    quarter = radius * np.array([1j * _QUARTER, _QUARTER - 1 + 1j, 1j - 1])
    curves = np.outer(1j ** np.arange(4), quarter).ravel()
    return f"m{radius:g} 0c{_numbers(np.column_stack([curves.real, curves.imag]))}Z"
