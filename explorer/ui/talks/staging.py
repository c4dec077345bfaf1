"""A scene on the screen: its page without the controls, between a title and a caption."""

from collections.abc import Iterator
from typing import Any

from explorer.plotting.axes import Figure
from explorer.ui.kit.blocks import Block, box, tag
from explorer.ui.kit.page import Context, Page
from explorer.ui.kit.view import View
from explorer.ui.talks.sweeps import progress_text
from explorer.ui.talks.talk import Scene

_CONTROLS = {"a", "button", "details", "h1", "input", "label", "select"}
_CHROME = {"aside", "buttons", "choice", "slider", "sliders", "strength", "toggles", "tools"}
# While the audience predicts, they see the traces that pose the problem, and no others.
_GIVEN = {"ball", "identity", "inner ellipses", "moved", "ols", "others", "penalty", "probe"}
_GIVEN |= {"likelihood", "point", "rail", "truth", "z"}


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
    for block in blocks(body):
        if "figure" in block and hidden:
            block["figure"], block["attrs"]["aria-label"] = _posed(block["figure"]), scene.title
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


def blocks(block: Block) -> Iterator[Block]:
    yield block
    for child in block["kids"]:
        if not isinstance(child, str):
            yield from blocks(child)


def figures(block: Block) -> list[Figure]:
    return [each["figure"] for each in blocks(block) if "figure" in each]


def _pruned(block: Block) -> Block:
    """A copy without controls, and without the boxes that held nothing else."""
    kids: list[Block | str] = []
    for child in block["kids"]:
        if isinstance(child, str):
            kids.append(child)
        elif child["tag"] not in _CONTROLS and not _CHROME & {
            *child["attrs"].get("class", "").split()
        }:
            copy = _pruned(child)
            if any(copy["kids"]) or not child["kids"] or child["tag"] != "div":
                kids.append(copy)
    return block | {"attrs": dict(block["attrs"]), "kids": kids}


def _posed(figure: Figure) -> Figure:
    data = [t for t in figure["data"] if t["name"] in _GIVEN or t.get("text") == ["OLS"]]
    layout = dict(figure["layout"])
    if "title" in layout:
        # What follows a colon in a title is a result.
        layout["title"] = layout["title"] | {"text": layout["title"]["text"].partition(":")[0]}
    return {"data": data, "layout": layout}
