"""What the lessons draw, against brute force and closed forms."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

from explorer import fit, solve_plane
from explorer.ui.pages.why.instability import InstabilityView
from tests import oracle
from tests.ui.frames import Frame

MAPPED = ["lasso", "ridge", "garrote", "subset", "elastic_net", "lp", "log"]


def share(link):
    frame = Frame(f"tab=sparsity&{link}", page="balls")
    return frame.find("data-testid", "share")[0]["attrs"]["data-share"]


def test_the_four_balls_teach_their_lesson():
    frame = Frame(page="balls")
    answers = [frame.points(f"ball-{index}", "answer")[0] for index in range(4)]
    assert [b2 / b1 for b1, b2 in answers] == approx([0, 0, 0.27, 0.38], abs=0.005)
    assert frame.sentences == [
        "L0.5 and L1 make β₂ exactly zero, at a corner. "
        "L2 keeps OLS’s own ratio. L4 evens the coefficients out."
    ]


@pytest.mark.parametrize("t", [0, 0.3, 1, 2.5, 4])
def test_the_lasso_share_is_the_area_of_four_triangles(t):
    assert share(f"p=1&rho=0&t={t}") == approx((4 - t) ** 2 / 16, abs=2e-4)


@pytest.mark.parametrize("p", ["2", "1.05", "4", "inf"])
@pytest.mark.parametrize("rho", [0, 0.6])
def test_a_ball_without_corners_on_the_axes_has_a_share_of_zero(p, rho):
    assert share(f"p={p}&rho={rho}") == 0


@pytest.mark.parametrize(("p", "rho"), list(product([0, 0.2, 0.5, 0.9, 1], [0, 0.6, -0.99])))
def test_the_share_matches_a_count_of_zeros(p, rho):
    ols = np.random.default_rng(0).uniform(-4, 4, (20_000, 2))
    counted = (solve_plane(ols, "lp", p=p, rho=rho, t=1.5).coef == 0).any(axis=1).mean()
    assert share(f"p={p}&rho={rho}&t=1.5") == approx(counted, abs=0.01)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("", "an edge of the ball. β₂ is exactly zero"),
        ("b1=3", "a vertex of the ball. β₂ and β₃ are exactly zero"),
        ("b2=1.4&rho=0.3", "a face of the ball. No coefficient is zero"),
        ("p=0.5&rho=0.4", "not proved global"),
        ("p=3&rho=-0.3", "a smooth surface"),
    ],
)
def test_in_three_dimensions_no_point_of_the_ball_is_inside_the_ellipsoid(link, words):
    frame = Frame(f"tab=three&{link}", page="balls")
    assert words in frame.text
    rho = float(dict(part.split("=") for part in frame.link.split("&"))["rho"])
    ols = frame.points("space", "ols")

    def loss(name):
        apart = frame.points("space", name) - ols
        return (1 - rho) * (apart**2).sum(axis=1) + rho * apart.sum(axis=1) ** 2

    assert loss("ellipsoid") == approx(loss("answer")[0])
    assert loss("ball").min() >= loss("answer")[0] - 1e-9


@pytest.mark.usefixtures("with_log_penalty")
def test_every_drawn_map_is_the_brute_force_minimum():
    frame = Frame(f"methods={','.join(MAPPED)}&lam=2.5", page="shrinkage")
    for index, method in enumerate(MAPPED):
        spec = {"method": method, "p": 0.5} if method == "lp" else {"method": method}
        curve = np.vstack([frame.points(f"map-{index}", name) for name in ("value", "curve")])
        for z, drawn in curve[~np.isnan(curve[:, 0])][::17]:
            assert drawn == approx(oracle.brute_shrink(z, 2.5, **spec), abs=1e-5)


def test_at_an_equal_threshold_the_zero_zones_agree_and_the_garrote_spares_large_values():
    frame = Frame("methods=lasso,garrote,subset,lp&match=threshold&z=4", page="shrinkage")
    assert [frame.points(f"map-{i}", "zero zone")[:, 0].max() for i in range(4)] == approx(
        [1.5] * 4
    )
    values = [frame.points(f"map-{i}", "value")[0, 1] for i in range(3)]
    assert values == approx([4 - 1.5, 4 - 1.5**2 / 4, 4])


@pytest.mark.parametrize("method", MAPPED[:6])
@pytest.mark.parametrize("figure", ["prior", "wall"])
def test_prior_and_budget_peak_at_the_marked_answer(method, figure):
    frame = Frame(f"tab=prior&method={method}", page="shrinkage")
    b, density = frame.points(figure, "product").T
    assert density.max() == approx(1, abs=0.005)
    assert b[density.argmax()] == approx(frame.points(figure, "value")[0, 0], abs=0.06)


def test_only_ridge_repairs_the_wrong_sign():
    frame = Frame("tab=flaw&b2=-1&lam=1&scale=1", page="shrinkage")
    answers = [frame.points(name, "answer")[0] for name in ("ridge", "lasso", "garrote")]
    assert np.ravel(answers) == approx([0.837, 0.473, 1.6, 0, 1.933, 0], abs=1e-3)


@pytest.mark.parametrize(("p", "at", "slope"), list(product([1, 2, 0.5], [0, 1], [0, 0.5, 1, 2])))
def test_a_line_is_said_to_fit_exactly_when_it_stays_under(p, at, slope):
    b = np.linspace(-100, 100, 200_001)
    fits = (np.abs(b) ** p >= at**p + slope * (b - at) - 1e-9).all()
    text = Frame(f"p={p}&at={at}&slope={slope}", page="proof").text
    assert (f"slope {slope} stays under" in text) == fits


def test_the_ols_cloud_is_centred_and_stretches_as_theory_says():
    def cloud(rho):
        link = f"coef=2,1&rows=60&rho={rho}&sets=1000"
        return Frame(link, page="why").points("cloud-0", "estimates")

    for rho in (0, 0.9):
        expected = 9 * np.linalg.inv([[1, rho], [rho, 1]]) / (60 - 4)
        assert cloud(rho).mean(axis=0) == approx((2, 1), abs=0.1)
        assert np.cov(cloud(rho).T) == approx(expected, abs=0.15 * expected.max())


def test_ols_is_dense_and_the_lasso_sparse():
    frame = Frame("tab=kept", {"name": "preset", "text": "3"}, page="why")
    bars = frame.points("kept", "Lasso")[:, 1][np.arange(47) % 6 < 5]
    lasso = np.ptp(bars.reshape(8, 5), axis=1) / 0.8
    assert frame.sentences[0].startswith("OLS and ridge keep every feature.")
    assert lasso[0] == approx(1)
    assert lasso[1:].max() < 0.5


@pytest.mark.parametrize("tab", ["ranking", "tradeoff", "kept", "clouds&method=garrote"])
def test_the_garrote_is_left_out_with_too_few_rows_and_the_page_says_why(tab):
    frame = Frame(f"tab={tab}&rows=6&sets=20", page="why")
    assert "Garrote is left out. The weights come from OLS" in frame.text


def test_forty_features_leave_out_best_subset():
    frame = Frame("tab=ranking&sets=20", {"name": "preset", "text": "4"}, page="why")
    assert "Subset is left out" in frame.text
    assert "Ridge predicts best" in frame.sentences[0]


def test_one_observation_makes_subset_leap_and_the_others_glide():
    frame = Frame("tab=instability&y=4", page="why")
    gaps = [np.isnan(frame.points("coef-0", name)).any() for name in ("Ridge", "Lasso", "Subset")]
    assert gaps == [False, False, True]
    data = InstabilityView().influence()
    y = np.where(np.arange(15) == data.row, 4, data.y)
    for index, (method, strength) in enumerate(
        (("ridge", {"lam": 8}), ("lasso", {"lam": 8}), ("subset", {"t": 1}))
    ):
        drawn = [frame.points(f"coef-{j}", "value", index)[0, 1] for j in (0, 1)]
        assert drawn == approx(fit(data.X, y, method, **strength).coef)
