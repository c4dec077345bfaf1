"""Guesses a text file's separator: the one that gives even rows of cells that look whole.

The idea is that of CleverCSV, which has compiled parts and so cannot run in a browser.
"""

import csv
import re
from collections import Counter

from explorer.data.dates import DATE
from explorer.data.reader.numbers import is_number

# Of two that do equally well, the one that is rarer inside cells comes first.
_CANDIDATES = ("\t", ";", "|", ",", " ")
_HEAD_BYTES, _SAMPLE_CHARACTERS, _FEWEST_LINES = 300_000, 10_000, 5
_MOST_ABOVE = 500
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_ESCAPED_AND_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|\\.')
# What a cell has if it is really several: another separator, a stray quote, or two numbers.
_UNSPLIT = re.compile(r'[\t;|"]|,\S|,$|\d [-−+]?\d|^\d\S* .* \S*\d$')


def dialect(utf8: bytes) -> tuple[str, bool]:
    """The separator, and whether backslashes escape it."""
    above, sample = _sample(utf8)
    escapes = [False, True] if re.search(r'\\["\t;|,]', sample) else [False]
    scores = {(s, e): _score(above, sample, s, e) for e in escapes for s in _CANDIDATES}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else (",", False)


def _sample(utf8: bytes) -> tuple[list[str], str]:
    """Lines that may be the header, and data. The commas and spaces in names would mislead."""
    head = utf8[:_HEAD_BYTES].decode(errors="ignore").splitlines()
    if len(utf8) > _HEAD_BYTES and len(head) > 1:
        head.pop()
    # A quoted cell may run over several lines, and hold any separator.
    whole = "\n".join(head)
    if '\\"' not in whole:
        head = re.sub(rf"(?<![^\s,;|]){_QUOTED.pattern}(?![^\s,;|])", _stand_in, whole).split("\n")
    lines = [line for line in head if line.strip() and not re.match(r"#(\s|#|$)", line)]
    top = (len(lines) + 2) // 4
    above, lines = lines[:top] + [line for line in lines if not re.search(r"\d", line)], lines[top:]
    lines = [line.strip(" ") for line in lines if re.search(r"\d", line)] or lines
    count = _SAMPLE_CHARACTERS * len(lines) // (1 + sum(map(len, lines)))
    return above[:_MOST_ABOVE], re.sub("  +", " ", "\n".join(lines[: max(count, _FEWEST_LINES)]))


def _stand_in(cell: re.Match[str]) -> str:
    return '"0"' if re.search(r"\d", cell[0]) else '"a"'


def _score(above: list[str], sample: str, separator: str, escape: bool) -> float:
    if escape:
        sample = _ESCAPED_AND_QUOTED.sub("a", sample)
    try:
        rows = list(csv.reader(sample.split("\n"), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0.0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    cells = Counter(cell.strip() for row in rows if len(row) > 1 for cell in row)
    # A few rows that split are titles or remarks beside a single column.
    if 2 * widths.total() < len(rows) or not widths:
        return 0.0
    whole = sum(count for cell, count in cells.items() if _looks_whole(cell)) / cells.total()
    even = (max(widths.values()) + widths.total()) / 2 / len(rows)
    width = max(widths, key=widths.__getitem__)
    # R leaves out the name above its row names.
    headers = (line.split(separator) for line in above)
    named = any(len(row) >= max(width - 1, 2) and not is_number(row[-1].strip()) for row in headers)
    return even * (whole + 0.01) * (1 if named else 0.6)


def _looks_whole(cell: str) -> bool:
    if not _UNSPLIT.search(cell):
        return True
    return not cell.endswith(",") and (is_number(cell) or bool(DATE.fullmatch(cell)))
