"""Answers from other solvers, from print, and worked by hand."""

import json

import numpy as np
import pytest
from pytest import approx

from explorer import fit, fit_path
from tests.solver.fitting.cases import REFERENCE, table

CASES = json.loads((REFERENCE / "fits.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_reference_fits_hold(case):
    X, y = table(case["data"])
    given = {key: case[key] for key in ("lam", "t", "p", "l1_ratio", "loss") if key in case}
    found = fit(X, y, case["method"], **given)
    scale = X.std(ddof=0).to_numpy()
    expected = np.array(case["coef"]) * scale
    assert found.coef * scale == approx(expected, abs=1e-8 * np.abs(expected).max())
    assert list(found.coef == 0) == list(expected == 0)
    assert found.intercept == approx(case["intercept"], rel=1e-7)
    assert found.exact
    assert found.unique


def test_tibshiranis_prostate_table():
    X, y = table("prostate.csv")
    ols = fit(X, y, "ols")
    lasso = fit(X, y, "lasso", t=0.44 * np.abs(ols.coef * X.std(ddof=0)).sum())
    printed = [
        (ols, [0.69, 0.23, -0.15, 0.16, 0.32, -0.15, 0.03, 0.13]),
        (fit(X, y, "subset", t=3), [0.65, 0.25, 0, 0, 0.28, 0, 0, 0]),
        (lasso, [0.56, 0.10, 0, 0, 0.16, 0, 0, 0]),
    ]
    for found, column in printed:
        assert found.coef * X.std().to_numpy() == approx(column, abs=0.005)
        assert list(found.coef == 0) == [value == 0 for value in column]
        assert found.intercept + X.mean() @ found.coef == approx(2.48, abs=0.005)
    assert lasso.lam == approx(35.9698, abs=1e-4)


def test_the_diabetes_path_takes_the_published_twelve_steps():
    path = fit_path(*table("diabetes.csv"), "lasso", grid="full")
    kept = path.coefs != 0
    rows, columns = np.nonzero(kept[1:] != kept[:-1])
    assert list(columns + 1) == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, 7, 7]
    # A feature is zero at the knot where it enters, and at the knot where it leaves.
    knots = path.lams[rows + kept[rows, columns]]
    early = [39921.4665, 37393.5033, 19043.1737, 13290.1245, 5471.6337, 3733.1660]
    late = [2899.8034, 840.1599, 230.3172, 213.9481, 91.7591, 55.1009]
    assert knots == approx(early + late, abs=1e-4)
    assert path.lams[-1] == 0
    assert path.ts[-1] * 442**0.5 == approx(3460, abs=0.05)
    at_1000 = fit(*table("diabetes.csv"), "lasso", t=1000 / 442**0.5)
    assert list(np.flatnonzero(at_1000.coef) + 1) == [3, 4, 7, 9]


def test_the_lasso_is_unique_on_one_row_though_ols_is_not():
    # A row and its mirror image, each over √2, have that row's RSS and no intercept.
    X, y = np.array([[1, 2], [-1, -2]]) / 2**0.5, np.array([5, -5]) / 2**0.5
    lasso, ols = fit(X, y, "lasso", lam=1, standardize=False), fit(X, y, "ols", standardize=False)
    assert list(lasso.coef) == [0, approx(2.375)]
    assert lasso.unique
    assert ols.coef == approx([1, 2])
    assert not ols.unique


@pytest.mark.parametrize("spec", [{"method": "lasso"}, {"method": "elastic_net", "l1_ratio": 1}])
def test_a_coefficient_on_its_threshold_is_exactly_zero(spec):
    X = np.array([[0.5, 0.5, -0.5, -0.5], [0.5, -0.5, 0.5, -0.5]]).T
    assert list(fit(X, [2, 1, -1, -2], **spec, lam=2, standardize=False).coef) == [approx(2), 0]
