"""From the text of a file to its cells."""

import csv
import io
from collections.abc import Iterator

import numpy as np

from explorer.data import limits
from explorer.data.names import row_list
from explorer.data.reader.aligned import aligned_cells
from explorer.data.reader.cells import Cells
from explorer.data.reader.separators import dialect
from explorer.solver.arrays import Index
from explorer.text import InputError, ntr, tr

_NEWLINE, _QUOTE = b'\n"'
# This many bytes at a time stay in the processor's cache.
_BLOCK = 1 << 19


def text_cells(utf8: bytes, separator: str | None, notes: list[str]) -> tuple[Cells, str]:
    """The cells, and the separator that they were split at."""
    found, escape = dialect(utf8)
    separator = separator or found
    if separator == " ":
        return aligned_cells(utf8.decode()), separator
    if b"\r" in utf8:
        utf8 = _with_line_feeds(utf8)
    if not escape and (cells := _lines(utf8, separator)):
        return cells, separator
    text = utf8.decode()
    return Cells.of_rows(_records(text, separator, escape, notes), 1 + text.count("\n")), separator


def _lines(utf8: bytes, separator: str) -> Cells | None:
    """The fast route, for files in which every separator and every line break ends a cell."""
    utf8 += b"\n" * (not utf8.endswith(b"\n"))
    ends, last_cells = _cell_ends(utf8, ord(separator))
    if b'"' in utf8:
        quotes = np.flatnonzero(np.frombuffer(utf8, np.uint8) == _QUOTE)
        opening, closing = quotes[::2], quotes[1::2]
        quoted = np.searchsorted(ends, opening)
        starts = np.where(quoted > 0, ends[quoted - 1] + 1, 0)
        if not (np.array_equal(starts, opening) and np.array_equal(ends[quoted] - 1, closing)):
            return None
        return _lines(utf8.translate(None, b'"'), separator)
    return Cells.split(utf8, ends, np.diff(last_cells, prepend=-1))


def _with_line_feeds(utf8: bytes) -> bytes:
    """Deleting one byte is several times faster than replacing two."""
    every = np.frombuffer(utf8, np.uint8)
    if (every.take(np.flatnonzero(every == ord("\r")) + 1, mode="clip") == _NEWLINE).all():
        return utf8.replace(b"\r", b"")
    return utf8.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _cell_ends(utf8: bytes, separator: int) -> tuple[Index, Index]:
    """Where each cell ends, and which of the cells end their lines."""
    every, ends, last_cells, cells, lines = np.frombuffer(utf8, np.uint8), [], [], 0, 0
    for start in range(0, len(every), _BLOCK):
        block = every[start : start + _BLOCK]
        found = np.flatnonzero((block == separator) | (block == _NEWLINE))
        last_cells.append(cells + np.flatnonzero(block[found] == _NEWLINE))
        ends.append((start + found).astype(np.int32))
        cells, lines = cells + len(found), lines + len(last_cells[-1])
        limits.check_shape(lines, cells // (lines + 1))
    return np.concatenate(ends), np.concatenate(last_cells)


def _records(
    text: str, separator: str, escape: str | None, notes: list[str]
) -> Iterator[list[str]]:
    """Rows of any width, with a watch on stray quotes, which swallow the lines after them."""
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, escapechar=escape, skipinitialspace=True)
    count, lines_read, joined = 0, 0, list[int]()
    try:
        for record in reader:
            if reader.line_num > lines_read + 1:
                joined.append(count)
            count, lines_read = count + 1, reader.line_num
            yield record
    except csv.Error:
        raise _unclosed(count) from None
    if joined and joined[-1] == count - 1 and text.count('"') % 2:
        raise _unclosed(count - 1)
    if joined:
        notes.append(
            ntr(
                "A quoted cell runs over several lines in row {rows}.",
                "A quoted cell runs over several lines in rows {rows}.",
                len(joined),
                rows=row_list(joined),
            )
        )


def _unclosed(position: int) -> InputError:
    return InputError(
        tr("Row {row} opens a quote that is never closed, or is far too long.", row=position + 1)
    )
