"""A few random views of every page, and views that were once wrong."""

import pytest

from explorer.ui.talks.talk import BUILT_IN, tour
from tests.truth import controls, exercises, tolerances
from tests.truth.checks import faults
from tests.truth.views import COURSE, OPENINGS, opened, random_view

_MANY_SMALL = "coef=" + ",".join(["0.85"] * 8)
ONCE_WRONG = [
    f"/why?tab=tradeoff&{_MANY_SMALL}&rows=6&noise=0.5",
    f"/why?tab=tradeoff&{_MANY_SMALL}&rows=10&noise=20",
    "/why?tab=wide&rows=20&noise=0.2&features=13",
    "/why?tab=wide&rows=80&noise=3&features=120",
    "/squares?x=2015,2016,2017,2018,2019,2020&y=3.1,4.9,5.4,7.7,8.2,10.3",
    "/squares?x=1e-310,1e-310&y=0,0.1",
    "/classify?x1=0,1,2,3&x2=0,1,2,3&y=0,1,0,1&method=ridge&lam=0.5",
    "/classify?x1=150,160,172,168,181,175&x2=0.5,0.6,0.7,0.8,0.7,0.6&y=0,0,1,1,1,0",
    "/why?tab=clouds&rows=200&noise=0.5&lam=10000",
    "/overfit?degree=8&y=0.21,-0.87,-0.72,-1.1,-0.14,0.1,3,0.83,0.91,-0.18",
    "/overfit?degree=2&y=0,0,0,0,0,0,0,0,0,0",
    "/overfit?method=subset&degree=12&lam=0",
    "/shrinkage?tab=flaw&b1=3.3&b2=1",
    "/shrinkage?tab=frontier&p=0.5",
    "/shrinkage?tab=frontier&p=0.23&rho=0.09",
    "/shrinkage?methods=lasso",
    "/balls?rho=0.9&p=0",
    "/?layout=pair",
    "/?method=ridge&b1=3&b2=0.01&rho=0.9&lam=1",
    "/proof?step=4&z=4&lam=6",
    "/proof?p=2&at=2&slope=4",
    "/why?noise=20",
    "/why?tab=twins&b2=-3&lam=0&l1_ratio=0.17",
    "/data?data=mice&method=scad&lam=0.262",
    "/data?data=mice&method=mcp&gamma=1.5&lam=1.25",
    "/data?data=cancer&tab=methods&compare=lam&method=subset",
    "/data?method=mcp&gamma=2.41&lam=180&folds=group",
]


@pytest.mark.parametrize("opening", OPENINGS)
def test_random_views_are_true(opening):
    for seed in range(2):
        shown = random_view(opening, seed)
        assert faults(shown, sweeps=seed == 0) == [], shown.address


@pytest.mark.parametrize("link", ONCE_WRONG)
def test_what_was_once_wrong_is_true(link):
    assert faults(opened(link)) == []


@pytest.mark.parametrize("link", COURSE)
def test_each_step_of_the_course_is_true(link):
    assert faults(opened(link), sweeps=False) == []


@pytest.mark.parametrize("name", exercises.EXERCISES)
def test_each_exercise_is_fair(name):
    assert list(exercises.faults(name, range(12))) == []


@pytest.mark.parametrize("name", exercises.EXERCISES)
def test_each_exercise_takes_what_its_question_asks_and_no_more(name):
    assert list(tolerances.faults(name, 23)) == []


@pytest.mark.parametrize(
    "scene", [s for name in BUILT_IN for s in tour(name).scenes if s.sweep], ids=lambda s: s.title
)
def test_a_built_in_talk_s_axes_hold_still(scene):
    assert list(controls.scene_faults(scene)) == []


def test_a_budget_beyond_a_wide_table_s_path_is_joined_to_it():
    settings = "method=group&standardize=off&t=13.8499&tab=map&axis=fraction"
    assert faults(opened(f"/data?data=mice&{settings}"), sweeps=False) == []


def test_a_new_sweep_from_beyond_its_slider_changes_the_picture():
    link = "/dictionary?tab=rotate&stage=1.2&rho=0.77&lam=37&b1=-0.04&b2=-0.75"
    assert faults(opened(link), sweeps=True) == []
