"""What is on the screen while Python comes, and what is said if anything does not come."""

import re

import pytest
from playwright.sync_api import expect

from explorer.ui.pages.learn.course import chapters
from tests.browser.hosting import hosting
from tests.browser.screen import Screen

EXERCISE = f"learn?chapter=7&step={len(chapters()[6].steps) + 1}"
REFUSING = b"WebAssembly.instantiateStreaming = async () => { throw RangeError('No memory') };"
EVER_SEEN = """window.seen = new Set();
(function look() {
    for (const part of ["nav", ".sharing", ".rail", ".bar"])
        if (document.querySelector(part)?.checkVisibility()) seen.add(part);
    requestAnimationFrame(look);
})()"""


@pytest.fixture
def host(site):
    with hosting(site.parent) as host:
        yield host


@pytest.fixture
def page(shared_tab):
    with shared_tab.page.context.browser.new_page(service_workers="block") as page:
        screen = Screen(page)
        yield page
        assert screen.troubles == []


def status(page):
    return page.get_by_test_id("connection")


def test_a_step_s_words_and_picture_come_before_python_and_without_plotly(host, page):
    host.faults["*/packages.bin"] = "held"
    page.goto(f"{host.address}/class/{EXERCISE}")
    expect(page.locator(".rail .text")).to_contain_text("first touch")
    expect(page.locator('[data-trace="ball"]')).to_be_visible()
    expect(page.locator(".loading-mark")).to_have_count(0)
    first = sum(
        next(host.folder.rglob(f"{name}.bin")).stat().st_size
        for name in ("loader", "engine", "wasm", "standard")
    )
    expect(status(page).locator("progress")).to_have_js_property("value", first)
    expect(status(page)).to_contain_text(f"{first / 1e6:.1f} of ")

    page.goto(f"{host.address}/class/{EXERCISE}&seed=9")
    expect(page.locator('.page[inert] [data-trace="ball"]')).to_be_visible()
    expect(page.locator(".loading-mark")).to_contain_text("own settings")
    # It is another seed's question.
    expect(page.locator(".rail .text")).to_be_hidden()
    assert "seed=9" in page.url
    host.released.set()
    expect(page.locator(".page:not([inert])")).to_have_attribute(
        "data-place", re.compile("seed=9"), timeout=120_000
    )
    expect(page.locator(".loading-mark")).to_have_count(0)
    expect(status(page)).to_be_empty()


def test_an_embed_is_bare_from_its_first_paint(host, page):
    host.faults["*/wasm.bin"] = "held"
    page.add_init_script(EVER_SEEN)
    page.goto(f"{host.address}/class/?bare=1&t=2")
    expect(page.locator('[data-trace="ball"]')).to_be_visible()
    assert page.evaluate("[...seen]") == []
    assert not [name for name in host.asked if "plotly.min" in name]


def damaged(content):
    return content[:5000] + bytes(100) + content[5100:]


@pytest.mark.parametrize(
    ("which", "fault", "words"),
    [
        ("*/overlay.js", "missing", "could not be downloaded"),
        ("*/style.css", "missing", "could not be downloaded"),
        ("*/python-worker.js", "missing", "python-worker.js (error 404)"),
        ("*/standard.bin", "missing", "standard.bin (error 404)"),
        ("*/wasm.bin", "cut", "was cut short"),
        ("*/wasm.bin", lambda content: content[:1000], "was cut short"),
        ("*/standard.bin", damaged, "is damaged"),
        ("*/python-worker.js", lambda code: REFUSING + code, "short of memory"),
        ("*/plotly.min.js", "missing", "draws in 3-D could not be downloaded"),
    ],
)
def test_a_failure_to_load_names_its_cause_and_can_be_tried_again(host, page, which, fault, words):
    host.faults[which] = fault
    three = "plotly" in which
    page.goto(f"{host.address}/class/{'balls?tab=three' * three}")
    expect(page.get_by_text(words)).to_be_visible(timeout=60_000)
    host.faults.clear()
    page.get_by_role("button", name="Try again").click()
    working = "[data-figure] canvas" if three else ".nb[data-connection=live] .page:not([inert])"
    expect(page.locator(working).first).to_be_attached(timeout=120_000)
    expect(page.get_by_text(words)).to_have_count(0)


def test_after_a_cut_download_nothing_is_said_to_have_been_added(host, page):
    host.faults["*/wasm.bin"] = "cut"
    page.goto(f"{host.address}/class/")
    expect(page.locator(".nb")).to_have_attribute("data-connection", "failed")
    page.get_by_role("button", name="Add to talk").click()
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("notes")).to_be_empty()
    expect(status(page)).to_contain_text("was cut short")
    assert page.evaluate("localStorage.getItem('normball-talk')") is None


@pytest.mark.parametrize("where", ["site", "server", "file"])
def test_an_old_browser_gets_a_sentence(where, host, address, live_tour, shared_tab):
    url = {"site": f"{host.address}/class/", "server": address, "file": live_tour.as_uri()}[where]
    with shared_tab.page.context.browser.new_page(locale="zh-CN") as page:
        page.add_init_script("delete window.DecompressionStream")
        page.goto(url)
        expect(page.locator(".nb-trouble")).to_contain_text("需要 Safari 16.4")


def test_the_server_says_when_a_script_is_missing(address, page):
    page.route("**/overlay.js", lambda route: route.abort())
    page.goto(address)
    expect(page.get_by_text("could not be downloaded")).to_be_visible()
    page.unroute("**/overlay.js")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_test_id("ols-handle")).to_be_visible()


def test_learn_pressed_as_soon_as_the_bar_shows_keeps_its_address(address, page):
    page.add_init_script("""new MutationObserver((_, watcher) => {
        const learn = document.querySelector("a[href='./learn']");
        if (learn) watcher.disconnect(), learn.click();
    }).observe(document, { subtree: true, childList: true })""")
    page.goto(address)
    page.get_by_role("button", name="Next", exact=True).click()
    page.wait_for_url("**/learn?chapter=0&step=2*")
    page.evaluate("""() => {
        window.rewrites = [];
        navigation.addEventListener("navigate", (event) => rewrites.push(event.destination.url));
    }""")
    page.wait_for_timeout(1200)
    assert [url for url in page.evaluate("rewrites") if "step=2" not in url] == []


def test_quick_changes_of_page_do_not_upset_streamlit(visit):
    page = visit("/").page
    for path in ["learn", "data", "lessons", "", "lessons", "talks"] * 4:
        page.locator(f"nav a[href='./{path}']").dispatch_event("click")
        page.wait_for_timeout(40)
    expect(page.locator(".page.talks")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".nb-navigation")).to_have_count(1)


def test_the_speaker_s_window_has_its_styles_on_the_site(host, page):
    page.goto(f"{host.address}/class/talks/#scene-1")
    expect(page.locator(".presenter .scene")).to_be_visible(timeout=120_000)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker")).to_have_css("display", "grid")


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("Storage.prototype.setItem = () => { throw new DOMException() }", "storage is full"),
        ("""localStorage.setItem("normball-progress", '{"version": 99}')""", "A newer version"),
    ],
)
def test_progress_that_cannot_be_kept_is_said_to_be(visit, before, words):
    screen = visit("/learn", before=lambda page: page.add_init_script(before))
    expect(screen.page.get_by_test_id("notes")).to_contain_text(words)
