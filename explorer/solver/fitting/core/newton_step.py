"""Newton's step within an orthant, for a batch of fits whose penalties have a kink at zero."""

from collections.abc import Callable

import numpy as np

from explorer.solver.arrays import Array, Index, Mask

# The share added to a Hessian's diagonal, so that dependent columns can be solved for.
DAMPING = 1e-13


def bent_step(
    solve: Callable[[Index | slice, Array, Mask], Array],
    coef: Array,
    signs: Array,
    excess: Array,
    free: Mask,
) -> Array:
    """The step on the free columns, bent to stop each coefficient that would lose its sign.

    `solve(rows, right, free)` solves those fits' Newton systems. A sign of 0 never stops. After a
    share θ of the step, the model's gradient is 1 − θ of what it was. So the way on is the same
    system without the stopped columns, and every leg lowers the model.
    """
    origin, taken = coef, np.zeros_like(coef)
    rows: Index | slice = slice(None)
    while True:
        step = solve(rows, excess, free)
        crosses = signs * (coef + step) < 0
        if not crosses.any():
            taken[rows] += step
            return taken
        shares = np.divide(-coef, step, out=np.ones_like(step), where=crosses)
        share = shares.min(axis=1, keepdims=True)
        stops = crosses & (shares <= share)
        coef = np.where(stops, 0.0, coef + share * step)
        taken[rows] = np.where(stops, -origin[rows], taken[rows] + share * step)
        bent = np.flatnonzero((crosses & free).any(axis=1))
        if not len(bent):
            return taken
        excess, free = ((1 - share) * excess)[bent], (free & ~stops)[bent]
        rows, coef, signs = np.arange(len(taken))[rows][bent], coef[bent], signs[bent]


def solve_free(hessian: Array, right: Array, free: Mask) -> Array:
    """H·d = right on the free columns, with d = 0 on the others."""
    if not free.all():
        hessian = np.where(free[:, None] & free[..., None], hessian, np.eye(free.shape[1]))
    return np.asarray(np.linalg.solve(hessian, (right * free)[..., None])[..., 0] * free)
