"""Best subset against exhaustive search, and every penalty against the two-feature solver."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.linalg import hadamard
from scipy.optimize import minimize

from explorer import fit, fit_path, shrink, solve_plane
from tests import oracle
from tests.solver.fitting.cases import (
    AWKWARD,
    awkward,
    correlated,
    least_squares,
    standardized,
    table,
)

pytestmark = pytest.mark.usefixtures("with_log_penalty")
every_penalty = pytest.mark.parametrize("spec", oracle.PENALTIES, ids=oracle.label)
BASIS = hadamard(64)[:, 1:] / 8


def rss(X, y, coef, intercept):
    return ((y - intercept - X @ coef) ** 2).sum()


def best_by_trying_all(X, y, size):
    """The least RSS, the earliest columns that reach it, and whether others do too."""
    Z, choices = standardized(X)[0], list(combinations(range(X.shape[1]), size))
    values = np.array([rss(Z[:, c], y, least_squares(Z[:, c], y), y.mean()) for c in choices])
    best = np.flatnonzero(values < values.min() + 1e-10)
    return values.min(), choices[best[0]], len(best) > 1


@pytest.mark.parametrize("kind", [kind for kind in AWKWARD if kind != "very wide"])
def test_best_subset_matches_trying_every_subset(kind):
    X, y = awkward(kind)
    losses = [y.var() * len(y)]
    for size in range(1, min(X.shape[1], 7)):
        least, columns, tied = best_by_trying_all(X, y, size)
        found = fit(X, y, "subset", t=size + 0.5)
        assert rss(X, y, found.coef, found.intercept) == approx(least, abs=1e-7)
        assert (found.t, found.exact) == (size, True)
        if least < losses[-1] - 1e-7:
            assert tuple(np.flatnonzero(found.coef)) == columns
            assert found.unique != tied
        losses.append(least)


@pytest.mark.parametrize("seed", range(1, 7))
@pytest.mark.parametrize("kind", ["near copies", "wide"])
def test_best_subset_survives_nearly_dependent_columns(kind, seed):
    X, y = awkward(kind, seed)
    if kind == "near copies":
        X[:, 5:] = X[:, :2] + 1e-5 * correlated(32, 2, seed + 9)[0]
    path = fit_path(X, y, "subset", ts=range(1, 6))
    for size, coef, intercept in zip(range(1, 6), path.coefs, path.intercepts, strict=True):
        assert rss(X, y, coef, intercept) == approx(best_by_trying_all(X, y, size)[0], abs=1e-6)


def near_copies(seed, apart):
    X, y = awkward("plain", seed)
    X[:, 5:] = X[:, :2] + apart * correlated(32, 2, seed + 9)[0]
    return X, y


def test_best_subset_tells_near_copies_apart():
    found = fit(*near_copies(6, 1e-5), "subset", t=3)
    assert tuple(np.flatnonzero(found.coef)) == (0, 5, 6)
    assert found.exact
    assert found.unique


def test_a_subset_that_rounding_could_have_decided_is_not_proved():
    # It holds both of one pair, so its RSS is good to about 1e-5, and rivals differ by 1e-10.
    found = fit(*near_copies(6, 1e-10), "subset", t=3)
    assert tuple(np.flatnonzero(found.coef)) in ((0, 5, 6), (0, 1, 5))
    assert not found.exact
    assert "not proved" in found.notes[-1]


@pytest.mark.parametrize("kind", ["plain", "dependent", "near copies"])
def test_best_subset_among_equal_effects_where_bounds_rule_out_little(kind):
    X, _ = correlated(60, 12)
    y = X.sum(axis=1) + np.random.default_rng(1).normal(size=len(X))
    if kind == "dependent":
        X[:, 3], X[:, 5] = 1, X[:, 6] + X[:, 7]
    elif kind == "near copies":
        X[:, 5] = X[:, 6] + 1e-3 * X[:, 5]
    path = fit_path(X, y, "subset", ts=[3, 6, 9])
    for size, *answer in zip((3, 6, 9), path.coefs, path.intercepts, strict=True):
        assert rss(X, y, *answer) == approx(best_by_trying_all(X, y, size)[0], abs=1e-7)


def test_best_subset_finds_what_stepwise_search_misses():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(80, 30))
    X[:, 21] = X[:, 20] + 0.05 * X[:, 21]
    y = 20 * (X[:, 21] - X[:, 20]) + 0.3 * X[:, :8].sum(axis=1) + 0.3 * rng.normal(size=80)
    for size in (2, 3, 28):
        found = fit(X, y, "subset", t=size)
        assert tuple(np.flatnonzero(found.coef)) == best_by_trying_all(X, y, size)[1]
        assert found.exact


def test_a_search_that_is_cut_short_says_so():
    found = fit(*correlated(100, 210), "subset", t=12)
    assert np.count_nonzero(found.coef) == 12
    assert not found.exact
    assert "not proved" in found.notes[-1]


def test_countless_tied_subsets_do_not_stall_the_search():
    found = fit(BASIS[:, :24], BASIS[:, :25].sum(axis=1), "subset", t=12)
    assert list(np.flatnonzero(found.coef)) == list(range(12))
    assert found.exact
    assert not found.unique


def test_a_size_has_a_lam_only_if_some_lam_picks_it():
    X, y = table("diabetes.csv")
    path = fit_path(X, y, "subset")
    assert list(path.ts) == list(range(11))
    losses = np.array([rss(X, y, *pair) for pair in zip(path.coefs, path.intercepts, strict=True)])
    lams = np.geomspace(1, 1e7, 5000)
    picked = (losses + lams[:, None] * path.ts).argmin(axis=1)
    assert set(picked) == set(path.ts[~np.isnan(path.lams)])
    skipped = fit(X, y, "subset", t=path.ts[np.isnan(path.lams)][0])
    assert skipped.lam is None
    assert "No λ" in skipped.notes[0]
    assert path.lams[2] == approx(lams[picked == 2].min(), rel=0.01)


@every_penalty
def test_orthonormal_features_follow_the_shrinkage_map(spec):
    ols = np.linspace(-2.9, 3.3, 14)
    found = fit(BASIS[:, :14], BASIS[:, :14] @ ols + BASIS[:, 20], **spec, lam=2, standardize=False)
    expected = shrink(ols, **spec, lam=2)
    assert found.coef == approx(expected, abs=1e-7)
    assert list(found.coef == 0) == list(expected == 0)
    assert found.exact == (oracle.is_convex(spec) or oracle.norm_of(**spec) == 0)


@every_penalty
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), form=st.sampled_from(["lam", "t"]))
def test_two_features_give_the_planes_answer(spec, seed, form):
    rng = np.random.default_rng(seed)
    ols, rho, scale = rng.uniform(-3, 3, 2), rng.uniform(-0.95, 0.95), rng.choice([0.4, 1, 3])
    strength = {form: rng.uniform(0, 4) * (rng.random() > 0.1)}
    X = BASIS[:, :2] @ np.array([[1, rho * scale], [0, (1 - rho**2) ** 0.5 * scale]])
    found = fit(X, X @ ols + BASIS[:, 2], **spec, **strength, standardize=False)
    expected = solve_plane(ols, **spec, rho=rho, scale=scale, **strength)
    assert found.coef == approx(expected.coef, abs=1e-6)
    assert found.t == approx(expected.t, rel=1e-6)
    assert found.lam == (None if expected.lam is None else approx(expected.lam, rel=1e-5))


def test_what_one_coefficient_leaves_of_a_concave_budget_goes_to_another():
    X = BASIS[:, :2]
    found = fit(X, X @ [2, 0.8], "lp", p=0.3, t=2.3, standardize=False)
    assert 0 < found.coef[1] < 1e-3
    assert found.coef == approx(solve_plane((2, 0.8), "lp", p=0.3, t=2.3).coef)


def test_a_concave_tie_goes_to_the_earliest_column():
    X = BASIS[:, :2]
    found = fit(X, X @ [1.5, 1.5], "lp", p=0.5, t=1, standardize=False)
    assert list(found.coef) == [approx(1), 0]
    assert not found.unique


@pytest.mark.parametrize("spec", [{"method": "lp", "p": 0.5}, {"method": "log"}], ids=oracle.label)
def test_no_local_search_from_any_subset_beats_a_concave_fit(spec):
    X, y = correlated(30, 5, seed=3, rho=0.8)
    Z, scale = standardized(X)

    def objective(b, columns, lam):
        return rss(Z[:, columns], y, b, y.mean()) + lam * oracle.penalty(b, None, **spec)

    everything = [c for size in range(1, 6) for c in combinations(range(5), size)]
    for lam in (1, 8):
        rivals = [minimize(objective, least_squares(Z[:, c], y), (c, lam)).fun for c in everything]
        found = fit(X, y, **spec, lam=lam)
        assert objective(found.coef * scale, range(5), lam) <= min(rivals) + 1e-9


@pytest.mark.parametrize("kind", AWKWARD)
def test_a_concave_path_falls_in_loss_and_keeps_its_budgets(kind):
    X, y = awkward(kind)
    ts = [0, 0.5, 2, 8, 30]
    path = fit_path(X, y, "lp", p=0.5, ts=ts)
    sizes = oracle.size(path.coefs * standardized(X)[1], None, method="lp", p=0.5)
    assert (sizes <= np.multiply(ts, 1 + 1e-9)).all()
    losses = [rss(X, y, *pair) for pair in zip(path.coefs, path.intercepts, strict=True)]
    assert (np.diff(losses) < 1e-9).all()
    assert not fit(X, y, "lp", p=0.5, lam=path.lams[0] * 1.001).coef.any()
    assert fit(X, y, "lp", p=0.5, lam=path.lams[0] * 0.999).coef.any()
