import json
import re
from urllib.parse import parse_qsl

import explorer
from tests.ui.frames import Frame

HAN = re.compile("[\u4e00-\u9fff]")


def test_a_link_s_language_overrules_the_reader_s_and_stays_in_the_link():
    assert HAN.search(Frame(language="zh").text)
    assert not HAN.search(Frame("lang=en", language="zh").text)
    frame = Frame("lang=zh&bare=1", {"name": "t", "text": "0.5"})
    assert (frame.notes, frame.link.endswith("&lang=zh&bare=1")) == ([], True)
    assert HAN.search(frame.text)


def test_a_language_that_is_not_spoken_is_named():
    frame = Frame("lang=fr&t=0.5")
    assert frame.notes == ["In the link, lang must be one of en, zh, not “fr”."]
    assert frame.coef == [0.5, 0]


def test_a_scene_keeps_the_language_that_its_title_was_written_in():
    frame = Frame("", {"name": "add", "text": "/proof"}, page="talks", language="zh")
    (scene,) = json.loads(dict(parse_qsl(frame.link))["own"])["scenes"]
    assert HAN.search(scene["title"])
    assert scene["link"].endswith("&lang=zh")


def test_files_and_figures_say_their_language():
    for page, download in (("talks", "notes"), ("data", "report")):
        text = Frame("lang=zh", page=page, download=download).raw["file"]["text"]
        assert '<html lang="zh">' in text
        assert HAN.search(text)
    assert HAN.search(explorer.figures("/shrinkage?lang=zh")[0].layout.xaxis.title.text)
    assert explorer.show("/?lang=zh").link.endswith("&lang=zh")
