"""Training sets that go down a short grid together, until their held-out error has clearly risen.

The weakest strengths cost the most, and past the best one they only overfit more.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.partition import Partition
from explorer.solver.fitting.resampling import Refitter, Walk

# How many strengths are solved between two looks at the error, and must lie past the best.
_STRETCH = 10
# Entries of all the training sets' summaries that may be held at once.
_MOST_HELD = 50_000_000


@dataclass(frozen=True)
class Curve:
    """One validation: its training `sets`, which of the folds that each lacks is to score it, and
    its strengths, from `first` up to `end`."""

    sets: Index
    slots: Index
    first: int
    end: int


def validation_tables(
    folds: Partition, refitter: Refitter, left_out: Index, curves: list[Curve], features: int
) -> list[Array]:
    """Each curve's losses, (sets, strengths), down the refitter's falling λ until it may stop.

    Where a curve stops depends on its own losses alone.
    """
    lams, rows = refitter.grid.values, refitter.total
    in_stretches = replace(refitter, grid=Grid(lams[:_STRETCH]))
    waiting = folds.walks(in_stretches, left_out)
    first = next(waiting)
    walks: Iterator[Walk] | list[Walk] = chain([first], waiting)
    if not first.resumes or first.entries * len(left_out) > _MOST_HELD * first.sets:
        losses = folds.losses(
            walks, left_out, refitter.grid, progress.fold if len(curves) == 1 else None
        )[0]
        return [losses[c.sets, c.slots, c.first : c.end] for c in curves]

    walks, losses = list(walks), np.empty((*left_out.shape, 0))
    # The error can rise and then fall further, as when only two features' difference matters. With
    # rows to spare, the grid's end is quick to fit, and shows that.
    ends, at_ends = np.unique([curve.end - 1 for curve in curves]), None
    length = _STRETCH
    while True:
        stretch = Grid(lams[losses.shape[2] :][:length])
        with progress.working_on(
            losses.shape[2], len(stretch.values), len(lams), progress.strength
        ):
            losses = np.dstack([losses, folds.losses(walks, left_out, stretch)[0]])
        tables = [losses[c.sets, c.slots, c.first : c.end] for c in curves]
        stops = [_risen(table) for table in tables]
        # Once a stop is in sight, it is worth looking more often.
        past = (t.size and t.mean(axis=0).argmin() < t.shape[1] - 3 for t in tables)
        length = _STRETCH // 2 if all(past) else _STRETCH
        if rows > 3 * features and any(stop.any() for stop in stops):
            if at_ends is None:
                with progress.aside():
                    at_ends = folds.losses([*map(copy, walks)], left_out, Grid(lams[ends]))[0]
            for curve, table, stop in zip(curves, tables, stops, strict=True):
                at_end = at_ends[curve.sets, curve.slots, np.searchsorted(ends, curve.end - 1)]
                stop &= at_end.mean() >= table.mean(axis=0)
        if all(s.any() or losses.shape[2] >= c.end for s, c in zip(stops, curves, strict=True)):
            return [
                t[:, : s.argmax() + 1] if s.any() else t for t, s in zip(tables, stops, strict=True)
            ]


def _risen(table: Array) -> Mask:
    """Where the error is well past its least so far, a standard error above it, and rising."""
    mean, se = table.mean(axis=0), table.std(axis=0, ddof=1) / np.sqrt(len(table))
    places, least = np.arange(len(mean)), np.minimum.accumulate(mean)
    best = np.maximum.accumulate(np.where(np.diff(least, prepend=np.inf) < 0, places, 0))
    rising = np.diff(mean, prepend=np.inf) > 0
    return np.asarray((places >= best + _STRETCH) & (mean > least + se[best]) & rising)
