"""Which cells are dates, and the order of rows in time."""

import re

import numpy as np

from explorer.data.table import Categorical, Column
from explorer.solver.arrays import Array

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH = rf"({_MONTHS})[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{1,4}}[-/.年]\d\d?[-/.月]\d{{1,4}}日?|\d{{4}}([-/年M]\d\d?月?|[- ]?[QW]\d\d?)"
    rf"|\d\d?[-. ]+{_MONTH}[-, ]+\d{{2,4}}|{_MONTH}[- ]\d+(,? \d{{4}})?)([T ,]+\d\d?:\d\d.*)?"
    r"|\d\d?/\d{4}|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?",
    re.IGNORECASE,
)
_PART = re.compile(rf"\d{{1,9}}|{_MONTHS}")
# Where the year, the month and the day may stand.
_ORDERS = ([0, 1, 2], [2, 1, 0], [2, 0, 1], [1, 0, 2])


def are_compact_dates(values: Array) -> bool:
    """Whether whole numbers are all like 20240131."""
    if not 19_000_101 <= values.min() <= values.max() <= 21_001_231:
        return False
    months, days = np.divmod(values % 10_000, 100)
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())


def times(column: Column) -> Array:
    """A number for each row that rises with its date. A gap has the date of the row above.

    Where 01/02/2024 can be read in two ways, the way that leaves the rows more in order wins.
    """
    values = _ranks(column) if isinstance(column, Categorical) else column
    known = np.isfinite(values)
    return values[np.maximum.accumulate(np.where(known, np.arange(len(values)), known.argmax()))]


def _ranks(column: Categorical) -> Array:
    months = {name: number for number, name in enumerate(_MONTHS.split("|"), 1)}
    found = (_PART.findall(level.lower()) for level in column.levels)
    parts = np.array([([months.get(p) or int(p) for p in each] + [0] * 6)[:6] for each in found])
    clock = parts[:, 3:] @ [3600, 60, 1] / 86_400
    possible = [o for o in _ORDERS if (parts[:, o[1:]] <= [12, 31]).all()] or _ORDERS[:1]
    readings = (np.append(parts[:, o] @ [1e4, 100, 1] + clock, np.nan) for o in possible)

    def turns(values: Array) -> int:
        return int(min((np.diff(values) < 0).sum(), (np.diff(values) > 0).sum()))

    return min((reading[column.codes] for reading in readings), key=turns)
