"""One data set, summarized once, and a penalty's answers on it. Both can be pickled."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.moments import Moments, is_wide
from explorer.solver.fitting.core.solver import Grid, Solver
from explorer.solver.fitting.dispatch import choose_solver
from explorer.solver.fitting.inputs import Rows, flag
from explorer.solver.fitting.logistic.deviance import profile
from explorer.solver.fitting.logistic.solver import Classes, LogisticSolver
from explorer.solver.fitting.uniqueness import is_unique
from explorer.solver.penalties.base import Penalty
from explorer.text import InputError, tr


@dataclass(frozen=True)
class Fit:
    """`coef` and `intercept` are in the original units; `lam` and `t` refer to standardized ones.

    `lam` is None if no λ gives a budget's answer, and `t` is None for OLS. `exact` says that the
    answer is proved to be the global minimum.
    """

    coef: Array
    intercept: float
    lam: float | None
    t: float | None
    unique: bool
    exact: bool
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Path:
    """A row of `coefs` for each strength, with NaN where a `Fit` would have None."""

    lams: Array
    ts: Array
    coefs: Array
    intercepts: Array


class Dataset:
    """Squared loss keeps only means and cross-products, unless the rows are the smaller.

    A standardized coefficient is the original one times `scale`.
    """

    def __init__(self, rows: Rows, standardize: bool, moments: Moments | None = None) -> None:
        """`moments` saves a pass over the rows, if they are already known."""
        if moments is None:
            moments = Moments.of(rows.X[None], rows.y[None], is_wide(*rows.X.shape))
        if not np.isfinite(moments.spread()).all():
            raise rows.refusal()
        self.squares, scale = moments.squares(flag("standardize", standardize))
        self.rows, self.names, self.labels = len(rows.y), rows.names, rows.classes
        self.scale, self.mean, self.y_mean = scale[0], moments.mean[0, :-1], moments.mean[0, -1]
        self.classes = None
        if rows.classes:
            centred = rows.X - self.mean
            centred *= self.squares.varies[0] / self.scale
            self.classes = Classes(centred, rows.y, self.squares)

    @classmethod
    def of(
        cls, X: ArrayLike, y: ArrayLike, loss: str = "squared", standardize: bool = True
    ) -> "Dataset":
        return cls(Rows.checked(X, y, loss), standardize)

    @property
    def ols(self) -> Array:
        """The standardized unpenalized fit."""
        return self.squares.ols[0] if self.classes is None else self.classes.mle[0]

    @property
    def xy(self) -> Array:
        """Xᵀy, on the standardized features."""
        return np.asarray(self.squares.xy[0])

    def gram(self, columns: Index | list[int] | None = None) -> Array:
        """XᵀX, of these standardized features or of all."""
        chosen = np.arange(len(self.scale)) if columns is None else np.asarray(columns)
        return np.asarray(self.squares.block(chosen[None])[0])

    def intercepts(self, coefs: Array) -> Array:
        """The best intercept for each row of original-unit coefficients."""
        if self.classes is None:
            return np.asarray(self.y_mean - coefs @ self.mean)
        return profile(self.classes.X, self.classes.y, coefs * self.scale)[1] - coefs @ self.mean

    def solver(self, penalty: Penalty) -> Solver:
        if self.classes is None:
            return choose_solver(self.squares, penalty)
        if penalty.elastic_net_weights is None:
            raise InputError(
                tr(
                    "With logistic loss, the method must be ridge, the lasso, "
                    "the elastic net or the unpenalized fit."
                )
            )
        return LogisticSolver(self.classes, penalty)


class Model:
    """Keeps its knots, subsets or decomposition, so that only the first question is slow."""

    def __init__(self, problem: Dataset, penalty: Penalty) -> None:
        self.problem, self.penalty, self.solver = problem, penalty, problem.solver(penalty)

    def path(self, grid: Grid | None = None) -> Path:
        solved = self.solver.solve(grid or self.solver.grid())
        coefs = solved.coefs[0]
        coefs /= self.problem.scale
        ts = solved.ts[0] if self.penalty.penalizes else np.full(len(coefs), np.nan)
        return Path(solved.lams[0], ts, coefs, self.problem.intercepts(coefs))

    def at(self, strength: float, budget: bool = False) -> Fit:
        """The fit at one λ, or at one t if `budget`."""
        problem, penalty = self.problem, self.penalty
        solved = self.solver.solve(Grid(np.array([float(strength)]), budget))
        coef, lam, exact = solved.coefs[0, 0], float(solved.lams[0, 0]), bool(solved.exact[0, 0])
        squares, separate = problem.squares, False
        if problem.classes is not None:
            squares = problem.classes.model(coef, problem.classes.scores(coef))
            separate = problem.classes.mle[1]
        # A count that is used up still limits the choice of columns, even if its λ is 0.
        used_up = (
            budget
            and penalty.is_cardinality
            and np.count_nonzero(coef) == solved.ts[0, 0] < len(coef)
        )
        unique = not (solved.tied[0, 0] or (separate and lam == 0)) and (
            bool(problem.squares.independent[0])
            or is_unique(squares, penalty, coef, np.nan if used_up else lam)
        )
        said = notes.on_data(problem.squares, problem.names, problem.labels, separate, lam)
        if not (separate and lam == 0):
            said += notes.on_answer(
                problem.squares, penalty, coef, lam, budget, unique, problem.rows
            )
            if not exact:
                said.append(notes.UNFINISHED if penalty.convex or lam == 0 else notes.UNPROVED)
        coef = coef / problem.scale
        return Fit(
            coef,
            float(problem.intercepts(coef)),
            None if np.isnan(lam) else lam,
            float(solved.ts[0, 0]) if penalty.penalizes else None,
            unique,
            exact,
            tuple(said),
        )
