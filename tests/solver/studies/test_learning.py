"""Basis pursuit, separability, the deviance, wavelets, contours and wide fits, by other roads."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog, minimize_scalar
from sklearn.linear_model import Lasso

from explorer.solver.studies import wide
from explorer.solver.studies.classes import TwoClasses
from explorer.solver.studies.contours import level_curves
from explorer.solver.studies.recovery import Sensing, half_chance
from explorer.solver.studies.wavelets import analyse, synthesize


def by_linprog(trial):
    """The perfect fit of least L1 size, and whether it is the signal."""
    A = trial.matrix
    parts = linprog(np.ones(200), A_eq=np.hstack([A, -A]), b_eq=A @ trial.truth).x
    coef = parts[:100] - parts[100:]
    return coef, np.allclose(coef, trial.truth, atol=1e-6)


def separable(x1, x2, y):
    """Whether some line has no negative margin, and a positive one."""
    signed = np.column_stack([np.ones(len(y)), x1, x2]) * (2 * np.array(y)[:, None] - 1)
    return -linprog(-signed.sum(0), -signed, np.zeros(len(y)), bounds=(-1, 1)).fun > 1e-9


@given(k=st.integers(1, 50), m=st.integers(1, 100), seed=st.integers(0, 999))
def test_basis_pursuit_is_the_linear_programme_s_answer_with_exact_zeros(k, m, seed):
    trial = Sensing(k, m, seed)
    coef, recovered = by_linprog(trial)
    assert trial.least_l1 == approx(coef, abs=1e-6)
    assert (trial.recovered, np.count_nonzero(trial.least_l1)) == (recovered, k if recovered else m)
    assert trial.least_l2 == approx(np.linalg.pinv(trial.matrix) @ trial.matrix @ trial.truth)


@pytest.mark.parametrize(("k", "m"), [(5, 20.39), (10, 32.88), (20, 51.11)])
def test_recovery_turns_from_rare_to_usual_at_donoho_and_tanner_s_curve(k, m):
    assert half_chance(np.array(k)) == approx(m, abs=0.005)
    fewer, more = (
        np.mean([Sensing(k, round(m) + extra, seed).recovered for seed in range(100)])
        for extra in (-8, 8)
    )
    assert fewer < 0.1
    assert more > 0.9


@given(st.lists(st.tuples(*[st.integers(-2, 2)] * 2), min_size=2, max_size=7), st.data())
def test_separability_holds_on_a_lattice_with_ties_and_collinear_points(points, data):
    ones = data.draw(st.integers(1, len(points) - 1))
    y, points = (np.arange(len(points)) < ones).astype(float), np.array(points, float)
    assert TwoClasses(points, y).separable == separable(*points.T, y)


@given(seed=st.integers(0, 999), scale=st.sampled_from([0, 0.3, 3, 30]), ones=st.integers(1, 11))
def test_the_deviance_has_the_best_intercept(seed, scale, ones):
    random = np.random.default_rng(seed)
    points, coef = random.normal(5, 1, (12, 2)), scale * random.normal(size=2)
    signs = np.where(np.arange(12) < ones, 1, -1)
    best = minimize_scalar(lambda b: 2 * np.logaddexp(0, -signs * (b + points @ coef)).sum())
    assert TwoClasses(points, (signs + 1) / 2).deviance(coef) == approx(best.fun, abs=1e-4)


def test_the_wavelets_are_orthonormal_and_a_smooth_picture_needs_few():
    basis = np.array([synthesize(unit.reshape(16, 16)).ravel() for unit in np.eye(256)])
    assert basis @ basis.T == approx(np.eye(256), abs=1e-10)
    picture = np.random.default_rng(0).normal(size=(16, 16))
    assert analyse(picture).ravel() == approx(basis @ picture.ravel())
    assert analyse(picture)[0, 0] == approx(16 * picture.mean())
    # Four vanishing moments: away from the edges, a cubic has no finest details.
    cubic = np.add.outer(*[np.linspace(-1, 1, 64) ** 3] * 2)
    assert analyse(cubic)[32:60, :28] == approx(0, abs=1e-10)


def test_level_curves_are_closed_inside_the_grid_and_end_at_its_edge():
    x, y = np.linspace(-2, 2, 81), np.linspace(-1, 3, 61)
    heights = np.hypot(x[:, None], y)
    for radius, closed in ((0.7, True), (1.5, False)):
        *curve, gap = level_curves(x, y, heights, radius)
        assert np.hypot(*np.transpose(curve)) == approx(radius, abs=2e-3)
        assert np.hypot(*np.diff(curve, axis=0).T).max() < 0.1
        assert (np.isnan(gap).all(), (curve[0] == curve[-1]).all()) == (True, closed)
    assert level_curves(x, y, heights, 9).shape == (0, 2)


@pytest.mark.parametrize(("features", "error"), [(20, 1.053), (80, 3.526)])
def test_ols_s_expected_error_on_each_side_of_the_peak(features, error):
    assert wide.expected_ols_error(np.array(features), 40, 1) == approx(error, abs=5e-4)
    random, truth = np.random.default_rng(0), np.arange(features) < 5
    X = random.normal(size=(600, 40, features))
    y = X @ truth + random.normal(size=(600, 40))
    fits = (np.linalg.pinv(X) @ y[..., None])[..., 0]
    assert ((fits - truth) ** 2).sum(1).mean() == approx(error, rel=0.06)


def test_the_wide_lasso_s_error_is_scikit_learn_s_at_its_best_strength():
    X, y = wide.samples(40, 1, 3)
    X, y, truth = X[:20, :, :60], y[:20], np.arange(60) < 5

    def error(alpha):
        fits = [Lasso(alpha, fit_intercept=False).fit(a, b) for a, b in zip(X, y, strict=True)]
        return np.mean([((each.coef_ - truth) ** 2).sum() for each in fits])

    least = min(map(error, np.geomspace(0.04, 0.4, 12)))
    assert wide.lasso_error(X, y, 1) == approx(least, rel=0.01)


@pytest.mark.parametrize("features", [3, 13, 40, 60])
def test_wide_ridge_s_error_is_a_simulation_s(features):
    random, truth = np.random.default_rng(0), np.arange(60) < 5
    X = random.normal(size=(1000, 40, 60))
    y, X = X @ truth + random.normal(size=(1000, 40)), X[..., :features]

    def error(lam):
        fits = np.linalg.solve(X.mT @ X + lam * np.eye(features), X.mT @ y[..., None])[..., 0]
        return ((fits - truth[:features]) ** 2).sum(1).mean() + truth[features:].sum()

    least = min(map(error, np.geomspace(1, 20, 7)))
    assert wide.expected_ridge_error(40, 1, 0)[features - 1] == approx(least, rel=0.04)


@pytest.mark.parametrize(("rows", "noise"), [(15, 0.2), (20, 0.2), (80, 3)])
def test_wide_ridge_s_error_is_never_above_ols_s(rows, noise):
    ols = wide.expected_ols_error(wide.FEATURES, rows, noise)
    assert (wide.expected_ridge_error(rows, noise, 0) < 1.002 * ols).all()
