"""The course's own words and buttons: the contents, a step's text, and an exercise's answer."""

import json

from explorer.text import tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box, tag
from explorer.ui.kit.glossary import prose
from explorer.ui.pages.learn.answers import Answer
from explorer.ui.pages.learn.course import (
    PARTS,
    ROUTES,
    Compute,
    Exercise,
    Pick,
    Step,
    chapter,
    chapters,
)
from explorer.ui.pages.learn.exercises import Facts, Verdict
from explorer.ui.pages.learn.view import LearnView

_WHERE_NEXT = tag(
    "nav",
    "where-next",
    tag("strong", "", tr("Where next?")),
    *(
        controls.link(label, address)
        for label, address in (
            (tr("Explore other budgets"), "/?layout=map"),
            (tr("Pick a lesson"), "/lessons"),
            (tr("Use your own data"), "/data"),
        )
    ),
    aria_label=tr("Where next?"),
)


def chapter_title(number: int) -> str:
    title = tr(chapter(number).title)
    return tr("{number}. {title}", number=number, title=title) if number else title


def contents(view: LearnView) -> list[Block]:
    """The bar. The browser ticks whatever names only solved exercises in `data-exercises`."""
    steps = []
    for number, item in enumerate(view.current.items, 1):
        label = str(number) if isinstance(item, Step) else _exercise_title(view, item, short=True)
        here = number == view.step and view.show == "course"
        steps.append(
            controls.button(
                label,
                "go",
                f"{view.chapter},{number}",
                aria_pressed="true" if here else "false",
                aria_label=tr(item.title)
                if isinstance(item, Step)
                else _exercise_title(view, item),
                data_exercises=None if isinstance(item, Step) else item.id,
            )
        )
    other = (
        ("course", tr("Back to the course"))
        if view.show == "glossary"
        else ("glossary", tr("Glossary"))
    )
    return [
        controls.menu(
            chapter_title(view.chapter),
            _chapter_button(view, 0, chapter_title(0)),
            box("course-parts", *_parts(view)),
            *_routes(view),
            controls.button(tr("Set or mark homework"), "go", "assign", "apart"),
            controls.button(other[1], "show", other[0], "on-small-screens"),
            classes="contents",
        ),
        box("tabs", box("choice", *steps, role="group", aria_label=tr("Steps"))),
        controls.button(tr("Set homework"), "go", "assign", "on-large-screens"),
        controls.button(other[1], "show", other[0], "on-large-screens"),
    ]


def _chapter_button(view: LearnView, number: int, label: str, **attrs: object) -> Block:
    current = "true" if number == view.chapter else None
    return controls.button(label, "go", f"{number},1", "", aria_current=current, **attrs)


def _parts(view: LearnView) -> list[Block]:
    parts: list[Block] = []
    for number, each in enumerate(chapters(), 1):
        if number in PARTS:
            title = PARTS[number]
            heading = tag("strong", "", title, aria_hidden="true")
            parts.append(box("", heading, role="group", aria_label=title))
        ids = " ".join(exercise.id for exercise in each.exercises)
        parts[-1]["kids"].append(
            _chapter_button(view, number, chapter_title(number), data_exercises=ids)
        )
    return parts


def _routes(view: LearnView) -> list[Block]:
    def stop(number: int) -> Block:
        return _chapter_button(view, number, str(number), title=chapter_title(number))

    return [
        box("route", tag("span", "", name), *map(stop, numbers), role="group", aria_label=name)
        for name, numbers in ROUTES.items()
    ]


def _exercise_title(view: LearnView, exercise: Exercise, *, short: bool = False) -> str:
    listed = view.exercises or [each.id for each in view.current.exercises]
    number = 1 + listed.index(exercise.id)
    return tr("Ex. {number}", number=number) if short else tr("Exercise {number}", number=number)


def step_words(step: Step) -> list[Child]:
    task = box("task", tag("strong", "", tr("Try it")), prose(tr(step.task), ""))
    return [box("reading", tag("h2", "", tr(step.title)), prose(tr(step.text), "text")), task]


def question_words(view: LearnView, exercise: Exercise, facts: Facts) -> list[Child]:
    return [
        tag("h2", "", _exercise_title(view, exercise)),
        prose(tr(exercise.question, **facts), "text"),
    ]


def answering(
    view: LearnView, exercise: Exercise, facts: Facts, verdict: Verdict | None, given: Answer
) -> list[Child]:
    """`given` is the answer as the browser keeps it, if this is homework."""
    check = controls.button(
        tr("Check"),
        "check",
        classes="" if verdict and verdict.right else "primary",
        data_takes="answer" if isinstance(exercise, Compute) else None,
    )
    if isinstance(exercise, Pick):
        options = {str(n): tr(option.label) for n, option in enumerate(exercise.options, 1)}
        ways = controls.choice(tr("Your answer"), "answer", options, view.answer)
    elif isinstance(exercise, Compute):
        typed = controls.submitted_box(
            tr("Your answer"), "answer", view.answer, "boxed", maxlength=40
        )
        ways = box("buttons", controls.labelled(tr("Your answer"), typed), check)
    else:
        ways = box("buttons", check)
    said = None
    if verdict:
        opening = tr("Right.") if verdict.right else tr("Not yet.")
        said = tag(
            "p",
            "right" if verdict.right else "wrong",
            tag("strong", "", opening),
            " ",
            verdict.reason,
        )
    hinted = view.hint == "on" and not (verdict and verdict.right)
    return [
        ways,
        box(
            "verdict",
            said,
            role="status",
            data_testid="verdict",
            data_exercise=exercise.id,
            data_answer=json.dumps(given) if verdict else None,
            data_solved=exercise.id if verdict and verdict.right else None,
        ),
        box("task", tag("strong", "", tr("Hint")), prose(tr(exercise.hint, **facts), ""))
        if hinted
        else None,
        box(
            "buttons",
            controls.button(tr("Hint"), "hint", "off" if hinted else "on"),
            None if view.is_homework else controls.button(tr("Another one"), "another"),
        ),
    ]


def moving_on(view: LearnView, lesson: str, *, done: bool) -> Block:
    """`lesson` is the title of the chapter's full lesson. `done` makes Next the main button."""
    last = view.step == len(view.current.items)

    def button(label: str, to: LearnView | None, classes: str = "") -> Block | None:
        return controls.button(label, "go", f"{to.chapter},{to.step}", classes) if to else None

    onward = button(tr("Next chapter") if last else tr("Next"), view.following(), "primary" * done)
    full = controls.link(
        tr("Open the full lesson: {lesson}", lesson=lesson), view.current.lesson, "link"
    )
    if last and not view.chapter:
        onward = button(tr("Start the course"), view.following(), "primary")
        full = _WHERE_NEXT
    return box(
        "moving-on",
        full if last else None,
        tag("p", "", tr("That is the end of the course.")) if done and not onward else None,
        box(
            "buttons",
            button(tr("Back"), view.preceding()),
            controls.button(tr("Reset"), "reset") if view.view else None,
            onward or controls.link(tr("Try your own data"), "/data", "button primary"),
        ),
    )
