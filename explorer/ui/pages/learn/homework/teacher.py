"""The teacher's two pages: ticking exercises for a link, and marking the files that come back."""

from string import Formatter

from explorer.text import InputError, format_percent, ntr, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, box, progress, sentence, table, tag
from explorer.ui.kit.glossary import unmarked
from explorer.ui.kit.host import File
from explorer.ui.kit.jobs import Keyed
from explorer.ui.kit.page import Context
from explorer.ui.pages.learn.course import Exercise, exercise_named, numbered, places
from explorer.ui.pages.learn.exercises import Opener
from explorer.ui.pages.learn.homework.files import files_dropped
from explorer.ui.pages.learn.homework.marking import (
    WHAT_A_MARK_SHOWS,
    Marks,
    exercise_label,
    mark,
)
from explorer.ui.pages.learn.view import LONGEST_TITLE, LearnView

_PARTS = {"assign": tr("Set homework"), "mark": tr("Mark it")}
# A page shows this many rows of a table. The CSV has them all.
_MOST_ROWS = 300


def page(view: LearnView, context: Context, opener: Opener) -> Block:
    body = _assigning(view) if view.show == "assign" else _marking(view, context, opener)
    body["attrs"]["key"] = view.show
    parts = layout.tabs(tr("Homework"), "go", _PARTS, view.show)
    back = controls.link(tr("Back to the course"), "/learn")
    return layout.page("learn homework", tr("Homework"), body, parts, back)


def _assigning(view: LearnView) -> Block:
    sections = (
        tag(
            "section",
            "",
            tag("h3", "", tr("{number}. {title}", number=number, title=tr(each.title))),
            *(_tick(exercise, exercise.id in view.exercises) for exercise in each.exercises),
        )
        for number, each in numbered()
        if each.exercises
    )
    label, link = tr("Its name"), LearnView(show="homework", **view.assignment).link()
    name = controls.text_box(
        label,
        "title",
        view.title,
        "wide boxed",
        maxlength=LONGEST_TITLE,
        placeholder=tr("Week 3"),
        data_live="",
    )
    # The browser knows the address that the link's settings go on.
    address = tag("textarea", "", readonly="", rows=3, data_link=link, aria_label=tr("The link"))
    ticked = ntr(
        "{count} exercise is ticked.", "{count} exercises are ticked.", len(view.exercises)
    )
    giving: list[Child] = [aside(tr("Tick the exercises that you want, and you get one link."))]
    if view.exercises:
        giving = [
            tag("p", "", ticked, " ", tr("Give your students this link:")),
            address,
            box(
                "buttons",
                tag("button", "primary", tr("Copy the link"), type="button", data_copy_link=link),
                tag(
                    "a",
                    "button",
                    tr("Try it as a student"),
                    href=f"./learn?{link}",
                    target="_blank",
                ),
            ),
            tag("p", "warning", data_reach=""),
            aside(tr("Each student types an ID, gets their own numbers, and hands in one file.")),
        ]
    return box(
        "paper assigning",
        box("ticks", *sections),
        box("column", controls.labelled(label, name), *giving),
    )


def _tick(exercise: Exercise, ticked: bool) -> Block:
    state = "true" if ticked else "false"
    words = tag("span", "", tag("strong", "", exercise_label(exercise.id)), " ", _gist(exercise))
    tick = controls.button(words, "tick", exercise.id, aria_pressed=state)
    link = "./learn?chapter={}&step={}".format(*places()[exercise.id])
    return box("toggles", tick, tag("a", "", tr("See it"), href=link, target="_blank"))


def _gist(exercise: Exercise) -> str:
    """The question, without the numbers that differ from student to student."""
    blanks = {name: "…" for _, name, *_ in Formatter().parse(exercise.question) if name}
    return unmarked(tr(exercise.question, **blanks))


def marks_of(view: LearnView, context: Context, opener: Opener) -> Marks | None:
    """None while the host is at work on them."""
    upload = context.host.held(view.file, view.digest)
    if upload is None:
        raise InputError(tr("Choose the handed-in files again."))
    return context.compute(_marked, Keyed(upload.key, upload.content), opener)


def _marked(bundle: bytes, opener: Opener) -> Marks:
    return mark(files_dropped(bundle), opener)


def marks_file(view: LearnView, context: Context, opener: Opener) -> File | None:
    marks = marks_of(view, context, opener)
    return File("marks.csv", marks.csv()) if marks else None


def _marking(view: LearnView, context: Context, opener: Opener) -> Block:
    picker = tag("input", "", type="file", multiple="", data_handed_in=context.host.most_bytes)
    choose = tag(
        "label", "button file", tr("Add files…") if view.file else tr("Choose files…"), picker
    )
    invitation = tr(
        "Drop the handed-in files here, or their folder, or your course platform’s zip."
    )
    if not view.file:
        drop = box("drop", tag("p", "text", invitation), choose, aside(context.host.keeping))
        return box("paper", box("column", drop, aside(WHAT_A_MARK_SHOWS)))
    try:
        marks = marks_of(view, context, opener)
    except InputError as error:
        marks, trouble = None, tag("p", "text", str(error))
    else:
        trouble = progress(tr("Marking…"), _done(view, context, opener))
    save = controls.button(tr("Save the marks as CSV"), "download", "marks", "primary")
    again = controls.button(tr("Start again"), "go", "mark")
    return box(
        "paper marked",
        sentence(marks.summary()) if marks else trouble,
        box("buttons", save if marks and marks.students else None, choose, again),
        *(_report(marks) if marks else ()),
    )


def _done(view: LearnView, context: Context, opener: Opener) -> float | None:
    upload = context.host.held(view.file, view.digest)
    found = upload and context.host.progress(_marked, Keyed(upload.key, upload.content), opener)
    return found.done if found else None


def _report(marks: Marks) -> list[Child]:
    left_out = (
        tag("li", "", tag("strong", "", name), " ", reason)
        for name, reason in marks.left_out[:_MOST_ROWS]
    )
    parts: list[Child] = []
    if marks.left_out:
        count = len(marks.left_out)
        heading = ntr("{count} file is not marked", "{count} files are not marked", count)
        parts += [tag("h3", "", heading), tag("ul", "", *left_out, data_testid="left-out")]
    if not marks.assignment:
        return parts
    hard: list[list[Child]] = [
        [
            exercise_label(each.exercise),
            *(_share(share) for share in (each.right, each.at_once)),
            tag("span", "gist", f"{each.exercise}: ", _gist(exercise_named(each.exercise))),
        ]
        for each in marks.hardest_first()
    ]
    rows: list[list[Child]] = [
        [
            each.name,
            str(each.mark),
            *({True: "✓", False: "✗", None: "–"}[right] for right in each.right),
            tag("span", "gist", each.note),
        ]
        for each in marks.students[:_MOST_ROWS]
    ]
    difficulty, students = tr("The exercises, hardest first"), tr("The students")
    header = [tr("Exercise"), tr("Right"), tr("At the first try"), ""]
    more = tr("These are the first {count}. The CSV has them all.", count=_MOST_ROWS)
    return [
        *parts,
        tag("h3", "", difficulty, f" · {marks.assignment.title}" * bool(marks.assignment.title)),
        table(header, hard, difficulty),
        tag("h3", "", students),
        table([tr("ID"), tr("Mark"), *map(exercise_label, marks.exercises), ""], rows, students),
        aside(more) if len(marks.students) > _MOST_ROWS else None,
        aside(WHAT_A_MARK_SHOWS),
    ]


def _share(share: float) -> Block:
    return tag("span", "share", format_percent(share), style=f"--share: {share:.0%}")
