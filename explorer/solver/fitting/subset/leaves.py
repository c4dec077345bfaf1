"""The RSS of every subset under a batch of nodes, at a few arithmetic operations a subset.

Dropping a column is one elimination step on the matrix [[−RSS, bᵀ], [b, H]], and keeping it changes
nothing. So each column doubles the list of cases, while the matrices that they need shrink.
"""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.subset.nodes import Nodes


def every_rss(nodes: Nodes) -> tuple[Array, Array]:
    """The RSS, (2^open, nodes), and the most by which updates divide some H_jj of each node.

    The bits of a row's number mark the open columns dropped, the highest bit for the first.
    """
    count, width = nodes.coef.shape
    inverse = nodes.matrices[:, 0].T
    # Row i of the lower triangle, for each choice among the columns after i, and for each node.
    # They share one allocation, which the next batch can reuse without asking the system for pages.
    ends = np.cumsum([(i + 1) << (width - i) for i in range(width + 1)])
    parts = np.split(np.empty((ends[-1], count)), ends[:-1])
    rows = [part.reshape(i + 1, -1, count) for i, part in enumerate(parts)]
    rows[0][0, 0] = -nodes.rss
    for i in range(width):
        rows[i + 1][0, 0], rows[i + 1][1:, 0] = nodes.coef[:, i], inverse[i, : i + 1]
    for k in range(width, 0, -1):
        pivot_row, cases = rows[k], 1 << (width - k)
        multipliers = pivot_row[:k] / pivot_row[k]
        for i, row in enumerate(rows[:k]):
            dropped = np.multiply(multipliers[i], pivot_row[: i + 1], out=row[:, cases : 2 * cases])
            np.subtract(row[:, :cases], dropped, out=dropped)
    final = np.array([row[-1, -1] for row in rows[1:]])
    cancellation = (nodes.fresh_diagonal.T / np.maximum(final, 1)).max(axis=0)
    return np.negative(rows[0][0], out=rows[0][0]), cancellation
