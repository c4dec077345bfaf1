"""Logistic loss: the deviance, −2·log-likelihood, of the label that sorts last."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Solver
from explorer.solver.fitting.dispatch import check_groups
from explorer.solver.fitting.logistic.deviance import deviance, probability, profile, residuals
from explorer.solver.fitting.logistic.samples import Samples, signed_design
from explorer.solver.fitting.logistic.solver import LogisticSolver
from explorer.solver.fitting.losses.base import Counted, Loss
from explorer.solver.penalty import Grouped, Penalty
from explorer.text import InputError, tr


class Logistic(Loss):
    name = "logistic"

    def __init__(self, moments: Moments, standardize: bool, rows: Counted | None) -> None:
        super().__init__(moments, standardize, rows)
        assert rows is not None
        if "design" not in rows.shared:
            unit = (self.scale * self.squares.lengths).min(axis=0)
            rows.shared["design"] = signed_design(rows.X, rows.y, unit), unit
        design, unit = rows.shared["design"]
        self.samples = Samples(design, rows.counts, self.scale / unit, self.squares)

    @classmethod
    def target(cls, y: ArrayLike) -> tuple[Array, tuple[str, str]]:
        distinct, positions = arguments.labels("y", y)
        if len(distinct) != 2:
            raise InputError(
                tr("y must hold two classes for logistic loss, not {count}.", count=len(distinct))
            )
        return positions.astype(float), (str(distinct[0]), str(distinct[1]))

    @classmethod
    def unfit(cls, y: Array) -> str | None:
        if np.ptp(y):
            return None
        return tr("The folds must leave both classes in every training set, and these do not.")

    @classmethod
    def predictions(cls, scores: Array) -> Array:
        return probability(scores)

    @classmethod
    def held_out(cls, scores: Array, y: Array) -> Array:
        return deviance(scores, y) / len(y)

    @classmethod
    def takes(cls, penalty: Penalty) -> bool:
        return penalty.takes_logistic

    @classmethod
    def refusal(cls, penalty: Penalty) -> str:
        return tr(
            "With logistic loss, the method must be ridge, the lasso, the elastic net, "
            "the adaptive or group lasso, or the unpenalized fit."
        )

    @property
    def unpenalized(self) -> tuple[Array, Mask]:
        beta, separable = self.samples.mle
        return beta[:, 1:] * self.samples.scale, ~separable

    def offsets(self, coefs: Array) -> Array:
        return self.samples.best_offsets(coefs)

    def residual_correlation(self, coef: Array) -> Array:
        X, y = self.samples.table()
        return np.asarray(residuals(X @ coef + profile(X, y, coef)[1], y)[0] @ X)

    def penalized_solver(self, penalty: Penalty, refits: int | None, only: Grid | None) -> Solver:
        if isinstance(penalty, Grouped):
            check_groups(penalty, self.squares)
        if penalty.needs_ols and not (self.squares.independent & self.unpenalized[1]).all():
            raise InputError(
                tr(
                    "The weights of {method} come from the unpenalized fit, and there is no single "
                    "one here, or in some resample: the classes separate, or the features are "
                    "dependent.",
                    method=penalty.noun or penalty.label,
                )
            )
        return LogisticSolver(self.samples, penalty)

    def notes(self, labels: tuple[str, str] | None, lam: float) -> list[str]:
        assert labels is not None
        negative, positive = map(repr, labels)
        odds = tr(
            "The fit gives the log-odds of {positive} against {negative}.",
            positive=positive,
            negative=negative,
        )
        if self.unpenalized[1][0]:
            return [odds]
        return [odds, _NO_FINITE_FIT if lam == 0 else _HELD_BY_THE_PENALTY]


_NO_FINITE_FIT = tr(
    "The features separate the classes perfectly, in whole or part, so no finite fit "
    "is best, and these coefficients only show a separating direction."
)
_HELD_BY_THE_PENALTY = tr(
    "The features separate the classes perfectly, in whole or part, so only the "
    "penalty keeps the coefficients finite."
)
