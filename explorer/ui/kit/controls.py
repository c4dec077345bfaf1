"""Buttons, menus and text boxes. Each names the action that the browser sends back."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache

from explorer.plotting.theme import Style
from explorer.text import tr
from explorer.ui.kit.blocks import Block, Child, box, tag

LAYOUTS = {"apart": tr("Side by side"), "overlaid": tr("Overlaid")}


def keyed(style: Style, text: str | None = None) -> Block:
    """A method's name, or other text, after a dot of its colour."""
    return tag(
        "span", "key", style.label if text is None else text, style=f"--colour: {style.colour}"
    )


def button(label: Child, name: str, text: str = "", classes: str = "", **attrs: object) -> Block:
    """Pressing it sends `text` for `name`: a setting, or one of the page's own actions."""
    return tag("button", classes, label, type="button", data_name=name, data_text=text, **attrs)


def choice(
    label: str,
    name: str,
    options: Mapping[str, str],
    current: str | None,
    colours: Mapping[str, str] | None = None,
) -> Block:
    buttons = (
        chip(title, name, text, text == current, colours and colours[text])
        for text, title in options.items()
    )
    return box("choice", *buttons, role="group", aria_label=label, data_control=name)


def toggles(
    label: str,
    name: str,
    options: Mapping[str, str],
    current: Iterable[str],
    colours: Mapping[str, str] | None = None,
) -> Block:
    """One switch for each member of a `Choices` setting."""
    on = set(current)
    buttons = (
        chip(title, name, ",".join(sorted(on ^ {text})), text in on, colours and colours[text])
        for text, title in options.items()
    )
    return box("toggles", *buttons, role="group", aria_label=label, data_control=name)


@lru_cache(maxsize=256)
def chip(title: str, name: str, text: str, pressed: bool, colour: Hashable = None) -> Block:
    return button(
        title,
        name,
        text,
        "coloured" if colour else "",
        aria_pressed="true" if pressed else "false",
        style=f"--colour: {colour}" if colour else None,
    )


def menu(label: str, *items: Child, classes: str = "") -> Block:
    parts = tag("summary", "", label), box("sheet", *items)
    return tag("details", f"menu {classes}", *parts, key=f"menu {classes}")


def fold(label: str, *items: Child) -> Block:
    """Rare controls, which open in place."""
    return tag("details", "fold", tag("summary", "", label), box("folded", *items))


def titled(title: str, control: Block) -> Block:
    """A group of buttons under its name."""
    name = control["attrs"].get("data-control")
    return box("titled", tag("span", "", title, aria_hidden="true"), control, data_control=name)


@lru_cache(maxsize=64)
def link(label: str, address: str, classes: str = "button") -> Block:
    """Goes to a page of the explorer. `address` starts with its path, as in /proof?step=2."""
    return tag("a", classes, label, href=f".{address}", data_page="")


@lru_cache(maxsize=64)
def play(label: str, name: str, start: float = 0, end: float = 1, seconds: float = 6) -> Block:
    """Sweeps a slider between two positions, and then returns to the view it started from."""
    sweep = f"{start} {end} {seconds}"
    return tag("button", "sweep", label, type="button", data_name=name, data_play=sweep)


def text_box(label: str, name: str, text: str, classes: str = "", **attrs: object) -> Block:
    return tag(
        "input",
        f"value {classes}",
        type="text",
        value=text,
        key=name,
        data_name=name,
        aria_label=label,
        autocomplete="off",
        spellcheck="false",
        **attrs,
    )


def submitted_box(label: str, name: str, text: str, classes: str = "", **attrs: object) -> Block:
    """What is typed is sent by Enter, or by a button with `data_takes`, and not by leaving it."""
    return text_box(label, name, text, classes, data_draft="", data_submit="", **attrs)


def labelled(label: str, control: Block) -> Block:
    return tag(
        "label",
        "labelled",
        tag("span", "", label),
        control,
        data_control=control["attrs"].get("data-name"),
    )


def select(label: str, name: str, options: Mapping[str, str], current: str) -> Block:
    items = (tag("option", "", title, value=text) for text, title in options.items())
    return labelled(label, tag("select", "", *items, data_name=name, value=current))


def file_button(
    label: str, name: str, limit: int, *, chosen: bool = False, **attrs: object
) -> Block:
    """The file is uploaded, and then its name is sent for `name`. `limit` is in bytes."""
    picker = tag("input", "", type="file", data_name=name, data_limit=limit, **attrs)
    return tag("label", "button file chosen" if chosen else "button file", label, picker)
