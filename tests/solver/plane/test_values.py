import json
from math import inf
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from explorer import shrink, solve_plane
from explorer.solver.penalties import make_penalty
from explorer.solver.plane.link import skipping_lam
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.zeros import area, zero_region

CASES = json.loads((Path(__file__).parents[2] / "reference/plane.json").read_text())
OPENING = {"ols": (2, 0.9), "rho": -0.6, "t": 1}
FLAT = {"ols": (2, 0.8), "t": 1}
WORKED = [
    ({"ols": (2, 0.8), "method": "garrote", "lam": 2}, {"coef": (1.5, 0), "t": 0.75}),
    ({"ols": (2, 1), "method": "lasso", "t": 2}, {"coef": (1.5, 0.5), "lam": 1}),
    ({"ols": (2, 1), "method": "lasso", "t": 3}, {"coef": (2, 1), "lam": 0}),
    ({**FLAT, "method": "lp", "p": 4}, {"coef": (0.970405, 0.580079)}),
    ({**FLAT, "method": "lp", "p": 2}, {"coef": (0.928477, 0.371391)}),
    ({**FLAT, "method": "lp", "p": 1}, {"coef": (1, 0), "lam": 2}),
    ({**FLAT, "method": "lp", "p": 0.5}, {"coef": (1, 0), "lam": None}),
    ({**FLAT, "method": "subset"}, {"coef": (2, 0), "lam": 0.64}),
    ({**FLAT, "method": "subset", "t": 1.9}, {"coef": (2, 0), "t": 1}),
    ({**FLAT, "method": "subset", "t": 0}, {"coef": (0, 0), "lam": 4}),
    ({**FLAT, "method": "ridge", "t": 0}, {"coef": (0, 0), "lam": inf}),
    ({**FLAT, "method": "lasso", "t": 0}, {"coef": (0, 0), "lam": 4}),
    ({**FLAT, "method": "lp", "p": inf, "t": 0}, {"coef": (0, 0), "lam": 5.6}),
    ({**FLAT, "method": "lp", "p": 0.5, "t": 0}, {"coef": (0, 0), "lam": 2 * (4 / 3) ** 1.5}),
    (
        {"ols": (1, 1), "method": "ridge", "rho": 0.5, "scale": 2, "lam": 1},
        {"coef": (5 / 9, 8 / 9)},
    ),
    ({**OPENING, "method": "lasso"}, {"coef": (1, 0), "lam": 0.92}),
    ({**OPENING, "method": "lasso", "ols": (2, 1)}, {"coef": (1, 0)}),
    ({**OPENING, "method": "elastic_net", "l1_ratio": 1, "ols": (2, 1)}, {"coef": (1, 0)}),
    ({**OPENING, "method": "lasso", "ols": (2, 1.6)}, {"coef": (0.7, 0.3)}),
    ({"ols": (3, -1), "rho": 0.9, "lam": 1, "method": "lasso"}, {"coef": (1.6, 0)}),
    ({"ols": (3, -1), "rho": 0.9, "lam": 1, "method": "garrote"}, {"coef": (29 / 15, 0)}),
    ({"ols": (0, 2), "rho": 0.9, "lam": 1, "method": "garrote"}, {"coef": (0, 1.75)}),
    ({"ols": (2, 0), "method": "ridge", "t": 1}, {"coef": (1, 0), "lam": 1}),
    ({"ols": (0, 0), "method": "lp", "p": 0.5, "t": 0}, {"coef": (0, 0), "lam": 0}),
    ({"ols": (2, 1), "method": "ols"}, {"coef": (2, 1), "lam": 0, "t": None}),
]


@pytest.mark.parametrize(("given", "expect"), [(c["given"], c["expect"]) for c in CASES] + WORKED)
def test_known_answers(given, expect):
    answer = solve_plane(**{k: inf if v == "inf" else v for k, v in given.items()})
    assert answer.coef == approx(expect["coef"], abs=1e-6)
    assert list(answer.coef == 0) == [value == 0 for value in expect["coef"]]
    assert answer.unique
    for name in expect.keys() - {"coef"}:
        assert getattr(answer, name) == approx(expect[name], abs=1e-6)


def test_worked_maps():
    assert shrink(1.5, "lasso", lam=2) == 0.5
    assert list(shrink([2, 0.8], "garrote", lam=2)) == [1.5, 0]
    assert list(shrink([1.49, 1.51], "lp", p=0.5, lam=2)) == [0, approx(1.013290, abs=1e-6)]
    assert list(shrink([3, -2.5, 1], "lp", p=inf, lam=3)) == [2, -2, 1]


def test_the_answer_jumps_and_the_skipping_lam_is_where():
    before, after = solve_plane((2, 1.6), "lp", p=0.5, lam=[2.2, 2.21]).coef
    assert (before[1], after[1]) == (approx(1.068, abs=1e-3), 0)
    assert solve_plane((2, 1.6), "lp", p=0.5, t=3).lam is None
    jump = skipping_lam(make_penalty("lp", p=0.5), Gram(), np.array([2, 1.6]), 3)
    assert jump == approx(2 * (1.6 * 2 / 3) ** 1.5, rel=1e-9)


@pytest.mark.parametrize(
    ("given", "coef"),
    [
        ({"ols": (1.5, 1.5), "method": "lp", "p": 0.5, "t": 1}, (1, 0)),
        ({"ols": (-1.5, 1.5), "method": "subset", "rho": 0.3, "t": 1}, (-1.05, 0)),
        ({"ols": (2, 0.8), "method": "subset", "lam": 0.64}, (2, 0)),
        ({"ols": (1.5, 0), "method": "lp", "p": 0.5, "lam": 2}, (0, 0)),
    ],
)
def test_a_tie_goes_to_the_fewest_non_zeros_then_the_first_column(given, coef):
    answer = solve_plane(**given)
    assert list(answer.coef) == approx(coef)
    assert not answer.unique


@pytest.mark.parametrize(
    "given",
    [
        {"method": "lp", "p": 0.1, "t": 2.1},
        {"method": "lp", "p": 0.001, "t": 2.1},
        {"method": "lp", "p": 1.001, "t": 0.5},
        {"method": "lp", "p": 1.01, "lam": 3},
        {"method": "ridge", "lam": 1e300},
    ],
)
def test_a_tiny_answer_is_not_zero(given):
    assert 0 < solve_plane((2, 0.5), **given).coef[1] < 1e-9


def test_rounding_makes_no_false_zero_and_no_false_lam_of_zero():
    assert solve_plane((0.01, 0), "lp", p=10, lam=1, rho=0.5).coef[1] == approx(
        0.5 * 5e-18 / 0.75, rel=1e-6, abs=0
    )
    assert solve_plane((1, -1), "ridge", lam=1e17, rho=0.5, scale=2).coef[0] == approx(
        3e-34, rel=1e-6, abs=0
    )
    assert solve_plane((2, 0.8), "lp", p=2000, t=1.5).lam > 0


def test_many_problems_keep_their_shape():
    ols = np.random.default_rng(0).normal(size=(3, 4, 2)) * 2
    many = solve_plane(ols, "lp", p=0.5, rho=0.4, t=[0.5, 1, 2, 3])
    for i, j in np.ndindex(3, 4):
        one = solve_plane(ols[i, j], "lp", p=0.5, rho=0.4, t=many.t[i, j])
        assert many.coef[i, j] == approx(one.coef)
        assert many.lam[i, j] == approx(np.nan if one.lam is None else one.lam, nan_ok=True)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"method": "lass"}, "method must be one of ols, lasso"),
        ({"lam": None}, "exactly one of lam"),
        ({"t": 1}, "exactly one of lam"),
        ({"lam": -1}, "lam must be"),
        ({"lam": float("nan")}, "lam must be"),
        ({"lam": "1"}, "lam must be"),
        ({"rho": 1}, "rho must be"),
        ({"scale": 0}, "scale must be"),
        ({"ols": (1, 2, 3)}, "ols must be"),
        ({"ols": (1, inf)}, "ols must be"),
        ({"method": "lp"}, "p must be"),
        ({"p": 2}, "p applies only"),
        ({"method": "elastic_net", "l1_ratio": 2}, "l1_ratio must be"),
        ({"method": "ols"}, "neither lam nor t"),
    ],
)
def test_bad_arguments_are_named(change, named):
    with pytest.raises(ValueError, match=named):
        solve_plane(**{"ols": (1, 2), "method": "lasso", "lam": 1, **change})


@pytest.mark.parametrize("rho", [-0.6, 0, 0.8])
def test_what_a_drag_draws_in_a_hurry_is_close_to_what_it_ends_on(rho):
    penalty, ols = make_penalty("lp", p=0.5), np.array([2, 0.9])
    lams = [skipping_lam(penalty, Gram(rho), ols, 0.5, coarse=each) for each in (True, False)]
    assert lams[0] == approx(lams[1], rel=1e-3)
    areas = [area(zero_region(penalty, rho, 1, 3, each)) for each in (True, False)]
    pixel, outline = 6 / 500, 2 * 3  # The region has two free edges, each about a span long.
    assert areas[0] == approx(areas[1], abs=pixel * outline)
