"""The figures and controls that a step takes from a lesson's own drawing."""

from dataclasses import replace

from explorer.text import InputError, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, box
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.sliders import Slider
from explorer.ui.pages.learn.course import Excerpt

# An edited link can leave a lesson without the figure or the control that a step takes.
FOREIGN = tr("The link’s settings do not belong to this step.")


def excerpt_display(excerpt: Excerpt, tree: Block, *, headline: bool, readout: bool) -> Block:
    """The lesson's own stand-in is passed on while it is waiting, or has nothing to draw."""
    shown = next(block for block in walk(tree) if has_class(block, "pending"))
    pictures = {
        block["kids"][0]["attrs"]["data-figure"]: block
        for block in walk(shown)
        if has_class(block, "picture") and block["kids"]
    }
    if not pictures:
        return shown
    stale = [block for block in walk(shown) if has_class(block, "picture") and not block["kids"]]
    if len(set(excerpt.figures) - set(pictures)) > len(stale):
        raise InputError(FOREIGN)
    chosen = [
        _limited(pictures[name], excerpt) if name in pictures else stale.pop()
        for name in excerpt.figures
    ]
    if excerpt.headings:
        panels = (block["kids"] for block in walk(shown) if has_class(block, "panel"))
        above = {figure["kids"][0]["attrs"]["data-figure"]: line for line, figure in panels}
        chosen = [
            layout.panel(above[name]["kids"], picture) if name in above else picture
            for name, picture in zip(excerpt.figures, chosen, strict=True)
        ]
    said = next(block for block in walk(shown) if has_class(block, "sentence"))["kids"][0]
    readouts = [
        block
        for block in walk(shown)
        if has_class(block, "readout") and (headline if has_class(block, "numbers") else readout)
    ]
    # The browser asks again for as long as one of these is on the page.
    readouts += [block for block in walk(shown) if has_class(block, "progress")]
    arrangement = {3: "beside-two", 4: "grid"}.get(len(chosen), "")
    return layout.display(
        said if headline else "",
        chosen,
        *readouts,
        arrangement=arrangement,
        together=excerpt.together,
    )


def _limited(picture: Block, excerpt: Excerpt) -> Block:
    """A copy with only the handles that the step offers."""
    canvas, *rest = picture["kids"]
    click = canvas["click"]
    canvas = canvas | {
        "attrs": dict(canvas["attrs"]),
        "handles": [each for each in canvas["handles"] if each["name"].startswith(excerpt.handles)],
        "click": click if click and click.startswith(excerpt.handles) else None,
    }
    return picture | {"kids": [canvas, *rest]}


def excerpt_controls(excerpt: Excerpt, tree: Block, sliders: dict[str, Slider]) -> list[Block]:
    """Each is a slider, a group of buttons, or one button."""

    def control(name: str) -> Block:
        if name in sliders:
            return replace(sliders[name], fixed=None).block()
        for block in walk(tree):
            if name in (block["attrs"].get("data-control"), block["attrs"].get("data-name")):
                return box("buttons", block) if block["tag"] == "button" else block
        raise InputError(FOREIGN)

    return [control(name) for name in excerpt.controls]
