"""Block principal pivoting (Júdice and Pires, 1994), for a batch of fits at once.

Each minimizes ½bᵀ(H + R)b − cᵀb + Σ u_j·max(b_j, 0) + Σ l_j·max(−b_j, 0). With the signs of b
given, that is a linear system. So solve it, drop every column whose sign came out wrong, let in
those that break −l_j ≤ (c − Hb)_j ≤ u_j, and repeat. It ends only on those optimality conditions.

That can cycle. A fit whose violators stop getting fewer goes on by Lawson and Hanson's rule (1974):
it moves only until a coefficient reaches zero, so that every step lowers the objective.
"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# The exchanges that may fail to lower the number of violators.
_PATIENCE = 3
# Past this `dependence`, the active columns count as linearly dependent.
_DEPENDENT = 1e10


@dataclass(frozen=True)
class Problem:
    """`linear` is c, and `upper` and `lower` are u and l, where ∞ forbids a sign.

    `noise` is the rounding error of each entry of c − Hb, and `rank` bounds each H's rank.
    """

    quadratic: Quadratic
    linear: Array
    upper: Array
    lower: Array
    ridge: Array | None
    noise: Array
    rank: Array

    def times(self, lam: Array) -> "Problem":
        """With the penalty multiplied by each fit's λ, given as a column."""
        ridge = None if self.ridge is None else lam * self.ridge
        return replace(self, upper=lam * self.upper, lower=lam * self.lower, ridge=ridge)


@dataclass(frozen=True)
class Pivoted:
    """`correlation` is c − Hb, and `dependence` is as `Quadratic.solve` gives it."""

    coef: Array
    correlation: Array
    dependence: Array


@np.errstate(all="ignore")
def minimize(problem: Problem, start: Array, predicted: Array) -> Pivoted:
    """From the signs of `start`, and the columns that the `predicted` correlations would let in.

    With no ridge, the non-zeros' columns are independent, and a tie goes to the earliest.
    """
    quadratic, ridge, (fits, width) = problem.quadratic, problem.ridge, start.shape
    found = Pivoted(start.copy(), predicted.copy(), np.full(fits, np.inf))
    curvature = quadratic.diagonal + (0 if ridge is None else ridge)
    # A coefficient must pass this to count as having its sign. One with no kink may have either.
    least = np.where(problem.upper + problem.lower > 0, problem.noise / curvature / 2, -np.inf)
    # The last point with no wrong sign, and what each fit has been through.
    coef, signs, live = start.copy(), np.sign(start), np.arange(fits)
    fewest, patience = np.full(fits, np.inf), np.full(fits, _PATIENCE)
    met_dependence, restarted = np.zeros(fits, dtype=bool), np.asarray(~start.any(axis=1))
    _let_in(
        problem, live, signs, predicted, _excess(problem, live, signs, predicted), met_dependence
    )

    for _ in range(100 + 20 * width):
        own = signs[live]
        active = own != 0
        force = np.where(own > 0, problem.upper[live], -problem.lower[live])
        target, product, dependence = quadratic.solve(
            live,
            active,
            problem.linear[live] - force,
            None if ridge is None else ridge[live],
            start[live],
        )
        correlation = problem.linear[live] - product
        wrong = active & (own * target <= least[live])
        excess = _excess(problem, live, own, correlation)
        violators = (wrong | (excess > 0)).sum(axis=1)
        dependent = ~(dependence <= _DEPENDENT)
        found.coef[live], found.correlation[live] = target, correlation
        found.dependence[live] = dependence
        in_blocks = patience[live] > 0
        going = (violators > 0) | (dependent & (in_blocks | ~restarted[live]))
        if not going.any():
            return found

        better = (violators < fewest[live]) & ~dependent
        fewest[live[better]] = violators[better]
        patience[live] = np.where(
            dependent | ~in_blocks, 0, np.where(better, _PATIENCE, patience[live] - 1)
        )
        met_dependence[live] |= dependent
        sound = ~wrong.any(axis=1) & (better | ~in_blocks)
        coef[live[sound]] = target[sound]
        own[wrong & in_blocks[:, None]] = 0
        if (stopped := np.flatnonzero(~in_blocks & ~sound)).size:
            coef[live[stopped]], stops = _to_first_zero(
                coef[live[stopped]], target[stopped], wrong[stopped]
            )
            own[stopped] *= ~stops
            excess[stopped] = 0
        _let_in(problem, live, own, correlation, excess, met_dependence[live])
        # A start with tied, dependent columns has no step that lowers the objective and parts them.
        afresh = going & ~in_blocks & (violators == 0)
        coef[live[afresh]], restarted[live[afresh]] = 0, True
        back = afresh | (in_blocks & (patience[live] == 0))
        own[back] = np.sign(coef[live[back]])
        signs[live], live = own, live[going]
    found.coef[live], found.dependence[live] = coef[live], np.inf
    return found


def _excess(problem: Problem, fits: Index, signs: Array, correlation: Array) -> Array:
    """By how much each zero breaks its condition, beyond rounding."""
    over = np.maximum(correlation - problem.upper[fits], -correlation - problem.lower[fits])
    return np.where(signs == 0, over - problem.noise[fits], 0.0)


def _let_in(
    problem: Problem, fits: Index, signs: Array, correlation: Array, excess: Array, singly: Mask
) -> None:
    """Give signs to each fit's worst violators. Most of a crowd would only have to leave again."""
    row, column = np.nonzero(excess > 0)
    if not len(row):
        return
    # `noise` is in proportion to a column's length, so these compare on unit columns.
    size = excess[row, column] / problem.noise[fits[row], column]
    order = np.lexsort((-size, row))
    row, column, size = row[order], column[order], size[order]
    kept = (signs != 0).sum(axis=1)
    most = 8 + kept // 2
    if problem.ridge is None:
        tied = (row[1:] == row[:-1]) & (size[:-1] - size[1:] <= 1)
        (firsts,) = np.concatenate([[True], ~tied]).nonzero()
        row, column = row[firsts], np.minimum.reduceat(column, firsts)
        # As the columns near the rank, the system nears singular, and its signs say nothing.
        room = np.maximum((problem.rank[fits] - kept) // 3, 1)
        most = np.where(singly, 1, np.minimum(room, most))
    enters = np.arange(len(row)) - row.searchsorted(row) < most[row]
    row, column = row[enters], column[enters]
    signs[row, column] = np.sign(correlation[row, column])


def _to_first_zero(coef: Array, target: Array, wrong: Mask) -> tuple[Array, Mask]:
    """The point on the way to `target` where a wrong sign first shows, and the columns at zero."""
    shares = np.where(wrong, np.clip(np.nan_to_num(coef / (coef - target)), 0, 1), np.inf)
    share = shares.min(axis=1, keepdims=True)
    stops = shares <= share
    return np.where(stops, 0.0, coef + share * (target - coef)), stops
