"""Every step draws, and every exercise is solved through the page by a road of the test's own."""

import re
from urllib.parse import parse_qsl

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from explorer import cross_validate, solve_plane
from explorer.data.simulated import Design
from explorer.ui.kit.terms import TERMS
from explorer.ui.navigation import PAGES
from explorer.ui.pages.learn.course import Step, chapters
from tests import oracle
from tests.solver.fitting.cases import table
from tests.ui.frames import Frame

PLACES = [
    (f"chapter={c}&step={s}", item)
    for c, chapter in enumerate(chapters(), 1)
    for s, item in enumerate(chapter.items, 1)
]
STEPS = [place for place in PLACES if isinstance(place[1], Step)]
EXERCISES = {item.id: link for link, item in PLACES if not isinstance(item, Step)}
CHECK = {"name": "check"}


def learn(link, *actions):
    return Frame(link, *actions, page="learn")


def typed(name, value):
    return {"name": name, "text": str(value)}


def answer(value):
    return [typed("answer", f"{value:.2f}" if isinstance(value, float) else value)]


def pressed(point):
    return [{"name": "guess", "point": list(point)}, CHECK]


def setting(**values):
    return [*(typed(name, value) for name, value in values.items()), CHECK]


def wanted(frame):
    """The number that the question asks for."""
    text = "".join(kid for kid in frame.find("class", "text")[0]["kids"] if isinstance(kid, str))
    return float(re.findall(r"\d+\.?\d*", text)[-1].rstrip("."))


def best_degree(y):
    x, new = np.linspace(-1, 1, len(y)), np.linspace(-1, 1, 2001)
    misses = [np.polyval(np.polyfit(x, y, d), new) - np.sin(np.pi * new) for d in range(1, 10)]
    return 1 + int(np.argmin(np.mean(np.square(misses), axis=1)))


def helpful_lam(v):
    design = Design(v.coef, v.rows, v.noise, v.rho)
    X, y = design.draw(40, v.seed)

    def error(lam):
        fits = [Ridge(lam).fit(a / a.std(0), b).coef_ / a.std(0) for a, b in zip(X, y, strict=True)]
        apart = np.array(fits) - v.coef
        return np.mean((apart @ design.covariance * apart).sum(1))

    return min((2, 4, 8), key=error)


def one_standard_error(seed):
    lams = np.unique([float(f"{lam:.2g}") for lam in np.geomspace(0.5, 200, 300)])
    cv = cross_validate(*table("prostate.csv"), "lasso", lams=lams, seed=seed)
    return lams[cv.best_1se]


def has_a_price(size):
    sizes = [
        np.sqrt(solve_plane((2, 1.6), "lp", p=0.5, lam=lam).coef).sum() for lam in (0, 2.1, 2.3)
    ]
    assert sizes[2] < 1.3 < 2.2 < sizes[1], "the answer jumps between these two prices"
    return sizes[1] < size < sizes[0]


def either(first):
    return (answer(1), answer(2)) if first else (answer(2), answer(1))


def plane(v, method):
    return solve_plane((v.b1, v.b2), method, t=v.t).coef


# For each exercise, from its lesson's view and its frame: a right answer, and a wrong one.
ANSWERS = {
    "residual": lambda v, f: (
        answer(3.1 - v.intercept - 2.5 * v.slope),
        answer(3.6 - v.intercept - 2.5 * v.slope),
    ),
    "least-squares": lambda v, f: (
        setting(**dict(zip(("slope", "intercept"), np.polyfit(v.x, v.y, 1).round(1), strict=True))),
        [CHECK],
    ),
    "training-falls": lambda v, f: either(False),
    "best-degree": lambda v, f: (setting(degree=best_degree(v.y)), setting(degree=1)),
    "stretch": lambda v, f: (
        setting(rho=-(wanted(f) ** 2 - 1) / (wanted(f) ** 2 + 1) - 0.001),
        setting(rho=-(wanted(f) ** 2 - 1) / (wanted(f) ** 2 + 1) + 0.01),
    ),
    "more-rows": lambda v, f: (setting(rows=120), setting(rows=15)),
    "which-kept": lambda v, f: either(abs(v.b1) > abs(v.b2)),
    "hard-threshold": lambda v, f: (answer(v.z * (v.z**2 > v.lam)), answer(v.z / 2)),
    "ridge-touch": lambda v, f: (
        pressed(np.array([v.b1, v.b2]) / np.hypot(v.b1, v.b2)),
        pressed((1, 0)),
    ),
    "ridge-value": lambda v, f: (answer(v.z / (1 + v.lam)), answer(v.z)),
    "ridge-helps": lambda v, f: (setting(lam=helpful_lam(v)), setting(lam=0)),
    "garrote-zero": lambda v, f: (
        setting(lam=2 * v.b2**2 + 0.01),
        setting(lam=2 * v.b2**2 - 0.01),
    ),
    "garrote-sign": lambda v, f: either(True),
    "lasso-touch": lambda v, f: (pressed(plane(v, "lasso")), pressed(plane(v, "lasso") + 0.3)),
    "lasso-zero": lambda v, f: ([{"name": "ols", "point": [0, 2.4]}, CHECK], [CHECK]),
    "which-map": lambda v, f: [
        answer(1 + (["ridge", "subset", "lasso", "garrote"].index(v.methods[0]) + k) % 4)
        for k in (0, 1)
    ],
    "soft-threshold": lambda v, f: (answer(v.lam / 2), answer(v.lam)),
    "subgradient": lambda v, f: (setting(slope=np.sign(v.at)), setting(slope=1.1)),
    "budget-price": lambda v, f: (answer(v.b1 + v.b2 - v.t), answer((v.b1 + v.b2 - v.t) / 2)),
    "skipped-budget": lambda v, f: either(has_a_price(wanted(f))),
    "even-out": lambda v, f: (setting(p=2.5), setting(p=2)),
    "sparse-share": lambda v, f: (setting(p=0.3), setting(p=1.1)),
    "one-standard-error": lambda v, f: (setting(lam=one_standard_error(v.seed)), setting(lam=150)),
    "three-wishes": lambda v, f: [
        answer(1 + ({"lasso": 0, "subset": 1}.get(v.methods[0], 2) + k) % 3) for k in (0, 1)
    ],
    "mcp-spares": lambda v, f: [setting(gamma=2 * v.z / v.lam + more) for more in (-0.01, 0.01)],
    "bic": lambda v, f: (setting(k={"prostate": 3, "diabetes": 5}[v.data]), setting(k=4)),
}


def verdict(frame):
    assert frame.notes == []
    (said,) = frame.find("data-testid", "verdict")[0]["kids"]
    return said["attrs"]["class"], said["kids"][-1]


def test_there_are_twelve_chapters_with_two_or_three_exercises_each():
    assert [len(chapter.exercises) in (2, 3) for chapter in chapters()] == [True] * 12
    assert len(EXERCISES) == sum(len(chapter.exercises) for chapter in chapters())


@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_takes_the_right_answer_and_explains_a_wrong_one(name):
    page, seen = PAGES["learn"], set()
    for seed in range(12):
        link = f"{EXERCISES[name]}&seed={seed}"
        frame, (_, view) = learn(link), page.lesson(page.open(link)[0])
        right, wrong = ANSWERS[name](view, frame)
        (good, because), (bad, reason) = (verdict(learn(link, *each)) for each in (right, wrong))
        assert (good, bad) == ("right", "wrong"), link
        assert because != reason
        assert "{" not in because + reason + learn(link, typed("hint", "on")).text
        seen.add(view)
    assert len(seen) > 3


@pytest.mark.parametrize(("link", "step"), STEPS, ids=[link for link, _ in STEPS])
def test_each_step_shows_its_figures_and_survives_the_ends_of_its_sliders(link, step):
    frame = learn(link)
    assert list(frame.figures) == list(step.figures)
    assert len(frame.find("class", "heading")) == step.headings * len(step.figures)
    for name in [slider["attrs"]["data-name"] for slider in frame.find("type", "range")]:
        ends = [learn(link, {"name": name, "at": at}) for at in (0, 1)]
        assert [(end.notes, list(end.figures)) for end in ends] == [([], list(step.figures))] * 2
        assert ends[0].link != ends[1].link


def test_next_leads_through_every_step_and_each_chapter_ends_with_its_lesson():
    frame, visited = learn(""), []
    while True:
        visited.append(frame.link.removesuffix("&seed=0"))
        _, onward = frame.find("class", "moving-on")[0]["kids"][-1]["kids"][::2]
        if onward["tag"] == "a":
            break
        if onward["kids"] == ["Next chapter"]:
            assert "Open the full lesson" in frame.text
        frame = learn(frame.link, typed("go", onward["attrs"]["data-text"]))
    assert visited == [link for link, _ in PLACES]


def test_another_one_is_a_new_seed_in_the_link_and_a_seed_always_gives_the_same_numbers():
    frame = learn(EXERCISES["ridge-value"], {"name": "another"})
    assert dict(parse_qsl(frame.link))["seed"] == "1"
    assert learn(frame.link).text == frame.text != learn(EXERCISES["ridge-value"]).text


def test_the_largest_gamma_is_not_found_by_dragging_to_the_end():
    for seed in range(12):
        link = f"{EXERCISES['mcp-spares']}&seed={seed}"
        assert verdict(learn(link, {"name": "gamma", "at": 0}, CHECK))[0] == "wrong"


def test_an_exercise_refuses_controls_that_it_does_not_offer():
    assert learn(EXERCISES["lasso-zero"], typed("t", 0)).notes == ["This page has no such control."]


def test_an_answer_may_be_a_fraction_and_a_slip_in_typing_is_named_beside_it():
    link = EXERCISES["ridge-value"]
    view = PAGES["learn"].lesson(PAGES["learn"].open(link)[0])[1]

    def said(text):
        return verdict(learn(link, typed("answer", text)))

    assert said(f"{view.z:g} / {1 + view.lam:g}")[0] == "right"
    assert said(f"{-view.z:g}/{1 + view.lam:g}") == (
        "wrong",
        "The size is right, but check the sign.",
    )
    for text in ("?", "1/0", "1/2/3", "nan", "1e308/1e-308x"):
        assert said(text) == ("wrong", "Type a number, such as 1.25 or −1/2.")


def test_a_press_on_the_corner_is_right_only_when_the_answer_is_there():
    for seed in range(30):
        link = f"{EXERCISES['lasso-touch']}&seed={seed}"
        view = PAGES["learn"].lesson(PAGES["learn"].open(link)[0])[1]
        at_corner = plane(view, "lasso")[1] == 0
        assert (verdict(learn(link, *pressed((1, 0))))[0] == "right") == at_corner


def test_a_hidden_answer_is_not_sent_until_it_is_found():
    link = EXERCISES["lasso-touch"]
    view = PAGES["learn"].lesson(PAGES["learn"].open(link)[0])[1]
    assert learn(link).traces("plane", "answer") == []
    (shown,) = learn(link, *pressed(plane(view, "lasso"))).points("plane", "answer")
    assert oracle.size(shown, None, method="lasso") == pytest.approx(view.t)


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_map_to_be_named_gives_away_neither_its_name_nor_its_colour(seed):
    frame = learn(f"{EXERCISES['which-map']}&seed={seed}")
    (shown,) = frame.find("data-unnamed", "")
    assert re.fullmatch(r"This map takes z = \S+ to \S+\.", shown["attrs"]["aria-label"])
    assert "style" not in frame.find("class", "body")[0]["attrs"]


def test_the_glossary_lists_every_term_and_the_textbooks_notation():
    text = learn("show=glossary").text
    assert all(term.definition in text for term in TERMS.values())
    assert "β⁰" in text
