"""Good subsets, found quickly: add the best column, then exchange columns while that helps."""

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.least_squares import DEPENDENT, LeastSquares
from explorer.solver.fitting.subset.incumbents import Incumbents

# Exchanges cost size²·features each, so larger subsets go without.
_LARGEST_EXCHANGED = 40


def forward(squares: LeastSquares, records: Incumbents) -> None:
    """Record forward selection's subset of every size, by a Cholesky factor grown a row a step."""
    sets, features = squares.xy.shape
    each, steps = np.arange(sets), records.rss.shape[1] - 1
    factor = np.zeros((sets, steps, features))
    left, pull = squares.diagonal.copy(), squares.xy.copy()
    for k in range(steps):
        usable = (left > 10 * DEPENDENT * squares.diagonal) & ~records.support[:, k]
        gain = np.where(usable, pull**2 / left, -np.inf)
        best = gain >= gain.max(axis=1, keepdims=True) - records.slack
        j, grows = best.argmax(axis=1), usable.any(axis=1)
        weight = np.where(grows, left[each, j] ** -0.5, 0.0)
        known = factor[each, :k, j][:, None] @ factor[:, :k]
        factor[:, k] = (squares.gram_rows(j[:, None]) - known)[:, 0] * weight[:, None]
        explained = pull[each, j] * weight
        left -= factor[:, k] ** 2
        pull -= factor[:, k] * explained[:, None]
        records.rss[:, k + 1] = np.maximum(records.rss[:, k] - explained**2, records.least)
        records.support[:, k + 1] = records.support[:, k]
        records.support[each, k + 1, j] |= grows
        records.tied[:, k + 1] = grows & (best.sum(axis=1) > 1)


def exchange(squares: LeastSquares, records: Incumbents, owner: int) -> None:
    """Improve one set's records, going down the sizes and up again from each neighbour's best."""
    alone = squares.one(owner)
    largest = min(int(squares.rank[owner]), _LARGEST_EXCHANGED)
    slack = float(records.slack[owner, 0])
    columns = np.flatnonzero(records.support[owner, largest])
    if len(columns) < 2:
        return
    rows = alone.gram_rows(columns[None])[0]
    supports, values = [], []
    for growing in [False] * (len(columns) - 1) + [True] * (len(columns) - 1):
        for _ in range(20):
            rss, drops, adds, swaps = _moves(alone, columns, rows)
            out, into = divmod(int(swaps.argmin()), swaps.shape[1])
            if not swaps[out, into] < -slack:
                break
            columns[out], rows[out] = into, alone.gram_rows(np.array([[into]]))[0, 0]
        else:
            rss, drops, adds, _ = _moves(alone, columns, rows)
        supports.append(np.bincount(columns, minlength=len(adds)) > 0)
        values.append(rss)
        if not growing:
            kept = np.arange(len(columns)) != drops.argmin()
            columns, rows = columns[kept], rows[kept]
        elif adds.min() < -slack:
            columns = np.append(columns, adds.argmin())
            rows = np.concatenate([rows, alone.gram_rows(columns[None, -1:])[0]])
    records.offer(np.full(len(values), owner), np.array(supports), np.array(values))


def _moves(squares: LeastSquares, columns: Index, rows: Array) -> tuple[float, Array, Array, Array]:
    """The RSS of `columns`, and its change on each drop, each addition and each exchange."""
    xy, diagonal = squares.xy[0], squares.diagonal[0]
    inverse = np.linalg.inv(rows[:, columns])
    coef, shares, own = inverse @ xy[columns], inverse @ rows, inverse.diagonal()[:, None]
    pull, left = xy - coef @ rows, diagonal - (shares * rows).sum(axis=0)
    drops = coef**2 / own[:, 0]
    freed_pull, freed_left = pull + shares * (coef[:, None] / own), left + shares**2 / own
    # An explicit inverse is too rough to tell a nearly dependent column from a dependent one.
    least = 1e-8 * diagonal
    least[columns] = np.inf
    adds = np.where(left > least, -(pull**2) / left, np.inf)
    swaps = np.where(freed_left > least, drops[:, None] - freed_pull**2 / freed_left, np.inf)
    return float(squares.yy[0] - coef @ xy[columns]), drops, adds, swaps
