"""`normball mark`: a folder or a zip of handed-in files in, and a CSV of marks out."""

from pathlib import Path

from explorer.text import InputError, format_percent, tr
from explorer.ui.pages.learn.homework.files import files_in
from explorer.ui.pages.learn.homework.marking import WHAT_A_MARK_SHOWS, exercise_label, mark
from explorer.ui.pages.registry import parse_link


def mark_folder(folder: Path, output: Path) -> None:
    """It prints what was left out, and which exercises the class found hard."""
    if not folder.exists():
        raise InputError(tr("There is no folder or file {path}.", path=str(folder)))
    if output.suffix.lower() != ".csv":
        raise InputError(tr("The marks are written as CSV, so the file’s name must end in .csv."))
    written = output.resolve()
    files = (each for each in files_in(folder) if folder.resolve() / each[0] != written)
    marks = mark(files, parse_link)
    for name, reason in marks.left_out:
        print(_printable(tr("Not marked: {file}. {reason}", file=name, reason=reason)))
    if not marks.students:
        raise InputError(marks.summary())
    output.write_text(marks.csv(), encoding="utf-8", errors="replace", newline="")
    print(marks.summary(), tr("The marks are in {path}.", path=str(output)))
    print(tr("The exercises, hardest first"))
    for each in marks.hardest_first():
        line = tr(
            "{label} ({id}): {right} right, {at_once} at the first try",
            label=exercise_label(each.exercise),
            id=each.exercise,
            right=format_percent(each.right),
            at_once=format_percent(each.at_once),
        )
        print(f"  {line}")
    print(WHAT_A_MARK_SHOWS)


def _printable(text: str) -> str:
    """A student chooses a file's name, and a terminal would obey the escapes in it."""
    return "".join(char if char.isprintable() else "?" for char in text)
