"""The talks page: a talk's scenes, a preview of one, and its fields."""

import logging
from dataclasses import replace

from explorer.text import InputError, format_list, sentences, tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, aside, box, tag
from explorer.ui.kit.host import File
from explorer.ui.kit.language import in_current_symbol, read_like
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.pages.registry import parse_link
from explorer.ui.talks.captions import caption_problem, note_parts
from explorer.ui.talks.files import talk_file
from explorer.ui.talks.staging import staged
from explorer.ui.talks.sweeps import check_sweep, label_of, sweepable
from explorer.ui.talks.talk import (
    BUILT_IN,
    LARGEST_TALK,
    LONGEST,
    Scene,
    Talk,
    with_full_links,
    write_talk,
)
from explorer.ui.talks.view import TalksView

_KEYS = tr(
    "While presenting: → or PageDown goes on; ← or PageUp goes back; Space pauses; R restores; "
    "B blanks the screen; S opens the speaker’s window; Esc leaves."
)
_STORAGE = tr(
    "Your talk is kept in this browser alone, and Safari may clear it after a week without a "
    "visit. Save the talk file to keep it."
)


class Talks(Page[TalksView]):
    path = "talks"
    title = tr("Talks")
    view = TalksView

    def sliders(self, view: TalksView, context: Context) -> dict[str, Slider]:
        return {}

    def act(self, view: TalksView, action: Action, context: Context) -> TalksView:
        return view.edited(action.name, action.text or "", context) or super().act(
            view, action, context
        )

    def file(self, view: TalksView, which: str, context: Context) -> File | None:
        if which == "stored":
            return File("talk.json", view.own)
        talk = view.shown
        if which == "gif":
            talk = Talk(talk.format, talk.version, talk.title, talk.scenes[view.place :][:1])
        return talk_file(talk, which, context)

    def draw(self, view: TalksView, context: Context) -> Block:
        which = controls.choice(
            tr("Talk"), "talk", BUILT_IN | {"yours": tr("Your talk")}, view.talk
        )
        opener = controls.file_button(
            tr("Open a talk…"), "open", LARGEST_TALK, data_read="", accept=".json"
        )
        undo = tag("button", "", tr("Undo"), type="button", data_undo="")
        try:
            talk = view.shown
        except InputError as error:
            ways = (
                controls.button(tr("Save it as it is"), "download", "stored"),
                controls.button(tr("Start anew"), "new"),
            )
            trouble = box(
                "trouble",
                sentences(tr("The talk kept in this browser cannot be shown."), str(error)),
                box("buttons", *ways),
            )
            return box("page talks", box("bar", box("buttons", which, opener)), trouble)
        own = view.talk == "yours"
        return box(
            "page talks one-screen",
            box(
                "bar",
                box("buttons", which, opener),
                box(
                    "buttons",
                    undo if own else controls.button(tr("Copy to your talk"), "copy"),
                    controls.button(tr("New"), "new") if own else None,
                    *(_outputs(view, talk) if talk.scenes else ()),
                ),
            ),
            _workspace(view, talk, context) if talk.scenes else _empty(),
            data_talk=write_talk(with_full_links(talk)),
        )


def _outputs(view: TalksView, talk: Talk) -> list[Block]:
    sweeps = talk.scenes[view.place].sweep is not None
    return [
        controls.menu(
            tr("Save"),
            controls.button(tr("The talk file, to open again"), "download", "json"),
            controls.button(tr("One HTML file, to present offline"), "download", "html"),
            controls.button(tr("One HTML file that can be dragged"), "download", "live"),
            controls.button(tr("Speaker notes, to print"), "download", "notes"),
            controls.button(
                tr("This scene’s sweep, as a GIF"),
                "download",
                "gif",
                disabled=None if sweeps else "",
            ),
        ),
        tag("button", "", tr("Present from here"), type="button", data_present=view.place),
        tag("button", "primary", tr("Present"), type="button", data_present=0),
    ]


def _empty() -> Block:
    return box(
        "trouble",
        tr("Your talk has no scenes yet. Set up a view on any page, and press “Add to talk”."),
        box(
            "buttons",
            controls.button(tr("Start with a scene of words"), "words"),
            controls.button(tr("Or start from the tour"), "copy"),
        ),
    )


def _workspace(view: TalksView, talk: Talk, context: Context) -> Block:
    own, scene = view.talk == "yours", talk.scenes[view.place]
    titles = {str(n): "" for n in range(1, len(talk.scenes) + 1)}
    scenes = controls.choice(tr("Scenes"), "scene", titles, str(view.place + 1))
    scenes["kids"] = [
        button | {"kids": [f"{n}. ", *note_parts(each.title)]}
        for n, (button, each) in enumerate(zip(scenes["kids"], talk.scenes, strict=True), 1)
    ]
    name = controls.text_box(
        tr("The talk’s title"), "name", talk.title, "wide", maxlength=LONGEST["title"]
    )
    return box(
        "workspace",
        box(
            "outline",
            name if own else tag("h1", "", *note_parts(talk.title)),
            scenes,
            controls.button(tr("Add a scene of words"), "words") if own else None,
        ),
        box(
            "slide",
            box("screen", _preview(scene, context)),
            aside(_KEYS),
            aside(_STORAGE) if own else None,
        ),
        _form(scene, context) if own else _read_only(scene),
    )


def _preview(scene: Scene, context: Context) -> Block:
    """A scene that cannot be drawn can still be edited or deleted."""
    try:
        return staged(scene, *parse_link(scene.link), replace(context, moving=""), draggable=False)
    except InputError as error:
        cause = str(error)
    except Exception:
        logging.getLogger(__name__).exception("Could not draw the scene %.2000s", scene.link)
        cause = tr("The explorer’s log has the details.")
    return box("trouble", sentences(tr("This scene cannot be drawn."), cause))


def _visit(scene: Scene) -> Block | None:
    if not scene.link:
        return None
    page, view = parse_link(scene.link)
    return tag(
        "a",
        "button",
        tr("Open this view"),
        href=in_current_symbol(read_like(f"./{page.path}?{page.link(view)}", scene.link)),
        target="_blank",
    )


def _covered(notes: Block) -> Block:
    """Leaving a talk puts this page on the projector."""
    return tag("details", "speaker-notes", tag("summary", "", tr("Speaker notes")), notes)


def _read_only(scene: Scene) -> Block:
    return box(
        "form",
        _covered(tag("p", "", *note_parts(scene.notes))),
        box("buttons", _visit(scene)),
    )


def _form(scene: Scene, context: Context) -> Block:
    page, view = parse_link(scene.link)
    options: dict[str, str] = {"": tr("nothing")}
    options |= {
        name: label_of(page, view, name, context) for name in sweepable(page, view, context)
    }
    if {"b1", "b2"} <= options.keys():
        options["b1,b2"] = tr("the OLS point")
    ends = check_sweep(view, scene.sweep.to) if scene.sweep else {}
    idle = [label_of(page, view, name, context) for name in ends if name not in options]
    options.setdefault(swept := ",".join(ends), swept)

    def area(label: str, name: str, text: str, rows: int) -> Block:
        field = tag("textarea", "", value=text, data_name=name, rows=rows, maxlength=LONGEST[name])
        return controls.labelled(label, field)

    def short(label: str, name: str, text: str) -> Block | None:
        return controls.labelled(label, controls.text_box(label, name, text)) if ends else None

    return box(
        "form",
        area(tr("Title"), "title", scene.title, 1),
        area(tr("Caption"), "caption", scene.caption, 3 if scene.link else 8),
        aside(
            caption_problem(scene.title)
            or caption_problem(scene.caption)
            or tr("Put a formula between dollar signs, in LaTeX.")
        ),
        _covered(area(tr("Notes"), "notes", scene.notes, 4)),
        box(
            "buttons",
            controls.select(tr("Sweep"), "swept", options, swept),
            short(tr("to"), "to", ", ".join(f"{end:.6g}" for end in ends.values())),
            short(tr("seconds"), "seconds", f"{scene.sweep.seconds:g}" if scene.sweep else ""),
        )
        if scene.link
        else None,
        aside(tr("This view has no use for {settings}.", settings=format_list(idle)))
        if idle
        else None,
        controls.toggles(
            tr("Hiding"), "hide", {"on": tr("Hide the answer at first")}, ["on"] * scene.hide_answer
        ),
        controls.labelled(tr("Link"), controls.text_box(tr("Link"), "link", scene.link, "wide")),
        box(
            "buttons",
            controls.button("↑", "move", "up", aria_label=tr("Move up")),
            controls.button("↓", "move", "down", aria_label=tr("Move down")),
            controls.button(tr("Delete"), "delete"),
            _visit(scene),
        ),
    )
