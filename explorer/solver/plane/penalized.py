"""The penalized form in the plane: minimize loss(b) + λ·P(b).

A convex penalty's optimality conditions reduce to one monotone equation. For any other, every local
minimum is found and the best is taken. Either way the answer is the global minimum.
"""

import numpy as np

from explorer.solver.arrays import EPS, Array, Index
from explorer.solver.penalty import Folded, Penalty, Polygonal, Separable
from explorer.solver.plane.choice import Answers, by_problem, choose, on_axes
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.pieces import piecewise_minima
from explorer.solver.plane.polygon import Polygon
from explorer.solver.roots import find_root


@np.errstate(all="ignore")
def solve_penalized(penalty: Penalty, gram: Gram, ols: Array, lam: Array | float) -> Answers:
    """The global minimum for each row of `ols`, at one λ or at one λ a row."""
    lam = np.full(len(ols), lam, dtype=float)
    coef = np.where(lam[:, None] == 0, ols, 0.0)
    rows = (lam > 0) & (lam < np.inf)
    ols, lam = ols[rows], lam[rows]
    if isinstance(penalty, Polygonal):
        found = Answers.without_ties(Polygon(penalty, gram, ols).penalized(lam))
    elif isinstance(penalty, Folded):
        found = choose(penalty, gram, ols, lam, piecewise_minima(penalty, gram, ols, lam))
    else:
        assert isinstance(penalty, Separable)
        fits, axis_lam = gram.axis_fits(ols), lam[:, None] / gram.diagonal
        if penalty.convex:
            axis = penalty.shrink(fits, axis_lam)
            found = Answers.without_ties(_convex(penalty, gram, ols, lam, axis))
        else:
            axis, inner = fits, ols[:, None]
            # A count shrinks nothing that it keeps.
            if not penalty.is_cardinality:
                axis = np.copysign(penalty.outer_root(np.abs(fits), axis_lam), fits)
                inner = _quadrant_minima(penalty, gram, ols, lam)
            candidates = [np.zeros((len(ols), 1, 2)), on_axes(axis), inner]
            found = choose(penalty, gram, ols, lam, np.concatenate(candidates, axis=1))
    return found.placed_in(coef, rows)


def _convex(penalty: Separable, gram: Gram, ols: Array, lam: Array, axis: Array) -> Array:
    """Each coefficient is the shrunken fit to what the other leaves: find where the two agree."""
    z1, z2 = ols.T
    weight = gram.diagonal[1]

    def pair(fit: Array) -> tuple[Array, Array]:
        first = penalty.shrink(fit, lam)
        return first, penalty.shrink(z2 - gram.cross / weight * (first - z1), lam / weight)

    def mismatch(fit: Array) -> Array:
        moved = gram.cross * (pair(fit)[1] - z2)
        gap = fit - z1 + moved
        rounding = 4 * EPS * (np.abs(z1) + np.abs(moved) + np.abs(gram.cross * z2))
        return np.where(np.abs(gap) > rounding, gap, 0.0)

    # The mismatch has a slope between 1 − ρ² and 1, which brackets its root.
    start = mismatch(z1)
    beyond = z1 - 1.01 * start * weight / gram.det
    coef = np.stack(pair(find_root(mismatch, z1, beyond, start, mismatch(beyond))), axis=-1)

    if not penalty.slope(np.zeros(1)).any():
        return _without_false_zeros(penalty, gram, ols, lam[:, None], coef)
    # An axis point is the answer if the kink holds the other coefficient, to within rounding.
    kink = lam * penalty.slope(np.zeros(1)) / 2
    for point, other in zip(on_axes(axis).swapaxes(0, 1), (1, 0), strict=True):
        correlation = np.abs(gram.times(ols - point)[:, other])
        rounding = 4 * EPS * gram.bound(np.abs(ols) + np.abs(point))[:, other]
        held = correlation <= kink + rounding
        coef[held] = point[held]
    return coef


def _without_false_zeros(
    penalty: Separable, gram: Gram, ols: Array, lam: Array, coef: Array
) -> Array:
    """With no kink, a zero is usually a tiny correlation that was lost in a subtraction.

    It is found again from the other coefficient: directly where that has all but vanished,
    and from its own stationarity where it has hardly moved.
    """
    if coef.all():
        return coef
    other = coef[:, ::-1]
    direct = gram.times(ols) - gram.cross * other
    penalty_gradient = lam / 2 * np.sign(other) * penalty.slope(np.abs(other))
    stationary = gram.cross * gram.diagonal * penalty_gradient / gram.det
    correlation = np.where(
        np.abs(other) < 1e-8 * np.abs(ols[:, ::-1]), direct, np.where(ols == 0, stationary, 0)
    )
    return np.where(
        coef == 0, penalty.shrink(correlation / gram.diagonal, lam / gram.diagonal), coef
    )


def _quadrant_minima(penalty: Separable, gram: Gram, ols: Array, lam: Array) -> Array:
    """The local minimum inside each quadrant, where there is one.

    The objective is convex on a region that holds everything beyond that minimum, so Newton's
    method starts from outside, and gives a quadrant up on leaving the region.
    """
    owner, signs = gram.quadrants(ols)
    # A row for each coefficient, so that the arithmetic runs along memory.
    z = (signs * ols[owner]).T.copy()
    m = np.maximum(z, (signs * gram.axis_fits(ols)[owner]).T, order="C")
    half, coupling = lam[owner] / 2, gram.cross * signs[:, 0] * signs[:, 1]
    weights, found = gram.diagonal[:, None], np.full_like(z, np.nan)
    live: Index = np.arange(len(owner))
    for _ in range(40):
        curvature = half * penalty.curvature(m)
        gradient = half * penalty.slope(m) + curvature * (z - m)
        hessian = weights + curvature
        det = gram.det + curvature[0] * hessian[1] + curvature[1]
        target = z - (gradient * hessian[::-1] - coupling * gradient[::-1]) / det
        fall = 1 - target / m
        convex = np.minimum(det, hessian[0]) > 0
        settled = convex & (np.abs(fall).max(axis=0) <= 1e-8)
        # A step may go at most three quarters of the way to an axis.
        share = 0.75 / fall.max(axis=0, initial=0.75)
        m = m + share * (target - m)
        going = convex & ~settled & (share > 1e-3)
        if not going.all():
            found[:, live[settled]] = target[:, settled]
            rows = np.flatnonzero(going)
            live, half, coupling = live[rows], half[rows], coupling[rows]
            m, z = m.take(rows, axis=1), z.take(rows, axis=1)
        if not len(live):
            break
    kept = ~np.isnan(found[0])
    return by_problem(len(ols), owner[kept], (signs * found.T)[kept])
