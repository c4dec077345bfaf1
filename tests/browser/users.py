"""A user at a page, in any engine, by mouse or by finger. The journeys are written for this."""

import json
from contextlib import contextmanager

import numpy as np
import pytest

from tests import engines
from tests.browser.screen import TICKS, Screen, eventually

PHONE = (390, 844)
LAPTOP = (1366, 850)
# The middle of the first match that is shown, and whether a press there would reach it.
_FIND = """
    const [selector, words] = given;
    const node = [...document.querySelectorAll(selector)].find((e) =>
        e.checkVisibility() && (!words || e.textContent.trim() == words));
    if (!node) return null;
    const middle = () => {
        const { x, y, width, height } = node.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const reached = () => node.contains(document.elementFromPoint(...middle()));
    if (given[2] && !reached()) node.scrollIntoView({ block: "end", inline: "nearest" });
    return [...middle(), reached()]"""


class User:
    """A subclass gives `script`, `goto`, `stroke`, `type` and `key`."""

    swipes = False

    def js(self, body, *given):
        """`$` is querySelector, and `given` holds the arguments."""
        return self.script(f"const $ = (s) => document.querySelector(s); {body}", list(given))

    def until(self, expression, *given, seconds=120):
        def check():
            found = self.js(f"return {expression}", *given)
            assert found, expression
            return found

        return eventually(check, seconds)

    def open(self, url):
        self.goto("about:blank")
        self.goto(url)
        self.await_picture()

    def await_picture(self):
        self.until("!!$('.nb[data-connection=live] .page:not([inert])') && !$('.progress')")

    @property
    def link(self):
        return self.js("return Object.fromEntries(new URLSearchParams(location.search))")

    @property
    def coef(self):
        return json.loads(self.until("$('[data-testid=solution]')?.dataset.coef"))

    def reach(self, selector, words=""):
        """Scrolls until a press would land on it, and gives its middle."""

        def check():
            found = self.js(_FIND, selector, words, not self.swipes)
            assert found, f"{selector} {words} is not shown"
            *middle, reached = found
            if self.swipes and not reached:
                self.swipe_towards(middle[1])
            assert reached, f"{selector} {words} is out of reach"
            return middle

        return eventually(check, 60)

    def press(self, selector, words=""):
        self.stroke([self.reach(selector, words)])

    def drag(self, start, end):
        self.stroke(np.linspace(start, end, 5).tolist())

    def nudge(self, selector):
        """Drags a handle or a slider a little, and waits for a new picture."""
        drawn = "$('.nb :is(.stage, .figures)').innerHTML"
        before = self.until(drawn)
        x, y = self.reach(selector)
        self.drag((x, y), (x + 40, y - 24))
        self.until(f"!$('.progress') && {drawn} != given[0]", before)

    def on_screen(self, handle, point):
        """Where a point of the handle's figure is, by the numbers on its axes."""
        ticks, (left, top, zoom) = self.js(
            f"""const sheet = $(given[0]).closest(".zoomed"), box = sheet.getBoundingClientRect();
            return [({TICKS})(sheet), [box.x, box.y, box.width / sheet.offsetWidth]]""",
            handle,
        )
        unit, zero = np.array([np.polyfit(*np.transpose(each), 1) for each in ticks]).T
        return ((zero + unit * point) * zoom + (left, top)).tolist()

    def move_handle(self, name, point):
        handle = f'[data-testid="{name}-handle"]'
        self.drag(self.reach(handle), self.on_screen(handle, point))

    def fill(self, name, text):
        box = f'input[type=text][data-name="{name}"]'
        self.press(box)
        self.js("$(given[0]).select()", box)
        self.type(text)
        self.key("Enter")


class Mouse(User):
    """In Chromium."""

    def __init__(self, page):
        self.page, self.troubles = page, Screen(page).troubles
        self.goto, self.type, self.key = page.goto, page.keyboard.type, page.keyboard.press

    def script(self, body, given):
        return self.page.evaluate(f"(given) => {{ {body} }}", given)

    def stroke(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()


class Finger(Mouse):
    """In Chromium's emulation of a phone. It scrolls only by swiping."""

    swipes = True

    def __init__(self, page):
        super().__init__(page)
        self.device = page.context.new_cdp_session(page)

    def stroke(self, points):
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            self.device.send("Input.dispatchTouchEvent", touch)
        # A finger that has come to rest starts no fling.
        self.page.wait_for_timeout(120 * (len(points) > 1))
        self.device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def swipe_towards(self, y):
        """Through the middle of the sheet, over whatever controls lie there."""
        width, height = self.page.viewport_size.values()
        low, high = (0.7 * width, 0.95 * height), (0.7 * width, 0.72 * height)
        self.drag(*((low, high) if y > high[1] else (high, low)))


class Remote(User):
    """Through WebDriver."""

    def __init__(self, driver):
        self.driver, self.goto = driver, driver.get

    @property
    def troubles(self):
        return self.js("return window.troubles ?? []")

    def open(self, url):
        super().open(url)
        self.js("window.troubles = []; onerror = (message) => void troubles.push(message)")

    def script(self, body, given):
        return self.driver.execute_script(f"const [given] = arguments; {body}", given)

    def _actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def stroke(self, points):
        actions = self._actions()
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*map(round, points[0])).pointer_down()
        for point in points[1:]:
            pointer.move_to_location(*map(round, point))
        pointer.pointer_up()
        actions.perform()

    def type(self, text):
        self._actions().send_keys(text).perform()

    def key(self, name):
        from selenium.webdriver import Keys

        named = {"Enter": Keys.RETURN, "PageDown": Keys.PAGE_DOWN, "Escape": Keys.ESCAPE}
        self.type(named.get(name, name))


@contextmanager
def user_of(engine, chromium):
    """`engine` is chromium, touch, firefox or webkit. `chromium` is Playwright's browser."""
    if engine in ("chromium", "touch"):
        touch = engine == "touch"
        size = dict(zip(("width", "height"), PHONE if touch else LAPTOP, strict=True))
        with chromium.new_page(viewport=size, has_touch=touch, is_mobile=touch) as page:
            yield (Finger if touch else Mouse)(page)
        return
    if missing := engines.lacking(engine):
        pytest.skip(f"{engine} needs {' and '.join(missing)}")
    with getattr(engines, engine)() as driver:
        driver.set_window_size(*LAPTOP)
        yield Remote(driver)
