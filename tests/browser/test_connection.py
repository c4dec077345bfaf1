import json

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
