"""The largest files that are read: what a shared server, or on the site a phone, can hold."""

import sys

from explorer.text import InputError, sentences, tr

# There a table is held by two Pythons at once, and a phone's tab has little memory.
_IN_BROWSER = sys.platform == "emscripten"
MAX_BYTES, MAX_BYTES_IN_BROWSER = 200_000_000, 20_000_000
MAX_UNPACKED_BYTES = 50_000_000 if _IN_BROWSER else 500_000_000
MAX_ROWS = 500_000 if _IN_BROWSER else 2_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 4_000_000 if _IN_BROWSER else 60_000_000
# The lines that a file may have besides its rows of data: titles, names and footnotes.
_OTHER_LINES = 1000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES / 1e6
        raise InputError(tr("The file is larger than the limit of {limit} MB.", limit=limit))


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        cause = tr("The workbook unpacks to more than {limit} MB.", limit=MAX_UNPACKED_BYTES / 1e6)
        raise InputError(sentences(cause, tr("Save the sheet as CSV.")))


def check_lines(lines: int, columns: int) -> None:
    """`check_shape`, before it is known which of the lines are rows of data."""
    check_shape(lines - min(lines // 2, _OTHER_LINES), columns)


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(tr("The table is past the limit of {limit:,} rows.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise InputError(tr("The table is past the limit of {limit:,} columns.", limit=MAX_COLUMNS))
    if rows * columns > MAX_CELLS:
        raise InputError(tr("The table is past the limit of {limit:,} cells.", limit=MAX_CELLS))
