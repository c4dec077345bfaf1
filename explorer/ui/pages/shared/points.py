"""A lesson's points as the user's own: typed or pasted in real units, on axes that fit them."""

import re
from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np

from explorer.plotting.axes import Window
from explorer.text import InputError, tr, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, box, tag
from explorer.ui.kit.fields import FINITE, Number, Numbers, half_width

MOST_POINTS = 100
COORDINATE = Number(-1e9, 1e9)
COORDINATES = Numbers(COORDINATE, 2, MOST_POINTS)
Columns = list[tuple[float, ...]]


def points_box(label: str, *columns: Sequence[float]) -> Block:
    rows = "\n".join(", ".join(map(FINITE.write, row)) for row in zip(*columns, strict=True))
    # A draft that is refused stays in the box, to be mended.
    area = tag("textarea", "", value=rows, data_name="points", data_draft="", rows=6)
    # Leaving the box for this button is what sends its text.
    use = tag("button", "", tr("Use these points"), type="button")
    return controls.fold(tr("Your own points"), controls.labelled(label, area), box("buttons", use))


def read_points(text: str, *kinds: Number) -> Columns:
    """A line for each point, and a column for each of `kinds`. The first line may name them."""
    lines = [(n, line) for n, line in enumerate(half_width(text).splitlines(), 1) if line.strip()]
    if lines and not any(map(_is_number, _cells(lines[0][1]))):
        del lines[0]
    if not 2 <= len(lines) <= MOST_POINTS:
        raise InputError(tr("Give from 2 to {most} points, one on each line.", most=MOST_POINTS))
    rows = []
    for number, line in lines:
        if len(cells := _cells(line)) != len(kinds):
            wrong = tr(
                "Line {number} must hold {count} numbers, and it is “{line}”.",
                number=number,
                count=len(kinds),
                line=truncate(line.strip(), 40),
            )
            raise InputError(wrong)
        places = (
            tr("On line {number}, value {place}", number=number, place=place)
            for place in range(1, len(kinds) + 1)
        )
        rows.append([k.checked(*given) for k, *given in zip(kinds, places, cells, strict=True)])
    return list(zip(*rows, strict=True))


def _cells(line: str) -> list[str]:
    """A comma parts numbers only if nothing else does, since it may be a decimal one."""
    line = line.strip().strip("()[],;")
    marks = (r"\s*[\t;]\s*", r",?\s+", ",")
    return next((cells for mark in marks if len(cells := re.split(mark, line)) > 1), [line])


def _is_number(cell: str) -> bool:
    try:
        FINITE.read(cell)
    except ValueError:
        return False
    return True


def fitted_window(x: Sequence[float], y: Sequence[float], usual: Window) -> Window:
    """The usual axes if they suit the points, and otherwise round ones about them."""
    points = np.column_stack([x, y])
    spans = np.ptp(points, axis=0) / (usual.width, usual.height)
    if usual.holds(points).all() and ((spans == 0) | (spans > 0.05)).all():
        return usual
    return Window(*round_range(min(x), max(x)), *round_range(min(y), max(y)))


def round_range(low: float, high: float) -> tuple[float, float]:
    """With a margin."""
    span = max(high - low or abs(high) or 1.0, 1e-9 * abs(high), 1e-9)
    unit = 10.0 ** floor(log10(span / 4))
    return floor((low - span / 8) / unit) * unit, ceil((high + span / 8) / unit) * unit
