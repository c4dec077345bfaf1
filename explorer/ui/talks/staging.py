"""A scene on the screen: its page without the controls, between a title and a caption."""

from typing import Any

from explorer.ui.kit.blocks import Block, box, tag
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.page import Context, Page
from explorer.ui.kit.posing import pose
from explorer.ui.kit.view import View
from explorer.ui.talks.sweeps import progress_text
from explorer.ui.talks.talk import Scene

_CONTROLS = {"a", "button", "details", "h1", "input", "label", "select"}
_CHROME = {"aside", "bar", "buttons", "choice", "corner", "rail", "toggles", "tools"}


def staged(
    scene: Scene,
    page: Page[Any],
    view: View,
    context: Context,
    *,
    hidden: bool = False,
    draggable: bool = True,
) -> Block:
    body = _pruned(page.draw(view, context))
    if hidden:
        pose(body, scene.title)
    for block in walk(body):
        if "figure" in block:
            block["handles"] = [h | {"hint": None} for h in block["handles"] if draggable]
            block["click"] = block["click"] if draggable else None
    values = progress_text(page, view, scene.sweep.to, context) if scene.sweep else None
    return box(
        "scene withheld" if hidden else "scene",
        tag("header", "", tag("h2", "", scene.title), tag("span", "values", values)),
        body,
        tag("p", "told", scene.caption, data_testid="caption"),
    )


def _pruned(block: Block) -> Block:
    """A copy without controls, and without the boxes that held nothing else."""
    kids: list[Block | str] = []
    for child in block["kids"]:
        if isinstance(child, str):
            kids.append(child)
        elif has_class(child, "term"):
            kids += child["kids"]
        elif child["tag"] not in _CONTROLS and not _CHROME & {
            *child["attrs"].get("class", "").split()
        }:
            copy = _pruned(child)
            if any(copy["kids"]) or not child["kids"] or child["tag"] != "div":
                kids.append(copy)
    return block | {"attrs": dict(block["attrs"]), "kids": kids}
