"""Which rows are held out together: at random, in consecutive blocks, or group by group."""

from dataclasses import dataclass

import numpy as np

from explorer.data.dates import times
from explorer.data.design_matrix import DesignMatrix
from explorer.data.table import Table, codes_of
from explorer.solver.arrays import Index
from explorer.text import InputError, quoted, tr

FOLDS = 10
# One group is held out to score the fit, and the others must still be split to choose λ.
MIN_GROUPS = 3


@dataclass(frozen=True)
class Splitting:
    """Folds are dealt at random from `seed`, unless they are `blocks` or follow a `group`.

    Blocks follow the column `date`, or else the rows. A `forecast` is scored from earlier blocks
    alone. With `copies`, identical rows are one group. If `automatic`, the table's doubts decide.
    """

    seed: int = 0
    blocks: bool = False
    group: str | None = None
    automatic: bool = False
    date: str | None = None
    forecast: bool = False
    copies: bool = False

    def folds(self, table: Table, design: DesignMatrix) -> int | Index:
        """For the design's rows: a count of random folds, or a label for each row."""
        rows, groups = len(design.X), self.groups(table, design)
        count = min(FOLDS, rows)
        if self.blocks:
            places = self.places(table, design)
            first = np.arange(rows) if groups is None else first_copies(design)
            return np.unique(places[first] * count // rows, return_inverse=True)[1]
        if groups is None:
            return count
        return np.random.default_rng(self.seed).permutation(int(groups.max()) + 1)[groups] % FOLDS

    def places(self, table: Table, design: DesignMatrix) -> Index:
        """For each of the design's rows, how many are earlier."""
        if self.date is None:
            return np.arange(len(design.X))
        when = times(table.columns[self.date])[design.kept]
        return np.searchsorted(np.sort(when), when)

    def groups(self, table: Table, design: DesignMatrix) -> Index | None:
        """Each row's group, if there are groups. The rows with no value are one."""
        if (name := self.group) is None:
            return np.unique(first_copies(design), return_inverse=True)[1] if self.copies else None
        codes = codes_of(table.written.get(name, table.column(name)))
        distinct, groups = np.unique(codes[design.kept], return_inverse=True)
        if len(distinct) < MIN_GROUPS:
            raise InputError(tr("{name} has fewer than three groups for folds.", name=quoted(name)))
        return groups


def first_copies(design: DesignMatrix) -> Index:
    """For each row, the first that has the same features and target, by a hash of its bits."""
    hashes = np.zeros(len(design.X), np.uint64)
    for column in (*design.X.T, design.y):
        hashes = (hashes ^ (column + 0.0).view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(32)
    _, firsts, places = np.unique(hashes, return_index=True, return_inverse=True)
    return firsts[places]
