from urllib.parse import urlencode

import numpy as np
import pytest
from pytest import approx

from explorer import solve_plane
from tests import oracle
from tests.ui.frames import Frame

pytestmark = pytest.mark.usefixtures("with_log_penalty")
every_penalty = pytest.mark.parametrize("spec", oracle.PENALTIES, ids=oracle.label)
EXTREMES = (
    *("lam=0", "t=0", "lam=1e12", "lam=inf", "t=1e9", "t=inf", "b1=0&b2=0", "b2=0", "b1=0&lam=1"),
    *("rho=0.99", "rho=-0.99&lam=0.01", "b1=48&b2=0.001&scale=50000&rho=0.998", "rho=0&t=0"),
)


@every_penalty
@pytest.mark.parametrize("extreme", EXTREMES)
def test_extremes_draw(spec, extreme):
    frame = Frame(f"{urlencode(spec)}&{extreme}&show=contours,path,textbook")
    assert frame.notes == []
    for name in ("ball", "ellipse", "answer", "ols"):
        assert np.isfinite(frame.points("plane", name)).all()
    (ols,), coef = frame.points("plane", "ols"), np.array(frame.coef)
    assert list(frame.points("plane", "ellipse")[0]) == list(coef)
    assert list(frame.points("mapping", "point 2")[0]) == [ols[1], coef[1]]
    assert "nan" not in frame.text


@every_penalty
def test_the_outline_is_the_edge_of_the_ball(spec):
    edge = Frame(f"{urlencode(spec)}&t=1.2").points("plane", "ball")
    edge = edge[edge.any(axis=1)]
    counts = oracle.norm_of(**spec) == 0
    assert oracle.size(edge, (2, 0.9), **spec) == approx(1 if counts else 1.2)


@every_penalty
def test_each_curve_sweeps_its_own_ols_value_and_breaks_only_at_jumps(spec):
    for index in (0, 1):
        frame = Frame(f"{urlencode(spec)}&lam=0.8&rho=0.5&map={index + 1}")
        curve = frame.points("mapping", "curve")
        assert np.isnan(curve).any() == (oracle.norm_of(**spec) in (0, 0.1, 0.5, 0.9))
        assert np.nanmax(np.abs(np.diff(curve[:, 1]))) < 0.25
        z, drawn = curve[~np.isnan(curve[:, 0])].T
        ols = np.where(np.arange(2) == index, z[:, None], (2, 0.9))
        assert drawn == approx(solve_plane(ols, **spec, rho=0.5, lam=0.8).coef[:, index])


def test_the_path_is_broken_where_lam_jumps():
    path = Frame("p=0.5&b2=1.6&rho=0&lam=1", moving="lam").points("plane", "path")
    first, second = np.flatnonzero(np.isnan(path[:, 0]))
    assert path[[first - 1, first + 1], 1] == approx((1.067, 0), abs=0.005)
    assert path[[second - 1, second + 1], 0] == approx((4 / 3, 0), abs=0.005)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("t=3", "The budget does not bind"),
        ("p=0.5&b1=1.5&b2=1.5&rho=0&t=1", "2 answers tie: (1, 0) and (0, 1)"),
        ("p=0.5&b2=0.8&rho=0&t=1", "β₂ is exactly zero. No λ reaches this budget"),
        ("method=ridge&b1=3&b2=-1&rho=0.9&lam=1", "β₁ shrinks. β₂ changes sign"),
        ("method=garrote&b2=0&lam=1", "OLS already has β₂ = 0"),
        ("p=inf&rho=0&t=0.5", "levels"),
        ("p=1.01&lam=3&rho=0&b2=0.5", "neither coefficient is zero. Both shrink."),
        ("method=ridge&rho=0", "Both shrink by the same factor."),
        ("rho=0&t=2", "Both shrink by the same amount."),
        ("lam=9", "both coefficients are exactly zero"),
    ],
)
def test_the_sentence_says_what_happened(link, words):
    assert words in Frame(link).sentences[0]


def test_a_tiny_coefficient_is_not_shown_as_zero():
    assert "β₂ = 7.06×10⁻¹⁵not zero" in Frame("p=0.1&t=2.1").text


def test_holding_the_other_strength_keeps_the_answer():
    held = Frame("b2=1.6", {"name": "hold", "text": "lam"})
    assert "&lam=1.04&" in held.link
    assert held.coef == approx((0.7, 0.3))
