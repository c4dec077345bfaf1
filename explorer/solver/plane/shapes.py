"""The plane's curves as points: balls, ellipses, paths and maps. A NaN row lifts the pen."""

from functools import lru_cache

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.curves import sample_curve
from explorer.solver.penalty import Folded, Penalty, Polygonal, Separable
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.link import lam_of_answer
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized
from explorer.solver.shrink import proximal_map

_TURN = np.exp(2j * np.pi * np.linspace(0, 1, 145))
_EIGHTH = np.sin(np.linspace(0, np.pi / 2, 33)) ** 2


@np.errstate(all="ignore")
def ball_outline(penalty: Penalty, ols: Array, t: float, far: float) -> Array:
    """The closed edge of {size(b) ≤ t}. A ball without bounds stops at the distance `far`."""
    square: Array = far * np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]])
    if t == 0:
        return np.zeros((2, 2))
    if isinstance(penalty, Polygonal):
        corners = penalty.corners(ols)
        corners = corners * min(t, 4 * far / np.abs(corners[corners != 0]).min(initial=far))
        if len(corners) < 3:
            corners = np.vstack([np.zeros(2), corners])
        return np.concatenate([corners, corners[:1]])
    assert isinstance(penalty, Separable | Folded)
    if penalty.size(square[0], ols) <= t:
        return square
    budget = np.array(t)
    if isinstance(penalty, Folded):
        eighth = _folded_eighth(penalty, budget, far)
        quarter = np.vstack([eighth, eighth[-2::-1, ::-1]])
    elif penalty.is_cardinality:
        quarter = np.array([[far, 0], [0, 0], [0, far]])
    else:
        reach, diagonal = penalty.reach(budget), penalty.diagonal(budget)
        x = diagonal * _EIGHTH if penalty.convex else reach * (diagonal / reach) ** _EIGHTH
        y = np.append(penalty.partner(x[:-1], budget), diagonal)
        eighth = np.stack([y, x] if penalty.convex else [x, y], axis=1)
        quarter = np.vstack([eighth, eighth[-2::-1, ::-1]])
    half = np.vstack([quarter, quarter[-2::-1] * (-1, 1)])
    return np.vstack([half, -half[1:]])


def _folded_eighth(penalty: Folded, level: Array, far: float) -> Array:
    """From the first axis to the diagonal. Past a bounded term's top, an arm runs out to `far`."""
    top = penalty.tau * penalty.pieces.height[-1] if penalty.bounded else np.inf
    width, diagonal = penalty.reach(np.maximum(level - top, 0)), penalty.reach(level / 2)
    y = width + (diagonal - width) * _EIGHTH
    x = penalty.reach(level - penalty.term(y, penalty.tau))
    edge = np.column_stack([x, y])
    far = max(far, float(x[0]))
    return np.vstack([[far, 0], [far, width], edge]) if level >= top else edge


def ellipse(gram: Gram, ols: Array, through: Array) -> Array:
    """The loss contour through a point, starting and ending exactly on it."""
    d, height = through - ols, np.sqrt(gram.det)
    circle = complex(d[0] + gram.cross * d[1], height * d[1]) * _TURN
    second = circle.imag / height
    points: Array = np.array([ols[0] + (circle.real - gram.cross * second), ols[1] + second]).T
    points[0] = points[-1] = through
    return points


@lru_cache(maxsize=64)
@np.errstate(all="ignore")
def path(penalty: Penalty, gram: Gram, ols: tuple[float, float], *, budgeted: bool) -> Array:
    """The answers between OLS and the origin as t or λ moves. The two differ where λ jumps."""
    point = np.array(ols)
    if not point.any():
        return np.zeros((1, 2))
    even = np.linspace(0, 1, 81)
    solve = solve_budgeted if budgeted or penalty.convex else solve_penalized
    if solve is solve_budgeted:
        full = float(penalty.size(point, point))
        # At small p, the ball spends a thousandth of that size on reaching out along an axis.
        reached = float(penalty.size(np.array([np.abs(point).sum(), 0]), point))
        grid = full * even
        if full > 2 * reached > 0:
            grid = np.append(reached * even[:-1], np.geomspace(reached, min(full, 1e300), 60))
    elif not penalty.has_budget:
        # Zero is stationary from the lasso's largest λ on, but may be beaten well beyond it.
        lams = 2 * np.abs(gram.times(point)).max() * 1.3 ** np.arange(60)
        kept = solve(penalty, gram, np.tile(point, (len(lams), 1)), lams).coef.any(axis=1)
        grid = 1.02 * lams[kept.argmin()] * even**2
    else:
        lam_max = lam_of_answer(penalty, gram, point[None], np.zeros((1, 2)))[0]
        grid = 1.02 * lam_max * even**3

    def answer(strength: Array) -> Array:
        return solve(penalty, gram, np.tile(point, (len(strength), 1)), strength).coef

    return sample_curve(answer, grid, jumps=not penalty.convex)[:, 1:]


@np.errstate(all="ignore")
def own_map(
    penalty: Penalty, gram: Gram, ols: Array, index: int, lam: float, span: float, *, coarse: bool
) -> Array:
    """(OLS value, answer) for one coefficient, as its OLS value sweeps and the other stays.

    If `coarse`, kinks and jumps are placed to two pixels, in one pass of the solver and not two.
    """

    def answer(z: Array) -> Array:
        points = np.where(np.arange(2) == index, z[:, None], ols)
        return solve_penalized(penalty, gram, points, lam).coef[:, index]

    grid = np.linspace(-span, span, 181 if coarse and not penalty.convex else 85)
    return sample_curve(answer, grid, jumps=not penalty.convex, refine=not coarse)


@lru_cache(maxsize=64)
@np.errstate(all="ignore")
def textbook_map(penalty: Penalty, lam: float, span: float) -> Array:
    """(OLS value, answer) for one coefficient on its own."""

    def answer(z: Array) -> Array:
        return proximal_map(penalty, z[:, None], lam)

    grid = np.linspace(-span, span, 141)
    return sample_curve(answer, grid, jumps=not penalty.convex)
