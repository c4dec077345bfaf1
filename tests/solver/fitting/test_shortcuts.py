"""Each shortcut gives the answer of the long way round, or stands aside."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path
from explorer.solver.fitting.core.moments import Moments, is_wide
from explorer.solver.fitting.homotopy.lasso import diamond_knots
from explorer.solver.fitting.subset import branch_and_bound as branch
from explorer.solver.fitting.subset import solver as subsets
from tests.solver.fitting.cases import AWKWARD, awkward, correlated, violation


@pytest.fixture(scope="module")
def tall():
    return correlated(50_000, 20)


def equal_effects(features):
    X, _ = correlated(200, features)
    return X, X.sum(axis=1) + np.random.default_rng(1).normal(size=len(X))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("mean", [0, 5, 9.9, 30, 1e6])
def test_a_tall_table_keeps_its_digits_whatever_its_means(tall, mean, order):
    X, y = np.asarray(tall[0] + mean, order=order), tall[1] + 1e4
    table = np.column_stack([X, y])
    moments = Moments.of(X[None], y[None], wide=False)
    assert moments.mean[0] == approx(table.mean(axis=0), rel=1e-12, abs=1e-12)
    assert moments.table[0] / len(y) == approx(np.cov(table.T, ddof=0), abs=1e-11)
    found = fit(X, y, "lasso", lam=100)
    assert violation(X, y, found.coef, found.intercept, 100, {"method": "lasso"}) < 1e-8


def test_dependent_and_constant_columns_are_seen_in_a_tall_table(tall):
    X, y = tall[0] + 5, tall[1]
    assert not fit(np.column_stack([X, X[:, 0] - X[:, 1] / 3]), y, "ols").unique
    assert fit(np.column_stack([X, np.full(len(y), 0.1)]), y, "ols").coef[-1] == 0


def test_rows_that_the_sample_misses_still_count(tall):
    X, y = tall[0] + 5, tall[1]
    X[1, :2] = 1e5
    centred = Moments.of(X[None], y[None], False, np.arange(len(y)))
    assert np.array_equal(Moments.of(X[None], y[None], False).table, centred.table)
    X[1, 3] = np.nan
    with pytest.raises(ValueError, match=r"X\[1, 3\] is nan"):
        fit(X, y, "ols")


@pytest.mark.parametrize("kind", [*AWKWARD, "many drops"])
def test_a_lone_path_has_the_knots_of_one_in_a_stack(kind):
    X, y = correlated(60, 150, rho=0.8) if kind == "many drops" else awkward(kind)
    moments = Moments.of(X[None], y[None], is_wide(*X.shape))
    paths = []
    for copies in (1, 2):
        squares = Moments.stacked([moments] * copies).squares(True)[0]
        paths.append(diamond_knots(squares, *[np.ones_like(squares.xy)] * 2))
    (lams, coefs), (stacked_lams, stacked_coefs) = paths
    assert lams[0] == approx(stacked_lams[0], rel=1e-6)
    assert coefs[0] == approx(stacked_coefs[0], rel=1e-6, abs=1e-8)
    assert np.array_equal(coefs[0] == 0, stacked_coefs[0] == 0)


@pytest.mark.parametrize("kind", ["plain", "dependent", "near copies"])
def test_trying_every_leaf_agrees_with_bounding_them(kind, monkeypatch):
    X, y = equal_effects(17)
    if kind == "dependent":
        X[:, 3], X[:, 5] = 1, X[:, 6] + X[:, 7]
    elif kind == "near copies":
        X[:, 5] = X[:, 6] + 1e-3 * X[:, 5]
    monkeypatch.setattr(branch, "_PATIENCE", 1e3)
    tried = fit_path(X, y, "subset")
    monkeypatch.setattr(branch, "_FEW_OPEN", 0)
    bounded = fit_path(X, y, "subset")
    assert tried.coefs @ X.T == approx(bounded.coefs @ X.T, abs=1e-6)


def test_only_the_folds_searches_are_cut_short(monkeypatch):
    X, y = equal_effects(22)
    monkeypatch.setattr(subsets, "_WORK", 1e5)
    monkeypatch.setattr(subsets, "_FOLDS_WORK", 1e5)
    monkeypatch.setattr(subsets, "_BRIEF", 1e4)
    run, proved = branch.Search.run, {}

    def watched(search, limit):
        sizes = run(search, limit)
        proved[len(sizes)] = (sizes | ~search.wanted).all() and search.wanted[:, 11].all()
        return sizes

    monkeypatch.setattr(branch.Search, "run", watched)
    assert np.isfinite(cross_validate(X, y, "subset", folds=5).mean).all()
    assert proved == {5: False, 1: True}
