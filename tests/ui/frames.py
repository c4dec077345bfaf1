"""Asks for frames as a browser does, and reads them."""

import json
from base64 import b64decode

import numpy as np

from explorer.hosts.server import uploads
from explorer.ui.frames import reply
from explorer.ui.kit.host import Host
from explorer.ui.navigation import PAGES

# The (page, link) that opens each page and each of its tabs.
OPENINGS = [
    (path, f"tab={tab}" if tab else "")
    for path, page in PAGES.items()
    for tab in getattr(page, "tabs", [""])
]


class Frame:
    def __init__(self, link="", *actions, page="", **request):
        message = {"id": 1, "page": page, "link": link, "actions": actions, **request}
        self.raw = json.loads(reply(json.dumps(message), _host), object_hook=_unpacked)
        self.upload = request.get("upload", "")
        self.link, self.notes = self.raw["link"], self.raw["notes"]

    def find(self, attribute, value):
        return [b for b in _blocks(self.raw["tree"]) if b["attrs"].get(attribute) == value]

    @property
    def text(self):
        return _text(self.raw["tree"])

    @property
    def sentences(self):
        return [_text(block) for block in self.find("data-testid", "sentence")]

    @property
    def coef(self):
        return json.loads(self.find("data-testid", "solution")[0]["attrs"]["data-coef"])

    @property
    def figures(self):
        found = (block for block in _blocks(self.raw["tree"]) if block.get("figure"))
        return {block["attrs"]["data-figure"]: block["figure"] for block in found}

    def traces(self, figure, name):
        return [trace for trace in self.figures[figure]["data"] if trace["name"] == name]

    def points(self, figure, name, index=0):
        trace = self.traces(figure, name)[index]
        return np.column_stack([trace[axis] for axis in "xyz" if axis in trace])


def _host(token):
    return Host(*filter(None, [uploads.held(token)]))


def _unpacked(item):
    return np.frombuffer(b64decode(item["bdata"])) if "bdata" in item else item


def _blocks(block):
    if isinstance(block, dict):
        yield block
        for child in block["kids"]:
            yield from _blocks(child)


def _text(block):
    return block if isinstance(block, str) else "".join(map(_text, block["kids"]))
