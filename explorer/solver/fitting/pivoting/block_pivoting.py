"""Block principal pivoting (Júdice and Pires, 1994), for a batch of weighted lassos at once.

Each minimizes ½bᵀ(H + R)b − cᵀb + Σ u_j·max(b_j, 0) + Σ l_j·max(−b_j, 0), where R is a diagonal
ridge. With the signs of b given, that is a linear system. So solve it, drop every column whose sign
came out wrong, admit those that break the KKT condition −l_j ≤ (c − Hb)_j ≤ u_j, and repeat. It
ends only when those conditions hold.

Such block exchanges can cycle. A fit whose violators stop getting fewer changes to the active-set
method of Lawson and Hanson (1974): it moves only until a coefficient reaches zero, so that every
step lowers the objective.
"""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# How many block exchanges in a row may fail to lower the number of violators.
_PATIENCE = 3
# Past this condition number, the active columns count as linearly dependent.
_SINGULAR = 1e10


@dataclass(frozen=True)
class Smooth:
    """The objective's smooth part, ½bᵀHb − cᵀb, for each fit of a batch. `linear` is c.

    `noise` is the rounding error of each entry of c − Hb, and `rank` bounds each H's rank.
    """

    quadratic: Quadratic
    linear: Array
    noise: Array
    rank: Array


@dataclass(frozen=True)
class Problem:
    """`upper` and `lower` are u and l, where ∞ forbids a sign. `ridge` is R's diagonal."""

    smooth: Smooth
    upper: Array
    lower: Array
    ridge: Array | None = None


@dataclass(frozen=True)
class Minimum:
    """b, the residual correlations c − Hb, and the active columns' estimated condition number."""

    coef: Array
    correlation: Array
    condition: Array


@np.errstate(all="ignore")
def minimize(problem: Problem, start: Array, predicted: Array) -> Minimum:
    """From the signs of `start`, and the columns that the `predicted` correlations would admit.

    With no ridge, the answer's active columns are independent, and a tie goes to the earliest.
    """
    smooth, ridge, (fits, width) = problem.smooth, problem.ridge, start.shape
    found = Minimum(start.copy(), predicted.copy(), np.full(fits, np.inf))
    curvature = smooth.quadratic.diagonal + (0 if ridge is None else ridge)
    # A coefficient must exceed this to count as having its sign. An unpenalized one may have
    # either.
    noise_floor = np.where(problem.upper + problem.lower > 0, smooth.noise / curvature / 2, -np.inf)
    # Each fit's last point with no wrong sign, from which the active-set method can take over.
    feasible, all_signs, unfinished = start.copy(), np.sign(start), np.arange(fits)
    fewest_violators, patience = np.full(fits, np.inf), np.full(fits, _PATIENCE)
    was_singular, began_at_zero = np.zeros(fits, dtype=bool), np.asarray(~start.any(axis=1))
    excess = _excess(problem, unfinished, all_signs, predicted)
    _admit(problem, unfinished, all_signs, predicted, excess, was_singular)

    for _ in range(100 + 20 * width):
        # Solve the linear system of these signs, and find the KKT violators.
        signs, linear = all_signs[unfinished], smooth.linear[unfinished]
        subgradient = np.where(signs > 0, problem.upper[unfinished], -problem.lower[unfinished])
        own_ridge = None if ridge is None else ridge[unfinished]
        coef, product, condition = smooth.quadratic.solve(
            unfinished, signs != 0, linear - subgradient, own_ridge, start[unfinished]
        )
        correlation = linear - product
        found.coef[unfinished], found.correlation[unfinished] = coef, correlation
        found.condition[unfinished] = condition
        wrong_sign = (signs != 0) & (signs * coef <= noise_floor[unfinished])
        excess = _excess(problem, unfinished, signs, correlation)
        violators = (wrong_sign | (excess > 0)).sum(axis=1)
        singular, by_blocks = ~(condition <= _SINGULAR), patience[unfinished] > 0
        goes_on = (violators > 0) | (singular & (by_blocks | ~began_at_zero[unfinished]))
        if not goes_on.any():
            return found

        # A fit gives up block exchanges when they stop helping, or meet dependent columns.
        improved = (violators < fewest_violators[unfinished]) & ~singular
        fewest_violators[unfinished[improved]] = violators[improved]
        remaining = np.where(improved, _PATIENCE, patience[unfinished] - 1)
        patience[unfinished] = np.where(singular | ~by_blocks, 0, remaining)
        was_singular[unfinished] |= singular
        accepted = ~wrong_sign.any(axis=1) & (improved | ~by_blocks)
        feasible[unfinished[accepted]] = coef[accepted]

        # Drop every wrong sign, or in the active-set method only the first to reach zero.
        signs[wrong_sign & by_blocks[:, None]] = 0
        if (blocked := np.flatnonzero(~by_blocks & ~accepted)).size:
            feasible[unfinished[blocked]], dropped = _to_first_zero(
                feasible[unfinished[blocked]], coef[blocked], wrong_sign[blocked]
            )
            signs[blocked] *= ~dropped
            excess[blocked] = 0
        _admit(problem, unfinished, signs, correlation, excess, was_singular[unfinished])

        # An optimum on dependent columns is one of many. So such a fit restarts, once, from zero,
        # where the active-set method finds an optimum on independent columns.
        restarts = goes_on & ~by_blocks & (violators == 0)
        feasible[unfinished[restarts]], began_at_zero[unfinished[restarts]] = 0, True
        falls_back = restarts | (by_blocks & (patience[unfinished] == 0))
        signs[falls_back] = np.sign(feasible[unfinished[falls_back]])
        all_signs[unfinished], unfinished = signs, unfinished[goes_on]
    found.coef[unfinished], found.condition[unfinished] = feasible[unfinished], np.inf
    return Minimum(found.coef, smooth.linear - smooth.quadratic.times(found.coef), found.condition)


def _excess(problem: Problem, fits: Index, signs: Array, correlation: Array) -> Array:
    """By how much each inactive column breaks its KKT condition, beyond rounding."""
    over = np.maximum(correlation - problem.upper[fits], -correlation - problem.lower[fits])
    return np.where(signs == 0, over - problem.smooth.noise[fits], 0.0)


def _admit(
    problem: Problem, fits: Index, signs: Array, correlation: Array, excess: Array, only_one: Mask
) -> None:
    """Give signs to the largest KKT violators: most of the others would be dropped in the next
    step.
    """
    fit, column = np.nonzero(excess > 0)
    if not len(fit):
        return
    # `noise` is in proportion to a column's length, so this compares columns of unit length.
    size = excess[fit, column] / problem.smooth.noise[fits[fit], column]
    order = np.lexsort((-size, fit))
    fit, column, size = fit[order], column[order], size[order]
    active = (signs != 0).sum(axis=1)
    # The active set may grow by about half in one step.
    most_entering = 8 + active // 2
    if problem.ridge is None:
        # Violators that only rounding tells apart (one unit of `size`) may be copies, so only the
        # earliest enters.
        tied = (fit[1:] == fit[:-1]) & (size[:-1] - size[1:] <= 1)
        (firsts,) = np.concatenate([[True], ~tied]).nonzero()
        fit, column = fit[firsts], np.minimum.reduceat(column, firsts)
        # As the active columns near H's rank, the system nears singular, and its signs mislead.
        # So at most a third of the remaining rank is used at once.
        room = np.maximum((problem.smooth.rank[fits] - active) // 3, 1)
        most_entering = np.where(only_one, 1, np.minimum(room, most_entering))
    entering = np.arange(len(fit)) - fit.searchsorted(fit) < most_entering[fit]
    fit, column = fit[entering], column[entering]
    signs[fit, column] = np.sign(correlation[fit, column])


def _to_first_zero(coef: Array, target: Array, wrong_sign: Mask) -> tuple[Array, Mask]:
    """The point on the way to `target` where a sign would first change, and the columns at zero."""
    shares = np.where(wrong_sign, np.clip(np.nan_to_num(coef / (coef - target)), 0, 1), np.inf)
    share = shares.min(axis=1, keepdims=True)
    at_zero = shares <= share
    return np.where(at_zero, 0.0, coef + share * (target - coef)), at_zero
