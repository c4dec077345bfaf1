"""The machine-learning lessons' worked values, own points, and the index of pictures."""

import re

import numpy as np
import pytest
from pytest import approx

from explorer import figures
from explorer.plotting.theme import LIGHT
from explorer.ui.pages.lessons import found, thumbnails
from explorer.ui.pages.lessons.entries import ENTRIES
from explorer.ui.pages.registry import parse_link
from tests.thumbnails import thumbnail
from tests.truth.shown import Shown, text_of
from tests.truth.views import OPENINGS, opened
from tests.ui.frames import Frame

LASSO = "/descent?tab=steps&method=lasso&b1=2&b2=0.9&rho=-0.6&lam=1.5&start=-1,2&rate=0.2&step=60"
EIGHT = "/classify?x1=-2,-1.5,-1,-0.5,0.5,1,1.5,2&x2=-1,1,-0.5,-1.5,1.5,-1,0.5,1&y=0,0,0,0,1,1,1,1"
ALL = [entry for entries in ENTRIES.values() for entry in entries]


def trace(link, name):
    """Through the public function."""
    (only,) = (each for figure in figures(link) for each in figure.select_traces({"name": name}))
    return np.column_stack([only.x, only.y])


def said(link):
    return text_of(Shown(link).find("sentence")[0])


@pytest.mark.parametrize(
    ("algorithm", "first", "second", "zero_from"),
    [
        ("gradient", (0.764, 0.54), (0.872, 0.08736), None),
        ("proximal", (0.164, 0.54), (0.512, 0), 2),
        ("coordinate", (1.91, 2), (1.91, 0.096), 4),
    ],
)
def test_each_algorithm_s_steps(algorithm, first, second, zero_from):
    link = f"{LASSO}&algorithm={algorithm}"
    steps = trace(link, "iterates")
    assert steps[:3] == approx(np.array([(-1, 2), first, second]))
    assert trace(link, "answer")[0] == approx((0.71, 0))
    assert np.flatnonzero(steps[:, 1] == 0).tolist() == list(range(zero_from or 61, 61))
    assert ("β₂ at exactly 0" if zero_from else "never lands") in said(link)


def test_a_gradient_step_under_ridge_is_weight_decay():
    steps = trace(f"{LASSO}&algorithm=gradient&method=ridge", "iterates")
    slopes = (steps - (2, 0.9)) @ [[1, -0.6], [-0.6, 1]]
    assert steps[1:] == approx(((1 - 2 * 0.2 * 1.5) * steps - 2 * 0.2 * slopes)[:-1])


@pytest.mark.parametrize("link", [f"{LASSO}&rate=1.2", f"{LASSO}&rate=2&step=1000"])
def test_too_large_a_rate_is_said_to_diverge(link):
    assert "diverge" in said(link)
    assert "diverge" not in said(f"{link}&rate=0.6")


@pytest.mark.parametrize("link", ["algorithm=gradient", "algorithm=proximal", "tab=early"])
def test_steps_that_have_left_the_axes_draw_no_more_lines_across_them(link):
    def lines(steps):
        figures = Frame(f"{link}&rate=0.95&step={steps}", page="descent").figures.values()
        drawn = [t for figure in figures for t in figure["data"] if t["mode"] == "lines"]
        return [np.isfinite(each["y"]).sum() for each in drawn]

    assert lines(10) == lines(30)
    assert len(trace(f"/descent?{link}&rate=0.95&step=30", "iterates")) == 31


@pytest.mark.parametrize(
    ("start", "end"), [("0,2", (0, 2.4)), ("2,2", (1.5, 1.2)), ("2,0", (2.46, 0))]
)
def test_a_non_convex_penalty_can_trap_the_steps(start, end):
    link = f"/descent?method=subset&b1=1.5&b2=1.2&rho=0.8&lam=1&rate=0.2&step=200&start={start}"
    assert trace(link, "iterates")[-1] == approx(end, abs=1e-6)
    assert ("local minimum" in said(link)) == (end != (2.46, 0))


def test_early_stopping_is_close_to_ridge_and_not_equal():
    link = "/descent?tab=early&b1=2&b2=0.9&rho=-0.6&rate=0.05&step=10"
    assert trace(link, "iterates")[-1] == approx((0.939797, 0.032188), abs=1e-6)
    assert trace(link, "answer")[0] == approx((0.752747, 0.075824), abs=1e-6)


def test_small_stagewise_steps_follow_the_lasso_s_path():
    link = "/descent?tab=early&method=lasso&rate=0.01&step=200"
    assert np.abs(np.diff(trace(link, "iterates"), axis=0)).sum(1) == approx(0.01)
    assert trace(link, "iterates")[-1] == approx(trace(link, "answer")[0], abs=0.011)


@pytest.mark.parametrize(
    ("method", "lam", "coef"),
    [
        ("ridge", 1, (1.300483, 0.420037)),
        ("ridge", 0.01, (4.777806, 1.397579)),
        ("lasso", 1, (2.331604, 0.191318)),
        ("lasso", 4, (0.970539, 0)),
    ],
)
def test_two_classes(method, lam, coef):
    link = f"{EIGHT}&method={method}&lam={lam}"
    (answer,), boundary = trace(link, "answer"), trace(link, "boundary")
    assert answer == approx(coef, abs=1e-6)
    assert (np.ptp(boundary[:, 0]) < 1e-12) == (answer[1] == 0) == (coef[1] == 0)
    assert np.nanmin(np.hypot(*(trace(link, "deviance") - answer).T)) < 1e-6


def test_separable_classes_have_no_unpenalized_fit():
    assert "no best fit" in said(f"{EIGHT}&lam=0")
    assert Shown(f"{EIGHT}&lam=0").traces("plane", "answer") == []
    assert "contours close" in said(f"{EIGHT}&lam=0&y=1,0,0,0,1,1,0,0")


@pytest.mark.parametrize(
    ("p", "coef"),
    [
        *((p, (0, 1.5)) for p in (0, 0.5, 1)),
        (2, (0.6, 1.2)),
        (4, (0.852311, 1.073845)),
        ("inf", (1, 1)),
    ],
)
def test_the_ball_touches_the_line_of_perfect_fits(p, coef):
    link = f"/recovery?tab=line&a1=1&a2=2&y=3&p={p}"
    assert trace(link, "answer")[0] == approx(coef, abs=1e-6)


def test_a_square_that_meets_the_line_with_a_side_ties_along_it():
    assert "A whole edge of the ball lies on the line" in said("/recovery?a1=0&p=inf")


def test_thresholds_clean_the_picture_and_ridge_only_fades_it():
    def best(method):
        return Shown(f"/recovery?tab=image&method={method}", {"name": "best"}).view.cleaned[1]

    errors = {method: best(method) for method in ("ridge", "subset", "lasso", "garrote")}
    assert max(errors["lasso"], errors["garrote"], errors["subset"]) < 0.6 < 0.9 < errors["ridge"]
    for lam in (2.8, 3.1, 3.4):
        assert errors["lasso"] <= Shown(f"/recovery?tab=image&lam={lam}").view.cleaned[1]
    faded = Shown("/recovery?tab=image&method=ridge&lam=1").view
    noisy = faded.noisy.picture
    assert faded.cleaned[0] == approx((noisy + noisy.mean()) / 2)


def test_least_squares_fits_its_axes_to_a_link_s_points():
    shown = Shown("/squares?x=1,2,3,4,5,6&y=1.2,1.9,3.2,3.8,5.1,5.9")
    points = shown.points("data", "points")
    assert (shown.notes, len(points)) == ([], 6)
    assert (abs(shown.placed("data", points) - 0.5) < 0.45).all()
    assert shown.coef == approx(np.polyfit(*points.T, 1)[::-1])


@pytest.mark.parametrize(
    "typed",
    [
        "1990, 152.5\n2000, 160\n2010, 171.5",
        "year\theight\r\n1990\t152.5\r\n2000\t160\r\n2010\t171.5\r\n\r\n",
        "1990;152,5\n2000;160\n2010;171,5",
        "1990,152.5\n2000,160\n2010,171.5",
        "(1990, 152.5)\n(2000, 160)\n(2010, 171.5)",
        "１９９０，１５２。５\n2000  160\n2010 171.5",
    ],
)
def test_points_are_read_as_people_type_or_paste_them(typed):
    shown = Shown("/squares", {"name": "points", "text": typed})
    assert (shown.view.x, shown.view.y) == ((1990, 2000, 2010), (152.5, 160, 171.5))
    assert (abs(shown.placed("coefficients", [shown.coef, shown.view.coef]) - 0.5) < 0.5).all()


@pytest.mark.parametrize(
    ("page", "typed", "words"),
    [
        ("/squares", "1, 2\n3", "Line 2 must hold 2 numbers"),
        ("/squares", "1, 2\n3, tall", "On line 2, value 2 must be a number"),
        ("/squares", "1, 2\n" * 101, "from 2 to 100 points"),
        ("/classify", "1, 2, 0\n3, 4, 2", "On line 2, value 3 must be a whole number from 0 to 1"),
        ("/classify", "1, 2, 0\n3, 4, 0", "Each class, 0 and 1, needs"),
    ],
)
def test_bad_points_are_named_and_the_last_ones_stay(page, typed, words):
    shown = Shown(page, {"name": "points", "text": typed})
    assert words in shown.notes[0]
    assert shown.address == Shown(page).address


def test_features_in_unlike_units_get_a_scale_each():
    ages, incomes = "23,31,45,52,38,29,60,41,35,57", "28,42,61,48,75,55,39,36,31,82"
    link = f"/classify?x1={ages}&x2={incomes.replace(',', 'e3,')}e3&y=0,0,1,1,1,0,0,1,0,1"
    shown = Shown(link)
    assert abs(shown.placed("plane", shown.at("plane", "answer"))[0, 1] - 0.5) > 0.03
    assert "units differ" in text_of(shown.tree)


def test_steps_that_bounce_for_ever_are_said_to_overshoot():
    assert "overshoot" in said("/descent?method=ridge&lam=0&rho=0&rate=1&step=30")
    assert "overshoot" in said("/descent?algorithm=gradient&lam=10&rho=0&rate=0.9&step=30")


def test_classes_in_real_units_are_fitted_and_in_sight():
    typed = "150 52 0\n160 60 0\n172 66 1\n168 80 1\n181 77 1\n175 64 0"
    shown = Shown("/classify?method=ridge", {"name": "points", "text": typed})
    for figure, name in (("classes", "points"), ("plane", "answer")):
        assert (abs(shown.placed(figure, shown.points(figure, name)) - 0.5) < 0.5).all()
    assert len(shown.points("classes", "boundary")) == 2


def test_the_index_leads_to_every_tab_of_every_lesson():
    listed = {type(parse_link(entry.link)[1]) for entry in ALL}
    lessons = [link for link in OPENINGS if not link.startswith(("/learn", "/data"))]
    assert [link for link in lessons if type(opened(link).view) not in listed] == []


@pytest.mark.parametrize("entry", ALL, ids=lambda entry: entry.link)
def test_a_thumbnail_has_its_figure_s_shapes_and_colours(entry):
    """If this fails after a change to a figure, run `make thumbnails`."""
    kept, fresh = thumbnails()["light"][entry.link], thumbnail(entry, LIGHT)
    looks = [re.findall(r"(?:stroke|fill)[\w-]*='[^']*'", svg) for svg in (kept, fresh)]
    assert looks[0] == looks[1]
    assert len(kept) == approx(len(fresh), rel=0.03)


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("weight decay", "/descent?algorithm=gradient"),
        ("Lasso's path", "/data?data=prostate&tab=validation"),
        ("regularisation paths", "/data?data=prostate&tab=validation"),
        ("ridge trace", "/data?data=prostate&tab=validation&method=ridge"),
        ("elastic net", "/why?tab=twins"),
        ("soft-thresholding", "/shrinkage?layout=overlaid"),
        ("L1 vs L2", "/?layout=pair"),
        ("bias–variance tradeoff", "/why?tab=tradeoff"),
        ("contours of Lq penalties", "/balls?layout=overlaid"),
        ("early stopping against weight decay", "/descent?tab=early"),
        ("Figure 3.11", "/?layout=pair"),
        ("ESL 3.10", "/data?data=prostate&tab=validation"),
        ("lassso path", "/data?data=prostate&tab=validation"),
        ("岭迹图", "/data?data=prostate&tab=validation&method=ridge"),
        ("compres", "/recovery?tab=signal"),
        ("压缩感知", "/recovery?tab=signal"),
        ("偏差方差", "/why?tab=tradeoff"),
        ("lasso路径", "/data?data=prostate&tab=validation"),
    ],
)
def test_the_search_knows_textbook_names(name, link):
    links = [entry.link for entry in found(name)[0]]
    assert any(each.startswith(link) for each in links)
    assert len(links) <= 6


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("L1 vs L2", "/?layout=pair"),
        ("difference between L1 and L2", "/?layout=pair"),
        ("ridge regression", "/?method=ridge&show=path"),
        ("套索", "/?layout=pair"),
        ("L1和L2的区别", "/?layout=pair"),
        ("lasso regression", "/?layout=pair"),
        ("logistic regression", "/classify?method=ridge&lam=1"),
        ("soft thresholding", "/shrinkage?layout=overlaid"),
        ("套索路径", "/data?data=prostate&tab=validation"),
    ],
)
def test_the_picture_that_goes_by_a_name_comes_first(name, link):
    (first, *_), whole = found(name)
    assert (first.link, whole) == (link, True)


def test_the_chinese_name_of_the_lasso_finds_what_its_english_one_does():
    assert found("套索") == found("lasso") != ([], False)


@pytest.mark.parametrize("name", ["random forest regression", "随机森林回归"])
def test_a_weak_match_is_not_called_best(name):
    text = Frame(f"search={name}", page="lessons").text
    assert "No picture matches every word" in text
    assert "Best matches" not in text


def test_a_figure_s_number_finds_that_figure_or_none():
    assert len(found("图3.11")[0]) == 1
    assert found("图3.11") == found("图 3.11") == found("ESL 3.11")
    assert found("ESL 3.9")[0] == []


def test_an_empty_search_shows_everything_and_a_vain_one_says_so():
    assert len(Frame("", page="lessons").find("class", "card")) == len(ALL)
    assert "“<b>zebra</b>”" in Frame("search=<b>zebra</b>", page="lessons").text
