"""The estimators against scikit-learn's own checks and models."""

import doctest

import numpy as np
import pytest
from pytest import approx
from sklearn.feature_selection import SelectFromModel
from sklearn.linear_model import Lasso, LassoCV, LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, TimeSeriesSplit
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from explorer import cross_validate, estimators, fit
from explorer.estimators import PenalizedClassifier, PenalizedRegressor, PenalizedRegressorCV
from tests.solver.fitting.cases import table

# Their lengths are those of two folds of the prostate data, but each trains on its held-out rows.
LEAKING = [(np.arange(49), np.arange(48)), (np.arange(48, 96), np.arange(48, 97))]


@pytest.mark.parametrize(
    "estimator",
    [
        PenalizedRegressor(),
        PenalizedRegressor("subset", t=2),
        PenalizedRegressor("elastic_net", l1_ratio=0.3),
        PenalizedRegressorCV(),
        PenalizedRegressorCV("ridge", rule="1se"),
        PenalizedClassifier(),
        PenalizedClassifier("ridge"),
    ],
    ids=repr,
)
def test_scikit_learns_checks_pass(estimator):
    assert {result["status"] for result in check_estimator(estimator, on_skip=None)} <= {
        "passed",
        "skipped",
    }


def test_a_search_over_a_pipeline_agrees_with_one_over_the_lasso():
    X, y = table("diabetes.csv")
    ours, theirs = (
        GridSearchCV(
            Pipeline([("scale", StandardScaler()), ("model", model)]),
            {"model__alpha": [0.01, 0.3, 9]},
        ).fit(X, y)
        for model in (PenalizedRegressor(), Lasso(tol=1e-12, max_iter=10**5))
    )
    assert ours.cv_results_["mean_test_score"] == approx(theirs.cv_results_["mean_test_score"])
    assert ours.predict(X) == approx(theirs.predict(X))


def test_one_search_can_span_methods():
    X, y = table("prostate.csv")
    grid = {"method": ["ols", "lasso", "lp", "elastic_net"], "alpha": [0.05], "p": [1]}
    scores = GridSearchCV(PenalizedRegressor(), grid, error_score="raise").fit(X, y).cv_results_
    assert (
        scores["mean_test_score"][1] == scores["mean_test_score"][2] != scores["mean_test_score"][0]
    )


def test_a_budget_reports_the_alpha_that_matches_it():
    X, y = table("prostate.csv")
    budgeted = PenalizedRegressor(t=1).fit(X, y)
    assert PenalizedRegressor(alpha=budgeted.alpha_).fit(X, y).coef_ == approx(budgeted.coef_)


@pytest.mark.parametrize("splitter", [KFold(5), GroupKFold(4)])
def test_tuning_agrees_with_lasso_cv(splitter):
    X, y = table("diabetes.csv")
    alphas, groups = np.geomspace(50, 1e-3, 20), np.arange(len(y)) % 9
    groups = groups if isinstance(splitter, GroupKFold) else None
    ours = PenalizedRegressorCV(alphas=alphas, cv=splitter, standardize=False).fit(X, y, groups)
    splits = list(splitter.split(X, y, groups))
    theirs = LassoCV(alphas=alphas, cv=splits, tol=1e-12, max_iter=10**6).fit(X, y)
    assert ours.alpha_ == approx(theirs.alpha_)
    assert ours.coef_ == approx(theirs.coef_, rel=1e-5)


def test_the_one_standard_error_rule_is_that_of_cross_validate():
    X, y = table("diabetes.csv")
    expected = fit(X, y, "subset", **cross_validate(X, y, "subset", seed=3).best_1se_params)
    assert PenalizedRegressorCV("subset", rule="1se", random_state=3).fit(X, y).coef_ == approx(
        expected.coef
    )


def test_random_state_takes_what_scikit_learn_takes():
    X, y = table("diabetes.csv")
    states = [*(np.random.RandomState(seed) for seed in (1, 1, 2)), None]
    first, again, other, unseeded = (
        PenalizedRegressorCV("ridge", random_state=state).fit(X, y) for state in states
    )
    assert first.alpha_ == again.alpha_ != other.alpha_
    assert unseeded.score(X, y) > 0.45


def test_the_classifier_agrees_with_logistic_regression():
    X, y = table("cancer.csv")
    Z, labels = StandardScaler().fit_transform(X), np.where(y, "benign", "malignant")
    ours = PenalizedClassifier("ridge", alpha=0.02).fit(X, labels)
    theirs = LogisticRegression(C=1 / (2 * 0.02 * len(y)), solver="newton-cholesky", tol=1e-12).fit(
        Z, labels
    )
    assert ours.predict_proba(X) == approx(theirs.predict_proba(Z), abs=1e-9)
    assert list(ours.predict(X)) == list(theirs.predict(Z))


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (PenalizedRegressor(alpha=-1), "alpha must be"),
        (PenalizedRegressor("lars"), "method must be one of"),
        (PenalizedRegressor("lp"), "p must be"),
        (PenalizedRegressorCV(rule="min"), "rule must be"),
        (PenalizedRegressorCV(alphas=[-1]), "alphas must be"),
        (PenalizedRegressorCV(cv=TimeSeriesSplit()), "cv must hold each row out once"),
        (PenalizedRegressorCV(cv=LEAKING), "cv must hold each row"),
        (PenalizedClassifier(), "Unknown label type"),
    ],
)
def test_a_bad_parameter_is_named(estimator, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(*table("prostate.csv"))


def test_the_docstrings_examples_hold():
    result = doctest.testmod(estimators)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    ("estimator", "kept"),
    [
        (PenalizedRegressor(alpha=0.3), [1, 1, 1, 0]),
        (PenalizedRegressor("subset", t=3), [1, 1, 1, 0]),
        (PenalizedRegressor("group", alpha=0.3, groups=[0, 1, 1, 2]), [1, 1, 1, 0]),
        (PenalizedRegressorCV(rule="1se"), [1, 1, 1, 0]),
        # Ridge makes no zeros, so the usual threshold applies: the mean.
        (PenalizedRegressor("ridge", alpha=0.01), [1, 0, 0, 0]),
    ],
)
def test_select_from_model_keeps_what_the_method_keeps(estimator, kept):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 4))
    y = X @ [10, 1, 1, 0] + rng.normal(size=200)
    assert SelectFromModel(estimator).fit(X, y).get_support().tolist() == kept


@pytest.mark.parametrize("kind", [PenalizedRegressor, PenalizedRegressorCV, PenalizedClassifier])
def test_a_one_hot_encoder_s_sparse_output_is_fitted_like_its_dense_one(kind):
    X = np.random.default_rng(0).integers(5, size=(80, 2))
    y = 4 * (X.sum(axis=1) + np.arange(80) % 3 > 4)
    sparse, dense = (
        Pipeline([("code", OneHotEncoder(sparse_output=form)), ("model", kind())]).fit(X, y)
        for form in (True, False)
    )
    assert sparse[-1].coef_ == approx(dense[-1].coef_)
    assert sparse.predict(X) == approx(dense.predict(X))
