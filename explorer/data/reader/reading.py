"""The steps from a file to a table: bytes, cells, the header, the rows of data, their values."""

from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path

import numpy as np

from explorer.data import limits
from explorer.data.doubts import Doubts
from explorer.data.names import distinct, quoted_list, spelling_key, tidy
from explorer.data.reader import formats
from explorer.data.reader.cells import Cells, Row, normalized
from explorer.data.reader.delimited import text_cells
from explorer.data.reader.encodings import as_utf8
from explorer.data.reader.header import RowProfile, find_header, row_text
from explorer.data.reader.numbers import Numbers, read_numbers
from explorer.data.reader.rows import check_widths, data_rows, rows_left_out
from explorer.data.reader.values import Values
from explorer.data.reader.workbook import is_workbook, sheet_cells
from explorer.data.table import ROW_NAMES, Categorical, Column, Layout, Source, Table
from explorer.solver.arrays import Index
from explorer.solver.progress import aside, working_on
from explorer.text import InputError, quoted, sentences, tr

# What pandas calls a row-name column once it has read it as data and saved it again.
SAVED_INDEX = "Unnamed: 0"
# How many of the rows that were skipped below the header can be offered back.
_MOST_SKIPPED = 500


def read(source: Source, given: Layout) -> Table:
    _check_options(given)
    notes, doubts, content = list[str](), Doubts(given.answers), _content(source)
    # For showing progress: about how many tenths of the work it is to get at the cells.
    tenths = 9 if isinstance(content, bytes) and is_workbook(content) else 3
    with working_on(0, tenths, 10):
        cells, layout = _cells(content, given, notes)
    profile = _profile(cells, layout)
    header = _header(profile, given.header_row, notes, doubts)
    rows, skipped = data_rows(profile, header, given.keep, notes)
    written: Row = [""] * len(cells.columns) if header is None else cells.row(header)
    if layout.separator:
        written = _aligned_names(cells, rows, written, layout.separator)
        check_widths(cells, rows, len(written), layout.separator == " ", notes)
    names = _names(cells, rows, written, given.names, notes)
    with working_on(tenths, 10 - tenths, 10):
        numbers = _numbers(cells, rows, names, given)
    if (out := rows_left_out(numbers.values(), rows, cells, given, doubts)).any():
        rows, skipped = rows[~out], np.union1d(skipped, rows[out])
        # A summary's label may have turned a column of numbers into text.
        with aside():
            numbers = _numbers(cells, rows, names, given)
    limits.check_shape(len(rows), len(names))
    unnamed = [name for at, name in names.items() if header is not None and not tidy(written[at])]
    may_name_rows = (first := next(iter(numbers))) in (*unnamed, SAVED_INDEX) and len(names) > 1
    # Row names such as 1, 2 and 2b are no numbers with a mark.
    marked = may_name_rows and (numbers[first].failures(".") & numbers[first].failures(",")).any()
    text = (*given.text, first) if marked else given.text
    values = Values(numbers, rows, replace(layout, text=text), notes, doubts)
    for name, value in given.blank:
        notes.append(tr("Read {cell} as missing in {name}.", cell=quoted(value), name=quoted(name)))

    columns, row_names = values.columns, None
    if may_name_rows and _are_row_names(columns[first]):
        notes.append(tr("The first column has no name, so it was read as the row names."))
        row_names = columns.pop(first)
        if first in values.written:
            values.written[ROW_NAMES] = values.written.pop(first)
    if listed := quoted_list(name for name in unnamed if name in columns):
        notes.append(tr("Columns without a name are called {names}.", names=listed))
    number = 0 if header is None else header + 1
    layout = replace(layout, decimal=values.decimal or ".", header_row=number)
    texts = {at + 1: row_text(cells.row(at)) for at in skipped[:_MOST_SKIPPED].tolist()}
    return Table(columns, rows + 1, (*notes,), layout, row_names, (*doubts,), texts, values.written)


def _check_options(given: Layout) -> None:
    separator, row = given.separator, given.header_row
    allowed = {*map(chr, range(1, 128))} - {*'"\r\n\\'}
    if separator is not None and not (isinstance(separator, str) and separator in allowed):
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


def _profile(cells: Cells, layout: Layout) -> RowProfile:
    """Refuses a file that has no rows of data."""
    sheet = layout.sheet and quoted(layout.sheet)
    if not (rows := cells.used_rows()).size:
        empty = tr("The sheet {name} is empty.", name=sheet) if sheet else tr("The file is empty.")
        raise InputError(empty)
    profile = RowProfile(cells, rows)
    if profile.numeric or (profile.usual >= 2 and layout.separator != " "):
        return profile
    if sheet:
        raise InputError(tr("The sheet {name} is not a table: it has no numbers.", name=sheet))
    remedy = tr("If it should be one, choose the separator or the encoding.")
    raise InputError(sentences(tr("The file is not a table: it has no numbers."), remedy))


def _header(profile: RowProfile, given: int | None, notes: list[str], doubts: Doubts) -> int | None:
    if given is None:
        if (found := find_header(profile, doubts)) is None:
            notes.append(tr("No row of column names was found, so the columns are numbered."))
        return found
    if given and given - 1 not in profile.rows:
        raise InputError(tr("header_row must be a row that has cells, not {given}.", given=given))
    return int(given) - 1 if given else None


def _aligned_names(cells: Cells, rows: Index, names: Row, separator: str) -> Row:
    """One name for each column that the lines of data reach. R has none above its row names."""
    reach = sum(2 * np.count_nonzero(c.taken(rows).lacking) < len(rows) for c in cells.columns)
    width, named = max(1, int(reach)), [name for name in names if name is not None]
    if not any(named):
        named = named[:width]
    while len(named) > width and not named[-1]:
        named.pop()
    while width > len(named) and cells.columns[width - 1].taken(rows).blank.all():
        width -= 1
    # One name above lines such as 1,5 is more likely a column with decimal commas.
    if width == len(named) + 1 and (width > 2 or separator != ","):
        labels = cells.columns[0].taken(rows).distinct[0]
        if len(labels) == len(rows) and not all("." in label for label in labels):
            named.insert(0, "")
    return list(named)


def _names(
    cells: Cells, rows: Index, written: Row, known: tuple[str, ...], notes: list[str]
) -> dict[int, str]:
    """By position: a name for each column that has a name or a value, spelled as it is `known`."""
    tidied = [tidy(name) for name in written]
    spellings = {spelling_key(name): name for name in {*known} - {*tidied}}
    tidied = [name if name in known else spellings.get(spelling_key(name), name) for name in tidied]
    kept = [at for at, n in enumerate(tidied) if n or not cells.columns[at].taken(rows).blank.all()]
    wanted = [tidied[at] or f"Column {count}" for count, at in enumerate(kept, 1)]
    final = distinct(wanted)
    if renamed := quoted_list(new for old, new in zip(wanted, final, strict=True) if old != new):
        notes.append(tr("Repeated column names became {names}.", names=renamed))
    return dict(zip(kept, final, strict=True))


def _numbers(cells: Cells, rows: Index, names: dict[int, str], given: Layout) -> dict[str, Numbers]:
    """Without the cells that the user calls missing."""
    columns, stored = {name: cells.columns[at].taken(rows) for at, name in names.items()}, {}
    for at, name in names.items():
        if missing := {*map(normalized, given.missing_in(name))}:
            columns[name] = columns[name].emptied(columns[name].among(missing))
        if cells.stored is not None:
            stored[name] = np.where(columns[name].lengths > 0, cells.stored[rows, at], np.nan)
    return read_numbers(columns, stored)


def _are_row_names(column: Column) -> bool:
    """Whether they are distinct text, or whole numbers."""
    if isinstance(column, Categorical):
        return len(column.levels) == len(column.codes)
    return bool((np.abs(column) < 2**53).all() and (column % 1 == 0).all())
