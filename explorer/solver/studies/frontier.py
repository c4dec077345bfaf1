"""The least loss at each value of the penalty P, and which parts of that curve a λ reaches.

Minimizing loss + λ·P lowers a line of slope −λ until it rests on the curve. So λ reaches just the
points on the curve's convex hull, which is all of it when P is convex.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized
from explorer.solver.plane.shapes import path


@dataclass(frozen=True)
class Frontier:
    """`whole` and `reached` are rows of (P, loss); `reached` has a NaN row in each dent.

    `sizes` are the ranges of P that some λ gives, rising. The last one has no upper end.
    """

    whole: Array
    reached: Array
    sizes: list[tuple[float, float]]

    def dents(self, *, counted: bool) -> list[tuple[float, float]]:
        """The open ranges of P that no λ gives. If P is `counted`, those with a whole number."""
        gaps = [(below[1], above[0]) for below, above in pairwise(self.sizes)]
        return [(low, high) for low, high in gaps if not counted or high - low > 1]


def on_frontier(penalty: Penalty, gram: Gram, ols: Array, coefs: Array) -> Array:
    return np.stack([penalty.value(coefs, ols), gram.distance(coefs, ols) ** 2], axis=-1)


@lru_cache(maxsize=16)
@np.errstate(all="ignore")
def frontier(penalty: Penalty, gram: Gram, ols: tuple[float, float], *, coarse: bool) -> Frontier:
    """If `coarse`, the ends of each dent are placed to a pixel, and not to the digits shown."""
    point = np.array(ols)
    answers = path(penalty, gram, ols, budgeted=False)
    gaps = np.isnan(answers[:, 0])
    reached = np.where(gaps[:, None], np.nan, on_frontier(penalty, gram, point, answers))
    pieces = np.split(reached[:, 0], np.flatnonzero(gaps))
    sizes = sorted((float(np.nanmin(piece)), float(np.nanmax(piece))) for piece in pieces)
    if penalty.convex:
        return Frontier(reached, reached, sizes)
    if not coarse and len(sizes) > 1:
        edges = [
            _ends_of_jump(penalty, gram, point, (below[1] + above[0]) / 2)
            for below, above in pairwise(sizes)
        ]
        lows, highs = [0.0, *(high for _, high in edges)], [*(low for low, _ in edges), np.inf]
        sizes = list(zip(lows, highs, strict=True))
    # Shrinking OLS by these shares spaces the values of P evenly.
    shares = np.linspace(0, 1, 25 if coarse else 49) ** (1 / (penalty.norm or 1))
    ts = np.arange(3.0) if penalty.is_cardinality else penalty.size(np.outer(shares, point), point)
    best = solve_budgeted(penalty, gram, np.tile(point, (len(ts), 1)), ts).coef
    return Frontier(on_frontier(penalty, gram, point, best), reached, sizes)


def _ends_of_jump(penalty: Penalty, gram: Gram, ols: Array, size: float) -> tuple[float, float]:
    """P for the answers just after and just before λ jumps over that value of it."""
    # Past this λ, an answer of that size would cost more than having no coefficient at all.
    low, high = 0.0, 1.01 * float(gram.distance(0 * ols, ols)) ** 2 / size
    for _ in range(4):
        lams = np.linspace(low, high, 65)
        sizes = penalty.value(solve_penalized(penalty, gram, np.tile(ols, (65, 1)), lams).coef, ols)
        after = max(int((sizes < size).argmax()), 1)
        low, high = lams[after - 1], lams[after]
    return float(sizes[after]), float(sizes[after - 1])
