"""The steps from a file to a table: bytes, cells, the header, the rows of data, their values."""

from dataclasses import replace
from itertools import takewhile
from numbers import Integral
from os import PathLike
from pathlib import Path

import numpy as np

from explorer.data import limits
from explorer.data.names import distinct, row_list, tidy
from explorer.data.reader import formats, oddities, totals
from explorer.data.reader.cells import Cells, Row
from explorer.data.reader.delimited import text_cells
from explorer.data.reader.encodings import as_utf8
from explorer.data.reader.header import RowProfile, find_header, row_text, rows_below
from explorer.data.reader.numbers import RawColumn
from explorer.data.reader.summaries import MOST_SUMMARIES, closing_summaries
from explorer.data.reader.values import Values, read_values
from explorer.data.reader.workbook import is_workbook, sheet_cells
from explorer.data.table import ROW_NAMES, Categorical, Column, Layout, Source, Table, present
from explorer.solver.arrays import Index
from explorer.solver.progress import aside, working_on
from explorer.text import InputError, format_list, ntr, quoted, tr

# What pandas calls a row-name column once it has read it as data and saved it again.
SAVED_INDEX = "Unnamed: 0"
# How many of the rows that were skipped below the header can be offered back.
_MOST_SKIPPED = 20
# For showing progress: about how many tenths of the work it is to get at the cells.
_TEXT_TENTHS, _WORKBOOK_TENTHS = 3, 9


def read(source: Source, given: Layout) -> Table:
    _check_options(given)
    notes: list[str] = []
    content = _content(source)
    tenths = (
        _WORKBOOK_TENTHS if isinstance(content, bytes) and is_workbook(content) else _TEXT_TENTHS
    )
    with working_on(0, tenths, 10):
        cells, layout = _cells(content, given, notes)
    rows = cells.used_rows()
    profile = _profile(cells, rows, layout)
    header = _header(cells, rows, profile, given.header_row, notes)
    names: Row = [""] * len(cells.columns) if header is None else cells.row(header)
    below = rows[:0] if header is None else rows[rows > header]
    rows = rows_below(cells, rows, header, profile, given.keep, notes)
    if any(names):
        rows = oddities.without_repeats(cells, rows, names, notes)
        below = oddities.without_repeats(cells, below, names, [])
    if not rows.size:
        raise InputError(tr("The table has column names but no rows of data."))
    rows = oddities.without_footer(cells, rows, profile, given.keep, notes)

    names = _aligned_names(cells, rows, names, layout, notes)
    raw, unnamed = _columns(cells, rows, names, notes)
    with working_on(tenths, 10 - tenths, 10):
        values, rows = _without_summaries(raw, rows, layout, notes)
    if subtotals := totals.subtotals(values.columns.values(), rows):
        notes.append(subtotals.note)
    columns, row_names = values.columns, None
    if header is not None and raw[0].name in (*unnamed, SAVED_INDEX) and _are_row_names(columns):
        notes.append(tr("The first column has no name, so it was read as the row names."))
        row_names = columns.pop(raw[0].name)
        if raw[0].name in values.written:
            values.written[ROW_NAMES] = values.written.pop(raw[0].name)
    if header is not None and (unnamed := [name for name in unnamed if name in columns]):
        listed = format_list(map(quoted, unnamed))
        notes.append(tr("Columns without a name are called {names}.", names=listed))

    outside = np.union1d(below[below < rows[0]], below[below > rows[-1]])[:_MOST_SKIPPED]
    return Table(
        columns,
        rows + 1,
        tuple(notes),
        replace(layout, decimal=values.decimal, header_row=0 if header is None else header + 1),
        row_names,
        {name: doubt for name, doubt in values.doubts.items() if name in columns},
        {int(position) + 1: row_text(cells.row(position)) for position in outside},
        subtotals=subtotals,
        written=values.written,
    )


def _check_options(given: Layout) -> None:
    separator, row = given.separator, given.header_row
    if separator is not None and not (
        isinstance(separator, str)
        and len(separator) == 1
        and separator.isascii()
        and separator not in '"\r\n\0\\'
    ):
        raise InputError(tr('separator must be one character, such as ",", ";" or a tab.'))
    if given.decimal not in (None, ".", ","):
        raise InputError(tr('decimal must be "." or ",".'))
    if row is not None and (isinstance(row, bool) or not isinstance(row, Integral) or row < 0):
        raise InputError(tr("header_row must be a row’s number from 1, or 0 for no header."))
    if not isinstance(given.encoding, str | None):
        raise InputError(tr('encoding must be the name of an encoding, such as "cp1252".'))


def _content(source: Source) -> bytes | str:
    if isinstance(source, str | PathLike):
        path = Path(source)
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return _content(file)
    if not hasattr(source, "read"):
        raise InputError(tr("path_or_file must be a path or an open file."))
    content = source.read(limits.MAX_BYTES + 1)
    limits.check_bytes(len(content))
    return content


def _cells(content: bytes | str, given: Layout, notes: list[str]) -> tuple[Cells, Layout]:
    if isinstance(content, str):
        content, given = content.encode(errors="replace"), replace(given, encoding="utf-8")
    if is_workbook(content):
        cells, sheet = sheet_cells(content, given.sheet, notes)
        return cells, replace(given, separator=None, sheet=sheet, encoding=None)
    formats.refuse_programs_files(content)
    utf8, encoding = as_utf8(content, given.encoding, notes)
    formats.refuse_markup(utf8)
    cells, separator = text_cells(utf8, given.separator, notes)
    return cells, replace(given, separator=separator, sheet=None, encoding=encoding)


def _profile(cells: Cells, rows: Index, layout: Layout) -> RowProfile:
    """What a row of data looks like. Refuses a file that has none."""
    sheet = layout.sheet and quoted(layout.sheet)
    if not rows.size:
        raise InputError(
            tr("The sheet {name} is empty.", name=sheet) if sheet else tr("The file is empty.")
        )
    profile = RowProfile.sampled(cells, rows)
    if profile.numeric or (profile.usual >= 2 and layout.separator != " "):
        return profile
    if sheet:
        raise InputError(
            tr("The sheet {name} is not a table: it has no columns of numbers.", name=sheet)
        )
    raise InputError(
        tr(
            "The file is not a table: it has no columns of numbers. If it should be one, choose "
            "the separator or the encoding."
        )
    )


def _header(
    cells: Cells, rows: Index, profile: RowProfile, header_row: int | None, notes: list[str]
) -> int | None:
    if header_row is None:
        return find_header(cells, rows, profile, notes)
    if header_row and header_row - 1 not in rows:
        raise InputError(
            tr(
                "header_row must be a row up to {last} that is not empty, not {given}.",
                last=rows[-1] + 1,
                given=header_row,
            )
        )
    return int(header_row) - 1 if header_row else None


def _aligned_names(cells: Cells, rows: Index, names: Row, layout: Layout, notes: list[str]) -> Row:
    """One name for each column that the lines of data reach.

    numpy puts a # before the names, and R has no name above its row names.
    """
    if layout.separator is None:
        return names
    reach = [
        2 * np.count_nonzero(column.taken(rows).lacking) < len(rows) for column in cells.columns
    ]
    width, named = max(1, int(sum(reach))), [name for name in names if name is not None]
    if not any(named):
        named = named[:width]
    if named[0] == "#" and len(named) > width:
        del named[0]
    while len(named) > width and not named[-1]:
        named.pop()
    while width > len(named) and cells.columns[width - 1].taken(rows).blank.all():
        width -= 1
    # One name above lines such as 1,5 is more likely a column with decimal commas.
    if width == len(named) + 1 and (width > 2 or layout.separator != ","):
        labels = cells.columns[0].taken(rows).distinct[0]
        if len(labels) == len(rows) and not all("." in label for label in labels):
            named.insert(0, "")
    oddities.check_widths(cells, rows, len(named), layout.separator == " ", notes)
    return list(named)


def _columns(
    cells: Cells, rows: Index, names: Row, notes: list[str]
) -> tuple[list[RawColumn], list[str]]:
    """The columns that have a name or a value, and the names made up for those without one."""
    tidied = [tidy(name) for name in names]
    texts = [column.taken(rows) for column in cells.columns[: len(names)]]
    kept = [index for index, name in enumerate(tidied) if name or not texts[index].blank.all()]
    wanted = [tidied[index] or f"Column {count}" for count, index in enumerate(kept, 1)]
    final = distinct(wanted)
    if renamed := [quoted(new) for old, new in zip(wanted, final, strict=True) if old != new]:
        notes.append(tr("Repeated column names became {names}.", names=format_list(renamed)))
    columns = [
        RawColumn(name, texts[index], None if cells.stored is None else cells.stored[rows, index])
        for index, name in zip(kept, final, strict=True)
    ]
    return columns, [name for index, name in zip(kept, final, strict=True) if not tidied[index]]


def _without_summaries(
    raw: list[RawColumn], rows: Index, layout: Layout, notes: list[str]
) -> tuple[Values, Index]:
    """The values and the rows, without closing sums and means."""
    values = read_values(raw, rows, layout)
    closing = takewhile(lambda row: row + 1 not in layout.keep, rows[::-1][:MOST_SUMMARIES])
    first = len(rows) - len(list(closing))
    labelled = values.wordy[first:] & ~values.wordy[:first].any()
    count, suspect = closing_summaries(values.numbers, labelled)
    if suspect:
        notes.append(tr("Row {row} may be a totals row; it was kept.", row=rows[-1] + 1))
    if count:
        notes.append(
            ntr(
                "Skipped row {rows}, which has the totals or means of the rows above it.",
                "Skipped rows {rows}, which have the totals or means of the rows above them.",
                count,
                rows=row_list(rows[-count:]),
            )
        )
        # A summary's label may have turned a column of numbers into text.
        rows = rows[:-count]
        with aside():
            values = read_values([column.first(len(rows)) for column in raw], rows, layout)
    notes += values.notes
    return values, rows


def _are_row_names(columns: dict[str, Column]) -> bool:
    """Whether the first column is whole numbers or distinct text, and not the only one."""
    first = next(iter(columns.values()))
    if len(columns) < 2 or not present(first).all():
        return False
    if isinstance(first, Categorical):
        return len(first.levels) == len(first.codes)
    return bool((np.abs(first) < 2**53).all() and (first % 1 == 0).all())
