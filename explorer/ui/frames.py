"""One request from a browser in, one frame out. Nothing is kept between them.

A request holds a page's link and what the user has done since. The reply holds the new link and
what to draw. So a restarted server, or a second route to it, carries on where the first stopped.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from explorer.plotting.theme import THEMES
from explorer.text import InputError, translate
from explorer.ui.kit.blocks import box
from explorer.ui.kit.controls import button
from explorer.ui.kit.host import File, Host
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.view import View
from explorer.ui.kit.wire import to_json
from explorer.ui.navigation import PAGES
from explorer.ui.pages.registry import full_link
from explorer.ui.talks.files import talk_file
from explorer.ui.talks.staging import staged
from explorer.ui.talks.sweeps import swept
from explorer.ui.talks.talk import Scene, new_talk

# The largest is a whole talk in a link, with another being opened.
LARGEST_REQUEST = 1024 * 1024
_UNREADABLE = (ValueError, msgspec.DecodeError, RecursionError)
TOO_EXTREME = "These values are too large or too small to draw with 64-bit floats."
UNEXPECTED = "This view could not be drawn. The server's log has the details."


@dataclass(frozen=True)
class Stage:
    """The scene of a talk that the page is being shown as."""

    scene: Scene
    hidden: bool


@dataclass(frozen=True)
class Request:
    id: int
    page: str
    link: str
    actions: Annotated[tuple[Action, ...], msgspec.Meta(max_length=32)] = ()
    theme: Literal["light", "dark"] = "light"
    moving: str = ""
    upload: str = ""
    stage: Stage | None = None
    # Asks for a file of the view, in place of a drawing.
    download: str | None = None
    # The formulas that the browser has already been sent.
    typeset: tuple[str, ...] = ()


def reply(message: str, host: Callable[[str], Host] = lambda token: Host()) -> str:
    """The JSON answer to a message. Whatever the message is, this does not raise.

    `host` gives the host for the visitor who has this upload's secret.
    """
    try:
        request = _read(message)
    except _UNREADABLE as error:
        return json.dumps({"refused": f"{error}."})
    return to_json({"id": request.id, **_frame(request, host(request.upload))}, request.typeset)


def is_portable_drag(message: str) -> bool:
    """Whether this is a step of a drag that any process could draw."""
    try:
        request = _read(message)
    except _UNREADABLE:
        return False
    return bool(request.moving) and request.download is None and PAGES[request.page].portable


def _read(message: str) -> Request:
    if len(message) > LARGEST_REQUEST:
        raise ValueError(f"A request holds at most {LARGEST_REQUEST} characters")
    request = msgspec.json.decode(message, type=Request)
    if request.page not in PAGES:
        raise ValueError("There is no such page")
    return request


@np.errstate(all="ignore")
def _frame(request: Request, host: Host) -> dict[str, Any]:
    page = PAGES[request.page]
    context = Context(THEMES[request.theme], request.moving, host)
    stage = request.stage
    notes: list[str] = []
    try:
        view, notes = page.open(request.link)
        if request.download is not None:
            return {
                "link": request.link,
                "notes": [],
                "file": _file(page, view, request.download, context),
            }
        for action in request.actions:
            try:
                if stage and action.name == "sweep":
                    sweep = stage.scene.sweep
                    view = swept(page, view, sweep.to, action.at or 0, context) if sweep else view
                else:
                    view = page.act(view, action, context)
            except InputError as error:
                notes.append(str(error))
        tree = (
            staged(stage.scene, page, view, context, hidden=stage.hidden)
            if stage
            else page.draw(view, context)
        )
        return {"link": page.link(view), "notes": notes, "tree": tree}
    except InputError as error:
        trouble = str(error)
    except ArithmeticError:
        trouble = TOO_EXTREME
    except Exception:
        logging.getLogger(__name__).exception("Could not draw /%s?%.2000s", page.path, request.link)
        trouble = UNEXPECTED
    if not stage and (request.actions or request.download is not None):
        return {"link": request.link, "notes": [trouble]}
    way_out = box("page", box("trouble", trouble, None if stage else button("Reset", "reset")))
    return {"link": request.link, "notes": notes, "tree": way_out}


def _file(page: Page[Any], view: View, which: str, context: Context) -> File | None:
    if which == "view":
        return talk_file(
            new_talk(translate(page.title), Scene(full_link(page, view))), "html", context
        )
    return page.file(view, which, context)
