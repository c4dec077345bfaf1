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
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold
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


@pytest.mark.parametrize("method", ["ols", "lasso", "ridge", "subset"])
def test_the_best_parameters_can_be_given_to_fit(method):
    X, y = table("diabetes.csv")
    found, path = cross_validate(X, y, method), fit_path(X, y, method)
    assert fit(X, y, method, **found.best_params).coef == approx(path.coefs[found.best])
    assert fit(X, y, method, **found.best_1se_params).coef == approx(path.coefs[found.best_1se])


@pytest.mark.parametrize("method", ["ridge", "lasso", "elastic_net"])
def test_the_grid_goes_on_while_its_weakest_end_is_best(method):
    i = np.arange(30)
    a, b = i % 7, i * i % 11
    X, y = np.column_stack([a, b, a + b]), 3 * a + 2 * b + 0.01 * np.sin(i)
    found = cross_validate(X, y, method)
    reachable = cross_validate(X, y, method, lams=np.geomspace(1, 1e-7, 200)).mean.min()
    assert reachable == approx(4.8e-5, rel=0.03)
    assert found.mean[found.best] == approx(reachable, rel=0.01)
    assert found.best < len(found.lams) - 1 or "weak end" in found.notes[0]


def test_a_best_strength_at_either_end_gets_a_note():
    X, y = table("prostate.csv")
    assert cross_validate(X, y, "lasso", lams=[900, 5, 0], folds=np.arange(97) % 5).notes == ()
    assert "weaker one may do better" in cross_validate(X, y, "lasso", lams=[50, 90]).notes[0]
    assert "stronger one may do better" in cross_validate(X, y, "ridge", lams=[0, 1]).notes[0]
    # The two folds have opposite slopes, so whatever one teaches misleads on the other.
    x, fold = np.arange(-10.0, 10), np.arange(20) % 2
    opposed = cross_validate(x[:, None], x * (3 * fold - 1), "lasso", folds=fold)
    assert "no features at all" in opposed.notes[0]
    assert "no penalty at all" in cross_validate(x[:, None], 2 * x, "ridge").notes[0]


def test_folds_whose_subset_search_is_cut_short_are_counted():
    X, y = correlated(40, 210)
    assert "In 3 folds of 3" in cross_validate(X, y, "subset", ts=[4], folds=3).notes[0]
    assert cross_validate(X, y, "subset", ts=[1], folds=3).notes == ()
    assert cross_validate(X[:, :12], y, "subset", ts=[4], folds=3).notes == ()


@pytest.mark.parametrize("kind", ["plain", "dependent", "very wide", "rare"])
@pytest.mark.parametrize("form", ["lam", "t"])
def test_logistic_folds_match_refitting(kind, form):
    X, y = awkward(kind)
    y, labels = y > np.median(y), np.arange(len(y)) % 3
    if kind == "rare":
        X[:, 0], X[0, 1] = 0.1 + (np.arange(len(y)) == 0), 30
    options = {"method": "lasso", "loss": "logistic"}
    found = cross_validate(X, y, **options, **{form + "s": [1, 3]}, folds=labels)
    for place, strength in enumerate([1, 3]):
        expected = by_hand(X, y, labels, **{form: strength}, **options)
        assert (found.mean[place], found.se[place]) == approx(expected, rel=1e-6)


@pytest.mark.parametrize("choice", ["best", "1se", 7.0])
@pytest.mark.parametrize(
    ("method", "loss", "shape"),
    [
        ("lasso", "squared", (120, 5)),
        ("ridge", "squared", (24, 70)),
        ("subset", "squared", (120, 5)),
        ("lasso", "logistic", (120, 3)),
    ],
)
def test_out_of_fold_predictions_match_tuning_each_training_set(method, loss, shape, choice):
    X, y = correlated(*shape)
    y, labels = y > 0 if loss == "logistic" else y, np.arange(len(y)) // 3 % 4 * 10
    rule = choice if isinstance(choice, str) else Grid(np.array([choice]))
    found = out_of_fold(X, y, make_penalty(method), rule, loss=loss, folds=labels)
    for k in range(4):
        kept = labels != 10 * k
        if isinstance(choice, str):
            inner = cross_validate(X[kept], y[kept], method, loss=loss, folds=labels[kept])
            params = inner.best_params if choice == "best" else inner.best_1se_params
        else:
            params = {"lam": choice * kept.mean()}
        expected = fit(X[kept], y[kept], method, loss=loss, **params).predict(X[~kept])
        assert found.predictions[~kept] == approx(expected, rel=1e-6)
        assert found.strengths[k] == approx(params.get("t", params.get("lam", 0) / kept.mean()))
        assert set(found.fold[~kept]) == {k}


@pytest.mark.parametrize("folds", [2, 3, 14])
def test_a_rows_own_target_never_reaches_its_prediction(folds):
    X, y = correlated(70, 3)
    changed = y + 50 * (np.arange(70) == 0)
    first, second = (
        out_of_fold(X, v, make_penalty("lasso"), "best", folds=folds) for v in (y, changed)
    )
    own = first.fold == first.fold[0]
    assert second.predictions[own] == approx(first.predictions[own], rel=1e-12)
    assert second.predictions[~own] != approx(first.predictions[~own], rel=1e-3)
