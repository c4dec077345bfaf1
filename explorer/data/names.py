"""Names for columns, distinct and on one line whatever the header held, and numbers for rows."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from explorer.solver.arrays import Index
from explorer.text import format_list, ntr, quoted

INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy(name: str | None) -> str:
    return " ".join(INVISIBLE.sub(" ", unicodedata.normalize("NFC", name or "")).split())


def distinct(names: Iterable[str]) -> list[str]:
    """The second “x” becomes “x (2)”, or the next such name that no column has."""
    given = list(names)
    reserved, copies, result = set(given), dict[str, int](), []
    for name in given:
        renamed = name
        copies.setdefault(name, 0)
        while copies[name] and renamed in reserved:
            copies[name] += 1
            renamed = f"{name} ({copies[name]})"
        copies[name] = max(copies[name], 1)
        reserved.add(renamed)
        result.append(renamed)
    return result


def rows_named(numbers: Collection[int] | Index, most: int = 8) -> str:
    rows = format_list(numbers, most)
    return ntr("row {rows}", "rows {rows}", len(numbers), claim="row", rows=rows)


def quoted_list(texts: Iterable[str], most: int = 8) -> str:
    return format_list(map(quoted, texts), most)


def spelling_key(text: str) -> str:
    """The same for values that differ only in case, width, spacing or a closing stop."""
    return tidy(unicodedata.normalize("NFKC", text)).casefold().rstrip(".。,;") or text
