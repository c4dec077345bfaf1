"""From the bytes of a workbook to the cells of one sheet."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from xml.etree.ElementTree import ParseError

import numpy as np
import python_calamine as calamine

from explorer.data import limits
from explorer.data.names import quoted_list, rows_named
from explorer.data.reader import sheet_markup
from explorer.data.reader.cells import Cells
from explorer.solver.progress import working_on
from explorer.text import InputError, quoted, sentences, tr

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = tr(
    "The file cannot be opened as a workbook: it is damaged, has a password, or is another kind "
    "of document or archive."
)
TOO_SPREAD = tr(
    "A sheet spans more than the limit of {limit:,} cells, empty ones included. Delete any stray "
    "cell far from the table, or save the table as CSV.",
    limit=limits.MAX_CELLS,
)
UNREADABLE_CELL = tr(
    "The workbook has a cell that cannot be read, such as a date or a time far out of range. "
    "Give that cell a number format, or save the sheet as CSV."
)
# How many rows of a sheet are searched for numbers, to choose among sheets.
PEEK_ROWS = 50
# A sheet that spans fewer cells than this is cheap however empty it is.
_FEW_CELLS = 500_000


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, COMPOUND_FILE))


def sheet_cells(raw: bytes, sheet: str | None, notes: list[str]) -> tuple[Cells, str]:
    """The cells of `sheet` or of the first sheet with data, and its name."""
    with _refusing():
        names = _names(raw)
        if sheet is None:
            sheet = _first_with_data(raw, [name for name in names if names[name]] or [*names])
            if others := quoted_list(name for name in names if name != sheet):
                named = {"name": quoted(sheet), "others": others}
                notes.append(tr("Read the sheet {name}, and not {others}.", **named))
        elif sheet not in names:
            named = {"names": quoted_list(names), "given": repr(sheet)}
            raise InputError(tr("sheet must be one of {names}, not {given}.", **named))
        found, markup = _sheet(raw, sheet)
        rows = _rows(found)
    if unsaved := sheet_markup.unsaved_formulas(markup):
        cause = tr("Formulas have no saved value in {rows}.", rows=rows_named(unsaved, 3))
        notes.append(sentences(cause, tr("Open the workbook in a spreadsheet, and save it again.")))
    with working_on(1, 2, 3):
        columns = Cells.of_rows(([_text(cell) for cell in row] for row in rows), len(rows)).columns
    stored = np.full((len(rows), len(columns)), np.nan)
    for position, row in enumerate(rows):
        if row:
            stored[position] = [cell if type(cell) in (int, float) else np.nan for cell in row]
    return Cells(columns, stored, sheet_markup.hidden_rows(markup)), sheet


def sheet_names(raw: bytes) -> tuple[str, ...]:
    """For offering a choice, even when no table can be read. Empty unless `raw` is a workbook."""
    try:
        with _refusing():
            return tuple(_names(raw)) if is_workbook(raw) else ()
    except InputError:
        return ()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, ParseError) as error:
        # Calamine has no error class for its limit.
        raise InputError(TOO_SPREAD if "Cell limit" in str(error) else UNREADABLE) from None
    except BaseException as error:
        # A panic in Rust arrives as a class that is no Exception, and that no module exports.
        if type(error).__name__ != "PanicException":
            raise
        raise InputError(UNREADABLE_CELL) from None


def _names(raw: bytes) -> dict[str, bool]:
    """The worksheets, and whether each is visible."""
    if raw.startswith(ZIP):
        entries = zipfile.ZipFile(io.BytesIO(raw)).infolist()
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError(UNREADABLE)
        limits.check_unpacked(sum(entry.file_size for entry in entries))
    sheets = calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw)).sheets_metadata
    sheets = [sheet for sheet in sheets if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    if not sheets:
        raise InputError(tr("The workbook has no sheet of cells."))
    return {sheet.name: sheet.visible == calamine.SheetVisibleEnum.Visible for sheet in sheets}


def _sheet(raw: bytes, name: str) -> tuple[calamine.CalamineSheet, bytes]:
    """With its XML, if it has any, by which it is measured before it takes any memory."""
    markup = b""
    archive = zipfile.ZipFile(io.BytesIO(raw)) if raw.startswith(ZIP) else None
    if archive and (path := sheet_markup.sheet_paths(archive).get(name)):
        markup = archive.read(path)
        if sheet_markup.span(markup) > max(_FEW_CELLS, len(markup)):
            raw, markup = sheet_markup.without_blank_cells(archive, path)
            if sheet_markup.span(markup) > limits.MAX_CELLS:
                raise InputError(TOO_SPREAD)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw))
    merges = archive is None or "content.xml" not in archive.namelist()
    return book.get_sheet_by_name(name, load_merged_cells=merges), markup


def _first_with_data(raw: bytes, names: list[str]) -> str:
    """The first sheet with rows of several numbers, or else the one with the most cells."""
    sizes = {}
    for name in names if len(names) > 1 else ():
        sheet = _sheet(raw, name)[0]
        head = sheet.to_python(nrows=PEEK_ROWS)
        if sum(sum(type(cell) in (int, float) for cell in row) > 1 for row in head) > 1:
            return name
        sizes[name] = sheet.height * sheet.width
    return max(sizes, key=sizes.__getitem__, default=names[0])


def _rows(sheet: calamine.CalamineSheet) -> list[list[object]]:
    """An empty row has no cells, so that it costs nothing. A merged value is in all its cells."""
    if not sheet.end:
        return []
    limits.check_lines(sheet.end[0] + 1, sheet.end[1] + 1)
    rows: list[list[object]] = [
        [] if row.count("") == len(row) else list(row) for row in sheet.iter_rows()
    ]
    # Calamine does not know an OpenDocument sheet's merged cells.
    with suppress(calamine.MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            first = rows[top] if top < len(rows) else []
            # A value that is alone in its row is a title or a footnote.
            if left < len(first) and first.count("") < len(first) - 1:
                for row in filter(None, rows[top : bottom + 1]):
                    row[left : right + 1] = [first[left]] * len(row[left : right + 1])
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).replace("\0", "")
