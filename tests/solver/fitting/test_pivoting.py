"""Block pivoting against the optimality conditions, the homotopy, and the shared suites."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path, stability
from explorer.solver.fitting.homotopy import solver as homotopy
from explorer.solver.fitting.pivoting import path as working_sets
from explorer.solver.fitting.pivoting import quadratic, solver
from tests import oracle
from tests.solver.fitting import test_accuracy, test_convex, test_reference, test_validation
from tests.solver.fitting.cases import AWKWARD, awkward, correlated, standardized, violation

LASSO = {"method": "lasso"}
KINKED = [LASSO, {"method": "elastic_net", "l1_ratio": 0.5}]
WEIGHTED = [{"method": "garrote"}, {"method": "adaptive", "gamma": 2}]


@pytest.fixture
def as_if_large(monkeypatch):
    """Small tables go the way of large ones: pivoted, screened, and solved one at a time."""
    monkeypatch.setattr(solver, "LARGE", 0)
    monkeypatch.setattr(solver, "has_many_lams", lambda *_: False)
    monkeypatch.setattr(working_sets, "UNSCREENED", 2)
    monkeypatch.setattr(quadratic, "_STACKED", 3)


def forbid_the_homotopy(monkeypatch):
    monkeypatch.setattr(homotopy, "lasso_knots", lambda *_: pytest.fail("The homotopy ran."))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("spec", "kind"),
    [(spec, kind) for spec in KINKED for kind in AWKWARD]
    + [(spec, kind) for spec in WEIGHTED for kind in test_convex.INDEPENDENT],
    ids=lambda value: value if isinstance(value, str) else oracle.label(value),
)
def test_the_shared_properties_hold(as_if_large, spec, kind, standardize):
    test_convex.test_both_forms_are_optimal_and_agree(spec, kind, standardize)


@pytest.mark.parametrize("case", test_reference.CASES, ids=lambda case: case["id"])
def test_the_reference_fits_hold(as_if_large, case):
    test_reference.test_the_reference_fits_hold(case)


def test_the_published_paths_and_the_digits_hold(as_if_large):
    test_reference.test_tibshiranis_prostate_table()
    test_reference.test_the_diabetes_path_takes_the_published_twelve_steps()
    test_reference.test_a_coefficient_on_its_threshold_is_exactly_zero(LASSO)
    test_accuracy.test_paths_keep_their_digits("lasso", 1e-6)
    test_accuracy.test_paths_keep_their_digits("garrote", 1e8)
    test_accuracy.test_an_exact_blend_keeps_only_its_own_features_and_is_pointed_out("lasso")


def test_the_shared_facts_about_copies_hold(as_if_large):
    test_convex.test_the_lasso_gives_copied_columns_to_the_earliest_and_says_so()
    test_convex.test_copies_that_the_answer_does_not_depend_on_leave_it_unique()
    test_convex.test_the_lasso_path_stays_optimal_among_near_copies(1e-7)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("kind", ["wide", "very wide", "scales", "constant", "rare", "one out"])
def test_awkward_folds_match_refitting(as_if_large, kind, standardize):
    test_validation.test_awkward_folds_match_refitting(kind, standardize)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["copies", "dependent", "ties", "binary", "wide", "very wide"])
def test_ties_and_dependent_columns_need_no_homotopy(as_if_large, monkeypatch, kind, seed):
    forbid_the_homotopy(monkeypatch)
    X, y = awkward(kind, seed)
    path, Z = fit_path(X, y, "lasso", grid="short"), standardized(X)[0]
    for lam, coef, intercept in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert violation(X, y, coef, intercept, lam, LASSO) < 1e-10
        assert not coef.any() or np.linalg.matrix_rank(Z[:, coef != 0]) == np.count_nonzero(coef)
    assert kind != "copies" or not path.coefs[:, 7:].any()


def large(rows, features):
    """With copies, a constant, a blend, a whole set of indicators, and a very rare one."""
    X, y = correlated(rows, features)
    X[:, 10:13], X[:, 13], X[:, 14] = X[:, :3] * [1, -1, 3], 0.1, X[:, 3] + X[:, 4]
    X[:, 15:19], X[:, 19] = np.eye(4)[np.arange(rows) % 4], np.arange(rows) == 5
    return X, y + 3 * X[:, 15]


@pytest.mark.parametrize("shape", [(40, 900), (190, 190), (400, 190)], ids=str)
def test_a_large_lasso_agrees_with_the_homotopy(monkeypatch, shape):
    X, y = large(*shape)
    with monkeypatch.context() as patch:
        forbid_the_homotopy(patch)
        path = fit_path(X, y, "lasso", grid="short")
        lone, within = fit(X, y, "lasso", lam=path.lams[60]), fit(X, y, "lasso", t=path.ts[60])
    monkeypatch.setattr(solver, "LARGE", np.inf)
    knotted = fit_path(X, y, "lasso", lams=path.lams)
    assert path.coefs == approx(knotted.coefs, abs=1e-7)
    assert ((path.coefs == 0) == (knotted.coefs == 0)).all()
    assert (lone.exact, within.exact, within.lam) == (True, True, approx(path.lams[60]))
    assert lone.coef == approx(path.coefs[60]) == within.coef


@pytest.mark.parametrize(
    ("spec", "shape"),
    [
        (LASSO, (40, 900)),
        (LASSO, (400, 190)),
        ({"method": "elastic_net", "l1_ratio": 0.05}, (40, 900)),
        ({"method": "elastic_net", "l1_ratio": 0.5}, (400, 190)),
        (WEIGHTED[0], (500, 190)),
    ],
    ids=str,
)
def test_large_folds_and_samples_match_refitting(spec, shape):
    X, y = correlated(*shape) if spec in WEIGHTED else large(*shape)
    n, labels, lams = len(y), np.arange(len(y)) % 3, [30, 0, 300]
    found = cross_validate(X, y, **spec, lams=lams, folds=labels)
    for lam, mean in zip(lams, found.mean, strict=True):
        assert mean == approx(test_validation.by_hand(X, y, labels, lam=lam, **spec)[0])
    coefs = stability(X, y, **spec, lam=30, resamples=3).coefs
    for coef, rows in zip(coefs, np.random.default_rng(0).integers(n, size=(3, n)), strict=True):
        assert coef == approx(fit(X[rows], y[rows], **spec, lam=30).coef, abs=1e-7)


@pytest.mark.parametrize("spec", [*KINKED, {"method": "ridge"}], ids=oracle.label)
@pytest.mark.parametrize("shape", [(2000, 40), (300, 130), (40, 300)], ids=str)
def test_a_large_logistic_path_is_optimal(spec, shape):
    X, y = large(*shape)
    y = 1.0 * (y + 3 * np.random.default_rng(1).logistic(size=len(y)) > 0)
    path = fit_path(X, y, **spec, loss="logistic", grid="short")
    for lam, coef, intercept in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert violation(X, y, coef, intercept, lam, spec, loss="logistic") < 1e-8
    assert spec != LASSO or not path.coefs[:, 10:13].any()


@pytest.mark.parametrize("spec", KINKED, ids=oracle.label)
def test_a_wide_logistic_fit_with_no_column_near_entering_is_empty(spec):
    X, y = awkward("very wide")
    found = fit(X, y > 0, **spec, lam=1e6, loss="logistic")
    assert (found.coef.any(), found.exact) == (False, True)
    assert found.predict(X) == approx(np.full(len(y), np.mean(y > 0)))


def test_a_lasso_that_nearly_interpolates_takes_fewer_solves_than_it_has_knots(monkeypatch):
    X, y = correlated(150, 260)
    knots, solves, solve = fit_path(X, y, "lasso", grid="full"), [], quadratic.Quadratic.solve
    place = np.argmax(np.count_nonzero(knots.coefs, axis=1) == 149) + 1
    forbid_the_homotopy(monkeypatch)
    monkeypatch.setattr(quadratic.Quadratic, "solve", lambda *a: solves.append(1) or solve(*a))
    found = fit(X, y, "lasso", lam=knots.lams[place])
    assert found.coef == approx(knots.coefs[place], abs=1e-7)
    assert len(solves) < 149


@pytest.mark.parametrize(
    ("features", "loss", "lam"), [(190, "squared", 400), (60, "logistic", 30)], ids=str
)
def test_columns_that_a_sample_makes_copies_go_to_the_earliest(features, loss, lam):
    X, y = correlated(200, features)
    y += 5 * X[:, 20]
    # The earlier column differs in one row, so the fit to all the rows prefers the later.
    X[:, 7] = X[:, 20] + 30 * (np.arange(len(y)) == y.argmin())
    y = y if loss == "squared" else 1.0 * (y > np.median(y))
    assert fit(X, y, "lasso", lam=lam, loss=loss).coef[20] != 0
    coefs = stability(X, y, "lasso", lam=lam, loss=loss, resamples=10).coefs
    samples = np.random.default_rng(0).integers(len(y), size=(10, len(y)))
    copies = (X[samples, 7] == X[samples, 20]).all(axis=1)
    assert copies.any()
    assert coefs[copies, 7].all()
    assert not coefs[copies, 20].any()
