"""Which cells are numbers, and their values under a decimal point and under a decimal comma."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_letters

import numpy as np

from explorer.data.reader.cells import Texts
from explorer.data.reader.plain import plain_numbers
from explorer.solver.arrays import Array, Mask
from explorer.solver.progress import working_on

_MISSING_TEXT = frozenset(("", "na", "n/a", "nan", "null", "<na>", "?"))
# Among words these may be values; among numbers they cannot.
_MISSING_NUMBER = {"-", "--", "–", "—", ".", "..", "none", "n.a.", "missing", "-nan", "+nan"}
# A spreadsheet's errors in any language, as #SPILL!, #NAME? and #NV, and its too narrow cells.
_ERROR = re.compile(r"#(N/?[ABDV]|Н/Д|[^\s\d]\S*[!?]|##+)", re.IGNORECASE)
_SYMBOL, _GAPS, _FULL_WIDTH = (
    "[%$€£¥₹]",
    " \u00a0\u202f\u2009'’",
    "０１２３４５６７８９．，－＋％￥−–",
)
_HALF_WIDTH = str.maketrans(_FULL_WIDTH, "0123456789.,-+%¥--")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    threes = rf"[1-9]\d{{0,2}}(?:[{group}{_GAPS}]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:\d+|{threes}|{lakhs})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:[eE][+-]?\d+)?|(?i:inf|infinity))", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_AS_PYTHON = {".": str.maketrans("", "", "," + _GAPS), ",": str.maketrans(",", ".", "." + _GAPS)}
_DRESSED = re.compile(f"[{_FULL_WIDTH}(]|{_SYMBOL}|-$")
_AFFIX = re.compile(rf"^([-+(]?){_SYMBOL}[{_GAPS}]*|[{_GAPS}]*{_SYMBOL}(\)?)$")
# Accountants write −1.5 as (1.5) or 1.5-.
_NEGATIVE = re.compile(r"^(?:\(([^()]*)\)|([^-]+)-)$")
# A footnote's mark, a short unit or a bound, as in “125 b”, “3.2*”, “4+” or “<0.1”.
_FLAG = re.compile(r"^[<>≤≥~]=? ?|(?<=[\d%])\s*(?:[^\W\d_¹²³]{1,2}|\([^\W\d_]{1,2}\)|[*†‡+]+)$")
# Digits that a float does not keep: those of 000262, or of an 18-digit ID.
_LOST_DIGITS = re.compile(r"0\d+|\d{16,}", re.ASCII)
# Any letter but the first of “inf”.
_STARTS_A_WORD = np.isin(np.arange(256), [ord(c) for c in ascii_letters if c not in "iI"])


@dataclass(frozen=True)
class Numbers:
    """One column. `values` has, for each decimal mark, NaN where a cell is missing or no number.

    `symbol` is the % or currency sign of its numbers, and `markers` are the words that stand for
    missing. `loses_digits` says that some cell is more than its value shows.
    """

    cells: Texts
    values: dict[str, Array]
    missing: Mask
    symbol: str = ""
    markers: tuple[str, ...] = ()
    loses_digits: bool = False

    def failures(self, mark: str) -> Mask:
        return np.isnan(self.values[mark]) & ~self.missing

    def best_marks(self, decimal: str | None) -> list[str]:
        """The decimal marks that fit the most cells, if at least half of the column is numbers."""
        failed = {mark: self.failures(mark) for mark in ".,"}
        if 2 * np.count_nonzero(failed["."] & failed[","]) > np.count_nonzero(~self.missing):
            return []
        counts = {mark: np.count_nonzero(failed[mark]) for mark in decimal or ".,"}
        return [mark for mark, count in counts.items() if count == min(counts.values())]

    def salvaged(self, cell: str, mark: str) -> float:
        """The number in a cell that has a flag, another currency or the other decimal mark."""
        text, symbol = _bare(_FLAG.sub("", cell))
        value = _value(text, mark if _PATTERNS[mark].fullmatch(text) else ".,".replace(mark, ""))
        return np.nan if (symbol == "%") != (self.symbol == "%") else value / 100 ** (symbol == "%")


def is_missing_text(cell: str) -> bool:
    return cell.lower() in _MISSING_TEXT or (cell[0] == "#" and bool(_ERROR.fullmatch(cell)))


def is_missing(cell: str | None) -> bool:
    return cell is None or cell.lower() in _MISSING_NUMBER or is_missing_text(cell)


def is_number(cell: str | None) -> bool:
    text = _bare(cell or "")[0]
    return bool(_PATTERNS["."].fullmatch(text) or _PATTERNS[","].fullmatch(text))


def _bare(cell: str) -> tuple[str, str]:
    """A cell with plain digits and signs, and the symbol that it had. “$ -” is zero in accounts."""
    if not _DRESSED.search(cell):
        return cell, ""
    symbol = re.search(_SYMBOL, cell := cell.translate(_HALF_WIDTH))
    text = _NEGATIVE.sub(r"-\1\2", _AFFIX.sub(r"\1\2", cell))
    return ("0" if text == "-" else text, symbol[0]) if symbol else (text, "")


def _value(text: str, mark: str) -> float:
    return float(text.translate(_AS_PYTHON[mark])) if _PATTERNS[mark].fullmatch(text) else np.nan


def read_numbers(columns: Mapping[str, Texts], stored: Mapping[str, Array]) -> dict[str, Numbers]:
    """`stored` has the numbers that a workbook holds as such, and otherwise NaN."""
    marks = {name: "" if stored else _evident_marks(cells) for name, cells in columns.items()}
    with working_on(0, 1, 2):
        plain = plain_numbers({name: (columns[name], own) for name, own in marks.items() if own})
    found = {}
    for at, (name, cells) in enumerate(columns.items()):
        values = dict.fromkeys(".,", stored.get(name, np.broadcast_to(np.nan, len(cells))))
        values |= dict.fromkeys(marks[name], plain[name]) if name in plain else {}
        with working_on(len(columns) + at, 1, 2 * len(columns)):
            found[name] = _completed(cells, values, bool(stored))
    return found


def _evident_marks(column: Texts) -> str:
    """The decimal mark that an early number proves; both, if none has a mark; or else neither."""
    marks = ".,"
    for cell in map(column.cell, range(min(len(column), 100))):
        fits = "".join(mark for mark in ".," if _PATTERNS[mark].fullmatch(cell or ""))
        if len(fits) == 1:
            return fits
        marks = "" if fits and re.search("[.,]", cell or "") else marks
    return marks


def _completed(column: Texts, values: dict[str, Array], in_workbook: bool) -> Numbers:
    """Reads the cells whose values are still NaN, each distinct one once."""
    rest, missing = np.isnan(values["."]) & np.isnan(values[","]), np.zeros(len(column), bool)
    if not rest.any():
        return Numbers(column, values, missing)
    cells, codes = (column if rest.all() else column[rest]).distinct
    absent = np.array(list(map(is_missing, cells)))
    missing[rest] = absent[codes]
    if 2 * (_STARTS_A_WORD[column.first_bytes] & ~missing).sum() > (~missing).sum():
        return Numbers(column, values, missing)
    bare = list(map(_bare, cells))
    # A plain number has no sign, though a workbook may show one beside it.
    symbols = Counter({"": 0 if in_workbook else int((~rest).sum())})
    symbols.update(symbol for text, symbol in bare if text[-1:].isdigit())
    symbol, completed = symbols.most_common(1)[0][0], {mark: values[mark].copy() for mark in ".,"}
    for mark in ".,":
        parsed = np.array([_value(text, mark) if own == symbol else np.nan for text, own in bare])
        completed[mark][rest] = parsed[codes] / 100 ** (symbol == "%")
    markers = tuple(cell for cell, gone in zip(cells, absent, strict=True) if gone and cell)
    loses_digits = any(map(_LOST_DIGITS.fullmatch, cells))
    return Numbers(column, completed, missing, symbol, markers, loses_digits)
