"""Local linear approximation (Zou and Li, 2008) with Newton's step beside it, for many fits.

Within an orthant q lies below its tangent, so the tangent's best step always descends.
Newton's step lands on the stationary point once the pieces are right. The better one is taken.
"""

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares, packed
from explorer.solver.fitting.core.newton_step import DAMPING, bent_step, solve_free
from explorer.solver.penalty import Folded

# Matrix entries in one batch of fits.
_BATCH = 400_000
# Near a saddle the tangent's step is short, so these multiples of it are tried.
_MULTIPLES = np.array([1.0, 3, 10])[:, None]


def descend(
    squares: LeastSquares, penalty: Folded, tau: Array, coefs: Array, going: Mask
) -> tuple[Array, Array, Mask]:
    """From `coefs`, (sets, strengths, features), where `going`: b, objective, convergence."""
    lengths, scale = squares.lengths, 1e-11 * np.abs(squares.xy / squares.lengths).max(axis=1)
    coefs, going, settled = coefs.copy(), going.copy(), np.zeros_like(going)
    for _ in range(200):
        places = np.flatnonzero(going.any(axis=0))
        owner, place = np.nonzero(going[:, places])
        correlation = squares.residual_correlation(coefs[:, places])[owner, place]
        place = places[place]
        coef, own_tau, m = coefs[owner, place], tau[owner, place, None], squares.rows[owner, None]
        signs = np.sign(np.where(coef, coef, correlation))
        slope = np.interp(np.abs(coef) / own_tau, penalty.pieces.start, penalty.pieces.slope)
        excess = correlation - signs * m * own_tau * slope
        violation = np.where(coef, np.abs(excess), signs * excess) / lengths[owner]
        unmet = violation > scale[owner, None]
        settled[owner, place] = done = ~unmet.any(axis=1)
        going[owner, place] = ~done
        if done.all():
            break
        # Only the worst few enter, since a crowd of correlated columns would mostly leave again.
        entering = np.where(coef, 0.0, violation)
        floor = np.sort(entering, axis=1)[:, -min(3, coef.shape[1]), None]
        free = (coef != 0) | (unmet & (entering >= floor))
        waiting = np.flatnonzero(~done)
        waiting = waiting[np.argsort(-free[waiting].sum(axis=1), kind="stable")]
        while len(waiting):
            width = int(free[waiting[0]].sum())
            depth = width if squares.gram is not None else max(width, squares.table.shape[1])
            rows, waiting = np.split(waiting, [1 + _BATCH // (width * depth)])
            columns, real = packed(free[rows])
            at = rows[:, None], columns
            gram = squares.block(columns, owner[rows])
            step = _step(
                penalty,
                gram,
                m[rows],
                own_tau[rows],
                coef[at],
                signs[at] * real,
                excess[at],
                correlation[at],
            )
            coefs[owner[rows, None], place[rows, None], columns] += step
            going[owner[rows], place[rows]] = step.any(axis=1)
    cost = (
        2 * squares.rows[:, None] * tau * penalty.term(np.abs(coefs), tau[..., None]).sum(axis=-1)
    )
    return coefs, squares.rss(coefs) + cost, settled


def _step(
    penalty: Folded,
    gram: Array,
    m: Array,
    tau: Array,
    coef: Array,
    signs: Array,
    excess: Array,
    correlation: Array,
) -> Array:
    free, magnitude = signs != 0, np.abs(coef)
    damped = gram.copy()
    np.einsum("sjj->sj", damped)[:] *= 1 + DAMPING
    tangent = bent_step(
        lambda rows, *rest: solve_free(damped[rows], *rest), coef, signs, excess, free
    )
    np.einsum("sjj->sj", damped)[:] -= (
        m * penalty.pieces.concavity[penalty.piece_of(magnitude, tau)]
    )
    newton = solve_free(damped, excess, free & (coef + tangent != 0) | (coef != 0))

    steps = np.concatenate([newton[:, None], _MULTIPLES * tangent[:, None]], axis=1)
    steps = np.where(signs[:, None] * (coef[:, None] + steps) > 0, steps, -coef[:, None])
    tau = tau[..., None]
    before = penalty.term(magnitude[:, None], tau)
    cost = (m[..., None] * tau * (penalty.term(np.abs(coef[:, None] + steps), tau) - before)).sum(
        axis=2
    )
    change = np.nan_to_num(
        np.vecdot(steps, steps @ gram / 2 - correlation[:, None]) + cost, nan=np.inf
    )
    # Newton's step wins when only rounding tells the trials apart.
    change[:, 0] -= 1e-13 * (m * tau[..., 0] * before[:, 0]).sum(axis=1)
    return np.asarray(steps[np.arange(len(steps)), change.argmin(axis=1)])
