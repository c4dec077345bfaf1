"""The talks page: a talk's scenes, a preview of one, and its fields."""

from dataclasses import replace

from explorer.text import InputError
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, aside, box, tag
from explorer.ui.kit.host import File
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.pages.registry import parse_link
from explorer.ui.talks.files import talk_file
from explorer.ui.talks.staging import staged
from explorer.ui.talks.sweeps import SYMBOLS, check_sweep, numeric_settings
from explorer.ui.talks.talk import LARGEST_TALK, LONGEST, Scene, Talk, write_talk
from explorer.ui.talks.view import TalksView

_KEYS = "→ or PageDown goes on; ← or PageUp goes back; Space pauses; R restores; Esc leaves."


class Talks(Page[TalksView]):
    path = "talks"
    title = "Talks"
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
            "Talk", "talk", {"tour": "The tour", "yours": "Your talk"}, view.talk
        )
        opener = controls.file_button(
            "Open a talk…", "open", LARGEST_TALK, data_read="", accept=".json"
        )
        undo = tag("button", "", "Undo", type="button", data_undo="")
        try:
            talk = view.shown
        except InputError as error:
            ways = (
                controls.button("Save it as it is", "download", "stored"),
                controls.button("Start anew", "new"),
            )
            trouble = box(
                "trouble",
                f"The talk kept in this browser cannot be shown. {error}",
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
                    undo if own else controls.button("Copy to your talk", "copy"),
                    controls.button("New", "new") if own else None,
                    *(_outputs(view, talk) if talk.scenes else ()),
                ),
            ),
            _workspace(view, talk, context) if talk.scenes else _empty(),
            data_talk=write_talk(talk),
        )


def _outputs(view: TalksView, talk: Talk) -> list[Block]:
    sweeps = talk.scenes[view.place].sweep is not None
    return [
        controls.menu(
            "Save",
            controls.button("The talk file, to open again", "download", "json"),
            controls.button("One HTML file, to present offline", "download", "html"),
            controls.button("Speaker notes, to print", "download", "notes"),
            controls.button(
                "This scene’s sweep, as a GIF", "download", "gif", disabled=None if sweeps else ""
            ),
        ),
        tag("button", "", "Present from here", type="button", data_present=view.place),
        tag("button", "primary", "Present", type="button", data_present=0),
    ]


def _empty() -> Block:
    return box(
        "trouble",
        "Your talk has no scenes yet. Set up a view on any page, and press “Add to talk”.",
        controls.button("Or start from the tour", "copy"),
    )


def _workspace(view: TalksView, talk: Talk, context: Context) -> Block:
    own, scene = view.talk == "yours", talk.scenes[view.place]
    titles = {str(n): f"{n}. {each.title}" for n, each in enumerate(talk.scenes, 1)}
    name = controls.text_box(
        "The talk’s title", "name", talk.title, "wide", maxlength=LONGEST["title"]
    )
    return box(
        "workspace",
        box(
            "outline",
            name if own else tag("h1", "", talk.title),
            controls.choice("Scenes", "scene", titles, str(view.place + 1)),
        ),
        box("slide", box("screen", _preview(scene, context)), aside(f"While presenting: {_KEYS}")),
        _form(scene, view.place) if own else _read_only(scene),
    )


def _preview(scene: Scene, context: Context) -> Block:
    """A scene that cannot be drawn can still be edited or deleted."""
    try:
        return staged(scene, *parse_link(scene.link), replace(context, moving=""), draggable=False)
    except (InputError, ArithmeticError) as error:
        return box("trouble", f"This scene cannot be drawn: {error}")


def _visit(scene: Scene) -> Block:
    page, view = parse_link(scene.link)
    return tag(
        "a", "button", "Open this view", href=f"./{page.path}?{page.link(view)}", target="_blank"
    )


def _read_only(scene: Scene) -> Block:
    return box(
        "form",
        tag("h2", "", "Speaker notes"),
        tag("p", "", scene.notes),
        box("buttons", _visit(scene)),
    )


def _form(scene: Scene, place: int) -> Block:
    _, view = parse_link(scene.link)
    options = {"": "nothing"} | {
        name: SYMBOLS.get(name, name)
        for name in numeric_settings(view)
        if name != "l1_ratio" or view.applies(name)
    }
    if {"b1", "b2"} <= options.keys():
        options["b1,b2"] = "the OLS point"
    ends = check_sweep(view, scene.sweep.to) if scene.sweep else {}
    options.setdefault(swept := ",".join(ends), swept)

    def area(label: str, name: str, text: str, rows: int) -> Block:
        field = tag("textarea", "", value=text, data_name=name, rows=rows, maxlength=LONGEST[name])
        return controls.labelled(label, field)

    def short(label: str, name: str, text: str) -> Block | None:
        return controls.labelled(label, controls.text_box(label, name, text)) if ends else None

    return box(
        "form",
        area("Title", "title", scene.title, 1),
        area("Caption", "caption", scene.caption, 3),
        area("Speaker notes", "notes", scene.notes, 4),
        box(
            "buttons",
            controls.select("Sweep", "swept", options, swept),
            short("to", "to", ", ".join(f"{end:.6g}" for end in ends.values())),
            short("seconds", "seconds", f"{scene.sweep.seconds:g}" if scene.sweep else ""),
        ),
        controls.toggles(
            "Hiding", "hide", {"on": "Hide the answer at first"}, ["on"] * scene.hide_answer
        ),
        controls.labelled("Link", controls.text_box("Link", "link", scene.link, "wide")),
        box(
            "buttons",
            controls.button("↑", "move", "up", aria_label="Move up"),
            controls.button("↓", "move", "down", aria_label="Move down"),
            controls.button("Delete", "delete"),
            _visit(scene),
        ),
    )
