"""Rows that sum up other rows: subtotals, totals, and closing means and other statistics.

Arithmetic finds them, in any language. A match counts by how rarely a row of data would match as
well, which for a sum is about the rounding over the value, in each column.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from explorer.solver.arrays import Array, Mask

_MOST_COLUMNS, _MOST_DECIMALS, _MOST_LEVELS, _MOST_CLOSING = 24, 12, 4, 6
# A longer table is searched whole only if this many first rows, or a huge row, give cause.
_FIRST_ROWS = 2000
# How many labelled rows at a time are tried against runs of any start, and how long those are.
_MOST_LABELLED, _LONGEST_RUN = 30, 300
# Fewer rows than this have the next one as their mean or their greatest by chance too often.
_FEWEST_ROWS = 4
# The chance that a row of data matches as well: below these it is suspect, and a summary.
_SUSPECT, _CERTAIN = 0.05, 0.01


@np.errstate(all="ignore")
def summaries(columns: list[Array], labelled: Mask, whole: bool = True) -> tuple[Mask, Mask]:
    """The rows that are sums of others, and those that may be sums or other statistics.

    `labelled` marks the rows whose text is unlike that of the rest, as a subtotal's is. Only
    a `whole` table has closing rows.
    """
    sums, suspects = np.zeros((2, len(labelled)), bool)
    columns = columns[:: 1 + len(columns) // _MOST_COLUMNS]
    if not columns or not _is_worth_searching(columns, labelled):
        return sums, suspects
    values = np.column_stack(columns)
    values[np.isinf(values)] = np.nan
    unit = 10.0 ** -np.percentile(_decimals(values[:_FIRST_ROWS]), 70, axis=0, method="lower")
    # Once subtotals are gone, a grand total is the sum of a run too. Totals may also come first.
    for _ in range(_MOST_LEVELS):
        before = sums.sum()
        for direction in (1, -1):
            rest = np.flatnonzero(~sums)[::direction]
            for row, certain in _sums_of_runs(values[rest], unit, labelled[rest]):
                (sums if certain else suspects)[rest[row]] = True
        if sums.sum() == before:
            break
    # A table that closes with its sums has no data among the statistics beside them.
    rest = np.flatnonzero(~sums)
    closing, summed = _closing_statistics(values[rest], unit, labelled[rest]) if whole else (0, 0)
    if closing:
        (sums if summed or sums[rest[-closing - 1] :].any() else suspects)[rest[-closing:]] = True
    return sums, suspects & ~sums


def _is_worth_searching(columns: list[Array], labelled: Mask) -> bool:
    if len(labelled) <= _FIRST_ROWS or labelled[-1]:
        return True
    head = [column[:_FIRST_ROWS] for column in columns]
    huge = [
        np.flatnonzero(column > _FIRST_ROWS / 5 * np.abs(np.nan_to_num(first)).mean())
        for column, first in zip(columns, head, strict=True)
        if np.count_nonzero(first) > _FIRST_ROWS / 2
    ]
    in_two = len(huge) > 1 and np.bincount(np.concatenate(huge), minlength=1).max() > 1
    return bool(in_two or np.any(summaries(head, labelled[:_FIRST_ROWS], whole=False)))


def _sums_of_runs(values: Array, unit: Array, labelled: Mask) -> Iterator[tuple[int, bool]]:
    """Each row that sums up a run of rows just above it, and whether that is certain.

    A run starts at the top or after the last such row. A labelled row's may start anywhere.
    """
    totals = np.vstack([0 * unit, np.nancumsum(values, axis=0)])
    spread, found = np.nan_to_num(values).std(axis=0), list[tuple[int, int, float, bool]]()
    start, reach, height = 0, 64, len(values)
    while start < height - 1:
        ends = np.arange(start + 1, min(start + reach, height))
        odd = ends[labelled[ends]][:_MOST_LABELLED]
        others = [np.arange(max(start + 1, end - _LONGEST_RUN), end - 1) for end in odd]
        starts = np.concatenate([np.full(len(ends), start), *others])
        ends = np.append(ends, np.repeat(odd, [len(each) for each in others]))
        run, lengths = totals[ends] - totals[starts], (ends - starts)[:, None]
        chance, matches = _chance(values[ends], run, unit * np.sqrt(lengths), unit, np.abs(run))
        count, chance = matches.sum(axis=1), np.where(starts > start, chance * _LONGEST_RUN, chance)
        # A table in which every row comes twice is not followed to its end.
        chance[(ends - starts < 2) & ~labelled[ends] & (len(found) > _MOST_LABELLED)] = 1
        # One column alone is evidence only where a total is expected, and stands out.
        expected = (starts == start) & (labelled[ends] | (ends == height - 1))
        stands_out = (matches & (run > 2 * spread)).any(axis=1) & (ends - starts >= _FEWEST_ROWS)
        chance[(count < 2) & ~(expected & stands_out)] = 1
        means = _chance(values[ends], run / lengths, unit, unit, spread)[0] * _LONGEST_RUN
        averages = expected & (ends < height - 1) & (ends - starts > 2) & (means < _CERTAIN)
        if (hits := np.flatnonzero((chance < _SUSPECT) | averages)).size:
            best = hits[np.lexsort([chance[hits], ends[hits]])[0]]
            end, rarity = int(ends[best]), float(chance[best]) if count[best] > 1 else 1.0
            found.append((end, end - int(starts[best]), rarity, expected[best]))
            start, reach = end + 1, 64
        elif start + reach >= height:
            break
        else:
            reach *= 8
    # Unexpected matches confirm each other, and the subtotal of a single row needs them to.
    sure = sum(length > 1 and chance < _CERTAIN for _, length, chance, _ in found)
    for end, length, rarity, was_expected in found:
        if rarity < _CERTAIN and (sure > 1 or (sure and was_expected)):
            yield end, True
        elif length > 1 and (was_expected or rarity < _CERTAIN**2):
            yield end, rarity < _CERTAIN**3


def _chance(
    rows: Array, wanted: Array, slack: Array, unit: Array, scale: Array
) -> tuple[Array, Mask]:
    """For each row: how often data would be this near to `wanted`, and in which columns it is.

    `slack` is the error that rounding allows. A column whose `scale` is few units matches anything.
    """
    miss = np.abs(rows - wanted)
    matches = (miss <= 0.55 * slack + 1e-9 * np.abs(wanted)) & (scale >= 10 * unit)
    count, width = matches.sum(axis=1), rows.shape[1]
    ways = np.array([comb(width, k) for k in range(width + 1)], float)[count]
    return ways * np.where(matches, (2 * miss + unit) / scale, 1).prod(axis=1), matches


def _closing_statistics(values: Array, unit: Array, labelled: Mask) -> tuple[int, bool]:
    """How many last rows are statistics of the rest, and whether their sums are among them."""
    # An experiment's centre point is the mean of its few levels, and is data all the same.
    varied = np.array([len(np.unique(column[:100])) > 3 for column in values.T])
    # A column that counts the rows goes on counting them.
    counts = (np.diff(values, axis=0) == 1).all(axis=0)
    for count in range(min(_MOST_CLOSING, len(values) - _FEWEST_ROWS), 0, -1):
        tail, body = values[-count:], np.ma.masked_invalid(values[:-count])
        centres = [body.sum(axis=0), body.mean(axis=0), np.ma.median(body, 0)]  # type: ignore[no-untyped-call]
        spreads = [body.std(axis=0), body.std(axis=0, ddof=1), body.count(axis=0)]
        known = np.ma.array([*centres, *spreads, body.min(axis=0), body.max(axis=0)]).filled(np.nan)
        decimals = _decimals(tail)
        rounding = np.minimum(10.0**-decimals, unit)
        near = np.abs(tail - known[:, None]) <= 0.51 * rounding + 1e-9 * np.abs(tail)
        fits = (near | np.isnan(tail) | counts).all(axis=2) & near.any(axis=2)
        each = np.minimum(rounding / known[3], 1) * np.where(rounding < unit, _CERTAIN, 1)
        chance = np.where(near.any(axis=0) & varied, each, 1).prod() * len(known) ** count
        if fits.any(axis=0).all() and chance < (_SUSPECT if labelled[-1] else _CERTAIN / 10):
            return count, bool(fits[0].any())
    return 0, False


def _decimals(values: Array) -> Array:
    exact = [
        np.abs(np.round(values, places) - values) <= 1e-14 * np.abs(values)
        for places in range(_MOST_DECIMALS)
    ]
    return np.where(np.isfinite(values), _MOST_DECIMALS - np.sum(exact, axis=0), 0)
