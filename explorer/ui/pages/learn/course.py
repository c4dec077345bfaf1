"""The course as data: one TOML file a chapter, in `chapters/`. docs/course.md describes them."""

from functools import cache
from importlib.resources import files
from math import inf

import msgspec
from msgspec import Struct

from explorer.text import tr

# Each part of the course, under its first chapter.
PARTS = {
    1: tr("Why fits go wrong"),
    4: tr("Four cures"),
    8: tr("Why they work, and how much"),
    13: tr("Training, classes and signals"),
    16: tr("Further afield"),
}
# Short ways through the course.
ROUTES = {
    tr("A short route for statistics"): (1, 2, 3, 5, 7, 11),
    tr("A short route for machine learning"): (2, 5, 7, 13, 14, 18),
}


class _Strict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Excerpt(_Strict, frozen=True, kw_only=True):
    """A part of a lesson's own view: some of its figures, and some of its controls."""

    link: str
    figures: tuple[str, ...]
    controls: tuple[str, ...] = ()
    # Names that start like these can be dragged or pressed in the figures.
    handles: tuple[str, ...] = ()
    # Whether the lesson's computed sentence, and its readout of the coefficients, are shown.
    headline: bool = True
    readout: bool = False
    # Whether each figure keeps the name and formula that its lesson puts above it.
    headings: bool = False
    # Whether a phone starts on all of its figures, and not on the first alone.
    together: bool = False

    @property
    def settings(self) -> tuple[str, ...]:
        """Those of the lesson that its controls and its handles can set."""
        moved = {"ols": ("b1", "b2"), "corner": ("corners",)}
        return (*self.controls, *(name for each in self.handles for name in moved.get(each, ())))


class Step(Excerpt, frozen=True, kw_only=True):
    title: str
    text: str
    task: str = msgspec.field(name="try")


class Range(_Strict, frozen=True, kw_only=True):
    low: float = msgspec.field(name="from")
    high: float = msgspec.field(name="to")
    step: float


class Goal(_Strict, frozen=True, kw_only=True):
    """Bounds on one of a view's facts, and why an answer outside them is wrong.

    A bound is a number, or the name of another fact or of a drawn number.
    """

    fact: str
    at_least: float | str = -inf
    at_most: float | str = inf
    otherwise: str


class Option(_Strict, frozen=True, kw_only=True):
    label: str
    goals: tuple[Goal, ...]


class Slip(_Strict, frozen=True, kw_only=True):
    """A fact that students often give in place of the answer."""

    fact: str
    say: str


class Exercise(Excerpt, frozen=True, kw_only=True, tag_field="kind"):
    # Names it in a student's stored progress, so it never changes.
    id: str
    question: str
    hint: str
    # Said once it is solved.
    because: str
    # Drawn from the seed. Those that are settings of the lesson join its link.
    draw: dict[str, Range | tuple[str, ...]] = {}
    # Whether the figures keep the answer back until it is solved.
    hide: bool = False
    # For a figure whose method is the answer: a description that does not name it. The figure is
    # then drawn in grey, since each method has its colour.
    unnamed: str = ""


class Do(Exercise, frozen=True, kw_only=True, tag="do"):
    """Solved by bringing the figure to a state that meets every goal."""

    goals: tuple[Goal, ...]


class Pick(Exercise, frozen=True, kw_only=True, tag="choice"):
    """The right option is the one whose goals the view meets."""

    options: tuple[Option, ...]


class Compute(Exercise, frozen=True, kw_only=True, tag="number"):
    """Solved by typing the fact `answer`, to two decimals."""

    answer: str
    otherwise: str
    slips: tuple[Slip, ...] = ()


class Press(Exercise, frozen=True, kw_only=True, tag="press"):
    """Solved by marking the point (coef1, coef2) in the plane."""

    otherwise: str


class Chapter(_Strict, frozen=True, kw_only=True):
    title: str
    # The full lesson, which the chapter ends with a link to.
    lesson: str
    steps: tuple[Step, ...]
    exercises: tuple[Do | Pick | Compute | Press, ...]

    @property
    def items(self) -> tuple[Step | Exercise, ...]:
        return (*self.steps, *self.exercises)


@cache
def chapters() -> tuple[Chapter, ...]:
    """From chapter 1, in the order of their files' names."""
    paths = sorted((files(__package__) / "chapters").iterdir(), key=lambda path: path.name)
    return tuple(msgspec.toml.decode(path.read_bytes(), type=Chapter) for path in paths)


@cache
def chapter(number: int) -> Chapter:
    """Chapter 0 is the opening, which has no exercises."""
    if number:
        return chapters()[number - 1]
    steps = files(__package__) / "opening" / "steps.toml"
    return msgspec.toml.decode(steps.read_bytes(), type=Chapter)


def numbered() -> list[tuple[int, Chapter]]:
    """The opening and every chapter."""
    return [(number, chapter(number)) for number in range(len(chapters()) + 1)]


@cache
def places() -> dict[str, tuple[int, int, int]]:
    """By id, each exercise's chapter, its step, and its number among that chapter's exercises."""
    return {
        exercise.id: (number, len(each.steps) + count, count)
        for number, each in numbered()
        for count, exercise in enumerate(each.exercises, 1)
    }


def exercise_named(name: str) -> Exercise:
    number, _, count = places()[name]
    return chapter(number).exercises[count - 1]
