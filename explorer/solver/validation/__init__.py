"""Judging a fit by refitting it: cross-validation, nested cross-validation and the bootstrap."""

from numpy.typing import ArrayLike

from explorer.solver.fitting import inputs
from explorer.solver.fitting.model import Model
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.cross_validation import CrossValidation, Folds


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lams: ArrayLike | None = None,
    ts: ArrayLike | None = None,
    grid: str = "auto",
    folds: int | ArrayLike = 10,
    seed: int = 0,
    groups: ArrayLike | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **parameters: float | None,
) -> CrossValidation:
    """The held-out loss at each strength of `fit_path`.

    `folds` is a count, dealt out at random from `seed`, or a label for each row. Each training set
    is standardized on its own and fitted with λ·n_train/n, or with the same t.

    Parameters
    ----------
    X, y, method, groups, loss, standardize, **parameters
        As for `fit`.
    lams, ts : array-like of shape (strengths,), optional
        As for `fit_path`.
    grid : {"auto", "full", "short"}, default "auto"
        As for `fit_path`. Any of them goes on past its end while a weaker λ may do better.
    folds : int or array-like of shape (rows,), default 10
        A count from 2 to the number of rows, or labels that mark each fold's rows.
    seed : int, default 0
        Fixes how a count of folds is dealt out.

    Returns
    -------
    CrossValidation
        `lams` and `ts`; the `mean` and standard error `se` of the folds' losses a row; the
        positions `best` and `best_1se`; those two strengths as keyword arguments of `fit`, in
        `best_params` and `best_1se_params`; and `notes`.

    Examples
    --------
    >>> import numpy as np
    >>> from explorer import cross_validate, fit
    >>> X = np.random.default_rng(0).normal(size=(100, 4))
    >>> y = 2 * X[:, 0] - X[:, 2] + np.sin(np.arange(100))
    >>> cv = cross_validate(X, y, "subset")
    >>> cv.best_1se_params
    {'t': 2.0}
    >>> fit(X, y, "subset", **cv.best_1se_params).coef.nonzero()[0]
    array([0, 2])
    """
    penalty = make_penalty(method, groups, **parameters)
    given = inputs.strengths(penalty, method, lams, ts)
    grid = inputs.grid_name(grid, given)
    split = Folds(X, y, loss, standardize, folds, seed)
    short = split.problem.uses_short_grid(penalty, grid)
    return split.validate(Model(split.problem, penalty), given, short)
