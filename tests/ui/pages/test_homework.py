"""Assignments, and the marking of the files that come back."""

import csv
import io
import json
from pathlib import Path
from urllib.parse import parse_qsl
from zipfile import ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest

from explorer.cli import main
from explorer.text import InputError
from explorer.ui.pages.learn.course import places
from explorer.ui.pages.learn.homework.marking import mark
from explorer.ui.pages.learn.view import seed_of
from explorer.ui.pages.registry import parse_link
from tests.ui.frames import Frame
from tests.ui.pages.homework_files import answers, handed_in

RELEASED = Path(__file__).parents[2] / "released"
THREE = ["training-falls", "ridge-value", "lasso-zero"]
ASSIGNMENT = f"show=homework&exercises={','.join(THREE)}&title=Week+3"


def learn(link, *actions):
    return Frame(link, *({"name": name, "text": text} for name, text in actions), page="learn")


def perfect(student, exercises=THREE, **more):
    given = {name: answers(name, student)[:1] for name in exercises}
    return handed_in(student, exercises, given, **more)


def marked(**files):
    return mark(files.items(), parse_link)


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def test_a_teacher_ticks_exercises_in_any_order_and_gets_one_link():
    ticks = [("tick", name) for name in ("lasso-zero", "bic", *THREE[:2], "bic")]
    frame = learn("chapter=3&seed=8", ("go", "assign"), *ticks, ("title", " Week  3 "))
    assert frame.find("data-link", ASSIGNMENT)
    assert len(frame.find("data-name", "tick")) == len(places())


def test_a_student_gives_an_id_and_goes_through_the_assignment_alone_on_their_own_numbers():
    assert learn(ASSIGNMENT, ("student", " ")).notes == ["Type your ID first."]
    frame, seen = learn(ASSIGNMENT, ("student", "Ann")), []
    while verdict := frame.find("data-testid", "verdict"):
        seen.append(verdict[0]["attrs"]["data-exercise"])
        assert "Another one" not in frame.text
        frame = learn(frame.link, ("go", frame.find("data-name", "go")[-1]["attrs"]["data-text"]))
    assert seen == THREE
    assert "Save the file to hand in" in frame.text

    def question(student, more=""):
        link = f"chapter=5&step={places()['ridge-value'][1]}&exercises=ridge-value{more}"
        return str(learn(f"{link}&student={student}").find("class", "text"))

    assert question("s 12") == question("Ｓ１２") == question("s12", "&seed=5")
    assert len({question(f"s{n}") for n in range(12)}) > 6


def test_an_exercise_s_link_without_an_id_asks_for_one():
    link = learn(ASSIGNMENT, ("student", "Ann")).link.replace("&student=Ann", "")
    assert dict(parse_qsl(learn(link).link)) == dict(parse_qsl(ASSIGNMENT))


def test_an_id_s_seed_never_changes():
    assert [seed_of("s1234567"), seed_of("王芳")] == [120605, 11359]


@pytest.mark.parametrize("exercise", places())
def test_each_exercise_is_marked_by_its_last_answer(exercise):
    files = {}
    for student, order in (("a", [0]), ("b", [1, 0]), ("c", [1]), ("d", [])):
        given = [answers(exercise, student)[index] for index in order]
        files[student] = handed_in(student, [exercise], {exercise: given})
    marks = marked(**files)
    assert [each.right for each in marks.students] == [(True,), (True,), (False,), (None,)]
    (difficulty,) = marks.hardest_first()
    assert (difficulty.right, difficulty.at_once) == (0.5, 0.25)


def test_no_edit_to_a_file_but_a_right_answer_gains_a_mark():
    wrong = {name: [answers(name, "ann")[1] | {"right": "true"}] for name in THREE}
    # The budget is not the student's to change, and the drawn numbers are not theirs to choose.
    wrong["lasso-zero"] = [{"rho": "0.99", "t": "0.001", "scale": "10"}]
    wrong["training-falls"] = [{"answer": "7"}]
    verdicts = {"solved": THREE, "mark": 3, "seed": seed_of("bob")}
    assert marked(a=handed_in("ann", THREE, wrong, **verdicts)).students[0].mark == 0
    copied = json.loads(perfect("bob", ["ridge-value", "residual"])) | {"student": "ann"}
    assert marked(a=json.dumps(copied).encode()).students[0].mark == 0


def test_each_damaged_duplicate_or_foreign_file_is_named_and_the_rest_are_marked():
    good = perfect("ann", saved="2027-01-02T10:00:00Z")
    files = {
        "ann": good,
        "ann again": good,
        "ann earlier": handed_in("ANN ", THREE, {}, saved="2027-01-01T10:00:00Z"),
        "bob": b"\xef\xbb\xbf" + perfect("bob", release="0.0"),
        "cut": good[:-20],
        "essay": b"%PDF\xff\x00",
        "empty": b"",
        "list": b"[1]",
        "deep": b"[" * 100_000,
        "talk": b'{"format": "normball-talk"}',
        "newer": perfect("cy", version=2),
        "no id": handed_in(" ", THREE, {}),
        "unknown": handed_in("di", ["other"], {}),
        "shorter": perfect("ed", THREE[:1]),
        "huge": good + b" " * 600_000,
        "broken.zip": b"PK",
    }
    marks = marked(**files)
    assert [(each.name, each.mark, each.file) for each in marks.students] == [
        ("ann", 3, "ann"),
        ("bob", 3, "bob"),
    ]
    assert "Another file has this ID" in marks.students[0].note
    assert "release 0.0" in marks.students[1].note
    expected = {
        "ann again": "same ID and answers",
        "ann earlier": "but other answers",
        **dict.fromkeys(("cut", "no id", "broken.zip"), "damaged"),
        **dict.fromkeys(("essay", "empty", "list", "deep", "talk"), "not a file of answers"),
        "newer": "newer release",
        "unknown": "unknown",
        "shorter": "another assignment",
        "huge": "too large",
    }
    reasons = dict(marks.left_out)
    assert reasons.keys() == expected.keys()
    assert [name for name, words in expected.items() if words not in reasons[name]] == []


def test_a_platform_s_zip_may_hold_folders_a_student_s_zip_and_a_system_s_files():
    inside = {
        "Ann_1_assignsubmission_file/work.json": perfect("ann"),
        "Bob_2/work.zip": zipped({"work.json": perfect("bob"), "__MACOSX/._work.json": b"x"}),
        "Cy_3/blown-up.json": b" " * 5_000_000,
        ".DS_Store": b"x",
    }
    marks = marked(**{"all.zip": zipped(inside)})
    assert [each.mark for each in marks.students] == [3, 3]
    assert [name for name, _ in marks.left_out] == ["all.zip/Cy_3/blown-up.json"]
    with pytest.raises(InputError, match="At most 20,000 files"):
        mark(((str(n), b"") for n in range(20_001)), parse_link)


def test_the_command_writes_a_row_for_each_student_whose_id_stays_text(tmp_path, capsys):
    ids = {"007": "'007", "1E5": "'1E5", "3-4": "'3-4", "202312345678": "'202312345678"}
    ids |= {"-007": "'-007", "=1+1": "'=1+1", "20231234": "20231234", 'O"Neil, 王': 'O"Neil, 王'}
    (tmp_path / "late").mkdir()
    for n, student in enumerate(ids):
        given = {"training-falls": [{"answer": "2"}], "ridge-value": [{"answer": "99"}]}
        (tmp_path / "late" / f"{n}.json").write_bytes(handed_in(student, THREE, given))
    (tmp_path / "notes.txt").write_text("Sorry that it is late.")
    for _ in range(2):
        main(["mark", str(tmp_path), "-o", str(tmp_path / "marks.csv")])
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sorted(row["student"] for row in rows) == sorted(ids.values())
    assert {tuple(row[name] for name in ("mark", "out_of", *THREE)) for row in rows} == {
        ("1", "3", "1", "0", "")
    }
    said = capsys.readouterr().out
    assert said.count("Not marked: ") == said.count("Not marked: notes.txt") == 2
    assert said.index("ridge-value") < said.index("training-falls")
    assert "cannot show who did the work" in said


def test_a_folder_with_nothing_to_mark_leaves_earlier_marks_alone(tmp_path, capsys):
    (output := tmp_path / "marks.csv").write_text("earlier")
    for folder, words in ((tmp_path, "None of these"), (tmp_path / "absent", "no folder")):
        with pytest.raises(SystemExit, match="1"):
            main(["mark", str(folder), "-o", str(output)])
        assert words in capsys.readouterr().err
    assert output.read_text() == "earlier"


def test_a_released_file_gets_its_mark():
    (student,) = marked(a=(RELEASED / "version-1.homework.json").read_bytes()).students
    assert (student.right, student.tries) == ((True, True, True, True), (2, 1, 1, 1))


def test_a_released_assignment_opens_whole():
    link = (RELEASED / "version-1.assignment.txt").read_text("utf-8").strip().partition("?")[2]
    frame = learn(link)
    assert (frame.link, frame.notes) == (link, [])


def test_one_student_s_zip_cannot_stop_the_marking_or_go_unseen(monkeypatch):
    monkeypatch.setattr("explorer.ui.pages.learn.homework.files.MOST_FILES", 6)
    with ZipFile(packed := io.BytesIO(), "w", ZIP_LZMA) as archive:
        archive.writestr("a.json", perfect("di"))
    damaged = bytearray(packed.getvalue())
    damaged[45:60] = b"\xff" * 15
    files = {
        "up.zip": zipped({"../ann.json": perfect("ann")}),
        "many.zip": zipped({f"{n}.txt": b"x" for n in range(7)}),
        "lzma.zip": bytes(damaged),
        "odd": perfect("cy", version="1"),
    }
    marks = marked(**files)
    assert [each.name for each in marks.students] == ["ann"]
    reasons = {name: str(reason) for name, reason in marks.left_out}
    assert "At most 6 files" in reasons["many.zip"]
    assert "cannot be read" in reasons["lzma.zip/a.json"]
    assert "not a file of answers" in reasons["odd"]
