"""From a budget to the λ that gives the same answer, where one does."""

import numpy as np

from explorer.solver.arrays import EPS, SMALLEST, Array
from explorer.solver.penalty import Penalty, Polygonal, Separable
from explorer.solver.plane.choice import excess
from explorer.solver.plane.loss import Gram, dot
from explorer.solver.plane.penalized import solve_penalized

_SPREAD = np.geomspace(1 / 4, 4, 97)


@np.errstate(all="ignore")
def lam_of_answer(penalty: Penalty, gram: Gram, ols: Array, coef: Array) -> Array:
    """The smallest λ whose answer is `coef`, a budget's answer. NaN where no λ gives it."""
    lam = np.where((coef == ols).all(axis=1), 0.0, _multiplier(penalty, gram, ols, coef))
    if penalty.convex:
        # At a large p the multiplier can underflow, but a budget that binds has a positive one.
        return np.where((coef != ols).any(axis=1), np.maximum(lam, SMALLEST), lam)
    # Off the origin, stationarity fixes λ. At the origin, and for a count, it only bounds λ from
    # below: raise λ to where each better point stops being better (Dinkelbach's iteration).
    free = np.asarray(penalty.is_cardinality | ~coef.any(axis=1))
    rows = np.arange(len(ols))
    for _ in range(100):
        z, b = ols[rows], coef[rows]
        rival = solve_penalized(penalty, gram, z, lam[rows]).coef
        extra, slack = excess(penalty, gram, z, lam[rows], b, rival)
        spare = penalty.value(rival, z) - penalty.value(b, z)
        beaten = extra > slack
        rising = beaten & free[rows] & (spare > 0)
        lam[rows[beaten & ~rising]] = np.nan
        rows = rows[rising]
        if not len(rows):
            break
        lam[rows] += (extra / spare)[rising]
    return lam


def _multiplier(penalty: Penalty, gram: Gram, ols: Array, coef: Array) -> Array:
    """The smallest λ at which `coef` is stationary.

    Each corner or coefficient implies a λ. Where several imply the same, trust the one that
    rounding touches least: with badly scaled features they differ by nine digits.
    """
    correlation = 2 * gram.times(ols - coef)
    rounding = 8 * EPS * gram.bound(np.abs(ols) + np.abs(coef))
    if isinstance(penalty, Polygonal):
        corners = penalty.corners(ols)
        implied, error = dot(corners, correlation[:, None]), dot(np.abs(corners), rounding[:, None])
    else:
        assert isinstance(penalty, Separable)
        if penalty.is_cardinality:
            return np.zeros(len(ols))
        slope = penalty.slope(np.abs(coef))
        implied, error = np.abs(correlation) / slope, rounding / slope
        # A coefficient that has underflowed says nothing about λ.
        implied[np.abs(coef) == SMALLEST] = 0
    lower_bound = np.fmax(implied - error, -np.inf)
    most_accurate = np.maximum(implied[np.arange(len(ols)), lower_bound.argmax(axis=1)], 0)
    return np.asarray(np.where(coef.any(axis=1), most_accurate, np.fmax.reduce(implied, axis=1)))


@np.errstate(all="ignore")
def skipping_lam(
    penalty: Penalty, gram: Gram, ols: Array, t: float, *, coarse: bool = False
) -> float:
    """For one problem whose budget no λ reaches: the λ whose jump skips it.

    Keep one penalized answer outside the ball and one inside. The λ at which those two tie is the
    next guess, and the answer there replaces one of them. If `coarse`, the first two answers on
    either side of the jump settle it, to about four digits.
    """
    pair = np.stack([ols, np.zeros(2)])
    spread, lam, bracketed = _SPREAD, np.inf, False
    for _ in range(60):
        loss, cost = gram.distance(pair, ols) ** 2, penalty.value(pair, ols)
        lam, previous = float((loss[1] - loss[0]) / (cost[0] - cost[1])), lam
        # The guess converges quadratically, so a small change means a far smaller error.
        if not abs(lam - previous) > 1e-5 * lam or (coarse and bracketed):
            break
        answers = solve_penalized(penalty, gram, np.tile(ols, (len(spread), 1)), lam * spread).coef
        sizes = penalty.size(answers, ols)
        outside = sizes > t
        if outside.any() and sizes[outside][-1] < penalty.size(pair[0], ols):
            pair[0] = answers[outside][-1]
        if not outside.all() and sizes[~outside][0] > penalty.size(pair[1], ols):
            pair[1] = answers[~outside][0]
        bracketed = outside[0] and not outside[-1]
        spread = spread**0.1
    return lam
