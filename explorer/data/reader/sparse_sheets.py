"""Takes stray blank cells out of an .xlsx file.

Calamine allocates every cell up to the farthest one, so a space in Z1048576 costs it a gigabyte.
"""

import io
import re
from zipfile import ZipFile

_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,7})"')
# The dimension stands within this many bytes of a sheet's start.
_HEAD = 4096
_TEXT_CELL = re.compile(rb'<c [^<>]*t="(s|str|inlineStr)"[^<>]*(?<!/)>(.{0,200}?)</c>', re.DOTALL)
_TAG = re.compile(rb"<[^<>]*>")
_SHARED_STRINGS = "xl/sharedStrings.xml"
# A sheet that spans fewer cells than this is cheap however empty it is.
_SMALL = 500_000


def without_blank_cells(archive: ZipFile) -> bytes | None:
    """The workbook again, or None if no sheet spans more cells than it has bytes."""
    sparse = {name for name in archive.namelist() if _is_sparse(archive, name)}
    if not sparse:
        return None
    shared = archive.read(_SHARED_STRINGS) if _SHARED_STRINGS in archive.namelist() else b""
    strings = enumerate(shared.split(b"</si>"))
    blanks = {b"%d" % index for index, markup in strings if not _content(markup)}

    def kept(cell: re.Match[bytes]) -> bytes:
        content = _content(cell[2])
        return b"" if not content or (cell[1] == b"s" and content in blanks) else cell[0]

    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in archive.namelist():
            markup = archive.read(name)
            copy.writestr(name, _TEXT_CELL.sub(kept, markup) if name in sparse else markup)
    return file.getvalue()


def _is_sparse(archive: ZipFile, name: str) -> bool:
    if not name.startswith("xl/worksheets/"):
        return False
    with archive.open(name) as sheet:
        corner = _DIMENSION.search(sheet.read(_HEAD))
    if corner is None:
        return False
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(corner[1][::-1]))
    return bool(width * int(corner[2]) > max(_SMALL, archive.getinfo(name).file_size))


def _content(markup: bytes) -> bytes:
    return _TAG.sub(b"", markup).replace("\u00a0".encode(), b"").strip()
