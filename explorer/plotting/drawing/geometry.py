"""Curves cut to a frame, and thinned to the corners that can be seen."""

from typing import NamedTuple

import numpy as np

from explorer.solver.arrays import Array

# Coordinates beyond this many pixels would lose their digits when a line is cut.
_FAR = 1e9


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def strokes(points: Array, box: Box, tolerance: float, closed: bool) -> list[Array]:
    """The pieces between NaN rows, each cut to the box and simplified to within the tolerance.

    What lay outside then runs along the box's edge, so the box must be larger than what is shown.
    """
    lifted = np.isnan(points).any(axis=1)
    pieces = np.split(np.clip(points, -_FAR, _FAR), np.flatnonzero(lifted))
    found = []
    for piece in (each[~np.isnan(each).any(axis=1)] for each in pieces):
        if closed and len(piece) and (piece[0] != piece[-1]).any():
            piece = np.vstack([piece, piece[:1]])
        for axis, edge, sign in (
            (0, box.left, 1),
            (0, box.right, -1),
            (1, box.top, 1),
            (1, box.bottom, -1),
        ):
            piece = _cut(piece, sign * (piece[:, axis] - edge))
        if len(piece) > 1:
            found.append(_simplified(piece, tolerance))
    return found


def _cut(line: Array, depth: Array) -> Array:
    """One pass of Sutherland and Hodgman's clipping: it keeps the side where `depth` ≥ 0."""
    inside = depth >= 0
    crossings = np.flatnonzero(inside[:-1] != inside[1:])
    share = depth[crossings] / (depth[crossings] - depth[crossings + 1])
    met = line[crossings] + share[:, None] * (line[crossings + 1] - line[crossings])
    return np.insert(line, crossings + 1, met, axis=0)[np.insert(inside, crossings + 1, True)]


def _simplified(line: Array, tolerance: float) -> Array:
    """By Douglas and Peucker's method."""
    kept, spans = np.zeros(len(line), dtype=bool), [(0, len(line) - 1)]
    kept[[0, -1]] = True
    while spans:
        first, last = spans.pop()
        run, offsets = line[last] - line[first], line[first : last + 1] - line[first]
        along = np.clip(offsets @ run / max(run @ run, 1e-12), 0, 1)
        away = np.hypot(*(offsets - np.outer(along, run)).T)
        if away.max() > tolerance:
            kept[far := first + int(away.argmax())] = True
            spans += [span for span in ((first, far), (far, last)) if span[1] - span[0] > 1]
    return line[kept]
