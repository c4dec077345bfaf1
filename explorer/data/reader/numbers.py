"""Which cells are numbers, and their values under a decimal point and under a decimal comma."""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader.cells import Texts, mask, matching
from explorer.solver.arrays import Array, Mask

ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
MISSING_TEXT = frozenset(("", "na", "n/a", "nan", "null", "<na>", "?", *ERRORS))
# Among words these may be values; among numbers they cannot.
MISSING_NUMBER = MISSING_TEXT | {"-", "--", "–", "—", ".", "..", "none", "n.a.", "missing"}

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
PATTERNS = {decimal: _pattern(decimal, group) for decimal, group in GROUP_MARKS.items()}
ANY_NUMBER = re.compile("|".join(PATTERNS.values()), re.ASCII)
PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
# (1.5) and 1.5- are how accountants write −1.5.
NEGATIVE = r"^(?:\(([^()]*)\)|([^-]+)-)$"
AFFIX = rf"^([-+(]?)(?:{SYMBOL}[{GAPS}]?)|[{GAPS}]?{SYMBOL}(\)?)$"


@dataclass(frozen=True)
class Numbers:
    """One column. `values` has, for each decimal mark, NaN where a cell is missing or no number.

    A mark is left out when it is plain that the column does not use it. `symbol` is the % or
    currency sign that the cells share, and `markers` are the words that stand for missing.
    """

    values: dict[str, Array]
    missing: Mask
    symbol: str = ""
    markers: list[str] = field(default_factory=list)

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
    bare = re.sub(AFFIX, r"\1\2", (cell or "").translate(PLAIN))
    return bool(ANY_NUMBER.fullmatch(re.sub(NEGATIVE, r"-\1\2", bare)))


def read_plain(column: Texts) -> Numbers | None:
    """The fast route, for a column as programs write it, where no point could group thousands."""
    head = [cell for cell in column[:30].to_pylist() if cell and cell != "NA"]
    markers = []
    try:
        pa.array(head, pa.string()).cast(pa.float64())
        try:
            values = column.cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid:
            absent = pc.is_in(column, pa.array(["", "NA"]))
            markers = [cell for cell in column.filter(absent).unique().to_pylist() if cell]
            values = pc.if_else(absent, None, column).cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    if any(not re.fullmatch(PATTERNS[","], cell) and "." in cell for cell in head):
        return Numbers({".": values}, np.isnan(values), markers=markers)
    if not mask(pc.match_substring(column, ".")).any():
        return Numbers({".": values, ",": values}, np.isnan(values), markers=markers)
    return None


def read_numbers(column: Texts, stored: Mask | None) -> Numbers:
    """Any column. The cells marked in `stored` are a workbook's numbers, whatever the format."""
    cells = pc.utf8_trim_whitespace(column).fill_null("")
    missing = among(cells, MISSING_NUMBER)
    markers = [marker for marker in cells.filter(missing).unique().to_pylist() if marker]
    written = ~missing if stored is None else ~missing & ~stored
    bare, symbol = _undressed(cells.filter(written))
    values = {}
    for decimal, pattern in PATTERNS.items():
        values[decimal] = np.full(len(cells), np.nan)
        if stored is not None:
            values[decimal][stored] = cells.filter(stored).cast(pa.float64()).to_numpy()
        if (fits := matching(bare, pattern)).any():
            digits = pc.replace_substring_regex(
                bare.filter(fits), f"[{GROUP_MARKS[decimal]}{GAPS}]", ""
            )
            parsed = pc.replace_substring(digits, decimal, ".").cast(pa.float64()).to_numpy()
            values[decimal][np.flatnonzero(written)[fits]] = parsed / (100 if symbol == "%" else 1)
    return Numbers(values, missing, symbol, markers)


def among(cells: Texts, words: frozenset[str]) -> Mask:
    return mask(pc.is_in(pc.ascii_lower(cells), pa.array(words, pa.string())))


def _undressed(cells: Texts) -> tuple[Texts, str]:
    """With plain digits and signs, and without a symbol that every cell has."""
    if not mask(pc.match_substring_regex(cells, f"[{FULL_WIDTH}(]|{SYMBOL}|-$")).any():
        return cells, ""
    if mask(pc.match_substring_regex(cells, f"[{FULL_WIDTH}]")).any():
        cells = pa.chunked_array([[cell.translate(PLAIN) for cell in cells.to_pylist()]])
    symbols = pc.struct_field(pc.extract_regex(cells, f"(?P<symbol>{SYMBOL})"), "symbol")
    found = symbols.filter(matching(cells, r".*\d.*")).unique().to_pylist()
    symbol = found[0] if len(found) == 1 and found[0] else ""
    if symbol:
        cells = pc.replace_substring_regex(cells, AFFIX, r"\1\2")
    return pc.replace_substring_regex(cells, NEGATIVE, r"-\1\2"), symbol
