"""The largest files that are read. They keep one upload from taking a shared server's memory."""

from explorer.text import InputError, tr

MAX_BYTES = 200_000_000
# There a table is held by two Pythons at once, and a phone's tab has little memory.
MAX_BYTES_IN_BROWSER = 20_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 60_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES / 1e6
        raise InputError(tr("The file is larger than the limit of {limit} MB.", limit=limit))


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            tr(
                "The workbook unpacks to more than the limit of {limit} MB. Save the sheet as CSV.",
                limit=MAX_UNPACKED_BYTES / 1e6,
            )
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(tr("The table has more than the limit of {limit:,} rows.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise InputError(
            tr("The table has more than the limit of {limit:,} columns.", limit=MAX_COLUMNS)
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            tr("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS)
        )
