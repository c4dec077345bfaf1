"""Balls, contours and routes in the plane of two coefficients, by the oracle's formulas."""

import numpy as np

from explorer import solve_plane
from explorer.ui.pages.balls.compare import NORMS, CompareView
from explorer.ui.pages.balls.sparsity import SparsityView
from explorer.ui.pages.balls.three import ThreeView
from explorer.ui.pages.classify.view import ClassesView
from explorer.ui.pages.descent.early import EarlyView
from explorer.ui.pages.descent.steps import StepsView
from explorer.ui.pages.recovery.line import LineView
from explorer.ui.pages.shared.examples import example_arrays
from explorer.ui.pages.shared.plane_view import PlaneView
from explorer.ui.pages.shrinkage.directions import DirectionsView
from explorer.ui.pages.shrinkage.flaw import FlawView
from explorer.ui.pages.shrinkage.frontier import FrontierView
from explorer.ui.pages.squares.cloud import CloudView
from tests import oracle
from tests.truth.claims import classify, descent
from tests.truth.claims.shared import close, cost, spec_of
from tests.truth.curves.one_coefficient import is_shrinkage, zero_zone
from tests.truth.shown import distance_to, points_of


def ols(view):
    return np.array([view.b1, view.b2])


def loss(view, b, centre=None):
    centre = ols(view) if centre is None else centre
    return oracle.loss(b, centre, view.rho, getattr(view, "scale", 1))


def contours(s, c):
    return c.is_level_for(lambda b: loss(s.view, b))


def touching(s, c):
    """A contour that passes through the answer, once that is shown."""
    if not s.traces(c.figure, "answer"):
        return contours(s, c)
    level = loss(s.view, c.dot("answer", c.index))
    return contours(s, c) and close(loss(s.view, c.points[0]), level)


def size(view, b, spec):
    if spec["method"] in ("scad", "mcp"):
        return cost(b, ols(view), view.lam, spec)
    return oracle.size(b, ols(view) if hasattr(view, "b1") else None, **spec)


def is_edge(c, sizes, level, *, count=False):
    """Of the points in sight. A garrote's ball has a corner at 0, and a count's has no edge."""
    points = c.in_sight[c.in_sight.any(axis=1)]
    if count:
        return level >= 2 or bool((sizes(points) <= level).all())
    return np.allclose(sizes(points), level, 1e-5, 1e-12)


def ball_of(view, spec, c, answer):
    t = getattr(view, "t", None)
    level = size(view, answer, spec) if t is None else t
    return is_edge(c, lambda b: size(view, b, spec), level, count=oracle.norm_of(**spec) == 0)


def own_ball(s, c):
    """A figure that is named after a method shows that one."""
    method = c.figure if c.figure in ("ridge", "lasso", "garrote") else None
    spec = {"method": method} if method else spec_of(s.view)
    return ball_of(s.view, spec, c, c.dot("answer") if s.traces(c.figure, "answer") else s.coef)


def pinned_ball(s, c):
    return ball_of(s.view.pin, spec_of(s.view.pin), c, c.dot("pinned answer"))


def lp_ball(s, c):
    place = c.index if c.figure == "nested" else int(c.figure.partition("-")[2] or len(NORMS))
    return ball_of(s.view, {"method": "lp", "p": (*NORMS, s.view.p)[place]}, c, None)


def is_efficient(view, point, spec):
    """No point of a grid has as small a penalty and a smaller loss."""
    grid = oracle.grid(point)
    allowed = grid[
        oracle.penalty(grid, ols(view), **spec) <= oracle.penalty(point, ols(view), **spec)
    ]
    return loss(view, point) <= loss(view, allowed).min() * (1 + 1e-6) + 1e-9


def path(s, c):
    view, spec = s.view, spec_of(s.view)
    if view.penalty.has_budget:
        return all(is_efficient(view, point, spec) for point in c.some(3))
    problem = {"rho": view.rho, "scale": view.scale, **spec}
    answers = [solve_plane(ols(view), lam=lam, **problem).coef for lam in (0.37, 1.13, 2.71, 6.1)]
    drawn = points_of(s.traces(c.figure, c.name)[0])
    return all(distance_to(drawn, each) < 0.01 * (1 + np.abs(ols(view)).max()) for each in answers)


def own_shrinkage(s, c):
    """One coefficient of the answer as its OLS value moves, where no point of a grid beats that."""
    view, lam = s.view, s.view.solved().nearest_lam
    spec, index = spec_of(view), view.map - 1
    if lam == np.inf:
        return not c.points[:, 1].any()

    def holds(z, coef):
        centre = np.where(np.arange(2) == index, z, ols(view))
        b = solve_plane(centre, **spec, rho=view.rho, scale=view.scale, lam=lam).coef
        grid = np.vstack([oracle.grid(b), b])
        objective = loss(view, grid, centre) + (cost(grid, centre, lam, spec) if lam else 0)
        return close(b[index], coef, 1e-5) and objective[-1] <= objective.min() * (1 + 1e-7) + 1e-9

    return all(holds(z, coef) for z, coef in c.some(3))


def mapping(s, c):
    shared = s.traces("mapping", "point 1") and s.traces("mapping", "point 2")
    return textbook(s, c) if shared else own_shrinkage(s, c)


def textbook(s, c):
    return is_shrinkage(c, s.view.solved().nearest_lam, spec_of(s.view))


def zero_region(s, c):
    """Of a lattice round it, the points within it end with that zero, and the others do not."""
    view, (start, end), zero = s.view, (c.points[:-1], c.points[1:]), "₁₂".index(c.name[1])
    sides = np.linspace(c.points.min(axis=0) - 0.3, c.points.max(axis=0) + 0.3, 14).clip(-4, 4).T
    lattice = np.stack(np.meshgrid(*sides), axis=-1).reshape(-1, 2)
    lattice = lattice[[distance_to(c.points, each) > 0.03 for each in lattice]]
    # The opposite region has the same zero, on the other side of the origin.
    lattice = lattice[lattice[:, 1 - zero] * c.points[:, 1 - zero].mean() > 0]
    turns = np.angle(((end - lattice[:, None]) @ (1, 1j)) / ((start - lattice[:, None]) @ (1, 1j)))
    coef = solve_plane(lattice, "lp", p=view.p, rho=view.rho, t=view.t).coef
    has_zero = (coef[:, zero] == 0) & (coef[:, 1 - zero] * lattice[:, 1 - zero] > 0)
    return ((np.abs(turns.sum(axis=1)) > 1) == has_zero)[lattice[:, zero] != 0].all()


def frontier(s, c):
    """The loss of the budget's own answer, which no point of a grid within that budget beats."""
    view, spec = s.view, spec_of(s.view)

    def least(budget):
        t = budget ** (1 / p) if (p := oracle.norm_of(**spec)) not in (None, 0, np.inf) else budget
        b = solve_plane(ols(view), **spec, rho=view.rho, t=t * (1 + 1e-12)).coef
        return loss(view, b) if is_efficient(view, b, spec) else np.nan

    return all(np.isclose(least(budget), height, 1e-5, 1e-6) for budget, height in c.some(3))


def price_line(s, c):
    budget, height = c.dot("answer")
    return c.is_graph_of(lambda x: height - s.view.lam * (x - budget))


def along_eigenvectors(s, c):
    """Each stroke runs along a diagonal, where G's eigenvectors are."""
    return all(np.allclose(*np.abs(np.diff(piece, axis=0)).T) for piece in c.pieces)


def parts_of(name):
    return lambda s, c: along_eigenvectors(s, c) and close(c.points[0] + c.points[2], c.dot(name))


def ridge_factors(view, lam):
    X = np.linalg.cholesky([[1, view.rho], [view.rho, 1]]).T
    if view.data != "plane":
        X = ((X := example_arrays(view.data)[0]) - X.mean(0)) / X.std(0)
    squares = np.linalg.svd(X, compute_uv=False) ** 2
    return squares / (squares + np.asarray(lam)[..., None])


def through_the_steps(s, c):
    """Each corner of the line is a step's dot. The headline's claim holds those to their rule."""
    return {*map(tuple, c.points)} <= {*map(tuple, s.points("steps", "iterates"))}


def half_steps(s, c):
    """From a step to where RSS alone leads, or on from there to the next step."""
    steps = s.points("steps", "iterates")
    downhill = descent.downhill(s, steps)
    halves = (
        zip(downhill, steps[1:], strict=False)
        if c.name == "mapped"
        else zip(steps, downhill, strict=True)
    )
    ends = np.vstack([*halves])
    return all(np.isclose(ends, point).all(axis=1).any() for point in c.points)


def history(s, c):
    return close(c.points[:, 1], s.points("steps", "iterates")[c.points[:, 0].astype(int), c.index])


def early_steps(s, c):
    route = descent.early_route(s)
    return all(np.isclose(route, point, 1e-6, 1e-9).all(axis=1).any() for point in c.points)


def early_errors(errors):
    def check(s, c):
        steps, drawn = c.in_sight.T
        return close(drawn, errors(s)[steps.astype(int)])

    return check


def deviance(s):
    return lambda points: np.array([classify.profiled(s, b)[1] for b in points])


def bold_deviance(s, c):
    level, null = deviance(s)([c.dot("answer"), np.zeros(2)])
    return np.allclose(deviance(s)(c.some(4)), level, 0.05, 0.03 * null)


def scores(s, points):
    coef = s.at("plane", "answer")
    return classify.profiled(s, coef)[0] + points @ coef


def probability(s, c):
    """Ten regions, in each of which one class has at least a round probability."""
    way, chance = (-1, 1)[c.index // 5], (0.6, 0.7, 0.8, 0.9, 0.99)[c.index % 5]
    cut = (np.abs(np.abs(s.placed(c.figure, c.points) - 0.5) - 0.5) > 1e-9).any(axis=1)
    chances = 1 / (1 + np.exp(-way * scores(s, c.points)))
    return (chances > chance - 1e-3).all() and np.allclose(chances[cut], chance, 1e-3)


def solid_ball(s, c):
    view, points = s.view, c.points[np.abs(c.points).max(axis=1) > 0]
    if view.ball == "group":
        return np.allclose(np.sqrt(2) * np.hypot(*points.T[:2]) + abs(points[:, 2]), view.t)
    sizes = oracle.size(points, None, method="lp", p=view.p)
    return (
        view.t >= 3 or (sizes <= view.t).all() if view.p == 0 else np.allclose(sizes, view.t, 1e-4)
    )


def ellipsoid(s, c):
    apart, rho = np.vstack([c.points, s.coef]) - c.dot("ols"), s.view.rho
    levels = (1 - rho) * (apart**2).sum(axis=1) + rho * apart.sum(axis=1) ** 2
    return close(levels, levels[-1])


def least_norm_ball(s, c):
    def norms(b):
        return oracle.size(b, None, method="lp", p=s.view.p)

    count = s.view.p == 0
    return is_edge(c, norms, norms(c.dot("answer")) * (1 if count else s.view.grow), count=count)


def valley(s, c):
    """At |ρ| = 1 the contours are very long ellipses, which stand for pairs of lines."""
    rho = np.clip(s.view.rho, -1 + 1e-5, 1 - 1e-5)
    return c.is_level_for(lambda b: oracle.loss(b, 1, rho), 1e-4)


_MEETING = {"ball": own_ball, "ellipse": touching, "inner ellipses": contours}
CURVES = {
    PlaneView: _MEETING
    | {
        "outer ellipses": contours,
        "path": path,
        "pinned ball": pinned_ball,
        "curve": mapping,
        "textbook curve": textbook,
        "zero zone": zero_zone,
    },
    FlawView: _MEETING,
    FrontierView: _MEETING | {"frontier": frontier, "dents": frontier, "price line": price_line},
    CompareView: _MEETING | {"ball": lp_ball},
    SparsityView: _MEETING
    | {"ball": lp_ball}
    | {
        "β₁ = 0": zero_region,
        "β₂ = 0": zero_region,
        "both zero": lambda s, c: not s.coef.any() and s.view.t < (1 if s.view.p == 0 else 1e-12),
    },
    ThreeView: {"ball": solid_ball, "ellipsoid": ellipsoid, "ellipsoid rings": ellipsoid},
    DirectionsView: _MEETING
    | {
        "directions": along_eigenvectors,
        "ols parts": parts_of("ols"),
        "ridge parts": parts_of("answer"),
        "kept": parts_of("answer"),
        "bars": lambda s, c: close(
            [bar[2, 1] for bar in c.pieces], ridge_factors(s.view, s.view.lam)
        ),
        "curve": lambda s, c: c.is_graph_of(lambda lam: ridge_factors(s.view, lam).sum(axis=1)),
    },
    CloudView: {
        "ellipse": valley,
        "inner ellipses": valley,
        "ols": lambda s, c: close(oracle.loss(c.points, 1, s.view.rho), 0),
    },
    StepsView: {
        "objective contours": lambda s, c: c.is_roughly_level_for(
            lambda b: descent.objective(s, b)
        ),
        "route": through_the_steps,
        **dict.fromkeys(("downhill", "first half", "mapped"), half_steps),
        "history": history,
        "target": lambda s, c: c.is_graph_of(lambda _: descent.answer(s)[c.index]),
    },
    EarlyView: {
        "outer ellipses": contours,
        "path": lambda s, c: all(
            is_efficient(s.view, b, {"method": s.view.method}) for b in c.some(3)
        ),
        "route": early_steps,
        "later steps": early_steps,
        "training error": early_errors(lambda s: loss(s.view, descent.early_route(s))),
        "test error": early_errors(descent.errors_on_new_data),
    },
    ClassesView: {
        "boundary": lambda s, c: np.allclose(scores(s, c.points), 0, atol=1e-3),
        "probability": probability,
        "ball": own_ball,
        "deviance": bold_deviance,
        "deviance contours": lambda s, c: c.is_roughly_level_for(deviance(s)),
    },
    LineView: {
        "ball": least_norm_ball,
        "perfect fits": lambda s, c: np.allclose(c.points @ (s.view.a1, s.view.a2), s.view.y),
    },
}
