"""Column names that are distinct, non-empty and on one line, whatever the header held."""

import re
import unicodedata
from collections.abc import Iterable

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
