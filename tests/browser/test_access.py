import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.screen import eventually
from tests.ui.frames import OPENINGS

FOCUS = """() => {
    const node = document.activeElement, ring = (e) => getComputedStyle(e).outlineStyle !== "none";
    node.reached = true;
    return !node.closest(".nb") || ring(node) || ring(node.parentElement);
}"""
UNREACHED = """() => [...document.querySelectorAll(
    ".nb :is(button, input, select, textarea, summary, a)")]
    .filter((e) => e.checkVisibility() && !e.disabled && e.tabIndex >= 0 && !e.reached)
    .map((e) => e.outerHTML)"""


def serious(screen):
    found = Axe().run(screen.page, context=".nb").response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("page", "tab"), OPENINGS)
def test_each_page_passes_axe_and_fits_a_laptop_and_a_phone(turn_to, page, tab):
    screen = turn_to(f"/{page}?{tab}")
    assert serious(screen) == []
    assert screen.overflow()[0] == 0
    screen.page.set_viewport_size({"width": 375, "height": 740})

    def check():
        assert screen.overflow()[0] == 0

    eventually(check, 5)


@pytest.mark.parametrize("link", ["/?method=subset", "/data?method=elastic_net", "/talks#scene-10"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_palest_colours_and_the_presenter_pass_axe(visit, link, scheme):
    screen = visit(link, color_scheme=scheme)
    screen.page.wait_for_timeout(300)
    assert serious(screen) == []


@pytest.mark.parametrize("link", ["/", "/shrinkage", "/data?data=prostate&tab=table", "/talks"])
def test_tab_reaches_every_control_with_a_visible_ring(visit, link):
    page = visit(link).page
    for _ in range(60):
        page.keyboard.press("Tab")
        assert page.evaluate(FOCUS)
    assert page.evaluate(UNREACHED) == []


def test_a_figure_s_text_alternative_follows_the_result(visit):
    screen = visit()
    screen.type("t", "0.5")
    expect(screen.figure("plane").node).to_have_accessible_name(re.compile(r"at \(0\.5, 0\)"))
