"""Links and socket messages, good and bad, on every page."""

import json
import subprocess
import sys
from unittest.mock import Mock
from urllib.parse import urlencode

import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.ui.frames import UNEXPECTED, reply
from explorer.ui.navigation import PAGES
from tests.serving import ROOT
from tests.ui.frames import OPENINGS, Frame

every_page = pytest.mark.parametrize(("page", "tab"), OPENINGS)
ODD = ("", "0", "-1", "1", "2", "0.5", "1e308", "-1e308", "1e-320", "1e-9", "1e9", "inf", "nan")
odd_text = st.sampled_from([*ODD, "lp", "garrote", "subset", "<b>", "1,2,3"]) | st.text(max_size=6)
odd_number = st.floats(allow_nan=False, allow_infinity=False) | st.floats(-3, 3)


@every_page
def test_a_link_restores_its_view_and_plotly_accepts_the_figures(page, tab):
    frame = Frame(tab, page=page)
    assert PAGES[page].open(frame.link) == PAGES[page].open(tab)
    for figure in frame.figures.values():
        assert len(go.Figure(figure).data) == len(figure["data"])


def test_a_bad_value_is_named_and_the_rest_of_the_link_applies():
    frame = Frame("method=ridge&rho=2&b1=oops&b2=1.5&lam=3")
    assert [note.split(" must")[0] for note in frame.notes] == [
        "In the link, rho",
        "In the link, b1",
    ]
    assert frame.link.startswith("method=ridge&b1=2&b2=1.5&rho=-0.6&scale=1&lam=3&")


@pytest.mark.parametrize(
    ("link", "written"),
    [
        ("lam=2&t=1.5", "&t=1.5&"),
        ("p=inf", "method=lp&p=inf&"),
        ("b1=0.1234567890123456", "b1=0.1234567890123456&"),
        ("b1=1e%2B30", "b1=1e30&"),
        ("rho=−0,5", "rho=-0.5&"),
    ],
)
def test_links_are_written_in_full(link, written):
    frame = Frame(link)
    assert (frame.notes, written in frame.link, "lam" in frame.link) == ([], True, False)


def test_an_ambiguous_comma_is_not_guessed():
    assert "t must be" in Frame("", {"name": "t", "text": "1,234"}).notes[0]


@every_page
@given(data=st.data())
def test_no_link_or_action_escapes_as_an_error(page, tab, data):
    fields = list(PAGES[page].open(tab)[0].kinds())
    names = st.sampled_from(
        [
            *fields,
            "ols",
            "ball",
            "hold",
            "pin",
            "zoom",
            "point",
            "reset",
            "path",
            "size",
            "switch",
            "download",
            "probe",
        ]
    )
    pair = st.tuples(odd_number, odd_number)
    parts = {"text": odd_text, "at": odd_number, "point": pair, "steps": pair, "anchor": pair}
    link = data.draw(st.dictionaries(st.sampled_from(fields), odd_text, max_size=5))
    actions = data.draw(
        st.lists(st.fixed_dictionaries({"name": names}, optional=parts), max_size=2)
    )
    frame = Frame(f"{tab}&{urlencode(link)}", *actions, page=page, may_refuse=True)
    assert frame.notes or frame.text


@pytest.mark.parametrize("bug", [ZeroDivisionError, ValueError])
def test_a_bug_is_logged_and_is_not_called_the_user_s_mistake(bug, monkeypatch, caplog):
    monkeypatch.setattr(type(PAGES[""]), "draw", Mock(side_effect=bug("inner detail")))
    answer = reply('{"id": 1, "page": "", "link": ""}')
    assert (UNEXPECTED in answer, "inner detail" in answer) == (True, False)
    assert caplog.records[0].exc_info[0] is bug
    with pytest.raises(bug):
        Frame(may_refuse=True)


ONLY_THE_BROWSER_S_PACKAGES = """
import json, sys

class Missing:
    def find_spec(self, name, path, target=None):
        top = name.partition(".")[0]
        if top not in sys.stdlib_module_names and top not in sys.argv and "sysconfig" not in top:
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, Missing())
from explorer.ui.frames import reply
for page, link in json.load(sys.stdin):
    print(json.loads(reply(json.dumps({"id": 1, "page": page, "link": link})))["link"])
"""


def test_every_page_but_your_data_draws_with_the_browser_s_packages_alone():
    # ziamath brings the last two.
    allowed = ["explorer", "numpy", "msgspec", "cachetools", "ziamath", "ziafont", "latex2mathml"]
    openings = [opening for opening in OPENINGS if opening[0] != "data"]
    command = [sys.executable, "-W", "ignore", "-c", ONLY_THE_BROWSER_S_PACKAGES, *allowed]
    done = subprocess.run(
        command, cwd=ROOT, input=json.dumps(openings), capture_output=True, text=True, check=False
    )
    assert done.stderr == ""
    assert done.stdout.split() == [Frame(tab, page=page).link for page, tab in openings]


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        "[" * 50_000,
        '{"id": 1, "page": "nowhere", "link": ""}',
        '{"id": 1, "page": "", "link": 3}',
        '{"id": 1, "page": "", "link": "", "theme": "pink"}',
        '{"id": 1, "page": "", "link": "", "actions": [{"name": "t", "at": NaN}]}',
        '{"id": 1, "page": "", "link": "", "actions": [{"name": "t", "at": 1e999}]}',
        '{"id": 1, "page": "", "link": "", "actions": [{"name": "ols", "point": [1]}]}',
        json.dumps({"id": 1, "page": "", "link": "", "actions": [{"name": "pin"}] * 33}),
    ],
    ids=range(10),
)
def test_a_malformed_message_is_refused(message):
    assert json.loads(reply(message)).keys() == {"refused", "formulas"}
