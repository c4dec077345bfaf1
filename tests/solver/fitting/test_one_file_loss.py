"""A loss that is added as one file is used everywhere, or refused by name."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import PoissonRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer import cross_validate, fit, stability
from explorer.solver.fitting import losses
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold
from tests.solver.fitting.cases import correlated

X = correlated(90, 3)[0]
Y = np.random.default_rng(1).poisson(np.exp(0.5 + X @ [0.5, -0.3, 0]))
FOLDS = np.arange(90) % 3


@pytest.fixture(autouse=True)
def with_poisson_loss(monkeypatch, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "poisson_loss.py", tmp_path / "poisson.py")
    monkeypatch.setattr(losses, "__path__", [*losses.__path__, str(tmp_path)])
    losses.losses.cache_clear()
    yield
    losses.losses.cache_clear()


def peer(lam):
    model = PoissonRegressor(alpha=lam / len(Y), solver="newton-cholesky", tol=1e-12)
    return make_pipeline(StandardScaler(), model)


@pytest.mark.parametrize("lam", [0, 20])
def test_fits_folds_and_samples_all_use_it(lam):
    options, split = {"method": "ridge", "loss": "poisson"}, PredefinedSplit(FOLDS)
    assert fit(X, Y, lam=lam, **options).predict(X) == approx(peer(lam).fit(X, Y).predict(X))

    scores = cross_val_score(peer(lam), X, Y, cv=split, scoring="neg_mean_poisson_deviance")
    assert cross_validate(X, Y, lams=[lam], folds=FOLDS, **options).mean == approx([-scores.mean()])

    at = make_penalty("ridge"), Grid(np.array([float(lam)]))
    predicted = out_of_fold(X, Y, *at, loss="poisson", folds=FOLDS).predictions
    assert predicted == approx(cross_val_predict(peer(lam), X, Y, cv=split))

    found = stability(X, Y, lam=lam, resamples=3, **options)
    for coef, rows in zip(
        found.coefs, np.random.default_rng(0).integers(90, size=(3, 90)), strict=True
    ):
        assert coef == approx(peer(lam).fit(X[rows], Y[rows])[-1].coef_ / X[rows].std(axis=0))


def test_the_unpenalized_method_and_the_default_grid_use_it():
    assert fit(X, Y, "ols", loss="poisson").predict(X) == approx(peer(0).fit(X, Y).predict(X))
    unpenalized = cross_validate(X, Y, "ols", loss="poisson", folds=FOLDS).mean[0]
    assert cross_validate(X, Y, "ridge", loss="poisson", folds=FOLDS).mean[-1] == approx(
        unpenalized
    )


@pytest.mark.parametrize(
    ("function", "strength"), [(fit, {"lam": 0}), (cross_validate, {}), (stability, {"lam": 1})]
)
def test_what_it_cannot_fit_is_refused_by_name(function, strength):
    with pytest.raises(ValueError, match="'poisson' cannot be fitted with Lasso"):
        function(X, Y, "lasso", loss="poisson", **strength)
    with pytest.raises(ValueError, match="y must hold counts"):
        function(X, -Y, "ridge", loss="poisson", **strength)
    with pytest.raises(ValueError, match="one of logistic, poisson, squared"):
        function(X, Y, "ridge", loss="hinge", **strength)
