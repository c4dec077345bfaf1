"""`read_table` and what it returns. The libraries behind it load on the first call."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

Source = str | PathLike[str] | IO[bytes] | IO[str]

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}


@dataclass(frozen=True)
class Layout:
    """The options that a file was read with, given or found. None where one does not apply."""

    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` and `notes` are public.

    `strays` names, for each column of mostly numbers, the cell that makes it text.
    """

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    layout: Layout = Layout()
    strays: Mapping[str, str] = field(default_factory=dict)


class AmbiguousNumberError(ValueError):
    """A cell such as 1,234 that nothing else in the table settles. `readings` is by `decimal`."""

    def __init__(self, column: str, row: int, cell: str, readings: Mapping[str, float]) -> None:
        super().__init__(column, row, cell, readings)
        self.column, self.row, self.cell, self.readings = column, row, cell, readings

    def __str__(self) -> str:
        return (
            f"The number format is ambiguous: “{self.cell}” in row {self.row} of “{self.column}” "
            f'is {self.readings["."]:g} with decimal="." and {self.readings[","]:g} with '
            'decimal=",". Choose one.'
        )


def read_table(
    path_or_file: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
) -> Table:
    """Find the table in a text file or a workbook. `.notes` tells what was skipped or is suspect.

    Each option is found from the file unless given. `separator` is one character, with " " for
    aligned columns. `decimal` is "." or ",". `header_row` counts from 1 as a spreadsheet does, and
    0 means that there is none. `sheet` is a sheet's name.
    """
    from explorer.data.reader.reading import read

    return read(path_or_file, Layout(separator, decimal, header_row, sheet))
