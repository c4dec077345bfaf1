"""Squared loss: RSS = ‖y − b₀ − Xb‖². It takes every penalty."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.solver import Solver
from explorer.solver.fitting.dispatch import choose_solver
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.penalty import Penalty


class Squared(Loss):
    name = "squared"
    quadratic = True

    @classmethod
    def target(cls, y: ArrayLike) -> tuple[Array, None]:
        return arguments.floats("y", y), None

    @classmethod
    def predictions(cls, scores: Array) -> Array:
        return scores

    @classmethod
    def held_out(cls, scores: Array, y: Array) -> Array:
        return np.asarray(((y - scores) ** 2).mean(axis=-1))

    @classmethod
    def takes(cls, penalty: Penalty) -> bool:
        return True

    @property
    def unpenalized(self) -> tuple[Array, Mask]:
        return self.squares.ols, np.ones(len(self.mean), dtype=bool)

    def offsets(self, coefs: Array) -> Array:
        return self.y_mean[:, None] + np.zeros(coefs.shape[:2])

    def residual_correlation(self, coef: Array) -> Array:
        return np.asarray(self.squares.residual_correlation(coef[None, None])[0, 0])

    def penalized_solver(self, penalty: Penalty, refits: int | None, only: Grid | None) -> Solver:
        return choose_solver(self.squares, penalty, refits, only)
