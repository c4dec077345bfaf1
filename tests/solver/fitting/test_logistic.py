import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression

from explorer import cross_validate, fit, fit_path, stability
from explorer.solver.fitting.logistic.deviance import profile
from tests import oracle
from tests.solver.fitting.cases import AWKWARD, awkward, correlated, standardized, table, violation

SPECS = [{"method": "ridge"}, {"method": "lasso"}, {"method": "elastic_net", "l1_ratio": 0.6}]


@pytest.mark.parametrize("spec", SPECS, ids=oracle.label)
@pytest.mark.parametrize("kind", AWKWARD)
def test_both_forms_are_optimal(spec, kind):
    X, y = awkward(kind)
    y, standardize = 1.0 * (y > np.median(y)), kind != "scales"
    options = {**spec, "loss": "logistic", "standardize": standardize}
    for lam in (3, 0.02):
        found = fit(X, y, **options, lam=lam)
        within = fit(X, y, **options, t=found.t)
        for answer in (found, within):
            assert answer.exact
            given = (answer.coef, answer.intercept, answer.lam, spec, standardize, "logistic")
            assert violation(X, y, *given) < 1e-8
        assert X @ within.coef == approx(X @ found.coef, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize("spec", SPECS, ids=oracle.label)
@pytest.mark.parametrize("kind", AWKWARD)
def test_every_point_of_a_default_path_is_optimal(spec, kind):
    X, y = awkward(kind, seed=1)
    y = 1.0 * (y > np.median(y))
    path = fit_path(X, y, **spec, loss="logistic")
    for lam, coef, intercept in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert violation(X, y, coef, intercept, lam, spec, loss="logistic") < 1e-8


def test_the_unpenalized_fit_is_the_mle_and_ends_the_path():
    X, y = table("cancer.csv")
    Z, scale = standardized(X)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(Z, y)
    found = fit(X, y, "ols", loss="logistic")
    assert found.coef * scale == approx(peer.coef_[0], rel=1e-6)
    assert found.predict(X) == approx(peer.predict_proba(Z)[:, 1], rel=1e-6)
    assert found.exact
    assert not any("separate" in note for note in found.notes)
    path = fit_path(X, y, "lasso", loss="logistic")
    assert not path.coefs[0].any()
    assert path.coefs[1].any()
    assert path.coefs[-1] == approx(found.coef)
    assert fit(X, y, "lasso", t=1e6, loss="logistic").lam == 0


@pytest.mark.parametrize("labels", [("no", "yes"), (False, True), (-1, 7)])
def test_any_two_labels_serve(labels):
    X, y = table("cancer.csv")
    found = fit(X, [labels[k] for k in y], "ridge", lam=5, loss="logistic")
    assert found.coef == approx(fit(X, y, "ridge", lam=5, loss="logistic").coef)
    assert f"'{labels[1]}' against '{labels[0]}'" in found.notes[0]


@pytest.mark.parametrize("wholly", [True, False])
def test_separated_classes_are_reported(wholly):
    X, y = correlated(60, 3)
    y = y > 0
    X[:, 2] = y + X[:, 2] / 100 if wholly else y & (np.arange(60) < 10)
    free, held = fit(X, y, "ols", loss="logistic"), fit(X, y, "lasso", t=9, loss="logistic")
    assert np.isfinite(free.coef).all()
    assert (free.exact, held.exact) == (False, True)
    assert held.lam > 0
    assert "no finite fit" in free.notes[1]
    assert "separate the classes" in held.notes[1]
    assert fit_path(X, y, "ridge", loss="logistic").lams.min() > 0


def test_the_lasso_gives_copied_columns_to_the_earliest():
    X, y = awkward("copies")
    found = fit(X, y > 0, "lasso", lam=1, loss="logistic")
    assert found.coef[0] != 0
    assert not found.coef[7:].any()
    assert not found.unique


def test_the_lasso_never_keeps_both_an_indicator_and_its_complement():
    for seed in range(30):
        random = np.random.default_rng(seed)
        X = random.normal(size=(20, 4))
        X[:, 0] = X[:, 0] > 0
        X[:, 1] = 1 - X[:, 0]
        y = 2 * X[:, 0] - 1 + X[:, 2] + X[:, 3] + 0.2 * random.normal(size=20) > 0
        assert fit(X, y, "lasso", lam=1, loss="logistic").coef[1] == 0
        assert stability(X, y, "lasso", lam=2, loss="logistic", resamples=20).frequency[1] == 0


@pytest.mark.parametrize("method", ["lasso", "group"])
def test_uniqueness_is_judged_by_the_deviance(method):
    random = np.random.default_rng(0)

    def fitted(X, y, lam):
        groups = np.arange(X.shape[1]) // 2 if method == "group" else None
        return fit(X, y, method, lam=lam, groups=groups, loss="logistic")

    # Columns in general position give one answer, however many they are.
    X = random.normal(size=(20, 60))
    assert all(fitted(X, X[:, 0] + X[:, 5] > 0, lam).unique for lam in (5, 1, 0.01))
    X = random.normal(size=(100, 6))
    y = X[:, 0] + X[:, 1] + random.normal(size=100) > 0
    assert not fitted(np.column_stack([X, X[:, :2]]), y, 5).unique
    unused = fitted(np.column_stack([X, X[:, 4:]]), y, 20)
    assert (unused.unique, unused.coef[0] != 0, unused.coef[4:].any()) == (True, True, False)


def test_a_rare_class_is_spread_over_the_folds():
    X, _ = correlated(30, 2)
    y = np.arange(30) < 2
    for seed in range(6):
        found = cross_validate(X, y, "ridge", lams=[5], folds=2, seed=seed, loss="logistic")
        assert np.isfinite(found.mean).all()
    with pytest.raises(ValueError, match="folds must leave both classes"):
        cross_validate(X, y, "ridge", lams=[5], folds=y, loss="logistic")


def test_the_profiled_deviance_is_the_least_over_the_intercept():
    X, y = table("cancer.csv")
    Z, y = standardized(X)[0][:, :2], y.to_numpy()
    pairs = np.random.default_rng(0).normal(size=(3, 4, 2)) * [[[0.1]], [[3]], [[300]]]
    deviances, _ = profile(Z, y, pairs)
    for place in np.ndindex(3, 4):
        least = minimize_scalar(
            lambda a, s=Z @ pairs[place]: 2 * np.logaddexp(0, (1 - 2 * y) * (a + s)).sum()
        )
        assert deviances[place] == approx(least.fun, rel=1e-9)
