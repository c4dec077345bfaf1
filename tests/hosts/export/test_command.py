import json
import os
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from explorer.cli import main
from explorer.hosts.export import images, shots
from tests.chromium import executable


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER_PATH", executable())
    scenes = [{"link": "/", "title": "<b>One</b>", "sweep": {"to": "t=2"}}, {"link": "/proof"}]
    talk = {"format": "normball-talk", "version": 1, "title": "Two", "scenes": scenes}
    (tmp_path / "talk.json").write_text(json.dumps(talk), encoding="utf-8-sig")


def export(*arguments):
    main(["export", *arguments])


def test_svg_keeps_a_title_as_text():
    export("talk.json", "--scene", "1", "-o", "one.svg")
    words = list(ElementTree.parse("one.svg").getroot().itertext())
    assert {"<b>One</b>", "The map at λ = 0.92"} <= set(words)


def test_png_has_the_size_asked_for_and_the_method_s_colour():
    export("http://localhost:8501/?method=ridge", "-o", "ridge.png", "--size", "1001x600")
    with Image.open("ridge.png") as picture:
        assert picture.size == (1001, 600)
        assert (np.array(picture) == (0x00, 0x9E, 0x73)).all(axis=2).sum() > 500


def test_pdf_has_each_scene_and_both_ends_of_a_sweep():
    export("talk.json", "-o", "talk.pdf")
    pages = [page.extract_text() for page in PdfReader("talk.pdf").pages]
    assert [
        words in page for words, page in zip(("t = 1", "t = 2", "Lines"), pages, strict=True)
    ] == [True] * 3


def test_gif_moves(monkeypatch):
    monkeypatch.setattr(shots, "SWEEP_FRAMES", 4)
    export("/?p=4", "--sweep", "p=0.5", "-o", "morph.gif", "--size", "480x270")
    with Image.open("morph.gif") as gif:
        assert (gif.n_frames, gif.size) == (4, (480, 270))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("/?rho=2", "-o", "old.png"), "rho must be"),
        (("talk.json", "-o", "old.png"), "choose it with --scene"),
        (("talk.json", "--scene", "3", "-o", "old.png"), "--scene must be from 1"),
        (("missing.json", "-o", "old.png"), "no file missing.json"),
        (("/data?data=upload&file=a.csv", "-o", "old.png"), "needs the file “a.csv”"),
        (("/", "-o", "old.jpg"), "suffix must be one of"),
        (("/", "-o", "old.gif"), "--sweep"),
        (("/", "-o", "old.png"), "needs Chrome or Chromium"),
    ],
)
def test_a_failed_export_says_why_and_leaves_the_folder_as_it_was(
    arguments, words, capsys, monkeypatch, tmp_path
):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "no-chrome"))
    (tmp_path / "old.png").write_bytes(b"old")
    with pytest.raises(SystemExit):
        export(*arguments)
    assert words in capsys.readouterr().err
    assert sorted(os.listdir()) == ["old.png", "talk.json"]
    assert (tmp_path / "old.png").read_bytes() == b"old"


def test_without_kaleido_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(images, "find_spec", lambda name: None)
    with pytest.raises(SystemExit):
        export("/", "-o", "a.png")
    assert "pip install kaleido" in capsys.readouterr().err
