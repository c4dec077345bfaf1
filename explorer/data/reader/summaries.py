"""Closing rows that sum or average the rows above them. Arithmetic finds them, in any language."""

from collections.abc import Sequence

import numpy as np

from explorer.solver.arrays import Array, Mask

MOST_SUMMARIES = 6
# Fewer rows than this add up to the next one by chance too often.
MIN_SUMMED = 4
# The rows that show how widely a column spreads, and to how many decimals it is written.
_SAMPLE_ROWS = 100
_MOST_DECIMALS = 12
# The chance that a row of data matches as well: below these it is suspect, and a summary.
_SUSPECT, _CERTAIN = 0.02, 1e-3


@np.errstate(all="ignore")
def closing_summaries(columns: Sequence[Array], labelled: Mask) -> tuple[int, bool]:
    """How many of the last rows are summaries, and if none is, whether the last one may be.

    `labelled` has an entry for each closing row that may be a summary. It marks those with a word
    in a column of numbers, which no row of data has.
    """
    columns = [column for column in columns if not _counts_the_rows(column)]
    if not columns:
        return 0, False
    height = len(columns[0])
    most = min(len(labelled), height - MIN_SUMMED)
    if most < 1:
        return 0, False
    tail = np.array([column[-most:] for column in columns]).T
    sample = np.array([column[:-most][-_SAMPLE_ROWS:] for column in columns]).T
    decimals, spread = _decimals(sample).max(axis=0), _spread(sample)
    total, count, nonzero = np.array([_totals(column[:-most]) for column in columns]).T

    chance = 1.0
    for start, first in enumerate(tail):
        total_if_many = np.where(nonzero >= MIN_SUMMED, total, np.nan)
        chances = [
            _chance(row, total_if_many, total / count, decimals, spread) * (0.01 if word else 1)
            for row, word in zip(tail[start:], labelled[start - most :], strict=True)
        ]
        chance, others = chances[0], tail[start:][np.array(chances) >= _SUSPECT]
        body = [column[: start - most] for column in columns]
        if min(chances) < _CERTAIN and all(_is_statistic(row, body, decimals) for row in others):
            return most - start, False
        total, count = total + np.nan_to_num(first), count + ~np.isnan(first)
        nonzero = nonzero + (np.abs(first) > 0)
    return 0, chance < _SUSPECT


def _chance(row: Array, total: Array, mean: Array, decimals: Array, spread: Array) -> float:
    """Roughly, how often a row of data would be as near to the columns' sums or means."""
    written = _decimals(row)
    rounding = _rounding(np.maximum(written, decimals), row)
    filled = np.isfinite(row) & (spread > 0)
    sums = filled & (row != 0) & (np.abs(row - total) <= np.maximum(rounding, 1e-4 * np.abs(row)))
    means = filled & ~sums & (np.abs(row - mean) <= rounding)
    misses = int((filled & (row != 0) & ~sums & ~means).sum())
    if sums.sum() > max(1, misses):
        return 0.0
    if misses:
        return _CERTAIN if sums.sum() >= misses else 1.0
    # A row of data has no more decimals than its column, and a mean often has.
    each = np.minimum(rounding / spread, 1) * np.where(written > decimals, 0.01, 1)
    return float(np.prod(each[means]) * np.prod(each[sums] / MIN_SUMMED))


def _is_statistic(row: Array, body: list[Array], decimals: Array) -> bool:
    """Whether the row holds the columns' medians, extremes, standard deviations or counts."""
    filled = np.flatnonzero(np.isfinite(row))
    rounding = _rounding(np.maximum(_decimals(row), decimals), row)
    matches = np.ones(6, bool)
    for index in filled:
        values = body[index][np.isfinite(body[index])]
        if len(values) < 2:
            continue
        extent = (np.median(values), values.min(), values.max())
        statistics = np.array([*extent, values.std(), values.std(ddof=1), len(values)])
        matches &= np.abs(statistics - row[index]) <= rounding[index]
        if not matches.any():
            return False
    return bool(filled.size)


def _totals(values: Array) -> tuple[float, int, int]:
    if np.isnan(total := values.sum()):
        values = values[~np.isnan(values)]
        total = values.sum()
    return total, len(values), int(np.count_nonzero(values[:_SAMPLE_ROWS]))


def _counts_the_rows(column: Array) -> bool:
    last = column[-_SAMPLE_ROWS:]
    return len(last) > MIN_SUMMED and bool((np.diff(last) == 1).all())


def _spread(sample: Array) -> Array:
    """Each column's standard deviation, without its gaps."""
    count = (~np.isnan(sample)).sum(axis=0)
    deviations = sample - np.nansum(sample, axis=0) / count
    return np.asarray(np.sqrt(np.nansum(deviations**2, axis=0) / count))


def _decimals(values: Array) -> Array:
    exact = [np.round(values, places) == values for places in range(_MOST_DECIMALS)]
    return np.where(np.isfinite(values), _MOST_DECIMALS - np.sum(exact, axis=0), 0)


def _rounding(decimals: Array, values: Array) -> Array:
    """Half a unit of the last decimal, and room for the error of a sum of floats."""
    return np.asarray(0.5 * 10.0**-decimals + 1e-9 * np.abs(values))
