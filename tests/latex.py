"""Compiles TikZ with the TeX that is installed, and draws a PDF as pixels."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image


def _has_pgfplots():
    found = shutil.which("kpsewhich") and shutil.which("pdflatex")
    return bool(found and subprocess.run(["kpsewhich", "pgfplots.sty"], capture_output=True).stdout)


needs_tex = pytest.mark.skipif(
    not _has_pgfplots(),
    reason="TeX is not installed (Debian: texlive-pictures and texlive-latex-recommended)",
)
WIDE_PAGE = r"\documentclass{article}\usepackage[paper=a2paper]{geometry}\pagestyle{empty}"


def compiled(sources, folder, preamble=WIDE_PAGE, page=r"\noindent{}FIGURE\newpage"):
    """A PDF with a page for each figure. None may be wider than its line."""
    for number, source in enumerate(sources):
        (folder / f"figure{number}.tex").write_text(source, "utf-8")
    pages = "".join(page.replace("FIGURE", rf"\input{{figure{n}}}") for n in range(len(sources)))
    document = rf"{preamble}\usepackage{{pgfplots}}\begin{{document}}{pages}\end{{document}}"
    (folder / "all.tex").write_text(document, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout, done.stdout[-1500:]
    return (folder / "all.pdf").read_bytes()


def pixels(pdf, page=1, dpi=135):
    """By Poppler. At this resolution a pixel is one of the page's."""
    command = ["pdftoppm", "-png", "-r", str(dpi), "-f", str(page), "-l", str(page), "-"]
    with Image.open(io.BytesIO(subprocess.check_output(command, input=pdf))) as picture:
        return np.array(picture.convert("RGB"), float)


def text(pdf):
    return subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
