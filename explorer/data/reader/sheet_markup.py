"""What calamine does not tell of an .xlsx file, read from its XML.

Calamine allocates every cell up to the farthest one, so a space in Z1048576 costs it a gigabyte.
"""

import io
import re
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

_COLUMN, _ROW = re.compile(rb'<c r="([A-Z]{1,3})'), re.compile(rb'<c r="[A-Z]+(\d{1,9})"')
_BLANK_CELL = re.compile(rb"<c [^<>]*(?:/>|></c>)")
_TEXT_CELL = re.compile(rb'<c [^<>]*t="(s|str|inlineStr)"[^<>]*(?<!/)>(.{0,200}?)</c>', re.DOTALL)
_HIDDEN_ROW = re.compile(rb'<row r="(\d{1,9})"[^<>]* hidden="(?:1|true)"')
_UNSAVED = re.compile(
    rb'<c r="[A-Z]+(\d+)"(?![^<>]*t="str")[^<>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_TAG = re.compile(rb"<[^<>]*>")
_SHARED_STRINGS, _WORKBOOK = "xl/sharedStrings.xml", "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"


def sheet_paths(archive: ZipFile) -> dict[str, str]:
    """Where each sheet's XML is, by the sheet's name. Empty for any other kind of workbook."""
    if not {_WORKBOOK, _RELATIONS} <= {*archive.namelist()}:
        return {}
    relations = fromstring(archive.read(_RELATIONS))
    targets = {each.get("Id"): each.get("Target", "") for each in relations}
    paths = {
        sheet.get("name", ""): "xl/" + targets.get(value, "").removeprefix("/xl/")
        for sheet in fromstring(archive.read(_WORKBOOK)).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    return {name: path for name, path in paths.items() if path in archive.namelist()}


def without_blank_cells(archive: ZipFile, path: str) -> tuple[bytes, bytes]:
    """The workbook and this sheet's XML, without its cells that are empty or hold only spaces."""
    shared = archive.read(_SHARED_STRINGS) if _SHARED_STRINGS in archive.namelist() else b""
    blanks = {b"%d" % at for at, text in enumerate(shared.split(b"</si>")) if not _content(text)}

    def kept(cell: re.Match[bytes]) -> bytes:
        content = _content(cell[2])
        return b"" if not content or (cell[1] == b"s" and content in blanks) else cell[0]

    markup = _TEXT_CELL.sub(kept, _BLANK_CELL.sub(b"", archive.read(path)))
    with ZipFile(file := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, markup if name == path else archive.read(name))
    return file.getvalue(), markup


def span(markup: bytes) -> int:
    """The number of cells up to the last row and column that have one. Rows are stored in order."""
    last = _ROW.match(markup, max(markup.rfind(b'<c r="'), 0))
    letters = max({*_COLUMN.findall(markup)}, key=lambda name: (len(name), name), default=b"")
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
    return int(last[1]) * int(width) if last else 0


def hidden_rows(markup: bytes) -> tuple[int, ...]:
    return tuple(map(int, _HIDDEN_ROW.findall(markup)))


def unsaved_formulas(markup: bytes) -> list[int]:
    """The numbers of the rows that have them."""
    return sorted({*map(int, _UNSAVED.findall(markup))}) if b"<f" in markup else []


def _content(markup: bytes) -> bytes:
    return _TAG.sub(b"", markup).replace("\u00a0".encode(), b"").strip()
