"""The course's opening: each picture and sentence, worked out again from the drawn dots."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize

from tests.ui.frames import Frame


def step(number, *actions):
    frame = Frame(f"chapter=0&step={number}", *actions, page="learn")
    assert frame.notes == []
    return frame


def shapes(temperatures):
    angle = np.arccos(np.clip((temperatures - 19) / 9, -1, 1))
    columns = np.cos(np.outer(angle, np.arange(10)))
    columns[:, 2] = 0.8 * columns[:, 2] - 0.4 * columns[:, 1]
    return columns


def mix(frame):
    """The constant and the nine coefficients of the curve that is drawn."""
    x, y = frame.points("days", "fit").T
    return np.linalg.lstsq(shapes(x), y, rcond=None)[0]


def miss(coef, days, constant=None):
    residuals = days[:, 1] - shapes(days[:, 0])[:, 1 : len(coef) + 1] @ coef
    return np.sqrt(np.mean((residuals - (residuals.mean() if constant is None else constant)) ** 2))


def test_the_course_starts_on_it_and_it_has_no_symbols():
    assert Frame("", page="learn").link.startswith("chapter=0&step=1&")
    assert Frame("step=2", page="learn").link.startswith("chapter=1&step=2&")
    for number in range(1, 8):
        frame = step(number)
        words = [str(frame.find("class", name)) for name in ("sentence", "reading", "task")]
        assert not re.search("[βλρ]|OLS|RSS", " ".join(words) + str(frame.figures))


def test_the_wild_curve_follows_a_dragged_dot():
    frame = step(1, {"name": "point-4", "point": [18, 70]})
    days = frame.points("days", "points")
    assert days[4, 1] == 70
    assert miss(mix(frame)[1:], days) < 1e-6


@pytest.mark.parametrize("t", [0, 8, 20, 30, 41, 52, 80, 110])
def test_the_curve_is_the_closest_within_budget_and_the_words_follow_its_misses(t):
    calm, bars = (step(number, {"name": "t", "text": str(t)}) for number in (2, 3))
    days, (constant, *coef) = calm.points("days", "points"), mix(calm)
    best = minimize(
        lambda parts: miss(parts[:9] - parts[9:], days) ** 2,
        np.zeros(18),
        method="SLSQP",
        bounds=[(0, None)] * 18,
        constraints={"type": "ineq", "fun": lambda parts: t - parts.sum()},
        options={"ftol": 1e-13, "maxiter": 2000},
    ).x
    assert coef == pytest.approx(best[:9] - best[9:], abs=0.01)
    first, later = (miss(coef, calm.points("days", n), constant) for n in ("points", "later"))
    assert f"{first:.0f} on the first days, {later:.0f} on later days" in calm.text
    assert ("predicts later days well" in calm.sentences[0]) == (later < 10)
    assert ("too tight" in calm.sentences[0]) == (t < 15)
    zeros = np.flatnonzero(np.abs(coef) < 1e-8) + 1
    assert bars.points("bars", "zeros")[:, 0].tolist() == zeros.tolist()
    assert f"add up to {np.abs(coef).sum():.0f}," in bars.sentences[0]
    assert (f"{len(zeros)} of the 9" if len(zeros) else "all nine") in bars.sentences[0]


@pytest.mark.parametrize("point", [(13, -8), (40, 25), (-10, 5), (30, 10)])
def test_a_point_is_its_curve_and_its_ellipse_misses_equally(point):
    frame = step(4, {"name": "yours", "point": point})
    days, ring = frame.points("days", "points"), frame.points("plane", "ellipse")
    assert mix(frame)[1:] == pytest.approx([*point, *[0] * 7], abs=1e-8)
    assert [miss(each, days) for each in ring] == pytest.approx([miss(point, days)] * len(ring))
    assert f"misses by {round(miss(point, days), 1):g}," in frame.sentences[0]
    best = np.linalg.lstsq(shapes(days[:, 0])[:, :3], days[:, 1], rcond=None)[0][1:]
    assert frame.points("plane", "ols")[0] == pytest.approx(best)
    assert ("found the best fit" in frame.sentences[0]) == (point == (30, 10))


def test_the_ellipse_is_over_budget_until_it_has_grown():
    for grown in (0, 50, 99, 100):
        frame = step(5, {"name": "grow", "text": str(grown)})
        cheapest = np.abs(frame.points("plane", "ellipse")).sum(axis=1).min()
        assert (cheapest > 15) == ("over budget" in frame.sentences[0]) == (grown < 100)


def is_inside(point, triangle):
    edges, spokes = np.diff(triangle, axis=0), point - triangle[:-1]
    return len({*np.sign(edges[:, 0] * spokes[:, 1] - edges[:, 1] * spokes[:, 0])}) == 1


@pytest.mark.parametrize("seed", range(25))
def test_a_best_fit_ends_at_a_corner_exactly_when_it_is_in_a_shaded_zone(seed):
    ols = np.random.default_rng(seed).uniform((-19, -19), (49, 32)).round(1)
    frame = step(6, {"name": "ols", "point": ols.tolist()})
    days, (answer,) = frame.points("days", "points"), frame.points("plane", "answer")
    corners = 15 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
    edge = np.concatenate(np.linspace(corners[:-1], corners[1:], 151))
    best = ols if np.abs(ols).sum() <= 15 else min(edge, key=lambda point: miss(point, days))
    assert answer == pytest.approx(best, abs=0.06)
    assert mix(frame)[1:3] == pytest.approx(answer, abs=1e-8)
    zones = frame.points("plane", "zones")
    shaded = any(is_inside(ols, zones[start : start + 4]) for start in range(0, len(zones), 5))
    at_corner = np.abs(answer).max() == 15
    assert shaded == at_corner == ("touches a corner" in frame.sentences[0])


def test_the_circle_gives_no_zero_where_the_diamond_does():
    ridge, lasso = step(7), step(7, {"name": "method", "text": "lasso"})
    assert np.hypot(*ridge.points("plane", "answer")[0]) == pytest.approx(15)
    assert ridge.points("plane", "answer").all()
    assert lasso.points("plane", "answer").tolist() == [[15, 0]]
