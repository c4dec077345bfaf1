import json
import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from explorer.cli import main
from explorer.hosts.assets import package_folder
from explorer.hosts.export import images, shots
from explorer.ui.kit.page import Context
from explorer.ui.talks.talk import Scene, new_talk
from tests.chromium import executable
from tests.ui.frames import Frame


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
    assert {"<b>One</b>", "t = 1", "OLS"} <= set(words)


def test_a_still_can_be_of_any_place_in_a_sweep():
    export("talk.json", "--scene", "1", "--at", "0.5", "-o", "one.svg")
    assert "t = 1.5" in ElementTree.parse("one.svg").getroot().itertext()


def test_png_has_the_size_asked_for_and_the_method_s_colour():
    export("http://localhost:8501/?method=ridge", "-o", "ridge.png", "--size", "1001x600")
    with Image.open("ridge.png") as picture:
        assert picture.size == (1001, 600)
        assert (np.array(picture) == (0x00, 0x9E, 0x73)).all(axis=2).sum() > 500


def test_pdf_has_each_scene_and_both_ends_of_a_sweep():
    export("talk.json", "-o", "talk.pdf")
    pages = [page.extract_text() for page in PdfReader("talk.pdf").pages]
    assert [
        words in page for words, page in zip(("t = 1", "t = 2", "slope"), pages, strict=True)
    ] == [True] * 3


def test_a_figure_for_a_paper_needs_no_browser(monkeypatch, tmp_path):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "no-chrome"))
    choices = [
        "--panels",
        "lasso,ridge",
        "--no-titles",
        "--grey",
        "--label",
        "OLS",
        "least squares",
    ]
    export("/?layout=pair", "-o", "f.tex", *choices)
    assert (tmp_path / "f.tex").read_text("utf-8").count("{least squares}") == 2
    for link, has_headline in (("/", True), ("/?bare=1", False)):
        export(link, "-o", "f.pdf")
        (page,) = PdfReader("f.pdf").pages
        assert ("ellipse touches" in page.extract_text()) == has_headline


@pytest.mark.parametrize("link", ["/?bare=1", "/balls?tab=three&bare=1"])
def test_a_bare_link_has_no_headline(link):
    export(link, "-o", "f.svg")
    assert max(len(each.text) for each in ElementTree.parse("f.svg").findall(".//{*}text")) < 32


def test_a_figure_s_png_is_cropped_and_can_be_clear():
    export("/", "--panels", "plane", "--transparent", "--size", "900x900", "-o", "f.png")
    with Image.open("f.png") as picture:
        opaque = np.array(picture.convert("RGBA"))[..., 3] > 0
    assert (opaque.shape[1], opaque.mean() < 0.5, opaque[:30].any()) == (900, True, True)


def test_a_talk_s_pdf_has_no_type_3_font():
    export("talk.json", "-o", "talk.pdf")
    assert "Type 3" not in subprocess.check_output(["pdffonts", "talk.pdf"], text=True)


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
        (
            ("/data?data=upload&file=a.csv", "-o", "old.png"),
            "needs the file “a.csv”: give it with --data",
        ),
        (("/", "--data", "b.csv", "-o", "old.png"), "no file b.csv"),
        (("/", "--live", "-o", "old.png"), "--live writes HTML"),
        (("/", "-o", "old.jpg"), "suffix must be one of"),
        (("/", "-o", "old.gif"), "--sweep"),
        (("/", "--label", "OSL", "x", "-o", "old.png"), "no label “OSL”. It has"),
        (("/", "--width", "1", "-o", "old.png"), "width"),
        (("/balls?tab=three", "-o", "f.tex"), "A 3-D scene cannot"),
        (("talk.json", "--grey", "-o", "f.pdf"), "choose it with --scene"),
        (("/overfit", "--sweep", "lam=10", "-o", "old.gif"), "would change nothing"),
        (("/", "--at", "1", "-o", "old.png"), "--at needs"),
        (("/", "--sweep", "t=2", "--at", "2", "-o", "old.png"), "--at must be from 0 to 1"),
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


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(images, "find_spec", lambda name: None)
    with pytest.raises(SystemExit):
        export("/", "-o", "a.png")
    assert "pip install choreographer" in capsys.readouterr().err


def test_a_chrome_that_cannot_start_is_reported_in_a_sentence(monkeypatch, capsys):
    # Python exits at once on Chrome's flags.
    monkeypatch.setenv("BROWSER_PATH", sys.executable)
    with pytest.raises(SystemExit):
        export("/", "-o", "a.png")
    assert "Chrome failed to start" in capsys.readouterr().err


def test_an_export_has_the_scene_s_headings_and_formulas():
    export("/shrinkage", "-o", "maps.svg")
    root = ElementTree.parse("maps.svg").getroot()
    assert {"Lasso", "Ridge"} <= set(root.itertext())
    formulas = [svg for svg in root if svg.tag.endswith("svg") and svg.get("viewBox")[:4] != "0 0 "]
    assert len(formulas) == len(Frame(page="shrinkage").find("class", "formula")) > 0


def test_a_pdf_takes_a_table_alone_a_long_title_and_the_user_s_file():
    title = " ".join(f"word{number:02}" for number in range(14))
    link = "/data?data=upload&file=a+b.csv&tab=table"
    talk = json.loads(Path("talk.json").read_text("utf-8-sig"))
    Path("talk.json").write_text(json.dumps(talk | {"scenes": [{"link": link, "title": title}]}))
    Path("renamed.csv").write_text("dose,y\n1.25,3\n2,5\n3,6\n4,9\n")
    export("talk.json", "--data", "renamed.csv", "-o", "table.pdf", "--size", "1024x768")
    (page,) = PdfReader("table.pdf").pages
    text = " ".join(page.extract_text().split())
    assert [words in text for words in (title, "dose", "1.25")] == [True] * 3


def test_a_file_is_made_in_the_folder_whose_permissions_it_should_have(monkeypatch, tmp_path):
    folders, write = [], Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda p, b: folders.append(p.parent) or write(p, b))
    export("/proof", "-o", str(tmp_path / "proof.html"))
    assert folders == [tmp_path]


def test_an_svg_holds_a_3_d_scene():
    export("/balls?tab=three", "-o", "three.svg")
    (drawn,) = ElementTree.parse("three.svg").iter("{http://www.w3.org/2000/svg}image")
    with Image.open(BytesIO(b64decode(drawn.get("href").partition(",")[2]))) as picture:
        assert (np.ptp(np.array(picture.convert("RGB")), axis=2) > 40).mean() > 0.02


def test_a_pdf_is_in_its_link_s_language():
    export("/shrinkage?lang=zh", "-o", "maps.pdf")
    assert "岭回归" in PdfReader("maps.pdf").pages[0].extract_text()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test hide the fonts")
def test_chinese_with_no_font_for_it_is_refused(monkeypatch, tmp_path, capsys):
    shutil.copy(package_folder("ziafont") / "fonts/DejaVuSans.ttf", tmp_path)
    settings = f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    (tmp_path / "fonts.conf").write_text(settings)
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    with pytest.raises(SystemExit):
        export("/?lang=zh", "-o", "a.png")
    assert "Install Noto Sans CJK SC" in capsys.readouterr().err


def test_a_gif_that_is_being_drawn_has_no_copy_of_the_talk_on_disk(tmp_path, monkeypatch):
    """So none is left, however it is interrupted."""
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    title, copies = "A private title", []

    def look_and_interrupt():
        files = [path for path in scratch.rglob("*") if path.is_file()]
        copies.append([path for path in files if title.encode() in path.read_bytes()])
        raise InterruptedTalk

    with pytest.raises(InterruptedTalk):
        images.image(
            new_talk(title, Scene("/", title)), "gif", (320, 180), Context(), look_and_interrupt
        )
    assert copies == [[]]


class InterruptedTalk(Exception):
    pass
