"""Problems with two coefficients, solved to the global minimum and many at a time."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Array
from explorer.solver.penalties import plane_penalty
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.choice import Answers
from explorer.solver.plane.link import lam_of_answer
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized
from explorer.text import InputError, tr


@dataclass(frozen=True)
class PlaneSolution:
    """For one problem: a pair, two floats and a bool, with `lam` None if no λ gives the answer.

    For many problems each field is an array, and NaN stands for None.
    """

    coef: Array
    lam: Any
    t: Any
    unique: Any


def solve_plane(
    ols: ArrayLike,
    method: str,
    *,
    rho: float = 0.0,
    scale: float = 1.0,
    lam: ArrayLike | None = None,
    t: ArrayLike | None = None,
    **parameters: float | None,
) -> PlaneSolution:
    """Minimize (b − ols)ᵀG(b − ols) + λ·P(b), or the loss alone subject to size(b) ≤ t.

    G = [[1, ρs], [ρs, s²]], with s = `scale`. `ols` is one pair or an array of pairs, (..., 2),
    and `lam` or `t` is a number or an array that broadcasts with the pairs.

    Parameters
    ----------
    ols : array-like of shape (..., 2)
        The least-squares point of each problem.
    method : str
        "ols", "ridge", "lasso", "garrote", "subset", "elastic_net", "lp", "adaptive",
        "scad" or "mcp".
    rho : float, default 0
        The features' correlation ρ, above −1 and below 1.
    scale : float, default 1
        The second feature's spread over the first's.
    lam, t : float or array-like, optional
        The penalty λ or the budget t, from 0 to inf. Give exactly one, and neither for "ols".
        "scad" and "mcp" have no budget form.
    **parameters : float
        The method's own: `p` for "lp", which needs it; `l1_ratio` for "elastic_net"; and `gamma`
        for "adaptive", "scad" and "mcp".

    Returns
    -------
    PlaneSolution
        The global minimum `coef`; `lam` and `t`, the one given and its match, with `lam` None if
        no λ gives a budget's answer; and `unique`, which is False on a tie.

    Examples
    --------
    >>> from explorer import solve_plane
    >>> answer = solve_plane((2, 1), "lasso", t=2)
    >>> answer.coef, answer.lam
    (array([1.5, 0.5]), 1.0)
    """
    penalty = plane_penalty(method, **parameters)
    gram = Gram(
        arguments.between("rho", rho, -1, 1, strictly=True),
        arguments.between("scale", scale, 0, inf, strictly=True),
    )
    arguments.one_strength(method, penalty.penalizes, lam, t)
    if t is not None and not penalty.has_budget:
        raise arguments.no_budget(penalty.label)
    name, given = ("lam", 0.0 if lam is None else lam) if t is None else ("t", t)
    points, strength, shape = _batch(ols, name, given)

    if not penalty.penalizes:
        answers, lams, ts = Answers.without_ties(points), strength, np.full_like(strength, np.nan)
    elif t is None:
        answers = solve_penalized(penalty, gram, points, strength)
        lams, ts = strength, np.full_like(strength, np.nan)
        if penalty.has_budget:
            ts = penalty.size(answers.coef, points)
    else:
        ts = np.floor(strength) if penalty.is_cardinality else strength
        answers = solve_budgeted(penalty, gram, points, ts)
        lams = lam_of_answer(penalty, gram, points, answers.coef)
    if not np.isfinite(answers.coef).all():
        raise InputError(
            tr("ols, scale and the strength are too far apart in size for 64-bit floats.")
        )

    fields = [field.reshape(shape) for field in (lams, ts, answers.unique)]
    plain = fields if shape else [None if np.isnan(field) else field.item() for field in fields]
    return PlaneSolution(answers.coef.reshape(*shape, 2), *plain)


def _batch(ols: ArrayLike, name: str, given: ArrayLike) -> tuple[Array, Array, tuple[int, ...]]:
    """One row and one strength a problem, and the shape that the problems came in."""
    points, strength = arguments.finite("ols", ols), arguments.non_negative(name, given)
    if points.shape[-1:] != (2,):
        raise arguments.refusal("ols", ols, tr("a pair of numbers, or an array of pairs"))
    try:
        shape = np.broadcast_shapes(points.shape[:-1], strength.shape)
    except ValueError:
        raise InputError(
            tr("{name} must be one number, or one for each pair in ols.", name=name)
        ) from None
    points = np.broadcast_to(points, (*shape, 2)).reshape(-1, 2)
    return points.copy(), np.broadcast_to(strength, shape).flatten(), shape
