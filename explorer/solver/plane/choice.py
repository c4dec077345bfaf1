"""Choosing the global minimum among a problem's local ones, and noticing ties."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.penalty import Penalty
from explorer.solver.plane.loss import Gram, dot

# Objectives this close, relative to their terms, differ by rounding alone.
_TIE = 1e-13
# Two routes to one minimum agree at least this well, relative to its size.
_SAME_POINT = 1e-6


@dataclass(frozen=True)
class Answers:
    """`coef` is (problems, 2). `rivals` is (problems, any, 2): points tied with it, else NaN."""

    coef: Array
    rivals: Array

    @classmethod
    def without_ties(cls, coef: Array) -> "Answers":
        return cls(coef, np.empty((len(coef), 0, 2)))

    @property
    def unique(self) -> Mask:
        return np.asarray(np.isnan(self.rivals[..., 0]).all(axis=1))

    def placed_in(self, coef: Array, rows: Mask) -> "Answers":
        """These answers as the marked rows of a larger batch, whose others are in `coef`."""
        rivals = np.full((len(coef), *self.rivals.shape[1:]), np.nan)
        coef[rows], rivals[rows] = self.coef, self.rivals
        # Adding zero turns −0.0 into 0.0.
        return Answers(coef + 0.0, rivals + 0.0)


def on_axes(values: Array) -> Array:
    """The points (v₁, 0) and (0, v₂) for each row."""
    points = np.zeros((len(values), 2, 2))
    points[:, 0, 0], points[:, 1, 1] = values[:, 0], values[:, 1]
    return points


def by_problem(problems: int, owner: Index, points: Array) -> Array:
    """Gather points by the problem that owns each: (problems, most owned, 2), padded with NaN."""
    order = np.argsort(owner, kind="stable")
    owner = owner[order]
    slot = np.arange(len(owner)) - np.searchsorted(owner, owner)
    table = np.full((problems, slot.max(initial=-1) + 1, 2), np.nan)
    table[owner, slot] = points[order]
    return table


def excess(
    penalty: Penalty, gram: Gram, ols: Array, lam: Array, coef: Array, base: Array
) -> tuple[Array, Array]:
    """objective(coef) − objective(base), and the amount of it that rounding could explain.

    The difference is factored, so it stays accurate when the objectives agree to many digits.
    """
    apart = coef - base
    extra = dot(apart, gram.times(coef + base - 2 * ols))
    terms = dot(np.abs(apart), gram.bound(np.abs(coef) + np.abs(base) + 2 * np.abs(ols)))
    if lam.any():
        here, there = penalty.cost(coef, ols, lam), penalty.cost(base, ols, lam)
        extra, terms = extra + (here - there), terms + here + there
    return extra, _TIE * terms


def choose(penalty: Penalty, gram: Gram, ols: Array, lam: Array, candidates: Array) -> Answers:
    """The best of each problem's candidates. NaN marks an empty slot.

    A tie goes to the fewest non-zeros, and then to the point that leans on the first column.
    """
    rows = np.arange(len(ols))
    ols, lam = ols[:, None], lam[:, None]
    rough = gram.distance(candidates, ols) ** 2
    if lam.any():
        rough = rough + penalty.cost(candidates, ols, lam)
    leader = candidates[rows, np.where(np.isnan(rough), np.inf, rough).argmin(axis=1)]
    extra, slack = excess(penalty, gram, ols, lam, candidates, leader[:, None])
    extra = np.where(np.isfinite(extra), extra, np.nan)
    best = np.where(np.isnan(extra), np.inf, extra).argmin(axis=1)
    tied = extra - extra[rows, best, None] <= slack + slack[rows, best, None]

    first, second = np.abs(candidates[..., 0]), np.abs(candidates[..., 1])
    leaning = np.arctan2(second, first)
    rank = 2.0 * (first > 0) + 2.0 * (second > 0) + leaning
    coef = candidates[rows, np.where(tied, rank, np.inf).argmin(axis=1)]
    coef[~tied.any(axis=1)] = np.nan

    apart = np.abs(candidates - coef[:, None]) * np.sqrt(gram.diagonal)
    distinct = apart[..., 0] + apart[..., 1] > _SAME_POINT * (first + gram.scale * second)
    return Answers(coef, np.where((tied & distinct)[..., None], candidates, np.nan))
