import json

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Drawn, Screen, eventually
from tests.browser.test_connection import BLOCK_SITE_DATA

OUTSIDE = """() => [...document.querySelectorAll(".embed :is(.picture, .slider, .readout)")]
    .map((node) => node.getBoundingClientRect())
    .filter((box) => box.left < 0 || box.top < 0 || box.right > innerWidth
                     || box.bottom > innerHeight || box.height < 12).length"""


@pytest.mark.parametrize(
    ("link", "size"),
    [("/?controls=lam,p", (400, 300)), ("/shrinkage?controls=lam,z", (400, 700))],
)
def test_an_embed_fills_its_frame_with_figures_and_the_named_controls(visit, link, size):
    page = visit(f"{link}&bare=1", size).page
    sliders = page.locator("[type=range]:visible").evaluate_all(
        "(all) => all.map((e) => e.dataset.name)"
    )
    assert sliders == link.partition("=")[2].split(",")
    assert page.evaluate(OUTSIDE) == 0
    boxes = [picture.bounding_box() for picture in page.locator(".picture").all()]
    assert sum(box["width"] * box["height"] for box in boxes) > 0.6 * size[0] * size[1]
    expect(page.locator(".nb-navigation, .sharing").locator("visible=true")).to_have_count(0)


def test_share_s_code_works_from_disk_with_storage_blocked(visit, shared_tab, tmp_path):
    screen = visit("/?rho=0")
    screen.menu("Share")
    screen.button("Embed in a page or slides…").click()
    code = screen.page.get_by_label("The code").input_value()
    listen = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>"
    (tmp_path / "page.html").write_text(f"<!doctype html>{listen}{code}")
    with shared_tab.page.context.browser.new_page() as page:
        outer = Screen(page)
        page.add_init_script(BLOCK_SITE_DATA)
        page.goto((tmp_path / "page.html").as_uri())
        inner = page.frame_locator("iframe")
        expect(inner.get_by_test_id("ols-handle")).to_be_visible(timeout=60_000)
        Drawn(page, inner.locator("[data-figure=plane]")).drag((2, 0.9), (2, 1.6))
        page.mouse.up()
        expect(inner.get_by_test_id("solution")).not_to_contain_text("exactly")
        page.keyboard.press("ArrowRight")

        def check():
            heard, url = page.evaluate("heard"), page.frames[1].evaluate("location.search")
            assert json.dumps({"method": "triggerKey", "args": [39]}, separators=",:") in heard
            addresses = [m["queryParams"] for m in heard if "queryParams" in m]
            assert "b2=0.9" not in url
            assert addresses[-1:] == [url.removesuffix("&embed=true")] != [url]

        eventually(check)
        assert outer.troubles == []
