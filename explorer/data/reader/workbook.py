"""From the bytes of a workbook to the cells of one sheet."""

import io
import zipfile
from datetime import datetime, time

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from explorer.data import limits
from explorer.data.reader.cells import Cells
from explorer.text import format_list, quoted

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = (
    "The file cannot be opened as a workbook: it is damaged, has a password, or is another kind "
    "of document or archive."
)
TOO_SPREAD = (
    f"A sheet spans more than the limit of {limits.MAX_CELLS:,} cells, empty ones included."
)
# How many rows of a sheet are searched for numbers, to choose among sheets.
PEEK_ROWS = 50


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, COMPOUND_FILE))


def sheet_cells(
    raw: bytes, sheet: str | None, notes: list[str]
) -> tuple[Cells, str, tuple[str, ...]]:
    """The cells of `sheet` or of the first sheet with data, its name, and all the sheets' names."""
    try:
        book = _opened(raw)
        names = _names(book)
        if sheet is None:
            sheet = _first_with_data(book, names)
            if others := [quoted(name) for name in names if name != sheet]:
                notes.append(f"Read the sheet {quoted(sheet)}, and not {format_list(others)}.")
        elif sheet not in names:
            raise ValueError(
                f"sheet must be one of {format_list(map(quoted, names))}, not {sheet!r}."
            )
        rows = _rows(book, sheet)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(TOO_SPREAD if "Cell limit" in str(error) else UNREADABLE) from None
    columns = Cells.of_rows([_text(cell) for cell in row] for row in rows).columns
    stored = np.array([[type(cell) in (int, float) for cell in row] for row in rows], bool)
    return Cells(columns, stored), sheet, names


def sheet_names(raw: bytes) -> tuple[str, ...]:
    """For offering a choice when no table could be read. Empty unless `raw` is a workbook."""
    try:
        return _names(_opened(raw)) if is_workbook(raw) else ()
    except (CalamineError, zipfile.BadZipFile, ValueError):
        return ()


def _opened(raw: bytes) -> CalamineWorkbook:
    if raw.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            limits.check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return CalamineWorkbook.from_filelike(io.BytesIO(raw))


def _names(book: CalamineWorkbook) -> tuple[str, ...]:
    """The worksheets, hidden ones last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise ValueError("The workbook has no sheet of cells.")
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def _first_with_data(book: CalamineWorkbook, names: tuple[str, ...]) -> str:
    """The first sheet with rows of several numbers, or else the one with the most cells."""
    if len(names) == 1:
        return names[0]
    sizes = {}
    for name in names:
        sheet = book.get_sheet_by_name(name)
        head = sheet.to_python(nrows=PEEK_ROWS)
        if sum(sum(type(cell) in (int, float) for cell in row) > 1 for row in head) > 1:
            return name
        sizes[name] = sheet.height * sheet.width
    return max(sizes, key=sizes.__getitem__)


def _rows(book: CalamineWorkbook, name: str) -> list[list[object]]:
    sheet = book.get_sheet_by_name(name)
    if sheet.end:
        limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
    return [list(row) for row in sheet.to_python(skip_empty_area=False)]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
