"""Bootstrap stability against a plain loop over the same samples, and against scikit-learn's."""

import numpy as np
import pytest
from pytest import approx

from explorer import fit, stability
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.bootstrap import bootstrap
from explorer.text import InputError
from tests.solver.fitting.cases import awkward, correlated, table


def test_the_prostate_frequencies():
    # From 3,000 samples fitted with scikit-learn's Lasso.
    found = stability(*table("prostate.csv"), "lasso", lam=20, resamples=3000)
    assert found.frequency == approx([1, 0.97, 0.15, 0.66, 0.98, 0.15, 0.25, 0.51], abs=0.04)


@pytest.mark.parametrize("kind", ["plain", "copies", "wide"])
@pytest.mark.parametrize(
    "options",
    [
        {"method": "lasso", "lam": 9},
        {"method": "lasso", "t": 1, "standardize": False},
        {"method": "ridge", "lam": 9},
        {"method": "subset", "t": 1},
        {"method": "ols"},
        {"method": "elastic_net", "lam": 4, "loss": "logistic"},
    ],
    ids=str,
)
def test_it_matches_refitting_each_sample(options, kind):
    X, y = awkward(kind)
    y = y > np.median(y) if "loss" in options else y
    samples = np.random.default_rng(5).integers(len(y), size=(12, len(y)))
    coefs = np.array([fit(X[rows], y[rows], **options).coef for rows in samples])
    found = stability(X, y, **options, resamples=12, seed=5)
    assert list(found.frequency) == list((coefs != 0).mean(axis=0))
    assert found.low == approx(np.percentile(coefs, 5, axis=0), abs=1e-8)
    assert found.high == approx(np.percentile(coefs, 95, axis=0), abs=1e-8)


def test_a_sample_without_the_rare_class_is_drawn_again():
    X, _ = correlated(20, 2)
    found = stability(X, np.arange(20) == 0, "ridge", lam=1, loss="logistic", resamples=30)
    assert found.coefs.shape == (30, 2)
    assert list(found.frequency) == [1, 1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"resamples": 0}, "resamples must be"),
        ({"resamples": 10**9}, "resamples must be"),
        ({"seed": 0.5}, "seed must be"),
        ({"lam": None}, "exactly one of lam"),
        ({"y": np.full(9, np.nan)}, r"y\[0\] is nan"),
        ({"method": "garrote"}, "not unique in every bootstrap sample"),
    ],
)
def test_a_bad_argument_is_named(changes, message):
    X, y = correlated(9, 6)
    with pytest.raises(InputError, match=message):
        stability(**{"X": X, "y": y, "method": "lasso", "lam": 1, **changes})


def test_whole_clusters_are_drawn_as_a_loop_over_them_would():
    rng = np.random.default_rng(3)
    patient = np.repeat(np.arange(12), rng.integers(20, 40, size=12))
    X = rng.normal(size=(12, 2))[patient] + 0.1 * rng.normal(size=(len(patient), 2))
    y = X[:, 0] + rng.normal(size=12)[patient]
    strength = Grid(np.array([60.0]))
    found = bootstrap(X, y, make_penalty("lasso"), strength, resamples=20, clusters=7 * patient)
    draws = np.random.default_rng(0).integers(12, size=(20, 12))
    for coef, drawn in zip(found.coefs, draws, strict=True):
        rows = np.concatenate([np.flatnonzero(patient == each) for each in drawn])
        assert coef == approx(fit(X[rows], y[rows], "lasso", lam=60 * len(rows) / len(y)).coef)
