"""Which rows go in which fold."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Index
from explorer.solver.fitting.inputs import Rows
from explorer.text import tr


def checked_seed(seed: int) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise arguments.refusal("seed", seed, tr("a whole number from 0 up"))
    return int(seed)


def fold_rows(folds: int | ArrayLike, seed: int, rows: Rows) -> list[Index]:
    """The rows of each fold. A count deals them out at random, and each class evenly."""
    n, seed = len(rows.y), checked_seed(seed)
    allowed = tr(
        "a count from 2 to {rows}, or a label for each of the {rows} rows, not all the same", rows=n
    )
    if isinstance(folds, int | np.integer):
        if not 2 <= folds <= n:
            raise arguments.refusal("folds", folds, allowed)
        order = np.random.default_rng(seed).permutation(n)
        if rows.classes:
            order = order[np.argsort(rows.y[order], kind="stable")]
        return [np.sort(order[k::folds]) for k in range(folds)]
    distinct, places = arguments.labels("folds", folds)
    if places.shape != (n,) or len(distinct) < 2:
        raise arguments.refusal("folds", folds, allowed)
    return np.split(np.argsort(places, kind="stable"), np.bincount(places).cumsum()[:-1])
