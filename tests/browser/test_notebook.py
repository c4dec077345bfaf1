"""Widgets in a plain page, which stands in for a notebook: it passes their messages to and fro."""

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


def test_two_widgets_are_live_and_do_not_disturb_each_other(shared_tab, tmp_path):
    widgets = [explorer.show("/"), explorer.show("/?method=ridge&bare=1&controls=t")]
    second = widgets[1].link

    def ask(index, message):
        sent = []
        widgets[index].send = sent.append
        widgets[index]._handle_custom_msg(message, [])
        return sent[0]

    (tmp_path / "notebook.html").write_text("<!doctype html><body>")
    with shared_tab.page.context.browser.new_page() as page:
        screen = Screen(page)
        page.expose_function("kernelAsk", ask)
        page.expose_function("kernelLink", lambda i, link: setattr(widgets[i], "link", link))
        page.goto((tmp_path / "notebook.html").as_uri())
        for index, each in enumerate(widgets):
            page.evaluate(
                RENDER, {"index": index, "script": each._esm, "css": each._css, "link": each.link}
            )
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
        assert (page.url, screen.troubles) == ((tmp_path / "notebook.html").as_uri(), [])
