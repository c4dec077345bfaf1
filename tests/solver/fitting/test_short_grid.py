"""The short grid, and the default that chooses between it and the full one."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path, stability
from explorer.estimators import PenalizedRegressorCV
from explorer.solver import progress
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold
from tests import oracle
from tests.solver.fitting.cases import correlated, standardized


def sparse(rows, features, seed=0):
    X = correlated(rows, features, seed, rho=0.2)[0]
    return X, X[:, :3] @ [2, -2, 1] + 1.5 * np.random.default_rng(seed + 1).normal(size=rows)


@pytest.mark.parametrize(("shape", "end"), [((50, 8), 1e-4), ((9, 9), 1e-4), ((20, 900), 1e-2)])
def test_it_runs_from_the_first_empty_fit_to_where_glmnet_ends(shape, end):
    X, y = sparse(*shape)
    highest = np.abs(2 * (y - y.mean()) @ standardized(X)[0]).max()
    path = fit_path(X, y, "lasso", grid="short")
    assert path.lams == approx(np.geomspace(highest, end * highest, 100))
    assert (path.coefs[0].any(), path.coefs[1].any()) == (False, True)


@pytest.mark.usefixtures("with_log_penalty")
@pytest.mark.parametrize(
    "spec", [*oracle.PENALTIES, {"method": "ols"}, {"method": "scad"}], ids=oracle.label
)
def test_every_method_s_folds_follow_its_short_path(spec):
    X, y = sparse(30, 3)
    path, found = (
        fit_path(X, y, **spec, grid="short"),
        cross_validate(X, y, **spec, grid="short", folds=2),
    )
    assert len(path.lams) <= 101
    assert found.lams[: len(path.lams)] == approx(path.lams, nan_ok=True)
    assert fit(X, y, **spec, **found.best_params).coef == approx(path.coefs[found.best], abs=1e-7)


@pytest.mark.parametrize(
    ("shape", "loss", "expected"),
    [
        ((80, 12), "squared", "full"),
        ((40, 900), "squared", "short"),
        ((2000, 30), "logistic", "short"),
    ],
)
def test_the_default_is_full_on_a_small_table_and_short_on_a_large_one(shape, loss, expected):
    X, y = sparse(*shape)
    given = {"y": y > 0 if loss == "logistic" else y, "method": "lasso", "loss": loss}
    lams = {grid: list(fit_path(X, **given, grid=grid).lams) for grid in ("full", "short")}
    assert list(fit_path(X, **given).lams) == lams[expected]
    assert lams["full"] != lams["short"]


def test_its_end_is_chosen_by_the_rows_of_the_training_folds():
    X, y = sparse(200, 190)
    lams = cross_validate(X, y, "lasso").lams
    assert lams == approx(np.geomspace(lams[0], lams[0] / 100, 100))


def test_an_error_that_rises_and_then_falls_further_does_not_stop_them():
    X, y = sparse(900, 190)
    difference = np.random.default_rng(5).normal(size=900)
    X[:, 5] = X[:, 4] + 0.004 * difference
    found = cross_validate(X, y + 1.5 * difference, "lasso", grid="short")
    first = found.mean[:50].argmin()
    assert found.mean[first:].max() > found.mean[first] + found.se[first]
    assert found.mean[found.best] < 0.8 * found.mean[first]


def test_the_estimator_takes_it_and_a_bad_one_is_named():
    X, y = sparse(60, 800)
    expected = fit(X, y, "lasso", **cross_validate(X, y, "lasso", grid="short").best_params)
    assert PenalizedRegressorCV(grid="short").fit(X, y).coef_ == approx(expected.coef)
    with pytest.raises(ValueError, match="grid must be 'auto', 'full' or 'short', not 'long'"):
        fit_path(X, y, "lasso", grid="long")
    with pytest.raises(ValueError, match="chooses the strengths itself"):
        cross_validate(X, y, "lasso", grid="short", lams=[1])


@pytest.mark.parametrize("rule", ["best", "1se"])
@pytest.mark.parametrize(
    ("loss", "shape"), [("squared", (60, 800)), ("squared", (800, 190)), ("logistic", (150, 50))]
)
def test_nested_fits_match_tuning_each_training_set_alone(loss, shape, rule):
    X, y = sparse(*shape)
    y, labels = y > 0 if loss == "logistic" else y, np.arange(len(y)) % 4
    found = out_of_fold(X, y, make_penalty("lasso"), rule, loss=loss, folds=labels, short=True)
    for k in (0, 3):
        kept = labels != k
        own, chosen = (X[kept], y[kept], "lasso"), found.strengths[k] * kept.mean()
        inner = cross_validate(*own, loss=loss, grid="short", folds=labels[kept])
        lams = inner.lams
        assert chosen == approx(lams[inner.best if rule == "best" else inner.best_1se])
        expected = fit(*own, loss=loss, lam=chosen).predict(X[~kept])
        assert found.predictions[~kept] == approx(expected, rel=1e-5)


def test_a_row_s_own_target_never_reaches_its_prediction():
    X, y = sparse(60, 800)
    first, second = (
        out_of_fold(X, v, make_penalty("lasso"), "best", folds=5, short=True)
        for v in (y, y + 50 * (np.arange(60) == 0))
    )
    own = first.fold == first.fold[0]
    assert second.predictions[own] == approx(first.predictions[own], rel=1e-9)
    assert second.predictions[~own] != approx(first.predictions[~own], rel=1e-3)


@pytest.mark.parametrize(
    ("work", "part"),
    [
        (lambda X, y: fit_path(X, y, "lasso", grid="short"), "strength 1 of 100"),
        (lambda X, y: cross_validate(X[:, :4], y, "lp", p=0.5, lams=[9]), "fold 3 of 10"),
        (lambda X, y: cross_validate(X, y, "subset", ts=[1]), "fold 10 of 10"),
        (lambda X, y: out_of_fold(X[:, :4], y, make_penalty("ridge"), "best"), "fold 3 of 10"),
        (lambda X, y: stability(X, y, "lasso", lam=50), "sample 1 of 200"),
    ],
)
def test_long_work_says_how_far_it_is(work, part):
    heard = []
    with progress.reported_to(heard.append):
        work(*sparse(60, 800))
    shares = [each.done for each in heard]
    assert part in [each.part for each in heard]
    assert np.diff(shares).min() > -1e-12
    assert 0.4 < shares[-1] < 1
