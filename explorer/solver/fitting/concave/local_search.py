"""Concave separable penalties, such as Lp with p < 1: multi-start local search.

At each strength, the best few of a pool of candidate fits descend to local minima. Then one column
is added, dropped or exchanged while that helps (Hazimeh and Mazumder, 2020). A large table gets a
smaller pool and no exchanges. None of this is a proof, so no answer is called exact.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.concave.local_linear import LocalLinear
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import Minimizers, Solver
from explorer.solver.fitting.homotopy.lasso import lasso_knots
from explorer.solver.fitting.pivoting.solver import PivotingSolver, is_large
from explorer.solver.fitting.subset.incumbents import Incumbents
from explorer.solver.fitting.subset.solver import good_subsets
from explorer.solver.fitting.subset.stepwise import forward
from explorer.solver.penalties.lasso import Lasso
from explorer.solver.penalty import Separable

# Up to this many features, the pool holds the fit to every subset.
_ENUMERATED = 12
_POOL = 100
_ROUNDS = 8
# Objectives this close, relative to yᵀy, are tied.
_TIE = 1e-12
_RIDGE = 1e-13
T = TypeVar("T")


class ConcaveSolver(Solver):
    penalty: Separable

    @cached_property
    def _searches(self) -> dict[int, "_Search"]:
        return {}

    @np.errstate(all="ignore")
    def _each(self, ask: Callable[["_Search", int], T]) -> list[T]:
        """An answer from each data set's search, which is made when it is first needed."""
        datasets, answers = len(self.squares.xy), []
        for k in range(datasets):
            with progress.working_on(k, 1, datasets):
                if k not in self._searches:
                    self._searches[k] = _Search(self.squares.one(k), self.penalty)
                answers.append(ask(self._searches[k], k))
        return answers

    def penalized(self, lams: Array) -> Minimizers:
        found = self._each(lambda search, k: search.best(lams[k], budget=False))
        coefs, _, _, tied = map(np.stack, zip(*found, strict=True))
        return Minimizers(coefs, lams, np.isinf(lams), tied)

    def budgeted(self, ts: Array) -> Minimizers:
        found = self._each(lambda search, k: search.within(ts[k]))
        coefs, lams, tied = map(np.stack, zip(*found, strict=True))
        return Minimizers(coefs, lams, ts == 0, tied)

    @np.errstate(all="ignore")
    def lam_range(self) -> tuple[Array, Array]:
        high = np.array(self._each(lambda search, k: search.lam_max))
        return high * (1 + 1e-9), high / 1e4


class _Search:
    """For a single data set."""

    def __init__(self, squares: LeastSquares, penalty: Separable) -> None:
        self.squares, self.penalty = squares, penalty
        large = is_large(squares.rows[0], squares.xy.shape[1])
        self.pool = _quick_pool(squares) if large else _pool(squares)
        self.tolerance = _TIE * float(squares.yy[0])
        # Each start costs features³, so a wider problem gets fewer.
        self.starts = 2 if large else int(np.clip(300 // squares.rank.max(initial=1), 3, 16))
        self.rounds = 1 if large else _ROUNDS

    @cached_property
    def lam_max(self) -> float:
        """The smallest λ at which nothing beats zero: the most RSS saved for a unit of P."""
        lam = float(2 * np.abs(self.squares.xy).max() / self.penalty.slope(np.zeros(1))[0])
        rivals = self.pool
        for _ in range(40):
            saved = self.squares.yy - self.squares.rss(rivals[None])[0]
            rate = float(np.fmax.reduce(saved / self.penalty.value(rivals, rivals), initial=0))
            if rate <= lam * (1 + 1e-12):
                break
            lam, rivals = rate, self.best(np.array([rate]), budget=False)[0]
        return lam

    def within(self, ts: Array) -> tuple[Array, Array, Mask]:
        """Each budget's answer, the λ that gives it or NaN, and whether it is tied."""
        coefs, values, lams, tied = self.best(ts, budget=True)
        # A multiplier makes the answer stationary, but another point may beat it at that λ.
        rivals = self.best(np.where(lams > 0, lams, np.inf), budget=False)[1]
        beaten = rivals < values + lams * self.penalty.value(coefs, coefs) - self.tolerance
        short = (lams == 0) & (values > -self.squares.ols[0] @ self.squares.xy[0] + self.tolerance)
        lams[beaten | short] = np.nan
        if (ts == 0).any():
            lams[ts == 0] = self.lam_max
        return coefs, lams, tied

    def best(self, strengths: Array, budget: bool) -> tuple[Array, Array, Array, Mask]:
        """At each strength: the best point found, its objective less yᵀy, its λ, and any tie."""
        descent = LocalLinear(self.squares, self.penalty, budget)
        coefs = np.zeros((len(strengths), self.pool.shape[1]))
        values, lams = np.zeros(len(strengths)), np.zeros(len(strengths))
        tied = np.zeros(len(strengths), dtype=bool)
        searched = np.flatnonzero((strengths > 0) & np.isfinite(strengths))
        linear = self.pool @ self.squares.xy[0]
        quadratic = np.vecdot(self.pool, self.squares.times(self.pool[None])[0])
        at = strengths[searched, None], self.squares.rows
        scores = descent.objective(self.pool, linear, quadratic, *at)[1]
        starts = np.array([self.pool[score.argsort()[: self.starts]] for score in scores])
        for rounds_left in reversed(range(self.rounds if len(searched) else 0)):
            minima = descent.descend(
                starts.reshape(1, -1, coefs.shape[1]),
                np.repeat(strengths[searched], starts.shape[1])[None],
            )
            polished = minima.coefs[0], minima.values[0], minima.lams[0]
            points, scored, slopes = (
                np.concatenate(
                    [held[searched, None], new.reshape(len(searched), -1, *new.shape[1:])], 1
                )
                for held, new in zip((coefs, values, lams), polished, strict=True)
            )
            winner, rivalled = _choose(points, scored, self.tolerance)
            pick = np.arange(len(searched)), winner
            improved = scored[pick] < values[searched] - self.tolerance
            coefs[searched], values[searched], lams[searched] = (
                points[pick],
                scored[pick],
                slopes[pick],
            )
            tied[searched] = rivalled | (tied[searched] & ~improved)
            searched = searched[improved]
            if not len(searched) or not rounds_left:
                break
            starts = np.array(
                [
                    self._neighbours(coefs[k], self._spare(descent, coefs[k], strengths[k]))
                    for k in searched
                ]
            )
        return coefs, values, lams, tied

    def _spare(self, descent: LocalLinear, coef: Array, t: float) -> float:
        """The magnitude that one more coefficient could have within the budget, if there is one."""
        if not descent.budget or self.penalty.size(coef, coef) > t * (1 - 1e-9):
            return 0.0
        slack, norm = descent.slack(coef, np.array(t)), self.penalty.norm
        return float(slack ** (1 / norm) if norm else self.penalty.reach(slack))

    def _neighbours(self, coef: Array, spare: float) -> Array:
        """Fits with one of the weakest columns dropped, a promising one added, or both."""
        squares, on = self.squares, coef != 0
        correlation = squares.residual_correlation(coef[None, None])[0, 0]
        promise = np.abs(correlation) / squares.lengths[0]
        count = max(self.starts // 3, 1)
        leaving = np.where(on, np.abs(coef) * squares.lengths[0], np.inf).argsort()[:count]
        entering = np.where(on, np.inf, -promise).argsort(kind="stable")[:count]
        each, supports = np.arange(len(leaving)), np.tile(on, (4, len(leaving), 1))
        supports[:3, each, leaving] = False
        supports[1, each, entering] = supports[2, :, entering[0]] = supports[3, each, entering] = (
            True
        )
        # A budget can have a second minimum close by, which a start from OLS would not reach:
        # one that spends what is spare, or else very little, on a new column.
        nudged = np.tile(coef, (len(entering), 1))
        alone = correlation[entering] / squares.lengths[0, entering] ** 2
        nudged[each, entering] += np.clip(alone, -spare, spare) if spare else 0.01 * alone
        refitted = squares.on_support(supports.reshape(-1, len(coef)) & squares.varies, _RIDGE)
        return np.concatenate([refitted, nudged])


def _pool(squares: LeastSquares) -> Array:
    """OLS on promising subsets, which suits p near 0, and the lasso's knots, for p near 1."""
    features, ones = squares.xy.shape[1], np.ones_like(squares.xy)
    knots = lasso_knots(squares, ones, ones)[1][0]
    if features <= _ENUMERATED:
        supports = (np.arange(2**features)[:, None] >> np.arange(features)) & 1 > 0
        supports = supports[(supports <= squares.varies).all(axis=1)]
        fits = squares.on_support(supports[supports.sum(axis=1) <= squares.rank], _RIDGE)
    else:
        supports = _thinned(good_subsets(squares).support[0])
        fits = np.concatenate([squares.on_support(support[None]) for support in supports])
    return np.concatenate([fits, _thinned(knots)])


def _quick_pool(squares: LeastSquares) -> Array:
    """For a large table: the lasso down to 1% of λ_max, and OLS on forward selection's subsets."""
    lasso, incumbents = PivotingSolver(squares, Lasso()), Incumbents(squares)
    forward(squares, incumbents)
    fits = [squares.on_support(support[None]) for support in _thinned(incumbents.support[0])]
    return np.concatenate([*fits, lasso.solve(lasso.short_grid(rows=0)).coefs[0]])


def _thinned(fits: np.ndarray) -> np.ndarray:
    if len(fits) <= _POOL:
        return fits
    positions = np.unique(np.geomspace(1, len(fits), _POOL).round().astype(int)) - 1
    return np.asarray(fits[positions])


def _choose(points: Array, values: Array, tolerance: float) -> tuple[np.ndarray, Mask]:
    """Each row's best point, and whether a different one ties with it.

    A tie goes to the fewest non-zeros, and then to the point that leans on the earliest columns.
    """
    close = values <= values.min(axis=1, keepdims=True) + tolerance
    weight = np.abs(points)
    mean_position = np.nan_to_num(weight @ np.arange(points.shape[2]) / weight.sum(axis=2)).round(4)
    winner = np.lexsort([values, mean_position, np.count_nonzero(points, axis=2), ~close])[:, 0]
    chosen = points[np.arange(len(points)), winner, None]
    apart = np.abs(points - chosen).max(axis=2) > 1e-3 * weight.max(axis=2)
    return winner, (close & apart).any(axis=1)
