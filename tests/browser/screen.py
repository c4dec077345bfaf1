"""Reads a page as a person would: from the shapes that are drawn and the numbers on the axes."""

import json
import re
import time
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from explorer.ui.navigation import PAGES

# By way of another page, since a page keeps its view while it is the one shown.
TURN = """(link) => {
    document.querySelector(".nb").id = "left";
    for (const each of [link.startsWith("./proof") ? "./squares" : "./proof", link]) {
        history.pushState(null, "", each);
        dispatchEvent(new PopStateEvent("popstate"));
    }
}"""
TICKS = """(plot) => ["x", "y"].map((axis) => [...plot.querySelectorAll(`.${axis}tick text`)].map(
    (text) => [+text.textContent.replace("−", "-"),
               text.transform.baseVal[0].matrix[axis == "x" ? "e" : "f"]]))"""


def eventually(check, seconds=20):
    """Repeats a function until its assertions hold."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.03)


class Screen:
    def __init__(self, page):
        self.page, self.troubles, self._origins = page, [], set()
        page.on("pageerror", lambda error: self.troubles.append(str(error)))
        page.on("request", self._note)

    def _note(self, request):
        if request.is_navigation_request() and request.url.startswith("http"):
            self._origins.add(f"http://{urlsplit(request.url).netloc}")
        if re.match(r"https?://(?!127\.0\.0\.1[:/])", request.url):
            self.troubles.append(f"asked for {request.url}")

    def forget(self):
        """Leaves the tab as a new one would be, but for its caches."""
        self.page.mouse.up()
        if self.page.url.startswith("http"):
            self.page.evaluate("sessionStorage.clear()")
        self.page.goto("about:blank")
        # A test may end on a file, far from where it stored its talk.
        tools = self.page.context.new_cdp_session(self.page)
        while self._origins:
            stored = {"origin": self._origins.pop(), "storageTypes": "local_storage,indexeddb"}
            tools.send("Storage.clearDataForOrigin", stored)
        tools.detach()
        self.troubles.clear()

    def open(self, url):
        self.page.goto(url)
        self.settle()

    def turn_to(self, link):
        """Without a reload. It is written in full, so that nothing is left from an earlier view."""
        path, _, settings = link.removeprefix("/").partition("?")
        self.page.evaluate(TURN, f"./{path}?{PAGES[path].link(PAGES[path].open(settings)[0])}")
        self.page.wait_for_selector(".nb:not(#left) .page")
        self.settle()

    def settle(self):
        self.page.wait_for_selector(".nb .page", timeout=60_000)
        # A 3-D figure has nothing to turn until plotly.js has come.
        unfinished = ".nb :is(.progress, .awaiting)"
        self.page.wait_for_selector(unfinished, state="detached", timeout=120_000)

    @property
    def coef(self):
        return json.loads(self.page.get_by_test_id("solution").get_attribute("data-coef"))

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    @property
    def sentence(self):
        return self.page.get_by_test_id("sentence").first

    def shows(self, **settings):
        """Waits until the address bar holds these settings."""

        def check():
            link = self.link
            assert {name: link.get(name) for name in settings} == settings, link

        eventually(check)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def menu(self, name):
        self.page.locator("summary", has_text=name).first.click()

    def type(self, name, text):
        box = self.page.locator(f'input[type=text][data-name="{name}"]')
        box.fill(text)
        box.press("Enter")

    def slider(self, name):
        return self.page.locator(f'input[type=range][data-name="{name}"]')

    def slide(self, name, at):
        """Presses the slider's track and moves to a position, without letting go."""
        self.slider(name).scroll_into_view_if_needed()
        box = self.slider(name).bounding_box()
        y = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, y)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + 8 + at * (box["width"] - 16), y, steps=4)

    def figure(self, name):
        return Drawn(self.page, self.page.locator(f'[data-figure="{name}"]'))

    def overflow(self):
        """How far the page scrolls across and down."""
        return self.page.get_by_test_id("stMain").evaluate(
            "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        )


class Drawn:
    def __init__(self, page, node):
        self.page, self.node = page, node

    def axes(self):
        """Each axis's pixels a unit and its pixel at zero, from its tick labels."""
        return np.array([np.polyfit(*np.transpose(t), 1) for t in self.node.evaluate(TICKS)]).T

    def trace(self, name):
        return self.node.locator(f'[data-trace="{name}"]')

    def pieces(self, name, index=0):
        """A trace's unbroken pieces, in the figure's units."""
        unit, zero = self.axes()
        pieces = self.trace(name).nth(index).get_attribute("d").split("M")[1:]
        pixels = ([pair.split(",") for pair in piece.split("m")[0].split("L")] for piece in pieces)
        return [(np.array(piece, dtype=float) - zero) / unit for piece in pixels]

    def points(self, name, index=0):
        return np.concatenate(self.pieces(name, index))

    def on_screen(self, point):
        self.node.scroll_into_view_if_needed()
        unit, zero = self.axes()
        sheet = self.node.locator(".zoomed")
        box = sheet.bounding_box()
        zoom = box["width"] / sheet.evaluate("(e) => e.offsetWidth")
        return ((zero + unit * point) * zoom + (box["x"], box["y"])).tolist()

    def drag(self, start, end):
        """Presses and moves, without letting go."""
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=5)


def distance_to(line, point):
    start, run = line[:-1], np.diff(line, axis=0)
    share = np.clip(((point - start) * run).sum(1) / np.maximum((run * run).sum(1), 1e-12), 0, 1)
    return np.linalg.norm(start + share[:, None] * run - point, axis=1).min()


def assert_touching(plane):
    """The marked point is on both outlines, and no part of the ball is inside the ellipse."""
    ball, ellipse, (marked,) = (plane.points(name) for name in ("ball", "ellipse", "answer"))
    assert distance_to(ball, marked) < 0.005
    assert distance_to(ellipse, marked) < 0.005
    edge = np.concatenate(np.linspace(ball[:-1], ball[1:], 40))
    run = np.diff(ellipse, axis=0)
    normals = run[:, ::-1] * (1, -1) / np.linalg.norm(run, axis=1, keepdims=True)
    normals *= np.sign(((ellipse[:-1] - ellipse.mean(0)) * normals).sum(1))[:, None]
    outside = (edge @ normals.T - (ellipse[:-1] * normals).sum(1)).max(axis=1)
    assert outside.min() > -0.005
    return marked
