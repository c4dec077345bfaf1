"""The short grid, its early stop, and the nested folds that share their fits."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path, stability
from explorer.estimators import PenalizedRegressorCV
from explorer.solver import progress
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold
from tests import oracle
from tests.solver.fitting.cases import correlated, standardized


def sparse(rows, features, seed=0):
    X = correlated(rows, features, seed, rho=0.2)[0]
    return X, X[:, :3] @ [2, -2, 1] + 1.5 * np.random.default_rng(seed + 1).normal(size=rows)


@pytest.mark.parametrize(("shape", "end"), [((50, 8), 1e-4), ((9, 9), 1e-4), ((20, 900), 1e-2)])
def test_it_runs_from_the_first_empty_fit_to_where_glmnet_ends(shape, end):
    X, y = sparse(*shape)
    highest = np.abs(2 * (y - y.mean()) @ standardized(X)[0]).max()
    path = fit_path(X, y, "lasso", grid="short")
    assert path.lams == approx(np.geomspace(highest, end * highest, 100))
    assert (path.coefs[0].any(), path.coefs[1].any()) == (False, True)


@pytest.mark.usefixtures("with_log_penalty")
@pytest.mark.parametrize(
    "spec", [*oracle.PENALTIES, {"method": "ols"}, {"method": "scad"}], ids=oracle.label
)
def test_every_method_s_folds_follow_its_short_path(spec):
    X, y = sparse(30, 3)
    path, found = (
        fit_path(X, y, **spec, grid="short"),
        cross_validate(X, y, **spec, grid="short", folds=2),
    )
    assert len(path.lams) <= 101
    assert found.lams == approx(path.lams[: len(found.lams)], nan_ok=True)
    assert fit(X, y, **spec, **found.best_params).coef == approx(path.coefs[found.best], abs=1e-7)


@pytest.mark.parametrize(
    ("method", "loss", "shape"),
    [
        ("lasso", "squared", (200, 240)),
        ("elastic_net", "squared", (800, 190)),
        ("lasso", "logistic", (300, 60)),
    ],
)
def test_the_folds_stop_once_the_error_has_risen_and_say_so(method, loss, shape):
    X, y = sparse(*shape)
    options = {"y": y > 0 if loss == "logistic" else y, "method": method, "loss": loss}
    found = cross_validate(X, **options, grid="short", folds=4)
    whole = cross_validate(X, **options, lams=fit_path(X, **options, grid="short").lams, folds=4)
    solved = len(found.lams)
    assert found.best + 10 < solved < 100
    assert f"stopped at strength {solved} of 100" in found.notes[0]
    assert found.mean == approx(whole.mean[:solved], rel=1e-6)
    assert (found.best, found.best_1se) == (whole.best, whole.best_1se)


def test_an_error_that_rises_and_then_falls_further_does_not_stop_them():
    X, y = sparse(900, 190)
    difference = np.random.default_rng(5).normal(size=900)
    X[:, 5] = X[:, 4] + 0.004 * difference
    found = cross_validate(X, y + 1.5 * difference, "lasso", grid="short")
    first = found.mean[:50].argmin()
    assert found.mean[first:].max() > found.mean[first] + found.se[first]
    assert found.mean[found.best] < 0.8 * found.mean[first]


def test_the_estimator_takes_it_and_a_bad_one_is_named():
    X, y = sparse(60, 800)
    expected = fit(X, y, "lasso", **cross_validate(X, y, "lasso", grid="short").best_params)
    assert PenalizedRegressorCV(grid="short").fit(X, y).coef_ == approx(expected.coef)
    with pytest.raises(ValueError, match="grid must be 'full' or 'short', not 'long'"):
        fit_path(X, y, "lasso", grid="long")
    with pytest.raises(ValueError, match="chooses the strengths itself"):
        cross_validate(X, y, "lasso", grid="short", lams=[1])


@pytest.mark.parametrize("rule", ["best", "1se"])
@pytest.mark.parametrize(
    ("loss", "shape"), [("squared", (60, 800)), ("squared", (800, 190)), ("logistic", (150, 50))]
)
def test_shared_nested_fits_match_tuning_each_training_set_alone(loss, shape, rule):
    X, y = sparse(*shape)
    y, labels = y > 0 if loss == "logistic" else y, np.arange(len(y)) % 4
    found = out_of_fold(X, y, make_penalty("lasso"), rule, loss=loss, folds=labels, short=True)
    for k in (0, 3):
        kept = labels != k
        own, chosen = (X[kept], y[kept], "lasso"), found.strengths[k] * kept.mean()
        # Its own short grid, shifted by less than a step so that it passes through the choice.
        lams = fit_path(*own, loss=loss, grid="short").lams
        lams *= chosen / lams[lams <= chosen * (1 + 1e-9)][0]
        inner = cross_validate(*own, loss=loss, lams=lams, folds=labels[kept])
        assert chosen == approx(lams[inner.best if rule == "best" else inner.best_1se])
        expected = fit(*own, loss=loss, lam=chosen).predict(X[~kept])
        assert found.predictions[~kept] == approx(expected, rel=1e-5)


def test_a_row_s_own_target_never_reaches_its_prediction():
    X, y = sparse(60, 800)
    first, second = (
        out_of_fold(X, v, make_penalty("lasso"), "best", folds=5, short=True)
        for v in (y, y + 50 * (np.arange(60) == 0))
    )
    own = first.fold == first.fold[0]
    assert second.predictions[own] == approx(first.predictions[own], rel=1e-9)
    assert second.predictions[~own] != approx(first.predictions[~own], rel=1e-3)


@pytest.mark.parametrize(
    ("work", "part"),
    [
        (lambda X, y: fit_path(X, y, "lasso", grid="short"), "strength 1 of 100"),
        (lambda X, y: cross_validate(X[:, :4], y, "lp", p=0.5, lams=[9]), "fold 3 of 10"),
        (lambda X, y: cross_validate(X, y, "subset", ts=[1]), "fold 10 of 10"),
        (lambda X, y: out_of_fold(X[:, :4], y, make_penalty("ridge"), "best"), "fold 3 of 10"),
        (lambda X, y: stability(X, y, "lasso", lam=50), "sample 1 of 200"),
    ],
)
def test_long_work_says_how_far_it_is(work, part):
    heard = []
    with progress.reported_to(heard.append):
        work(*sparse(60, 800))
    shares = [each.done for each in heard]
    assert part in [each.part for each in heard]
    assert np.diff(shares).min() > -1e-12
    assert 0.4 < shares[-1] < 1
