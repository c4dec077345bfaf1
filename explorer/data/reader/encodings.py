"""From the bytes of a text file to its text. No guess is reliable, so the user can overrule it."""

import chardet

from explorer.data.table import ENCODINGS
from explorer.text import InputError, tr

_GUESSED = [*ENCODINGS, "utf-8-sig", "utf-16"]
_JUDGED_BYTES, _PREVIEWED_BYTES = 2_000_000, 65_536


def as_utf8(raw: bytes, encoding: str | None, notes: list[str]) -> tuple[bytes, str]:
    """The text, and the encoding that it was read with."""
    # Lines of digits would drown the few letters that tell encodings apart.
    lines = raw[:_JUDGED_BYTES].split(b"\n")
    sample = b"\n".join(line for line in lines if not line.isascii()) or raw[:_JUDGED_BYTES]
    used = encoding or chardet.detect(sample, include_encodings=_GUESSED)["encoding"]
    if used is None:
        raise InputError(tr("The file is not a table: it is neither text nor an Excel workbook."))
    # Most large files are ASCII, and need no copy.
    if not encoding and raw.isascii() and b"\0" not in raw:
        return raw, used
    text = _text(raw, used)
    if not encoding and not text.isascii() and not used.lower().startswith("utf"):
        notes.append(
            tr("The text was read as {name}. If it looks wrong, choose the encoding.", name=used)
        )
    if "\ufffd" in text:
        notes.append(tr("Some characters could not be read and show as �. Choose the encoding."))
    return text.encode(errors="replace"), used


def previews(raw: bytes, header_row: int | None) -> dict[str, str]:
    """The header as each common encoding reads it, or else the first line that is not ASCII."""
    found = {}
    for encoding in ENCODINGS:
        lines = _text(raw[:_PREVIEWED_BYTES], encoding).splitlines()
        start = header_row - 1 if header_row and header_row <= len(lines) else 0
        lines = [line for line in lines[start:] if line.strip()] or [""]
        found[encoding] = next((line for line in lines if not line.isascii()), lines[0])
    return found


def _text(raw: bytes, encoding: str) -> str:
    try:
        text = raw.decode(encoding, errors="replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise InputError(
            tr(
                'encoding must be the name of an encoding, such as "cp1252", not {given}.',
                given=repr(encoding),
            )
        ) from None
    return text.replace("\0", "") if "\0" in text else text
