"""Which rows are held out together: at random, in consecutive blocks, or group by group."""

from dataclasses import dataclass

import numpy as np

from explorer.data.table import Categorical, Table
from explorer.solver.arrays import Index, Mask
from explorer.text import InputError, quoted, tr

FOLDS = 10
# One group is held out to score the fit, and the others must still be split to choose λ.
_MIN_GROUPS = 3


@dataclass(frozen=True)
class Splitting:
    """Folds are dealt at random from `seed`, unless they are `blocks` or follow a `group`."""

    seed: int = 0
    blocks: bool = False
    group: str | None = None

    def folds(self, table: Table, kept: Mask) -> int | Index:
        """For the rows that are kept: a count of random folds, or a label for each row."""
        rows = int(kept.sum())
        count = min(FOLDS, rows)
        if (groups := self.groups(table, kept)) is not None:
            return (
                np.random.default_rng(self.seed).permutation(int(groups.max()) + 1)[groups] % FOLDS
            )
        return np.arange(rows) * count // rows if self.blocks else count

    def groups(self, table: Table, kept: Mask) -> Index | None:
        """Each kept row's group, if there are groups. The rows with no value are one."""
        if (name := self.group) is None:
            return None
        if (column := table.verbatim(name)) is None:
            raise InputError(tr("The table has no column named {name}.", name=quoted(name)))
        values = column.codes if isinstance(column, Categorical) else column
        distinct, groups = np.unique(values[kept], return_inverse=True)
        if len(distinct) < _MIN_GROUPS:
            raise InputError(
                tr(
                    "Folds by group need three groups or more, and {name} has fewer.",
                    name=quoted(name),
                )
            )
        return groups
