import json

import pytest
from playwright.sync_api import expect

from explorer.ui.pages.learn.course import chapters
from tests.browser.hosting import hosting
from tests.browser.screen import Drawn, Screen, eventually
from tests.browser.test_connection import BLOCK_SITE_DATA
from tests.javascript import TOOLS, ensure_tools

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
    listen = """<script>heard = []; onmessage = ({ data }) => heard.push(data);
        onkeydown = ({ key }) => (window.pressed = key)</script>"""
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
        page.wait_for_function("window.pressed == 'ArrowRight'", timeout=5000)
        inner.get_by_test_id("ols-handle").press("PageDown")

        def check():
            heard, url = page.evaluate("heard"), page.frames[1].evaluate("location.search")
            assert json.dumps({"method": "triggerKey", "args": [34]}, separators=",:") in heard
            addresses = [m["queryParams"] for m in heard if "queryParams" in m]
            assert "b2=0.9" not in url
            assert addresses[-1:] == [url.removesuffix("&embed=true")] != [url]

        eventually(check)
        assert outer.troubles == []


def holding(page, address, html, drag=True):
    """Opens a page of the server's own origin, and drags the embed in it."""
    page.route("**/host.html", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(f"{address}/host.html")
    if drag:
        drag_the_embed(page)


def drag_the_embed(page):
    inner = page.frame_locator("iframe")
    expect(inner.get_by_test_id("ols-handle")).to_be_visible(timeout=60_000)
    inner.get_by_test_id("ols-handle").hover()
    page.mouse.down()
    inner.locator("[data-figure=plane]").hover()
    page.mouse.up()


def test_a_deck_goes_on_after_its_embed_has_been_dragged_and_unloaded(shared_tab, address):
    ensure_tools()
    reveal = TOOLS / "node_modules/reveal.js/dist"
    script, style = ((reveal / f"reveal.{kind}").read_text("utf-8") for kind in ("js", "css"))
    embed = '<iframe data-src="/?bare=1&embed=true" data-preload width=900 height=600></iframe>'
    slides = f"<section>{embed}</section>" + "<section>A slide</section>" * 7
    deck = f"""<!doctype html><meta charset=utf-8><style>{style}</style>
        <div class=reveal><div class=slides>{slides}</div></div>
        <script>{script}</script><script>Reveal.initialize({{transition: "none"}})</script>"""
    with shared_tab.page.context.browser.new_page() as page:
        holding(page, address, deck)
        for slide in range(1, 6):
            page.keyboard.press("PageDown")
            page.wait_for_function(f"Reveal.getIndices().h == {slide}", timeout=5000)
            page.wait_for_timeout(100)


@pytest.mark.parametrize("key", ["PageDown", "Space", "End", "F5"])
def test_in_a_plain_page_an_embed_leaves_the_page_its_keys(shared_tab, address, key):
    embed = '<iframe src="/?bare=1&embed=true" width=800 height=500></iframe>'
    with shared_tab.page.context.browser.new_page() as page:
        # A headless browser does not reload on F5, so only the key's fate can be seen.
        page.add_init_script("addEventListener('keydown', (e) => (top.pressed = e), true)")
        holding(page, address, f'<!doctype html>{embed}<div style="height: 4000px"></div>')
        page.keyboard.press(key)
        if key == "F5":
            assert page.evaluate("pressed.defaultPrevented") is False
        else:
            page.wait_for_function("scrollY > 200", timeout=5000)


def test_under_a_page_of_another_origin_space_scrolls_at_its_first_press(
    shared_tab, address, tmp_path
):
    embed = f'<iframe src="{address}/?bare=1&embed=true" width=800 height=500></iframe>'
    with hosting(tmp_path) as host, shared_tab.page.context.browser.new_page() as page:
        (tmp_path / "host.html").write_text(f'<!doctype html>{embed}<div style="height: 4000px">')
        page.goto(f"{host.address}/host.html")
        drag_the_embed(page)
        page.keyboard.press("Space")
        page.wait_for_function("scrollY > 200", timeout=5000)


def test_an_embed_s_words_can_be_copied_and_escape_closes_its_definition(shared_tab, address):
    embed = f'<iframe src="{address}/learn?step=5&bare=1&embed=true" width=800 height=500></iframe>'
    with shared_tab.page.context.browser.new_page() as page:
        holding(page, address, f"<!doctype html>{embed}<textarea></textarea>", drag=False)
        inner = page.frame_locator("iframe")
        inner.locator(".term").first.click(timeout=60_000)
        expect(inner.get_by_test_id("definition")).not_to_be_empty()
        page.keyboard.press("Escape")
        expect(inner.get_by_test_id("definition")).to_be_empty()

        words = inner.locator(".text")
        words.click(click_count=3, position={"x": 5, "y": 8})
        page.keyboard.press("ControlOrMeta+c")
        page.locator("textarea").press("ControlOrMeta+v")
        assert page.locator("textarea").input_value().strip() == words.inner_text()


def test_an_embedded_exercise_can_be_answered_and_the_glossary_read(visit):
    screen = visit(f"/learn?step={len(chapters()[0].steps) + 1}&bare=1", (800, 500))
    expect(screen.page.locator(".embed .text")).to_contain_text("residual")
    expect(screen.button("Next")).to_have_count(0)
    screen.type("answer", "－９９。５")
    expect(screen.page.get_by_test_id("verdict")).to_contain_text("Not yet. A residual is")
    expect(screen.button("Check")).to_be_in_viewport(ratio=1)
    assert screen.page.evaluate(OUTSIDE) == 0
    screen.open(screen.page.url.partition("?")[0] + "?show=glossary&bare=1")
    expect(screen.page.locator(".embed dt").first).to_be_in_viewport()


def test_embed_copies_within_the_press_and_says_who_cannot_open_the_view(visit, tmp_path):
    screen = visit("/")
    page, warning = screen.page, screen.page.locator(".embedding .warning")
    page.evaluate("""navigator.clipboard.writeText = async (text) => {
        window.copied = [text, window.event?.type] }; 0""")
    screen.menu("Share")
    screen.button("Embed in a page or slides…").click()
    expect(warning).to_contain_text("127.0.0.1 means this computer")
    page.get_by_label("Quarto or reveal.js slides").check()
    screen.button("Copy").click()
    code, during = page.evaluate("copied")
    assert during == "submit"
    assert 'data-external="1"' in code

    rows = (f"{n},{n * n % 7},{3 * n + n % 4}" for n in range(1, 30))
    (table := tmp_path / "mine.csv").write_text("\n".join(["a,b,y", *rows]), encoding="utf-8")
    screen.turn_to("/data")
    page.locator('input[data-name="file"]').first.set_input_files(table)
    screen.shows(file="mine.csv")
    screen.menu("Share")
    screen.button("Embed in a page or slides…").click()
    expect(warning).to_contain_text("your own file")
