"""Widgets in a plain page, which stands in for a notebook: it passes their messages to and fro."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect
from pytest import approx

import explorer
from tests.browser.screen import Drawn, Screen, eventually

RENDER = """async ({ index, script, css, link }) => {
    const handlers = {};
    const model = {
        get: () => link,
        set: (_, value) => { link = value; handlers["change:link"](); },
        save_changes: () => kernelLink(index, link),
        send: async (message) => handlers["msg:custom"](await kernelAsk(index, message)),
        on: (name, handler) => (handlers[name] = handler),
    };
    (window.models ??= []).push(model);
    document.head.appendChild(document.createElement("style")).textContent = css;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const el = document.body.appendChild(document.createElement("div"));
    await (await import(address)).default.render({ model, el });
}"""


@contextmanager
def notebook(shared_tab, tmp_path, widgets):
    def ask(index, message):
        sent = []
        widgets[index].send = sent.append
        widgets[index]._handle_custom_msg(message, [])
        return sent[0]

    # JupyterLab's cells hold what is fixed, as this transform does.
    cell = "margin: 90px 0 0 200px; transform: translate(0)"
    (tmp_path / "notebook.html").write_text(f'<!doctype html><body style="{cell}">')
    with shared_tab.page.context.browser.new_page() as page:
        screen = Screen(page)
        page.expose_function("kernelAsk", ask)
        page.expose_function("kernelLink", lambda i, link: setattr(widgets[i], "link", link))
        page.goto((tmp_path / "notebook.html").as_uri())
        for index, each in enumerate(widgets):
            page.evaluate(
                RENDER, {"index": index, "script": each._esm, "css": each._css, "link": each.link}
            )
        yield page
        assert (page.url, screen.troubles) == ((tmp_path / "notebook.html").as_uri(), [])


def test_two_widgets_are_live_and_do_not_disturb_each_other(shared_tab, tmp_path):
    widgets = [explorer.show("/"), explorer.show("/?method=ridge&bare=1&controls=t")]
    second = widgets[1].link
    with notebook(shared_tab, tmp_path, widgets) as page:
        planes = page.locator("[data-figure=plane]")
        expect(planes).to_have_count(2)
        Drawn(page, planes.first).drag((2, 0.9), (2, 1.6))
        page.mouse.up()

        def check():
            page.wait_for_timeout(50)
            assert float(dict(parse_qsl(urlsplit(widgets[0].link).query))["b2"]) == approx(
                1.6, abs=0.03
            )

        eventually(check)
        assert widgets[1].link == second
        page.evaluate("models[0].set('link', '/proof?step=2')")
        expect(planes).to_have_count(1)
        expect(page.locator(".nb-widget .proof")).to_be_visible()


def test_one_widget_s_language_is_not_the_next_one_s(shared_tab, tmp_path):
    with notebook(shared_tab, tmp_path, [explorer.show("/?lang=zh"), explorer.show("/")]) as page:
        sentences = page.get_by_test_id("sentence")
        expect(sentences).to_contain_text(["椭圆", "The ellipse"])
        page.evaluate("models[0].set('link', '/?t=1')")
        expect(sentences).to_contain_text(["The ellipse", "The ellipse"])


def test_a_definition_stands_by_its_word(shared_tab, tmp_path):
    with notebook(shared_tab, tmp_path, [explorer.show("/")]) as page:
        term = page.locator(".term").first
        term.click()
        word, bubble = term.bounding_box(), page.get_by_test_id("definition").bounding_box()
        assert bubble["x"] <= word["x"] <= bubble["x"] + bubble["width"]
        gaps = (
            bubble["y"] - word["y"] - word["height"],
            word["y"] - bubble["y"] - bubble["height"],
        )
        assert 0 < max(gaps) < 10


def test_after_a_drag_the_notebook_has_shift_enter_and_the_handle_has_the_arrows(
    shared_tab, tmp_path
):
    with notebook(shared_tab, tmp_path, [explorer.show("/")]) as page:
        # JupyterLab's rule for its shortcuts.
        page.evaluate("""() => { window.heard = []; document.addEventListener("keydown", (e) => {
            if (!e.target.closest("[data-lm-suppress-shortcuts]")) heard.push(e.key) }, true) }""")
        page.get_by_test_id("ols-handle").click()
        for key in ("ArrowDown", "Shift+Enter", "ArrowUp"):
            page.keyboard.press(key)
        assert page.evaluate("heard") == ["Enter"]


def test_a_widget_whose_kernel_has_gone_says_so(shared_tab, tmp_path):
    with notebook(shared_tab, tmp_path, [explorer.show("/")]) as page:
        expect(page.get_by_test_id("ols-handle")).to_be_visible()
        page.evaluate("models[0].send = () => {}")
        page.get_by_test_id("ols-handle").press("ArrowUp")
        expect(page.get_by_test_id("connection")).to_contain_text("run this cell again")
