"""One request from a browser in, one frame out. Nothing is kept between them.

A request holds a page's link and what the user has done since. The reply holds the new link and
what to draw. So a restarted server, or a second route to it, carries on where the first stopped.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from explorer.plotting.axes import Window
from explorer.plotting.theme import THEMES
from explorer.text import LANGUAGES, InputError, tr
from explorer.ui import paper
from explorer.ui.kit.blocks import box
from explorer.ui.kit.controls import button
from explorer.ui.kit.embed import embedded, split_embed
from explorer.ui.kit.host import File, Host
from explorer.ui.kit.language import as_asked, language_notes, read_like
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.view import View
from explorer.ui.kit.wire import to_json
from explorer.ui.navigation import PAGES
from explorer.ui.pages.registry import full_link
from explorer.ui.pages.shared.older_links import upgraded
from explorer.ui.paper.contents import Contents
from explorer.ui.talks.files import talk_file
from explorer.ui.talks.staging import staged
from explorer.ui.talks.sweeps import swept
from explorer.ui.talks.talk import Scene, new_talk

# The largest is a whole talk in a link, with another being opened.
LARGEST_REQUEST = 1024 * 1024
UNEXPECTED = tr("A fault in the explorer kept this view from being drawn. Its log has the details.")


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
    # The reader's. A `lang` or a `symbol` in the link overrules them.
    language: str = "en"
    symbol: Literal["beta", "w", "theta"] = "beta"
    moving: str = ""
    # The `axes` of the frames on the screen, which hold still while something is moving.
    axes: dict[str, Window] = field(default_factory=dict)
    # The secrets of the visitor's uploads, separated by spaces.
    upload: Annotated[str, msgspec.Meta(max_length=4000)] = ""
    stage: Stage | None = None
    # Asks for a file of the view, in place of a drawing.
    download: str | None = None
    # Asks for the view's figures as a file, with what else can be chosen.
    saving: paper.Choices | None = None
    # The formulas that the browser has already been sent.
    typeset: tuple[str, ...] = ()


def reply(message: str, host: Callable[[str], Host] = lambda tokens: Host()) -> str:
    """The JSON answer to a message. Whatever the message is, this does not raise.

    `host` gives the host for the visitor who has these uploads' secrets.
    """
    try:
        request = _read(message)
    except InputError as error:
        return to_json({"refused": str(error)})
    with as_asked(request.link, request.language, request.symbol):
        return _answer(request, host(request.upload))


def _answer(request: Request, visited: Host) -> str:
    # The browser may still have a file that the host has forgotten.
    lost = set(request.upload.split()) - {each.key for each in visited.uploads}

    def encoded(frame: dict[str, Any]) -> str:
        return to_json({"id": request.id, **frame, "lost": sorted(lost)}, request.typeset)

    try:
        return encoded(_frame(request, visited))
    except InputError as error:
        return encoded(_failure(request, str(error)))
    except Exception:
        logging.getLogger(__name__).exception(
            "Could not draw /%s?%.2000s", request.page, request.link
        )
        return encoded(_failure(request, UNEXPECTED))


def dragged_page(message: str) -> Page[Any] | None:
    """The page, if this is a step of a drag that needs none of the visitor's files."""
    try:
        request = _read(message)
    except InputError:
        return None
    dragging = request.moving and not request.upload and request.download is None
    return PAGES[request.page] if dragging else None


def _read(message: str) -> Request:
    if len(message) > LARGEST_REQUEST:
        raise InputError(tr("A request holds at most {most} characters.", most=LARGEST_REQUEST))
    try:
        request = msgspec.json.decode(message, type=Request)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(tr("The request cannot be read: {cause}.", cause=str(error))) from None
    if request.page not in PAGES:
        raise InputError(tr("There is no such page."))
    if request.language not in LANGUAGES:
        raise InputError(tr("There is no such language."))
    return request


@np.errstate(all="ignore")
def _frame(request: Request, host: Host) -> dict[str, Any]:
    page, stage = PAGES[request.page], request.stage
    held = {name: each for name, each in request.axes.items() if each.width and each.height}
    context = Context(THEMES[request.theme], request.moving, host, held)
    link, embed = split_embed(request.link)
    view, notes = page.open(upgraded(page.path, link))
    if request.download is not None:
        file = _file(page, view, request.download, context)
        return {"link": request.link, "notes": [], "file": file}
    if request.saving:
        return {"link": request.link, "notes": [], **_saved(page, view, request.saving, context)}
    for action in request.actions:
        try:
            if stage and action.name == "sweep":
                sweep = stage.scene.sweep
                view = swept(page, view, sweep.to, action.at or 0, context) if sweep else view
            else:
                view = page.act(view, action, context)
        except InputError as error:
            notes.append(str(error))
    context = replace(context, held=held if request.moving else {}, drawn={})
    tree = (
        staged(stage.scene, page, view, context, hidden=stage.hidden)
        if stage
        else page.draw(view, context)
    )
    link = read_like(page.link(view), link)
    notes += language_notes(request.link)
    frame = {"link": link, "notes": notes, "tree": tree, "axes": context.drawn}
    frame["points"] = view.own_points()
    if not embed:
        return frame
    tree, unknown = embedded(tree, embed, page.slider_blocks(view, context))
    return frame | {"link": f"{link}&{embed.link()}", "notes": notes + unknown, "tree": tree}


def _failure(request: Request, reason: str) -> dict[str, Any]:
    """After an action the last picture stays up. With none to keep, the reason takes its place."""
    if not request.stage and (request.actions or request.download is not None or request.saving):
        return {"link": request.link, "notes": [reason]}
    way_out = None if request.stage else button(tr("Reset"), "reset")
    tree = box("page failed", box("trouble", reason, way_out))
    return {"link": request.link, "notes": [], "tree": tree}


def _saved(page: Page[Any], view: View, choices: paper.Choices, context: Context) -> dict[str, Any]:
    context = replace(context, theme=choices.theme(context.theme))
    contents = Contents.of(page.draw(view, context))
    file = paper.figure_file(contents, choices, context.theme)
    return {"file": file, "offer": paper.offer(contents, choices)}


def _file(page: Page[Any], view: View, which: str, context: Context) -> File | None:
    if which in ("view", "live-view"):
        return talk_file(
            new_talk(page.title, Scene(full_link(page, page.lasting(view)))),
            "html" if which == "view" else "live",
            context,
        )
    return page.file(view, which, context)
