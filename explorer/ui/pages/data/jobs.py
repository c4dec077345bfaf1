"""The data page's slow steps, from the table to the fit. A host may run each in a worker."""

from dataclasses import dataclass, fields

import numpy as np

from explorer.data.choices import Choices
from explorer.data.design_matrix import Design, DesignMatrix, Selection, design_matrix
from explorer.data.downloads import fitted_rows_csv
from explorer.data.folds import Splitting
from explorer.data.prediction import Seen
from explorer.plotting.paths import Curves
from explorer.solver.arrays import Array
from explorer.solver.columns import ColumnCurve, column_curve, standardized_gram
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.losses.logistic import Logistic
from explorer.solver.fitting.model import Dataset, Fit, Model, Path
from explorer.solver.penalty import Penalty
from explorer.solver.studies.components import in_components
from explorer.solver.validation.cross_validation import CrossValidation, Folds
from explorer.text import InputError, sentences, tr

_HISTOGRAM_BINS = 24
_SKEWED = 1.5


@dataclass(frozen=True)
class Recipe:
    """Everything between a table and its fits, but the penalty."""

    selection: Selection
    # For a two-class target.
    loss: str
    standardize: bool
    splitting: Splitting

    def arrays(self, loaded: Choices) -> tuple[DesignMatrix, Array, str]:
        """The design, its target, and the loss that suits it."""
        design = design_matrix(loaded, self.selection)
        return design, design.y, self.loss if design.classes else "squared"


@dataclass(frozen=True, eq=False)
class Prepared(Design):
    """A design's summaries. X itself is too large to keep for every choice of columns."""

    folds: Folds
    seen: dict[str, Seen]
    spreads: Array
    y_spread: float
    # Whether a logarithm is likely to suit the target.
    skewed: bool
    # The counts and the edges, in the target's own units.
    histogram: tuple[Array, Array]

    @property
    def problem(self) -> Dataset:
        return self.folds.problem

    @property
    def logistic(self) -> bool:
        return isinstance(self.problem.loss, Logistic)


@dataclass(frozen=True)
class Sketch:
    """A path, or the first half of a short one, whose cross-validation will say where it ends."""

    model: Model
    lams: Array
    ts: Array
    curves: Curves


@dataclass(frozen=True)
class Traced:
    """A method's whole path. `cv` is the reason, where it cannot be validated."""

    model: Model
    grid: Grid
    path: Path
    curves: Curves
    cv: CrossValidation | str


@dataclass(frozen=True)
class Unpenalized:
    coef: Array
    unique: bool


@dataclass(frozen=True)
class ColumnSubsets:
    curve: ColumnCurve
    names: tuple[str, ...]


def is_quick(problem: Dataset, penalty: Penalty) -> bool:
    """Whether one more fit beside a traced path is small enough to be made between two frames."""
    features = len(problem.scale)
    if not problem.loss.quadratic:
        return features <= 30 and problem.rows * features <= 20_000
    return features <= (100 if penalty.convex else 12)


def prepare(loaded: Choices, recipe: Recipe) -> Prepared:
    design, y, loss = recipe.arrays(loaded)
    table, splitting = recipe.selection.decoded(loaded.table), recipe.splitting
    labels = splitting.folds(table, design)
    folds = Folds(design.X, y, loss, recipe.standardize, labels, splitting.seed)
    folds.problem.names = design.names
    if folds.problem.labels:
        folds.problem.labels = design.classes
    bases, kept = {term.column: term.base for term in design.terms}, design.kept
    actual = (
        np.asarray(table.columns[str(recipe.selection.target)])[kept] if design.log_target else y
    )
    edges = np.linspace(actual.min(), actual.max(), min(_HISTOGRAM_BINS, int(len(y) ** 0.5) + 3))
    return Prepared(
        **{each.name: getattr(design, each.name) for each in fields(Design)},
        folds=folds,
        seen={name: Seen.of(table.columns[name], kept, base) for name, base in bases.items()},
        spreads=design.X.std(axis=0),
        y_spread=float(y.std()),
        skewed=not (design.log_target or design.classes) and _is_skewed(y),
        histogram=(np.histogram(actual, edges)[0].astype(float), edges),
    )


def _is_skewed(y: Array) -> bool:
    return bool(y.min() > 0 and np.mean(((y - y.mean()) / y.std()) ** 3) > _SKEWED)


def sketch(problem: Dataset, penalty: Penalty, short: bool) -> Sketch:
    model = Model(problem, penalty)
    grid = model.grid(short)
    path = model.path(Grid(grid.values[: (len(grid.values) + 1) // 2]) if short else grid)
    return Sketch(model, path.lams, path.ts, Curves.of(path.coefs * problem.scale))


def trace(prepared: Prepared, penalty: Penalty, short: bool, begun: Sketch | None) -> Traced:
    model = begun.model if begun else Model(prepared.problem, penalty)
    cv: CrossValidation | str
    try:
        cv = prepared.folds.validate(model, short=short)
        grid = cv.grid
    except InputError as error:
        cv = sentences(tr("This fit cannot be cross-validated."), str(error))
        grid = model.grid(short)
    path = model.path(grid)
    return Traced(model, grid, path, Curves.of(path.coefs * prepared.problem.scale), cv)


def fit_at(traced: Traced, strength: float, budget: bool) -> Fit:
    return traced.model.at(strength, budget)


def scored(prepared: Prepared, traced: Traced, lam: float) -> tuple[Fit, float, float]:
    """The fit at one λ, with its held-out loss and that loss's standard error."""
    cv = prepared.folds.validate(traced.model, Grid(np.array([lam])))
    return traced.model.at(lam), float(cv.mean[0]), float(cv.se[0])


def unpenalized(problem: Dataset) -> Unpenalized:
    return Unpenalized(problem.ols, bool(problem.squares.independent[0]))


def components(loaded: Choices, recipe: Recipe, problem: Dataset) -> Dataset:
    design, y, _ = recipe.arrays(loaded)
    return in_components(problem, design.X, y)


def fit_components(problem: Dataset, penalty: Penalty, strength: float, budget: bool) -> Fit:
    return Model(problem, penalty).at(strength, budget)


def column_subsets(loaded: Choices, selection: Selection) -> ColumnSubsets:
    design = design_matrix(loaded, selection)
    return ColumnSubsets(column_curve(standardized_gram(design.X)), design.names)


def fitted_rows(loaded: Choices, recipe: Recipe, target: str) -> str:
    design, y, _ = recipe.arrays(loaded)
    return fitted_rows_csv(design.X, y, design.names, target)
