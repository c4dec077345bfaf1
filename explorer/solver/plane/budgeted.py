"""The budget form in the plane: minimize loss(b) subject to size(b) ≤ t.

The ball's tips and the stationary points of its edge are compared, which gives the global minimum.
"""

import numpy as np

from explorer.solver.arrays import EPS, Array, Mask
from explorer.solver.penalty import Penalty, Polygonal, Separable
from explorer.solver.plane.arcs import arc_minima
from explorer.solver.plane.choice import Answers, choose, on_axes
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.polygon import Polygon


def binds(penalty: Penalty, ols: Array, t: Array | float) -> Mask:
    """Whether the OLS point lies outside the ball, by more than rounding."""
    return penalty.size(ols, ols) > t * (1 + 2 * EPS)


@np.errstate(all="ignore")
def solve_budgeted(penalty: Penalty, gram: Gram, ols: Array, t: Array | float) -> Answers:
    """The global minimum for each row of `ols`, at one t or at one t a row."""
    t = np.full(len(ols), t, dtype=float)
    binding = binds(penalty, ols, t)
    coef = np.where(binding[:, None], 0.0, ols)
    rows = binding & (t > 0)
    ols, t = ols[rows], t[rows]
    if isinstance(penalty, Polygonal):
        return Answers.without_ties(Polygon(penalty, gram, ols).budgeted(t)).placed_in(coef, rows)
    assert isinstance(penalty, Separable)
    reach = penalty.reach(t)[:, None]
    fits = gram.axis_fits(ols)
    if penalty.is_cardinality:
        candidates = on_axes(np.clip(fits, -reach, reach))
    else:
        tips = on_axes(np.copysign(reach, fits))
        candidates = np.concatenate([tips, arc_minima(penalty, gram, ols, t)], axis=1)
        if penalty.convex:
            _keep_the_stationary(penalty, gram, ols, candidates)
    return choose(penalty, gram, ols, np.zeros(len(ols)), candidates).placed_in(coef, rows)


def _keep_the_stationary(penalty: Separable, gram: Gram, ols: Array, candidates: Array) -> None:
    """Blank all but the candidate that meets the optimality conditions. The tips come first.

    Losses cannot decide it: a tip and a point 1e-9 away from it have the same loss to rounding.
    """
    tips = candidates[:, :2]
    kink = penalty.tradeoff(np.zeros(1), np.abs(tips[:, 0, 0]))[:, None]
    correlation = gram.times(ols[:, None] - tips)
    along = correlation[:, (0, 1), (0, 1)] * np.sign(tips[:, (0, 1), (0, 1)])
    across = np.abs(correlation[:, (0, 1), (1, 0)])
    terms = gram.bound(np.abs(ols[:, None]) + np.abs(tips))
    rounding = 4 * EPS * (kink * terms[:, (0, 1), (0, 1)] + terms[:, (0, 1), (1, 0)])
    holds = (along >= 0) & (across <= kink * along + np.where(kink > 0, rounding, 0.0))
    candidates[holds.any(axis=1), 2:] = np.nan
    on_arc = ~np.isnan(candidates[:, 2:, 0]).all(axis=1)
    tips[on_arc] = np.nan
