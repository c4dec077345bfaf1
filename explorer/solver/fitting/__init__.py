"""Fits to data with any number of features: at one strength, or along a path.

Every solver works on a *stack* of data sets, which is the first axis of its arrays: the training
folds of a cross-validation, bootstrap samples, or simulated data. A single fit is a stack of one.
A *strength* is a penalty λ or a budget t. A *residual correlation* is Xᵀ(y − Xb).
"""

from numpy.typing import ArrayLike

from explorer.solver.fitting import inputs
from explorer.solver.fitting.model import Dataset, Fit, Model, Path
from explorer.solver.penalties import make_penalty


def fit(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lam: float | None = None,
    t: float | None = None,
    groups: ArrayLike | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **parameters: float | None,
) -> Fit:
    """Minimize ‖y − b₀ − Xb‖² + λ·P(b), or the loss alone subject to size(b) ≤ t.

    The penalty applies to the coefficients of features scaled to a standard deviation of 1, unless
    `standardize` is False. With `loss="logistic"` the deviance replaces the sum of squares, and the
    fit gives the log-odds of whichever of y's two labels sorts last.

    Parameters
    ----------
    X : array-like or DataFrame of shape (rows, features)
        Finite numbers, with at least two rows.
    y : array-like of shape (rows,)
        Numbers, or under logistic loss any two labels.
    method : str
        "ols", "ridge", "lasso", "garrote", "subset", "elastic_net", "lp", "adaptive",
        "scad", "mcp" or "group".
    lam, t : float, optional
        The penalty λ or the budget t, from 0 to inf. Give exactly one, and neither for "ols".
        "scad" and "mcp" have no budget form.
    groups : array-like of shape (features,), optional
        A label for each column. Method "group" needs it, and no other takes it.
    loss : {"squared", "logistic"}, default "squared"
        Logistic loss takes "ols", "ridge", "lasso", "elastic_net", "adaptive" and "group".
    standardize : bool, default True
        Whether to divide each feature by its standard deviation (ddof = 0) before penalizing.
    **parameters : float
        The method's own: `p` for "lp", which needs it; `l1_ratio` for "elastic_net"; and `gamma`
        for "adaptive", "scad" and "mcp".

    Returns
    -------
    Fit
        `coef` and `intercept` in the original units; `lam` and `t`, the one given and its match;
        `unique`; `exact`, which says that this is proved to be the global minimum; `notes`; and
        the method `predict`.

    Raises
    ------
    ValueError
        If an argument is bad, or a method is built on an OLS fit that is not unique.

    Examples
    --------
    OLS is (3, 1) here, and the lasso takes λ/(2·rows) = 1.5 from each.

    >>> from explorer import fit
    >>> X = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    >>> y = [4, 2, -2, -4]
    >>> result = fit(X, y, "lasso", lam=12)
    >>> result.coef.round(6), round(result.t, 6)
    (array([1.5, 0. ]), 1.5)
    """
    penalty = make_penalty(method, groups, **parameters)
    grid = inputs.strength(penalty, method, lam, t)
    return Model(Dataset.of(X, y, loss, standardize), penalty).at(grid.values[0], grid.budget)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lams: ArrayLike | None = None,
    ts: ArrayLike | None = None,
    grid: str = "auto",
    groups: ArrayLike | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **parameters: float | None,
) -> Path:
    """`fit` at each of `lams` or of `ts`, in the order given.

    With neither, the grid suits the data and runs from the strongest setting to the weakest. For
    subsets it goes by size.

    Parameters
    ----------
    X, y, method, groups, loss, standardize, **parameters
        As for `fit`.
    lams, ts : array-like of shape (strengths,), optional
        Penalties or budgets, from 0 to inf. Give at most one.
    grid : {"auto", "full", "short"}, default "auto"
        The default grid. "full" has every knot. "short" has 100 λ, down to glmnet's
        `lambda.min.ratio`, and is far quicker on large tables. "auto" is "full" on a small table
        and "short" on a large one. Each answer is as exact on any of them.

    Returns
    -------
    Path
        `lams`, `ts` and `intercepts` with an entry for each strength, and `coefs` with a row for
        each. NaN stands where a `Fit` would have None.

    Examples
    --------
    >>> from explorer import fit_path
    >>> X = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    >>> y = [4, 2, -2, -4]
    >>> fit_path(X, y, "lasso", lams=[24, 8, 0]).coefs.round(6)
    array([[0., 0.],
           [2., 0.],
           [3., 1.]])
    """
    penalty = make_penalty(method, groups, **parameters)
    given = inputs.strengths(penalty, method, lams, ts)
    grid = inputs.grid_name(grid, given)
    model = Model(Dataset.of(X, y, loss, standardize), penalty)
    return model.path(given or model.grid(model.problem.uses_short_grid(penalty, grid)))
