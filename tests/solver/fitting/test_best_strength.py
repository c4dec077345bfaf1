"""The default grid finds the best strength, on tables that are built to hide it."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold
from explorer.ui.pages.shared.examples import example_arrays
from tests import oracle
from tests.solver import misleading
from tests.solver.fitting.cases import correlated, standardized
from tests.solver.test_beyond_the_lasso import group_violation


@pytest.mark.parametrize(("seed", "case"), [*enumerate(misleading.CASES)][::2], ids=str)
def test_the_default_grid_does_as_well_as_the_full_one(seed, case):
    assert misleading.ratio(*case, seed) <= 1.02


def difference():
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 200))
    X[:, 1] = X[:, 0] + 0.1 * random.normal(size=300)
    return X, 10 * (X[:, 1] - X[:, 0]) + 0.1 * random.normal(size=300), [0, 1]


def one_large_effect():
    random = np.random.default_rng(1)
    X = random.normal(size=(150, 250))
    return X, X[:, :4] @ [100, 0.6, 0.6, 0.6] + 0.05 * random.normal(size=150), [0, 1, 2, 3]


@pytest.mark.parametrize("table", [difference, one_large_effect])
def test_the_true_features_are_found_and_predict_held_out_rows(table):
    X, y, true = table()
    found = cross_validate(X, y, "lasso")
    assert fit(X, y, "lasso", **found.best_params).coef[true].all()
    assert found.notes == ()
    nested = out_of_fold(X, y, make_penalty("lasso"), "best", folds=5, short=True)
    assert np.std(y - nested.predictions) < 0.3


def test_a_signal_below_the_short_grid_s_end_is_found_though_the_error_rose_before_it():
    X, y = correlated(600, 190)
    gap = np.random.default_rng(1).normal(size=600)
    X[:, 1], y = X[:, 0] + 1e-5 * gap, X[:, 5] + 3 * gap + 0.1 * np.sin(np.arange(600))
    found = cross_validate(X, y, "lasso")
    assert found.mean[:100].argmin() < 70
    assert found.mean[found.best] < 0.01 * found.mean[:100].min()


@pytest.mark.parametrize("shape", [(200, 190), (50, 800)], ids=str)
@pytest.mark.parametrize("spec", [*oracle.FOLDED[:2], {"method": "lp", "p": 0.5}], ids=oracle.label)
def test_a_large_concave_path_is_stationary_and_agrees_with_single_fits(spec, shape):
    X, y = correlated(*shape)
    (Z, scale), n, path = standardized(X), len(y), fit_path(X, y, **spec)
    for lam, b in zip(path.lams[::9], path.coefs[::9] * scale, strict=True):
        gradient, size = 2 * (y - Z @ b) @ Z, np.abs(b)[:, None]

        def cost(m, lam=lam):
            return (
                lam * m[:, 0] ** 0.5 if "p" in spec else oracle.folded_cost(m, lam, **spec, rows=n)
            )

        slope = (cost(size[b != 0] * (1 + 1e-6)) - cost(size[b != 0])) / (1e-6 * size[b != 0, 0])
        assert (gradient * np.sign(b))[b != 0] == approx(slope, abs=1e-4 * lam)
        assert "p" in spec or np.abs(gradient).max() <= lam * (1 + 1e-8)
    assert fit(X, y, **spec, lam=path.lams[60]).coef == approx(path.coefs[60], abs=1e-7)


def test_a_group_budget_is_met_where_more_groups_try_to_enter_than_there_are_rows():
    X, y, _ = example_arrays("mice")
    given = {"t": 13.85, "standardize": False}
    found, lasso = fit(X, y, "group", groups=range(120), **given), fit(X, y, "lasso", **given)
    assert (found.exact, found.lam) == (True, approx(lasso.lam))
    assert found.coef == approx(lasso.coef, abs=1e-6)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
@pytest.mark.parametrize("shape", [(200, 190), (50, 800)], ids=str)
def test_a_large_group_path_is_optimal(shape, loss):
    X, y = correlated(*shape)
    y = y if loss == "squared" else 1.0 * (y > np.median(y))
    groups = np.random.default_rng(0).integers(shape[1] // 4, size=shape[1])
    options = {"groups": groups, "loss": loss, "standardize": True}
    path = fit_path(X, y, "group", **options)
    for k in range(0, 100, 9):
        assert (
            group_violation(X, y, path.coefs[k], path.intercepts[k], path.lams[k], **options) < 1e-8
        )
