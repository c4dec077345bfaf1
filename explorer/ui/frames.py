"""One request from a browser in, one frame out. Nothing is kept between them.

A request holds a page's link and what the user has done since. The reply holds the new link and
what to draw. So a restarted server, or a second route to it, carries on where the first stopped.
"""

import json
import logging
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from explorer.plotting.theme import THEMES
from explorer.ui.blocks import aside, box
from explorer.ui.controls import button
from explorer.ui.page import Action, Context
from explorer.ui.site import PAGES
from explorer.ui.view import BadInput
from explorer.ui.wire import to_json

LARGEST_REQUEST = 128 * 1024
TOO_EXTREME = "These values are too large or too small to draw with 64-bit floats."
UNEXPECTED = "This view could not be drawn. The server's log has the details."


@dataclass(frozen=True)
class Request:
    id: int
    page: str
    link: str
    actions: Annotated[tuple[Action, ...], msgspec.Meta(max_length=32)] = ()
    theme: Literal["light", "dark"] = "light"
    moving: str = ""
    upload: str = ""
    # The formulas that the browser has already been sent.
    typeset: tuple[str, ...] = ()


def reply(message: str, *, patient: bool = False) -> str:
    """The JSON answer to a message. Whatever the message is, this does not raise."""
    try:
        if len(message) > LARGEST_REQUEST:
            raise ValueError(f"A request holds at most {LARGEST_REQUEST} characters")
        request = msgspec.json.decode(message, type=Request)
        if request.page not in PAGES:
            raise ValueError("There is no such page")
    except (ValueError, RecursionError) as error:
        return json.dumps({"refused": f"{error}."})
    return to_json({"id": request.id, **_frame(request, patient)}, request.typeset)


@np.errstate(all="ignore")
def _frame(request: Request, patient: bool) -> dict[str, Any]:
    page, context = (
        PAGES[request.page],
        Context(THEMES[request.theme], request.moving, patient, request.upload),
    )
    notes: list[str] = []
    files = []
    try:
        view, notes = page.open(request.link)
        for action in request.actions:
            try:
                if action.name == "download":
                    files.append(page.file(view, action.text or "", context))
                else:
                    view = page.act(view, action, context)
            except BadInput as error:
                notes.append(str(error))
        return {
            "link": page.link(view),
            "notes": notes,
            "files": files,
            "tree": page.draw(view, context),
        }
    except ArithmeticError:
        trouble = TOO_EXTREME
    except Exception:
        logging.getLogger(__name__).exception("Could not draw %r", request)
        trouble = UNEXPECTED
    if request.actions:
        return {"link": request.link, "notes": [trouble]}
    way_out = box("page", aside(trouble), box("buttons", button("Reset", "reset")))
    return {"link": request.link, "notes": notes, "tree": way_out}
