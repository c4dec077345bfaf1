"""The `_live/` routes, called as a server calls them."""

import asyncio
import json
import os
import threading
from subprocess import PIPE

import pytest
from starlette.applications import Starlette
from streamlit.testing.v1.util import patch_config_options

from explorer.hosts.server.app import routes
from explorer.ui.navigation import PAGES
from tests.serving import serving


async def call(kind, path, events, **headers):
    """What the app sends, for a visitor who sends these events and then leaves."""
    scope = {"type": kind, "method": "POST", "path": path, "query_string": b"name=a.csv"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    waiting, sent = [*events, {"type": f"{kind}.disconnect", "code": 1000}], []

    async def receive():
        return waiting.pop(0)

    async def send(event):
        sent.append(event)

    await Starlette(routes=routes())(scope, receive, send)
    return sent


async def frames(*requests, **headers):
    texts = (json.dumps({"id": 1, "link": "", **request}) for request in requests)
    events = [{"type": "websocket.receive", "text": text} for text in texts]
    return await call(
        "websocket", "/_live/frames", [{"type": "websocket.connect"}, *events], **headers
    )


@pytest.mark.parametrize(
    ("settings", "host", "origin", "taken"),
    [
        ({}, "a.example", "https://a.example", True),
        ({}, "inner:8501", "https://a.example", False),
        ({"server.allowedHosts": ["a.example"]}, "a.example", "https://a.example", True),
        ({"server.allowedHosts": ["a.example"]}, "b.example", "https://b.example", False),
        ({"server.corsAllowedOrigins": ["https://a.example"]}, "inner", "https://a.example", True),
        ({"server.corsAllowedOrigins": ["https://a.example"]}, "inner", "https://b.example", False),
        ({"server.corsAllowedOrigins": ["https://a.example"]}, "inner", "null", False),
        ({"server.enableCORS": False}, "inner", "https://b.example", True),
    ],
)
def test_the_routes_follow_streamlit_s_settings(settings, host, origin, taken):
    headers = {"host": host, "origin": origin}
    with patch_config_options(settings):
        socket = asyncio.run(frames(**headers))
        body = [{"type": "http.request", "body": b"x,y"}]
        upload = asyncio.run(call("http", "/_live/upload", body, **headers))
    expected = ("websocket.accept", 200) if taken else ("websocket.close", 403)
    assert (socket[0]["type"], upload[0]["status"]) == expected


def test_one_visitor_s_slow_frame_does_not_hold_up_another_s(monkeypatch):
    other_answered, overtaken, draw = threading.Event(), [], PAGES["proof"].draw

    def slow(self, view, context):
        overtaken.append(other_answered.wait(10))
        return draw(view, context)

    monkeypatch.setattr(type(PAGES["proof"]), "draw", slow)

    async def visits():
        first = asyncio.create_task(frames({"page": "proof"}))
        await asyncio.sleep(0)
        second = await frames({"page": ""})
        other_answered.set()
        return await first, second

    assert all("tree" in json.loads(sent[-1]["text"]) for sent in asyncio.run(visits()))
    assert overtaken == [True]


def test_the_command_listens_where_the_environment_says():
    with serving(env=os.environ | {"STREAMLIT_SERVER_ADDRESS": "localhost"}, stdout=PIPE) as (
        _,
        process,
    ):
        assert b"http://localhost:" in process.stdout.readline()
