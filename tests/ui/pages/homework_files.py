"""Handed-in files as students' browsers write them, for the tests and the benchmark."""

import json

from explorer.ui.pages.learn.course import places
from tests.truth.exercises import ANSWERS
from tests.truth.shown import Shown


def link_to(exercise, exercises, student):
    chapter, step, _ = places()[exercise]
    return f"/learn?chapter={chapter}&step={step}&exercises={','.join(exercises)}&student={student}"


def attempts(exercise, student):
    """The actions of a right and of a wrong answer, and the view to make them in."""
    shown = Shown(link_to(exercise, [exercise], student))
    return shown, *ANSWERS[exercise](shown.page.lesson(shown.view)[1], shown)


def answers(exercise, student):
    """A right and a wrong answer, as the page hands them to the browser."""
    shown, *both = attempts(exercise, student)
    return [json.loads(shown.after(*each).having("data-answer")[0]["data-answer"]) for each in both]


def handed_in(student, exercises, given, title="Week 3", **more):
    assignment = {"title": title, "exercises": exercises}
    whole = {"format": "normball-homework", "version": 1, "assignment": assignment}
    return json.dumps(whole | {"student": student, "answers": given} | more).encode()
