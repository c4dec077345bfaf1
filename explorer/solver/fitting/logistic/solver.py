"""Logistic loss, as a run of weighted least-squares problems: the deviance's quadratic models."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import EPS, Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import Found, Grid
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.fitting.logistic.deviance import best_intercepts, deviance, residuals
from explorer.solver.fitting.smooth.newton import Newton
from explorer.solver.fitting.smooth.solver import NewtonSolver
from explorer.solver.fitting.uniqueness import is_unique
from explorer.solver.penalties.base import Penalty


@dataclass(frozen=True)
class Classes:
    """Centred, scaled rows with y of 0 and 1, and the least-squares problem of the same two."""

    X: Array
    y: Array
    squares: LeastSquares

    def scores(self, coef: Array) -> Array:
        scores = self.X @ coef
        return np.asarray(scores + best_intercepts(scores[None], self.y))

    def model(self, coef: Array, scores: Array) -> LeastSquares:
        """The RSS that matches the deviance to second order at `coef`, intercept profiled out."""
        residual, variance = residuals(scores, self.y)
        variance = np.maximum(variance, 1e-200)
        rows = self.X - variance @ self.X / variance.sum()
        pull = residual @ rows
        rows *= np.sqrt(variance)[:, None]
        fitted = rows @ coef
        table = rows if self.squares.wide else rows.T @ rows
        size = np.array([fitted @ fitted + np.abs(residual).sum()])
        return LeastSquares(table[None], self.squares.wide, (pull + fitted @ rows)[None], size)

    @cached_property
    @np.errstate(all="ignore")
    def mle(self) -> tuple[Array, bool]:
        """The unpenalized fit, and whether the classes separate, so that there is no best one.

        Newton's steps then never shorten, and come to point where no row is fitted worse.
        """
        coef, signs = np.zeros(self.X.shape[1]), 2 * self.y - 1
        scores = self.scores(coef)
        for _ in range(100):
            step, loss = self.model(coef, scores).ols[0] - coef, deviance(scores, self.y)
            for _ in range(40):
                moved = self.scores(coef + step)
                if deviance(moved, self.y) <= loss * (1 + 1e-12):
                    break
                step = step / 2
            gains, coef, scores = signs * (moved - scores), coef + step, moved
            if np.abs(gains).max() < 1e-7:
                break
            if (signs * scores).min() > 1 or gains.min() > -1e-7 * gains.max():
                return coef, True
        return coef, bool(np.abs(gains).max() > 0.1)


class LogisticSolver(NewtonSolver):
    """For a lone set, and a penalty of the form u·Σ|b| + v·Σb²."""

    def __init__(self, classes: Classes, penalty: Penalty) -> None:
        super().__init__(classes.squares, penalty)
        self.classes = classes

    @cached_property
    def unpenalized(self) -> tuple[Array, Mask]:
        coef, separate = self.classes.mle
        return coef[None], np.array([not separate])

    @property
    def ends_at_ols(self) -> bool:
        return super().ends_at_ols and not self.classes.mle[1]

    def holds_ols(self, ts: Array) -> Mask:
        return np.isinf(ts) if self.classes.mle[1] else super().holds_ols(ts)

    def lam_range(self) -> tuple[Array, Array]:
        high = self.emptying()
        kinked = self.penalty.slope(np.zeros(1))[0] > 0
        return high, high * (1e-4 if kinked else 1e-7) * (1 if self.ends_at_ols else 10)

    def grid(self) -> Grid:
        return super().grid() if self.penalty.penalizes else Grid(np.zeros(1))

    def budgeted(self, ts: Array) -> Found:
        found = super().budgeted(ts)
        # Separate classes use up any budget, even where the λ for it is too small to find.
        lost = (found.lams == 0) & self.classes.mle[1]
        return Found(found.coefs, found.lams, found.exact & ~lost)

    def minimize(self, lams: Array, start: Array, unit: Array) -> tuple[Array, Mask]:
        classes, lam = self.classes, float(lams[0])

        def objective(coef: Array, scores: Array) -> float:
            return float(deviance(scores, classes.y) + lam * self.penalty.value(coef, coef))

        coef, scores = start[0], classes.scores(start[0])
        for _ in range(100):
            model = classes.model(coef, scores)
            target, exact = Newton(model, self.penalty).minimize(model.xy, lams, coef[None])
            step, value = target[0] - coef, objective(coef, scores)
            # The model's error is of second order in this change.
            if np.abs(classes.X @ step).max() < 1e-6:
                return self._sparsest(model, target, lam), exact
            for _ in range(40):
                scores = classes.scores(coef + step)
                if objective(coef + step, scores) <= value * (1 + 64 * EPS):
                    break
                step = step / 2
            coef = coef + step
        return coef[None], np.array([False])

    def _sparsest(self, model: LeastSquares, coefs: Array, lam: float) -> Array:
        """Newton's method shares weight among tied columns; the exact path picks the earliest."""
        if self.penalty.elastic_net_weights != (1, 0) or self.squares.independent[0]:
            return coefs
        if is_unique(model, self.penalty, coefs[0], lam):
            return coefs
        return HomotopySolver(model, self.penalty).solve(Grid(np.array([lam]))).coefs[:, 0]
