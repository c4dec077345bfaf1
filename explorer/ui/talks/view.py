"""The talks page's view, and the edits that can be made to the user's talk."""

from dataclasses import dataclass, replace
from typing import Any, Self

from msgspec import structs

from explorer.text import InputError, tr
from explorer.ui.kit.fields import Choice, Number, Numbers, Text
from explorer.ui.kit.language import in_current_language
from explorer.ui.kit.page import Context
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.registry import full_link, normalized, parse_link
from explorer.ui.talks.sweeps import check_sweep, numeric_settings, somewhere_else
from explorer.ui.talks.talk import (
    BUILT_IN,
    MOST_SCENES,
    Scene,
    Sweep,
    Talk,
    new_talk,
    read_talk,
    tour,
    write_talk,
)

_SECONDS = Number(1, 60)


@dataclass(frozen=True)
class TalksView(View):
    talk: str = setting("tour", Choice((*BUILT_IN, "yours")))
    scene: int = setting(1, Number(1, MOST_SCENES, whole=True))
    # The user's talk file. The browser keeps it in its own storage, and not in the address.
    own: str = setting("", Text())

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        return replace(view, scene=1) if name == "talk" else view

    @property
    def yours(self) -> Talk:
        return read_talk(self.own) if self.own else new_talk(tr("My talk"))

    @property
    def shown(self) -> Talk:
        return tour(self.talk) if self.talk in BUILT_IN else self.yours

    @property
    def place(self) -> int:
        return min(self.scene, len(self.shown.scenes)) - 1

    def holding(self, text: str, scene: int = 1) -> Self:
        """Checked as a file is, so that whatever is saved can be opened."""
        written = write_talk(read_talk(text))
        read_talk(written)
        return replace(self, talk="yours", own=written, scene=max(scene, 1))

    def with_scenes(self, scenes: list[Scene], chosen: int) -> Self:
        return self.holding(
            write_talk(structs.replace(self.yours, scenes=tuple(scenes))), chosen + 1
        )

    def edited(self, name: str, text: str, context: Context) -> Self | None:
        """The view after an edit, or None if `name` is not one."""
        match name:
            case "open":
                return self.holding(text)
            case "reset":
                return replace(self, scene=1)
            case "new":
                return replace(self, own="", scene=1)
            case "name":
                return self.holding(write_talk(structs.replace(self.yours, title=text)), self.scene)
            case "copy":
                copied = (self.shown if self.talk in BUILT_IN else tour()).scenes
                return self.with_scenes([*self.yours.scenes, *copied], len(self.yours.scenes))
            case "words":
                scenes, place = list(self.yours.scenes), min(self.scene, len(self.yours.scenes))
                scenes.insert(place, Scene(title=tr("A title")))
                return self.with_scenes(scenes, place)
            case "add":
                page, view = parse_link(text)
                link = in_current_language(full_link(page, page.lasting(view)))
                added = Scene(link, page.heading(view))
                return self.with_scenes([*self.yours.scenes, added], len(self.yours.scenes))
        if self.talk != "yours" or name in self.kinds() or not self.yours.scenes:
            return None
        scenes, place = list(self.yours.scenes), self.place
        if name == "delete":
            del scenes[place]
        elif name == "move":
            scene = scenes.pop(place)
            place = min(max(place + (1 if text == "down" else -1), 0), len(scenes))
            scenes.insert(place, scene)
        else:
            scenes[place] = structs.replace(
                scenes[place], **_change(scenes[place], name, text, context)
            )
        return self.with_scenes(scenes, place)


def _change(scene: Scene, name: str, text: str, context: Context) -> dict[str, Any]:
    page, view = parse_link(scene.link)
    sweep = scene.sweep
    match name:
        case "title" | "caption" | "notes":
            return {name: text}
        case "link":
            return {"link": normalized(text)} if text.strip() else {"link": "", "sweep": None}
        case "hide":
            return {"hide_answer": bool(text)}
        case "swept" if not text:
            return {"sweep": None}
        case "swept" if set(text.split(",")) <= numeric_settings(view).keys():
            ends = (
                f"{key}={somewhere_else(page, view, key, context):.4g}" for key in text.split(",")
            )
            return {"sweep": Sweep("&".join(ends).replace("e+", "e"))}
        case "to" if sweep:
            keys = list(check_sweep(view, sweep.to))
            kind = Number() if len(keys) == 1 else Numbers(Number(), len(keys), len(keys))
            ends_typed = kind.write(kind.checked(tr("The sweep’s end"), text)).split(",")
            to = "&".join(f"{key}={end}" for key, end in zip(keys, ends_typed, strict=True))
            return {"sweep": Sweep(to, sweep.seconds)}
        case "seconds" if sweep:
            return {"sweep": Sweep(sweep.to, _SECONDS.checked(tr("The sweep’s length"), text))}
    raise InputError(tr("A scene has no such field."))
