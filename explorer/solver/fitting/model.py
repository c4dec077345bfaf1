"""One data set, summarized once, and a penalty's answers on it. Both can be pickled."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Grid, Solver
from explorer.solver.fitting.dispatch import choose_solver, logistic_solver
from explorer.solver.fitting.inputs import Rows, flag, new_rows
from explorer.solver.fitting.logistic.deviance import probability, profile
from explorer.solver.fitting.logistic.samples import Classes, Samples
from explorer.solver.fitting.uniqueness import is_unique
from explorer.solver.penalties.base import Penalty


@dataclass(frozen=True)
class Fit:
    """`coef` and `intercept` are in the original units; `lam` and `t` refer to standardized ones.

    `lam` is None if no λ gives a budget's answer, and `t` is None without a budget form. `exact`
    says that the answer is proved to be the global minimum.
    """

    coef: Array
    intercept: float
    lam: float | None
    t: float | None
    unique: bool
    exact: bool
    notes: tuple[str, ...]
    _names: tuple[str, ...] | None = field(default=None, repr=False)
    _logistic: bool = field(default=False, repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """The fitted value of each row, `intercept + X @ coef`.

        Parameters
        ----------
        X : array-like of shape (rows, features)
            If the fit was also made from a DataFrame, a DataFrame's columns are matched by name,
            and any others are ignored.

        Returns
        -------
        ndarray of shape (rows,)
            Under logistic loss, the probability of the label that sorts last.

        Examples
        --------
        >>> from explorer import fit
        >>> fit([[0], [1], [2]], [1, 3, 5], "ols").predict([[10]]).round(6)
        array([21.])
        """
        scores = new_rows(X, self._names, len(self.coef)) @ self.coef + self.intercept
        return probability(scores) if self._logistic else scores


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
            moments = Moments.of(rows.X[None], rows.y[None])
        if not np.isfinite(moments.spread).all():
            raise rows.refusal()
        self.squares, scale = moments.squares(flag("standardize", standardize))
        self.rows, self.names, self.labels = int(moments.count[0]), rows.names, rows.classes
        self.scale, self.mean, self.y_mean = scale[0], moments.mean[0, :-1], moments.mean[0, -1]
        self.classes = None
        if rows.classes:
            counts = np.ones((1, self.rows))
            self.classes = Classes(Samples.of(rows.X, rows.y, counts, self.squares, scale), rows.y)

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

    @property
    def is_exact_blend(self) -> bool:
        """Whether y is a linear function of the features, with rows to spare."""
        squares = self.squares
        if self.classes or not squares.factored or squares.varies.sum() >= self.rows - 1:
            return False
        return bool(squares.yy[0] > 0 and squares.fits_exactly(squares.ols)[0])

    def gram(self, columns: Index | list[int] | None = None) -> Array:
        """XᵀX, of these standardized features or of all."""
        chosen = np.arange(len(self.scale)) if columns is None else np.asarray(columns)
        return np.asarray(self.squares.block(chosen[None])[0])

    def intercepts(self, coefs: Array) -> Array:
        """The best intercept for each row of original-unit coefficients."""
        if self.classes is None:
            return np.asarray(self.y_mean - coefs @ self.mean)
        return profile(self.classes.X, self.classes.y, coefs * self.scale)[1] - coefs @ self.mean

    def solver(self, penalty: Penalty, folds: int | None = None) -> Solver:
        if self.classes is None:
            return choose_solver(self.squares, penalty, folds)
        return logistic_solver(self.classes.samples, penalty)


class Model:
    """Keeps its knots, subsets or decomposition, so that only the first question is slow."""

    def __init__(self, problem: Dataset, penalty: Penalty, folds: int | None = None) -> None:
        """`folds` is given if the data set is one of that many training sets."""
        self.problem, self.penalty, self.solver = problem, penalty, problem.solver(penalty, folds)

    def path(self, grid: Grid | None = None) -> Path:
        solutions = self.solver.solve(grid or self.solver.grid())
        coefs = solutions.coefs[0]
        coefs /= self.problem.scale
        ts = solutions.ts[0] if self.penalty.penalizes else np.full(len(coefs), np.nan)
        return Path(solutions.lams[0], ts, coefs, self.problem.intercepts(coefs))

    def at(self, strength: float, budget: bool = False) -> Fit:
        """The fit at one λ, or at one t if `budget`."""
        problem, penalty = self.problem, self.penalty
        solutions = self.solver.solve(Grid(np.array([float(strength)]), budget))
        coef, lam, exact = (
            solutions.coefs[0, 0],
            float(solutions.lams[0, 0]),
            bool(solutions.exact[0, 0]),
        )
        squares, separable = problem.squares, False
        if problem.classes is not None:
            separable = problem.classes.mle[1]
        # A count that is used up still limits the choice of columns, even if its λ is 0.
        used_up = (
            budget
            and penalty.is_cardinality
            and np.count_nonzero(coef) == solutions.ts[0, 0] < len(coef)
        )
        unique = not (solutions.tied[0, 0] or (separable and lam == 0)) and (
            bool(problem.squares.independent[0])
            or is_unique(squares, penalty, coef, np.nan if used_up else lam)
        )
        said = notes.on_data(problem.squares, problem.names, problem.labels, separable, lam)
        if not (separable and lam == 0):
            said += notes.on_answer(
                problem.squares, penalty, coef, lam, budget, unique, problem.rows
            )
            if not exact:
                said.append(notes.UNFINISHED if penalty.convex or lam == 0 else notes.UNPROVED)
        if problem.is_exact_blend:
            said.append(notes.EXACT_BLEND)
        coef = coef / problem.scale
        return Fit(
            coef,
            float(problem.intercepts(coef)),
            None if np.isnan(lam) else lam,
            float(solutions.ts[0, 0]) if penalty.penalizes and penalty.has_budget else None,
            unique,
            exact,
            tuple(said),
            problem.names,
            problem.classes is not None,
        )
