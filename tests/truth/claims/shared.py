"""Claims that several pages make, and what claims are written with."""

import numpy as np

from explorer.solver.penalties import methods
from tests import oracle
from tests.truth.shown import distance_to

METHODS = {kind.label: name for name, kind in methods().items()}


def general(s, a):
    """The claim of a sentence that says nothing of the view."""
    return True


def listed(words):
    return words if isinstance(words, list) else [words]


def index_of(coef):
    return "₁₂₃".index(coef[1])


def close(a, b, tolerance=1e-6):
    return bool(np.allclose(a, b, rtol=tolerance, atol=tolerance * 1e-3))


def heights(s, figure, name):
    """The top of each bar in a trace."""
    corners = s.points(figure, name)
    return corners[2::6, 1] - corners[::6, 1]


def spec_of(view, method=None):
    method = method or view.method
    return {"method": method, **view.parameters_of(method)}


def cost(b, ols, lam, spec):
    """λ·P(b), by the oracle's formulas."""
    if spec["method"] in ("scad", "mcp"):
        return oracle.folded_cost(b, lam, **spec)
    return np.nan_to_num(lam * oracle.penalty(b, ols, **spec), nan=np.inf, posinf=np.inf)


def is_least(coef, z, lam, spec):
    """Whether no value on a fine grid beats a lone coefficient."""
    b = np.append(np.linspace(-4, 4, 4001), [0, z, coef])
    objective = (b - z) ** 2 + (cost(b[:, None], [z], lam, spec) if lam else 0)
    return objective[-1] <= objective.min() + 1e-9


def touches(s, figure):
    """Whether the drawn ellipse is a contour through the answer, with no ball inside it."""
    ols, coef, view = s.at(figure, "ols"), s.at(figure, "answer"), s.view

    def loss(points):
        return oracle.loss(points, ols, view.rho, getattr(view, "scale", 1))

    if not close(loss(s.points(figure, "ellipse")), loss(coef)):
        return False
    ball = s.points(figure, "ball")
    on_edge = distance_to(ball, coef) < 0.01 * (1 + np.abs(coef).max())
    return (coef == ols).all() or (on_edge and loss(ball).min() >= loss(coef) * (1 - 1e-6) - 1e-9)


def meets(s, a):
    return a.point == s.at(a.figure, "answer") and touches(s, a.figure)


CLAIMS = {
    "meeting_point": meets,
    "touching_ball": meets,
}
