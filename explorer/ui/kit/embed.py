"""`bare=1`: a page's figures and only the controls that `controls` names, to fill a frame."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from urllib.parse import urlencode

from explorer.text import format_list, tr, truncate
from explorer.ui.kit.blocks import Block, box
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.view import settings_in

_NAMES = ("bare", "controls")
_STAND_INS = ("table", "trouble", "reference")


@dataclass(frozen=True)
class Embed:
    controls: tuple[str, ...]

    def link(self) -> str:
        named = {"controls": ",".join(self.controls)} if self.controls else {}
        return urlencode({"bare": 1} | named, safe=",")


def split_embed(link: str) -> tuple[str, Embed | None]:
    """The link without the settings of an embed, and the embed that they ask for."""
    if not any(name in link for name in _NAMES):
        return link, None
    pairs = settings_in(link)
    given = dict(pairs)
    rest = urlencode([pair for pair in pairs if pair[0] not in _NAMES], safe=",")
    if given.get("bare", "0").lower() in ("", "0", "false", "off"):
        return rest, None
    return rest, Embed(tuple(dict.fromkeys(given.get("controls", "").replace(",", " ").split())))


def embedded(page: Block, embed: Embed, sliders: Mapping[str, Block]) -> tuple[Block, list[str]]:
    """What is shown of a page's tree, and a note if it has no control of some name."""
    blocks = list(walk(page))
    controls = dict(sliders)
    for block in reversed(blocks):
        if "data-control" in block["attrs"]:
            controls[block["attrs"]["data-control"]] = block
    question = _question(blocks)
    offered = {block["attrs"].get("data-control") for block in walk(question)} if question else ()
    named = [controls[name] for name in embed.controls if name in controls and name not in offered]
    notes = [
        tr(
            "This view has no control “{name}”. It has {known}.",
            name=truncate(name, 40),
            known=format_list(sorted(controls), most=20),
        )
        for name in embed.controls
        if name not in controls
    ]
    progress = next((block for block in blocks if has_class(block, "progress")), None)
    waits = any(block.get("keep") for block in blocks)
    drawn = box("drawn") | {"keep": True} if waits else _drawn(blocks)
    style = next((each["attrs"].get("style") for each in blocks if has_class(each, "body")), None)
    shown = box("shown", drawn, progress, question)
    return box("page embed", shown, box("named", *named), style=style), notes


def _question(blocks: list[Block]) -> Block | None:
    """The rail of an exercise, without the way on to the rest of the course."""
    rail = next((block for block in blocks if has_class(block, "rail")), None)
    if not (rail and any(has_class(block, "verdict") for block in walk(rail))):
        return None
    kept = (kid for kid in rail["kids"] if isinstance(kid, str) or not has_class(kid, "moving-on"))
    return rail | {"kids": list(kept)}


def _drawn(blocks: list[Block]) -> Block:
    """The figures, or where there are none, the table, trouble or glossary in their place."""
    stages = [block for block in blocks if has_class(block, "stage")]
    parts = [kid for stage in stages for kid in stage["kids"] if isinstance(kid, dict)]
    shown = [_plain(part) for part in parts if any("figure" in each for each in walk(part))]
    shown = shown or [b for b in blocks if any(has_class(b, name) for name in _STAND_INS)]
    readout = next((block for block in blocks if has_class(block, "readout")), None)
    rows = 1 if len(shown) <= 3 else 2
    grid = f"--columns: {max(ceil(len(shown) / rows), 1)}; --upright-columns: {rows}"
    return box("drawn", box("figures", *shown, style=grid), readout)


def _plain(block: Block) -> Block:
    """A copy without buttons."""
    kids = (
        kid if isinstance(kid, str) else _plain(kid)
        for kid in block["kids"]
        if isinstance(kid, str) or kid["tag"] not in ("button", "details", "label")
    )
    return block | {"kids": list(kids)}
