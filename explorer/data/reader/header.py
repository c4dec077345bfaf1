"""Finds the row of column names, and where the data start below it."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high
from typing import Self

import numpy as np

from explorer.data.names import row_list
from explorer.data.reader.cells import Cells, Row
from explorer.data.reader.numbers import is_missing, is_number
from explorer.solver.arrays import Index
from explorer.text import ntr, quoted, tr

SAMPLE_ROWS = 25
MAX_ROWS_ABOVE = 500
# Cells that are more likely a unit, a rule or a remark than a column's name.
NO_NAME = re.compile(
    r"[(\[].*[)\]]|#.+|.*:|[\W_]+|°.|[kmµμcnd]?(g|m|l|L|mol)([23²³]|/\S+)?|years?|days?|units?"
)


@dataclass(frozen=True)
class RowProfile:
    """A row of data: the columns it uses, those that hold numbers, the cells it fills and has."""

    used: list[int]
    numeric: list[int]
    usual: int
    length: int

    @classmethod
    def sampled(cls, cells: Cells, rows: Index) -> Self:
        spread = rows[np.linspace(0, len(rows) - 1, SAMPLE_ROWS).astype(int)]
        sample = [cells.row(position) for position in np.union1d(spread, rows[-5:])]
        with_numbers = [row for row in sample if any(map(is_number, row))]
        usual = median_high([filled(row) for row in with_numbers or sample])
        sample = [row for row in with_numbers or sample if 2 * filled(row) > usual]
        used, numeric = [], []
        for index, column in enumerate(zip(*sample, strict=True)):
            present = [cell for cell in column if not is_missing(cell)]
            if any(column):
                used.append(index)
            if present and 2 * sum(map(is_number, present)) >= len(present):
                numeric.append(index)
        return cls(used, numeric, usual, max(len(row) - row.count(None) for row in sample))

    def is_wide(self, row: Row) -> bool:
        return 2 * filled(row) > self.usual

    def numbers(self, row: Row) -> int:
        return sum(is_number(row[index]) for index in self.numeric)

    def words(self, row: Row) -> int:
        """How many of the columns of numbers hold something else in this row."""
        return sum(not is_missing(row[index]) for index in self.numeric) - self.numbers(row)

    def is_data(self, row: Row) -> bool:
        return self.is_wide(row) and self.numbers(row) > self.words(row)


def filled(row: Row) -> int:
    return sum(map(bool, row))


def row_text(row: Row) -> str:
    return quoted(", ".join(cell for cell in row if cell))


def find_header(cells: Cells, rows: Index, profile: RowProfile, notes: list[str]) -> int | None:
    """The position of the header: of the wide rows above the data, the one most like names."""
    ranks: dict[int, tuple[bool, int, int]] = {}
    for skipped, position in enumerate(rows[:MAX_ROWS_ABOVE].tolist()):
        row = cells.row(position)
        if profile.is_data(row) and not ranks and filled(row) < profile.usual - (not row[0]):
            continue
        if profile.is_data(row):
            if _numbers_are_names(row, profile) and not any(
                2 * score > profile.usual for *_, score in ranks.values()
            ):
                notes.append(
                    tr("Row {row} has numbers, and was read as the column names.", row=position + 1)
                )
                return int(position)
            break
        # R leaves out the name above its row names, so a header may be one cell short.
        if profile.is_wide(row) or (position == rows[0] and 2 * filled(row) == profile.usual == 2):
            if not profile.numeric:
                return int(position)
            # A blank row sets titles apart, so the rows after the last one come first.
            score = _likeness(row, profile)
            ranks[position] = score > 0, position - skipped, score
    if not ranks:
        notes.append(tr("No row of column names was found, so the columns are numbered."))
    return max(ranks, key=ranks.__getitem__, default=None)


def _likeness(row: Row, profile: RowProfile) -> int:
    names = {cell for cell in row if cell and not is_number(cell) and not NO_NAME.fullmatch(cell)}
    return min(len(names), len(profile.used)) - filled(row[profile.length :])


def _numbers_are_names(row: Row, profile: RowProfile) -> bool:
    """Whether a row of numbers is 0, 1, 2, …, rising years, or even steps after a label."""
    cells = [row[index] or "" for index in profile.numeric if is_number(row[index])]
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 6 for cell in cells):
        return False
    values = [int(cell) for cell in cells]
    years = all(1800 <= early < late <= 2200 for early, late in pairwise(values))
    steps = {late - early for early, late in pairwise(values)}
    scale = len(values) > 2 and len(steps) == 1 and steps != {0} and not is_number(row[0])
    return years or scale or values == list(range(len(values)))


def rows_below(
    cells: Cells,
    rows: Index,
    header: int | None,
    profile: RowProfile,
    keep: Container[int],
    notes: list[str],
) -> Index:
    """`rows` without the titles, the header and the units."""
    if header is None:
        head = rows[:MAX_ROWS_ABOVE].tolist()
        start = next((row for row in head if profile.numbers(cells.row(row))), rows[0])
        above, rows = rows[rows < start], rows[rows >= start]
    else:
        above, rows = rows[rows < header], rows[rows > header]
    if above.size:
        first = row_text(cells.row(above[0]))
        notes.append(
            ntr(
                "Skipped row {rows} above the table, starting with {text}.",
                "Skipped rows {rows} above the table, starting with {text}.",
                len(above),
                rows=row_list(above),
                text=first,
            )
        )
    for position in rows[: min(3, len(rows) - 1)] if header is not None else ():
        if not _is_units(row := cells.row(position), profile) or position + 1 in keep:
            break
        notes.append(
            tr(
                "Skipped row {row}, which looks like units or labels: {text}.",
                row=position + 1,
                text=row_text(row),
            )
        )
        rows = rows[1:]
    return rows


def _is_units(row: Row, profile: RowProfile) -> bool:
    if not profile.numeric or profile.numbers(row):
        return False
    labelled = any(row[index] for index in set(profile.used) - set(profile.numeric))
    dashes = all(not cell or re.fullmatch("[-–—:= ]+", cell) for cell in row)
    return dashes or profile.words(row) > 1 or (profile.words(row) == 1 and not labelled)
