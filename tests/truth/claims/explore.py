import numpy as np

from explorer import solve_plane
from tests import oracle
from tests.truth.claims.shared import (
    METHODS,
    close,
    cost,
    general,
    index_of,
    listed,
    spec_of,
    touches,
)


def ols(s):
    return s.at("plane", "ols")


def loss(s, b):
    return oracle.loss(b, ols(s), s.view.rho, s.view.scale)


def solved(s, point=None, **strength):
    view = s.view
    point = ols(s) if point is None else point
    return solve_plane(point, **spec_of(view), rho=view.rho, scale=view.scale, **strength)


def size(s, b):
    return oracle.size(b, ols(s), **spec_of(s.view))


def is_the_meeting(s, a):
    view, b = s.view, np.vstack([oracle.grid(s.coef), s.coef])
    if view.t is None:
        objective = loss(s, b) + (cost(b, ols(s), view.lam, spec_of(view)) if view.lam else 0)
        t = size(s, s.coef) if view.penalty.has_budget else solved_level(s, a)
    else:
        t = np.floor(view.t) if view.penalty.is_cardinality else view.t
        objective = np.where(size(s, b) <= t * (1 + 1e-9), loss(s, b), np.inf)
    least = objective[-1] <= objective.min() + 1e-7 * (1 + objective[-1]) < np.inf
    drawn = view.grow < 1 or ((s.at("plane", "answer") == s.coef).all() and touches(s, "plane"))
    return least and drawn and a.t == t and a.ols == ols(s) and a.answer == s.coef


def solved_level(s, a):
    """A penalty without a budget form has the level of P through the answer for its size."""
    lam = s.view.lam
    return cost(s.coef, ols(s), lam, spec_of(s.view)) / lam if lam else a.t.value


def is_the_lam(s, a):
    """Whether the λ that is written, give or take its rounding, has the answer within its reach."""
    lam, view = a.lam.value, s.view
    if view.t is None:
        return a.lam == view.lam
    low, high = (size(s, solved(s, lam=lam * factor).coef) for factor in (1.01, 0.99))
    a.lam.compared = True
    t = size(s, s.coef)
    # The least λ that floats can hold stands for any below it.
    return lam < 1e-300 or low - 1e-9 <= t <= high * (1 + 1e-9) + 1e-9


def has_no_lam(s, a):
    return not oracle.is_convex(spec_of(s.view)) and solved(s, t=s.view.t).lam is None


def is_marked(s):
    names = [name for name in ("point 1", "point 2") if s.traces("mapping", name)]
    places = [int(name[-1]) - 1 for name in names]
    return close([s.at("mapping", n) for n in names], np.column_stack([ols(s), s.coef])[places])


def only_zero(s, name):
    return s.coef[index_of(name)] == 0 and s.coef.any()


def is_corner(s):
    """Whether the ball's edge turns at the answer, or ends there: a nearby OLS keeps the zero."""
    nudged = ols(s) + 1e-7 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    strength = {"lam": s.view.lam} if s.view.t is None else {"t": s.view.t}
    return bool(((solved(s, nudged, **strength).coef == 0) == (s.coef == 0)).all(axis=1).any())


def is_polygon(s):
    ball = s.points("plane", "ball")
    runs = np.diff(ball, axis=0)
    slopes = np.round(np.abs(runs[:, 0]) / np.linalg.norm(runs, axis=1), 9)
    return len(set(slopes[~np.isnan(slopes)])) <= 3


def ratio(s, a):
    return s.coef[index_of(a.coef)] / ols(s)[index_of(a.coef)]


def unmoved(s):
    return (s.coef == ols(s)).all()


def tie(s, a):
    points = np.vstack([s.coef, s.points("plane", "ties")])
    same = close(loss(s, points), loss(s, s.coef)) or s.view.t is None
    return a.count == len(points) and listed(a.points) == list(points) and same


def paired(s, a):
    return s.at(METHODS[a.method], "answer")


def zero_zone(s, a):
    z, coef = s.points("mapping", "curve").T
    edge, span = a.threshold.value, np.nanmax(z)
    agrees = (coef[np.abs(z) < 0.99 * edge] == 0).all() and coef[np.abs(z) > 1.01 * edge].all()
    shaded = s.points("mapping", "zero zone")[:, 0].max()
    return agrees and a.threshold == (shaded if shaded < span else s.view.penalty.threshold(lam(s)))


def lam(s):
    return s.view.solved().nearest_lam


def both_shrink(s, a):
    return ((s.coef / ols(s) > 0) & (s.coef / ols(s) < 1)).all()


CLAIMS = {
    "meeting": is_the_meeting,
    "mapped": lambda s, a: (
        is_the_lam(s, a) and a.ols == ols(s) and a.answer == s.coef and is_marked(s)
    ),
    "function_at_lam": is_the_lam,
    "function_jumps": lambda s, a: (
        is_the_lam(s, a) and has_no_lam(s, a) and a.t == s.view.solved().t
    ),
    "zero_zone": zero_zone,
    "no_lam": has_no_lam,
    "hollow_point": has_no_lam,
    "ols_at_origin": lambda s, a: not ols(s).any(),
    "tie": tie,
    "no_room": lambda s, a: s.view.t is not None and not s.coef.any(),
    "all_zero": lambda s, a: s.view.t is None and not s.coef.any(),
    "budget_slack": lambda s, a: size(s, ols(s)) <= s.view.t * (1 + 1e-9),
    "no_penalty": lambda s, a: s.view.lam == 0 and unmoved(s),
    "keeps_both_whole": lambda s, a: unmoved(s) and s.view.lam > 0,
    "levelled_off": lambda s, a: (
        unmoved(s) and (np.abs(s.coef[s.coef != 0]) >= s.view.gamma * s.view.lam / 2).all()
    ),
    "lam_too_small": lambda s, a: unmoved(s) and s.view.lam > 0,
    "ols_has_zero": lambda s, a: ols(s)[index_of(a.zero)] == 0 and only_zero(s, a.zero),
    "keeps_one": lambda s, a: only_zero(s, a.zero) and a.kept != a.zero,
    "arm": lambda s, a: (
        only_zero(s, a.zero) and np.abs(s.coef).max() >= s.view.gamma * s.view.lam / 2 * (1 - 1e-9)
    ),
    "corner_zero": lambda s, a: only_zero(s, a.zero) and is_corner(s),
    "chance_zero": lambda s, a: only_zero(s, a.zero) and not is_corner(s),
    "corner_equal": lambda s, a: s.view.p == np.inf and close(*np.abs(s.coef)),
    "no_zero": lambda s, a: s.coef.all(),
    "flat_side": lambda s, a: s.coef.all() and is_polygon(s),
    "curved_side": lambda s, a: s.coef.all() and not is_polygon(s),
    "leaves_zero": lambda s, a: np.isinf(ratio(s, a)),
    "changes_sign": lambda s, a: ratio(s, a) < 0,
    "unchanged": lambda s, a: ratio(s, a) == 1,
    "ellipse_grows": lambda s, a: s.view.grow < 1,
    "uncorrelated": lambda s, a: s.view.rho == 0 and bool(s.traces("mapping", "point 1")),
    "correlated": lambda s, a: s.view.rho != 0 and s.view.lam != 0,
    "other_fixed": general,
    "pair_unmoved": lambda s, a: (paired(s, a) == (s.view.b1, s.view.b2)).all(),
    "pair_keeps_both": lambda s, a: paired(s, a).all(),
    "pair_both_zero": lambda s, a: not paired(s, a).any(),
    "pair_one_zero": lambda s, a: paired(s, a)[index_of(a.coef)] == 0,
    "grows": lambda s, a: ratio(s, a) > 1,
    "shrinks": lambda s, a: 0 < ratio(s, a) < 1,
    "both_shrink": both_shrink,
    "same_factor": lambda s, a: both_shrink(s, a) and close(*s.coef / ols(s)),
    "same_amount": lambda s, a: both_shrink(s, a) and close(*np.abs(ols(s) - s.coef)),
    "pair_corner": lambda s, a: a.method == "Lasso" and paired(s, a)[index_of(a.coef)] == 0,
}
