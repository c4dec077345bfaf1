"""Simulated studies against closed forms, single fits, and the published examples."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit, fit_path
from explorer.data.simulated import EXAMPLES, Design
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalties import make_penalty
from explorer.solver.studies.simulation import Study, error_parts, model_error, obstacle
from tests import oracle
from tests.solver.fitting.cases import standardized

pytestmark = pytest.mark.usefixtures("with_log_penalty")
METHODS = ("ols", "lasso", "garrote", "subset", "ridge")
# Each range holds 99.8% of the medians of 50 data sets, in the order of METHODS. The lasso's
# in Example 4 is that of scikit-learn's LassoLarsCV on 800 sets.
RANGES = {
    1: [(4.10, 8.15), (2.61, 6.12), (2.87, 6.76), (3.22, 7.83), (2.86, 5.45)],
    2: [(4.13, 8.70), (3.71, 6.55), (4.55, 8.20), (5.94, 10.59), (1.52, 3.56)],
    3: [(1.89, 3.64), (0.45, 1.67), (0.10, 0.72), (0.07, 0.75), (1.75, 3.43)],
    4: [(130, 177), (54, 72), (90, 118), None, (32, 41)],
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_fall_in_their_ranges_and_orders(example):
    design = EXAMPLES[example]
    study, median = Study(*design.draw(100 if example == 4 else 400)), {}
    for method, bounds in zip(METHODS, RANGES[example], strict=True):
        penalty = make_penalty(method)
        assert (obstacle(penalty, design.rows, design.features) is None) == (bounds is not None)
        if bounds:
            errors = model_error(study.tuned(penalty), np.array(design.coef), design.covariance)
            median[method] = np.median(errors)
            assert bounds[0] < median[method] < bounds[1]
    assert median["lasso"] < median["ols"]
    if example in (2, 4):
        assert min(median, key=median.get) == "ridge"
    if example == 3:
        assert max(median["subset"], median["garrote"]) < median["lasso"] < median["ridge"]


def test_ridge_bias_and_variance_match_their_closed_forms():
    design, lams = EXAMPLES[1], np.array([0, 2, 20, 200])
    X, y = design.draw(8000, fixed_x=True)
    truth, V = np.array(design.coef), design.covariance
    coefs = Study(X, y).path(make_penalty("ridge"), Grid(lams))
    parts, (Z, scale) = error_parts(coefs, truth, V), standardized(X[0])
    for k, lam in enumerate(lams):
        smoother = np.linalg.solve(Z.T @ Z + lam * np.eye(8), Z.T) / scale[:, None]
        bias = smoother @ X[0] @ truth - truth
        assert parts.bias2[k] == approx(bias @ V @ bias, rel=0.03, abs=0.005)
        assert parts.variance[k] == approx(9 * np.trace(V @ smoother @ smoother.T), rel=0.03)
    assert parts.total == approx(model_error(coefs, truth, V).mean(axis=0))


@pytest.mark.parametrize("spec", oracle.PENALTIES, ids=oracle.label)
@pytest.mark.parametrize(("rows", "features"), [(20, 2), (15, 6), (6, 8)])
def test_a_stack_gives_what_its_sets_give_alone(spec, rows, features):
    penalty = make_penalty(**spec)
    X, y = replace(EXAMPLES[1], rows=rows, coef=EXAMPLES[1].coef[:features]).draw(3)
    study = Study(X, y)
    if obstacle(penalty, rows, features, tuned=False):
        with pytest.raises(ValueError, match="not unique"):
            study.grid(penalty)
        return
    grid = study.grid(penalty, 6)
    for coefs, *data in zip(study.path(penalty, grid), X, y, strict=True):
        alone = fit_path(*data, **spec, **{"ts" if grid.budget else "lams": grid.values})
        assert coefs == approx(alone.coefs, abs=1e-6)


@pytest.mark.parametrize("rows", [22, 7])
@pytest.mark.parametrize(
    ("method", "form"), [("ridge", "lam"), ("elastic_net", "lam"), ("subset", "t")]
)
def test_tuning_picks_what_cross_validate_does(method, form, rows):
    X, y = replace(EXAMPLES[1], rows=rows).draw(4)
    values = rows * np.geomspace(100, 1e-7, 55) if form == "lam" else np.arange(9)
    for coef, *data in zip(Study(X, y).tuned(make_penalty(method)), X, y, strict=True):
        found = cross_validate(*data, method, **{form + "s": values}, folds=np.arange(rows) % 5)
        assert coef == approx(fit(*data, method, **{form: values[found.best]}).coef)


def test_the_garrote_is_ruled_out_exactly_when_a_fold_is_too_small():
    garrote = make_penalty("garrote")
    assert obstacle(garrote, 12, 8) is None
    assert Study(*replace(EXAMPLES[1], rows=12).draw(5)).tuned(garrote).shape == (5, 8)
    assert "8 for 8 features" in obstacle(garrote, 11, 8)
    with pytest.raises(ValueError, match="training fold"):
        Study(*replace(EXAMPLES[1], rows=11).draw(5)).tuned(garrote)


def test_draws_have_the_designs_moments_and_do_not_depend_on_chunking():
    design = replace(EXAMPLES[4], rows=500)
    X, y = design.draw(100, seed=3)
    assert np.cov(X.reshape(-1, 40).T) == approx(np.eye(40) + 1, abs=0.06)
    assert (y - X @ design.coef).std() == approx(15, rel=0.02)
    assert EXAMPLES[1].covariance[0, :3] == approx([1, 0.5, 0.25])
    assert design.draw(range(40, 43), seed=3)[1] == approx(y[40:43])
    assert design.draw(range(40, 43), seed=3, fixed_x=True)[0][2] == approx(X[0])


@pytest.mark.parametrize(
    "change",
    [
        *({"coef": ()}, {"rows": 1}, {"noise": -1}, {"rho": 1}, {"variance": 0}),
        *({"structure": "banded"}, {"rho": -0.6, "structure": "equal"}),
    ],
)
def test_a_bad_design_is_named(change):
    with pytest.raises(ValueError, match=f"{next(iter(change))} must be"):
        Design(**{"coef": (1, 2, 3), "rows": 10, "noise": 1, **change})
