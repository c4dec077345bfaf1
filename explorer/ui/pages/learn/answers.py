"""A student's answer as a few named values, and its verdict. The page and marking share both."""

from collections.abc import Mapping

from explorer.ui.kit.view import View
from explorer.ui.pages.learn.course import Compute, Pick, Press
from explorer.ui.pages.learn.exercises import Posed, Verdict, judge
from explorer.ui.pages.learn.view import LearnView

# What was typed, picked or pressed, and each setting that the student has moved, as text.
Answer = Mapping[str, str]


def answer_in(view: LearnView, posed: Posed, left: View) -> Answer:
    """`left` is the lesson's view as the student has left it."""
    answer = {
        name: left.text(name)
        for name in posed.exercise.settings
        if name in left.kinds() and left.applies(name)
        if getattr(left, name) != getattr(posed.view, name)
    }
    if isinstance(posed.exercise, Compute | Pick):
        answer["answer"] = view.answer
    if isinstance(posed.exercise, Press):
        answer["guess"] = view.text("guess")
    return answer


def verdict_on(answer: Answer, posed: Posed) -> Verdict:
    """Only the settings that the exercise offers can move, whatever else the answer names."""
    view = posed.view
    for name in posed.exercise.settings:
        if name in answer and name in view.kinds():
            view = view.changed(name, answer[name])
    guess = LearnView.read("guess", answer["guess"]) if "guess" in answer else LearnView.guess
    return judge(posed.exercise, posed.facts(view), answer.get("answer", ""), guess)
