"""A figure for a paper, read back by Poppler, MuPDF and TeX."""

import io
import re
import subprocess
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pytest import approx
from scipy.ndimage import uniform_filter

from tests import latex
from tests.messages import catalogues
from tests.ui.frames import Frame
from tests.ui.pages.data_frames import HOSTILE, uploaded

PLAIN = {"titles": False, "numbers": False, "formula": False, "caption": ""}
LASSO_BLUE = (0, 114, 178)


def ask(link, upload="", **choices):
    page, _, settings = link[1:].partition("?")
    return Frame(settings, page=page, upload=upload, saving=choices).raw


def saved(link, kind, **choices):
    file = ask(link, kind=kind, **choices)["file"]
    return b64decode(file["text"]) if file["base64"] else file["text"]


def words(link, **choices):
    root = ElementTree.fromstring(saved(link, "svg", **choices))
    return [each.text for each in root.iter("{http://www.w3.org/2000/svg}text")]


def test_each_choice_adds_or_takes_away_its_own_words():
    whole = words("/?rho=0")
    assert {"minimize ", "β₁ = 1, β₂ = 0", "−1", "OLS"} <= {*whole}
    assert "minimize " not in words("/?rho=0", formula=False)
    assert not [each for each in words("/?rho=0", **PLAIN) if re.fullmatch(r"[−\d.]+", each)]
    assert "OLS coefficient z" in {*whole} - {*words("/?rho=0", panels=["plane"])}
    assert {"Lasso", "Ridge"} & {*words("/shrinkage", titles=False, caption="")} == set()
    assert words("/", caption="one\ntwo")[-2:] == ["one", "two"]


def test_of_an_argument_s_cases_it_has_the_formula_that_is_true_of_the_picture():
    at_the_kink = [r"0 \in [" in saved(f"/proof?step=4&z={z}", "tex") for z in (0.5, 2.5)]
    assert at_the_kink == [True, False]


def test_every_label_that_is_offered_can_be_retyped_or_left_out():
    labels = ask("/?layout=pair")["offer"]["labels"]
    assert {"β₁", "OLS"} <= {*labels}
    assert words("/?layout=pair", **PLAIN, labels=dict.fromkeys(labels, "")) == []
    assert {*words("/?layout=pair", **PLAIN, labels=dict.fromkeys(labels, "<b>"))} == {"<b>"}


def test_the_pdf_is_cropped_text_and_vectors_in_embedded_truetype():
    pdf = saved("/?rho=0", "pdf", width=16)
    fonts = subprocess.check_output(["pdffonts", "-"], input=pdf).decode().splitlines()[2:]
    assert [line.split()[1:5] for line in fonts] == [["CID", "TrueType", "Identity-H", "yes"]] * 2
    assert latex.text(pdf).count("β₁ = 1, β₂ = 0") == latex.text(pdf).count("Lasso") == 1
    assert b"/Image" not in pdf
    ink = (latex.pixels(pdf, dpi=254) < 250).any(axis=2)
    assert ink.shape[1] == approx(1600, rel=0.02)
    for axis in (0, 1):
        assert np.ptp(np.flatnonzero(ink.any(axis=axis))) > 0.96 * ink.shape[1 - axis]


@pytest.mark.parametrize("link", ["/", "/shrinkage", "/recovery?tab=image"])
def test_poppler_and_mupdf_draw_the_pdf_alike(link, tmp_path):
    (tmp_path / "f.pdf").write_bytes(pdf := saved(link, "pdf"))
    drawn = subprocess.check_output(["mutool", "draw", "-r270", "-Fpng", "-o-", tmp_path / "f.pdf"])
    with Image.open(io.BytesIO(drawn)) as picture:
        mupdf, poppler = np.array(picture.convert("RGB"), float), latex.pixels(pdf, dpi=270)
    assert np.abs(uniform_filter(mupdf - poppler, (40, 40, 1))).max() < 14


def test_the_ball_is_where_the_axes_say():
    """The lasso's ball of t = 1 spans −1 to 1, on axes from −1.5 to 3.5 and 2.5."""
    blank = dict.fromkeys(ask("/")["offer"]["labels"], "")
    picture = latex.pixels(saved("/", "pdf", **PLAIN, panels=["plane"], labels=blank), dpi=400)
    frame = np.argwhere((picture < 250).any(axis=2))
    ball = np.argwhere(np.abs(picture - LASSO_BLUE).max(axis=2) < 20)
    shares = (ball - frame.min(axis=0)) / np.ptp(frame, axis=0)
    x, y = -1.5 + 5 * shares[:, 1], 2.5 - 4 * shares[:, 0]
    assert (x.min(), x.max(), y.min(), y.max()) == approx((-1, 1.07, -1, 1), abs=0.04)


def test_grey_has_no_colour_and_tells_the_methods_apart():
    link = "/why?tab=tradeoff"
    assert np.ptp(latex.pixels(saved(link, "pdf", grey=True)), axis=2).max() == 0
    svg = saved("/data?data=prostate", "svg", grey=True, panels=["path"])
    looks = re.findall(r'stroke="(#\w+)" stroke-width="[12]\.\d+"( stroke-dasharray="[^"]*")?', svg)
    assert len(set(looks)) >= 6


@pytest.mark.parametrize(
    ("link", "choices", "reason"),
    [
        ("/balls?tab=three", {"kind": "tex"}, "A 3-D scene cannot"),
        ("/balls?tab=three", {"kind": "pdf"}, "A 3-D scene cannot"),
        ("/recovery?tab=image", {"kind": "tex"}, "made of pixels"),
        ("/", {"panels": ["ridge"]}, "no panel “ridge”. It has plane and mapping"),
        ("/learn?show=glossary", {}, "no figure"),
    ],
)
def test_what_cannot_be_written_is_refused_with_its_reason(link, choices, reason):
    assert reason in ask(link, **choices)["notes"][0]


def test_tikz_is_short_and_has_named_colours_and_latex_labels():
    source = saved("/?layout=pair", "tex", labels={"OLS": r"$\hat w$"})
    assert len(source.splitlines()) < 130
    assert max(map(len, source.splitlines())) < 200
    assert r"\definecolor{lassoColour}{HTML}{0072B2}" in source
    assert all(each in source for each in (r"xlabel={$\beta_{1}$}", r"{$\hat w$}", r"\sum"))
    assert source.isascii()


@latex.needs_tex
@pytest.mark.parametrize(
    ("preamble", "page"),
    [
        (r"\documentclass{beamer}", r"\begin{frame}{Title}FIGURE\end{frame}"),
        (r"\documentclass[twocolumn]{article}", r"\begin{figure}FIGURE\end{figure}"),
    ],
)
def test_ridge_beside_the_lasso_fits_a_slide_and_a_column(preamble, page, tmp_path):
    sources = [saved("/?layout=pair&symbol=w", "tex", **PLAIN), saved("/", "tex")]
    pdf = latex.compiled(sources, tmp_path, preamble, page)
    assert (latex.text(pdf).count("w1"), latex.text(pdf).count("w2")) == (2, 2)


@latex.needs_tex
def test_users_words_stay_text_in_tikz(tmp_path):
    names = [*HOSTILE, r"\input{x}#_&", "^^5c~|"]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 6)), columns=names)
    frame = uploaded(table.assign(y=table @ np.arange(-2.5, 3)).to_csv(index=False), "lam=1")
    choices = {"width": 30, "panels": ["path"], "caption": r"100% of \end{axis} $\input{x}$"}
    source = saved(f"/data?{frame.link}", "tex", upload=frame.upload, **choices)
    shown = latex.text(latex.compiled([source], tmp_path)).replace(" ", "")
    assert all(each in shown for each in ("100%of", "end{axis}", "input{x}#", "<imgsrc=x>"))


@latex.needs_tex
def test_every_character_of_our_english_can_be_typeset(tmp_path):
    english = "".join("".join(message.id) for message in catalogues()["zh"])
    characters = " ".join(sorted({each for each in english if "~" < each < "\u3000"}))
    latex.compiled([saved("/", "tex", caption=characters)], tmp_path)


@latex.needs_tex
def test_any_caption_compiles_and_cannot_spell_a_command(tmp_path):
    captions = r"$\text{a_b β}$ ${x$ and $x}$", "R²′ X²ᵀ 20°² β₁₊ Ω Λ", "$x^^5cundefined$"
    pdf = latex.compiled([saved("/", "tex", caption=each) for each in captions], tmp_path)
    assert "5cundefined" in latex.text(pdf)


def test_a_control_character_leaves_the_svg_valid():
    assert "a b" in words("/", caption="a\x0bb")
