"""From the bytes of a workbook to the cells of one sheet."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from explorer.data import limits
from explorer.data.reader.cells import Cells
from explorer.data.reader.sparse_sheets import without_blank_cells
from explorer.solver.progress import working_on
from explorer.text import InputError, format_list, quoted, tr

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = tr(
    "The file cannot be opened as a workbook: it is damaged, has a password, or is another kind "
    "of document or archive."
)
TOO_SPREAD = tr(
    "A sheet spans more than the limit of {limit:,} cells, empty ones included.",
    limit=limits.MAX_CELLS,
)
UNREADABLE_CELL = tr(
    "The workbook has a cell that cannot be read, such as a date or a time far out of range. "
    "Give that cell a number format, or save the sheet as CSV."
)
# How many rows of a sheet are searched for numbers, to choose among sheets.
PEEK_ROWS = 50


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, COMPOUND_FILE))


def sheet_cells(raw: bytes, sheet: str | None, notes: list[str]) -> tuple[Cells, str]:
    """The cells of `sheet` or of the first sheet with data, and its name."""
    with _refusing():
        book = _opened(raw)
        names = _names(book)
        if sheet is None:
            sheet = _first_with_data(book, names)
            if others := format_list(quoted(name) for name in names if name != sheet):
                notes.append(
                    tr(
                        "Read the sheet {name}, and not {others}.",
                        name=quoted(sheet),
                        others=others,
                    )
                )
        elif sheet not in names:
            listed = format_list(map(quoted, names))
            raise InputError(
                tr("sheet must be one of {names}, not {given}.", names=listed, given=repr(sheet))
            )
        rows = _rows(book, sheet)
    with working_on(1, 2, 3):
        columns = Cells.of_rows(([_text(cell) for cell in row] for row in rows), len(rows)).columns
    stored = np.full((len(rows), len(columns)), np.nan)
    for position, row in enumerate(rows):
        if row:
            stored[position] = [cell if type(cell) in (int, float) else np.nan for cell in row]
    return Cells(columns, stored), sheet


def sheet_names(raw: bytes) -> tuple[str, ...]:
    """For offering a choice, even when no table can be read. Empty unless `raw` is a workbook."""
    try:
        with _refusing():
            return _names(_opened(raw)) if is_workbook(raw) else ()
    except InputError:
        return ()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        # Calamine has no error class for its limit.
        raise InputError(TOO_SPREAD if "Cell limit" in str(error) else UNREADABLE) from None
    except BaseException as error:
        # A panic in Rust arrives as a class that is no Exception, and that no module exports.
        if type(error).__name__ != "PanicException":
            raise
        raise InputError(UNREADABLE_CELL) from None


def _opened(raw: bytes) -> CalamineWorkbook:
    if raw.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if any(entry.flag_bits & 1 for entry in archive.infolist()):
                raise InputError(UNREADABLE)
            limits.check_unpacked(sum(entry.file_size for entry in archive.infolist()))
            raw = without_blank_cells(archive) or raw
    return CalamineWorkbook.from_filelike(io.BytesIO(raw))


def _names(book: CalamineWorkbook) -> tuple[str, ...]:
    """The worksheets, hidden ones last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise InputError(tr("The workbook has no sheet of cells."))
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def _first_with_data(book: CalamineWorkbook, names: tuple[str, ...]) -> str:
    """The first sheet with rows of several numbers, or else the one with the most cells."""
    if len(names) == 1:
        return names[0]
    sizes = {}
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        head = sheet.to_python(nrows=PEEK_ROWS)
        if sum(sum(type(cell) in (int, float) for cell in row) > 1 for row in head) > 1:
            return name
        sizes[name] = sheet.height * sheet.width
    return max(sizes, key=sizes.__getitem__)


def _rows(book: CalamineWorkbook, name: str) -> list[list[object]]:
    """An empty row has no cells, so that it costs nothing."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if not sheet.end:
        return []
    limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
    return [[] if row.count("") == len(row) else list(row) for row in sheet.iter_rows()]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).replace("\0", "")
