import numpy as np
from scipy.optimize import nnls

from explorer import solve_plane
from tests import oracle
from tests.truth.claims.shared import close, general, index_of, listed, touches

NORMS = {"L0.5": 0.5, "L1": 1, "L2": 2, "L4": 4}


def ols(s):
    return np.array([s.view.b1, s.view.b2])


def answer(s, place):
    if "nested" in s.figures:
        return s.at("nested", "answer", place)
    return s.at(f"ball-{place}", "answer")


def ratio(point):
    return np.abs(point).min() / np.abs(point).max()


def each_ball(test):
    """A claim that `test(s, a, p, answer)` holds for every ball that is named."""
    return lambda s, a: all(
        test(s, a, NORMS[name], answer(s, list(NORMS).index(name))) for name in listed(a.balls)
    )


def table(s, a):
    points = [ols(s), *(answer(s, place) for place in range(5))]
    return all(
        (first, second) == tuple(point)
        and (share.rounds(ratio(point), 2) if point.any() else share == "none")
        for (_, first, second, share), point in zip(a.rows, points, strict=True)
    )


def zeros(s):
    """The share of a lattice of OLS points that end with a zero."""
    view, line = s.view, np.linspace(-4, 4, 81)[:-1]
    lattice = np.stack(np.meshgrid(line + 0.041, line + 0.057), axis=-1).reshape(-1, 2)
    return (solve_plane(lattice, "lp", p=view.p, rho=view.rho, t=view.t).coef == 0).any(1).mean()


def shaded(s):
    """The share of the square that is coloured, by the shoelace formula."""
    regions = [t for t in s.figures["sparsity"]["data"] if t["name"].endswith("= 0")]
    return sum(abs(t["x"][:-1] @ t["y"][1:] - t["x"][1:] @ t["y"][:-1]) / 2 for t in regions) / 64


def solid(s):
    return s.at("space", "answer")


def in_space(s, a):
    view, centre = s.view, s.at("space", "ols")

    def loss(points):
        apart = points - centre
        return (1 - view.rho) * (apart**2).sum(axis=-1) + view.rho * apart.sum(axis=-1) ** 2

    level = loss(solid(s))
    touching = np.nanmin(loss(s.points("space", "ball"))) >= level - 1e-6 if view.t >= 1 else True
    drawn = close(loss(s.points("space", "ellipsoid")), level) and touching
    return a.ols == centre and a.answer == solid(s) and (s.coef == solid(s)).all() and drawn


def is_inside(s):
    point = s.at("space", "ols")
    if s.view.ball == "group":
        return np.sqrt(2) * np.hypot(*point[:2]) + abs(point[2]) <= s.view.t + 1e-9
    return oracle.size(point, None, method="lp", p=s.view.p) <= s.view.t + 1e-9


def dimension(s):
    """Of the part of the ball that the answer is on: 2 for a face, and 0 for a vertex."""
    sizes = np.abs(solid(s))
    return 3 - np.isclose(sizes, sizes.max()).sum() if s.view.p > 1 else (sizes > 0).sum() - 1


def own_answer(s):
    """The marked answer, if it is in the ball, and the loss rises from it towards every corner."""
    v, at = s.view, s.at("design", "answer")
    points = v.t * np.vstack([np.reshape(v.corners, (-1, 2)), (0, 0)])
    pull = (at - (v.b1, v.b2)) @ [[1, v.rho], [v.rho, 1]]
    return (
        at
        if ((points - at) @ pull > -1e-7).all() and within(points, at) and (at == s.coef).all()
        else np.nan * at
    )


def within(points, at):
    """Whether a point is in the convex hull of others."""
    return nnls(np.vstack([points.T, np.ones(len(points))]), [*at, 1])[1] < 1e-7


def is_own_corner(s):
    at, v = own_answer(s), s.view
    points = v.t * np.vstack([np.reshape(v.corners, (-1, 2)), (0, 0)])
    others = points[np.abs(points - at).max(axis=1) > 1e-8]
    return 0 < len(others) < len(points) and not within(others, at)


def holds(equation, at):
    left, *right = (
        dict(zip(("β₁", "β₂", "−β₂", "0"), (*at, -at[1], 0), strict=True))[side]
        for side in equation.split()[::2]
    )
    return all(left == each for each in right) and (len(right) == 2 or at.any())


def collected(s, a):
    """Far away in each of many directions, the answer is the corner that leans most that way."""
    rho, corners = s.view.rho, s.points("design", "corners")
    angles = (np.arange(3600) + 0.37) * np.pi / 1800
    leans = np.column_stack([np.cos(angles), np.sin(angles)]) @ [[1, rho], [rho, 1]] @ corners.T
    x, y = corners[leans.argmax(axis=1)].T
    zero, right = x * y == 0, True
    for stated, held in (
        (a.zero, zero),
        (a.equal, ~zero & (x == y)),
        (a.opposite, ~zero & (x == -y)),
    ):
        stated.compared = True
        right &= stated.bounds[0] - 0.002 <= held.mean() <= stated.bounds[1] + 0.002
    return right


CLAIMS = {
    "inside_own_ball": lambda s, a: (own_answer(s) == ols(s)).all(),
    "only_the_origin": lambda s, a: not any(s.view.corners),
    "corner_means": lambda s, a: is_own_corner(s) and holds(a.equation, own_answer(s)),
    "corner_ratio": lambda s, a: is_own_corner(s),
    "segment_ball": lambda s, a: (
        np.linalg.matrix_rank(np.reshape(s.view.corners, (-1, 2)), 1e-6) == 1
        and not np.isnan(own_answer(s)).any()
    ),
    "edge_on_axis": lambda s, a: holds(a.equation, own_answer(s)),
    "own_edge": lambda s, a: not (np.isnan(own_answer(s)).any() or is_own_corner(s)),
    "corner_shares": collected,
    "idle_points": general,
    "answers": table,
    "own_norm": lambda s, a: a.p == s.view.p,
    "contains_ols": each_ball(
        lambda s, a, p, b: oracle.size(ols(s), None, method="lp", p=p) <= s.view.t + 1e-9
    ),
    "only_zero": lambda s, a: s.view.t == 0,
    "keeps_zero": each_ball(lambda s, a, p, b: ratio(b) == ratio(ols(s)) == 0),
    "corner_zero": each_ball(lambda s, a, p, b: p <= 1 and b[index_of(a.coef)] == 0),
    "chance_zero": each_ball(lambda s, a, p, b: p > 1 and b[index_of(a.coef)] == 0),
    "keeps_ratio": each_ball(lambda s, a, p, b: close(ratio(b), ratio(ols(s)))),
    "evens_out": each_ball(lambda s, a, p, b: ratio(b) > ratio(ols(s))),
    "favours_larger": each_ball(lambda s, a, p, b: 0 < ratio(b) < ratio(ols(s))),
    "no_room": lambda s, a: zeros(s) == 1,
    "no_corner": lambda s, a: s.view.p > 1 and zeros(s) == shaded(s) == 0,
    "one_stays": lambda s, a: zeros(s) == 1,
    "ball_too_large": lambda s, a: zeros(s) == shaded(s) == 0,
    "answer_in_space": in_space,
    "ols_inside": lambda s, a: is_inside(s),
    "no_room_in_space": lambda s, a: not solid(s).any(),
    "face": lambda s, a: dimension(s) == 2,
    "edge": lambda s, a: dimension(s) == 1,
    "vertex": lambda s, a: dimension(s) == 0,
    "smooth": lambda s, a: 1 < s.view.p < np.inf and not is_inside(s),
    "tip": lambda s, a: list(solid(s) != 0) == [False, False, True],
    "rim": lambda s, a: solid(s)[2] == 0 and solid(s).any(),
    "side": lambda s, a: solid(s)[2] != 0 and solid(s)[:2].any(),
    "planes": lambda s, a: (s.view.p, int(s.view.t)) == (0, 2),
    "axes": lambda s, a: (s.view.p, int(s.view.t)) == (0, 1),
    "no_zero": lambda s, a: solid(s).all(),
    "zeros": lambda s, a: (
        list(map(index_of, listed(a.coef))) == list(np.flatnonzero(solid(s) == 0))
    ),
    "tie": lambda s, a: s.view.p < 1 and len(set(np.abs(s.at("space", "ols")))) < 3,
    "not_convex": lambda s, a: s.view.p < 1,
    "corners_collect": lambda s, a: (
        s.view.p <= 1
        and shaded(s) > 0
        and abs(zeros(s) - shaded(s)) < 0.02
        and touches(s, "sparsity")
    ),
    "share_label": lambda s, a: abs(s.having("data-share")[0]["data-share"] - zeros(s)) < 0.02,
}
