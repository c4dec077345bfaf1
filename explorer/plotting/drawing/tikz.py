"""A sheet as PGFPlots source, for `\\input`. It takes the document's fonts, and fits its line."""

import re
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np

from explorer.plotting.drawing.latex import latex
from explorer.plotting.drawing.layout import PIXELS_A_CM, POINTS_A_PIXEL, Panel, Sheet
from explorer.plotting.drawing.plot import Axis, Mark, Paint
from explorer.plotting.drawing.shapes import frame_colour
from explorer.plotting.drawing.ticks import Tick
from explorer.plotting.drawing.words import Words
from explorer.solver.arrays import Array

# A curve strays by at most this many pixels, which is about a twentieth of a millimetre.
_TOLERANCE = 0.2
# A document's type may be this much wider than ours, so the margins are.
_WIDER = 1.3
_WRAPPER = textwrap.TextWrapper(98, "  ", "  ", break_on_hyphens=False)
_MARKS = {"circle": "*", "square": "square*", "diamond": "square*"}
_TURNS = {"diamond": 45, "arrow-left": 90, "arrow-down": 180, "arrow-right": 270}
_OPENING = r"""\begin{tikzpicture}[font=\footnotesize, line join=round,
  tag/.style={font=\scriptsize, inner sep=0.5pt, fill=white, fill opacity=0.6, text opacity=1}]"""
_WIDTH = "% The plots' widths add up to this: the figure's width, less its margins."
_STYLE = r"""\pgfplotsset{compat=1.16, every axis/.append style={
  scale only axis, clip mode=individual, axis line style=frame, tick style=frame,
  tick pos=left, tick align=outside, tickwidth=2pt, scaled ticks=false, xminorticks=false,
  tick label style={font=\scriptsize, text=muted}, label style={inner sep=1pt},
  title style={yshift=-6pt, inner xsep=0pt, align=flush center}}}"""


def tikz(sheet: Sheet) -> str:
    """No panel may hold an image or a 3-D scene."""
    writer = _Writer(sheet)
    body = [line for k, row in enumerate(sheet.rows) for line in writer.row(row, k)]
    if sheet.footer:
        options = rf"below, align=flush center, text width=\plots + {writer.margins:.0f}pt - 8pt"
        body += [rf"\node[{options}] at (current bounding box.south) {{{_lines(sheet.footer)}}};"]
    names = (
        rf"\definecolor{{{name}}}{{HTML}}{{{c[1:].upper()}}}" for c, name in writer.names.items()
    )
    width = rf"min(\linewidth, {writer.width:.1f}cm) - {writer.margins:.0f}pt"
    macro = rf"\pgfmathsetlengthmacro{{\plots}}{{{width}}}"
    source = "\n".join([_OPENING, *names, _WIDTH, macro, _STYLE, *body, r"\end{tikzpicture}%"])
    needs = r"% Put \usepackage{pgfplots} in the preamble, and \input this file."
    if re.search("[^\0-\u017f]", source):
        needs += "\n% It has characters that need XeLaTeX or LuaLaTeX, and a font for them (ctex)."
    return f"{needs}\n{source}\n"


class _Writer:
    """Frames scale with the line's width. Margins hold type, and so do not."""

    def __init__(self, sheet: Sheet) -> None:
        theme, first = sheet.theme, sheet.rows[0]
        self.names = {theme.ink.lower(): "ink", theme.muted.lower(): "muted"}
        self.names[frame_colour(theme)] = "frame"
        marks = (mark for row in sheet.rows for panel in row for mark in panel.plot.marks)
        for mark in sorted(marks, key=lambda mark: -mark.width):
            self._named(mark.stroke.colour, mark.method or mark.name)
        self._frames = sum(panel.frame.width for panel in first)
        self.margins = _WIDER * POINTS_A_PIXEL * (sheet.width - self._frames) + 6
        self.width = sheet.width / PIXELS_A_CM

    def row(self, panels: list[Panel], number: int) -> Iterator[str]:
        for column, panel in enumerate(panels):
            place = ""
            if column:
                gap = _WIDER * POINTS_A_PIXEL * (panel.frame.left - panels[column - 1].frame.right)
                place = f"at={{(row{number + 1}plot{column}.south east)}}, xshift={gap:.0f}pt"
            elif number:
                above = f"row{number}plot1.below south west"
                place = f"at={{({above})}}, anchor=above north west, yshift=-4pt"
            yield from self._axis(panel, f"row{number + 1}plot{column + 1}", place)

    def _axis(self, panel: Panel, name: str, place: str) -> Iterator[str]:
        plot, heading = panel.plot, panel.headed.heading
        length, height = (rf"{side / self._frames:.3f}*\plots" for side in panel.frame[2:])
        options = [
            ", ".join(filter(None, [f"name={name}", f"width={length}, height={height}", place])),
            *_axis_options("x", plot.x, panel.x_ticks),
            *_axis_options("y", plot.y, panel.y_ticks),
        ]
        if plot.y.name and plot.y.has_short_name:
            options.append("ylabel style={rotate=-90}")
        if not (plot.x.ruled or plot.y.ruled):
            options.append("axis line style={draw=none}")
        if heading:
            options.append(
                f"title={{{_lines(heading)}}}, title style={{text width={length} + 8pt}}"
            )
        yield r"\begin{axis}[" + ",\n  ".join(options) + "]"
        corners = panel.values(np.array([panel.frame[:2], (panel.frame.right, panel.frame.bottom)]))
        for side, axis in enumerate((plot.x, plot.y)):
            if axis.zero_line:
                ends = _coordinates(panel, corners * np.eye(2)[1 - side])
                colour = self._named(axis.zero_line, "axis")
                yield rf"\draw[{colour}, line width=0.5pt] {ends[0]} -- {ends[1]};"
        for mark in plot.marks:
            yield from self._mark(panel, mark)
        for label, box in panel.labels:
            across = label.side[0]
            at = np.array([[box.middle - across * box.width / 2, box.top + box.height / 2]])
            look = [
                "tag",
                ("left", "", "right")[across + 1],
                f"text={self._named(label.colour, 'label')}",
            ]
            look += [r"font=\scriptsize\bfseries"] * label.bold
            (where,) = _coordinates(panel, panel.values(at))
            yield rf"\node[{', '.join(filter(None, look))}] at {where} {{{latex(label.words)}}};"
        yield r"\end{axis}"

    def _mark(self, panel: Panel, mark: Mark) -> Iterator[str]:
        if not (pieces := panel.visible(mark, _TOLERANCE)):
            return
        name = mark.method or mark.name
        stroke = self._paint("draw", mark.stroke if mark.width else Paint("", 0), name)
        look = [stroke, f"line width={_points(mark.width)}" if mark.width else ""]
        if mark.symbol and 0 < mark.fill.opacity < 1:
            # See-through marks would darken where they overlap, which they do not on the screen.
            look += [f"fill={self._named(mark.fill.colour, name)}!{100 * mark.fill.opacity:.0f}"]
        elif mark.fill.opacity or mark.symbol:
            look += [self._paint("fill", mark.fill, name)]
        if mark.dash:
            pairs = zip(mark.dash[::2], mark.dash[1::2], strict=True)
            look += [
                "dash pattern=" + " ".join(f"on {_points(a)} off {_points(b)}" for a, b in pairs)
            ]
        options = ", ".join(filter(None, look))
        if mark.symbol:
            turn = _TURNS.get(mark.symbol, 0)
            options += f", rotate={turn}" if turn else ""
            symbol = _MARKS.get(mark.symbol, "triangle*") if mark.fill.opacity else "o"
            size = f"mark={symbol}, mark size={_points(mark.size / 2)}"
            options = f"only marks, {size}, mark options={{{options}}}"
            if mark.symbol.startswith("arrow"):
                angle = np.radians(turn)
                pieces = [pieces[0] + mark.size / 2 * np.array([np.sin(angle), np.cos(angle)])]
        strokes = (" ".join(_coordinates(panel, panel.values(piece))) for piece in pieces)
        # An empty line lifts the pen.
        points = "\n\n".join(map(_WRAPPER.fill, strokes))
        yield f"% {' '.join(re.findall('[A-Za-z0-9]+', mark.name))}"
        yield rf"\addplot[{options}] coordinates {{" + f"\n{points}}};"

    def _paint(self, use: str, paint: Paint, name: str) -> str:
        if not paint.opacity:
            # A plot mark is outlined even under `draw=none`.
            return "draw opacity=0" if use == "draw" else "fill=none"
        see_through = f", {use} opacity={paint.opacity:.2g}" if paint.opacity < 1 else ""
        return f"{use}={self._named(paint.colour, name)}{see_through}"

    def _named(self, colour: str, name: str) -> str:
        """A colour is named after the boldest line that has it, or else the first thing."""
        if colour == "#ffffff":
            return "white"
        if colour not in self.names:
            stem = "".join(re.findall("[a-z]+", name.lower())[:2]) + "Colour"
            taken = sum(each.startswith(stem) for each in self.names.values())
            self.names[colour] = stem + (str(taken + 1) if taken else "")
        return self.names[colour]


def _points(pixels: float) -> str:
    return f"{pixels * POINTS_A_PIXEL:.2g}pt"


def _lines(paragraphs: Sequence[Words]) -> str:
    return r"\\{}".join(map(latex, paragraphs))


def _written(axis: Axis, value: float) -> str:
    """To a ten-thousandth of the axis or so."""
    if axis.log:
        return f"{value:.5g}"
    decimals = 3 - int(np.floor(np.log10(abs(axis.ends[1] - axis.ends[0]))))
    return f"{round(value, decimals) + 0:.15g}"


def _coordinates(panel: Panel, points: Array) -> list[str]:
    plot = panel.plot
    return [f"({_written(plot.x, x)},{_written(plot.y, y)})" for x, y in points.tolist()]


def _axis_options(side: str, axis: Axis, ticks: Sequence[Tick]) -> Iterator[str]:
    low, high = (_written(axis, end) for end in sorted(axis.value(np.array([0.0, 1])).tolist()))
    scale = [f"{side}min={low}, {side}max={high}"]
    scale += [f"{side}mode=log"] * axis.log + [f"{side} dir=reverse"] * (
        axis.ends[0] > axis.ends[1]
    )
    yield ", ".join(scale + [f"{side}label={{{latex(axis.name)}}}"] * bool(axis.name))
    if not ticks:
        yield rf"{side}tick=\empty"
        return
    values = ",".join(_written(axis, tick.value) for tick in ticks)
    texts = ",".join(latex((tick.text,)) for tick in ticks)
    yield f"{side}tick={{{values}}}, {side}ticklabels={{{texts}}}"
