"""Each tab's PNG, SVG and PDF against the scene on the screen, as pixels.

librsvg draws the SVG and Poppler the PDF, so that neither can lean on a browser.
"""

import io
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import uniform_filter

from explorer.hosts.export.images import pictures
from explorer.ui.kit.page import Context
from explorer.ui.talks.talk import Scene, new_talk, write_talk
from tests.chromium import executable
from tests.truth.views import OPENINGS, opened

SIZE = (1280, 720)
# Between them: a badge, a 3-D scene, a table, a shaded case, and a long sentence.
SOME = ["/?", "/balls?tab=three", "/balls?", "/proof?step=4&z=0.5", "/overfit?"]
RENDERERS = {
    "svg": ["rsvg-convert"],
    "pdf": ["pdftoppm", "-png", "-scale-to-x", "1280", "-scale-to-y", "720", "-"],
}
# The most that any patch of 40 pixels may differ, out of 255. Other programs shade type
# differently, and librsvg uses a font of its own.
PATCH, TOLERANCE = 40, {"png": 14, "pdf": 14, "svg": 34}


def pixels(content):
    with Image.open(io.BytesIO(content)) as picture:
        return np.array(picture.convert("RGB"), float)


def on_screen(screen, talk):
    page, file = screen.page, write_talk(talk).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "t.json", "mimeType": "", "buffer": file}
    )
    expect(page.get_by_role("group", name="Scenes").get_by_role("button")).to_have_count(
        len(talk.scenes)
    )
    screen.button("Present").click()
    # Without the presenter's own buttons and the rings round handles.
    page.locator(".presenter").evaluate("(node) => node.classList.add('still')")
    page.add_style_tag(content=".presenter .handle { display: none }")
    for number in range(1, len(talk.scenes) + 1):
        expect(page.get_by_test_id("scene-number")).to_have_text(f"{number} / {len(talk.scenes)}")
        expect(page.locator(".presenter :is(.progress, .stale, .awaiting)")).to_have_count(0)
        page.evaluate(
            "async () => { for (const _ of '123') await new Promise(requestAnimationFrame) }"
        )
        yield pixels(page.screenshot())
        page.keyboard.press("PageDown")


@pytest.mark.parametrize(
    "links",
    [pytest.param(SOME, id="some"), pytest.param(OPENINGS, id="all", marks=pytest.mark.thorough)],
)
def test_a_tab_s_exports_look_like_its_scene(links, visit, monkeypatch, tmp_path):
    captioned = (
        Scene(opened(link).address, "A title", "Two\nlines" * (n % 2))
        for n, link in enumerate(links)
    )
    talk = new_talk("All", *captioned)
    monkeypatch.setenv("BROWSER_PATH", executable())
    scenes, faults = list(on_screen(visit("/talks", SIZE), talk)), []
    # Playwright's loop holds this thread, and an export runs a loop of its own.
    with ThreadPoolExecutor(1) as thread:
        for kind, tolerance in TOLERANCE.items():
            files = thread.submit(pictures, talk, kind, SIZE, Context(), lambda: None).result()
            for number, (link, scene, file) in enumerate(zip(links, scenes, files, strict=True)):
                if kind in RENDERERS:
                    file = subprocess.check_output(RENDERERS[kind], input=file)
                apart = np.abs(uniform_filter(pixels(file) - scene, (PATCH, PATCH, 1))).max()
                if apart > tolerance:
                    both = np.uint8(np.vstack([scene, pixels(file)]))
                    Image.fromarray(both).save(path := tmp_path / f"{number}-{kind}.png")
                    faults.append(f"{kind} of {link[:40]} is {apart:.0f} apart: see {path}")
    assert not faults, "\n".join(faults)
