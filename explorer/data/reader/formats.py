"""Files that hold data in a form that is not read. Each is refused by its name."""

import re
import zlib

from explorer.text import InputError, tr

_GZIP = b"\x1f\x8b"
_HEAD = 256
# How each program's files begin.
_PROGRAMS = {
    "Stata": rb"<stata_dta>|[\x66-\x73][\x00-\x02]\x01\x00",
    "SPSS": rb"\$FL[23]@\(#\)|.{40}ASCII SPSS PORT FILE",
    "R": rb"RD[ABX][23]\n|[BX]\n\x00\x00\x00|A\n[23]\n\d{6}\n\d{6}\n",
    "SAS": rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB",
    "MATLAB": rb"MATLAB \d\.\d MAT-file",
    "Parquet": rb"PAR1[\x00-\x1f]",
    "Feather": rb"ARROW1\x00|FEA1\x00",
}
_COMPRESSED = rb"\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ\x00|\x28\xb5\x2f\xfd"
_MARKUP = {
    rb'\s*(\{\s*"|\[\s*[\[{])': tr(
        "The file is JSON, not a table. Save the table as CSV or Excel."
    ),
    rb"(?i)\s*<(\?xml|!doctype|html|table)": tr(
        "The file is HTML or XML, not a table. Save the table as CSV or Excel."
    ),
}


def refuse_programs_files(raw: bytes) -> None:
    head = _unzipped_head(raw) if raw.startswith(_GZIP) else raw[:_HEAD]
    for program, opening in _PROGRAMS.items():
        if re.match(opening, head, re.DOTALL):
            raise InputError(
                tr(
                    "The file is in {program} format, which is not read. Save the table as CSV.",
                    program=program,
                )
            )
    if re.match(_COMPRESSED, raw):
        raise InputError(
            tr("The file is compressed, as R’s own files are. Unpack it, or save the table as CSV.")
        )


def refuse_markup(utf8: bytes) -> None:
    for opening, refusal in _MARKUP.items():
        if re.match(opening, utf8):
            raise InputError(refusal)


def _unzipped_head(raw: bytes) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(raw[: 100 * _HEAD], _HEAD)
    except zlib.error:
        return b""
