"""Convex fits meet their optimality conditions, however awkward the data."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path
from tests import oracle
from tests.solver.fitting.cases import (
    AWKWARD,
    awkward,
    correlated,
    least_squares,
    standardized,
    violation,
)
from tests.solver.fitting.test_validation import by_hand

CONVEX = [spec for spec in oracle.PENALTIES if oracle.is_convex(spec)]
INDEPENDENT = ["plain", "ties", "scales", "constant", "collinear"]
CASES = [
    pytest.param(spec, kind, id=f"{oracle.label(spec)}-{kind}")
    for spec in CONVEX
    for kind in (INDEPENDENT if spec["method"] in ("garrote", "adaptive") else AWKWARD)
]


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("spec", "kind"), CASES)
def test_both_forms_are_optimal_and_agree(spec, kind, standardize):
    X, y = awkward(kind)
    path = fit_path(X, y, **spec, standardize=standardize)
    assert (np.diff(path.lams) < 0).all()
    for lam, coef, intercept in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert violation(X, y, coef, intercept, lam, spec, standardize) < 1e-8

    Z, scale = standardized(X, standardize)
    for row in (len(path.lams) // 4, 3 * len(path.lams) // 4):
        for given in ({"lam": path.lams[row]}, {"t": path.ts[row]}):
            found = fit(X, y, **spec, **given, standardize=standardize)
            assert found.exact
            assert violation(X, y, found.coef, found.intercept, found.lam, spec, standardize) < 1e-8
            assert Z @ (found.coef * scale) == approx(Z @ (path.coefs[row] * scale), abs=1e-5)
            size = oracle.size(found.coef * scale, least_squares(Z, y), **spec)
            assert size == approx(found.t, rel=1e-6)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("kind", ["copies", "dependent", "wide", "very wide"])
def test_ols_that_is_not_unique_has_the_least_norm(kind, standardize):
    X, y = awkward(kind)
    Z, scale = standardized(X, standardize)
    found = fit(X, y, "ols", standardize=standardize)
    assert found.coef * scale == approx(np.linalg.pinv(Z, 1e-10) @ y, abs=1e-9)
    assert not found.unique
    assert "minimum-norm" in found.notes[0]


@pytest.mark.parametrize("spec", [{"method": "ols"}, {"method": "ridge", "lam": 1e-20}])
def test_column_scales_do_not_cost_digits(spec):
    X, y = correlated(40, 4)
    factors = np.array([1e-7, 1, 1e7, 1e3])
    scaled = fit(X * factors, y, **spec, standardize=False)
    assert scaled.coef * factors == approx(least_squares(X - X.mean(axis=0), y), rel=1e-6)


def test_a_large_mean_does_not_cost_digits():
    X, y = correlated(5000, 4)
    X = (X * 1024).round()
    assert fit(X + 2.0**40, y, "lasso", lam=9).coef == approx(fit(X, y, "lasso", lam=9).coef, 1e-11)


@pytest.mark.parametrize("apart", [1e-5, 1e-7, 1e-8, 1e-10])
def test_the_lasso_path_stays_optimal_among_near_copies(apart):
    for seed in range(6):
        X, y = correlated(32, 6, seed)
        X = np.column_stack([X, X[:, :2] + apart * correlated(32, 2, seed + 9)[0]])
        path = fit_path(X, y, "lasso")
        for lam, *answer in zip(path.lams[:-1], path.coefs, path.intercepts, strict=False):
            assert violation(X, y, *answer, lam, {"method": "lasso"}) < 1e-8


@pytest.mark.parametrize("p", [50, 1000, 1e6])
def test_a_large_p_approaches_the_max_norm(p):
    X, y = correlated(40, 5)
    found = fit(X, 100 * y, "lp", p=p, t=30)
    assert found.exact
    assert found.coef == approx(fit(X, 100 * y, "lp", p=np.inf, t=30).coef, abs=200 / p)
    assert fit_path(X, 100 * y, "lp", p=p).coefs[-1] == approx(fit(X, 100 * y, "ols").coef)


def test_the_lasso_gives_copied_columns_to_the_earliest_and_says_so():
    X, y = awkward("copies")
    found = fit(X, y, "lasso", lam=3)
    assert found.coef == approx([*fit(X[:, :7], y, "lasso", lam=3).coef, 0, 0, 0])
    assert not found.coef[7:].any()
    assert not found.unique
    assert "not unique" in found.notes[0]
    assert fit(X, y, "elastic_net", lam=3).unique


def test_copies_that_the_answer_does_not_depend_on_leave_it_unique():
    X, y = correlated(30, 4)
    path = fit_path(X, y, "lasso")
    unused = int(np.flatnonzero(path.coefs[5] == 0)[0])
    assert fit(np.column_stack([X, X[:, unused]]), y, "lasso", lam=path.lams[5]).unique
    # Copies on a face of the cube cannot trade weight, but those inside it can.
    copied = np.column_stack([X, X[:, 0]])
    assert fit(copied, y, "lp", p=np.inf, t=0.01).unique
    assert not fit(np.column_stack([X, X[:, unused]]), y, "lp", p=np.inf, lam=1e-3).unique


@pytest.mark.parametrize(
    "spec", [{"method": "garrote"}, {"method": "adaptive", "gamma": 2}], ids=oracle.label
)
def test_a_path_stays_optimal_when_one_weight_is_huge(spec):
    for seed in range(40):
        X, noise = correlated(40, 4, seed)
        Z = standardized(X)[0]
        y = Z @ [3, -2, 1, 1e-4] + noise - Z @ least_squares(Z, noise)
        path = fit_path(X, y, **spec)
        for lam, *answer in list(zip(path.lams, path.coefs, path.intercepts, strict=True))[::9]:
            assert violation(X, y, *answer, lam, spec) < 1e-8


def test_a_constant_column_does_not_count_in_its_group_s_size():
    X, y = np.array([[1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0]]), [4, 2, -2, -4]
    found = fit(X, y, "group", groups=[0, 1, 0], lam=8)
    assert (*found.coef, found.t) == approx([2, 0, 0, 2])
    assert fit(X, y, "group", groups=[0, 1, 0], t=2).lam == approx(8)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_a_column_that_is_constant_in_one_fold_does_not_count_there(loss):
    X, y = correlated(60, 3)
    labels = np.arange(60) % 3
    X[labels > 0, 2], y = 0, 1.0 * (y > 0)
    options = {"method": "group", "groups": [0, 1, 0], "loss": loss}
    assert cross_validate(X, y, lams=[4], folds=labels, **options).mean[0] == approx(
        by_hand(X, y, labels, lam=4, **options)[0]
    )
    training = X[labels > 0], y[labels > 0]
    assert fit(*training, lam=4, **options).coef[:2] == approx(
        fit(training[0][:, :2], training[1], "lasso", lam=4, loss=loss).coef
    )
