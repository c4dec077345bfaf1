import json
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect
from pytest import approx
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from explorer.ui.frames import LARGEST_REQUEST
from tests.browser.screen import assert_touching, eventually
from tests.serving import free_port, serving


def test_dragging_works_with_the_socket_blocked_and_then_recovers(visit):
    blocked = [True]

    def block(page):
        page.route_web_socket(
            "**/_live/frames", lambda ws: ws.close() if blocked else ws.connect_to_server()
        )

    screen = visit(before=block)
    status, plane = screen.page.get_by_test_id("connection"), screen.figure("plane")
    expect(status).to_contain_text("slower")
    plane.drag((2, 0.9), (2, 1.6))

    def check():
        assert screen.coef == approx((0.7, 0.3), abs=0.02)
        assert_touching(plane)

    eventually(check)
    blocked.clear()
    expect(status).to_be_empty()
    check()


def test_a_restarted_server_picks_up_the_same_view(visit):
    port = free_port()
    with serving(port=port) as (address, _):
        screen = visit(f"{address}/?method=ridge&rho=0")
        screen.type("t", "2")
        screen.shows(t="2")
    status = screen.page.get_by_test_id("connection")
    expect(status).to_contain_text("connection is lost")
    with serving(port=port):
        expect(status).to_be_empty()
        screen.button("Lasso").click()
        screen.shows(method="lasso", rho="0", t="2")
        assert screen.coef == approx((1.55, 0.45))


def frames(address, **options):
    return connect(address.replace("http", "ws") + "/_live/frames", proxy=None, **options)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_the_socket_refuses_other_origins(address, origin):
    with pytest.raises(InvalidStatus, match="403"):
        frames(address, origin=origin)


def test_the_socket_survives_a_bad_message_and_caps_the_size(address):
    with frames(address, origin=address) as socket:
        socket.send("{")
        assert "refused" in json.loads(socket.recv())
        socket.send(json.dumps({"id": 7, "page": "", "link": ""}))
        assert json.loads(socket.recv())["id"] == 7
        socket.send(" " * (LARGEST_REQUEST + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv()


def test_the_script_route_serves_only_its_scripts_for_keeps(visit, address):
    fetch = visit().page.request.get
    assert "immutable" in fetch(f"{address}/_live/any/main.js").headers["cache-control"]
    assert fetch(f"{address}/_live/any/static.py").status == 404


BLOCK_SITE_DATA = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
}"""


def test_with_site_data_blocked_only_keeping_things_is_lost(visit):
    screen = visit(before=lambda page: page.add_init_script(BLOCK_SITE_DATA))
    notes = screen.page.get_by_test_id("notes")
    expect(notes).to_contain_text("blocks site data")
    screen.type("t", "0.5")
    screen.shows(t="0.5")
    screen.button("Add to talk").click()
    expect(notes).to_contain_text("does not keep your talk")
    screen.page.get_by_role("link", name="Talks").click()
    expect(screen.page.get_by_role("group", name="Scenes").get_by_role("button")).to_have_count(1)


def test_where_the_clipboard_refuses_the_text_is_offered(visit, address):
    refuse = "navigator.clipboard.writeText = () => Promise.reject(new DOMException())"
    screen = visit("/proof?step=2", before=lambda page: page.add_init_script(refuse))
    screen.menu("Share")
    screen.page.locator(".sharing").get_by_text("Copy the link").click()
    box = screen.page.get_by_label("did not allow copying")
    assert box.input_value().startswith(f"{address}/proof?step=2&")
    expect(box).to_be_focused()


def test_two_views_share_a_document(visit):
    screen = visit()
    links = screen.page.evaluate(
        """async () => {
            const load = (name) => import(`./_live/any/${name}.js`);
            const [{ start }, { Connection }] = [await load("main"), await load("connection")];
            const connection = new Connection(new URL(".", location.href));
            const links = ["t=1", "t=2"];
            const views = links.map((link, i) => {
                const address = { read: () => link, write: (new_) => (links[i] = new_) };
                return start(document.body, { page: "", connection, address });
            });
            for (const view of views) view.restyle();
            for (const view of views) await view.session.settled();
            views[0].root.querySelector("[data-name=method][data-text=ridge]").click();
            for (const view of views) await view.session.settled();
            return links;
        }"""
    )
    settings = [dict(parse_qsl(link)) for link in links]
    assert [(each["method"], each["t"]) for each in settings] == [("ridge", "1"), ("lasso", "2")]
    screen.shows(method="lasso", t="1")


def test_what_is_typed_in_an_outage_is_kept(visit):
    port = free_port()
    with serving(port=port) as (address, _):
        screen = visit(f"{address}/talks?talk=yours")
        screen.button("Start with a scene of words").click()
        caption = screen.page.get_by_label("Caption")
        caption.press_sequentially("Before, ")
        expect(screen.page.get_by_test_id("caption")).to_have_text("Before,")
        health = []
        screen.page.on("request", lambda request: health.append("health" in request.url))
    screen.page.keyboard.type("during", delay=100)
    # Streamlit would open its own dialog after six tries.
    while sum(health) < 8:
        screen.page.wait_for_timeout(200)
    screen.page.keyboard.type(" and after", delay=100)
    expect(caption).to_have_value("Before, during and after")
    screen.page.get_by_label("Title", exact=True).click(timeout=3000)
    screen.page.keyboard.type("!")
    with serving(port=port):
        expect(screen.page.get_by_test_id("caption")).to_have_text("Before, during and after")
        expect(screen.page.locator(".scene h2")).to_have_text("A title!")
