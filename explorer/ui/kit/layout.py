"""The one layout of every page: a headline over large figures, with a rail of controls beside.

    page:  bar (heading, tabs)
           body:  display (exhibit, side, footer)  |  rail (controls, More, a note)
           exhibit:  headline, stage of pictures

On a small screen the exhibit stays in sight, and the rest scrolls under it or beside it.
A scene, an export and a step of the course each take the parts that they need from this tree.
"""

from collections.abc import Iterator, Mapping, Sequence

from explorer.text import tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box, results, sentence, tag

_STOP = tag("button", "stop primary", tr("Stop"), type="button", data_stop="")
_RESET = box("buttons", controls.button(tr("Reset"), "reset"))


def page(name: str, heading: str, body: Block, *bar: Child) -> Block:
    """`name` is a class for the page's own styles. `bar` holds its tabs, or its links."""
    return box(f"page one-screen {name}", box("bar", tag("h1", "", heading), *bar), body)


def tabs(label: str, name: str, titles: Mapping[str, str], current: str) -> Block:
    return box("tabs", controls.choice(label, name, titles, current))


def body(shown: Block, rail: Block, accent: str | None = None) -> Block:
    """`shown` is a `display`, or `waiting` during slow work. `accent` colours the sliders."""
    return box("body", shown, rail, _STOP, style=accent and f"--accent: {accent}")


def display(
    headline: str, pictures: Sequence[Child], *footer: Child, arrangement: str = ""
) -> Block:
    """The computed sentence, the pictures, and under them any formula or readout.

    Pictures stand in a row of equal columns, unless `arrangement` is "lead" (the first is wider),
    "grid" (two rows), "beside-two" (the first, beside the others in two rows), "two-beside" (the
    last, likewise) or "with-side" (the last is a narrow `side` of text or a table).
    """
    beside = next((each for each in pictures if _is_side(each)), None)
    stage = box(f"stage {arrangement}", *(each for each in pictures if each is not beside))
    return results(box("exhibit", sentence(headline), stage), beside, box("footer", *footer))


def _is_side(child: Child) -> bool:
    return isinstance(child, dict) and has_class(child, "side")


def panel(heading: Sequence[Child], picture: Block) -> Block:
    """A picture under a line that may hold a formula or a switch."""
    return box("panel", box("heading", *heading), picture)


def side(*children: Child) -> Block:
    return box("side", *children)


def rail(*main: Child, more: Sequence[Child] = (), note: Child = None) -> Block:
    """The controls that matter, the rare ones folded away, and a few words on what is shown."""
    folded = controls.fold(tr("More"), *more) if any(more) else None
    return box("rail", *main, box("rail-end", folded, _RESET, key="end"), note)


def walk(block: Block) -> Iterator[Block]:
    """A block and every block inside it."""
    yield block
    for child in block["kids"]:
        if not isinstance(child, str):
            yield from walk(child)


def has_class(block: Block, name: str) -> bool:
    return name in block["attrs"].get("class", "").split()
