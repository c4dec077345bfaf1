"""The fast route to numbers, for cells as programs write them.

Such cells are JSON, which msgspec reads to the last bit, several times faster than numpy does.
"""

from collections.abc import Mapping
from struct import Struct

import msgspec
import numpy as np

from explorer.data.reader.cells import Texts
from explorer.solver.arrays import Array
from explorer.solver.progress import working_on

_LONGEST = 30
# Past this many digits a whole number is more likely an ID, whose digits matter.
_LONGEST_WHOLE = 15
# The lines of this many rows stay in the processor's cache while each column is read from them.
_BLOCK = 8192
_POINTS = bytes.maketrans(b",;", b".,")
_DECODER = msgspec.json.Decoder(tuple[float, ...])


def plain_numbers(columns: Mapping[str, tuple[Texts, str]]) -> dict[str, Array]:
    """Reads columns of one length, each with its decimal mark, or both for whole numbers.

    A value is NaN where its cell is long or does not end in a digit. A column is left out unless
    all its other cells are plain numbers.
    """
    rows = max((len(cells) for cells, _ in columns.values()), default=0)
    found: dict[str, Array] = {name: np.empty(rows) for name in columns}
    for start in range(0, rows, _BLOCK):
        block = slice(start, start + _BLOCK)
        with working_on(start, min(_BLOCK, rows - start), rows):
            for name in list(found):
                if (values := _column(columns[name][0][block], columns[name][1])) is None:
                    del found[name]
                else:
                    found[name][block] = values
    return found


def _column(cells: Texts, mark: str) -> Array | None:
    ends_in_digit = cells.bytes_at(cells.ends - 1) - np.uint8(ord("0")) < 10
    short = (cells.lengths > 0) & (cells.lengths <= (_LONGEST_WHOLE if mark == ".," else _LONGEST))
    # `joined` needs room before a cell, which those at the very start of the file lack.
    likely, values = ends_in_digit & short & (cells.ends > _LONGEST), np.full(len(cells), np.nan)
    if not likely.any():
        return values
    plain = cells if likely.all() else cells[likely]
    text = plain.joined(";" if mark == "," else ",")[1:]
    if mark != "." and b"." in text:
        return None
    try:
        numbers = _DECODER.decode(b"[%b]" % (text.translate(_POINTS) if mark == "," else text))
    except msgspec.DecodeError:
        return None
    # A separator inside a cell makes two numbers of it.
    if len(numbers) != len(plain):
        return None
    values[likely] = np.frombuffer(Struct(f"{len(plain)}d").pack(*numbers))
    return values
