"""From the text of a file to its cells.

Separators and line breaks inside quotes are hidden as bytes that UTF-8 never has. Every other one
then ends a cell, and numpy finds them all at once.
"""

import re

import numpy as np

from explorer.data import limits
from explorer.data.names import rows_named
from explorer.data.reader.aligned import aligned_cells
from explorer.data.reader.cells import Cells
from explorer.data.reader.separators import dialect
from explorer.text import InputError, tr

_NEWLINE, _HIDDEN = ord("\n"), b"\xf8\xf9\xfa\xfb"
# This many bytes at a time stay in the processor's cache.
_BLOCK = 1 << 19


def text_cells(utf8: bytes, separator: str | None, notes: list[str]) -> tuple[Cells, str]:
    """The cells, and the separator that they were split at."""
    found, escapes = dialect(utf8)
    if (separator := separator or found) == " ":
        return aligned_cells(utf8.decode()), separator
    if b"\r" in utf8:
        # Deleting one byte is several times faster than replacing two.
        lone = re.search(b"\r(?!\n)", utf8)
        utf8 = re.sub(b"\r\n?", b"\n", utf8) if lone else utf8.replace(b"\r", b"")
    utf8 += b"\n" * (not utf8.endswith(b"\n"))
    special, hides = separator.encode() + b'\n"\\', escapes or b'"' in utf8
    for at in (3, 0, 2) if escapes else ():
        utf8 = utf8.replace(b"\\" + special[at : at + 1], _HIDDEN[at : at + 1])
    if hides:
        utf8 = _unquoted(utf8, special, notes)
    every, ends, last_cells, cells, lines = np.frombuffer(utf8, np.uint8), [], [], 0, 0
    for start in range(0, len(every), _BLOCK):
        block = every[start : start + _BLOCK]
        places = np.flatnonzero((block == special[0]) | (block == _NEWLINE))
        last_cells.append(cells + np.flatnonzero(block[places] == _NEWLINE))
        ends.append((start + places).astype(np.int32))
        cells, lines = cells + len(places), lines + len(last_cells[-1])
        limits.check_lines(lines, cells // (lines + 1))
    shown = utf8.translate(bytes.maketrans(_HIDDEN, special)) if hides else utf8
    widths = np.diff(np.concatenate([[-1], *last_cells])).astype(np.intp)
    return Cells.split(shown, np.concatenate(ends), widths), separator


def _unquoted(utf8: bytes, special: bytes, notes: list[str]) -> bytes:
    """With a watch on stray quotes, which swallow the lines after them."""
    edge, hide = b"[%b]" % re.escape(special[:2]), bytes.maketrans(special, _HIDDEN)
    text = re.sub(rb'(?<=%b) +"' % edge, b'"', b"\n" + utf8) if b' "' in utf8 else b"\n" + utf8
    opening = rb'"(?<=%b")' % edge
    # Most files only wrap plain cells in quotes, and deleting those is several times faster.
    plain = 2 * (text.count(special[:1] + b'"') + text.count(b'\n"')) == text.count(b'"')
    if plain and not re.search(rb'%b[^"%b]*+(?!"%b)' % (opening, edge[1:-1], edge), text):
        return text[1:].replace(b'"', b"")
    parts = re.split(rb'%b([^"]*+(?:""[^"]*+)*+)" *+(?=%b)' % (opening, edge), text)
    if inside := parts[1::2]:
        parts[1::2] = b"\0".join(inside).replace(b'""', b'"').translate(hide).split(b"\0")
    text = b"".join(parts)
    if stray := re.search(rb'%b *"[^"\n]*\n' % edge, text) if b'"' in text else None:
        row = text.count(b"\n", 0, stray.start() + 1)
        raise InputError(tr("Row {row} opens a quote that is never closed.", row=row))
    if _HIDDEN[1] in text:
        rows = rows_named([at for at, line in enumerate(text.split(b"\n")) if _HIDDEN[1] in line])
        notes.append(tr("A quoted cell runs over several lines in {rows}.", rows=rows))
    return text[1:]
