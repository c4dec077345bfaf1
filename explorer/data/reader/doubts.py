"""Cells that may stand for “no value”: words among numbers, and codes such as −200 or 9999."""

import re
from math import isfinite

import numpy as np

from explorer.data.doubts import FarValue, StrayCells
from explorer.data.reader.cells import Texts
from explorer.data.reader.numbers import GROUP_MARKS, Numbers
from explorer.data.table import number_text
from explorer.solver.arrays import Array, Index

# With fewer distinct values than this, a column has no “rest” for one of them to be far from.
_MIN_DISTINCT = 5


def stray_cells(
    name: str, text: Texts, numbers: Numbers, salvaged: Array, mark: str, rows: Index
) -> StrayCells:
    """The cells that keep a column from being numbers with the decimal mark `mark`.

    `salvaged` has the number that each cell could be read as.
    """
    failed = numbers.failures(mark)
    cells, codes = text[failed].distinct
    values = salvaged[failed][np.unique(codes, return_index=True)[1]].tolist()
    readings = {cell: value for cell, value in zip(cells, values, strict=True) if isfinite(value)}
    only_marks = not (failed & numbers.failures(GROUP_MARKS[mark])).any()
    return StrayCells(rows[failed] + 1, name, tuple(cells), codes, readings, only_marks)


@np.errstate(all="ignore")
def far_value(name: str, values: Array, rows: Index) -> FarValue | None:
    """The least or greatest value, if it repeats and lies three times the others' span from them.

    Two interquartile ranges are enough for a value that looks like a code: a negative whole number
    among positive ones, or a run of nines.
    """
    for extreme in (np.fmin.reduce(values), np.fmax.reduce(values)):
        found = values == extreme
        if not np.isfinite(extreme) or np.count_nonzero(found) < 2:
            continue
        rest = values[~found & np.isfinite(values)]
        if len(np.unique(rest[:1000])) < _MIN_DISTINCT:
            continue
        low, high, text = rest.min(), rest.max(), number_text(extreme)
        gap = max(low - extreme, extreme - high)
        coded = re.fullmatch(r"-?99+(\.9+)?", text) or (extreme < 0 <= low and extreme % 1 == 0)
        if gap > 3 * (high - low) or (coded and gap > 2 * np.ptp(np.percentile(rest, [25, 75]))):
            return FarValue(rows[found] + 1, name, text, float(low), float(high))
    return None
