"""Particular things that lessons must say and do. tests/truth holds what every view must."""

import json
import re
from dataclasses import replace
from math import inf
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import LassoCV, LassoLarsCV
from sklearn.model_selection import PredefinedSplit

from explorer import shrink
from explorer.data.simulated import EXAMPLES
from tests import oracle
from tests.truth.claims.shared import spec_of
from tests.truth.shown import Shown, text_of
from tests.ui.frames import Frame


def numbers(text):
    text = re.sub(
        "×10(.*?)(?=[ .,]|$)",
        lambda m: "e" + m[1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")),
        text,
    )
    return [
        float(each) for each in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text.replace("−", "-"))
    ]


def under_the_figure(link):
    """The numbers that stand there."""
    return numbers(" ".join(map(text_of, Shown(link).find("numbers")[0]["kids"])))


def settings_of(frame):
    return dict(parse_qsl(frame.link))


@pytest.mark.parametrize("at", [-3, 2, 3])
def test_the_slider_reaches_ridge_s_one_fitting_slope(at):
    frame = Frame(f"p=2&at={at}", {"name": "slope", "at": (2 * at + 6) / 12}, page="proof")
    assert f"slope {2 * at} stays under".replace("-", "−") in frame.text


def test_with_little_noise_the_lasso_keeps_useless_features_as_often_as_lasso_cv():
    design = replace(EXAMPLES[1], rows=200, noise=0.5)
    X, y = design.draw(60)
    fits = [LassoCV(cv=5).fit(a / a.std(axis=0), b).coef_ for a, b in zip(X, y, strict=True)]
    theirs = (np.array(fits)[:, np.array(design.coef) == 0] != 0).mean()
    said = under_the_figure("/why?tab=kept&rows=200&noise=0.5&sets=60")
    assert said[-1] / 100 == approx(theirs, abs=0.1)


@pytest.mark.parametrize("rows", [9, 11, 12])
def test_with_folds_as_wide_as_long_the_lasso_predicts_as_well_as_lasso_cv(rows):
    design = replace(EXAMPLES[1], rows=rows)
    folds = PredefinedSplit(np.arange(rows) % 5)
    fits = [
        LassoLarsCV(cv=folds).fit(X / X.std(axis=0), y).coef_ / X.std(axis=0)
        for X, y in zip(*design.draw(60), strict=True)
    ]
    apart = np.array(fits) - design.coef
    theirs = np.median(np.vecdot(apart @ design.covariance, apart))
    labels = Frame(f"tab=ranking&rows={rows}&sets=60", page="why").traces("ranking", "label")
    (ours,) = (numbers(each["text"][0])[-1] for each in labels if "Lasso" in each["text"][0])
    assert ours == approx(theirs, rel=0.15)


@pytest.mark.parametrize("noise", [0.1, 3, 20])
def test_where_ols_is_unique_no_method_s_best_is_worse(noise):
    said = under_the_figure(f"/why?tab=tradeoff&rows=9&noise={noise}&sets=40")
    assert max(said) == said[0]


def test_a_path_whose_sizes_underflow_is_drawn():
    link = "method=adaptive&gamma=1e12&b1=1e149&b2=1e-12&scale=1e-6&lam=0&show=path"
    assert Frame(link).traces("plane", "path")


def test_with_little_noise_ridge_is_drawn_down_to_ols_s_error():
    frame = Frame("tab=tradeoff&rows=200&noise=0.1", page="why")
    assert frame.points("ridge", "best")[0, 1] == approx(0.000444, abs=1e-6)


def test_five_rows_are_called_five_and_subset_s_axis_counts_from_all_eight_features():
    assert "only 5 for 8" in Frame("tab=ranking&rows=5&sets=20", page="why").text
    dropped = Frame("tab=tradeoff&rows=5&sets=20", page="why").points("subset", "total")[:, 0]
    assert sorted(dropped) == [4, 5, 6, 7, 8]


def test_exact_ties_share_a_place():
    frame = Frame("tab=ranking&coef=0,0,0&rows=60&sets=40", page="why")
    labels = [trace["text"][0] for trace in frame.traces("ranking", "label")]
    tied = [label for label in labels if label.endswith(": 0")]
    assert len(tied) > 1
    assert all(label.startswith("1. ") for label in tied)
    assert "tie for best" in frame.sentences[0]


@pytest.mark.parametrize(("t", "words"), [(1.5, "the three axes"), (2, "coordinate planes")])
def test_in_three_dimensions_the_ball_of_a_count_has_no_inside(t, words):
    frame = Frame(f"tab=three&p=0&t={t}", page="balls")
    (ball,) = frame.traces("space", "ball")
    points = frame.points("space", "ball")
    if t == 2:
        points = points[np.array([ball[corner] for corner in "ijk"], int)].mean(axis=0)
    assert (np.nan_to_num(points) != 0).sum(axis=1).max() == int(t)
    assert words in frame.sentences[0]


@given(p=st.sampled_from([0, 0.5, 1, 1.1, 2, inf]), t=st.sampled_from([0, 0.1, 1, 2, 4]))
def test_the_sparsity_map_gives_the_true_reason(p, t):
    said = Frame(f"tab=sparsity&p={p}&t={t}", page="balls").sentences[0]
    assert ("no corner on an axis" in said) == (p > 1 and t > 0)
    assert ("so large" in said) <= (p <= 1 and t >= 2)


@pytest.mark.parametrize(
    "spec", [s for s in oracle.PENALTIES if s["method"] != "log"], ids=oracle.label
)
@given(b1=st.floats(-3, 3), b2=st.floats(-2, 2), rho=st.floats(-0.99, 0.99), t=st.floats(0, 4))
def test_explore_s_sentence_agrees_with_its_answer_and_its_ball(spec, b1, b2, rho, t):
    ols = np.round([b1, b2], 2)
    frame = Frame(f"{urlencode(spec)}&b1={ols[0]}&b2={ols[1]}&rho={rho:.2f}&t={t:.2f}")
    said, coef = frame.sentences[0], np.array(frame.coef)
    flat = (
        spec.get("l1_ratio") == 1
        or spec["method"] in ("lasso", "garrote", "adaptive")
        or spec.get("p") == inf
    )
    assert ("flat edge" in said, "curved part" in said) in ((False, False), (flat, not flat))
    assert ("neither" in said) <= coef.all()
    assert ("does not bind" in said) <= (coef == ols).all()
    for j, name in enumerate(("β₁", "β₂")):
        assert (f"{name} is exactly zero" in said) <= (coef[j] == 0)
        assert (f"{name} changes sign" in said) <= (np.sign(coef[j]) == -np.sign(ols[j]))
        assert (f"{name} shrinks" in said) <= (abs(coef[j]) < abs(ols[j]))
        assert (f"{name} grows" in said) <= (abs(coef[j]) > abs(ols[j]))


def test_an_elastic_net_that_is_all_lasso_has_a_flat_edge_and_its_mix_replaces_p():
    frame = Frame("method=elastic_net&l1_ratio=1&t=2")
    assert "flat edge" in frame.sentences[0]
    sliders = [each["attrs"]["data-name"] for each in frame.find("type", "range")]
    assert (sliders[0], "p" in sliders) == ("l1_ratio", False)


@pytest.mark.parametrize("index", [1, 2])
def test_the_map_shades_where_its_coefficient_is_zero(index):
    frame = Frame(f"map={index}&lam=0.92")
    z, coef = frame.points("mapping", "curve").T
    shaded = frame.points("mapping", "zero zone")[:, 0]
    assert list(coef == 0) == list((z >= shaded.min()) & (z <= shaded.max()))
    assert len(frame.traces("mapping", "curve")) == 1


@given(presses=st.lists(st.sampled_from(["in", "out"]), max_size=5))
def test_zooming_out_undoes_zooming_in(presses):
    back = [{"in": "out", "out": "in"}[press] for press in presses]
    frame = Frame("", *({"name": "zoom", "text": press} for press in presses + back))
    assert settings_of(frame)["axes"] == "-1.5,3.5,-1.5,2.5"


def test_a_key_moves_ols_along_one_axis_even_when_it_is_out_of_frame():
    after = settings_of(Frame("b1=2.123&axes=-1,1,-1,1", {"name": "ols", "steps": [0, 1]}))
    assert (after["b1"], after["b2"]) == ("2.123", "0.95")


def test_switching_to_lam_at_a_tie_keeps_the_answer():
    link = "method=lp&p=0.8&b1=1.8&b2=1.6&rho=0.99&t=0"
    assert Frame(link, {"name": "hold", "text": "lam"}).coef == [0, 0]


@pytest.mark.parametrize(
    "spec", [s for s in oracle.PENALTIES if s["method"] != "log"], ids=oracle.label
)
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_switching_the_fixed_strength_keeps_the_answer_and_its_zeros(spec, seed):
    b1, b2, rho, lam = (
        np.random.default_rng(seed).uniform((-3, -2, -0.99, 0), (3, 2, 0.99, 9)).round(2)
    )
    first = Frame(f"{urlencode(spec)}&b1={b1}&b2={b2}&rho={rho}&lam={lam}")
    second = Frame(first.link, {"name": "hold", "text": "t"})
    third = Frame(second.link, {"name": "hold", "text": "lam"})
    for frame in (second, third):
        assert frame.coef == approx(first.coef, rel=1e-5, abs=0)


def visit(page, link, *tabs):
    """Presses tabs as the browser does, which sends the links of earlier visits along."""
    frame, left = Frame(link, page=page), {}
    chosen = [[settings_of(frame)["tab"], ""]]
    for tab in tabs:
        left[settings_of(frame)["tab"]] = frame.link
        text = json.dumps({"to": tab, "left": [*left.values()], "chosen": chosen})
        frame = Frame(frame.link, {"name": "tab", "text": text}, page=page)
    return settings_of(frame)


def test_a_lesson_s_tabs_keep_the_student_s_settings():
    after = visit("why", "rows=33&noise=5&sets=20&lam=2", "instability", "kept")
    assert (after["rows"], after["noise"]) == ("33", "5")
    assert visit("why", "sets=20&lam=2", "instability", "clouds")["lam"] == "2"
    after = visit("balls", "tab=sparsity&p=0.7&rho=0.4", "compare")
    assert (after["p"], after["rho"]) == ("0.7", "0.4")
    assert visit("balls", "rho=-0.9&layout=overlaid", "three", "compare")["layout"] == "overlaid"


def test_a_tab_that_the_student_has_not_changed_opens_on_its_own_example():
    assert visit("balls", "", "sparsity")["p"] == "1"


def test_zooming_in_keeps_the_answer_in_sight():
    frame = Frame("b2=1.6", *[{"name": "zoom", "text": "in"}] * 20)
    left, right, bottom, top = map(float, settings_of(frame)["axes"].split(","))
    assert left < 0.7 < right < left + 0.1
    assert bottom < 0.3 < top


def test_the_flaw_opens_where_the_lasso_turns_the_sign_and_the_garrote_cannot():
    frame = Frame(urlencode(visit("shrinkage", "", "flaw")), page="shrinkage")
    second = [frame.points(name, "answer")[0, 1] for name in ("lasso", "garrote")]
    assert second == approx([0.753, 0], abs=5e-4)
    for name, figure in frame.figures.items():
        low, high = np.transpose([figure["layout"][axis]["range"] for axis in ("xaxis", "yaxis")])
        assert (
            (low < frame.points(name, "ellipse")) & (frame.points(name, "ellipse") < high)
        ).all()


def test_cross_validation_opens_on_a_curve_that_rises_on_both_sides():
    mean = Frame("", page="choose").points("curves", "mean")[:, 1]
    assert min(mean[0], mean[-1]) > 1.5 * mean.min()


def test_adding_scad_keeps_lam_and_offers_one_at_which_it_reaches_the_diagonal():
    frame = Frame("", {"name": "methods", "text": "scad,mcp"}, page="shrinkage")
    assert settings_of(frame)["lam"] == "3"
    assert "SCAD meets the diagonal only at z = 5.55" in frame.text
    (offer,) = frame.find("class", "link")
    pressed = {"name": offer["attrs"]["data-name"], "text": offer["attrs"]["data-text"]}
    closer = Frame(frame.link, pressed, page="shrinkage")
    assert [closer.points(f"map-{k}", "curve")[-1, 1] for k in (0, 1)] == [4, 4]


def test_with_no_true_effect_every_method_s_least_error_is_zero():
    assert under_the_figure("/why?tab=tradeoff&coef=0,0,0,0&sets=20")[1:] == [0, 0, 0, 0]


@pytest.mark.parametrize("method", ["lasso", "subset", "ridge", "lp&p=3", "scad"])
def test_no_lam_cleans_the_picture_clearly_better_than_the_best(method):
    shown = Shown(f"/recovery?tab=image&method={method}", {"name": "best"})
    lams = np.append(0, np.geomspace(1e-7, 1e3, 31))
    lams = np.append(lams, shown.view.lam * np.geomspace(0.7, 1.4, 15))
    noisy, spec = shown.view.noisy, spec_of(shown.view)

    def error(lam):
        details = shrink(noisy.coef.flat[1:], lam=lam, **spec)
        return np.sqrt(np.mean((details - noisy.truth.flat[1:]) ** 2))

    assert error(shown.view.lam) <= 1.001 * min(map(error, lams))


@pytest.mark.parametrize(("rows", "noise"), [(40, 1), (80, 3), (15, 0.2)])
def test_both_descents_are_in_sight(rows, noise):
    shown = Shown(f"/why?tab=wide&rows={rows}&noise={noise}")
    height = shown.placed("wide", shown.points("wide", "curve", 2))[:, 1]
    assert 1 > height[0] > height[4] + 0.15
    assert height[rows - 1] > 1
    assert height[rows:].min() < 0.5


def test_one_wild_method_does_not_flatten_the_others():
    shown = Shown("/why?tab=ranking&rows=9&sets=40")
    best = shown.placed("ranking", shown.points("ranking", "range"))[:, 0]
    assert np.ptp(best) > 0.25


@pytest.mark.parametrize("step", [1, 2])
def test_the_course_s_first_walks_end_where_their_words_say(step):
    shown = Shown(f"/learn?chapter=13&step={step}")
    assert shown.points("steps", "iterates")[-1] == approx(shown.at("steps", "answer"), abs=0.005)


def test_a_count_of_two_shades_no_zeros_even_where_a_sample_lies_on_an_axis():
    assert "so large" in Frame("tab=sparsity&p=0&t=2&rho=0.64", page="balls").sentences[0]


def test_a_path_s_axis_is_fitted_anew_when_a_drag_of_p_turns_a_count_into_lam():
    counted = Shown("/data?data=prostate&tab=validation&method=lp&p=0")
    dragged = counted.after({"name": "p", "at": 0.5}, moving="p")
    assert dragged.ranges == Shown(dragged.address).ranges
    assert np.isfinite(dragged.ranges["path"]).all()


def test_a_path_is_dotted_over_a_long_way_from_its_last_fit_to_ols():
    link = "/data?data=cancer&loss=squared&method=group&axis=fraction&tab=validation"
    assert not Shown(link).traces("path", "leaps")
    shown = Shown(f"{link}&standardize=off")
    solid, dotted = (shown.traces("path", name)[0]["x"] for name in ("path", "leaps"))
    assert np.isnan(solid[-2])
    assert dotted[-2] < 0.9 < dotted[-1]


def test_a_budget_beyond_ols_stands_at_the_path_s_end():
    shown = Shown("/data?data=prostate&tab=validation&axis=fraction&t=5")
    assert shown.points("path", "now")[0, 0] == shown.points("path", "path")[-1, 0] == 1
