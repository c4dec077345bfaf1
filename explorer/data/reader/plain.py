"""The fast route to numbers, for cells as programs write them.

Such cells are JSON, which msgspec reads to the last bit, several times faster than numpy does.
"""

from collections.abc import Mapping
from struct import Struct

import msgspec
import numpy as np

from explorer.data.reader.cells import Texts
from explorer.solver.arrays import Array, Mask
from explorer.solver.progress import working_on

_LONGEST = 30
# Past this many digits a whole number is more likely an ID, whose digits matter.
_LONGEST_WHOLE = 15
# The lines of this many rows stay in the processor's cache while each column is read from them.
_BLOCK = 8192
# So do this many of Python's floats.
_NUMBERS = 4096
_DECODER = msgspec.json.Decoder(tuple[float, ...])


def plain_numbers(columns: Mapping[str, tuple[Texts, str | None]]) -> dict[str, Array]:
    """Reads columns of one length, each with its decimal mark, or None for whole numbers.

    A value is NaN where its cell is long or does not end in a digit. A column is left out unless
    all its other cells are plain numbers.
    """
    rows = max((len(cells) for cells, _ in columns.values()), default=0)
    found: dict[str, Array] = {name: np.empty(rows) for name in columns}
    marks = {mark for _, mark in columns.values() if mark}
    for start in range(0, rows, _BLOCK):
        block = slice(start, start + _BLOCK)
        parts = {name: (columns[name][0][block], columns[name][1]) for name in found}
        with working_on(start, min(_BLOCK, rows - start), rows):
            lines = _lines([*parts.values()], min(marks, default=None)) if len(marks) < 2 else None
        for at, (name, (cells, mark)) in enumerate(parts.items()):
            values = _column(cells, mark) if lines is None else lines[:, at]
            if values is None:
                del found[name]
            else:
                found[name][block] = values
    return found


def _lines(columns: list[tuple[Texts, str | None]], mark: str | None) -> Array | None:
    """Lines that hold these cells and nothing else are read as they stand, in half the time."""
    if not columns or not all(_are_short(cells, own).all() for cells, own in columns):
        return None
    first, last = columns[0][0], columns[-1][0]
    separators, step = {first.utf8[first.ends[0]], ord("\n")}, 1 + _NUMBERS // len(columns)
    values = np.empty((len(first), len(columns)))
    for start in range(0, len(first), step):
        rows = values[start : start + step]
        text = first.utf8[first.starts[start] : last.ends[start + len(rows) - 1]]
        if (decoded := _decoded(text, separators, mark, rows.size)) is None:
            return None
        rows[:] = decoded.reshape(rows.shape)
    return values


def _are_short(cells: Texts, mark: str | None) -> Mask:
    return (cells.lengths > 0) & (cells.lengths <= (_LONGEST if mark else _LONGEST_WHOLE))


def _column(cells: Texts, mark: str | None) -> Array | None:
    ends_in_digit = cells.last_bytes - np.uint8(ord("0")) < 10
    # `joined` needs room before a cell, which those at the very start of the file lack.
    likely = ends_in_digit & _are_short(cells, mark) & (cells.ends > _LONGEST)
    values = np.full(len(cells), np.nan)
    if likely.any():
        plain, separator = cells if likely.all() else cells[likely], ";" if mark == "," else ","
        decoded = _decoded(plain.joined(separator)[1:], {ord(separator)}, mark, len(plain))
        if decoded is None:
            return None
        values[likely] = decoded
    return values


def _decoded(text: bytes, separators: set[int], mark: str | None, count: int) -> Array | None:
    if mark != "." and b"." in text:
        return None
    if mark == ",":
        text = text.replace(b",", b".")
    for separator in separators - {ord(",")}:
        text = text.replace(bytes([separator]), b",")
    try:
        numbers = _DECODER.decode(b"[%b]" % text)
    except msgspec.DecodeError:
        return None
    # A separator inside a cell makes two numbers of it, and a row that is no data adds more.
    return np.frombuffer(Struct(f"{count}d").pack(*numbers)) if len(numbers) == count else None
