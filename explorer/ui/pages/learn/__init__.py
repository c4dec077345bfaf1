"""The course. Each step shows a part of a lesson's own view, and passes actions on to it."""

from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from explorer.plotting import marks
from explorer.plotting.axes import Window
from explorer.plotting.theme import Theme
from explorer.text import InputError, format_point, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, box, handle
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.host import File
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.posing import pose
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View
from explorer.ui.pages.learn import panels
from explorer.ui.pages.learn.answers import Answer, answer_in, verdict_on
from explorer.ui.pages.learn.course import Compute, Exercise, Pick, Press, Step, chapter, numbered
from explorer.ui.pages.learn.excerpt import FOREIGN, excerpt_controls, excerpt_display
from explorer.ui.pages.learn.exercises import Opener, Posed, Verdict, posed
from explorer.ui.pages.learn.homework import student, teacher
from explorer.ui.pages.learn.homework.actions import homework_action
from explorer.ui.pages.learn.opening import Opening
from explorer.ui.pages.learn.reference import reference
from explorer.ui.pages.learn.view import LearnView
from explorer.ui.pages.shared.samples import next_seed

_PLANE = Window(-1.5, 3.5, -1.5, 2.5)
_OPENING = Opening()


class Learn(Page[LearnView]):
    path = "learn"
    title = tr("Learn")
    view = LearnView

    def __init__(self, opener: Opener) -> None:
        self._open_lesson = opener
        self._posed = lru_cache(maxsize=64)(self._pose)

    def _opener(self, link: str) -> tuple[Page[Any], View]:
        path, _, settings = link.partition("?")
        if path == f"/{_OPENING.path}":
            return _OPENING, _OPENING.open(settings, strict=True)[0]
        return self._open_lesson(link)

    def openings(self) -> list[str]:
        steps = (
            f"show=course&chapter={number}&step={step}"
            for number, each in numbered()
            for step in range(1, len(each.items) + 1)
        )
        return [*steps, *(f"show={each}" for each in ("glossary", "assign", "homework", "mark"))]

    def heading(self, view: LearnView) -> str:
        return tr(view.item.title if isinstance(view.item, Step) else view.current.title)

    def lasting(self, view: LearnView) -> LearnView:
        """An exercise is kept without the answer."""
        if view.is_homework or view.for_teacher:
            raise InputError(tr("Homework has no picture to keep. Give its link instead."))
        if isinstance(view.item, Step):
            return view
        return replace(view.at(view.chapter, view.step), show=view.show)

    def sliders(self, view: LearnView, context: Context) -> dict[str, Slider]:
        return {}

    def posed(self, view: LearnView) -> Posed:
        """The exercise that the view is on."""
        return self._posed(view.chapter, view.step, view.seed)

    def _pose(self, number: int, step: int, seed: int) -> Posed:
        exercise = chapter(number).items[step - 1]
        assert isinstance(exercise, Exercise)
        return posed(exercise, seed, self._opener)

    def lesson(self, view: LearnView) -> tuple[Page[Any], View]:
        """The lesson's page, and its view as the student has left it."""
        if isinstance(view.item, Step):
            page, start = self._opener(view.item.link)
        else:
            page, start = self.posed(view).page, self.posed(view).view
        if not view.view:
            return page, start
        changed = self._opener(f"{urlsplit(view.item.link).path}?{view.view}")[1]
        if type(changed) is not type(start):
            raise InputError(FOREIGN)
        return page, changed

    def act(self, view: LearnView, action: Action, context: Context) -> LearnView:
        if (moved := homework_action(view, action)) is not None:
            return moved
        item = view.item
        match action:
            case Action("go", str(text)):
                number, _, step = text.partition(",")
                return view.at(view.read("chapter", number), view.read("step", step))
            case Action("reset"):
                return view.at(view.chapter, view.step)
            case Action("another") if not view.is_homework:
                return replace(view.at(view.chapter, view.step), seed=next_seed(view.seed))
            case Action("show" | "hint" as name, str(text)):
                return view.changed(name, text)
            case Action("guess"):
                guess = drag_target(action, (view.guess[0], view.guess[1]), _PLANE)
                return replace(view, guess=guess, answer="")
            case Action("answer" | "check") if isinstance(item, Exercise):
                return self._answered(view, action)
        if action.name not in item.controls and not action.name.startswith(item.handles):
            raise InputError(tr("This page has no such control."))
        page, inner = self.lesson(view)
        return replace(view, view=page.link(page.act(inner, action, context)), answer="")

    def _answered(self, view: LearnView, action: Action) -> LearnView:
        answer = (action.text or "").strip() or view.answer * (action.name == "check")
        if not isinstance(view.item, Compute | Pick):
            answer = "given"
        elif not answer and action.name == "check":
            raise InputError(tr("Type a number first."))
        answered = replace(view, answer=answer)
        # What is no answer at all is refused here, and not kept in the link.
        self._verdict(answered)
        return answered

    def _answer(self, view: LearnView) -> Answer:
        return answer_in(view, self.posed(view), self.lesson(view)[1])

    def _verdict(self, view: LearnView) -> Verdict | None:
        if not (view.answer and isinstance(view.item, Exercise)):
            return None
        return verdict_on(self._answer(view), self.posed(view))

    def file(self, view: LearnView, which: str, context: Context) -> File | None:
        if which == "marks":
            return teacher.marks_file(view, context, self._open_lesson)
        return super().file(view, which, context)

    def draw(self, view: LearnView, context: Context) -> Block:
        if view.for_teacher:
            return teacher.page(view, context, self._open_lesson)
        if view.is_homework:
            return student.page(view, self._body(view, context) if view.show == "course" else None)
        body = reference() if view.show == "glossary" else self._body(view, context)
        name = "learn" if view.chapter else "learn opening"
        tree = layout.page(name, tr("Regularization from zero"), body, *panels.contents(view))
        tree["attrs"]["data-place"] = view.at(view.chapter, view.step).link()
        if isinstance(view.item, Exercise):
            # Its link is given out without the answer, even from the glossary.
            tree["attrs"]["data-task"] = ""
        return tree

    def _body(self, view: LearnView, context: Context) -> Block:
        item, (page, inner) = view.item, self.lesson(view)
        tree, verdict = page.draw(inner, context), self._verdict(view)
        solved = bool(verdict and verdict.right)
        offered = excerpt_controls(item, tree, page.sliders(inner, context))
        shown = excerpt_display(
            item,
            tree,
            headline=item.headline or (solved and isinstance(item, Exercise) and item.hide),
            readout=item.readout or (solved and isinstance(item, Press)),
        )
        accents = (b["attrs"].get("style") for b in walk(tree) if layout.has_class(b, "body"))
        accent = next(accents)
        if isinstance(item, Step):
            words = [*panels.step_words(item), *offered]
        else:
            exercise = self.posed(view)
            facts = exercise.facts(exercise.view)
            words = [
                *panels.question_words(view, item, facts),
                *offered,
                *panels.answering(view, item, facts, verdict, self._answer(view)),
            ]
            if item.hide and not solved:
                pose(shown, tr("The figure of this exercise, with its answer hidden."), clues=True)
            if isinstance(item, Press):
                _mark_guess(shown, view, context.theme)
            if item.unnamed and not solved:
                _leave_unnamed(shown, tr(item.unnamed, **exercise.facts(inner)))
                accent = None
        if view.is_homework:
            onward = student.moving_on(view, done=solved)
        else:
            lesson = self._opener(view.current.lesson)[0].title
            onward = panels.moving_on(view, lesson, done=solved or isinstance(item, Step))
        body = layout.body(shown, box("rail", *words, onward))
        body["attrs"]["key"] = f"{view.chapter} {view.step} {view.seed}"
        if accent:
            body["attrs"]["style"] = accent
        return body


def _leave_unnamed(shown: Block, description: str) -> None:
    for block in walk(shown):
        if "figure" in block:
            block["attrs"] |= {"aria-label": description, "data-unnamed": ""}


def _mark_guess(shown: Block, view: LearnView, theme: Theme) -> None:
    canvas = next(block for block in walk(shown) if "figure" in block)
    mark = marks.dots("guess", view.guess, theme.paper, 11, theme.ink, 3, "diamond")
    label = tr("Your guess, at {point}", point=format_point(view.guess))
    canvas["figure"] = canvas["figure"] | {"data": [*canvas["figure"]["data"], mark]}
    canvas["handles"] = [handle("guess", view.guess, label, hint=tr("your guess"))]
    canvas["click"] = "guess"
