"""Labels of rows that sum or average others: “Total”, and “East Total” as spreadsheets write it."""

import re
from collections.abc import Iterable

import numpy as np

from explorer.data.doubts import Subtotals
from explorer.data.table import Categorical, Column
from explorer.solver.arrays import Index

_TOTAL = (
    r"totals?|grand totals?|sub-?totals?|sum|summe|gesamt|insgesamt|totale|totaal|somme|suma"
    r"|合计|总计|小计|合計|итого"
)
_STATISTIC = r"mean|average|avg|median|sd|std|min|max|count|mittelwert|平均值?"
SUMMARY = re.compile(rf"(?i)(?:{_TOTAL}|{_STATISTIC})\s*:?")
# With the words that Excel's Subtotal command uses in other languages.
_SUBTOTAL = rf"{_TOTAL}|(?:gesamt|teil)?ergebnis|zwischensumme|sous-total|汇总|集計|小計|総計|итог"
_ALONE = re.compile(rf"(?i)(?:{_SUBTOTAL})\s*:?")
_AFTER = re.compile(rf"(?i)(.*[^\s:-])[\s:-]+(?:({_SUBTOTAL})|{_STATISTIC})\s*:?")
_BEFORE = re.compile(rf"(?i)(?:{_SUBTOTAL})[\s:-]+(?:(?:for|of) )?(.+)")
_ANY = re.compile(rf"{_SUBTOTAL}|{_STATISTIC}")
_LONGEST_LABEL = 100


def subtotals(columns: Iterable[Column], rows: Index) -> Subtotals | None:
    found = np.zeros(len(rows), bool)
    for column in columns:
        if isinstance(column, Categorical):
            labelled = np.isin(column.codes, _labels(column))
            # A label that most rows have says what the data are.
            found |= labelled & (3 * labelled.sum() <= 2 * len(rows))
    return Subtotals(rows[found] + 1) if found.any() else None


def _labels(column: Categorical) -> list[int]:
    """The codes of a word for totals alone, or beside another of the column's values.

    A label that ends in such a word and stands in one row only counts too, whatever it starts with.
    """
    if not _ANY.search("\n".join(column.levels).lower()):
        return []
    levels, codes = {*column.levels}, []
    counts = np.bincount(column.codes + 1, minlength=len(levels) + 1)[1:]
    for code, level in enumerate(column.levels):
        if len(level) > _LONGEST_LABEL or not _ANY.search(level.lower()):
            continue
        after, before = _AFTER.fullmatch(level), _BEFORE.fullmatch(level)
        if (
            _ALONE.fullmatch(level)
            or (after and (after[1] in levels or (after[2] and counts[code] == 1)))
            or (before and before[1] in levels)
        ):
            codes.append(code)
    return codes
