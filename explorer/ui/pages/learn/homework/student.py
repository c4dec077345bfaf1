"""An assignment as its student sees it: the ID, the list of exercises, and the file to hand in."""

import json

from explorer.text import ntr, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, aside, box, tag
from explorer.ui.pages.learn.course import chapter, places
from explorer.ui.pages.learn.view import LONGEST_ID, LearnView, student_key
from explorer.version import VERSION


def page(view: LearnView, exercise: Block | None) -> Block:
    """`exercise` is the body of the one that the student is on, if they are on one."""
    body = exercise or _cover(view)
    tree = layout.page("learn homework", _title(view), body, *_bar(view))
    # The link is given out without the student's ID or answer.
    tree["attrs"]["data-task"] = ""
    if view.student:
        tree["attrs"]["data-homework"] = _for_the_browser(view)
    return tree


def _title(view: LearnView) -> str:
    return view.title or tr("Homework")


def _for_the_browser(view: LearnView) -> str:
    """What `web/course/homework.js` needs to keep this student's answers, and to write the file."""
    assignment = {"title": view.title, "exercises": view.exercises}
    whose = {"student": view.student, "key": student_key(view.student)}
    return json.dumps({"release": VERSION, "assignment": assignment, **whose})


def _bar(view: LearnView) -> list[Block]:
    if not view.student:
        return []
    steps = (
        controls.button(
            str(number),
            "go",
            _place(name),
            aria_pressed="true" if view.show == "course" and view.exercise == name else "false",
            aria_label=tr("Exercise {number}", number=number),
            data_exercises=name,
        )
        for number, name in enumerate(view.exercises, 1)
    )
    pressed = "true" if view.show == "homework" else "false"
    hand_in = controls.button(tr("Hand in"), "go", "homework", aria_pressed=pressed, key="end")
    return [box("tabs", box("choice", *steps, hand_in, role="group", aria_label=tr("Steps")))]


def moving_on(view: LearnView, *, done: bool) -> Block:
    index = view.exercises.index(view.exercise)
    before, after = view.exercises[:index], view.exercises[index + 1 :]
    onward = (tr("Next"), "go", _place(after[0])) if after else (tr("Hand in"), "go", "homework")
    return box(
        "moving-on",
        box(
            "buttons",
            controls.button(tr("Back"), "go", _place(before[-1])) if before else None,
            controls.button(tr("Reset"), "reset") if view.view else None,
            controls.button(*onward, "primary" * done),
        ),
    )


def _cover(view: LearnView) -> Block:
    """It asks for the ID, and once it has that, it is where the work is handed in."""
    parts = _handing_in(view) if view.student else _asking_for_the_id(view)
    course = tag("a", "", tr("Open the course in another tab"), href="./learn", target="_blank")
    return box("paper", box("column", tag("h2", "", _title(view)), *parts, aside(course)))


def _asking_for_the_id(view: LearnView) -> list[Block]:
    about = ntr(
        "There is {count} exercise. Your ID gives you your own numbers, so type it exactly as your "
        "teacher knows it.",
        "There are {count} exercises. Your ID gives you your own numbers, so type it exactly as "
        "your teacher knows it.",
        len(view.exercises),
    )
    label = tr("Your student ID")
    typed = controls.submitted_box(label, "student", "", "wide boxed", maxlength=LONGEST_ID)
    start = controls.button(tr("Start"), "student", classes="primary", data_takes="student")
    return [
        tag("p", "text", about if view.exercises else None),
        box("entry", controls.labelled(label, typed), start),
        aside(
            tr(
                "Your answers are kept in this browser, so the same ID carries on where you "
                "stopped. At the end you save one file, and hand that in."
            )
        ),
    ]


def _handing_in(view: LearnView) -> list[Block]:
    listed = (
        controls.button(
            tr("{number}. {title}", number=number, title=tr(chapter(places()[name][0]).title)),
            "go",
            _place(name),
            data_exercises=name,
        )
        for number, name in enumerate(view.exercises, 1)
    )
    save = tag("button", "primary", tr("Save the file to hand in"), type="button", data_hand_in="")
    return [
        tag(
            "p",
            "text",
            tr("Your ID is {student}.", student=view.student),
            " ",
            controls.button(tr("Change it"), "go", "id", "link"),
        ),
        box("listed", *listed, role="group", aria_label=tr("Exercises")),
        box("buttons", save),
        aside(
            tr(
                "Saving sends nothing to your teacher: hand the file in as your course asks. It "
                "holds your ID and each answer that you checked, the wrong ones too."
            )
        ),
    ]


def _place(name: str) -> str:
    return "{},{}".format(*places()[name])
