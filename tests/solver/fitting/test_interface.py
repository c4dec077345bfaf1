"""Arguments, edge cases, and the summary that pages keep."""

import doctest
import pickle
import subprocess
import sys
from math import inf

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

from explorer import cross_validate, fit, fit_path, select_columns, shrink, solve_plane, stability
from explorer.solver.fitting.model import Dataset, Fit, Model
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.cross_validation import Folds
from explorer.text import InputError
from tests import oracle
from tests.solver.fitting.cases import REFERENCE, awkward, correlated, least_squares, standardized

pytestmark = pytest.mark.usefixtures("with_log_penalty")
every_penalty = pytest.mark.parametrize("spec", oracle.PENALTIES, ids=oracle.label)
DOCUMENTED = [
    cross_validate,
    fit,
    fit_path,
    select_columns,
    shrink,
    solve_plane,
    stability,
    Fit.predict,
]
X, Y = correlated(20, 3)
HOLED = np.where(np.arange(60).reshape(20, 3) == 7, np.nan, X)


@pytest.mark.parametrize(
    ("function", "changes", "message"),
    [
        (fit, {}, "exactly one of lam"),
        (fit, {"lam": -1}, "lam must be a number from 0 to inf"),
        (fit, {"t": [1, 2]}, "t must be a number"),
        (fit, {"method": "ols", "lam": 1}, "neither lam nor t"),
        (fit_path, {"method": "ols", "ts": [1]}, "neither lams nor ts"),
        (fit_path, {"lams": [1], "ts": [1]}, "at most one of lams"),
        (fit_path, {"lams": []}, "lams must be a list"),
        (fit_path, {"X": X[:, 0]}, "X must be a table"),
        (fit_path, {"X": X[:1], "y": Y[:1]}, "at least 2 rows"),
        (fit_path, {"X": HOLED}, r"X\[2, 1\] is nan"),
        (fit_path, {"X": X * 1e200}, "below about 1e150"),
        (fit_path, {"X": pd.DataFrame(X).assign(kind="a")}, "X must hold only numbers"),
        (fit_path, {"y": Y[1:]}, "y must hold one value for each"),
        (fit_path, {"y": Y * inf}, "y must hold finite"),
        (fit_path, {"loss": "hinge"}, "loss must be"),
        (fit_path, {"standardize": "no"}, "standardize must be True or False"),
        (fit_path, {"loss": "logistic"}, "y must hold two classes"),
        (fit_path, {"loss": "logistic", "y": HOLED[:, 1] * 0}, "none missing"),
        (fit_path, {"loss": "logistic", "y": Y > 0, "method": "subset"}, "method must be ridge"),
        (fit_path, {"method": "garrote", "X": X[:, [0, 0, 1]]}, "OLS fit, which is not unique"),
        (cross_validate, {"X": HOLED, "folds": 2}, r"X\[2, 1\] is nan"),
        (cross_validate, {"folds": 21}, "folds must be a count from 2 to 20"),
        (cross_validate, {"folds": 2.5}, "folds must be"),
        (cross_validate, {"folds": [0] * 20}, "folds must be"),
        (cross_validate, {"seed": -1}, "seed must be"),
        (cross_validate, {"method": "garrote", "folds": np.arange(20) < 3}, "training fold"),
    ],
)
def test_a_bad_argument_is_named(function, changes, message):
    with pytest.raises(InputError, match=message):
        function(**{"X": X, "y": Y, "method": "lasso", **changes})


@every_penalty
def test_the_ends_of_both_scales_give_ols_and_zero(spec):
    ols = fit(X, Y, "ols")
    by_lam, by_t = fit_path(X, Y, **spec, lams=[0, inf]), fit_path(X, Y, **spec, ts=[inf, 0])
    for path in (by_lam, by_t):
        assert path.coefs.tolist() == [list(ols.coef), [0, 0, 0]]
        assert path.intercepts == approx([ols.intercept, Y.mean()])
    assert by_t.lams[0] == 0
    assert not fit(X, Y, **spec, lam=by_t.lams[1] * 1.001).coef.any()
    assert "does not bind" in fit(X, Y, **spec, t=inf).notes[0]


@every_penalty
def test_with_nothing_to_fit_every_coefficient_is_zero(spec):
    for features, target, said in ((X, np.full(20, 0.1), "target"), (X * 0 + 0.1, Y, "Columns")):
        found = fit(features, target, **spec, lam=1)
        assert not found.coef.any()
        assert found.intercept == approx(target.mean())
        assert said in found.notes[0]
        assert not fit_path(features, target, **spec).coefs.any()
        assert np.isfinite(cross_validate(features, target, **spec, folds=2).mean).all()


@every_penalty
def test_a_constant_column_is_named_and_changes_nothing(spec):
    frame = pd.DataFrame(X).assign(flat=0.1)
    found = fit(frame, pd.Series(Y), **spec, t=1)
    assert list(found.coef) == [*map(approx, fit(X, Y, **spec, t=1).coef), 0]
    assert "'flat' is constant" in found.notes[0]


def test_a_pickled_model_is_small_and_still_answers():
    rows, y = correlated(20_000, 5)
    folds = Folds(rows, y)
    model = Model(folds.problem, make_penalty("lasso"))
    model.path()
    expected = fit(rows, y, "lasso", t=1)
    saved = pickle.dumps((folds, model))
    assert len(saved) < rows.nbytes / 20
    assert pickle.loads(saved)[1].at(1, budget=True).coef == approx(expected.coef)


@pytest.mark.parametrize("kind", ["plain", "very wide"])
def test_a_problem_offers_its_standardized_statistics(kind):
    rows, y = awkward(kind)
    problem, (Z, scale) = Dataset.of(rows, y), standardized(rows)
    assert problem.scale == approx(scale)
    assert problem.gram() == approx(Z.T @ Z)
    assert problem.gram([3, 1]) == approx(Z[:, [3, 1]].T @ Z[:, [3, 1]])
    assert problem.xy == approx(y @ Z)
    assert problem.ols == approx(least_squares(Z, y))


def test_predictions_match_a_data_frames_columns_by_name():
    frame = pd.DataFrame(X, columns=["a", "b", 3])
    found, peer = fit(frame, Y, "ols"), LinearRegression().fit(X, Y)
    for given in (X, frame, frame[[3, "a", "b"]].assign(note="text")):
        assert found.predict(given) == approx(peer.predict(X))
    for given, message in (
        (frame[["a", 3]], "lacks the column 'b'"),
        (frame[["a", "b", "b", 3]], "'b' is repeated"),
        (X[:, :2], "with 3 columns"),
        (X[0], "with 3 columns"),
        (HOLED, r"X\[2, 1\] is nan"),
    ):
        with pytest.raises(InputError, match=message):
            found.predict(given)


def test_the_solvers_need_only_numpy():
    code = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "threadpoolctl", "sklearn", "pandas"]))
import numpy as np
from explorer import fit, select_columns
X = np.random.default_rng(0).normal(size=(80, 60))
print(len(select_columns(X, 20).columns))
print(fit(X[:, [0, 0, 1]], X[:, 0] + X[:, 2], "lasso", lam=1).unique)
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=REFERENCE.parents[1])
    assert output.split() == [b"20", b"False"]


@pytest.mark.parametrize("function", DOCUMENTED, ids=lambda function: function.__name__)
def test_the_docstrings_examples_hold(function):
    assert all(f"{part}\n" in function.__doc__ for part in ("Parameters", "Examples"))
    test = doctest.DocTestParser().get_doctest(function.__doc__, {}, function.__name__, None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


def test_importing_the_package_loads_no_heavy_library():
    code = (
        "import explorer, sys; print(*{'scipy', 'sklearn', 'pandas', 'streamlit'} & {*sys.modules})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REFERENCE.parents[2])
    assert not loaded.strip()
