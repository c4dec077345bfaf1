"""A page with its answer hidden, for an audience or a student to predict it."""

from explorer.plotting.axes import Figure
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.layout import figure_switch, has_class, walk


def pose(body: Block, alt: str) -> None:
    """Leaves in each figure only the traces that pose its problem, and describes it as `alt`."""
    for block in walk(body):
        if "figure" in block:
            block["figure"], block["attrs"]["aria-label"] = _posed(block["figure"]), alt
    for exhibit in [block for block in walk(body) if has_class(block, "exhibit")]:
        stage = next(block for block in walk(exhibit) if has_class(block, "stage"))
        # A picture that is all answer would be an empty frame, so it waits with the answer.
        posing = [kid for kid in stage["kids"] if kid and any(f["data"] for f in figures(kid))]
        if 0 < len(posing) < len(stage["kids"]):
            stage["kids"] = posing
            exhibit["kids"] = [kid for kid in exhibit["kids"] if not _is_switch(kid)]
            exhibit["kids"].append(figure_switch(stage) or "")


def _is_switch(child: Block | str) -> bool:
    return isinstance(child, dict) and has_class(child, "figure-switch")


def figures(block: Block) -> list[Figure]:
    return [each["figure"] for each in walk(block) if "figure" in each]


def _posed(figure: Figure) -> Figure:
    layout = dict(figure["layout"])
    if "images" in layout:
        layout["images"] = [each for each in layout["images"] if each["name"] != "answer"]
    if "meta" in layout:
        layout["title"] = layout["title"] | {"text": layout["meta"]["posed_title"]}
    return {"data": [each for each in figure["data"] if "meta" in each], "layout": layout}
