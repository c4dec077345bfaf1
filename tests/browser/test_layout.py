"""Every tab on a laptop, a phone and a projector: nothing scrolls, collides or is cut off."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.screen import eventually
from tests.ui.frames import OPENINGS

TABS = [f"/{page}?{tab}" for page, tab in OPENINGS if page not in ("talks", "lessons")]
LESSONS = [
    *(link for link in TABS if not link.startswith("/data")),
    *("/?layout=pair", "/balls?layout=overlaid", "/proof?step=4", "/overfit?method=elastic_net"),
]
# Text that overlaps other text in its figure, and text that the box round it cuts off.
FAULTS = """(within) => {
    const faults = [], root = document.querySelector(within);
    for (const canvas of root.querySelectorAll("[data-figure]")) {
        const edge = canvas.getBoundingClientRect();
        const texts = [...canvas.querySelectorAll("text")]
            .map((e) => [e.textContent, e.getBoundingClientRect()]).filter(([, box]) => box.width);
        texts.forEach(([words, a], i) => {
            if (a.left < edge.left - 3 || a.right > edge.right + 3) faults.push(`cut: ${words}`);
            for (const [other, b] of texts.slice(0, i)) {
                const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
                const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
                const height = Math.min(a.height, b.height, a.width, b.width);
                if (across > 1 && down > 0.5 * height) faults.push(`${words} over ${other}`);
            }
        });
    }
    const boxes = ".scene, .page, .table, .heading, .rail, .side, .footer, .slider .name";
    for (const e of root.querySelectorAll(boxes)) {
        const tall = !e.matches(".heading, .footer, .name") && e.scrollHeight > e.clientHeight + 2;
        if (tall || e.scrollWidth > e.clientWidth + 2) faults.push(`clipped: ${e.className}`);
    }
    return faults;
}"""
# Every figure has been drawn again for the size that its box now has.
REDRAWN = """(figures) => [...document.querySelectorAll(figures)].every((box) =>
    Math.abs(box.querySelector(".zoomed").getBoundingClientRect().width - box.clientWidth) < 3)"""


def resized(screen, width, height, check):
    screen.page.set_viewport_size({"width": width, "height": height})
    screen.page.wait_for_timeout(120)
    eventually(check, 4)


@pytest.mark.parametrize("link", LESSONS)
def test_a_lesson_fits_a_laptop_and_opens_on_its_figure_on_a_phone(turn_to, link):
    screen = turn_to(link, (1366, 768))

    def fits():
        assert screen.overflow() == [0, 0]
        assert screen.page.evaluate(FAULTS, ".nb") == []

    def figure_first():
        assert screen.page.locator(".picture").first.bounding_box()["y"] < 844 / 3
        assert screen.page.evaluate(FAULTS, ".nb") == []
        expect(screen.button("Menu")).to_be_in_viewport(ratio=1)

    resized(screen, 1366, 768, fits)
    resized(screen, 1920, 1080, fits)
    resized(screen, 390, 844, figure_first)


def test_no_tab_is_clipped_as_a_scene_on_either_projector(visit):
    scenes = [{"link": link, "title": link, "caption": "A caption."} for link in TABS]
    talk = {"format": "normball-talk", "version": 1, "title": "All", "scenes": scenes}
    screen = visit("/proof")
    screen.page.evaluate("(talk) => localStorage.setItem('normball-talk', talk)", json.dumps(talk))
    screen.open(screen.page.url.partition("/proof")[0] + "/talks?talk=yours#scene-1")
    stage, faults = screen.page.locator(".presenter"), {}
    for link in TABS:
        expect(stage.locator(".scene > header h2")).to_have_text(link)
        expect(stage.locator("progress")).to_have_count(0, timeout=90_000)
        for width, height in ((1024, 768), (1280, 720)):
            screen.page.set_viewport_size({"width": width, "height": height})
            screen.page.wait_for_timeout(50)
            screen.page.wait_for_function(REDRAWN, arg=".presenter [data-figure]")
            if found := screen.page.evaluate(FAULTS, ".presenter"):
                faults[link, width] = found
        screen.page.keyboard.press("PageDown")
    assert not faults, json.dumps([*faults.items()])


def test_a_hidden_answer_leaves_no_empty_panel_and_a_4_to_3_screen_has_large_figures(visit):
    screen = visit("/talks#scene-7", (1024, 768))
    figures = screen.page.locator(".presenter [data-figure]")
    expect(figures).to_have_count(1)
    screen.page.keyboard.press("PageDown")
    expect(figures).to_have_count(2)
    for scene, across in ((2, 400), (13, 290)):
        screen.open(f"{screen.page.url.partition('/talks')[0]}/talks?scene={scene}#scene-{scene}")
        assert (
            figures.first.locator(".overlay > svg").first.evaluate(
                "(e) => e.width.baseVal.value * e.getScreenCTM().a"
            )
            > across
        )


def test_on_a_phone_the_figure_stays_in_sight_and_a_sweep_outlasts_scrolling(visit):
    screen = visit("/", (390, 844), has_touch=True, is_mobile=True)
    page, playing = screen.page, screen.page.locator(".nb.playing")
    screen.menu("More")
    screen.button("Pin").tap()
    screen.menu("Play")
    screen.button("Raise the penalty λ").tap()
    device = page.context.new_cdp_session(page)
    for step, y in enumerate((800, 740, 680, 620)):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": 150, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(playing).to_have_count(1)
    expect(screen.figure("plane").node).to_be_in_viewport(ratio=1)
    expect(screen.button("Stop")).to_be_in_viewport(ratio=1)
    screen.button("Unpin").tap()
    screen.shows(pin=None)
    expect(playing).to_have_count(0)


def test_escape_stops_a_sweep_and_closes_an_enlarged_figure(visit):
    screen = visit("/proof?step=5")
    screen.button("Sweep z").click()
    expect(screen.button("Stop")).to_be_visible()
    screen.page.keyboard.press("Escape")
    expect(screen.button("Stop")).to_be_hidden()
    screen.page.locator(".objective-picture .enlarge").click()
    figure = screen.figure("objective")
    assert figure.node.bounding_box()["width"] > 1200
    screen.page.wait_for_function(REDRAWN, arg="[data-enlarged] [data-figure]")
    figure.drag((1, 5), (3, 5))
    screen.page.mouse.up()
    expect(screen.page.get_by_test_id("numbers")).to_contain_text("At z = 3")
    screen.page.keyboard.press("Escape")
    assert figure.node.bounding_box()["width"] < 700


def test_a_sweep_over_slow_results_shows_their_pictures(visit):
    screen = visit("/why?sets=100")
    screen.button("40 features").click()
    screen.shows(rows="100")
    screen.settle()
    screen.page.evaluate("""() => {
        const title = () => document.querySelector("[data-trace=title]").textContent;
        window.titles = new Set();
        document.querySelector(".nb").addEventListener("frame", () => titles.add(title()));
    }""")
    screen.button("Sweep towards collinearity").click()
    expect(screen.page.locator(".nb.playing")).to_have_count(0, timeout=120_000)
    assert screen.page.evaluate("titles.size") >= 8


def test_tabs_keep_their_settings_and_a_talk_keeps_the_3_d_angle(visit):
    screen = visit("/why?rows=33&sets=20")
    for tab in ("Instability", "Scattered estimates"):
        screen.button(tab).click()
        expect(screen.button(tab)).to_have_attribute("aria-pressed", "true")
    screen.shows(tab="clouds", rows="33")

    screen.open(screen.page.url.partition("/why")[0] + "/balls?tab=three")
    space = screen.figure("space").node
    box = space.bounding_box()
    screen.page.mouse.move(box["x"] + 200, box["y"] + 200)
    screen.page.mouse.down()
    screen.page.mouse.move(box["x"] + 350, box["y"] + 230, steps=4)
    screen.page.mouse.up()

    def turned():
        assert screen.link["camera"] != "0.3,-0.85,0.33"

    eventually(turned)
    angle = [float(each) for each in screen.link["camera"].split(",")]
    screen.button("Add to talk").click()
    expect(screen.page.get_by_test_id("notes")).to_contain_text("Added as scene 1")
    screen.page.get_by_role("link", name="Talks").click()
    expect(screen.page.locator(".slide canvas").first).to_be_attached()
    eye = space.evaluate("(node) => Object.values(node.figure.camera.eye)")
    assert eye == pytest.approx(angle, abs=0.01)


def test_on_a_touch_screen_no_button_covers_an_axis_name_and_a_figure_can_be_saved(visit):
    screen = visit("/data?tab=validation", (390, 844), has_touch=True, is_mobile=True)
    picture = screen.page.locator(".picture").first
    name = picture.locator(".xtitle").bounding_box()
    assert name["x"] + name["width"] <= picture.locator(".corner").bounding_box()["x"]
    picture.locator(".enlarge").tap()
    picture.get_by_role("button", name="Save this figure").tap()
    expect(screen.page.locator("dialog[open] img")).to_be_visible()
