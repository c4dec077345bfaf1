"""A ball of one's own, total variation and the nuclear norm: worked values, and other roads."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import lsq_linear

from explorer.solver.plane.loss import Gram
from explorer.solver.studies.hull import Hull, convex_hull
from explorer.solver.studies.structured import soft_impute, total_variation
from tests import oracle
from tests.truth.checks import faults
from tests.truth.claims.balls import within
from tests.truth.shown import Shown, text_of
from tests.ui.frames import Frame

DESIGN = "/balls?tab=design"


@pytest.mark.parametrize(
    ("preset", "first", "second"),
    [
        ("weighted", (1, 0), (0.902703, -0.048649)),
        ("fused", (1, 1), (0.9, -0.1)),
        ("sorted", (0.75, 0.75), (0.935294, -0.194118)),
        ("positive", (0.7, 0.3), (0.96, 0)),
    ],
)
def test_each_preset_s_worked_values(preset, first, second):
    for problem, answer in (("b1=2&b2=1.6&rho=0", first), ("b1=1.2&b2=-0.4&rho=0.6", second)):
        shown = Shown(f"{DESIGN}&t=1&{problem}", {"name": "preset", "text": preset})
        assert shown.at("design", "answer") == approx(answer, abs=1e-6)
        assert list(shown.coef == 0) == [each == 0 for each in answer]


def test_no_point_of_a_dense_grid_beats_the_answer_on_random_balls():
    """Coarse corners often coincide, fall inside or lie on one line."""
    random, weights = np.random.default_rng(0), np.linspace(0, 1, 41)
    for trial in range(400):
        points = random.uniform(-2, 2, (random.integers(1, 8), 2)).round(trial % 3)
        points, ols, rho = (
            np.vstack([points, (0, 0)]),
            random.uniform(-3, 3, 2),
            random.uniform(-0.95, 0.95),
        )
        coef = Hull(convex_hull(points), Gram(rho)).nearest(ols).coef
        # The triangles from the origin to each two points cover the ball.
        chords = points[:, None, None] + weights[:, None] * (points - points[:, None])[:, :, None]
        grid = weights[:, None, None] * chords.reshape(-1, 2)
        assert within(points, coef)
        assert oracle.loss(coef, ols, rho) <= oracle.loss(grid, ols, rho).min() + 1e-12


@pytest.mark.parametrize(
    ("corners", "words"),
    [
        ("0,0", "allows only zero"),
        ("1,0,-3,0,3,0", "the ball is a segment"),
        ("1,1,1,1,0.2,0.1,1,0,0.5,0", "β₁\xa0=\xa0β₂ exactly"),
        ("3,0,3,3,0,3", "already inside"),
        ("1e-300,0,0,1e-300,1,0.5", "fixes the ratio"),
    ],
)
def test_odd_corners_get_a_right_answer(corners, words):
    shown = Shown(f"{DESIGN}&corners={corners}")
    assert words in text_of(shown.find("sentence")[0])
    assert [each for each in faults(shown, sweeps=False) if "changes nothing" not in each] == []


def test_half_a_corner_is_refused():
    assert "two numbers" in Shown(f"{DESIGN}&corners=1,0,1").refusal


def test_a_dragged_corner_catches_on_a_diagonal_and_takes_its_opposite_along():
    drag = {"name": "corner-0", "point": [1.3, -1.15]}
    diamond = f"{DESIGN}&corners=1,0,0,1,-1,0,0,-1"
    assert Shown(diamond, drag).view.corners == (1.225, -1.225, 0, 1, -1.225, 1.225, 0, -1)
    assert Shown(f"{diamond}&symmetric=off", drag).view.corners[4:6] == (-1, 0)


def test_corners_are_added_made_symmetric_and_removed():
    triangle = Shown(f"{DESIGN}&corners=1,0,0,1")
    assert triangle.view.symmetric == "off"
    diamond = triangle.after({"name": "symmetric", "text": "on"})
    added = diamond.after({"name": "add"})
    assert [len(each.points("design", "corners")) for each in (triangle, diamond, added)] == [
        3,
        4,
        6,
    ]
    tidied = added.after({"name": "corner-4", "point": [0.2, 0.2]}, {"name": "tidy"})
    assert tidied.view == diamond.view


@pytest.mark.parametrize(
    ("lam", "levels"),
    [(1, [1.266667] * 3 + [2.666667] * 3 + [0.6] * 2), (4, [1.716667] * 6 + [1.35] * 2)],
)
def test_total_variation_s_worked_values(lam, levels):
    shown = Shown(f"/recovery?tab=steps&y=1,1.4,0.9,3,3.3,2.7,0.2,0.5&lam={lam}")
    assert shown.points("levels", "answer")[:, 1] == approx(levels, abs=1e-6)


def test_total_variation_is_the_solution_of_its_dual_even_with_ties():
    random = np.random.default_rng(0)
    for trial in range(300):
        y, lam = (
            random.normal(size=random.integers(2, 25)).round(trial % 3),
            random.integers(1, 40) / 8,
        )
        D = np.diff(np.eye(len(y)), axis=0)
        dual = lsq_linear(D.T, y, (-lam / 2, lam / 2), method="bvls", tol=1e-13).x
        assert total_variation(y, lam) == approx(y - D.T @ dual, abs=1e-8)


def test_with_every_entry_known_the_singular_values_are_soft_thresholded():
    fit = soft_impute(np.array([[3.0, 1], [1, 1]]), np.ones((2, 2), bool), 2)
    assert fit.matrix == approx(np.array([[2.06066, 0.853553], [0.853553, 0.353553]]), abs=1e-6)
    assert fit.rank == 1


def test_nothing_is_said_to_be_blurred_without_a_penalty():
    assert "the signal itself" in Frame("tab=steps&y=0,0,0,3,3,3&lam=0", page="recovery").text
