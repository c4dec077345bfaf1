"""One data set, summarized once, and a penalty's answers on it. Both can be pickled."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.grid import Grid, has_lam_max
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Solutions
from explorer.solver.fitting.inputs import Rows, flag, new_rows
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.fitting.losses.squared import Squared
from explorer.solver.fitting.pivoting.solver import is_large
from explorer.solver.fitting.uniqueness import is_unique
from explorer.solver.penalty import Penalty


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
    _loss: type[Loss] = field(default=Squared, repr=False)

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
        return self._loss.predictions(scores)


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
        self.loss = loss = rows.objective(moments, flag("standardize", standardize), None)
        self.rows, self.names, self.labels = int(moments.count[0]), rows.names, rows.classes
        self.squares, self.scale, self.mean = loss.squares, loss.scale[0], loss.mean[0]

    @classmethod
    def of(
        cls, X: ArrayLike, y: ArrayLike, loss: str = "squared", standardize: bool = True
    ) -> "Dataset":
        return cls(Rows.checked(X, y, loss), standardize)

    @property
    def ols(self) -> Array:
        """The standardized unpenalized fit."""
        return np.asarray(self.loss.unpenalized[0][0])

    @property
    def xy(self) -> Array:
        """Xᵀy, on the standardized features."""
        return np.asarray(self.squares.xy[0])

    @property
    def is_exact_blend(self) -> bool:
        """Whether y is a linear function of the features, with rows to spare."""
        squares = self.squares
        if not (self.loss.quadratic and squares.factored) or squares.varies.sum() >= self.rows - 1:
            return False
        return bool(squares.yy[0] > 0 and squares.fits_exactly(squares.ols)[0])

    def needs_short_grid(self, penalty: Penalty) -> bool:
        """Whether the full grid would be slow on a table of this size."""
        rows, features = self.rows, len(self.scale)
        iterates = not self.loss.quadratic and rows * features > 50_000
        return has_lam_max(penalty) and (is_large(rows, features) or iterates)

    def uses_short_grid(self, penalty: Penalty, grid: str) -> bool:
        """For `grid` as the fitting functions take it."""
        return grid == "short" or (grid == "auto" and self.needs_short_grid(penalty))

    def gram(self, columns: Index | list[int] | None = None) -> Array:
        """XᵀX, of these standardized features or of all."""
        chosen = np.arange(len(self.scale)) if columns is None else np.asarray(columns)
        return np.asarray(self.squares.block(chosen[None])[0])


class Model:
    """Keeps its knots, subsets, decomposition or path, so that only the first question is slow."""

    def __init__(self, problem: Dataset, penalty: Penalty, refits: int | None = None) -> None:
        """`refits` is given if the data set is one of that many training sets."""
        self.problem, self.penalty = problem, penalty
        self.solver = problem.loss.solver(penalty, refits)
        self._solved: tuple[Grid, Solutions] | None = None

    def grid(self, short: bool = False, rows: int | None = None) -> Grid:
        """The full default grid, or the short one for fits to so many `rows`, or to all."""
        return self.solver.short_grid(rows or self.problem.rows) if short else self.solver.grid()

    def solutions(self, grid: Grid) -> Solutions:
        """The longest grid's are kept, and serve any grid that is the start of that one."""
        count = len(grid.values)
        if self._solved and self._solved[0].budget == grid.budget:
            known, kept = self._solved
            if np.array_equal(known.values[:count], grid.values):
                return kept.take(slice(count))
        found = self.solver.solve(grid, None if grid.budget else self._nearest(grid.values.max()))
        longest = len(self._solved[0].values) if self._solved else 1
        if count > longest and not self.solver.solves_whole_path:
            self._solved = grid, found
        return found

    def _nearest(self, lam: float) -> Solutions | None:
        """The kept answer at the least λ above this one."""
        if not self._solved or self._solved[0].budget:
            return None
        lams = self._solved[0].values
        above = np.where(lams > lam, lams, np.inf)
        return self._solved[1].take([int(above.argmin())]) if np.isfinite(above.min()) else None

    def path(self, grid: Grid | None = None) -> Path:
        solutions = self.solutions(grid or self.grid())
        coefs, intercepts = self.problem.loss.in_original_units(solutions)
        ts = solutions.ts[0] if self.penalty.penalizes else np.full(coefs.shape[1], np.nan)
        return Path(solutions.lams[0], ts, coefs[0], intercepts[0])

    def at(self, strength: float, budget: bool = False) -> Fit:
        """The fit at one λ, or at one t if `budget`."""
        problem, penalty, squares = self.problem, self.penalty, self.problem.squares
        solutions = self.solutions(Grid(np.array([float(strength)]), budget))
        coef, lam, exact = solutions.coefs[0, 0], float(solutions.lams[0, 0]), solutions.exact[0, 0]
        none_is_best = lam == 0 and not problem.loss.unpenalized[1][0]
        # A count that is used up still limits the choice of columns, even if its λ is 0.
        used_up = (
            budget
            and penalty.is_cardinality
            and np.count_nonzero(coef) == solutions.ts[0, 0] < len(coef)
        )
        tied = solutions.tied[0, 0] or none_is_best
        unique = not tied and is_unique(problem.loss, penalty, coef, np.nan if used_up else lam)
        said = notes.on_data(squares, problem.names) + problem.loss.notes(problem.labels, lam)
        if not none_is_best:
            said += notes.on_answer(squares, penalty, coef, lam, budget, unique, problem.rows)
            if not exact:
                said.append(notes.UNFINISHED if penalty.convex or lam == 0 else notes.UNPROVED)
        if problem.is_exact_blend:
            said.append(notes.EXACT_BLEND)
        coefs, intercepts = problem.loss.in_original_units(solutions)
        return Fit(
            coefs[0, 0],
            float(intercepts[0, 0]),
            None if np.isnan(lam) else lam,
            float(solutions.ts[0, 0]) if penalty.penalizes and penalty.has_budget else None,
            unique,
            bool(exact),
            tuple(said),
            problem.names,
            type(problem.loss),
        )
