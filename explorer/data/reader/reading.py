"""The steps from a file to a table: bytes, cells, the header, the rows of data, their values."""

from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.names import distinct, tidy
from explorer.data.reader import oddities
from explorer.data.reader.cells import Cells, Row, blank, mask, taken
from explorer.data.reader.delimited import text_cells
from explorer.data.reader.header import Body, find_header, rows_below
from explorer.data.reader.values import Column, to_frame
from explorer.data.reader.workbook import is_workbook, sheet_cells
from explorer.data.table import Layout, Source, Table
from explorer.solver.arguments import refusal
from explorer.solver.arrays import Index
from explorer.text import format_list, quoted

# What pandas calls a row-name column once it has read it as data and saved it again.
SAVED_INDEX = "Unnamed: 0"


def read(source: Source, given: Layout) -> Table:
    _check_options(given)
    notes: list[str] = []
    cells, layout = _cells(_bytes(source), given, notes)
    rows = cells.used_rows()
    place = "file" if layout.sheet is None else f"sheet {quoted(layout.sheet)}"
    if not rows.size:
        raise ValueError(f"The {place} is empty.")
    body = Body.sampled(cells, rows)
    if not body.numeric and (body.usual < 2 or layout.separator == " "):
        advice = " If it should be one, choose the separator." if layout.separator else ""
        raise ValueError(f"The {place} is not a table: it has no columns of numbers.{advice}")

    header = _header(cells, rows, body, given.header_row, notes)
    names: Row = [""] * len(cells.columns) if header is None else cells.row(header)
    rows = rows_below(cells, rows, header, body, notes)
    if any(names):
        rows = oddities.without_repeats(cells, rows, names, notes)
    if not rows.size:
        raise ValueError("The table has column names but no rows of data.")
    rows = oddities.without_footer(cells, rows, body, notes)
    oddities.note_subtotals(cells, rows, body, notes)

    names = _fitted(cells, rows, names, layout, notes)
    columns, unnamed = _columns(cells, rows, names, notes)
    frame, decimal, strays = to_frame(columns, rows, layout, notes)
    if header is not None and columns[0].name in (*unnamed, SAVED_INDEX):
        frame = _with_row_names(frame, notes)
    frame = oddities.without_sums(frame, rows, notes)
    if header is not None and (unnamed := [name for name in unnamed if name in frame]):
        notes.append(f"Columns without a name are called {format_list(map(quoted, unnamed))}.")
    layout = replace(layout, decimal=decimal, header_row=0 if header is None else header + 1)
    return Table(frame, tuple(notes), layout, strays)


def _check_options(given: Layout) -> None:
    separator, row = given.separator, given.header_row
    if separator is not None and not (
        isinstance(separator, str)
        and len(separator) == 1
        and separator.isascii()
        and separator not in '"\r\n\0\\'
    ):
        raise refusal("separator", separator, 'one character, such as ",", ";", "\\t" or " "')
    if given.decimal not in (None, ".", ","):
        raise refusal("decimal", given.decimal, '"." or ","')
    if row is not None and (isinstance(row, bool) or not isinstance(row, Integral) or row < 0):
        raise refusal("header_row", row, "a row's number from 1, or 0 for no header")


def _bytes(source: Source) -> bytes:
    if isinstance(source, str | PathLike):
        path = Path(source)
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return _bytes(file)
    if not hasattr(source, "read"):
        raise refusal("path_or_file", source, "a path or an open file")
    content = source.read(limits.MAX_BYTES + 1)
    limits.check_bytes(len(content))
    return content.encode() if isinstance(content, str) else content


def _cells(raw: bytes, given: Layout, notes: list[str]) -> tuple[Cells, Layout]:
    if is_workbook(raw):
        cells, sheet, sheets = sheet_cells(raw, given.sheet, notes)
        return cells, replace(given, separator=None, sheet=sheet, sheets=sheets)
    cells, separator = text_cells(raw, given.separator, notes)
    return cells, replace(given, separator=separator, sheet=None)


def _header(
    cells: Cells, rows: Index, body: Body, header_row: int | None, notes: list[str]
) -> int | None:
    if header_row is None:
        return find_header(cells, rows, body, notes)
    if header_row and header_row - 1 not in rows:
        raise refusal("header_row", header_row, f"a row up to {rows[-1] + 1} that is not empty")
    return int(header_row) - 1 if header_row else None


def _fitted(cells: Cells, rows: Index, names: Row, layout: Layout, notes: list[str]) -> Row:
    """One name for each column that the lines of data reach.

    numpy puts a # before the names, and R has no name above its row names.
    """
    if layout.separator is None:
        return names
    reach = [2 * taken(column, rows).null_count < len(rows) for column in cells.columns]
    width, named = max(1, sum(reach)), [name for name in names if name is not None]
    if not any(named):
        named = named[:width]
    if named[0] == "#" and len(named) > width:
        del named[0]
    while len(named) > width and not named[-1]:
        named.pop()
    while width > len(named) and blank(taken(cells.columns[width - 1], rows)).all():
        width -= 1
    # One name above lines such as 1,5 is more likely a column with decimal commas.
    if width == len(named) + 1 and (width > 2 or layout.separator != ","):
        first = taken(cells.columns[0], rows)
        if len(first.unique()) == len(first) and not mask(pc.match_substring(first, ".")).all():
            named.insert(0, "")
    oddities.check_widths(cells, rows, len(named), layout.separator == " ", notes)
    return list(named)


def _columns(
    cells: Cells, rows: Index, names: Row, notes: list[str]
) -> tuple[list[Column], list[str]]:
    """The columns that have a name or a value, and the names made up for those without one."""
    tidied = [tidy(name) for name in names]
    texts = [taken(column, rows) for column in cells.columns[: len(names)]]
    kept = [index for index, name in enumerate(tidied) if name or not blank(texts[index]).all()]
    wanted = [tidied[index] or f"Column {count}" for count, index in enumerate(kept, 1)]
    final = distinct(wanted)
    if renamed := [quoted(new) for old, new in zip(wanted, final, strict=True) if old != new]:
        notes.append(f"Repeated column names became {format_list(renamed)}.")
    columns = [
        Column(name, texts[index], None if cells.stored is None else cells.stored[rows, index])
        for index, name in zip(kept, final, strict=True)
    ]
    return columns, [name for index, name in zip(kept, final, strict=True) if not tidied[index]]


def _with_row_names(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Makes a nameless first column the index, if it is whole numbers or distinct text."""
    first = frame.iloc[:, 0]
    if frame.shape[1] < 2 or first.isna().any():
        return frame
    if first.dtype == float:
        values = first.to_numpy()
        if not ((np.abs(values) < 2**53).all() and (values % 1 == 0).all()):
            return frame
        first = first.astype(int)
    elif not first.is_unique:
        return frame
    notes.append("The first column has no name, so it was read as the row names.")
    return frame.iloc[:, 1:].set_axis(pd.Index(first).rename(None))
