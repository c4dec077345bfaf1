"""The talk file: JSON, with a version. Every later release must open what this one writes."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from explorer.text import InputError
from explorer.ui.pages.registry import parse_link
from explorer.ui.talks.sweeps import check_sweep

VERSION = 1
LARGEST_TALK = 200_000
MOST_SCENES = 100
LONGEST = {"title": 100, "caption": 300, "notes": 5000}


class Sweep(Struct, frozen=True, forbid_unknown_fields=True):
    """`to` holds the settings at the sweep's end, as a link does. It starts at the scene's view."""

    to: Annotated[str, Meta(max_length=200)]
    seconds: Annotated[float, Meta(ge=1, le=60)] = 6.0


class Scene(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    link: Annotated[str, Meta(max_length=20_000)]
    title: Annotated[str, Meta(max_length=LONGEST["title"])] = ""
    caption: Annotated[str, Meta(max_length=LONGEST["caption"])] = ""
    notes: Annotated[str, Meta(max_length=LONGEST["notes"])] = ""
    sweep: Sweep | None = None
    hide_answer: bool = False


class _Heading(Struct, frozen=True):
    format: Literal["normball-talk"]
    version: Annotated[int, Meta(ge=1)]


class Talk(_Heading, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(max_length=LONGEST["title"])]
    scenes: Annotated[tuple[Scene, ...], Meta(max_length=MOST_SCENES)]


def new_talk(title: str, *scenes: Scene) -> Talk:
    return Talk("normball-talk", VERSION, title, scenes)


@lru_cache(maxsize=32)
def read_talk(text: str) -> Talk:
    """Refuses anything that could not be shown, naming the scene and the field."""
    if len(text.encode()) > LARGEST_TALK:
        raise InputError(f"The talk is larger than the limit of {LARGEST_TALK // 1000} kB.")
    try:
        version = msgspec.json.decode(text, type=_Heading).version
        if version > VERSION:
            raise InputError(
                f"The talk's version is {version}, and this release opens up to {VERSION}. "
                "Upgrade Norm Ball Explorer to open it."
            )
        talk = msgspec.json.decode(text, type=Talk)
    except msgspec.ValidationError as error:
        raise InputError(_located(str(error))) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"This is not a talk file, or it is damaged: {error}.") from None
    for number, scene in enumerate(talk.scenes, 1):
        field = "link"
        try:
            _, view = parse_link(scene.link)
            field = "sweep"
            if scene.sweep:
                check_sweep(view, scene.sweep.to)
        except InputError as error:
            raise InputError(f"Scene {number}, {field}: {error}") from None
    return talk


def write_talk(talk: Talk) -> str:
    return msgspec.json.format(msgspec.json.encode(talk)).decode() + "\n"


@cache
def tour() -> Talk:
    return read_talk(Path(__file__).with_name("tour.json").read_text(encoding="utf-8"))


def _located(message: str) -> str:
    """From msgspec's "… - at `$.scenes[2].title`" to "Scene 3, title: …"."""
    problem, _, path = message.partition(" - at `$.")
    if found := re.fullmatch(r"scenes\[(\d+)\]\.?(.*)`", path):
        place = ", ".join(filter(None, (f"Scene {int(found[1]) + 1}", found[2])))
    else:
        place = f"The talk's {path[:-1]}" if path else "This is not a whole talk file"
    return f"{place}: {problem[:200]}."
