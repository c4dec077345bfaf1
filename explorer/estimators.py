"""The fitting functions as scikit-learn estimators, for pipelines and searches.

Their strength is `alpha` = λ/(2n), which means the same at any number of rows n. For the lasso
with `standardize=False` it is scikit-learn's own `alpha`. By default the features are standardized
first, as by a `StandardScaler` before scikit-learn's `Lasso`.
"""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.model_selection import check_cv
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from explorer.solver import arguments
from explorer.solver.arrays import Array, Index
from explorer.solver.fitting import inputs
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.logistic.deviance import probability
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.penalty import Grouped, Penalty
from explorer.solver.validation.cross_validation import Folds
from explorer.text import InputError, ntr, tr

__all__ = ["PenalizedClassifier", "PenalizedRegressor", "PenalizedRegressorCV"]


class _Penalized(BaseEstimator):  # type: ignore[misc]
    @property
    def penalty(self) -> str:
        """It is "l1" if the method makes exact zeros, so `SelectFromModel` keeps the non-zeros."""
        try:
            penalty = self._penalty()
        except InputError as error:
            # As on any estimator, a bad parameter is for `fit` to refuse.
            raise AttributeError(str(error)) from error
        selects = penalty.threshold(1.0) > 0 if penalty.coordinatewise else False
        return "l1" if selects or isinstance(penalty, Grouped) else "l2"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _validated(self, X: ArrayLike, y: ArrayLike, **checks: bool) -> tuple[Array, Array]:
        """Centring fills in a sparse table's zeros, so it is made dense."""
        rows, target = validate_data(
            self, X, y, accept_sparse="csr", dtype=np.float64, ensure_min_samples=2, **checks
        )
        return rows if isinstance(rows, np.ndarray) else rows.toarray(), target

    def _penalty(self) -> Penalty:
        """Another method's parameters are ignored, so that one search can span several methods."""
        kind = methods().get(self.method) if isinstance(self.method, str) else None
        names = kind.parameters if kind else ()
        groups = self.groups if kind and issubclass(kind, Grouped) else None
        return make_penalty(self.method, groups, **{n: getattr(self, n, None) for n in names})

    def _named(self, dataset: Dataset) -> Dataset:
        if hasattr(self, "feature_names_in_"):
            dataset.names = tuple(self.feature_names_in_)
        return dataset

    def _strength(self, penalty: Penalty, rows: int) -> tuple[float, bool]:
        """λ or t, and whether it is t."""
        if not penalty.penalizes:
            return 0.0, False
        if self.t is not None:
            return arguments.between("t", self.t, 0, np.inf), True
        return 2 * rows * arguments.between("alpha", self.alpha, 0, np.inf), False

    def _keep(self, model: Model, strength: float, budget: bool) -> None:
        found = model.at(strength, budget)
        self.coef_: Array = found.coef
        self.intercept_: Any = found.intercept
        self.alpha_ = None if found.lam is None else found.lam / (2 * model.problem.rows)
        self.t_, self.notes_ = found.t, found.notes

    def _scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        rows = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return np.asarray(rows @ self.coef_.ravel() + self.intercept_)


class PenalizedRegressor(RegressorMixin, _Penalized):  # type: ignore[misc]
    """Minimize ‖y − b₀ − Xb‖²/(2n) + alpha·P(b), or the loss alone subject to size(b) ≤ t.

    Parameters
    ----------
    method : str, default "lasso"
        As for `explorer.fit`.
    alpha : float, default 1
        λ/(2n), from 0 to inf.
    t : float, optional
        A budget, which takes the place of `alpha`. Method "ols" ignores both.
    p, l1_ratio, gamma, groups : optional
        As for `explorer.fit`, but ignored by the methods that do not take them.
    standardize : bool, default True
        Whether the penalty applies to features scaled to a standard deviation of 1.

    Attributes
    ----------
    coef_ : ndarray of shape (features,)
    intercept_ : float
        In the original units.
    alpha_, t_ : float or None
        The strength in both forms.
    notes_ : tuple of str
        The fit's notes.

    Examples
    --------
    >>> from explorer.estimators import PenalizedRegressor
    >>> X = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    >>> PenalizedRegressor(alpha=1.5).fit(X, [4, 2, -2, -4]).coef_.round(6)
    array([1.5, 0. ])
    """

    def __init__(
        self,
        method: str = "lasso",
        *,
        alpha: float = 1.0,
        t: float | None = None,
        p: float | None = None,
        l1_ratio: float | None = None,
        gamma: float | None = None,
        groups: ArrayLike | None = None,
        standardize: bool = True,
    ) -> None:
        self.method, self.alpha, self.t = method, alpha, t
        self.p, self.l1_ratio, self.gamma = p, l1_ratio, gamma
        self.groups, self.standardize = groups, standardize

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to the rows of X, and return this estimator."""
        X, y = self._validated(X, y, y_numeric=True)
        penalty, dataset = (
            self._penalty(),
            self._named(Dataset.of(X, y, "squared", self.standardize)),
        )
        self._keep(Model(dataset, penalty), *self._strength(penalty, dataset.rows))
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The fitted value of each row."""
        return self._scores(X)


class PenalizedRegressorCV(RegressorMixin, _Penalized):  # type: ignore[misc]
    """`PenalizedRegressor`, with its strength chosen as `explorer.cross_validate` does.

    Parameters
    ----------
    method, p, l1_ratio, gamma, groups, standardize
        As for `PenalizedRegressor`.
    alphas, ts : array-like, optional
        The candidates, in at most one of the two forms. By default they suit the data.
    grid : {"auto", "full", "short"}, default "auto"
        The default candidates, as for `explorer.cross_validate`.
    cv : int, splitter or iterable of splits, default 10
        A count of shuffled folds, capped at the number of rows. Otherwise the splits must hold
        each row out once and train on all the others, as `KFold` and `GroupKFold` do.
    rule : {"best", "1se"}, default "best"
        Take the least held-out error, or the strongest setting within a standard error of it.
    random_state : int, RandomState or None, default 0
        Fixes how a count of folds is dealt out. An int is `cross_validate`'s `seed`.

    Attributes
    ----------
    coef_, intercept_, alpha_, t_, notes_
        As for `PenalizedRegressor`, at the chosen strength. The notes include the validation's.

    Examples
    --------
    >>> import numpy as np
    >>> from explorer.estimators import PenalizedRegressorCV
    >>> X = np.random.default_rng(0).normal(size=(100, 4))
    >>> y = 2 * X[:, 0] - X[:, 2] + np.sin(np.arange(100))
    >>> PenalizedRegressorCV("subset", rule="1se").fit(X, y).t_
    2.0
    """

    def __init__(
        self,
        method: str = "lasso",
        *,
        alphas: ArrayLike | None = None,
        ts: ArrayLike | None = None,
        grid: str = "auto",
        cv: Any = 10,
        rule: str = "best",
        p: float | None = None,
        l1_ratio: float | None = None,
        gamma: float | None = None,
        groups: ArrayLike | None = None,
        standardize: bool = True,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.method, self.alphas, self.ts, self.cv, self.rule = method, alphas, ts, cv, rule
        self.p, self.l1_ratio, self.gamma = p, l1_ratio, gamma
        self.groups, self.standardize = groups, standardize
        self.random_state, self.grid = random_state, grid

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Choose the strength and fit to all the rows. These `groups`, of rows, go to `cv`."""
        rows, y = self._validated(X, y, y_numeric=True)
        if self.rule not in ("best", "1se"):
            raise arguments.refusal("rule", self.rule, tr("'best' or '1se'"))
        penalty, seed = self._penalty(), self._seed()
        folds = Folds(rows, y, "squared", self.standardize, self._folds(rows, y, groups), seed)
        model = Model(self._named(folds.problem), penalty)
        given = self._grid(len(rows)) if penalty.penalizes else None
        short = folds.problem.uses_short_grid(penalty, inputs.grid_name(self.grid, given))
        found = folds.validate(model, given, short)
        chosen = found.best if self.rule == "best" else found.best_1se
        self._keep(model, found.grid.values[chosen], found.grid.budget)
        self.notes_ += found.notes
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The fitted value of each row."""
        return self._scores(X)

    def _grid(self, rows: int) -> Grid | None:
        if self.alphas is not None and self.ts is not None:
            raise InputError(tr("Give at most one of alphas (the penalties) and ts (the budgets)."))
        if self.ts is not None:
            return Grid(inputs.strength_list("ts", self.ts), budget=True)
        return (
            None
            if self.alphas is None
            else Grid(2 * rows * inputs.strength_list("alphas", self.alphas))
        )

    def _seed(self) -> int:
        if self.random_state is None or isinstance(self.random_state, np.random.RandomState):
            return int(check_random_state(self.random_state).randint(2**31 - 1))
        return arguments.whole("random_state", self.random_state, 0, 2**63 - 1)

    def _folds(self, X: Array, y: ArrayLike, groups: ArrayLike | None) -> int | Index:
        if isinstance(self.cv, Integral) and groups is None:
            return min(arguments.whole("cv", self.cv, 2, 10**9), len(X))
        if isinstance(self.cv, Integral):
            raise InputError(
                tr("groups needs a splitter that uses them as cv, such as GroupKFold.")
            )
        labels, times_held = np.zeros(len(X), dtype=np.intp), np.zeros(len(X))
        complete = True
        for fold, (training, held) in enumerate(check_cv(self.cv).split(X, y, groups)):
            labels[held] = fold
            times_held[held] += 1
            complete &= np.array_equal(np.sort([*training, *held]), np.arange(len(X)))
        if not (complete and (times_held == 1).all()):
            raise InputError(
                tr(
                    "cv must hold each row out once, and train on all the others. "
                    "For other splits, use GridSearchCV."
                )
            )
        return labels


class PenalizedClassifier(ClassifierMixin, _Penalized):  # type: ignore[misc]
    """Two-class logistic regression: minimize −log-likelihood/n + alpha·P(b).

    Parameters
    ----------
    method : {"lasso", "ridge", "elastic_net", "adaptive", "group", "ols"}, default "lasso"
        "ols" is the unpenalized fit.
    alpha : float, default 0.01
        λ/(2n), from 0 to inf. From 0.5 on, the standardized lasso keeps no feature.
    t, p, l1_ratio, gamma, groups, standardize
        As for `PenalizedRegressor`.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
    coef_ : ndarray of shape (1, features)
    intercept_ : ndarray of shape (1,)
        The log-odds of `classes_[1]`, in the original units.
    alpha_, t_, notes_
        As for `PenalizedRegressor`.

    Examples
    --------
    >>> from explorer.estimators import PenalizedClassifier
    >>> model = PenalizedClassifier().fit([[1], [2], [3], [4]], ["no", "no", "yes", "yes"])
    >>> model.predict([[0], [5]]).tolist()
    ['no', 'yes']
    """

    def __init__(
        self,
        method: str = "lasso",
        *,
        alpha: float = 0.01,
        t: float | None = None,
        p: float | None = None,
        l1_ratio: float | None = None,
        gamma: float | None = None,
        groups: ArrayLike | None = None,
        standardize: bool = True,
    ) -> None:
        self.method, self.alpha, self.t = method, alpha, t
        self.p, self.l1_ratio, self.gamma = p, l1_ratio, gamma
        self.groups, self.standardize = groups, standardize

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to the rows of X, and return this estimator."""
        X, y = self._validated(X, y)
        check_classification_targets(y)
        classes = np.unique(y)
        if len(classes) != 2:
            raise InputError(
                ntr(
                    "Only binary classification is supported, but y holds {count} class.",
                    "Only binary classification is supported, but y holds {count} classes.",
                    len(classes),
                )
            )
        penalty, dataset = (
            self._penalty(),
            self._named(Dataset.of(X, y, "logistic", self.standardize)),
        )
        self._keep(Model(dataset, penalty), *self._strength(penalty, dataset.rows))
        self.classes_, self.coef_, self.intercept_ = (
            classes,
            self.coef_[None],
            np.array([self.intercept_]),
        )
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Each row's log-odds of `classes_[1]`."""
        return self._scores(X)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each row's probability of each class."""
        scores = self._scores(X)
        return probability(np.column_stack([-scores, scores]))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Each row's likelier class."""
        positive = self._scores(X) > 0
        return np.asarray(self.classes_[positive.astype(np.intp)])
