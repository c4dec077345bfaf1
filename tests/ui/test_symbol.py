"""`symbol` renames the coefficients in all that is ours, and in nothing that is the user's."""

import json
import re
from urllib.parse import urlencode

import numpy as np
import pytest

from explorer.hosts.export.shots import shot, starting_at
from explorer.hosts.server import uploads
from explorer.text import InputError
from explorer.ui.kit.page import Context
from explorer.ui.kit.wire import to_json
from explorer.ui.navigation import PAGES
from explorer.ui.talks.talk import BUILT_IN, Scene, Sweep, read_talk
from tests.truth.views import OPENINGS, random_view
from tests.ui.frames import Frame

# The letter, in text, in MathML and in LaTeX, and its name.
BETA = re.compile(r"β|&#x0*3B2;|\bbeta|贝塔", re.IGNORECASE)
# These name traces to the page's own scripts, and nobody sees them.
_UNSEEN = ("name", "data-lights", "bdata", "src")


def shown(part):
    """Every string in a frame that someone may see or hear."""
    if isinstance(part, dict):
        return [text for key, value in part.items() if key not in _UNSEEN for text in shown(value)]
    if isinstance(part, list):
        return [text for each in part for text in shown(each)]
    return [part] if isinstance(part, str) else []


def betas(address, language="en", **request):
    page, _, link = address[1:].partition("?")
    frame = Frame(link, page=page, language=language, may_refuse=True, **request)
    return [text for text in shown(frame.raw) if BETA.search(text)]


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 25), marks=pytest.mark.thorough)], ids=["one", "many"]
)
def test_no_random_view_shows_a_beta(opening, seeds):
    for seed in seeds:
        address = random_view(opening, seed).address
        for language in ("en", "zh"):
            assert betas(f"{address}&symbol=w", language) == [], address


def test_nor_does_the_course_the_index_or_a_built_in_talk():
    addresses = [f"/learn?{link}&hint=on" for link in PAGES["learn"].openings()]
    addresses += ["/lessons?", *(f"/talks?talk={name}" for name in BUILT_IN)]
    addresses += [f"/proof?step={step}&p={p}" for step in range(1, 6) for p in (1, 2)]
    assert sum(bool(betas(address)) for address in addresses[:20]) > 5
    for address in addresses:
        assert betas(address, symbol="w") == betas(address, "zh", symbol="theta") == [], address


@pytest.mark.parametrize(
    ("symbol", "letter", "latex"), [("w", "w", "w"), ("theta", "θ", r"\theta")]
)
def test_the_letter_is_in_the_sentence_the_axes_and_the_formula(symbol, letter, latex):
    frame = Frame(f"symbol={symbol}")
    assert frame.link.endswith(f"&symbol={symbol}")
    assert f"so {letter}₂ is exactly zero" in frame.sentences[0]
    assert frame.figures["plane"]["layout"]["xaxis"]["title"]["text"] == f"{letter}₁"
    assert rf"\mathrm{{RSS}}({latex})" in frame.raw["formulas"]
    assert "β₂" in Frame("").sentences[0]
    assert "β₂" in Frame("symbol=beta", symbol=symbol).sentences[0]


def test_an_unknown_symbol_is_named():
    assert Frame("symbol=b").notes == [
        "In the link, symbol must be one of beta, w, theta, not “b”."
    ]


def test_a_column_s_name_is_untouched():
    rows = (",".join(map(str, row)) for row in np.random.default_rng(0).normal(size=(30, 3)))
    content = "\n".join(["β₁,β-carotene,y", *rows]).encode()
    token = uploads.hold("β.csv", content).key
    frame = Frame("data=upload&file=β.csv&tab=plane&symbol=w", page="data", upload=token)
    axes = [frame.figures["plane"]["layout"][f"{axis}axis"]["title"]["text"] for axis in "xy"]
    assert sorted(name.partition(": ")[2] for name in axes) == ["β-carotene", "β₁"]
    assert [name.partition(": ")[0] for name in axes] == ["w₁", "w₂"]


def talk(**fields):
    scenes = [
        {"link": "/", "caption": r"My β, $\beta$"},
        {"link": "/?symbol=theta"},
        {"title": "A"},
    ]
    whole = {"format": "normball-talk", "version": 2, "title": "T", "scenes": scenes}
    return json.dumps(whole | fields)


def test_a_whole_talk_has_one_symbol_and_its_captions_are_untouched():
    first, second, words = read_talk(talk(symbol="w")).scenes
    assert (first.link, second.link, words.link) == ("/?symbol=w", "/?symbol=theta", "")
    drawn = json.loads(to_json({"tree": shot(first, 0, Context())}))
    assert {text for text in shown(drawn["tree"]) if BETA.search(text)} == {"My β, ", r"\beta"}
    saved = Frame(
        urlencode({"talk": "yours", "own": talk()}), page="talks", symbol="w", download="json"
    )
    assert read_talk(saved.raw["file"]["text"]).scenes == (first, second, words)
    with pytest.raises(InputError, match="symbol: It must be one of beta, w, theta"):
        read_talk(talk(symbol=["w"]))


def test_a_scene_keeps_its_own_symbol_in_a_sweep_and_for_a_reader_with_another():
    scene = starting_at(Scene("/?symbol=theta", sweep=Sweep("t=2")), 0.5, Context())
    assert scene.link.endswith("&symbol=theta")
    stage = {"scene": {"link": "/?symbol=beta"}, "hidden": False}
    frame = Frame("", stage=stage, symbol="w")
    assert r"\mathrm{RSS}(\beta)" in frame.raw["formulas"]
    assert "β₂" in frame.sentences[0]
