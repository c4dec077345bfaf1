"""Digits kept on tables that cross-products would spoil, against exact rational arithmetic."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path
from tests.solver.fitting.cases import correlated, standardized, violation

YEARS = np.arange(1990.0, 2021)
POWERS = YEARS[:, None] ** np.arange(1, 5)
QUARTIC = (YEARS - 2005) ** 4 + 3375 * (YEARS - 2005)
WAMPLER = np.arange(21.0)[:, None] ** np.arange(1, 6)
I = np.arange(30)  # noqa: E741
A, B, C, D = I % 7, I * I % 11, I * 3 % 13, I * 5 % 17


def rational(X, y, ridge=None, linear=None):
    """The b that solves (XᵀX + diag(ridge))b = Xᵀy − linear on centred columns, and its RSS."""
    table = np.array([[Fraction(v) for v in row] for row in np.column_stack([X, y]).tolist()])
    table = table - table.sum(axis=0) / len(table)
    system, width = (table.T @ table)[:-1], X.shape[1]
    for j in range(width):
        system[j, j] += Fraction(0 if ridge is None else ridge[j])
        system[j, -1] -= Fraction(0 if linear is None else linear[j])
    for j in range(width):
        row = system[j] / system[j, j]
        system = system - np.outer(system[:, j], row)
        system[j] = row
    residual = table[:, -1] - table[:, :-1] @ system[:, -1]
    return system[:, -1].astype(float), float(residual @ residual)


def polynomial(degree, start, noise):
    x = np.linspace(start, start + 4, 40)
    X = x[:, None] ** np.arange(1, degree + 1)
    return X, X.sum(axis=1) + noise * np.sin(7 * np.arange(40))


TABLES = {
    "years": (POWERS, QUARTIC),
    "noisy years": (POWERS, QUARTIC + 500 * np.sin(YEARS)),
    "Wampler": (WAMPLER, 1 + WAMPLER.sum(axis=1)),
    "degree 3": polynomial(3, 0, 1),
    "degree 7": polynomial(7, 1, 0.1),
    "degree 10": polynomial(10, -8, 1e5),
}


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("name", TABLES)
def test_ols_is_within_a_digit_of_lstsq(name, standardize):
    X, y = TABLES[name]
    truth, (Z, scale) = rational(X, y)[0], standardized(X)
    peer = np.linalg.lstsq(Z, y - y.mean())[0] / scale
    found = fit(X, y, "ols", standardize=standardize)
    assert np.abs(found.coef / truth - 1).max() <= 10 * np.abs(peer / truth - 1).max()
    assert found.unique
    assert found.exact


def test_the_quartic_in_years_has_a_last_coefficient_of_one():
    assert fit(POWERS, QUARTIC, "ols").coef[-1] == approx(1, rel=1e-6)
    # Tall enough to be read in blocks, and pooled from its folds.
    X, y = np.tile(POWERS, (100, 1)), np.tile(QUARTIC, 100)
    assert fit(X, y, "ols").coef[-1] == approx(1, rel=1e-6)
    assert cross_validate(X, y, "ols").mean[0] < 1e-10 * y.var()


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("lam", [1e-18, 1e-12, 1e-6, 1])
def test_ridge_keeps_its_digits(lam, standardize):
    X, y = TABLES["noisy years"]
    truth = rational(X, y, ridge=lam * (X.var(axis=0) if standardize else np.ones(4)))[0]
    found = fit(X, y, "ridge", lam=lam, standardize=standardize)
    assert found.coef == approx(truth, rel=1e-5)
    assert found.exact


@pytest.mark.parametrize(("method", "lam"), [("lasso", 1e-6), ("garrote", 1e8)])
def test_paths_keep_their_digits(method, lam):
    X, y = TABLES["noisy years"]
    ols = rational(X, y)[0]
    weights = np.sign(ols) * X.std(axis=0) if method == "lasso" else 1 / ols
    truth = rational(X, y, linear=lam / 2 * weights)[0]
    assert list(np.sign(truth)) == list(np.sign(ols))
    assert truth != approx(ols, rel=1e-3)
    assert fit(X, y, method, lam=lam).coef == approx(truth, rel=1e-5)


@pytest.mark.parametrize("name", ["noisy years", "Wampler", "degree 7"])
def test_best_subset_of_powers(name):
    X, y = TABLES[name]
    for size in range(1, X.shape[1]):
        fits = {c: rational(X[:, c], y) for c in combinations(range(X.shape[1]), size)}
        best = min(fits, key=lambda columns: fits[columns][1])
        found = fit(X, y, "subset", t=size)
        assert tuple(np.flatnonzero(found.coef)) == best
        assert found.coef[list(best)] == approx(fits[best][0], rel=1e-6)


def test_a_solver_that_cannot_resolve_the_columns_does_not_claim_to():
    X, y = TABLES["noisy years"]
    assert not fit(X, y, "elastic_net", lam=1e-20).exact
    assert fit(X, y, "elastic_net", lam=10).exact


def test_logistic_regression_does_not_depend_on_the_origin_of_a_polynomial():
    years = np.tile(YEARS, 8)
    y = np.random.default_rng(0).random(len(years)) < 0.5 + 0.3 * np.sin(years / 4)
    raw, centred = ((years - origin)[:, None] ** np.arange(1, 5) for origin in (0, 2005))
    found, expected = fit(raw, y, "ols", loss="logistic"), fit(centred, y, "ols", loss="logistic")
    assert found.coef[-1] == approx(expected.coef[-1], rel=1e-5)


@pytest.mark.parametrize("method", ["lasso", "garrote", "subset", "ols"])
def test_an_exact_blend_keeps_only_its_own_features_and_is_pointed_out(method):
    X, y = np.column_stack([A, B, C, D]), A + B
    found = fit(X, y, method, **cross_validate(X, y, method).best_1se_params)
    assert list(found.coef) == [approx(1), approx(1), 0, 0]
    assert any("exact blend" in note for note in found.notes)


def test_a_close_fit_or_a_short_table_is_no_exact_blend():
    X = np.column_stack([A, B, C, D])
    close = fit(X, A + B + 1e-9 * np.sin(I), "ols")
    assert close.coef.all()
    assert close.notes == fit(*correlated(5, 4), "ols").notes == ()


@pytest.fixture(scope="module")
def tall():
    return correlated(20_000, 20)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("mean", [0, 5, 1e6])
def test_a_tall_table_keeps_its_digits_whatever_its_means(tall, mean, order):
    X, y = np.asarray(tall[0] + mean, order=order), tall[1] + 1e4
    expected = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    assert fit(X, y, "ols").coef == approx(expected, abs=1e-11)
    found = fit(X, y, "lasso", lam=100)
    assert violation(X, y, found.coef, found.intercept, 100, {"method": "lasso"}) < 1e-8


@pytest.mark.parametrize("mean", [5, 1e6])
def test_dependent_and_constant_columns_are_seen_in_a_tall_table(tall, mean):
    X, y = tall[0] + mean, tall[1]
    assert not fit(np.column_stack([X, X[:, 0] - X[:, 1] / 3]), y, "ols").unique
    assert fit(np.column_stack([X, np.full(len(y), 0.1)]), y, "ols").coef[-1] == 0


def test_one_row_far_out_in_two_columns_costs_no_digits(tall):
    X, y = tall[0] + 5, tall[1]
    X[1, :2] = 1e7
    expected = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    assert fit(X, y, "ols").coef == approx(expected, rel=1e-8)
    X[1, 3] = np.nan
    with pytest.raises(ValueError, match=r"X\[1, 3\] is nan"):
        fit(X, y, "ols")


@pytest.mark.parametrize("shape", [(230, 220), (210, 220), (260, 220)])
def test_ridge_on_a_large_nearly_square_table(shape):
    X, y = correlated(*shape, rho=0.9)
    (Z, scale), lams = standardized(X), [1e-8, 1, 1e4]
    left, singular, axes = np.linalg.svd(Z, full_matrices=False)
    for lam, coef in zip(lams, fit_path(X, y, "ridge", lams=lams).coefs, strict=True):
        expected = (singular / (singular**2 + lam) * ((y - y.mean()) @ left)) @ axes
        assert coef * scale == approx(expected, abs=1e-10)


def test_a_wide_path_with_many_drops_is_optimal_at_every_knot():
    X, y = correlated(60, 150, rho=0.8)
    path = fit_path(X, y, "lasso")
    assert ((path.coefs[:-1] != 0) & (path.coefs[1:] == 0)).sum() > 10
    for lam, *answer in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert violation(X, y, *answer, lam, {"method": "lasso"}) < 1e-12


@pytest.mark.parametrize("seed", range(3))
def test_a_path_passes_over_columns_that_nearly_dependent_ones_span(seed):
    # Ten distinct rows, three times each: no tenth column can be independent, however it looks.
    rng = np.random.default_rng(seed)
    X = np.tile(rng.normal(size=(10, 1)) + 1e-6 * rng.normal(size=(10, 40)), (3, 1))
    X[:, :20] = X[:, 20:] + 1e6 * (X[:, 20:] - X[:, -1:])
    y = rng.normal(size=30)
    found = fit(X, y, "lasso", lam=1e-12)
    assert np.count_nonzero(found.coef) == 9
    assert found.predict(X[:10]) == approx(y.reshape(3, 10).mean(axis=0), abs=1e-6)
