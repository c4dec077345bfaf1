"""A Chromium page, driven over its own DevTools socket.

Playwright copies every websocket message and every mouse move through a second process, which
takes a third of a small machine from the page that is being timed.
"""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import ClientConnection, connect

from tests.chromium import executable
from tests.serving import await_port, free_port

_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)


class Screen:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, count(1)

    @classmethod
    @contextmanager
    def opened(cls) -> Iterator["Screen"]:
        with (
            chromium() as address,
            connect(address, proxy=None, max_queue=None, max_size=None, compression=None) as socket,
        ):
            screen = cls(socket)
            size = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
            screen.call("Emulation.setDeviceMetricsOverride", **size)
            yield screen

    def send(self, method: str, **params: object) -> int:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        return number

    def call(self, method: str, **params: object) -> dict[str, Any]:
        number = self.send(method, **params)
        while (reply := json.loads(self._socket.recv(120))).get("id") != number:
            pass
        return reply.get("result", {})

    def evaluate(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return reply.get("result", {}).get("value")

    def wait_for(self, script: str) -> Any:
        deadline = time.monotonic() + 120
        while not (value := self.evaluate(script)):
            assert time.monotonic() < deadline, f"gave up waiting for {script}"
            time.sleep(0.01)
        return value

    def box(self, selector: str) -> dict[str, float]:
        return self.wait_for(
            f"document.querySelector({selector!r})?.getBoundingClientRect().toJSON()"
        )

    def goto(self, url: str) -> None:
        self.call("Page.navigate", url=url)

    def mouse(self, event: str, x: float, y: float) -> None:
        """Pressed, Moved or Released, with the left button. It does not wait for the page."""
        held = {"button": "left", "buttons": int(event != "Released"), "clickCount": 1}
        self.send("Input.dispatchMouseEvent", type=f"mouse{event}", x=x, y=y, **held)


@contextmanager
def chromium() -> Iterator[str]:
    """Starts a browser, and yields its first page's DevTools address."""
    port = free_port()
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [f"--remote-debugging-port={port}", f"--user-data-dir={profile}", *_FLAGS]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        browser = subprocess.Popen([executable(), *flags, "about:blank"], stderr=subprocess.DEVNULL)
        try:
            await_port(port, browser)
            pages: list[str] = []
            while not pages:
                with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/json") as reply:
                    pages = [
                        t["webSocketDebuggerUrl"] for t in json.load(reply) if t["type"] == "page"
                    ]
            yield pages[0]
        finally:
            browser.terminate()
            browser.wait()
