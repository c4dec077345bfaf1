"""The adaptive lasso, SCAD, MCP and the group lasso, against reference answers and brute force."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from explorer import cross_validate, fit, fit_path, shrink, solve_plane, stability
from explorer.estimators import PenalizedClassifier, PenalizedRegressor
from explorer.text import InputError
from tests import oracle
from tests.solver.fitting.cases import AWKWARD, REFERENCE, awkward, correlated, standardized, table
from tests.solver.fitting.test_validation import by_hand
from tests.solver.plane.test_properties import hundredths, lams, points, shapes

CASES = json.loads((REFERENCE / "penalties.json").read_text())
every_folded = pytest.mark.parametrize("spec", oracle.FOLDED, ids=oracle.label)


@pytest.mark.parametrize("case", CASES["plane"])
def test_the_reference_planes_hold(case):
    coef = solve_plane(**case["given"]).coef
    assert coef == approx(case["coef"], abs=1e-6)
    assert list(coef == 0) == [value == 0 for value in case["coef"]]


@pytest.mark.parametrize("case", CASES["fits"], ids=lambda case: str(case["given"]))
def test_the_reference_fits_hold(case):
    X, y = table(case["data"])
    found = fit(X[case["features"]], y, **case["given"])
    assert found.coef == approx(case["coef"], abs=1e-6)
    assert list(found.coef == 0) == [value == 0 for value in case["coef"]]
    assert found.exact
    assert found.unique


def test_the_worked_values():
    mapped = [float(shrink(2.5, method, lam=2)) for method in ("adaptive", "mcp", "scad")]
    assert mapped == approx([2.1, 2.25, 1.794118])
    assert shrink([-9.1, 7.3], "scad", lam=2).tolist() == [-9.1, 7.3]


@every_folded
@given(ols=points, shape=shapes, lam=lams)
def test_no_grid_point_beats_a_folded_answer(spec, ols, shape, lam):
    def objective(b):
        return oracle.loss(b, ols, **shape) + oracle.folded_cost(b, lam, **spec)

    found = solve_plane(ols, **spec, **shape, lam=lam)
    assert objective(found.coef) <= objective(oracle.grid(found.coef)).min() + 1e-9
    assert found.t is None


@every_folded
@given(z=hundredths(-9, 9), lam=lams)
def test_a_folded_map_is_the_brute_force_minimum(spec, z, lam):
    b = np.append(np.linspace(-9, 9, 18001), shrink(z, **spec, lam=lam))
    values = (b - z) ** 2 + oracle.folded_cost(b[:, None], lam, **spec)
    assert values[-1] <= values.min() + 1e-12
    assert (b[-1] == 0) == (abs(z) <= lam / 2)


def test_a_folded_tie_goes_to_the_first_column():
    found = solve_plane((2, 2), "mcp", rho=0.95, lam=2)
    assert (list(found.coef), found.unique) == ([approx(3.9), 0], False)
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) @ [[1, 0.95], [0, (1 - 0.95**2) ** 0.5]]
    found = fit(X, X @ [2, 2], "mcp", lam=8)
    assert (list(found.coef), found.unique, found.exact) == ([approx(3.9), 0], False, True)


def coordinate_descent(Z, y, lam, spec, starts):
    """Each start taken to a local minimum, one brute-force coordinate at a time."""
    n, b = len(y), np.array(starts, dtype=float)
    for _, j in product(range(150), range(Z.shape[1])):
        b[:, j] = shrink(b[:, j] + (y - b @ Z.T) @ Z[:, j] / n, **spec, lam=lam / n)
    return b


@every_folded
@pytest.mark.parametrize("seed", range(3))
def test_no_start_leads_below_a_proved_folded_fit(spec, seed):
    X, y = correlated(25, 6, seed, rho=0.9)
    (Z, scale), y = standardized(X), y - y.mean()
    starts = np.random.default_rng(0).normal(size=(300, 6)) * 3
    for lam in (3, 12, 40):
        found = fit(X, y, **spec, lam=lam)
        b = np.vstack([coordinate_descent(Z, y, lam, spec, starts), found.coef * scale])
        values = ((y - b @ Z.T) ** 2).sum(axis=1) + oracle.folded_cost(b, lam, **spec, rows=25)
        assert values[-1] <= values.min() + 1e-9
        assert found.exact


@every_folded
@pytest.mark.parametrize("kind", [*AWKWARD, "convex"])
def test_a_folded_path_is_stationary_and_claims_a_proof_only_when_convex(spec, kind):
    X, y = correlated(2000, 9, rho=0.02) if kind == "convex" else awkward(kind)
    (Z, scale), n, path = standardized(X), len(y), fit_path(X, y, **spec)
    assert not path.coefs[0].any()
    assert np.isnan(path.ts).all()
    for lam, b in zip(path.lams, path.coefs * scale, strict=True):
        assert shrink(b + (y - Z @ b) @ Z / n, **spec, lam=lam / n) == approx(b, abs=1e-7)
    found = fit(X, y, **spec, lam=path.lams[40])
    assert found.coef * scale == approx(path.coefs[40] * scale, abs=1e-7)
    concavity = 1 / (spec["gamma"] - (spec["method"] == "scad"))
    varying = Z[:, Z.any(axis=0)]
    assert found.exact == (np.linalg.eigvalsh(varying.T @ varying / n)[0] > concavity)
    assert found.exact != any("not proved" in note for note in found.notes)


def group_violation(X, y, coef, intercept, lam, groups, loss, standardize):
    (Z, scale), scores = standardized(X, standardize), intercept + X @ coef
    gradient, b = 2 * (y - (scores if loss == "squared" else expit(scores))) @ Z, coef * scale
    worst = 0
    for own in (groups == label for label in set(groups)):
        size = (own & Z.any(axis=0)).sum()
        weight, length = lam * size**0.5, np.linalg.norm(b[own])
        off = (
            np.linalg.norm(gradient[own] - weight * b[own] / length)
            if length
            else np.linalg.norm(gradient[own]) - weight
        )
        worst = max(worst, off)
    return worst / np.abs(2 * (y - y.mean()) @ Z).max()


@pytest.mark.parametrize("loss", ["squared", "logistic"])
@pytest.mark.parametrize("kind", [*AWKWARD, "unscaled"])
def test_group_fits_are_optimal_in_both_forms(kind, loss):
    X, y = awkward(kind)
    y, standardize = y if loss == "squared" else 1.0 * (y > np.median(y)), kind != "unscaled"
    X = X if standardize else X * np.geomspace(0.1, 10, 7)
    groups = np.arange(X.shape[1]) * 7 % (X.shape[1] // 2 + 1)
    options = {"groups": groups, "loss": loss, "standardize": standardize}
    path = fit_path(X, y, "group", **options)
    assert not path.coefs[0].any()
    assert path.coefs[1].any()
    for lam, coef, intercept in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert group_violation(X, y, coef, intercept, lam, **options) < 1e-8
    found = fit(X, y, "group", t=path.ts[30], **options)
    assert found.exact
    assert found.lam == approx(path.lams[30], rel=1e-6)
    assert found.predict(X) == approx(
        fit(X, y, "group", lam=path.lams[30], **options).predict(X), abs=1e-6
    )


@pytest.mark.parametrize("method", ["scad", "group"])
def test_a_wide_table_with_almost_no_rows_can_be_validated(method):
    X, y = correlated(3, 70, seed=9)
    X[1] = X[0]
    options = {"groups": np.arange(70) % 30} if method == "group" else {}
    found = cross_validate(X, y, method, **options, folds=3)
    assert found.mean[-1] == approx(
        by_hand(
            X[[0, 1, 2] * 2],
            y[[0, 1, 2] * 2],
            np.arange(6) % 3,
            lam=2 * found.lams[-1],
            method=method,
            **options,
        )[0]
    )


def test_groups_of_one_are_the_lasso_and_copied_groups_are_not_unique():
    X, y = correlated(30, 4)
    found = fit(X, y, "group", lam=9, groups=list("abcd"))
    assert found.coef == approx(fit(X, y, "lasso", lam=9).coef)
    twice = np.hstack([X, X])
    assert not fit(twice, y, "group", lam=9, groups=[0, 0, 1, 1, 2, 2, 3, 3]).unique
    assert fit(twice, y, "group", lam=9, groups=[0, 1, 2, 3] * 2).unique


@pytest.mark.parametrize("gamma", [1, 2])
def test_the_logistic_adaptive_lasso_is_the_lasso_on_columns_scaled_by_the_mle(gamma):
    X, y = table("cancer.csv")
    Z, scale = standardized(X)
    weights = (
        np.abs(LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(Z, y).coef_[0])
        ** gamma
    )
    expected = fit(Z * weights, y, "lasso", lam=5, loss="logistic", standardize=False)
    for strength in ({"lam": 5}, {"t": expected.t}):
        found = fit(X, y, "adaptive", **strength, gamma=gamma, loss="logistic")
        assert found.coef * scale == approx(expected.coef * weights, rel=1e-5)
        assert (found.lam, found.t) == approx((5, expected.t), rel=1e-5)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "scad"},
        {"method": "mcp", "gamma": 1.5},
        {"method": "group", "groups": list("aabbbcd")},
        {"method": "group", "groups": list("aabbbcd"), "loss": "logistic"},
        {"method": "adaptive", "loss": "logistic"},
    ],
    ids=str,
)
def test_folds_samples_and_estimators_agree_with_single_fits(options):
    X, y = correlated(150, 7, rho=0.8)
    logistic, labels = "loss" in options, np.arange(150) % 3
    y = y + 3 * np.sin(np.arange(150)) > 0 if logistic else y
    found = cross_validate(X, y, **options, lams=[2, 20], folds=labels)
    assert found.mean == approx([by_hand(X, y, labels, lam=lam, **options)[0] for lam in (2, 20)])
    rows = np.random.default_rng(0).integers(150, size=(3, 150))
    expected = np.array([fit(X[r], y[r], **options, lam=9).coef for r in rows])
    assert stability(X, y, **options, lam=9, resamples=3).coefs == approx(expected, abs=1e-7)
    kind, given = PenalizedClassifier if logistic else PenalizedRegressor, dict(options)
    given.pop("loss", None)
    assert kind(**given, alpha=0.03).fit(X, y).coef_.ravel() == approx(
        fit(X, y, **options, lam=9).coef
    )


X3, Y3 = correlated(20, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: shrink(1, "scad", lam=1, gamma=2), "gamma must be a number above 2"),
        (lambda: shrink(1, "mcp", lam=1, gamma=1), "gamma must be a number above 1"),
        (lambda: shrink(1, "adaptive", lam=1, gamma=0), "gamma must be a number above 0"),
        (lambda: shrink(1, "lasso", lam=1, gamma=3), "gamma applies only to"),
        (lambda: shrink(1, "group", lam=1), "only on data"),
        (lambda: solve_plane((1, 2), "scad", t=1), "no budget form"),
        (lambda: fit(X3, Y3, "mcp", t=1), "no budget form"),
        (lambda: cross_validate(X3, Y3, "mcp", ts=[1]), "no budget form"),
        (lambda: fit(X3, Y3 > 0, "scad", lam=1, loss="logistic"), "With logistic loss"),
        (lambda: fit(X3, Y3, "group", lam=1), "groups must hold a label for each column"),
        (lambda: fit(X3, Y3, "group", lam=1, groups=[0, 1]), "it has 2, and X has 3"),
        (lambda: fit(X3, Y3, "lasso", lam=1, groups=[0, 1, 1]), "groups applies only to"),
        (lambda: fit(X3[:, [0, 0]], Y3, "adaptive", lam=1), "adaptive lasso come from the OLS"),
        (lambda: fit(X3, X3[:, 0] > 0, "adaptive", lam=1, loss="logistic"), "classes separate"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
