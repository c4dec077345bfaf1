"""Forward selection and sequential replacement (Miller, Subset Selection in Regression, 2002).

They find good subsets quickly, and prove nothing beyond the best single column.
"""

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.active_set import ActiveSet
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.subset.incumbents import Incumbents

# Exchanges cost size²·features each, so larger subsets go without.
_LARGEST_EXCHANGED = 40
# Exchanges work from an explicit inverse, which is too rough for columns more dependent than this.
_LEAST_PIVOT = 1e-8


def forward(squares: LeastSquares, incumbents: Incumbents) -> None:
    """Start the incumbents as forward selection's subset of every size.

    Adding column j lowers the RSS by c_j²/v_j, where c is the residual correlation, and v_j the
    squared length of what the chosen columns leave of x_j.
    """
    active, each = ActiveSet(squares), np.arange(len(squares.xy))
    correlation, unexplained = squares.xy, squares.diagonal.copy()
    computed = unexplained.copy()
    least = squares.largest_noise**2 * squares.diagonal
    usable = squares.varies.copy()
    for k in range(incumbents.rss.shape[1] - 1):
        # Where subtraction has cancelled many digits, a factor can give them back.
        if squares.factored and (cancelled := usable & (unexplained < 1e-4 * computed)).any():
            stale = np.flatnonzero(cancelled.any(axis=0))
            unexplained[:, stale] = computed[:, stale] = active.unexplained(stale)
        usable &= (unexplained > least) & (k < squares.rank[:, None])
        gain = np.where(usable, correlation**2 / unexplained, -np.inf)
        best = gain >= gain.max(axis=1, keepdims=True) - incumbents.tolerance(
            incumbents.rss[:, k, None]
        )
        j, growing = best.argmax(axis=1), np.flatnonzero(usable.any(axis=1))
        incumbents.support[:, k + 1] = incumbents.support[:, k]
        if len(growing):
            q = np.zeros((len(each), squares.table.shape[1]))
            growing, added = active.add(growing, j)
            q[growing] = added
            unexplained -= ((q[:, None] @ squares.table)[:, 0] if squares.factored else q) ** 2
            incumbents.support[growing, k + 1, j[growing]] = True
            incumbents.tied[growing, k + 1] = best[growing].sum(axis=1) > 1
            usable[each, j] = False
        _, correlation, rss = active.fit()
        incumbents.rss[:, k + 1] = np.maximum(rss, incumbents.least)


def exchange(squares: LeastSquares, incumbents: Incumbents, dataset: int) -> None:
    """Improve one data set's incumbents, going down the sizes and up again by single moves."""
    alone, tolerance = squares.one(dataset), 1e-12 * float(squares.yy[dataset])
    for size in range(min(int(squares.rank[dataset]), _LARGEST_EXCHANGED), 1, -1):
        columns = np.flatnonzero(incumbents.support[dataset, size])
        rows, lengths = alone.gram_rows(columns[None])[0], alone.lengths[0, columns]
        if np.linalg.eigvalsh(rows[:, columns] / np.outer(lengths, lengths))[0] > _LEAST_PIVOT:
            break
    else:
        return
    supports, values = [], []
    for growing in [False] * (len(columns) - 1) + [True] * (len(columns) - 1):
        for _ in range(20):
            rss, drops, adds, swaps = _moves(alone, columns, rows)
            out, into = divmod(int(swaps.argmin()), swaps.shape[1])
            if not swaps[out, into] < -tolerance:
                break
            columns[out], rows[out] = into, alone.gram_rows(np.array([[into]]))[0, 0]
        else:
            rss, drops, adds, _ = _moves(alone, columns, rows)
        supports.append(np.bincount(columns, minlength=len(adds)) > 0)
        values.append(rss)
        if not growing:
            kept = np.arange(len(columns)) != drops.argmin()
            columns, rows = columns[kept], rows[kept]
        elif adds.min() < -tolerance:
            columns = np.append(columns, adds.argmin())
            rows = np.concatenate([rows, alone.gram_rows(columns[None, -1:])[0]])
    found = np.array(supports)
    scores = alone.rss(alone.on_support(found)[None])[0] if squares.factored else np.array(values)
    incumbents.offer(np.full(len(found), dataset), found, scores)


def _moves(squares: LeastSquares, columns: Index, rows: Array) -> tuple[float, Array, Array, Array]:
    """The RSS of `columns`, and its change on each drop, each addition and each exchange."""
    xy, diagonal = squares.xy[0], squares.diagonal[0]
    inverse = np.linalg.inv(rows[:, columns])
    coef, regressions, inflation = (
        inverse @ xy[columns],
        inverse @ rows,
        inverse.diagonal()[:, None],
    )
    correlation, unexplained = xy - coef @ rows, diagonal - (regressions * rows).sum(axis=0)
    drops = coef**2 / inflation[:, 0]
    freed_correlation, freed_unexplained = (
        correlation + regressions * (coef[:, None] / inflation),
        unexplained + regressions**2 / inflation,
    )
    least = _LEAST_PIVOT * diagonal
    least[columns] = np.inf
    adds = np.where(unexplained > least, -(correlation**2) / unexplained, np.inf)
    swaps = np.where(
        freed_unexplained > least, drops[:, None] - freed_correlation**2 / freed_unexplained, np.inf
    )
    return float(squares.yy[0] - coef @ xy[columns]), drops, adds, swaps
