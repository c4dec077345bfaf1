"""`normball mark` on a large class, beside judging the same answers and nothing else."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Row, once
from explorer.ui.pages.learn.answers import verdict_on
from explorer.ui.pages.learn.course import exercise_named
from explorer.ui.pages.learn.exercises import posed
from explorer.ui.pages.learn.view import seed_of
from explorer.ui.pages.registry import parse_link
from tests.ui.pages.homework_files import answers, handed_in

# Of all four kinds. They are among the quickest to judge, which is the hardest case for the ratio.
EXERCISES = [
    *("residual", "least-squares", "stretch", "which-kept", "hard-threshold", "ridge-touch"),
    *("ridge-value", "garrote-zero", "lasso-zero", "budget-price"),
]


def _command(students: int, given: dict[str, list[dict[str, str]]]) -> float:
    """Its CPU time, with starting Python, reading the files and writing the CSV."""
    with TemporaryDirectory() as folder:
        for n in range(students):
            Path(folder, f"{n}.json").write_bytes(handed_in(f"s{n}", EXERCISES, given))
        output = Path(folder, "marks.csv")
        command = [sys.executable, "-m", "explorer", "mark", folder, "-o", str(output)]
        before = sum(os.times()[2:4])
        subprocess.run(command, check=True, capture_output=True)
        assert len(output.read_text("utf-8").splitlines()) == students + 1
        return sum(os.times()[2:4]) - before


def rows() -> Iterator[Row]:
    given = {name: answers(name, "s0")[::-1] for name in EXERCISES}
    questions = [
        (given[name][-1], posed(exercise_named(name), seed_of(f"s{n}"), parse_link))
        for n in range(500)
        for name in EXERCISES
    ]
    judging = once(lambda: [verdict_on(*each) for each in questions])
    small, large = _command(500, given), _command(5000, given)
    detail = f"{small:.1f} s against {judging:.1f} s"
    yield Row("Mark 500 files of 10", small / judging, "× judging alone", at_most=10, detail=detail)
    yield Row("Mark 5,000 files", large / small, "× 500 files", at_most=12, detail=f"{large:.1f} s")
