"""The talk file: JSON, with a version. Every later release must open what this one writes."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from explorer.text import (
    InputError,
    current_language,
    format_list,
    in_language,
    tr,
    translate,
    truncate,
)
from explorer.text.symbols import SYMBOLS, current_symbol, in_symbol
from explorer.ui.kit.language import in_current_language, language_of, with_language, with_symbol
from explorer.ui.pages.registry import normalized, parse_link
from explorer.ui.talks.captions import literal
from explorer.ui.talks.sweeps import check_sweep

FORMAT, VERSION = "normball-talk", 2
LARGEST_TALK = 200_000
MOST_SCENES = 100
LONGEST = {"title": 100, "caption": 600, "notes": 5000, "link": 20_000, "to": 200}
# The talks that come with the explorer, each in a file of that name.
BUILT_IN = {"tour": tr("The tour"), "learning": tr("Machine learning")}
TOUR_WORDS = ("title", "caption", "notes")


class Sweep(Struct, frozen=True):
    """`to` holds the settings at the sweep's end, as a link does. It starts at the scene's view."""

    to: str
    seconds: float = 6.0


class Scene(Struct, frozen=True, omit_defaults=True):
    """With no link, it is its title and its caption alone."""

    link: str = ""
    title: str = ""
    caption: str = ""
    notes: str = ""
    sweep: Sweep | None = None
    hide_answer: bool = False


class Talk(Struct, frozen=True):
    format: str
    version: int
    title: str
    scenes: tuple[Scene, ...]


def new_talk(title: str, *scenes: Scene) -> Talk:
    return Talk(FORMAT, VERSION, title, scenes)


@lru_cache(maxsize=32)
def read_talk(text: str) -> Talk:
    """Refuses anything that could not be shown, naming the scene and the field."""
    if len(text.encode()) > LARGEST_TALK:
        limit = LARGEST_TALK // 1000
        raise InputError(tr("The talk is larger than the limit of {limit} kB.", limit=limit))
    try:
        given = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise InputError(tr("This is not a talk file, or it is damaged: it is not JSON.")) from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise InputError(tr("This is not a talk file: its format is not “{name}”.", name=FORMAT))
    version = given.get("version")
    if type(version) is not int or version < 1:
        raise InputError(tr("The talk’s version must be a whole number, from 1 up."))
    if version > VERSION:
        newer = tr(
            "The talk’s version is {version}, and this release opens up to {newest}. "
            "Upgrade Norm Ball Explorer to open it.",
            version=version,
            newest=VERSION,
        )
        raise InputError(newer)
    # It stands for a `symbol` in each scene's link, which is how it is kept.
    symbol = given.pop("symbol", None)
    if symbol not in (None, *SYMBOLS):
        known = tr("It must be one of {options}.", options=", ".join(SYMBOLS))
        raise _fault(tr("The talk"), "symbol", known)
    _check(given, Talk, tr("The talk"))
    for number, scene in enumerate(given["scenes"], 1):
        _check_scene(scene, tr("Scene {number}", number=number), version)
    talk = msgspec.convert(given, Talk)
    scenes = (_migrated(scene, version) for scene in talk.scenes)
    return talk_with_symbol(new_talk(talk.title, *scenes), symbol)


def talk_with_symbol(talk: Talk, symbol: str | None) -> Talk:
    """Each scene that names no symbol is given this one."""
    scenes = (
        msgspec.structs.replace(scene, link=with_symbol(scene.link, symbol))
        for scene in talk.scenes
    )
    return new_talk(talk.title, *scenes)


def _migrated(scene: Scene, version: int) -> Scene:
    """In version 1, an empty link was the home page's, and a dollar sign was only that."""
    if version > 1:
        return scene
    return msgspec.structs.replace(scene, link=scene.link or "/", caption=literal(scene.caption))


def write_talk(talk: Talk) -> str:
    """A title that a page made is written in the user's language."""
    return msgspec.json.format(msgspec.json.encode(talk, enc_hook=translate)).decode() + "\n"


@lru_cache(maxsize=32)
def with_full_links(talk: Talk) -> Talk:
    """Each link as its page writes it, which leaves a browser no other form to read."""
    scenes = (
        msgspec.structs.replace(scene, link=scene.link and normalized(scene.link))
        for scene in talk.scenes
    )
    return new_talk(talk.title, *scenes)


def talk_language(talk: Talk) -> str:
    """That of a file's own buttons: the first that a scene asks for, or the current one."""
    asked = (language_of(scene.link) for scene in talk.scenes)
    return next(filter(None, asked), current_language())


def with_languages(talk: Talk) -> Talk:
    """Each scene that names no language is given the current one, as the presenter would."""
    scenes = (
        msgspec.structs.replace(scene, link=with_language(scene.link, current_language()))
        if scene.link and not language_of(scene.link)
        else scene
        for scene in with_full_links(talk).scenes
    )
    return new_talk(talk.title, *scenes)


def tour(name: str = "tour") -> Talk:
    """A built-in talk, in the current language. Like any talk, it then holds plain text."""
    return _tour(name, current_language(), current_symbol())


@cache
def _tour(name: str, language: str, symbol: str) -> Talk:
    talk = read_talk(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    with in_language(language), in_symbol(symbol):
        scenes = [
            msgspec.structs.replace(
                scene,
                link=scene.link and in_current_language(scene.link),
                **{key: translate(tr(text)) for key in TOUR_WORDS if (text := getattr(scene, key))},
            )
            for scene in talk.scenes
        ]
        return new_talk(translate(tr(talk.title)), *scenes)


def _check_scene(scene: Any, place: str, version: int) -> None:
    _check(scene, Scene, place)
    if version == 1 and "link" not in scene:
        raise _fault(place, "link", tr("It is missing."))
    if version > 1 and not scene.get("link"):
        if scene.get("sweep"):
            raise _fault(place, "sweep", tr("A scene with no link has nothing to sweep."))
        return
    field = "link"
    try:
        _, view = parse_link(scene["link"])
        field = "sweep"
        if isinstance(sweep := scene.get("sweep"), dict) and isinstance(sweep.get("to"), str):
            check_sweep(view, sweep["to"])
    except InputError as error:
        raise _fault(place, field, str(error)) from None
    if sweep is not None:
        _check(sweep, Sweep, place, "sweep.")


def _check(given: Any, kind: type[Struct], place: str, prefix: str = "") -> None:
    """That an object has the fields of its kind and no others, each within its limit."""
    if not isinstance(given, dict):
        raise InputError(tr("{place} must be an object, with fields in braces.", place=place))
    for field in msgspec.structs.fields(kind):
        if field.required and field.name not in given:
            raise _fault(place, prefix + field.name, tr("It is missing."))
    for name, value in given.items():
        if name not in kind.__struct_fields__:
            known = format_list(kind.__struct_fields__)
            unknown = tr("There is no such field. The fields are {known}.", known=known)
            raise _fault(place, prefix + truncate(name, 40), unknown)
        if problem := _problem(name, value):
            raise _fault(place, prefix + name, problem)


def _problem(name: str, value: Any) -> str | None:
    if name in LONGEST and not isinstance(value, str):
        return tr("It must be text, in quotation marks.")
    if name in LONGEST and len(value) > LONGEST[name]:
        length, limit = f"{len(value):,}", f"{LONGEST[name]:,}"
        return tr(
            "It has {length} characters, and the limit is {limit}.", length=length, limit=limit
        )
    if name == "scenes" and not isinstance(value, list):
        return tr("It must be a list, in square brackets.")
    if name == "scenes" and len(value) > MOST_SCENES:
        return tr("A talk holds at most {limit} scenes.", limit=MOST_SCENES)
    if name == "seconds" and not (type(value) in (int, float) and 1 <= value <= 60):
        return tr("It must be a number from 1 to 60.")
    if name == "hide_answer" and not isinstance(value, bool):
        return tr("It must be true or false.")
    if name == "sweep" and not isinstance(value, dict | None):
        return tr("It must be an object, with fields in braces.")
    return None


def _fault(place: str, field: str, problem: str) -> InputError:
    return InputError(tr("{place}, {field}: {problem}", place=place, field=field, problem=problem))
