"""Finds the row of column names, and where the data start below it."""

import re
from itertools import pairwise
from statistics import median_high

import numpy as np

from explorer.data.doubts import Doubts
from explorer.data.reader.cells import Cells, Row
from explorer.data.reader.numbers import is_missing, is_number
from explorer.solver.arrays import Index
from explorer.text import quoted, tr

SAMPLE_ROWS = 25
MAX_ROWS_ABOVE = 500
# Cells that are more likely a unit, a rule or a remark than a column's name.
NO_NAME = re.compile(
    r"[(\[].*[)\]]|#.+|.*:|[\W_]+|°.|[kmµμcnd]?(g|m|l|L|mol)([23²³]|/\S+)?|years?|days?|units?"
)


class RowProfile:
    """What a row of data looks like, from a `sample` of the `rows` that are not blank.

    It has `length` cells and fills `usual` of them. Of the `used` columns, some are `numeric`.
    """

    def __init__(self, cells: Cells, rows: Index) -> None:
        spread = rows[np.linspace(0, len(rows) - 1, SAMPLE_ROWS).astype(int)]
        sample = [cells.row(position) for position in np.union1d(spread, rows[-5:])]
        sample = [row for row in sample if any(map(is_number, row))] or sample
        self.cells, self.rows, self.usual = cells, rows, median_high(map(filled, sample))
        self.sample = list(filter(self.is_wide, sample))
        self.length = max(len(row) - row.count(None) for row in self.sample)
        columns = list(zip(*self.sample, strict=True))
        self.used = [at for at, column in enumerate(columns) if any(column)]
        known = {at: [is_number(c) for c in columns[at] if not is_missing(c)] for at in self.used}
        self.numeric = [at for at, each in known.items() if 2 * sum(each) >= len(each) > 0]

    def is_wide(self, row: Row) -> bool:
        return 2 * filled(row) > self.usual

    def numbers(self, row: Row) -> int:
        return sum(is_number(row[index]) for index in self.numeric)

    def words(self, row: Row) -> int:
        """How many of the columns of numbers hold something else in this row."""
        return sum(not is_missing(row[index]) for index in self.numeric) - self.numbers(row)

    def is_data(self, row: Row) -> bool:
        return self.is_wide(row) and self.numbers(row) > self.words(row)

    def strangeness(self, row: Row) -> list[bool]:
        """For each column whose values repeat: whether this row's cell is none of them."""
        others = [other for other in self.sample if other != row]
        columns = (({other[at] for other in others}, row[at]) for at in self.used)
        return [cell not in seen for seen, cell in columns if 3 * len(seen) <= len(others)]


def filled(row: Row) -> int:
    return sum(map(bool, row))


def row_text(row: Row) -> str:
    return quoted(", ".join(cell for cell in row if cell))


def find_header(profile: RowProfile, doubts: Doubts) -> int | None:
    """The position of the header: of the wide rows above the data, the one most like names."""
    cells, rows, ranks = profile.cells, profile.rows, dict[int, tuple[bool, int, int]]()
    for skipped, position in enumerate(rows[:MAX_ROWS_ABOVE].tolist()):
        row = cells.row(position)
        if profile.is_data(row) and not ranks and filled(row) < profile.usual - (not row[0]):
            continue
        if profile.is_data(row):
            named = any(2 * score > profile.usual for *_, score in ranks.values())
            if not named and (likely := _numbers_are_names(row, profile)) is not None:
                return position if _is_header(position, row, likely, doubts) else None
            break
        # R leaves out the name above its row names, so a header may be one cell short.
        short = position == rows[0] and 2 * filled(row) == profile.usual == 2
        if profile.is_wide(row) or (short and not (row[0] or "").startswith("#")):
            if not profile.numeric:
                strange = profile.strangeness(row)
                is_names = 2 * sum(strange) >= len(strange)
                return position if is_names or _is_header(position, row, False, doubts) else None
            # A blank row sets titles apart, so the rows after the last one come first.
            score = _likeness(row, profile)
            ranks[position] = score > 0, position - skipped, score
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_header(position: int, row: Row, likely: bool, doubts: Doubts) -> bool:
    readings = {"names": tr("it has the columns’ names"), "data": tr("it is data")}
    text = tr("Row {row} may be names or data: {text}.", row=position + 1, text=row_text(row))
    return doubts.settle("header", text, readings, "names" if likely else "data") == "names"


def _likeness(row: Row, profile: RowProfile) -> int:
    names = {cell for cell in row if cell and not is_number(cell) and not NO_NAME.fullmatch(cell)}
    return min(len(names), len(profile.used)) - filled(row[profile.length :])


def _numbers_are_names(row: Row, profile: RowProfile) -> bool | None:
    """None unless the row is 0, 1, 2, …, rising years, or even steps after a label."""
    cells = [row[index] or "" for index in profile.numeric if is_number(row[index])]
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 6 for cell in cells):
        return None
    values = [int(cell) for cell in cells]
    years = all(1800 <= early < late <= 2200 for early, late in pairwise(values))
    steps = {late - early for early, late in pairwise(values)}
    scale = len(values) > 2 and len(steps) == 1 and steps != {0} and not is_number(row[0])
    if not (years or scale or values == list(range(len(values)))):
        return None
    # Two or three small numbers in a row are as likely data, if the rows below are whole too.
    below = {other[index] or "" for other in profile.sample for index in profile.numeric}
    whole = all(cell.lstrip("-").isdecimal() for cell in below if cell)
    return years or scale or len(values) > (4 if whole else 2)
