"""Plotly scatter traces, as plain dicts: `go.Figure` would cost more than a whole frame.

Points are (n, 2) arrays, and a NaN row lifts the pen.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.plotting.theme import Style
from explorer.solver.arrays import Array
from explorer.text import translate

Trace = dict[str, Any]
_GAP = np.full((1, 2), np.nan)


def _scatter(name: str, points: ArrayLike, mode: str, **style: object) -> Trace:
    xy = np.asarray(points, dtype=float).reshape(-1, 2)
    return {
        "type": "scatter",
        "name": name,
        "x": xy[:, 0],
        "y": xy[:, 1],
        "mode": mode,
        "hoverinfo": "skip",
        **style,
    }


def joined(curves: Sequence[ArrayLike]) -> Array:
    """Several curves as one, with the pen lifted between them."""
    parts = [part for curve in curves for part in (np.asarray(curve, dtype=float), _GAP)]
    return np.concatenate(parts[:-1]) if parts else np.empty((0, 2))


def line(name: str, points: ArrayLike, colour: str, width: float, dash: str = "solid") -> Trace:
    return _scatter(
        name,
        points,
        "lines",
        line={"color": colour, "width": width, "dash": dash, "simplify": False},
    )


def region(
    name: str, points: ArrayLike, fill: str, edge: str = "", width: float = 0, dash: str = "solid"
) -> Trace:
    return line(name, points, edge or fill, width, dash) | {"fill": "toself", "fillcolor": fill}


def box(left: float, right: float, bottom: float, top: float) -> Array:
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])


def dots(
    name: str,
    points: ArrayLike,
    fill: str,
    size: float,
    edge: str = "",
    width: float = 2,
    symbol: str = "circle",
) -> Trace:
    """`symbol` is circle, square, diamond, or an arrow such as arrow-up, whose tip is the point."""
    rim = {"color": edge or fill, "width": width if edge else 0}
    marker = {"color": fill, "size": size, "symbol": symbol, "line": rim}
    return _scatter(name, points, "markers", marker=marker)


def labels(
    points: ArrayLike,
    texts: str | Sequence[str],
    colour: str,
    side: str = "top right",
    *,
    size: float = 15,
    clearance: float = 0,
    bold: bool = False,
    pinned: bool = False,
) -> Trace:
    """Plain text beside points, clear of a marker of the size `clearance`.

    Where there is no room, the browser moves it, or if it is `pinned`, leaves it out.
    """
    return _scatter(
        "label",
        points,
        "markers+text",
        text=[plain(text) for text in ([texts] if isinstance(texts, str) else texts)],
        textposition=side,
        textfont={"color": colour, "size": size, "weight": 600 if bold else 400},
        marker={"size": clearance, "opacity": 0},
        cliponaxis=pinned,
    )


def given(*traces: Trace) -> list[Trace]:
    """Marks the traces that pose a problem. They alone are shown while its answer is hidden."""
    return [trace | {"meta": "given"} for trace in traces]


def clues(*traces: Trace) -> list[Trace]:
    """Marks traces that an exercise is solved from, and that would give a scene's answer away."""
    return [trace | {"meta": "clue"} for trace in traces]


def of(style: Style, *traces: Trace) -> list[Trace]:
    """Marks the traces that are a method's own, which its term then lights."""
    return [trace | {"legendgroup": style.method} for trace in traces]


def plain(text: str) -> str:
    """Plotly reads text as HTML."""
    return escape(translate(text), quote=False)


def side_towards(direction: ArrayLike) -> str:
    """The label position, of eight, that lies in this direction."""
    dx, dy = np.asarray(direction)
    vertical = "middle" if abs(dy) < abs(dx) / 4 else "top" if dy >= 0 else "bottom"
    horizontal = "center" if abs(dx) < abs(dy) / 4 else "right" if dx >= 0 else "left"
    return f"{vertical} {horizontal}"


def spread(heights: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Move label heights apart by at least `gap`, keeping their order and the bounds."""
    placed = [min(max(float(height), low), high) for height in heights]
    order = sorted(range(len(placed)), key=placed.__getitem__)
    level = [placed[index] - gap * rank for rank, index in enumerate(order)]
    for rank, index in enumerate(order):
        balanced = (max(level[: rank + 1]) + min(level[rank:])) / 2
        placed[index] = min(max(balanced, low), high - gap * (len(order) - 1)) + gap * rank
    return placed
