"""Fits to data with any number of features: one strength, a path, and cross-validation."""

from numpy.typing import ArrayLike

from explorer.solver.fitting import inputs
from explorer.solver.fitting.cross_validation import CrossValidation, Folds
from explorer.solver.fitting.model import Dataset, Fit, Model, Path
from explorer.solver.penalties import make_penalty


def fit(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lam: float | None = None,
    t: float | None = None,
    p: float | None = None,
    l1_ratio: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
) -> Fit:
    """Minimize ‖y − b₀ − Xb‖² + λ·P(b), or the loss alone subject to size(b) ≤ t.

    The penalty applies to the coefficients of features scaled to a standard deviation of 1, unless
    `standardize` is False. With `loss="logistic"` the deviance replaces the sum of squares, and the
    fit gives the log-odds of whichever of y's two labels sorts last.
    """
    penalty = make_penalty(method, p=p, l1_ratio=l1_ratio)
    grid = inputs.strength(penalty, method, lam, t)
    return Model(Dataset.of(X, y, loss, standardize), penalty).at(grid.values[0], grid.budget)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lams: ArrayLike | None = None,
    ts: ArrayLike | None = None,
    p: float | None = None,
    l1_ratio: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
) -> Path:
    """`fit` at each of `lams` or of `ts`, in the order given.

    With neither, the grid suits the data and runs from the strongest setting to the weakest. It
    holds every knot of a piecewise-linear path, and goes by size for subsets.
    """
    penalty = make_penalty(method, p=p, l1_ratio=l1_ratio)
    grid = inputs.strengths(penalty, method, lams, ts)
    return Model(Dataset.of(X, y, loss, standardize), penalty).path(grid)


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lams: ArrayLike | None = None,
    ts: ArrayLike | None = None,
    folds: int | ArrayLike = 10,
    seed: int = 0,
    p: float | None = None,
    l1_ratio: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
) -> CrossValidation:
    """The held-out loss at each strength of `fit_path`.

    `folds` is a count, dealt out at random from `seed`, or a label for each row. Each training set
    is standardized on its own and fitted with λ·n_train/n, or with the same t.
    """
    penalty = make_penalty(method, p=p, l1_ratio=l1_ratio)
    grid = inputs.strengths(penalty, method, lams, ts)
    split = Folds(X, y, loss, standardize, folds, seed)
    return split.validate(Model(split.problem, penalty), grid)
