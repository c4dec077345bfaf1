"""The OLS positions at which a budget makes a coefficient exactly zero, for equal scales."""

from functools import lru_cache

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.loss import Gram, cross

_SECTIONS = np.arange(1, 5) / 5


@lru_cache(maxsize=256)
def zero_region(penalty: Penalty, rho: float, t: float, span: float, coarse: bool) -> Array:
    """The polygon, within ±span, of the OLS points whose answer has β₁ > 0 and β₂ = 0.

    The points nearest to one tip of a ball form a convex set, which holds the ray of points whose
    gradient lies along the axis. So the solver is asked, on each side of that ray, how far the
    zeros reach. The other three such regions are this one's reflections.
    """
    if penalty.is_cardinality and t >= 2:
        return np.empty((0, 2))
    gram = Gram(rho)
    tip = np.array([0.0 if penalty.is_cardinality else min(t, 3 * span), 0.0])
    along = np.concatenate([[0.0], np.geomspace(2e-3, 0.5, 14), np.linspace(0.7, 2 * span, 16)])
    along = np.concatenate([along, along[::-1]])
    side = np.repeat([1.0, -1.0], len(along) // 2)

    def ols(across: Array) -> Array:
        correlations = np.broadcast_arrays(along[:, None], side[:, None] * across)
        return np.asarray(tip + gram.solve(np.stack(correlations, axis=-1)))

    reached, stride = np.zeros((len(along), 1)), 2.5 * span + tip[0]
    for _ in range(4 if coarse else 7):
        points = ols(reached + stride * _SECTIONS).reshape(-1, 2)
        coef = solve_budgeted(penalty, gram, points, t).coef
        zero = ((coef[:, 0] > 0) & (coef[:, 1] == 0)).reshape(len(along), -1)
        stride /= 5
        reached = reached + stride * zero.sum(axis=1, keepdims=True)
    polygon = ols(reached + stride / 2)[:, 0] if reached.any() else np.empty((0, 2))
    for normal in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        polygon = _clipped(polygon, polygon @ normal - span)
    return polygon


def area(polygon: Array) -> float:
    return float(abs(cross(polygon, np.roll(polygon, -1, axis=0)).sum()) / 2)


@np.errstate(all="ignore")
def _clipped(polygon: Array, height: Array) -> Array:
    """The part of a polygon where `height`, linear in position, is not positive."""
    after, next_height = np.roll(polygon, -1, axis=0), np.roll(height, -1)
    crossing = polygon + (height / (height - next_height))[:, None] * (after - polygon)
    kept = np.stack([height <= 0, height * next_height < 0], axis=1)
    return np.stack([polygon, crossing], axis=1)[kept]
