"""Each flat figure's PDF and TikZ against that figure on the screen, as pixels."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import uniform_filter

from tests import latex
from tests.truth.views import OPENINGS
from tests.ui.paper.test_files import PLAIN, ask, saved

SOME = ["/?", "/overfit?", "/data?data=prostate&tab=validation", "/proof?step=4"]
SIDE, PATCH, TOLERANCE = 200, 20, 22
# The words are laid out afresh on paper, and have tests of their own.
WITHOUT_WORDS = ".nb :is(text, .handle, .corner, .hint) { visibility: hidden !important }"
INSIDE_THE_FRAME = """(svg) => {
  const { a, e, f } = svg.getScreenCTM(), { x, y, width, height } = svg.firstChild.viewBox.baseVal;
  return { x: e + a * x + 1, y: f + a * y + 1, width: a * width - 2, height: a * height - 2 };
}"""
AS_ON_PAPER = """async (node) => {
  for (const each of document.querySelectorAll("[data-figure]")) each.style.display = "none";
  const { l, r, t, b } = node.figure.spec.layout.margin;
  node.style.cssText = `position: fixed; z-index: 99; inset: 60px auto auto 0; font-size: 15px;
    width: ${700 + l + r}px; height: ${434 + t + b}px`;
  for (const _ of "123") await new Promise(requestAnimationFrame);
}"""
IS_FRAMED = "(node) => node.figure.spec.layout.xaxis.showline"


def squared(picture):
    return np.array(Image.fromarray(np.uint8(picture)).resize((SIDE, SIDE), Image.BILINEAR), float)


def frame_of(page):
    """The ink of a figure that has nothing outside its frame, less that frame's own line."""
    (top, left), (bottom, right) = np.quantile(
        np.argwhere((page < 235).any(axis=2)), [0, 1], axis=0
    )
    return page[int(top) + 2 : int(bottom) - 1, int(left) + 2 : int(right) - 1]


def on_screen(screen, name):
    """The inside of its frame, once the figure has the shape that it will have on paper."""
    screen.page.locator(f'[data-figure="{name}"]').evaluate(AS_ON_PAPER)
    box = screen.page.locator(f'[data-figure="{name}"] .overlay').evaluate(INSIDE_THE_FRAME)
    with Image.open(io.BytesIO(screen.page.screenshot(clip=box))) as picture:
        return np.array(picture.convert("RGB"), float)


@pytest.mark.parametrize("kind", ["pdf", pytest.param("tex", marks=latex.needs_tex)])
@pytest.mark.parametrize(
    "links",
    [pytest.param(SOME, id="some"), pytest.param(OPENINGS, id="all", marks=pytest.mark.thorough)],
)
def test_a_saved_figure_looks_like_the_screen(links, kind, visit, address, tmp_path):
    screen, shown, files, worded = visit(links[0]), {}, [], []
    for link in links:
        offer = ask(link).get("offer", {"panels": ()})
        screen.open(address + link)
        screen.page.add_style_tag(content=WITHOUT_WORDS)
        for name in offer["panels"]:
            if ask(link, panels=[name])["offer"]["refusals"][kind]:
                continue
            worded.append(saved(link, kind, panels=[name]))
            picture = on_screen(screen, name)
            # Lines on paper are 0.7 as thick, and a centimetre is 53 pixels.
            blank = {"labels": dict.fromkeys(offer["labels"], ""), "width": 0.7 * 700 / 53}
            # A figure with no frame has no corners to line up by.
            if screen.page.locator(f'[data-figure="{name}"]').evaluate(IS_FRAMED):
                files.append(saved(link, kind, **PLAIN, panels=[name], **blank))
                shown[link, name] = picture
    if kind == "tex":
        whole = latex.compiled(files + worded, tmp_path)
    faults = []
    for number, (key, picture) in enumerate(shown.items()):
        drawn = latex.pixels(whole, number + 1) if kind == "tex" else latex.pixels(files[number])
        both = squared(picture), squared(frame_of(drawn))
        if (
            apart := np.abs(uniform_filter(both[0] - both[1], (PATCH, PATCH, 1))).max()
        ) > TOLERANCE:
            Image.fromarray(np.uint8(np.hstack(both))).save(path := tmp_path / f"{number}.png")
            faults.append(f"{key} is {apart:.0f} apart: see {path}")
    assert len(shown) >= len(links) / 2
    assert not faults, "\n".join(faults)
