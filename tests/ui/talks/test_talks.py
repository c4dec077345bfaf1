import gzip
import json
import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from explorer import solve_plane
from explorer.hosts.export.offline import offline_html
from explorer.text import in_language
from explorer.ui.kit.page import Context
from explorer.ui.pages.registry import parse_link
from explorer.ui.talks.captions import caption_parts
from explorer.ui.talks.sweeps import sweepable, swept
from explorer.ui.talks.talk import BUILT_IN, read_talk, tour, with_full_links, write_talk
from tests.ui.frames import Frame

RELEASED = Path(__file__).parents[2] / "released"
VERSION_1 = (RELEASED / "version-1.talk.json").read_text(encoding="utf-8")
TOUR = [each for name in BUILT_IN for each in json.loads(write_talk(tour(name)))["scenes"]]


def edited(*actions, own=""):
    frame = Frame(
        urlencode({"talk": "yours", "own": own}),
        *({"name": n, "text": t} for n, t in actions),
        page="talks",
    )
    return frame, dict(parse_qsl(frame.link)).get("own", "")


def scene(title, at, hidden=False):
    (found,) = (each for each in TOUR if each["title"].startswith(title))
    parts = urlsplit(found["link"])
    stage = {"scene": found, "hidden": hidden}
    return Frame(parts.query, {"name": "sweep", "at": at}, page=parts.path[1:], stage=stage)


@pytest.mark.parametrize(
    "link",
    [link for file in sorted(RELEASED.glob("links-*.txt")) for link in file.read_text().split()],
)
def test_released_links_open_whole(link):
    parts = urlsplit(link)
    frame = Frame(parts.query, page=parts.path[1:])
    assert frame.notes == []
    assert set(parse_qsl(parts.query)) <= set(parse_qsl(frame.link))
    assert frame.figures or "needs the file “a b.csv”" in frame.text


def test_a_version_1_talk_opens_whole():
    written, released = json.loads(write_talk(read_talk(VERSION_1))), json.loads(VERSION_1)
    for scene in written["scenes"]:
        # Version 2 escapes a dollar sign that is only that.
        scene.update(
            {"caption": scene["caption"].replace(r"\$", "$")} if "caption" in scene else {}
        )
    assert written == released | {"version": 2}


def test_a_talk_is_built_saved_and_opened_again():
    frame, _ = edited(
        ("add", "http://localhost:8501/normball/?method=ridge"),
        ("add", "/proof?step=3"),
        ("add", "/?p=4"),
        *(("title", "Morph"), ("caption", "<i>é</i>"), ("notes", "a\nb"), ("hide", "on")),
        *(("swept", "b1,b2"), ("to", "1, −2"), ("seconds", "3"), ("move", "up")),
        *(("scene", "3"), ("delete", ""), ("name", "Mine")),
    )
    assert frame.notes == []
    saved = Frame(frame.link, page="talks", download="json").raw["file"]
    talk = json.loads(edited(("open", saved["text"]))[1])
    assert (saved["name"], talk["title"]) == ("mine.talk.json", "Mine")
    first, second = talk["scenes"]
    assert first["link"].startswith("/?method=ridge&b1=2&b2=0.9&")
    assert second.pop("link").startswith("/?method=lp&p=4&")
    assert second == {
        "title": "Morph",
        "caption": "<i>é</i>",
        "notes": "a\nb",
        "sweep": {"to": "b1=1&b2=-2", "seconds": 3},
        "hide_answer": True,
    }


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 3', "version is 3"),
        ('"normball-talk"', '"other"', "format"),
        ('"Mine"', "7", "Scene 3, title"),
        (
            '"Mine"',
            json.dumps("x" * 101),
            "Scene 3, title: It has 101 characters, and the limit is 100.",
        ),
        ('"Mine"', json.dumps("x" * 200_000), "larger than the limit"),
        ('"title": "Mine"', '"tilte": "Mine"', "Scene 3, tilte: There is no such field"),
        ("/proof?", "/prof?", "Scene 2, link: There is no page “prof”"),
        ("b2=0.8", "b2=x", "Scene 1, link: In the link, b2 must be"),
        ("b1=1&b2=2", "method=ridge", "Scene 1, sweep"),
        ('"seconds": 3', '"seconds": 0', "Scene 1, sweep.seconds"),
        ("]\n}", "", "damaged"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_by_scene_and_field_and_the_open_talk_stays(old, new, words):
    mine = edited(("add", "/"))[1]
    frame, after = edited(("open", VERSION_1.replace(old, new)), own=mine)
    assert words in frame.notes[0]
    assert after == mine


odd = st.sampled_from(
    [
        "null",
        "[]",
        "{}",
        "-1",
        "1e999",
        '""',
        '"p=inf"',
        '"t=1e308"',
        '"/?t=0"',
        '"//["',
        '"\\ud800"',
    ]
)


@given(line=st.integers(0, VERSION_1.count("\n")), value=odd, field=st.text(max_size=4))
def test_no_talk_file_or_edit_escapes_as_an_error(line, value, field):
    lines = VERSION_1.split("\n")
    key, _, old = lines[line].partition(": ")
    lines[line] = f"{key}: {value}{',' * old.endswith(',')}"
    edits = [(name, field) for name in ("to", "swept", "seconds", "link", "add", "title", "move")]
    frame, own = edited(("open", "\n".join(lines)), *edits, own=VERSION_1)
    assert frame.find("data-talk", write_talk(with_full_links(read_talk(own))))


def test_a_hidden_scene_poses_its_problem_and_no_more():
    names = {
        t["name"] for f in scene("The lasso", 0, hidden=True).figures.values() for t in f["data"]
    }
    assert names == {"ball", "inner ellipses", "ols", "label"}
    assert scene("The lasso", 0).coef == [1, 0]


def test_the_tour_s_captions_are_true():
    def coefs(title, *ats):
        return np.array([scene(title, at).coef for at in ats])

    def spread(at, index):
        return scene("OLS also", at).points(f"cloud-{index}", "estimates").std(axis=0).sum()

    assert np.abs(coefs("A perfect fit", 1)).max() == approx(469, abs=0.5)
    assert spread(1, 0) > 2 * spread(0, 0)
    assert spread(1, 1) < spread(0, 1)
    assert coefs("Subset selection", 0.39, 0.41)[:, 1] == approx([0, 1.01])
    assert ["keeps only β₁" in scene("So subset", at).text for at in (0, 1)] == [True, False]
    assert coefs("Ridge", 1)[0] == approx([2 / 5, 0.9 / 5])
    assert coefs("The garrote", 1)[0] == approx([1.25, 0])
    assert [scene("The proof", at).points("objective", "minimum")[0, 0] for at in (0, 0.5, 1)] == [
        1.5,
        0,
        0,
    ]
    assert coefs("Corner", 0, 0.45, 1).ravel() == approx([1, 0, 1, 0, 0.7, 0.3])
    morph = coefs("Morphing", 0, 0.3, 0.55, 0.65, 1)[:, 1]
    assert (list(np.sign(morph)), list(morph)) == ([1, 1, 1, 0, 0], sorted(morph, reverse=True))
    assert scene("Correlation", 1).points("ridge", "answer")[0, 1] == approx(0.473, abs=1e-3)
    assert coefs("Below", 0.6, 0.605)[:, 1] == approx([1.068, 0], abs=1e-3)
    assert "3 of 8 features: lcavol, svi and lweight" in scene("On real", 1).text


def test_the_machine_learning_talk_s_captions_are_true():
    def second(title):
        return scene(title, 1).points("steps", "iterates")[:, 1]

    assert scene("Training walks", 1).points("steps", "iterates")[-1] == approx((2, 0.9), abs=0.03)
    decayed = scene("Weight decay", 1).points("steps", "iterates")[-1]
    assert decayed == approx(solve_plane((2, 0.9), "ridge", rho=-0.6, lam=0.8).coef)
    assert second("Gradient steps").all()
    assert (np.diff(np.sign(second("Gradient steps"))) != 0).sum() > 5
    assert list(np.flatnonzero(second("A threshold"))) == [0, 1]
    weights = [scene("Without a", at).points("plane", "answer")[0, 0] for at in (0, 0.5, 1)]
    assert weights == sorted(weights)
    assert [scene("A corner", at).points("plane", "answer")[0, 1] == 0 for at in (0, 1)] == [
        False,
        True,
    ]
    touching = [scene("Which perfect", at).points("plane", "answer")[0] for at in (0, 1)]
    assert np.ravel(touching) == approx([0.6, 1.2, 0, 1.5])
    assert ["finds the sparse signal" in scene("100 unknowns", at).text for at in (0, 1)] == [
        False,
        True,
    ]
    assert "kept: 12%" in scene("Soft thresholding cleans", 1).text
    assert "error 0.4" in scene("Soft thresholding cleans", 1).text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_formula_of_a_built_in_talk_is_typeset(language):
    with in_language(language):
        captions = [each.caption for name in BUILT_IN for each in tour(name).scenes]
    parts = [part for caption in captions for part in caption_parts(caption)]
    assert not any("$" in part for part in parts if isinstance(part, str))
    assert len(parts) > len(captions)


def test_neither_reset_nor_a_file_that_outgrows_the_limit_costs_the_open_talk():
    scenes = [{"link": "/", "notes": "x" * 1965}] * 100
    compact = json.dumps(json.loads(VERSION_1) | {"scenes": scenes}, separators=(",", ":"))
    assert len(compact) < 200_000
    assert edited(("open", compact), ("reset", ""), own=VERSION_1)[1] == VERSION_1


def test_a_scene_that_cannot_be_drawn_can_be_deleted():
    frame, own = edited(("add", "/?b1=1e200&b2=1e200&method=ridge"))
    assert "This scene cannot be drawn" in frame.text
    assert json.loads(edited(("delete", ""), own=own)[1])["scenes"] == []


def test_a_trailing_slash_still_names_the_page():
    assert json.loads(edited(("add", "/balls/"))[1])["scenes"][0]["link"].startswith("/balls?")


def test_a_presented_table_keeps_its_zeros():
    stage = {"scene": {"link": "/data?tab=methods"}, "hidden": False}
    assert Frame("tab=methods", page="data", stage=stage).find("class", "zero")


def talk_of(*links):
    return json.dumps(json.loads(VERSION_1) | {"scenes": [{"link": link} for link in links]})


def test_the_presenter_is_given_each_link_as_its_page_writes_it():
    frame, _ = edited(("open", talk_of("/proof/?step=3", "https://a.example/class/?t=2")))
    scenes = json.loads(frame.raw["tree"]["attrs"]["data-talk"])["scenes"]
    assert [scene["link"].partition("?")[0] for scene in scenes] == ["/proof", "/"]


def test_the_limit_on_scenes_is_said_plainly():
    frame, _ = edited(("add", "/"), own=talk_of(*["/"] * 100))
    assert frame.notes == ["The talk, scenes: A talk holds at most 100 scenes."]


@pytest.mark.parametrize(
    ("link", "offered", "left_out"),
    [
        ("/?method=garrote", {"t", "lam", "rho", "b1,b2"}, {"p", "l1_ratio"}),
        ("/?method=elastic_net", {"l1_ratio"}, {"p"}),
        ("/?method=lasso", {"p"}, {"l1_ratio"}),
        ("/data?header=2", {"t"}, {"header"}),
        ("/why", {"rho", "noise"}, {"seed"}),
    ],
)
def test_the_sweep_menu_offers_what_the_view_can_move(link, offered, left_out):
    (menu,) = edited(("add", link))[0].find("data-name", "swept")
    options = {option["attrs"]["value"] for option in menu["kids"]}
    assert (offered - options, left_out & options) == (set(), set())


@pytest.mark.parametrize(
    ("start", "end", "halfway"),
    [
        (20, 50, 1000**0.5),
        (0.05, 0.02, 0.001**0.5),
        (20, np.inf, 40),
        (0.04, 0, 0.02),
        (1.02, 2, 1.51),
    ],
)
def test_a_sweep_of_p_stays_between_its_ends(start, end, halfway):
    page, view = parse_link(f"/?method=lp&p={start}")
    ps = [swept(page, view, f"p={end}", at, Context()).p for at in np.linspace(0, 1, 41)]
    assert (ps[0], ps[20], ps[-1]) == approx((start, halfway, end))
    assert ps == sorted(ps, reverse=end < start)


@pytest.mark.parametrize("reader", ["en", "zh"])
def test_each_scene_has_one_language_in_the_editor_the_presenter_and_the_file(reader):
    links = ["/?lang=zh", "/?lang=en", "/?"]
    expected = [True, False, reader == "zh"]
    own = urlencode({"talk": "yours", "own": talk_of(*links)})
    edited = [Frame(f"{own}&scene={n}", page="talks", language=reader) for n in (1, 2, 3)]
    presented = [
        Frame(link[2:], stage={"scene": {"link": link}, "hidden": False}, language=reader)
        for link in links
    ]
    for frames in (edited, presented):
        assert ["椭圆" in frame.sentences[0] for frame in frames] == expected
    with in_language(reader):
        html = offline_html(read_talk(talk_of(*links)), Context(), lambda: None)
    packed = gzip.decompress(b64decode(re.search('id="talk">(.*?)<', html)[1]))
    assert ["椭圆碰到" in str(each) for each in json.loads(packed)["scenes"]] == expected


def test_a_stored_sweep_that_does_nothing_opens_and_is_pointed_out():
    scenes = [{"link": "/overfit", "sweep": {"to": "lam=10"}}]
    frame, _ = edited(("open", json.dumps(json.loads(VERSION_1) | {"scenes": scenes})))
    assert "This view has no use for λ." in frame.text


def caption_of(text, version=2):
    scenes = [{"link": "/", "caption": text}]
    frame, _ = edited(
        ("open", json.dumps(json.loads(VERSION_1) | {"version": version, "scenes": scenes}))
    )
    (told,) = frame.find("data-testid", "caption")
    return frame, [kid if isinstance(kid, str) else [kid["latex"]] for kid in told["kids"] if kid]


def test_a_version_2_talk_opens_whole_and_its_scene_of_words_has_no_figure():
    text = (RELEASED / "version-2.talk.json").read_text(encoding="utf-8")
    frame, own = edited(("open", text))
    assert (json.loads(own), frame.figures) == (json.loads(text), {})
    assert len(frame.find("class", "formula")) == 1
    assert "This costs $0." in frame.text


@pytest.mark.parametrize("text", ["$x$", r"a \$ b", r"\\$x$ and $", "$5 or $10"])
def test_a_version_1_caption_keeps_its_dollar_signs(text):
    assert "".join(caption_of(text, version=1)[1]) == text


@pytest.mark.parametrize(
    ("text", "parts", "said"),
    [
        (r"So $\lambda/2$, for \$5", ["So ", [r"\lambda/2"], ", for ", "$", "5"], "between dollar"),
        ("$5 or $10", ["$5 or $10"], "between dollar"),
        (r"$\frac{1$", [r"$\frac{1$"], "cannot be read"),
        (r"$\href{x}{y}$", [r"$\href{x}{y}$"], r"cannot hold “\href”"),
        (r"$\text{&lt;b}$", [r"$\text{&lt;b}$"], "cannot hold “&”"),
    ],
)
def test_a_caption_s_formulas_are_typeset_or_stay_as_typed_with_a_reason(text, parts, said):
    frame, found = caption_of(text)
    assert (found, said in frame.text, frame.notes) == (parts, True, [])


def test_markup_in_a_formula_stays_text():
    frame, _ = caption_of(r"$\text{<img src=x onerror=alert(1)>}$")
    assert "<img" not in "".join(frame.raw["formulas"].values())


def test_a_scene_of_words_is_added_after_the_chosen_one_and_cannot_sweep():
    _, own = edited(("add", "/"), ("add", "/proof"), ("scene", "1"), ("words", ""))
    talk = json.loads(own)
    assert (talk["version"], ["link" in scene for scene in talk["scenes"]]) == (
        2,
        [True, False, True],
    )
    talk["scenes"][1]["sweep"] = {"to": "t=2"}
    assert "nothing to sweep" in edited(("open", json.dumps(talk)))[0].notes[0]


@pytest.mark.parametrize(
    ("link", "offered", "to", "figure"),
    [
        ("/learn?chapter=0&step=2", ["t"], "t=30", "days"),
        ("/learn?chapter=7&step=1", ["b1", "b2", "t"], "b2=1.6", "lasso"),
    ],
)
def test_a_step_of_the_course_sweeps_what_it_offers(link, offered, to, figure):
    page, view = parse_link(link)
    assert sorted(sweepable(page, view, Context())) == offered
    stage = {"scene": {"link": link, "sweep": {"to": to}}, "hidden": False}
    start, end = (
        Frame(link.partition("?")[2], {"name": "sweep", "at": at}, page="learn", stage=stage)
        for at in (0, 1)
    )
    assert str(start.figures[figure]) != str(end.figures[figure])
    assert f"= {to.partition('=')[2]}" in end.find("class", "values")[0]["kids"][0]


def test_a_hidden_answer_hides_each_shrinkage_function_s_formula():
    shown, hidden = (
        Frame("", page="shrinkage", stage={"scene": {"link": "/shrinkage"}, "hidden": hidden})
        for hidden in (False, True)
    )
    assert len(shown.find("class", "formula")) == 4
    assert hidden.find("class", "formula") == []


def test_a_hidden_answer_hides_cp_and_bic():
    stage = {"scene": {"link": "/choose?tab=subsets"}, "hidden": True}
    frame = Frame("tab=subsets", page="choose", stage=stage)
    assert list(frame.figures) == ["subsets"]
