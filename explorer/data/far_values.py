"""Finds the values that stand for “no value”, such as −999, or 98 and 99 on a scale of 1 to 5."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from explorer.data.names import quoted_list
from explorer.data.table import Table, number_text
from explorer.solver.arrays import Array, Index
from explorer.text import format_list, tr

_CODE = re.compile(r"-?(9+[5-9]|99+\.9+|88+|77+|666+)|-[1-9]|9")
_MOST_CODES = 4
Codes = dict[str, tuple[float, ...]]


def far_codes(table: Table, names: Iterable[str], dropped: Sequence[int] = ()) -> Codes:
    """By column, for those of these that have any outside the `dropped` rows."""
    rows = ~np.isin(table.row_numbers, dropped) if dropped else slice(None)
    columns = ((name, table.columns.get(name)) for name in names)
    found = {name: _codes(c[rows]) for name, c in columns if isinstance(c, np.ndarray)}
    return {name: codes for name, codes in found.items() if codes}


def far_note(codes: Codes) -> str:
    values = (number_text(code).replace("-", "−") for own in codes.values() for code in own)
    named = {"values": format_list(dict.fromkeys(values)), "names": quoted_list(codes)}
    return tr("Cells with {values} lie far from the other values of {names}.", **named)


def _codes(values: Array) -> tuple[float, ...]:
    """The least and greatest few values, where they look like codes or repeat, and lie far out."""
    values = values if np.isfinite(values).all() else values[np.isfinite(values)]
    ends = (values.min(), values.max()) if len(values) >= 8 else ()
    if not any(_CODE.fullmatch(number_text(e)) or np.count_nonzero(values == e) > 1 for e in ends):
        return ()
    found: list[float] = []
    distinct, counts = np.unique(values, return_counts=True)
    # A code at the other end would widen the rest.
    for side in (1, -1, 1):
        order = np.flatnonzero(~np.isin(distinct, found))[::side]
        for size in range(min(_MOST_CODES, len(order) - 2), 0, -1):
            far, rest = order[:size], order[size:]
            if _lie_far(distinct[far], int(counts[far].sum()), distinct[rest], counts[rest]):
                found += distinct[far].tolist()
                break
    return tuple(sorted(found))


def _lie_far(ends: Array, count: int, rest: Array, counts: Index) -> bool:
    """`ends` runs inwards, and `rest` goes on from there. `count` is the number of ends' cells."""
    gap, span = abs(rest[0] - ends[-1]), abs(rest[-1] - rest[0])
    quartiles = rest[np.searchsorted(counts.cumsum(), np.array([0.25, 0.75]) * counts.sum())]
    spacing = np.abs(np.diff(rest[:6])).max()
    coded = all(_CODE.fullmatch(number_text(end)) for end in ends)
    if count > len(ends) and ends[-1] < 0 <= rest[0] and not (ends % 1).any():
        return bool(gap >= 2 * spacing and (coded or gap > 2 * np.ptp(quartiles)))
    if not coded:
        return bool(
            len(ends) == 1 < count < counts.sum()
            and ends[0] != 1
            and len(rest) >= 5
            and gap > 3 * span
        )
    if np.abs(ends).max() < 10:
        return bool(count > 1 and gap >= 3 * spacing and gap >= span * 0.75 and len(rest) <= 7)
    repeats = count > len(ends) and gap > max(2 * np.ptp(quartiles), 3 * spacing)
    return bool(gap > span or repeats)
