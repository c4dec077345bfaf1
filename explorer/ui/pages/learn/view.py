"""The course's view: where the student is, and what they have done on that step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Self
from unicodedata import normalize

from explorer.text import tr
from explorer.ui.kit.fields import FINITE, Choice, Choices, Number, Numbers, Text
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.learn.course import Chapter, Exercise, Step, chapter, chapters, places
from explorer.ui.pages.shared.samples import SEED

LONGEST_ID, LONGEST_TITLE = 60, 80
# A pressed answer starts here, well away from any right one.
_NO_GUESS = (-1.0, 2.0)


def student_key(student: str) -> str:
    """An ID is the same in capitals, in full-width characters and with spaces in it."""
    return "".join(normalize("NFKC", student).casefold().split())


def seed_of(student: str) -> int:
    """Files that have been handed in are marked by this, so it never changes."""
    return int.from_bytes(sha256(student_key(student).encode()).digest()[:8]) % 1_000_000


@dataclass(frozen=True)
class _Line(Text):
    longest: int

    def refusal(self, name: str, given: str) -> str:
        return tr("{name} must have at most {most} characters.", name=name, most=self.longest)

    def read(self, text: str) -> str:
        if len(line := " ".join(text.split())) > self.longest:
            raise ValueError(text)
        return line


@dataclass(frozen=True)
class LearnView(View):
    chapter: int = setting(1, Number(0, len(chapters()), whole=True))
    # Counts on through the chapter's exercises.
    step: int = setting(1, Number(1, 20, whole=True))
    seed: int = setting(0, SEED)
    show: str = setting("course", Choice(("course", "glossary", "assign", "homework", "mark")))
    # An assignment, and the ID of the student who is doing it.
    exercises: tuple[str, ...] = setting((), Choices(tuple(places())))
    title: str = setting("", _Line(LONGEST_TITLE))
    student: str = setting("", _Line(LONGEST_ID))
    # The upload that holds the files to mark.
    file: str = setting("", Text())
    digest: str = setting("", Text())
    # The lesson's own settings, once the student has changed them.
    view: str = setting("", Text())
    answer: str = setting("", Text())
    guess: tuple[float, ...] = setting(_NO_GUESS, Numbers(FINITE, 2, 2))
    hint: str = setting("off", Choice(("on", "off")))

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        """A link with no settings leads to the opening."""
        view = cls(**values) if values else cls(chapter=0)
        view = replace(view, step=min(view.step, len(view.current.items)))
        if not view.is_homework:
            return view
        if view.student and view.exercise in view.exercises and view.show == "course":
            return replace(view, seed=seed_of(view.student))
        return cls(show="homework", student=view.student, **view.assignment)

    def applies(self, name: str) -> bool:
        if name in ("chapter", "step"):
            return self.show in ("course", "glossary")
        if name == "seed":
            return self.applies("step") and not self.is_homework
        return bool(getattr(self, name) != getattr(LearnView, name))

    @property
    def current(self) -> Chapter:
        return chapter(self.chapter)

    @property
    def item(self) -> Step | Exercise:
        return self.current.items[self.step - 1]

    @property
    def exercise(self) -> str:
        """The id of the exercise that it is on, if it is on one."""
        return self.item.id if isinstance(self.item, Exercise) else ""

    @property
    def is_homework(self) -> bool:
        """Whether it is a student's view of an assignment."""
        return self.show == "homework" or (bool(self.exercises) and not self.for_teacher)

    @property
    def for_teacher(self) -> bool:
        return self.show in ("assign", "mark")

    @property
    def assignment(self) -> dict[str, Any]:
        return {"exercises": self.exercises, "title": self.title}

    def at(self, chapter: int, step: int) -> Self:
        """A step as it starts. The seed stays, and so does an assignment."""
        kept = {"seed": self.seed, "student": self.student, **self.assignment}
        return self.completed({"chapter": chapter, "step": step, **kept})

    def following(self) -> Self | None:
        if self.step < len(self.current.items):
            return self.at(self.chapter, self.step + 1)
        return self.at(self.chapter + 1, 1) if self.chapter < len(chapters()) else None

    def preceding(self) -> Self | None:
        if self.step > 1:
            return self.at(self.chapter, self.step - 1)
        return self.at(self.chapter - 1, 99) if self.chapter else None
