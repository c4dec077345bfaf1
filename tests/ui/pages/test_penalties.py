"""The newer penalties on the pages, and one that arrives as a single file."""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from pytest import approx

from explorer import fit, shrink, solve_plane
from explorer.ui.kit.page import Context
from explorer.ui.navigation import PAGES
from explorer.ui.pages.data.settings import TABS
from explorer.ui.talks.sweeps import sweepable, swept
from tests import oracle
from tests.solver.fitting.cases import table
from tests.ui.frames import Frame

ROOT = Path(__file__).parents[3]
every_folded = pytest.mark.parametrize("spec", oracle.FOLDED[1::2], ids=oracle.label)


def press(name, text):
    return {"name": name, "text": text}


def settings(frame):
    return dict(parse_qsl(frame.link))


def solved_linked_swept_and_drawn(method, name, value):
    own, given = {name: value}, f"{name}={value}"
    home = Frame(f"method={method}&{given}&lam=1")
    assert home.coef == approx(solve_plane((2, 0.9), method, rho=-0.6, lam=1, **own).coef)
    assert float(settings(home)[name]) == value
    assert home.find("data-control", name)
    moved = Frame(home.link, {"name": name, "at": 0.9})
    assert float(settings(moved)[name]) > value

    page = PAGES[""]
    view = page.open(home.link)[0]
    assert name in sweepable(page, view, Context())
    assert getattr(swept(page, view, f"{name}={value + 1}", 0.5, Context()), name) == value + 0.5

    maps = Frame(f"methods=lasso,{method}&{given}&lam=3&z=2.5", page="shrinkage")
    assert maps.points("map-1", "value")[0, 1] == approx(shrink(2.5, method, lam=3, **own))
    assert maps.find("data-control", name)
    assert Frame(f"method={method}&{given}&degree=4", page="overfit").find("data-control", name)
    small = "sets=20&coef=3,0"
    assert "cloud-1" in Frame(f"tab=clouds&method={method}&{small}", page="why").figures
    assert method in Frame(f"tab=tradeoff&also={method}&{small}", page="why").figures

    link = f"method={method}&{given}&lam=20&pick=only&columns=lcavol%0Alweight%0Aage"
    X, y = table("prostate.csv")
    X = X[["lcavol", "lweight", "age"]]
    drawn = Frame(f"{link}&tab=map", page="data").points("map", "features")[:, 1]
    assert drawn == approx(fit(X, y, method, lam=20, **own).coef * X.std(ddof=0).to_numpy())
    for tab in TABS:
        frame = Frame(f"{link}&tab={tab}", page="data")
        assert not frame.find("class", "trouble"), frame.text
    assert given in Frame(f"{link}&tab=export", page="data").text


@pytest.mark.parametrize("method", ["adaptive", "scad", "mcp"])
def test_a_method_with_a_parameter_is_on_every_page(method):
    solved_linked_swept_and_drawn(method, "gamma", 2.5)


def test_so_is_one_that_arrives_as_a_single_file(tmp_path):
    shutil.copy(ROOT / "tests" / "one_file_penalty.py", tmp_path / "bend.py")
    code = (
        f"from explorer.solver import penalties; penalties.__path__.append({str(tmp_path)!r})\n"
        f"from {__name__} import solved_linked_swept_and_drawn as check; check('bend', 'knee', 0.7)"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@every_folded
@pytest.mark.parametrize(
    "extreme",
    [
        "lam=0",
        "lam=1e12",
        "lam=inf",
        "lam=1e-9",
        "b1=0&b2=0",
        "b2=0",
        "rho=0.99",
        "rho=0",
        "b1=48&b2=0.001&scale=50000&rho=0.998",
    ],
)
def test_extremes_draw_without_a_budget(spec, extreme):
    frame = Frame(f"{urlencode(spec)}&{extreme}&show=contours,path,textbook")
    assert frame.notes == []
    for name in ("ball", "ellipse", "answer", "ols"):
        assert np.isfinite(frame.points("plane", name)).all()
    assert not frame.find("data-control", "t")


@every_folded
@pytest.mark.parametrize("ols", ["b1=1.2&b2=0.9", "b1=3&b2=0.2", "b1=3&b2=1"])
def test_the_ball_is_the_level_set_through_the_answer(spec, ols):
    frame = Frame(f"{urlencode(spec)}&{ols}&rho=0&lam=1.2")
    edge, level = (
        frame.points("plane", "ball"),
        oracle.folded_cost(np.array(frame.coef), 1.2, **spec),
    )
    # An arm is closed off far outside the window.
    edge = edge[np.abs(edge).max(axis=1) < 10]
    assert len(edge) > 100
    assert oracle.folded_cost(edge, 1.2, **spec) == approx(level)


def test_each_method_has_its_own_gamma_and_a_bad_one_is_named():
    scad = Frame("", press("method", "scad"))
    assert (settings(scad)["gamma"], "t" in settings(scad)) == ("3.7", False)
    assert settings(Frame(scad.link, press("method", "adaptive")))["gamma"] == "1"
    assert "gamma" not in settings(Frame(scad.link, press("method", "ridge")))
    for frame in (Frame("method=scad&gamma=1.5"), Frame(scad.link, press("gamma", "1.5"))):
        assert "above 2" in frame.notes[0]
        assert settings(frame)["gamma"] == "3.7"
    for frame in (Frame("method=scad&t=1"), Frame(scad.link, press("t", "1"))):
        assert "no budget form" in frame.notes[0]


@pytest.mark.parametrize(
    "settings", ["match=threshold", "plot=penalties&lam=0", "layout=overlaid&z=0"]
)
def test_the_maps_draw_the_newer_methods_together(settings):
    frame = Frame(f"methods=adaptive,scad,mcp&{settings}", page="shrinkage")
    assert frame.notes == []
    if "threshold" in settings:
        assert [frame.points(f"map-{i}", "zero zone")[:, 0].max() for i in range(3)] == approx(
            [1.5] * 3
        )


def test_only_the_classic_methods_and_the_chosen_one_are_in_front():
    (choice,) = Frame("method=mcp").find("data-control", "method")
    *front, menu, own_ball = choice["kids"]
    assert own_ball["attrs"]["href"] == "./balls?tab=design"
    assert [chip["attrs"]["data-text"] for chip in front] == [
        "lasso",
        "ridge",
        "garrote",
        "subset",
        "elastic_net",
        "lp",
        "mcp",
    ]
    assert [chip["attrs"]["data-text"] for chip in menu["kids"][1]["kids"]] == ["adaptive", "scad"]


def test_columns_that_are_put_together_are_one_group():
    link = "data=prostate&" + urlencode(
        {"method": "group", "lam": 60, "together": "lcavol\tA\nage\tA"}
    )
    X, y = table("prostate.csv")
    expected = (
        fit(X, y, "group", lam=60, groups=[0, 1, 0, 2, 3, 4, 5, 6]).coef * X.std(ddof=0).to_numpy()
    )
    assert expected[2] != 0
    assert Frame(f"{link}&tab=map", page="data").points("map", "features")[:, 1] == approx(expected)
    assert "groups=[0, 1, 0, 2, 3, 4, 5, 6]" in Frame(f"{link}&tab=export", page="data").text
    for tab in {*TABS} - {"plane"}:
        assert not Frame(f"{link}&tab={tab}", page="data").find("class", "trouble")


def test_the_group_ball_is_a_double_cone_that_drops_two_coefficients_at_once():
    frame = Frame("tab=three&ball=group&b1=0.5&b2=0.4&b3=3&t=1.5", page="balls")
    ball = frame.points("space", "ball")
    assert 2**0.5 * np.hypot(ball[:, 0], ball[:, 1]) + np.abs(ball[:, 2]) == approx(1.5)
    assert frame.coef == [0, 0, approx(1.5)]
    assert "zero together" in frame.sentences[0]


@pytest.mark.parametrize(("gamma", "place"), [(2.05, "an arm"), (30, "a corner")])
def test_a_zero_is_on_an_arm_only_where_the_penalty_has_levelled_off(gamma, place):
    frame = Frame(f"method=scad&gamma={gamma}&rho=0&b1=2&b2=0.3&lam=1.2")
    assert (frame.coef[0] == 2, frame.coef[1]) == (place == "an arm", 0)
    assert place in frame.sentences[0]


@pytest.mark.parametrize("gamma", [0.1, 1, 2, 4])
def test_the_budget_slider_reaches_the_opening_ols_point(gamma):
    assert Frame(f"method=adaptive&gamma={gamma}", {"name": "t", "at": 1}).coef == [2, 0.9]


@pytest.mark.parametrize("layout", ["apart", "overlaid"])
def test_maps_that_share_the_gamma_slider_each_name_their_own(layout):
    text = Frame(f"methods=adaptive,scad,mcp&layout={layout}", page="shrinkage").text
    for name in ("Adaptive lasso, γ = 1", "SCAD, γ = 3.7", "MCP, γ = 3"):
        assert name in text


def test_a_group_lasso_without_groups_says_that_it_is_the_lasso():
    alone, lasso = (
        Frame(f"data=prostate&method={m}&lam=20&tab=map", page="data") for m in ("group", "lasso")
    )
    assert alone.points("map", "features") == approx(lasso.points("map", "features"))
    assert alone.sentences == lasso.sentences
    assert "so this is the lasso" in alone.text
    joined = Frame(alone.link, press("together", "lcavol\tA\nage\tA"), page="data")
    assert "so this is the lasso" not in joined.text


def test_methods_that_are_left_out_for_one_reason_are_named_together():
    text = Frame("tab=ranking&rows=5&sets=20&also=adaptive", page="why").text
    assert "Garrote and Adaptive lasso are left out." in text
    assert text.count("The weights come from OLS") == 1


@pytest.mark.parametrize(("gamma", "explained"), [(4, True), (0.1, False)])
def test_a_strong_penalty_that_does_not_cure_an_overfit_is_explained(gamma, explained):
    frame = Frame(f"method=adaptive&gamma={gamma}&lam=100", page="overfit")
    assert any(frame.coef) == ("Even this λ does little" in frame.text) == explained
