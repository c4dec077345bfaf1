"""The same solvers on a stack of simulated data sets, and how far their fits are from the truth."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.grid import Grid, log_grid
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Solver
from explorer.solver.fitting.dispatch import choose_solver
from explorer.solver.fitting.losses.squared import Squared
from explorer.solver.penalty import Penalty
from explorer.solver.validation.refitting import refit
from explorer.text import tr

FOLDS = 5
# The most features at which a search is quick enough to repeat for every fold of every set.
_MOST_FOR_SUBSETS = 16
_MOST_FOR_CONCAVE = 10
# With too few rows, most subsets fit perfectly and none can be ruled out early.
_MOST_WITH_FEW_ROWS = 12


def obstacle(penalty: Penalty, rows: int, features: int, tuned: bool = True) -> str | None:
    """Why a study of this shape must leave the method out, or None. `tuned` is cross-validated."""
    if tuned and rows < FOLDS and penalty.penalizes:
        return tr(
            "Cross-validation with {folds} folds needs at least {folds} observations.", folds=FOLDS
        )
    training = rows * (FOLDS - 1) // FOLDS if tuned else rows
    if penalty.needs_ols and rows <= features:
        return tr(
            "The weights come from OLS, which is unique only with more observations than features: "
            "there are only {rows} for {features} features.",
            claim="no_weights",
            rows=rows,
            features=features,
        )
    if penalty.needs_ols and training <= features:
        return tr(
            "The weights come from OLS, which is unique only with more observations than features: "
            "each fold trains on as few as {rows} for {features} features.",
            claim="no_weights",
            rows=training,
            features=features,
        )
    most = _MOST_FOR_SUBSETS if penalty.is_cardinality else _MOST_FOR_CONCAVE
    if training <= features:
        most = min(most, _MOST_WITH_FEW_ROWS)
    if not penalty.convex and features > most:
        return tr(
            "Searching among {features} features in every data set would take too long; "
            "with {rows} observations, the limit is {most}.",
            claim="search_too_large",
            features=features,
            rows=rows,
            most=most,
        )
    return None


class Study:
    """X is (sets, rows, features) and y is (sets, rows). Coefficients are in original units."""

    def __init__(self, X: Array, y: Array) -> None:
        self._X, self._y = X, y
        self._squares, self._scale = Moments.of(X, y).squares(True)
        self._whole_paths: dict[Penalty, Solver] = {}

    def grid(self, penalty: Penalty, count: int = 50) -> Grid:
        """Strengths from one that all but empties every set's fit, to one that gives about OLS."""
        if not penalty.penalizes:
            return Grid(np.zeros(1))
        if penalty.is_cardinality:
            return Grid(np.arange(self._squares.rank.max() + 1.0), budget=True)
        high, low = choose_solver(self._squares, penalty).lam_range()
        return Grid(log_grid(float(high.max()), float(np.median(low)), count))

    def path(self, penalty: Penalty, grid: Grid) -> Array:
        """(sets, strengths, features)."""
        solver = self._whole_paths.get(penalty) or choose_solver(self._squares, penalty)
        if solver.solves_whole_path:
            self._whole_paths = {penalty: solver}
        return solver.solve(grid).coefs / self._scale[:, None]

    def tuned(self, penalty: Penalty) -> Array:
        """Each set's fit at the strength with its least cross-validated error: (sets, features)."""
        whole = choose_solver(self._squares, penalty)
        if not penalty.penalizes:
            return self._squares.ols / self._scale
        sets, rows, _ = self._X.shape
        grid = _tuning_grid(whole, rows)
        errors = np.zeros((sets, grid.values.shape[1]))
        losses = (Squared(training, True, None) for training, _ in self._folds)
        refits = refit(losses, penalty, grid, rows=rows, samples=FOLDS * sets)
        for (_, held_out), fits in zip(self._folds, refits, strict=True):
            errors += held_out.loss(fits.coefs, fits.intercepts)
        best = np.take_along_axis(grid.values, errors.argmin(axis=1)[:, None], axis=1)
        return whole.solve(Grid(best, grid.budget)).coefs[:, 0] / self._scale

    @cached_property
    def _folds(self) -> list[tuple[Moments, Moments]]:
        """Each fold's training and held-out moments. Simulated rows are already in random order."""
        rows = np.arange(self._X.shape[1])
        X, y, held_out = self._X, self._y, [rows[k::FOLDS] for k in range(FOLDS)]
        return [(Moments.of(X, y, np.delete(rows, h)), Moments.factor(X, y, h)) for h in held_out]


@np.errstate(all="ignore")
def _tuning_grid(solver: Solver, rows: int) -> Grid:
    """A row of candidates for each set, strongest first.

    They run on until the fit is OLS to all intents, since with little noise that is nearly best.
    """
    sets, features = solver.squares.xy.shape
    if solver.penalty.is_cardinality:
        return Grid(np.tile(np.arange(features + 1.0), (sets, 1)), budget=True)
    if not solver.penalty.has_budget:
        return Grid(solver.lam_range()[0][:, None] * np.append(np.geomspace(1, 3e-3, 23), 0))
    if solver.penalty.needs_ols:
        return Grid(solver.lam_range()[0][:, None] * np.geomspace(1, 1e-9, 66))
    if solver.penalty.norm == 1:
        # Not fractions of OLS's size, which is wild in a fold with about as many rows as features.
        shares = np.append(np.geomspace(1, 1e-3, 37), np.geomspace(5e-4, 1e-6, 10))
        return Grid(solver.lam_range()[0][:, None] * shares)
    return Grid(np.tile(rows * np.geomspace(100, 1e-7, 55), (sets, 1)))


def model_error(coefs: Array, truth: Array, covariance: Array) -> Array:
    """(b − β)ᵀV(b − β) for each b on the last axis: the prediction error that is not noise."""
    difference = coefs - truth
    return np.asarray(np.vecdot(difference @ covariance, difference))


@dataclass(frozen=True)
class ErrorParts:
    """The mean model error over the data sets, `total`, is exactly `bias2` + `variance`."""

    bias2: Array
    variance: Array
    total: Array


def error_parts(coefs: Array, truth: Array, covariance: Array) -> ErrorParts:
    """For (sets, features), or for (sets, strengths, features) with one value a strength."""
    centre = coefs.mean(axis=0)
    bias2 = model_error(centre, truth, covariance)
    variance = model_error(coefs, centre, covariance).mean(axis=0)
    return ErrorParts(bias2, variance, bias2 + variance)


def error_curve(
    study: Study, penalty: Penalty, truth: Array, covariance: Array
) -> tuple[Grid, ErrorParts]:
    """The error from strong penalties to weak ones, on a grid that closes in on its least value."""

    def parts_at(grid: Grid) -> Array:
        parts = error_parts(study.path(penalty, grid), truth, covariance)
        return np.array([grid.values, parts.bias2, parts.variance, parts.total])

    def with_more(curve: Array, lams: Array) -> Array:
        both = np.hstack([curve, parts_at(Grid(lams))])
        return np.asarray(both[:, np.unique(-both[0], return_index=True)[1]])

    grid = study.grid(penalty)
    curve = parts_at(grid)
    if not grid.budget and len(grid.values) > 1:
        # With little noise the best λ is tiny, and with little signal it is huge.
        for _ in range(3):
            best, lams = curve[3].argmin(), curve[0]
            if best > len(lams) - 3:
                curve = with_more(curve, lams[-1] * np.geomspace(0.7, 0.01, 12))
            elif best == 0 and curve[2, 0] > 0:
                curve = with_more(curve, lams[0] * np.geomspace(10, 1.4, 6))
        # The error of a penalty that is not convex is jagged, so it is searched more widely.
        for reach in (1, 1) if penalty.convex else (3, 4):
            ends = np.clip(curve[3].argmin() + np.array([-reach, reach]), 0, curve.shape[1] - 1)
            high, low = curve[0, ends]
            curve = with_more(curve, np.geomspace(high, low, 8 * reach + 2)[1:-1])
    return Grid(curve[0], grid.budget), ErrorParts(*curve[1:])
