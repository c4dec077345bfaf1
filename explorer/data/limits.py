"""The largest files that are read. They keep one upload from taking a shared server's memory."""

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 60_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file is larger than the limit of {MAX_BYTES / 1e6:g} MB.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB. "
            "Save the sheet as CSV."
        )


def check_shape(rows: int, columns: int) -> None:
    for count, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise ValueError(f"The table has more than the limit of {limit:,} {noun}.")
