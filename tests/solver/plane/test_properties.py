"""One suite for every penalty, the dropped-in Σ log(1 + |b|) included."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from explorer import shrink, solve_plane
from explorer.solver.penalties import make_penalty, methods
from tests import oracle

pytestmark = pytest.mark.usefixtures("with_log_penalty")
every_penalty = pytest.mark.parametrize("spec", oracle.PENALTIES, ids=oracle.label)


def hundredths(low, high):
    """Round values, as people type them, land on thresholds and ties far more than floats do."""
    return st.integers(round(low * 100), round(high * 100)).map(lambda n: n / 100)


points = st.tuples(hundredths(-3, 3), hundredths(-3, 3)).map(np.array)
shapes = st.fixed_dictionaries(
    {"rho": hundredths(-0.99, 0.99), "scale": st.sampled_from([1, 1, 0.4, 3])}
)
lams, budgets = hundredths(0.01, 6), hundredths(0, 5)


def test_the_suite_covers_every_method():
    assert {spec["method"] for spec in oracle.PENALTIES + oracle.FOLDED} == methods().keys() - {
        "ols",
        "group",
    }


@every_penalty
@given(ols=points, shape=shapes, lam=lams)
def test_no_grid_point_beats_the_penalized_answer(spec, ols, shape, lam):
    def objective(b):
        return oracle.loss(b, ols, **shape) + lam * oracle.penalty(b, ols, **spec)

    coef = solve_plane(ols, **spec, **shape, lam=lam).coef
    assert objective(coef) <= objective(oracle.grid(coef)).min() + 1e-9


@every_penalty
@given(ols=points, shape=shapes, t=budgets)
def test_the_budget_answer_is_feasible_and_no_feasible_grid_point_beats_it(spec, ols, shape, t):
    coef = solve_plane(ols, **spec, **shape, t=t).coef
    assert oracle.size(coef, ols, **spec) <= t * (1 + 1e-9)
    grid = oracle.grid(coef)
    feasible = grid[oracle.size(grid, ols, **spec) <= t]
    assert oracle.loss(coef, ols, **shape) <= oracle.loss(feasible, ols, **shape).min() + 1e-9


@every_penalty
@given(ols=points, shape=shapes, lam=lams)
def test_a_lam_and_its_budget_give_the_same_answer(spec, ols, shape, lam):
    penalized = solve_plane(ols, **spec, **shape, lam=lam)
    budgeted = solve_plane(ols, **spec, **shape, t=penalized.t)
    assert budgeted.coef == approx(penalized.coef, abs=1e-6)
    assert budgeted.lam <= lam * (1 + 1e-6)


@every_penalty
@given(ols=points, shape=shapes, t=hundredths(0.01, 5))
def test_a_budget_and_its_lam_give_the_same_answer(spec, ols, shape, t):
    budgeted = solve_plane(ols, **spec, **shape, t=t)
    if budgeted.lam is None:
        assert not oracle.is_convex(spec)
        swept = solve_plane(ols, **spec, **shape, lam=np.geomspace(1e-3, 50, 400))
        assert np.abs(swept.coef - budgeted.coef)[swept.unique].max(axis=1).min() > 1e-7
    else:
        penalized = solve_plane(ols, **spec, **shape, lam=budgeted.lam)
        assert penalized.coef == approx(budgeted.coef, abs=1e-6) or not penalized.unique


@every_penalty
@given(ols=points, rho=hundredths(-0.99, 0.99), name=st.sampled_from(["lam", "t"]), value=lams)
def test_unique_answers_obey_the_sign_and_swap_symmetries(spec, ols, rho, name, value):
    def solve(point, correlation):
        return solve_plane(point, **spec, rho=correlation, **{name: value})

    answer = solve(ols, rho)
    images = [
        (solve(-ols, rho), -answer.coef),
        (solve(ols * (1, -1), -rho), answer.coef * (1, -1)),
        (solve(ols[::-1], rho), answer.coef[::-1]),
    ]
    for image, expected in images:
        assert image.unique == answer.unique
        if answer.unique:
            assert image.coef == approx(expected, abs=1e-9)
            assert list(image.coef == 0) == list(expected == 0)


@every_penalty
@given(z=hundredths(-4, 4), lam=lams)
def test_the_map_is_the_brute_force_minimum(spec, z, lam):
    def objective(b):
        return (b - z) ** 2 + lam * oracle.penalty(np.array([b]), [z], **spec)

    coef = float(shrink(z, **spec, lam=lam))
    assert objective(coef) <= objective(oracle.brute_shrink(z, lam, **spec)) + 1e-12


@every_penalty
@pytest.mark.parametrize("lam", [0.3, 5])
def test_the_threshold_is_where_zeros_end(spec, lam):
    edge = make_penalty(**spec).threshold(lam)
    assert shrink(edge * (1 - 1e-9), **spec, lam=lam) == 0
    assert shrink(edge * (1 + 1e-6) + 1e-12, **spec, lam=lam) > 0
