"""A page with its answer hidden, for an audience or a student to predict it."""

from explorer.plotting.axes import Figure
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.layout import figure_switch, has_class, walk


def pose(body: Block, alt: str, *, clues: bool = False) -> None:
    """Leaves in each figure only the traces that pose its problem, and describes it as `alt`.

    An exercise also keeps the `clues` that it is solved from.
    """
    kept = ("given", "clue") if clues else ("given",)
    for block in walk(body):
        if "figure" in block:
            block["figure"], block["attrs"]["aria-label"] = _posed(block["figure"], kept), alt
        if has_class(block, "heading"):
            # A shrinkage function's formula says what its curve would.
            block["kids"] = [kid for kid in block["kids"] if not _is(kid, "answer")]
    for exhibit in [block for block in walk(body) if has_class(block, "exhibit")]:
        stage = next(block for block in walk(exhibit) if has_class(block, "stage"))
        # A picture that is all answer would be an empty frame, so it waits with the answer.
        posing = [kid for kid in stage["kids"] if kid and any(f["data"] for f in figures(kid))]
        if 0 < len(posing) < sum(map(bool, stage["kids"])):
            stage["kids"] = posing
            exhibit["kids"] = [
                (figure_switch(stage) or "") if _is(kid, "figure-switch") else kid
                for kid in exhibit["kids"]
            ]


def _is(child: Block | str, name: str) -> bool:
    return isinstance(child, dict) and has_class(child, name)


def figures(block: Block) -> list[Figure]:
    return [each["figure"] for each in walk(block) if "figure" in each]


def _posed(figure: Figure, kept: tuple[str, ...]) -> Figure:
    layout = dict(figure["layout"])
    if "images" in layout:
        layout["images"] = [each for each in layout["images"] if each["name"] != "answer"]
    if "meta" in layout:
        layout["title"] = layout["title"] | {"text": layout["meta"]["posed_title"]}
    return {"data": [each for each in figure["data"] if each.get("meta") in kept], "layout": layout}
