"""Asks for frames as a browser does, and reads them."""

import json
import logging
from base64 import b64decode
from unittest.mock import patch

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


class _Reraising(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


class Frame:
    """A bug that `reply` would log fails the test. So does a refusal to draw, unless it may."""

    def __init__(self, link="", *actions, page="", may_refuse=False, **request):
        message = {"id": 1, "page": page, "link": link, "actions": actions, **request}
        with patch.object(logging.getLogger("explorer"), "handlers", [_Reraising()]):
            self.raw = json.loads(reply(json.dumps(message), _host), object_hook=_unpacked)
        drawn = "tree" in self.raw and not self.find("class", "page failed")
        assert drawn or may_refuse or request.keys() & {"download", "saving"}, self.raw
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


def _host(tokens):
    return Host(*filter(None, map(uploads.held, tokens.split())))


def _unpacked(item):
    return np.frombuffer(b64decode(item["bdata"])) if "bdata" in item else item


def _blocks(block):
    if isinstance(block, dict):
        yield block
        for child in block["kids"]:
            yield from _blocks(child)


def _text(block):
    return block if isinstance(block, str) else "".join(map(_text, block["kids"]))
