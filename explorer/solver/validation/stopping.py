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
from explorer.solver.validation.partition import Partition
from explorer.solver.validation.resampling import Refitter, Walk

# How many strengths are solved between two looks at the error, and must lie past the best.
_STRETCH = 10
# Entries of all the training sets' summaries that may be held at once.
_MOST_HELD = 50_000_000


@dataclass(frozen=True)
class Curve:
    """One validation, over the strengths from `first` up to `end`.

    For each of its training `sets`, `slots` says which of the folds that it lacks is to score it.
    """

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

    lockstep = _Lockstep(folds, list(walks), left_out)
    # The error can rise and then fall further, as when only two features' difference matters. With
    # rows to spare, the grid's end is quick to fit, and shows that, so a smaller rise will do.
    peeks = rows > 3 * features
    ends, at_ends = np.unique([curve.end - 1 for curve in curves]), None
    losses, length = np.empty((*left_out.shape, 0)), _STRETCH
    found, going = dict[int, Array](), dict(enumerate(curves))
    while going:
        done = losses.shape[2]
        stretch = Grid(lams[done : done + length])
        with progress.working_on(done, len(stretch.values), len(lams), progress.strength):
            losses = np.dstack([losses, lockstep.losses(stretch)])
        # Once every stop is in sight, it is worth looking more often.
        length = _STRETCH // 2
        for k, curve in list(going.items()):
            table = losses[curve.sets, curve.slots, curve.first : curve.end]
            mean, stops = table.mean(axis=0), _risen(table, paired=peeks)
            if stops.any() and peeks:
                at_ends = lockstep.peek(Grid(lams[ends])) if at_ends is None else at_ends
                stops &= mean <= at_ends[curve.sets, curve.slots, ends == curve.end - 1].mean()
            if stops.any() or losses.shape[2] >= curve.end:
                found[k] = table[:, : stops.argmax() + 1] if stops.any() else table
                del going[k]
            elif not mean.size or mean.argmin() >= len(mean) - 3:
                length = _STRETCH
        lockstep.keep([each for curve in going.values() for each in curve.sets])
    return [found[k] for k in range(len(curves))]


class _Lockstep:
    """Walks that go on together. A set that has been let go has NaN for its losses."""

    def __init__(self, folds: Partition, walks: list[Walk], left_out: Index) -> None:
        self._folds, self._left_out = folds, left_out
        members = np.split(np.arange(len(left_out)), np.cumsum([walk.sets for walk in walks])[:-1])
        self._walks = list(zip(walks, members, strict=True))

    def losses(self, grid: Grid) -> Array:
        return self._of([walk for walk, _ in self._walks], grid)

    def peek(self, grid: Grid) -> Array:
        """As `losses`, but the walks stay where they are."""
        with progress.aside():
            return self._of([copy(walk) for walk, _ in self._walks], grid)

    def keep(self, sets: list[int]) -> None:
        walks, self._walks = self._walks, []
        for walk, members in walks:
            if (wanted := np.flatnonzero(np.isin(members, sets))).size:
                fewer, kept = walk.narrowed(wanted)
                self._walks.append((fewer, members[kept]))

    def _of(self, walks: list[Walk], grid: Grid) -> Array:
        sets = np.concatenate([members for _, members in self._walks])
        losses = np.full((*self._left_out.shape, len(grid.values)), np.nan)
        losses[sets] = self._folds.losses(walks, self._left_out[sets], grid)[0]
        return losses


def _risen(table: Array, paired: bool) -> Mask:
    """Where the error is well past its least so far, a standard error above it, and rising.

    If `paired`, it may instead be above by three standard errors of the folds' own rises.
    """
    mean, root = table.mean(axis=0), np.sqrt(len(table))
    places, least = np.arange(len(mean)), np.minimum.accumulate(mean)
    best = np.maximum.accumulate(np.where(np.diff(least, prepend=np.inf) < 0, places, 0))
    margin = table.std(axis=0, ddof=1)[best] / root
    if paired:
        margin = np.minimum(margin, 3 * (table - table[:, best]).std(axis=0, ddof=1) / root)
    rising = np.diff(mean, prepend=np.inf) > 0
    return np.asarray((places >= best + _STRETCH) & (mean > least + margin) & rising)
