"""Values of a text column that are spelled in more than one way."""

from collections.abc import Callable

import numpy as np

from explorer.data.choices import MAX_LEVELS
from explorer.data.doubts import Spellings
from explorer.data.names import spelling_key
from explorer.data.table import Categorical
from explorer.solver.arrays import Index
from explorer.text import quoted, tr

# Among more values than this, two that differ only in case are as likely two codes.
_MOST_CLASSES = 20
# A column of more values than this can be no feature, however they are spelled.
_MOST_COMPARED = 4 * MAX_LEVELS


def merged(name: str, column: Categorical, tidy: bool, notes: list[str]) -> Categorical:
    """Spellings become the commonest: all near ones if `tidy`, and else a few classes' cases."""
    usual = _commonest(column, spelling_key if tidy else str.casefold)
    levels = sorted({*usual.values()})
    if len(levels) == len(usual) or not (tidy or 2 <= len(levels) <= _MOST_CLASSES):
        return column
    notes += [
        tr(
            "Read {variant} as {spelling} in {name}.",
            variant=quoted(variant),
            spelling=quoted(spelling),
            name=quoted(name),
        )
        for variant, spelling in usual.items()
        if variant != spelling
    ]
    recoded = np.array([*(levels.index(usual[level]) for level in column.levels), -1])
    return Categorical(recoded[column.codes], tuple(levels))


def near_spellings(name: str, column: Categorical, rows: Index) -> Spellings | None:
    """Values that all differ only in case, as AA, Aa and aa do, are codes."""
    usual = _commonest(column, spelling_key)
    if len({level.casefold() for level in usual}) < 2:
        return None
    pairs = {code: (v, usual[v]) for code, v in enumerate(column.levels) if usual[v] != v}
    if not pairs:
        return None
    found = np.isin(column.codes, list(pairs))
    return Spellings(rows[found] + 1, name, tuple(pairs[c] for c in column.codes[found].tolist()))


def _commonest(column: Categorical, key: Callable[[str], str]) -> dict[str, str]:
    """For each value, the commonest that has its key."""
    if len(column.levels) > _MOST_COMPARED:
        return {}
    counts, first = np.bincount(column.codes[column.codes >= 0]), dict[str, str]()
    levels = (column.levels[code] for code in np.argsort(-counts, kind="stable"))
    return {level: first.setdefault(key(level), level) for level in levels}
