import numpy as np
from pytest import approx
from sklearn.metrics import roc_auc_score

from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold
from explorer.solver.validation.roc import roc_within_folds


def test_an_empty_fit_has_an_auc_of_a_half():
    X, y = np.random.default_rng(0).normal(size=(100, 3)), 1.0 * (np.arange(100) < 5)
    found = out_of_fold(X, y, make_penalty("lasso"), Grid(np.array([1e6])), loss="logistic")
    assert roc_auc_score(y, found.predictions) < 0.3
    roc = roc_within_folds(y, found.predictions, found.fold)
    assert roc.auc == approx(0.5)
    assert roc.curve[:, 0] == approx(roc.curve[:, 1])


def test_the_auc_weighs_each_fold_by_its_pairs_and_is_the_area_under_the_curve():
    rng = np.random.default_rng(0)
    y, fold = 1.0 * (rng.random(90) < 0.3), rng.integers(3, size=90)
    predicted = (y + rng.normal(size=90) + fold).round(1)
    areas = [roc_auc_score(y[fold == k], predicted[fold == k]) for k in range(3)]
    pairs = [y[fold == k].sum() * (1 - y[fold == k]).sum() for k in range(3)]
    roc = roc_within_folds(y, predicted, fold)
    assert roc.auc == approx(np.average(areas, weights=pairs))
    assert np.trapezoid(roc.curve[:, 1], roc.curve[:, 0]) == approx(roc.auc)


def test_folds_of_one_class_each_have_no_auc():
    fold = np.arange(12) // 3
    assert roc_within_folds(1.0 * (fold % 2), np.arange(12.0), fold) is None
