"""A scene on the screen: its page without the controls, between a title and a caption."""

from dataclasses import replace
from typing import Any

from explorer.text import Message, current_language, tr, translate
from explorer.text.symbols import current_symbol
from explorer.ui.kit.blocks import Block, box, progress, tag
from explorer.ui.kit.language import as_asked
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.page import Context, Page
from explorer.ui.kit.posing import pose
from explorer.ui.kit.typeset import Latex
from explorer.ui.kit.view import View
from explorer.ui.talks.captions import caption_parts
from explorer.ui.talks.framing import sweep_axes
from explorer.ui.talks.sweeps import progress_text
from explorer.ui.talks.talk import Scene

_CONTROLS = {"a", "button", "details", "h1", "input", "label", "select"}
_CHROME = {"aside", "bar", "buttons", "choice", "corner", "rail", "toggles"}
# Everything that is computed, and is not in a figure.
_ANSWERS = ("sentence", "footer", "readout", "side", "table", "code")


def staged(
    scene: Scene,
    page: Page[Any],
    view: View,
    context: Context,
    *,
    hidden: bool = False,
    draggable: bool = True,
) -> Block:
    """In the language and the symbol that the scene's link names, whatever the reader's are."""
    reader = current_language(), current_symbol()
    with as_asked(scene.link):
        block = _staged(scene, page, view, context, hidden, draggable)
        block["attrs"]["lang"] = current_language()
        return block if (current_language(), current_symbol()) == reader else _translated(block)


def _staged(
    scene: Scene, page: Page[Any], view: View, context: Context, hidden: bool, draggable: bool
) -> Block:
    withheld = "" if hidden else None
    told = tag(
        "p", "told", *caption_parts(scene.caption), data_testid="caption", data_withheld=withheld
    )
    title = tag("h2", "", *caption_parts(scene.title))
    if not scene.link:
        return box("scene words", tag("header", "", title), told, key="words")
    axes = sweep_axes(scene.link, scene.sweep.to, context) if scene.sweep else {}
    body = _pruned(page.draw(view, replace(context, held={**context.held, **(axes or {})})))
    if hidden:
        pose(body, scene.title)
    for block in walk(body):
        if "figure" in block:
            block["handles"] = [h | {"hint": None} for h in block["handles"] if draggable]
            block["click"] = block["click"] if draggable else None
        if hidden and any(has_class(block, name) for name in _ANSWERS):
            block["attrs"]["data-withheld"] = ""
    values = progress_text(page, view, scene.sweep.to, context) if scene.sweep else None
    preparing = axes is None and not any(has_class(block, "progress") for block in walk(body))
    return box(
        "scene",
        tag("header", "", title, tag("span", "values", values)),
        body,
        told,
        progress(tr("Preparing the sweep…"), None) if preparing else None,
    )


def _translated(part: Any) -> Any:
    """A copy of a tree whose messages are plain text in the current language and symbol."""
    if isinstance(part, dict):
        return {key: _translated(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [_translated(each) for each in part]
    if isinstance(part, Latex):
        return part.in_current_symbol()
    return translate(part) if isinstance(part, Message) else part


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
