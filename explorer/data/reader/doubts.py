"""Cells that may stand for “no value”: words among numbers, and codes such as −200 or 9999."""

import re

import numpy as np

from explorer.data.names import row_list
from explorer.data.reader.cells import Texts
from explorer.data.reader.numbers import Numbers
from explorer.data.table import Doubt, number_text
from explorer.solver.arrays import Array, Index
from explorer.text import format_list, ntr, quoted, tr

# The most distinct cells of a column that one press marks as missing.
_MOST_STRAYS = 100
# With fewer distinct values than this, a column has no “rest” for one of them to be far from.
_MIN_DISTINCT = 5


def stray_cells(name: str, text: Texts, numbers: Numbers, mark: str, rows: Index) -> Doubt:
    """Names the cells that keep a column from being numbers with the decimal mark `mark`."""
    failed = numbers.failures(mark)
    cells = text.filter(failed).unique()[:_MOST_STRAYS].to_pylist()
    count = int(failed.sum())
    named = {
        "name": quoted(name),
        "cells": format_list(map(quoted, cells), 5),
        "rows": row_list(rows[failed], 5),
    }
    if (failed & ~numbers.failures("," if mark == "." else ".")).sum() == count:
        note = ntr(
            "{name} was read as text, because {cells} in row {rows} is not a number with the "
            "column’s decimal mark.",
            "{name} was read as text, because {cells} in rows {rows} are not numbers with the "
            "column’s decimal mark.",
            count,
            **named,
        )
        return Doubt((), note)
    note = ntr(
        "{name} was read as text, because {cells} in row {rows} is not a number. If it means "
        "“no value”, mark it as missing.",
        "{name} was read as text, because it has {cells} in rows {rows}. If those cells mean "
        "“no value”, mark them as missing.",
        count,
        **named,
    )
    return Doubt(tuple(cells), note)


@np.errstate(all="ignore")
def far_value(name: str, values: Array, rows: Index) -> Doubt | None:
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
            note = tr(
                "{name} is {value} in rows {rows}, far from its other values, which run from {low} "
                "to {high}. If that means “no value”, mark it as missing.",
                name=quoted(name),
                value=text.replace("-", "−"),
                rows=row_list(rows[found], 5),
                low=float(low),
                high=float(high),
            )
            return Doubt((text,), note)
    return None
