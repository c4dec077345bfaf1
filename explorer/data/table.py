"""A table as plain numpy columns. Only `Table.frame` needs pandas."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from explorer.data.doubts import Answers, Doubt
from explorer.solver.arrays import Array, Index, Mask
from explorer.text import InputError, quoted, tr

if TYPE_CHECKING:
    import pandas as pd

Source = str | PathLike[str] | IO[bytes] | IO[str]

# Stands for the row names where a column's name is asked for. No column is called this.
ROW_NAMES = ""
# Python's name for each encoding that a menu offers, and the name that people know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "gb18030": "GB18030",
    "cp950": "Big5",
    "cp932": "Shift-JIS",
    "cp949": "EUC-KR",
    "mac-roman": "Mac Roman",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
}


@dataclass(frozen=True, eq=False)
class Categorical:
    """A column of text: its distinct values in sorted order, and each cell's place among them.

    The code of a missing cell is −1.
    """

    codes: Index
    levels: tuple[str, ...]

    def texts(self) -> np.ndarray[Any, np.dtype[np.object_]]:
        return np.array([*self.levels, None], object)[self.codes]


Column = Array | Categorical


def present(column: Column) -> Mask:
    return column.codes >= 0 if isinstance(column, Categorical) else np.isfinite(column)


def codes_of(column: Column) -> Index:
    """Each cell's place among the column's distinct values, or −1 if it is missing."""
    if isinstance(column, Categorical):
        return column.codes
    known = np.isfinite(column)
    return np.where(known, np.searchsorted(np.unique(column[known]), column), -1)


def number_text(value: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def cell_text(column: Column, position: int) -> str:
    """Empty where the value is missing."""
    if isinstance(column, Categorical):
        code = column.codes[position]
        return column.levels[code] if code >= 0 else ""
    return "" if np.isnan(column[position]) else number_text(column[position])


@dataclass(frozen=True)
class Layout:
    """The options that a file is read with, given or found. None where one does not apply.

    `keep` numbers rows that are data, however much they look like units, totals or footnotes.
    `missing` has values that mean “no value” in any column, and `blank` pairs a column with one.
    `answers` settle doubts. A file to predict spells its columns as in `names`, and leaves those
    in `text` as text.
    """

    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    encoding: str | None = None
    missing: tuple[str, ...] = ()
    keep: tuple[int, ...] = ()
    blank: tuple[tuple[str, str], ...] = ()
    answers: Answers = ()
    names: tuple[str, ...] = ()
    text: tuple[str, ...] = ()

    def missing_in(self, column: str) -> tuple[str, ...]:
        return (*self.missing, *(value for name, value in self.blank if name == column))


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` and `notes` are public."""

    columns: Mapping[str, Column]
    # Each row's number in the file, counted from 1 as a spreadsheet does.
    row_numbers: Index
    # What was skipped or converted beyond doubt.
    remarks: tuple[str, ...] = ()
    layout: Layout = Layout()
    row_names: Column | None = None
    doubts: tuple[Doubt, ...] = ()
    # By number: the text of the rows below the header that were not taken as data.
    skipped: Mapping[int, str] = field(default_factory=dict)
    # By column: numbers as the file has them, where a float would lose digits, as of 000262.
    written: Mapping[str, Categorical] = field(default_factory=dict)
    # By column: what its 0 and 1 stand for.
    class_names: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.remarks, *(doubt.note for doubt in self.doubts))

    def column(self, name: str) -> Column:
        if name not in self.columns:
            raise InputError(tr("The table has no column named {name}.", name=quoted(name)))
        return self.columns[name]

    def verbatim(self, name: str) -> Column | None:
        """A column, or the row names, for naming or grouping rows rather than for arithmetic."""
        given = self.row_names if name == ROW_NAMES else self.columns.get(name)
        return self.written.get(name, given)

    @cached_property
    def frame(self) -> pd.DataFrame:
        import pandas as pd

        data = {n: c.texts() if isinstance(c, Categorical) else c for n, c in self.columns.items()}
        if (names := self.row_names) is None:
            return pd.DataFrame(data, copy=False)
        index = names.texts() if isinstance(names, Categorical) else names.astype(int)
        return pd.DataFrame(data, pd.Index(index), copy=False)


class AmbiguousNumberError(InputError):
    """A cell such as 1,234 that nothing else in the table settles. `readings` is by `decimal`."""

    def __init__(self, column: str, row: int, cell: str, readings: Mapping[str, float]) -> None:
        super().__init__(column, row, cell, readings)
        self.column, self.row, self.cell, self.readings = column, row, cell, readings

    def __str__(self) -> str:
        return tr(
            "The number format is ambiguous: {cell} in row {row} of {column} is {point} with "
            'decimal="." and {comma} with decimal=",". Choose one.',
            cell=quoted(self.cell),
            row=self.row,
            column=quoted(self.column),
            point=number_text(self.readings["."]),
            comma=number_text(self.readings[","]),
        )
