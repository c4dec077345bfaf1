"""Cross-validation against a plain loop over the folds."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer import cross_validate, fit, fit_path
from tests import oracle
from tests.solver.fitting.cases import awkward, correlated, table

pytestmark = pytest.mark.usefixtures("with_log_penalty")


def by_hand(X, y, labels, lam=None, t=None, **options):
    losses = []
    for label in np.unique(labels):
        held = labels == label
        strength = {"t": t} if lam is None else {"lam": lam * np.mean(~held)}
        found = fit(X[~held], y[~held], **strength, **options)
        scores = found.intercept + X[held] @ found.coef
        if options.get("loss") == "logistic":
            losses.append(2 * log_loss(y[held], 1 / (1 + np.exp(-scores))))
        else:
            losses.append(np.mean((y[held] - scores) ** 2))
    return np.mean(losses), np.std(losses, ddof=1) / len(losses) ** 0.5


@pytest.mark.parametrize("spec", oracle.PENALTIES, ids=oracle.label)
@pytest.mark.parametrize("form", ["lam", "t"])
def test_every_method_matches_refitting_each_fold(spec, form):
    X, y = correlated(41, 4)
    labels = np.array(list("abc"))[np.arange(41) % 3]
    found = cross_validate(X, y, **spec, **{form + "s": [1, 30, 0]}, folds=labels)
    for place, strength in enumerate([1, 30, 0]):
        expected = by_hand(X, y, labels, **{form: strength}, **spec)
        assert (found.mean[place], found.se[place]) == approx(expected, rel=1e-7)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("kind", ["wide", "very wide", "scales", "constant", "rare", "one out"])
def test_awkward_folds_match_refitting(kind, standardize):
    X, y = awkward(kind)
    labels = np.arange(len(y)) % (len(y) if kind == "one out" else 3)
    if kind == "rare":
        # The first is constant in one training set, and the second has a huge held-out value.
        X[:, 0], X[0, 1] = 0.1 + (np.arange(len(y)) == 0), 1e9
    found = cross_validate(X, y, "lasso", lams=[2], folds=labels, standardize=standardize)
    expected = by_hand(X, y, labels, lam=2, method="lasso", standardize=standardize)
    assert (found.mean[0], found.se[0]) == approx(expected, rel=1e-6)


def test_the_lasso_matches_a_scikit_learn_pipeline():
    X, y = table("prostate.csv")
    labels = np.arange(97) % 5
    peer = make_pipeline(StandardScaler(), Lasso(alpha=10 / (2 * 97), tol=1e-12))
    scores = cross_val_score(
        peer, X, y, cv=PredefinedSplit(labels), scoring="neg_mean_squared_error"
    )
    assert cross_validate(X, y, "lasso", lams=[10], folds=labels).mean == approx([-scores.mean()])


def test_logistic_loss_is_scored_by_held_out_deviance():
    X, y = (part.to_numpy() for part in table("cancer.csv"))
    labels = np.arange(len(y)) % 3
    found = cross_validate(X, y, "lasso", lams=[20], folds=labels, loss="logistic")
    expected = by_hand(X, y, labels, lam=20, method="lasso", loss="logistic")
    assert (found.mean[0], found.se[0]) == approx(expected)


@pytest.mark.parametrize(
    "given", [{}, {"lams": np.geomspace(1, 1e5, 30)}, {"ts": range(160, 0, -8)}]
)
def test_the_one_standard_error_choice_is_the_strongest_that_is_close(given):
    found = cross_validate(*table("diabetes.csv"), "lasso", **given)
    assert found.lams == approx(fit_path(*table("diabetes.csv"), "lasso", **given).lams)
    assert found.mean[found.best] == found.mean.min()
    close = found.mean <= found.mean[found.best] + found.se[found.best]
    assert found.lams[found.best_1se] == found.lams[close].max() > found.lams[found.best]


def test_subsets_are_tuned_by_size_and_the_seed_sets_the_folds():
    first, again, other = (
        cross_validate(*table("prostate.csv"), "subset", seed=seed) for seed in (0, 0, 1)
    )
    assert list(first.ts) == list(range(9))
    assert list(first.mean) == list(again.mean) != list(other.mean)
