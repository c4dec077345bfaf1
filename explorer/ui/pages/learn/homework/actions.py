"""What a teacher or a student can do round an assignment, outside its exercises."""

from dataclasses import replace

from explorer.text import InputError, tr
from explorer.ui.kit.page import Action
from explorer.ui.pages.learn.course import places
from explorer.ui.pages.learn.view import LearnView


def homework_action(view: LearnView, action: Action) -> LearnView | None:
    """The view after it, or None if it is the course's own action."""
    match action:
        case Action("go", "assign" | "mark" as show):
            return LearnView(show=show, **view.assignment)
        case Action("go", "homework" | "id" as part):
            student = view.student if part == "homework" else ""
            return LearnView(show="homework", student=student, **view.assignment)
        case Action("tick", str(name)) if view.show == "assign":
            return view.changed("exercises", ",".join({*view.exercises} ^ {name}))
        case Action("title", str(text)) if view.show == "assign":
            return view.changed("title", text)
        case Action("student", str(text)) if view.show == "homework":
            return _started(view, text)
        case Action("file", str(text)) if view.show == "mark":
            name, _, digest = text.rpartition("\n")
            return replace(view, file=name, digest=digest)
    return None


def _started(view: LearnView, typed: str) -> LearnView:
    if not view.exercises:
        raise InputError(tr("This link names no exercises. Ask your teacher for the whole link."))
    if not typed.strip():
        raise InputError(tr("Type your ID first."))
    return view.changed("student", typed).at(*places()[view.exercises[0]][:2])
