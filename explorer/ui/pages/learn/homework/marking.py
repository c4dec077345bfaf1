"""Marks handed-in files. Each answer is judged again, on the numbers that the ID gives."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.data.downloads import table_csv
from explorer.solver.progress import working_on
from explorer.text import InputError, ntr, quoted, sentences, tr, translate
from explorer.ui.pages.learn.answers import Answer, verdict_on
from explorer.ui.pages.learn.course import Exercise, exercise_named, places
from explorer.ui.pages.learn.exercises import Opener, posed
from explorer.ui.pages.learn.homework.files import (
    Assignment,
    HandedIn,
    Named,
    read_handed_in,
    unpacked,
)
from explorer.ui.pages.learn.view import seed_of, student_key
from explorer.version import VERSION

WHAT_A_MARK_SHOWS = tr(
    "A mark shows that the last answer in the file is right for that ID’s own numbers. It cannot "
    "show who did the work, or with what help. Students see each verdict and may try again, and "
    "the count of tries comes from their own browser, where it can be edited."
)
# What a spreadsheet would turn into another number or a date: 007, 1E5, 3-4, or over 11 digits.
_ALTERED = re.compile(r"(?![1-9]\d{0,10}$)[-+]?[\d.][\dEe+.,:/% -]*")


@dataclass(frozen=True)
class Student:
    """`right` and `tries` follow the assignment's exercises. `right` is None with no answer."""

    name: str
    file: str
    right: tuple[bool | None, ...]
    tries: tuple[int, ...]
    note: str

    @property
    def mark(self) -> int:
        return self.right.count(True)

    def at_once(self, index: int) -> bool:
        return bool(self.right[index]) and self.tries[index] == 1

    @property
    def first_tries(self) -> int:
        return sum(map(self.at_once, range(len(self.right))))


@dataclass(frozen=True)
class Difficulty:
    """The shares of the class who got an exercise right, and who did so at their first try."""

    exercise: str
    right: float
    at_once: float


@dataclass(frozen=True)
class Marks:
    assignment: Assignment | None
    students: tuple[Student, ...]
    # Each file that was not marked, and why.
    left_out: tuple[tuple[str, str], ...]

    @property
    def exercises(self) -> tuple[str, ...]:
        return self.assignment.exercises if self.assignment else ()

    def hardest_first(self) -> list[Difficulty]:
        shares = (
            Difficulty(
                name,
                sum(bool(each.right[index]) for each in self.students) / len(self.students),
                sum(each.at_once(index) for each in self.students) / len(self.students),
            )
            for index, name in enumerate(self.exercises)
        )
        return sorted(shares, key=lambda each: (each.right, each.at_once))

    def summary(self) -> str:
        if not self.assignment:
            return tr("None of these files could be marked.")
        return ntr(
            "{count} student is marked, with an average of {mean} out of {most}.",
            "{count} students are marked, with an average of {mean} out of {most}.",
            len(self.students),
            mean=sum(each.mark for each in self.students) / len(self.students),
            most=len(self.exercises),
        )

    def csv(self) -> str:
        """A row for each student. An exercise's cell is 1, 0, or empty if it was not answered."""
        header = [
            "student",
            "mark",
            "out_of",
            "right_at_first_try",
            *self.exercises,
            "file",
            "note",
        ]
        rows = (
            [
                f"'{each.name}" if _ALTERED.fullmatch(each.name) else each.name,
                *(each.mark, len(each.right), each.first_tries),
                *(None if right is None else int(right) for right in each.right),
                *(each.file, translate(each.note)),
            ]
            for each in self.students
        )
        return table_csv(header, rows)


def exercise_label(name: str) -> str:
    """Its chapter, and its number among that chapter's exercises."""
    return "{}.{}".format(*places()[name][::2])


@np.errstate(all="ignore")
def mark(files: Iterable[Named], opener: Opener) -> Marks:
    """The assignment is the one that most students did. Of an ID's files, the latest counts."""
    read: list[tuple[str, HandedIn]] = []
    left_out = []
    for name, content in unpacked(files):
        try:
            if isinstance(content, InputError):
                raise content
            read.append((name, read_handed_in(content)))
        except InputError as error:
            left_out.append((name, str(error)))
    done = dict.fromkeys((each.assignment, student_key(each.student)) for _, each in read)
    assignment = next((a for a, _ in Counter(a for a, _ in done).most_common(1)), None)
    by_student: dict[str, list[tuple[str, HandedIn]]] = {}
    for name, handed in read:
        if handed.assignment == assignment:
            by_student.setdefault(student_key(handed.student), []).append((name, handed))
        else:
            left_out.append((name, _of_another(handed)))
    students = []
    for count, (_, own) in enumerate(sorted(by_student.items())):
        name, handed = latest = max(own, key=lambda each: each[1].saved)
        others = [each for each in own if each is not latest]
        left_out += [(other, _repeated(each, name, handed)) for other, each in others]
        with working_on(count, 1, len(by_student)):
            students.append(_student(name, handed, [each for _, each in others], opener))
    return Marks(assignment, tuple(students), tuple(sorted(left_out)))


def _of_another(handed: HandedIn) -> str:
    return tr(
        "It is the work of {student} on another assignment than most: {title}, with exercises "
        "{exercises}.",
        student=quoted(handed.student),
        title=quoted(handed.assignment.title),
        exercises=", ".join(map(exercise_label, handed.assignment.exercises)),
    )


def _repeated(handed: HandedIn, marked_name: str, marked: HandedIn) -> str:
    if handed.answers == marked.answers:
        return tr("It has the same ID and answers as {file}.", file=marked_name)
    return tr(
        "It has the same ID as {file}, but other answers. The one saved last is marked.",
        file=marked_name,
    )


def _student(name: str, handed: HandedIn, others: Sequence[HandedIn], opener: Opener) -> Student:
    seed, exercises = seed_of(handed.student), handed.assignment.exercises
    answers = [handed.answers.get(each, ()) for each in exercises]
    right = tuple(
        _is_right(tries[-1], exercise_named(each), seed, opener) if tries else None
        for each, tries in zip(exercises, answers, strict=True)
    )
    note = sentences(
        tr("Another file has this ID, with other answers.")
        if any(other.answers != handed.answers for other in others)
        else None,
        tr("It was saved by release {release}, whose numbers may differ.", release=handed.release)
        if handed.release not in ("", VERSION)
        else None,
    )
    return Student(handed.student.strip(), name, right, tuple(map(len, answers)), note)


def _is_right(answer: Answer, exercise: Exercise, seed: int, opener: Opener) -> bool:
    question = posed(exercise, seed, opener)
    try:
        return verdict_on(answer, question).right
    except InputError:
        # The page would not have taken it as an answer.
        return False
