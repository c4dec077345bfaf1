"""The course's steps and buttons. tests/truth/exercises.py solves every exercise."""

import re
from urllib.parse import parse_qsl

import pytest

from explorer.ui.kit.terms import TERMS
from explorer.ui.navigation import PAGES
from explorer.ui.pages.learn.course import Step, chapters, numbered
from tests import oracle
from tests.truth.exercises import CHECK, plane, pressed, typed
from tests.ui.frames import Frame

PLACES = [
    (f"chapter={c}&step={s}", item)
    for c, chapter in numbered()
    for s, item in enumerate(chapter.items, 1)
]
STEPS = [place for place in PLACES if isinstance(place[1], Step)]
EXERCISES = {item.id: link for link, item in PLACES if not isinstance(item, Step)}


def learn(link, *actions):
    return Frame(link, *actions, page="learn")


def verdict(frame):
    assert frame.notes == []
    (said,) = frame.find("data-testid", "verdict")[0]["kids"]
    return said["attrs"]["class"], said["kids"][-1]


def test_there_are_eighteen_chapters_with_two_or_three_exercises_each():
    assert [len(chapter.exercises) in (2, 3) for chapter in chapters()] == [True] * 18
    assert len(EXERCISES) == sum(len(chapter.exercises) for chapter in chapters())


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
    assert re.fullmatch(r"This function takes z = \S+ to \S+\.", shown["attrs"]["aria-label"])
    assert "style" not in frame.find("class", "body")[0]["attrs"]


def test_the_glossary_lists_every_term_and_the_textbooks_notation():
    text = learn("show=glossary").text
    assert all(term.definition in text for term in TERMS.values())
    assert "β⁰" in text


def test_the_contents_have_every_chapter_once_in_a_part_and_each_route_leads_to_chapters():
    frame = learn("chapter=1")
    (parts,) = frame.find("class", "course-parts")
    listed = [each["attrs"]["data-text"] for part in parts["kids"] for each in part["kids"][1:]]
    assert listed == [f"{number},1" for number in range(1, len(chapters()) + 1)]
    routes = [route["kids"][1:] for route in frame.find("class", "route")]
    assert len(routes) == 2
    assert {stop["attrs"]["data-text"] for route in routes for stop in route} < {*listed}
