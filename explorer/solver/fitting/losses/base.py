"""What the fitting functions may know about a loss. None of them tells one loss from another."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Solutions, Solver, Unpenalized
from explorer.solver.penalty import Penalty
from explorer.text import InputError, tr


@dataclass(frozen=True)
class Counted:
    """A table, and how often each data set of a stack holds each of its rows: (data sets, rows).

    In `shared`, a loss may keep what serves every stack that is made from this table.
    """

    X: Array
    y: Array
    counts: Array
    shared: dict[str, Any]


class Loss(ABC):
    """The class says what a target and a prediction are. An instance is the loss on some data sets.

    Its coefficients are standardized, (data sets, any, features): the original ones times `scale`.
    """

    name: ClassVar[str]
    # It is RSS, so the `moments` are all that it needs, and it is given no rows.
    quadratic: ClassVar[bool] = False

    def __init__(self, moments: Moments, standardize: bool, rows: Counted | None) -> None:
        self.squares, self.scale = moments.squares(standardize)
        self.mean, self.y_mean = moments.mean[:, :-1], moments.mean[:, -1]

    @classmethod
    @abstractmethod
    def target(cls, y: ArrayLike) -> tuple[Array, tuple[str, str] | None]:
        """y as floats, with its labels if it names classes. It refuses a y that is not its kind."""

    @classmethod
    def unfit(cls, y: Array) -> str | None:
        """Why a training set with these targets cannot be fitted, or None."""
        return None

    @classmethod
    @abstractmethod
    def predictions(cls, scores: Array) -> Array:
        """The inverse link, from intercept + Xb."""

    @classmethod
    @abstractmethod
    def held_out(cls, scores: Array, y: Array) -> Array:
        """The loss of each row of `scores`, as a mean over the targets."""

    @classmethod
    @abstractmethod
    def takes(cls, penalty: Penalty) -> bool: ...

    @classmethod
    def refusal(cls, penalty: Penalty) -> str:
        return tr(
            "The loss {loss} cannot be fitted with {method}.",
            loss=repr(cls.name),
            method=penalty.noun or penalty.label,
        )

    @property
    @abstractmethod
    def unpenalized(self) -> tuple[Array, Mask]:
        """Each data set's fit with no penalty, (data sets, features), and whether a best one
        exists.
        """

    @abstractmethod
    def offsets(self, coefs: Array) -> Array:
        """For each of `coefs`, the best score of a row that is at its data set's `mean`."""

    @abstractmethod
    def residual_correlation(self, coef: Array) -> Array:
        """−½ of a single data set's gradient, at these coefficients and their best offset."""

    @abstractmethod
    def penalized_solver(self, penalty: Penalty, refits: int | None, only: Grid | None) -> Solver:
        """For a penalty that it `takes`. The other arguments are hints, as in `choose_solver`."""

    def notes(self, labels: tuple[str, str] | None, lam: float) -> list[str]:
        """What to say of a single data set's fit.

        At λ = 0 it must explain a best fit that is missing.
        """
        return []

    def solver(
        self, penalty: Penalty, refits: int | None = None, only: Grid | None = None
    ) -> Solver:
        if not penalty.penalizes:
            return Unpenalized(self.squares, penalty).with_loss(self)
        if not self.takes(penalty):
            raise InputError(self.refusal(penalty))
        return self.penalized_solver(penalty, refits, only).with_loss(self)

    def in_original_units(self, found: Solutions) -> tuple[Array, Array]:
        """The coefficients and the intercepts."""
        offsets = found.offsets.copy()
        if (unknown := np.isnan(offsets).any(axis=0)).any():
            offsets[:, unknown] = self.offsets(
                found.coefs if unknown.all() else found.coefs[:, unknown]
            )
        coefs = found.coefs / self.scale[:, None]
        return coefs, offsets - (coefs @ self.mean[..., None])[..., 0]
