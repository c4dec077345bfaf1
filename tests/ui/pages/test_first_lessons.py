"""Least squares, overfitting, the four further figures and choosing a model, by known values."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from explorer import cross_validate, fit, solve_plane
from tests import oracle
from tests.solver.fitting.cases import table
from tests.ui.frames import Frame

X, Y = np.array([-1, 0, 0.5, 1, 1.5, 2, 2.5]), np.array([-0.6, 1.3, 1.1, 2.4, 2.0, 3.4, 3.1])
SAMPLE = np.array([0.21, -0.87, -0.72, -1.10, -0.14, 0.10, 1.12, 0.83, 0.91, -0.18])


def rss(coef):
    return ((Y - coef[..., :1] - coef[..., 1:] * X) ** 2).sum(axis=-1)


def test_the_ols_line_and_its_rss():
    frame = Frame("", {"name": "solve"}, page="squares")
    assert frame.coef == approx((0.822541, 1.068033), abs=1e-6)
    sticks = frame.points("data", "residuals")[:, 1]
    assert ((sticks[::3] - sticks[1::3]) ** 2).sum() == approx(1.208238, abs=1e-6)
    assert "This is the OLS line" in frame.sentences[0]


@given(turn=st.floats(0, 2))
def test_rss_stays_the_same_along_the_ellipse(turn):
    frame = Frame("", {"name": "around", "at": turn}, page="squares")
    level = rss(np.array([2.2, 0.1]))
    assert rss(frame.points("coefficients", "chosen")) == approx(level)
    assert rss(frame.points("coefficients", "ellipse")) == approx(level)


def test_each_of_the_three_panels_can_be_dragged():
    moved = Frame("", {"name": "point-6", "point": [3, -2]}, page="squares")
    assert moved.coef == approx(np.polyfit([*X[:6], 3], [*Y[:6], -2], 1)[::-1])
    line = Frame("", {"name": "line", "point": [1, 2]}, page="squares")
    assert "intercept=1&slope=2&" in line.link
    (shadow,) = line.points("bowl", "shadow").tolist()
    assert Frame("", {"name": "bowl", "point": shadow}, page="squares").link == line.link


@pytest.mark.parametrize("points", ["x=1,1,1&y=2,2,2", "x=1,1,1&y=0,2,4"])
def test_points_at_one_x_give_a_valley_and_say_so(points):
    frame = Frame(points, page="squares")
    assert "Every point has the same x" in frame.sentences[0]
    assert frame.traces("coefficients", "ols") == []
    assert np.isfinite(frame.points("coefficients", "ellipse")).all()


def test_lists_of_unequal_length_are_named():
    assert "3 values of x and 7 of y" in Frame("x=1,2,3", page="squares", may_refuse=True).text


@pytest.mark.parametrize("rho", [-1, -0.8, 0, 0.6, 0.99, 1])
def test_the_cloud_has_its_correlation_and_the_ellipse_its_shape(rho):
    frame = Frame(f"tab=cloud&rho={rho}", page="squares")
    assert np.corrcoef(frame.points("features", "points").T)[0, 1] == approx(rho, abs=1e-12)
    seen = [p for p in frame.points("valley", "ellipse") if np.abs(p).max() < 5]
    assert oracle.loss(seen, (1, 1), rho) == approx(1.2**2, abs=1e-3)
    assert ("valley" in frame.sentences[0]) == (abs(rho) == 1)


@pytest.mark.parametrize(
    ("link", "training", "distance", "largest"),
    [
        ("degree=1", 0.606, 0.478, 0.64),
        ("degree=3", 0.203, 0.076, 2.96),
        ("degree=9", 0, 1.31, 469),
        ("method=ridge&lam=0.01", 0.196, 0.103, 3.11),
        ("method=lasso&lam=0.3", 0.237, 0.176, 2.03),
    ],
)
def test_the_polynomials_errors(link, training, distance, largest):
    frame = Frame(link, page="overfit")
    x, curve = frame.points("curve", "fit").T
    assert round(np.abs(frame.coef).max(), 2 if largest < 100 else 0) == largest
    assert frame.points("errors", "training error", 1)[0, 1] == approx(training, abs=5e-4)
    assert frame.points("errors", "test error", 1)[0, 1] == approx(
        np.hypot(distance, 0.25), rel=0.005
    )
    assert np.trapezoid((curve - np.sin(np.pi * x)) ** 2, x) / 2 == approx(distance**2, rel=0.02)


def test_the_lasso_keeps_x_and_its_fifth_power():
    assert list(np.flatnonzero(Frame("method=lasso&lam=0.3", page="overfit").coef)) == [0, 4]


@pytest.mark.parametrize(
    "method", ["ols", "ridge", "lasso", "garrote", "subset", "elastic_net", "lp"]
)
def test_every_method_gives_fit_s_coefficients_and_its_marker_is_on_its_curve(method):
    frame = Frame(f"method={method}&degree=6&lam=0.1&against=degree", page="overfit")
    powers = np.linspace(-1, 1, 10)[:, None] ** np.arange(1, 7)
    given = {"ols": {}, "lp": {"p": 0.5, "lam": 0.1}}.get(method, {"lam": 0.1})
    assert frame.coef == approx(fit(powers, SAMPLE, method, **given).coef, abs=1e-6)
    curve, (marker,) = (frame.points("errors", "test error", index) for index in (0, 1))
    assert curve[5] == approx(marker, abs=1e-5)


@pytest.mark.parametrize("y", ["1,1,1,1", "0.5,-1,2"])
@pytest.mark.parametrize("method", ["ols", "ridge", "lasso", "garrote", "subset"])
def test_a_degree_above_the_number_of_points_gives_a_fit_or_a_reason(method, y):
    frame = Frame(f"method={method}&degree=12&lam=0&y={y}", page="overfit")
    if method == "garrote":
        assert "not unique unless the degree is below" in frame.text
    else:
        assert "training error 0test error" in frame.text
        assert "Many curves of this degree" in frame.text


def test_a_new_sample_leaves_the_earlier_fit_as_a_faint_curve():
    before, after = (Frame("", *acts, page="overfit") for acts in ([], [{"name": "sample"}]))
    assert after.points("curve", "earlier") == approx(before.points("curve", "fit"))
    assert after.coef != approx(before.coef, rel=0.01)


def test_the_budgets_that_have_no_lam_are_named():
    said = Frame("tab=frontier&p=0.5", page="shrinkage").text
    assert "No λ gives P from 0 to 1.15 and P from 1.25 to 2.28." in said
    # Between two counts there is no budget to miss. With ρ = −0.8, one feature alone helps little.
    counted = [Frame(f"tab=frontier&method=subset&rho={r}", page="shrinkage") for r in (0, -0.8)]
    assert "every budget has a λ" in counted[0].sentences[0]
    assert "No λ gives P = 1." in counted[1].text


@pytest.mark.parametrize("method", ["lasso", "ridge", "garrote", "subset", "elastic_net", "lp"])
@given(lam=st.floats(0, 10), rho=st.floats(-0.9, 0.9))
def test_the_line_rests_on_the_frontier_at_the_penalized_answer(method, lam, rho):
    frame = Frame(f"tab=frontier&method={method}&lam={lam}&rho={rho}", page="shrinkage")
    spec = {"method": method, "p": 0.5} if method == "lp" else {"method": method}
    coef = solve_plane((2, 1.6), **spec, rho=rho, lam=lam).coef
    at = (oracle.penalty(coef, (2, 1.6), **spec), oracle.loss(coef, (2, 1.6), rho))
    assert frame.points("frontier", "answer")[0] == approx(at, abs=1e-9)
    objective = frame.points("frontier", "dents") @ (lam, 1)
    assert np.nanmin(objective) >= np.dot(at, (lam, 1)) - 1e-9


def factors(link):
    frame = Frame(f"tab=directions&{link}", page="shrinkage")
    return frame, frame.points("factors", "bars")[2::6, 1]


def test_ridge_shrinks_each_direction_by_its_factor():
    frame, kept = factors("rho=0.9&lam=0.5")
    assert kept == approx((0.7917, 0.1667), abs=5e-5)
    ols, ridge = (frame.points("plane", name)[0] @ [[1, 1], [1, -1]] for name in ("ols", "answer"))
    assert ridge / ols == approx(kept)


@pytest.mark.parametrize(("lam", "freedom"), [(10, 6.6935), (50, 4.4087), (0, 8)])
def test_the_degrees_of_freedom_on_the_prostate_data(lam, freedom):
    assert factors(f"data=prostate&lam={lam}")[1].sum() == approx(freedom, abs=5e-5)


def test_the_lasso_picks_a_twin_and_the_elastic_net_shares():
    frame = Frame("tab=twins", page="why")
    values = [
        frame.points(name, "value", j)[0, 1] for name in ("lasso", "elastic_net") for j in (0, 1)
    ]
    assert values == approx((1.002, 0, 0.510, 0.486), abs=5e-4)
    assert values[1] == 0


def test_ten_folds_build_cross_validate_s_curve():
    frames = [Frame(f"fold={fold}&seed=4&useless=0", page="choose") for fold in range(1, 11)]
    lams, mean = frames[-1].points("curves", "mean").T
    cv = cross_validate(*table("prostate.csv"), "lasso", lams=lams, seed=4)
    assert mean == approx(cv.mean)
    assert frames[-1].points("curves", "one se")[0, 0] == lams[cv.best_1se]
    own = [frame.points("curves", "fold error")[:, 1] for frame in frames]
    assert frames[3].points("curves", "mean")[:, 1] == approx(np.mean(own[:4], axis=0))


def test_all_subsets_of_the_prostate_data():
    frame = Frame("tab=subsets", page="choose")
    assert len(frame.points("subsets", "subsets")) == 256
    best = frame.points("subsets", "best rss")[1:5, 1]
    assert best == approx((58.915, 52.966, 47.785, 46.485), abs=5e-4)
    lowest = [frame.points(name, "minimum")[0] for name in ("cp", "bic")]
    assert np.ravel(lowest) == approx((4, 5.626, 3, -50.377), abs=5e-4)


def test_forward_stepwise_misses_the_best_five_of_the_diabetes_features():
    frame = Frame("tab=subsets&data=diabetes", page="choose")
    features, y = table("diabetes.csv")
    best = fit(features, y, "subset", t=5)
    least = ((y - best.intercept - features @ best.coef) ** 2).sum()
    assert frame.points("subsets", "best rss")[5, 1] == approx(least)
    assert frame.points("subsets", "stepwise")[5, 1] > least + 1
    assert "misses the best subset at k = 5" in frame.text


def test_a_straight_line_is_never_said_to_overfit():
    assert "it overfits" not in Frame("degree=1&y=" + ",".join("0" * 10), page="overfit").text
