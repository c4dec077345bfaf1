"""Seeded random views of any page, reached by the controls that the page itself draws."""

from math import isfinite
from random import Random

import numpy as np

from explorer.ui.kit.fields import Number
from explorer.ui.kit.layout import walk
from explorer.ui.pages.learn.course import chapters
from explorer.ui.pages.registry import FIGURE_PAGES
from tests.truth.shown import Shown

# Each page, and each of its tabs.
OPENINGS = [
    f"/{path}?tab={tab}" if tab else f"/{path}?"
    for path, page in FIGURE_PAGES.items()
    for tab in getattr(page, "tabs", [""])
]
# Each step and exercise of the course.
COURSE = {
    f"/learn?chapter={c}&step={s}": item
    for c, chapter in enumerate(chapters(), 1)
    for s, item in enumerate(chapter.items, 1)
}
# Settings that only cost time stay small.
_QUICK = {"sets": "20"}
# Buttons that lead away from the view.
_LEAVING = {"tab", "go", "reset", "download", "file"}


def opened(address):
    page, link = FIGURE_PAGES[address[1:].partition("?")[0]], address.partition("?")[2]
    settings = page.open(link)[0].kinds()
    return Shown(address + "".join(f"&{k}={v}" for k, v in _QUICK.items() if k in settings))


def random_view(opening, seed):
    """After two rounds of buttons, every number may change at once, and then handles move."""
    random = Random(f"{opening} {seed}")
    if opening == "/learn?":
        opening = f"{random.choice(list(COURSE))}&seed={random.randrange(1000)}"
    shown = opened(opening)
    for moves in (_presses, _presses, _numbers, _drags):
        if actions := list(moves(shown, random)):
            shown = shown.after(*actions)
    return shown


def buttons(shown):
    """The action of each button that changes the view."""
    return [
        {"name": attrs["data-name"], "text": attrs["data-text"]}
        for attrs in shown.having("data-text")
        if attrs["data-name"] not in _LEAVING
        and "disabled" not in attrs
        and (attrs["data-name"], attrs["data-text"]) != ("show", "glossary")
    ]


def _presses(shown, random):
    groups = {}
    for action in buttons(shown):
        groups.setdefault(action["name"], []).append(action)
    for name, group in groups.items():
        if name not in shown.sliders and random.random() < (0.6 if len(group) > 2 else 0.25):
            yield random.choice(group)


def _numbers(shown, random):
    """By slider, often to an end or a stop. Some are typed, to reach beyond the sliders."""
    for name, kind in shown.view.kinds().items():
        bounded = isinstance(kind, Number) and isfinite(kind.high - kind.low)
        typed = bounded and shown.view.applies(name) and shown.page.path not in ("learn", "data")
        if typed and name not in _QUICK and random.random() < 0.2:
            value = round(random.uniform(kind.low, kind.high), None if kind.whole else 2)
            yield {"name": name, "text": str(value)}
    for name in shown.sliders:
        stops = [action for action in buttons(shown) if action["name"] == name]
        chance = random.random()
        if chance < 0.15 and stops:
            yield random.choice(stops)
        elif chance < 0.7:
            yield {"name": name, "at": random.choice([0, 1, *(random.random() for _ in range(6))])}


def _drags(shown, random):
    clicks = [(name, {"name": b["click"]}) for name, b in shown.canvases.items() if b["click"]]
    things = shown.handles + clicks
    for figure, handle in random.sample(things, min(len(things), random.randrange(3))):
        shares = np.array([random.uniform(-0.05, 1.05) for _ in "xy"])
        yield {"name": handle["name"], "point": shown.unplaced(figure, shares)}


def inside(block, *classes):
    """The blocks of some classes within a block."""
    return [b for b in walk(block) if {*classes} & {*b["attrs"].get("class", "").split()}]
