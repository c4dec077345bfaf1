import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from explorer import select_columns
from explorer.data.examples import EXAMPLES
from explorer.solver.columns import column_curve, standardized_gram

CASES = json.loads((Path(__file__).parents[2] / "reference" / "columns.json").read_text())


def correlated(rows, width, seed=0):
    random = np.random.default_rng(seed)
    shared = random.normal(size=(rows, 3)) @ random.normal(size=(3, width))
    return shared + random.normal(size=(rows, width))


def standardized(X):
    varies = np.ptp(X, axis=0) > 0
    return (X - X.mean(axis=0)) / np.where(varies, X.std(axis=0), np.inf)


def residuals(X, columns):
    A = standardized(X)
    kept = A[:, list(columns)]
    return ((A - kept @ np.linalg.lstsq(kept, A, rcond=1e-9)[0]) ** 2).sum(axis=0)


def least_error(X, k):
    return min(residuals(X, subset).sum() for subset in combinations(range(X.shape[1]), k))


def awkward():
    X = correlated(7, 9)
    X[:, 0], X[:, 4], X[:, 6] = 0.1, -1e7 * X[:, 2], X[:, 1] + X[:, 3]
    return X


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['data']}-{case['k']}")
def test_reference_subsets(case):
    X = EXAMPLES[Path(case["data"]).stem].load().frame.iloc[:, :-1]
    found = select_columns(X, case["k"])
    assert list(X.columns[found.columns]) == case["columns"]
    assert found.error == pytest.approx(case["error"], rel=1e-9, abs=0)
    assert found.exact


@pytest.mark.parametrize("X", [correlated(30, 8), correlated(4, 8), awkward()])
def test_no_subset_beats_an_exact_answer(X):
    curve = column_curve(standardized_gram(X))
    for k in range(1, X.shape[1] + 1):
        least = pytest.approx(least_error(X, k), abs=1e-8)
        for found in (select_columns(X, k), curve.subsets[k - 1]):
            assert found.exact
            assert len(set(found.columns)) == k
            assert found.error == least
            assert residuals(X, found.columns).sum() == least


def test_the_earlier_of_two_copies_is_kept():
    X = correlated(20, 4)
    assert select_columns(np.hstack([X, -3 * X]), 4).columns.tolist() == [0, 1, 2, 3]


def test_constant_columns_leave_nothing_to_rebuild():
    found = select_columns(np.full((7, 3), 0.1), 2)
    assert (found.columns.tolist(), found.error, found.exact) == ([0, 1], 0, True)


def test_no_columns_leave_everything():
    assert select_columns(correlated(20, 4), 0).error == pytest.approx(80)


def test_units_do_not_matter():
    X = correlated(20, 5)
    found = select_columns(X * [1e100, 1e-100, 1, 1, 1] + [0, 0, 1e6, 0, 0], 2)
    assert found.error == pytest.approx(least_error(X, 2))


@pytest.mark.parametrize("seed", range(2))
def test_swaps_find_a_planted_subset_without_claiming_it(seed):
    # Each of eight columns has six noisy copies, and so rebuilds its group best.
    random = np.random.default_rng(seed)
    X = np.repeat(random.normal(size=(400, 8)), 7, axis=1)
    X += 0.3 * random.normal(size=X.shape) * (np.arange(56) % 7 != 3)
    found = select_columns(X, 8)
    assert found.columns.tolist() == list(range(3, 56, 7))
    assert found.error == pytest.approx(residuals(X, found.columns).sum())
    assert not found.exact


def test_wide_data_get_a_repeatable_answer_that_no_swap_improves():
    X = correlated(12, 150)
    found = select_columns(X, 5)
    assert not found.exact
    assert found.columns.tolist() == select_columns(X, 5).columns.tolist()
    for new in range(150):
        assert residuals(X, [*found.columns[1:], new]).sum() > found.error - 1e-8


def test_the_curve_falls_and_stays_above_pca():
    X = correlated(15, 200)
    X[:, 5] = 2
    curve = column_curve(standardized_gram(X))
    errors = np.array([subset.error for subset in curve.subsets])
    variances = np.linalg.svd(standardized(X), compute_uv=False) ** 2
    assert curve.pca_bound == pytest.approx([variances[k:].sum() for k in range(1, 31)], abs=1e-8)
    assert (np.diff(errors) <= 0).all()
    assert (errors[:13] > curve.pca_bound[:13]).all()
    assert not errors[13:].any()
    assert curve.total == pytest.approx(15 * 199)

    expected = 1 - residuals(X, curve.subsets[6].columns) / 15
    expected[5] = np.nan
    assert curve.rebuilt[6] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("X", "k", "name"),
    [
        (np.eye(3), 4, "k"),
        (np.eye(3), -1, "k"),
        (np.eye(3), 1.5, "k"),
        (1e200 * np.eye(3), 1, "X"),
        ([1, 2, 3], 1, "X"),
        ([[1, 2]], 1, "X"),
        ([[1, np.nan], [2, 3]], 1, "X"),
        ([["a", "b"], ["c", "d"]], 1, "X"),
    ],
)
def test_bad_arguments_are_named(X, k, name):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        select_columns(X, k)
