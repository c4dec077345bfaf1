"""Which cells are numbers, and their values under a decimal point and under a decimal comma."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_letters

import numpy as np

from explorer.data.reader.cells import Texts
from explorer.data.reader.plain import plain_numbers
from explorer.solver.arrays import Array, Mask
from explorer.solver.progress import working_on

ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
MISSING_TEXT = frozenset(("", "na", "n/a", "nan", "null", "<na>", "?", *ERRORS))
# Among words these may be values; among numbers they cannot.
MISSING_NUMBER = MISSING_TEXT | {"-", "--", "–", "—", ".", "..", "none", "n.a.", "missing"}
MISSING_NUMBER |= {"-nan", "+nan"}

SYMBOL = "[%$€£¥₹]"
GAPS = " \u00a0\u202f\u2009'’"
FULL_WIDTH = "０１２３４５６７８９．，－＋％￥−–"
PLAIN = str.maketrans(FULL_WIDTH, "0123456789.,-+%¥--")


def _pattern(decimal: str, group: str) -> str:
    threes = rf"[1-9]\d{{0,2}}(?:[{group}{GAPS}]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:\d+|{threes}|{lakhs})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return rf"[+-]?(?:(?:{digits})(?:[eE][+-]?\d+)?|(?i:inf|infinity))"


GROUP_MARKS = {".": ",", ",": "."}
PATTERNS = {
    mark: re.compile(_pattern(mark, group), re.ASCII) for mark, group in GROUP_MARKS.items()
}
PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
# (1.5) and 1.5- are how accountants write −1.5.
NEGATIVE = re.compile(r"^(?:\(([^()]*)\)|([^-]+)-)$")
AFFIX = re.compile(rf"^([-+(]?)(?:{SYMBOL}[{GAPS}]?)|[{GAPS}]?{SYMBOL}(\)?)$")
# A footnote's mark or a short unit after a number, as in “125 b” or “3.2*”.
FLAG = re.compile(r"(?<=[\d%])\s*(?:[^\W\d_]{1,2}|\([^\W\d_]{1,2}\)|[*†‡]+)$")
_DRESSED = re.compile(f"[{FULL_WIDTH}(]|{SYMBOL}|-$")
# Digits that a float does not keep: those of 000262, or of an 18-digit ID.
_LOST_DIGITS = re.compile(r"0\d+|\d{16,}", re.ASCII)
_AS_PYTHON_WRITES = {
    mark: str.maketrans(mark, ".", group + GAPS) for mark, group in GROUP_MARKS.items()
}
# Any letter but the first of “inf”.
_STARTS_A_WORD = np.isin(np.arange(256), [ord(c) for c in ascii_letters if c not in "iI"])
# The cells at the top of a column that are searched for one that shows its decimal mark.
_HEAD_CELLS = 100


@dataclass(frozen=True)
class RawColumn:
    """`stored` has the numbers that a workbook holds as such, and otherwise NaN."""

    name: str
    cells: Texts
    stored: Array | None

    def first(self, count: int) -> "RawColumn":
        stored = None if self.stored is None else self.stored[:count]
        return RawColumn(self.name, self.cells[:count], stored)


@dataclass(frozen=True)
class Numbers:
    """One column. `values` has, for each decimal mark, NaN where a cell is missing or no number.

    A mark is left out when it is plain that the column does not use it. `symbol` is the % or
    currency sign that the cells share, and `markers` are the words that stand for missing.
    `loses_digits` says that some cell is more than its value shows.
    """

    values: dict[str, Array]
    missing: Mask
    symbol: str = ""
    markers: list[str] = field(default_factory=list)
    loses_digits: bool = False

    def failures(self, decimal: str) -> Mask:
        if decimal not in self.values:
            return ~self.missing
        return np.isnan(self.values[decimal]) & ~self.missing


def is_missing(cell: str | None) -> bool:
    return cell is None or cell.lower() in MISSING_NUMBER


def is_number(cell: str | None) -> bool:
    """The rule of `read_numbers`, for one cell in either format."""
    if cell and PLAIN_NUMBER.fullmatch(cell):
        return True
    bare = NEGATIVE.sub(r"-\1\2", AFFIX.sub(r"\1\2", (cell or "").translate(PLAIN)))
    return any(pattern.fullmatch(bare) for pattern in PATTERNS.values())


def read_numbers(
    columns: Sequence[RawColumn], decimal: str | None, *, flagged: bool = False
) -> list[Numbers]:
    """With `flagged`, each cell's flag is dropped."""
    marks = {c.name: _evident_marks(c.cells, decimal) for c in columns if c.stored is None}
    likely_plain = {
        column.name: (column.cells, None if len(own) > 1 else own)
        for column in columns
        if (own := marks.get(column.name))
    }
    with working_on(0, 1, 2):
        plain = plain_numbers(likely_plain)
    found = []
    for at, column in enumerate(columns):
        if column.name in plain:
            values = dict.fromkeys(marks[column.name], plain[column.name])
        else:
            unread = np.full(len(column.cells), np.nan)
            values = dict.fromkeys(GROUP_MARKS, unread if column.stored is None else column.stored)
        with working_on(len(columns) + at, 1, 2 * len(columns)):
            found.append(_completed(column, values, flagged))
    return found


def _evident_marks(column: Texts, decimal: str | None) -> str:
    """The decimal mark that an early number proves; both, if none has a mark; or else neither."""
    marks = ".,"
    for position in range(min(len(column), _HEAD_CELLS)):
        cell = column.cell(position) or ""
        for mark, other in GROUP_MARKS.items():
            if mark in cell and PATTERNS[mark].fullmatch(cell):
                if not PATTERNS[other].fullmatch(cell):
                    return "" if decimal == other else mark
                marks = ""
    return marks


def _completed(raw: RawColumn, values: dict[str, Array], flagged: bool) -> Numbers:
    """Reads the cells whose values are still NaN, each distinct one once."""
    column, known = raw.cells, ~np.isnan(next(iter(values.values())))
    missing = np.zeros(len(column), bool)
    if known.all():
        return Numbers(values, missing)
    # A plain number has no % or currency sign, so none is shared. A workbook's may show one.
    bare = raw.stored is None and bool(known.any())
    cells, codes = (column[~known] if known.any() else column).distinct
    absent = list(map(MISSING_NUMBER.__contains__, map(str.lower, cells)))
    missing[~known] = np.array(absent)[codes]
    if 2 * (_STARTS_A_WORD[column.first_bytes] & ~missing).sum() > (~missing).sum():
        return Numbers({}, missing)
    markers = [cell for cell, gone in zip(cells, absent, strict=True) if gone and cell]
    texts, symbol = _undressed(
        [FLAG.sub("", cell) for cell in cells] if flagged else cells, absent, bare
    )
    completed = {}
    for mark in GROUP_MARKS:
        fits, form = PATTERNS[mark].fullmatch, _AS_PYTHON_WRITES[mark]
        parsed = np.array([float(text.translate(form)) if fits(text) else np.nan for text in texts])
        completed[mark] = values[mark].copy() if mark in values else np.full(len(column), np.nan)
        completed[mark][~known] = parsed[codes] / (100 if symbol == "%" else 1)
    return Numbers(completed, missing, symbol, markers, any(map(_LOST_DIGITS.fullmatch, cells)))


def _undressed(cells: list[str], absent: list[bool], bare: bool) -> tuple[list[str], str]:
    """With plain digits and signs, and without a symbol that every number has."""
    if not any(map(_DRESSED.search, cells)):
        return cells, ""
    cells = [cell.translate(PLAIN) for cell in cells]
    numbers = (
        c for c, gone in zip(cells, absent, strict=True) if not gone and re.search("[0-9]", c)
    )
    symbols = {found[0] if (found := re.search(SYMBOL, cell)) else "" for cell in numbers}
    symbol = symbols.pop() if len(symbols) == 1 and not bare else ""
    if symbol:
        cells = [AFFIX.sub(r"\1\2", cell) for cell in cells]
    return [NEGATIVE.sub(r"-\1\2", cell) for cell in cells], symbol
