"""A frame as Python made it, whose sentences still know their templates and arguments."""

from functools import cached_property
from json import loads
from unittest.mock import patch

import numpy as np

from explorer.plotting import marks
from explorer.text import InputError
from explorer.ui.frames import Request, _frame
from explorer.ui.kit.host import Host
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.page import Action
from explorer.ui.pages.registry import FIGURE_PAGES


class Shown:
    """`refusal` is the sentence that stands in for the figures, if the page has one for them."""

    def __init__(self, address, *actions, **request):
        path, _, link = address.removeprefix("/").partition("?")
        self.page, self.refusal, self.read = FIGURE_PAGES[path], None, set()
        actions = tuple(Action(**each) for each in actions)
        # Words in figures are left as messages too.
        with patch.multiple(marks, translate=lambda text: text, escape=lambda text, quote: text):
            try:
                frame = _frame(Request(1, path, link, actions, **request), Host())
            except InputError as error:
                frame = {"link": link, "notes": [], "axes": {}, "tree": {"attrs": {}, "kids": []}}
                self.refusal = str(error)
        self.tree, self.notes, self.axes = frame["tree"], frame["notes"], frame["axes"]
        self.address = f"/{path}?{frame['link']}"
        self.view = self.page.open(frame["link"])[0]
        self.refusal = self.refusal or next(map(text_of, self.find("trouble")), None)

    def after(self, *actions, moving=""):
        """The next frame, asked for as the browser asks."""
        return Shown(self.address, *actions, moving=moving, axes=self.axes)

    @cached_property
    def blocks(self):
        return list(walk(self.tree))

    def find(self, name):
        return [block for block in self.blocks if has_class(block, name)]

    def having(self, attribute):
        return [block["attrs"] for block in self.blocks if attribute in block["attrs"]]

    @cached_property
    def canvases(self):
        return {b["attrs"]["data-figure"]: b for b in self.blocks if "figure" in b}

    @cached_property
    def figures(self):
        return {name: block["figure"] for name, block in self.canvases.items()}

    @cached_property
    def sliders(self):
        return [each["data-name"] for each in self.having("type") if each["type"] == "range"]

    @cached_property
    def handles(self):
        return [(name, each) for name, block in self.canvases.items() for each in block["handles"]]

    @property
    def coef(self):
        """What the readout gives."""
        return np.array(loads(self.having("data-coef")[0]["data-coef"]))

    def traces(self, figure, name):
        return [trace for trace in self.figures[figure]["data"] if trace["name"] == name]

    def points(self, figure, name, index=0):
        """A trace's points. It then counts as spoken of, and must be in sight."""
        self.read.add((figure, name))
        return points_of(self.traces(figure, name)[index])

    def at(self, figure, name, index=0):
        (point,) = self.points(figure, name, index)
        return point

    @cached_property
    def ranges(self):
        return {
            name: [list(figure["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")]
            for name, figure in self.figures.items()
            if "xaxis" in figure["layout"]
        }

    def placed(self, figure, points):
        """Points as shares of the axes, which run from 0 to 1."""
        points, (low, high) = (
            np.array(points, float).reshape(-1, 2),
            np.array(self.ranges[figure]).T,
        )
        if self.figures[figure]["layout"]["xaxis"].get("type") == "log":
            points[:, 0] = np.log10(points[:, 0])
        return (points - low) / (high - low)

    def unplaced(self, figure, shares):
        low, high = np.array(self.ranges[figure]).T
        x, y = (low + shares * (high - low)).tolist()
        return (10**x if self.figures[figure]["layout"]["xaxis"].get("type") == "log" else x, y)

    @cached_property
    def ink(self):
        """All that the figures draw, without their words, to compare with another frame's."""
        drawn = [t for f in self.figures.values() for t in f["data"] if "text" not in t]
        places = [np.float32(points_of(trace)).round(6).tobytes() for trace in drawn]
        places += [
            i["source"] for f in self.figures.values() for i in f["layout"].get("images", ())
        ]
        return places, [text_of(table) for table in self.find("table")]


def points_of(trace):
    return np.column_stack([trace[axis] for axis in "xyz" if axis in trace])


def text_of(block):
    return block if isinstance(block, str) else "".join(map(text_of, block["kids"]))


def distance_to(line, point):
    """From a point to a line that may have gaps."""
    start, run = line[:-1], np.diff(line, axis=0)
    share = np.clip(((point - start) * run).sum(1) / np.maximum((run * run).sum(1), 1e-18), 0, 1)
    nearest = np.vstack([start + share[:, None] * run, line])
    return np.fmin.reduce(np.linalg.norm(nearest - point, axis=1), initial=np.inf)
