"""The one layout of every page: a headline over large figures, with a rail of controls beside.

    page:  bar (heading, tabs)
           body:  display (exhibit, side, footer)  |  rail (controls, More, a note)
           exhibit:  headline, stage of pictures, a switch between them

On a small screen the exhibit stays in sight, and the rest scrolls under it or beside it. A phone
shows one picture at a time.
A scene, an export and a step of the course each take the parts that they need from this tree.
"""

from collections.abc import Iterator, Mapping, Sequence

from explorer.text import tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box, results, sentence, tag

TITLE = "Norm Ball Explorer"
_STOP = tag("button", "stop primary", tr("Stop"), type="button", data_stop="")
# The browser shows it once the user's own points have been replaced.
_UNDO = tag(
    "button", "", tr("Undo"), type="button", data_restore="", title=tr("Bring back your points")
)
_RESET = box("buttons", _UNDO, controls.button(tr("Reset"), "reset"))


def page(name: str, heading: str, body: Block, *bar: Child) -> Block:
    """`name` is a class for the page's own styles. `bar` holds its tabs, or its links."""
    return box(f"page one-screen {name}", box("bar", tag("h1", "", heading), *bar), body)


def front_page(body: Block, switch: Block) -> Block:
    """The page that a visitor meets first. It says what the explorer is, and where to start."""
    name = tag("span", "on-small-screens", TITLE)
    heading = tag("h1", "", name, " ", tr("See how regularization stops overfitting"))
    start = controls.link(tr("New to this? Start here"), "/learn?chapter=0", "button primary")
    return box("page one-screen home", box("bar", heading, switch, start), body)


def tabs(label: str, name: str, titles: Mapping[str, str], current: str) -> Block:
    return box("tabs", controls.choice(label, name, titles, current))


def body(shown: Block, rail: Block, accent: str | None = None) -> Block:
    """`shown` is a `display`, or `waiting` during slow work. `accent` colours the sliders."""
    return box("body", shown, rail, _STOP, style=accent and f"--accent: {accent}")


def display(
    headline: str,
    pictures: Sequence[Child],
    *footer: Child,
    arrangement: str = "",
    together: bool = False,
) -> Block:
    """The computed sentence, the pictures, and under them any formula or readout.

    Pictures stand in a row of equal columns, unless `arrangement` is "lead" (the first is wider),
    "grid" (two rows), "beside-two" (the first, beside the others in two rows) or "with-side" (the
    last is a narrow `side` of text or a table).

    A phone starts on the first picture, or on all of them if the point needs them `together`.
    """
    beside = next((each for each in pictures if _is_side(each)), None)
    stage = box(f"stage {arrangement}", *(each for each in pictures if each is not beside))
    exhibit = box("exhibit", sentence(headline), stage, figure_switch(stage, together=together))
    return results(exhibit, beside, box("footer", *footer))


def figure_switch(stage: Block, *, together: bool = False) -> Block | None:
    """A button for each of a stage's pictures, and one for all. Only a phone shows them."""
    parts = [part for part in stage["kids"] if part]
    names = [_called(part, number) for number, part in enumerate(parts, 1)]
    if len(parts) < 2 or not any(has_class(each, "picture") for each in walk(stage)):
        return None
    first = len(parts) if together else 0
    buttons = (
        tag("button", "", name, type="button", aria_pressed="true" if index == first else "false")
        | ({} if name else {"keep": True})
        for index, name in enumerate([*names, tr("Both") if len(parts) == 2 else tr("All")])
    )
    label, key = tr("Which figure to show"), f"{first} of {len(parts)}"
    return box("figure-switch buttons", *buttons, role="group", aria_label=label, key=key)


def _called(part: Block, number: int) -> Child:
    """None for a picture that is out of date, whose button keeps the name that it had."""
    for block in walk(part):
        if block.get("keep"):
            return None
        if name := block["kids"][0] if has_class(block, "key") else block.get("called"):
            return str(name)
    return tr("Figure {number}", number=number)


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
