"""What is doubtful in a file gets a note, a question or a refusal, and never a silent guess."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data import limits
from explorer.data.table import AmbiguousNumberError
from explorer.text import InputError
from tests.data.files import read, said, workbook


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_an_ambiguous_number_is_a_question(cell, point, comma):
    content = f"x;y\n5;1\n{cell};2\n"
    with pytest.raises(AmbiguousNumberError, match=f"“{cell}” in row 3 of “x”") as caught:
        read(content)
    assert pickle.loads(pickle.dumps(caught.value)).readings == {".": point, ",": comma}
    assert read(content, decimal=".").frame["x"][1] == point
    assert read(content, decimal=",").frame["x"][1] == comma


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ("x;y\n1,234;0,5\n", 1.234),
        ("x;y\n1,234;0.5\n", 1234),
        ("x;y\n1.234;0,5\n", 1234),
        ("x;y\n1,234;1\n0,234;2\n", 1.234),
        ("x,y\n1.234,1\n", 1.234),
    ],
)
def test_the_rest_of_the_table_settles_the_decimal_mark(content, value):
    assert read(content).frame["x"][0] == value


def test_columns_with_different_decimal_marks_are_noted():
    table = read("x;y\n1,5;2.5\n")
    assert table.frame.to_numpy().tolist() == [[1.5, 2.5]]
    assert "decimal commas in “x”" in said(table)


@pytest.mark.parametrize("cell", ["about 3", "10²", "3%", "1,2,3", "0x10", "2 million", "***"])
def test_the_one_cell_that_is_no_number_is_a_gap_and_is_named(cell):
    table = read(f"x;y\n1.5;1\n{cell};2\n2.5;3\n")
    np.testing.assert_array_equal(table.frame["x"], [1.5, np.nan, 2.5])
    assert f"“{cell}” among its numbers, in row 3" in said(table)


def test_many_cells_that_are_no_numbers_make_a_column_of_codes():
    tickets = [f"PC {row}0" if row % 3 == 0 else str(7000 + row**2) for row in range(30)]
    content = "ticket,y\n" + "".join(f"{ticket},1.5\n" for ticket in tickets)
    assert read(content).frame["ticket"].tolist() == tickets


@pytest.mark.parametrize("error", ["#SPILL!", "#CALC!", "#NV", "#WERT!", "#NOM?", "#####"])
def test_a_spreadsheet_s_error_is_missing(error):
    table = read(f"x,kind\n1.5,a\n{error},{error}\n2.5,#1\n")
    assert table.frame.isna().to_numpy().tolist() == [[0, 0], [1, 1], [0, 0]]
    assert table.notes == (f"Read “{error}” as missing.",)


@pytest.mark.parametrize(
    "cells",
    [
        (" 1,200.50 ", " -   ", " (30.00)"),
        (" $ 1,200.50 ", " $ -   ", " $ (30.00)"),
        ("$1,200.50", "-", "-$30.00"),
        ("1.200,50 €", " -   € ", "-30,00 €"),
    ],
)
def test_a_dash_in_accounts_is_zero(cells):
    table = read("x\ty\n" + "".join(f"{cell}\t{at}\n" for at, cell in enumerate(cells)))
    assert table.frame["x"].tolist() == [1200.5, 0, -30]


@pytest.mark.parametrize(("first", "asked"), [(0, False), (170, False), (2, True)])
def test_a_bare_dash_is_a_question_only_where_it_could_be_zero(first, asked):
    table = read(f"x,y\n{first},1\n-,2\n180,4\n")
    assert np.isnan(table.frame["x"][1])
    assert [doubt.is_open for doubt in table.doubts] == [True] * asked


def test_missing_markers_are_noted_and_words_stay_words():
    table = read("x,pain\n1,None\n-,mild\n#DIV/0!,NA\n4,mild\n")
    assert table.frame.isna().to_numpy().tolist() == [[0, 0], [1, 0], [1, 1], [0, 0]]
    assert "“#DIV/0!”, “-” and “NA” as missing" in said(table)


def test_totals_without_a_label_are_found_by_their_sums():
    table = read("x,y\n1,5\n2,6\n3,1\n4,8\n10,20\n")
    assert table.frame["x"].tolist() == [1, 2, 3, 4]
    assert "summed up in row 6" in said(table)


def test_rows_that_only_resemble_totals_are_kept_or_asked_about():
    assert len(read("grade,y\naverage,1\ngood,2\naverage,3\n").frame) == 3
    for content in ("site,y\na,1\nSubtotal,1\nb,3\n", "x,y\n11,5\n22,6\n33,1\n44,8\n110,2\n"):
        assert [doubt.is_open for doubt in read(content).doubts] == [True]


def test_a_first_row_of_numbers_is_data_unless_it_counts_or_holds_years():
    table = read("1.5,2\n3,4\n")
    assert table.frame.to_dict("list") == {"Column 1": [1.5, 3], "Column 2": [2, 4]}
    assert "No row of column names" in said(table)
    assert list(read("0,1,2\n3.5,4,1\n").frame) == ["0", "1", "2"]
    for content in ("0,1\n3.5,4\n", "0,1\n1,0\n", "0,1,2\n2,2,1\n"):
        assert len(read(content).frame) == 2
    assert list(read("land,2019,2020\nPeru,3.5,4\n").frame) == ["land", "2019", "2020"]
    assert list(read(",400,410,420\na,1,5,2\nb,3,4,1\n").frame) == ["400", "410", "420"]


def test_short_rows_are_noted():
    table = read("x,y,z\n1,2,3\n4,5\n6,7,8\n")
    np.testing.assert_array_equal(table.frame["z"], [3, np.nan, 8])
    assert "lacking in row 3" in said(table)


def test_awkward_names_become_distinct_text():
    table = read('x,x,,x (2),"a\nb",=1+1,<b>$y$\n1,2,3,4,5,6,7\n')
    assert list(table.frame) == ["x", "x (3)", "Column 3", "x (2)", "a b", "=1+1", "<b>$y$"]
    assert "“x (3)”" in said(table)
    assert "“Column 3”" in said(table)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "file is empty"),
        (" \n\n", "file is empty"),
        (workbook(Blank=[]), "sheet “Blank” is empty"),
        ("x,y\n", "no rows of data"),
        ("Dear reader,\nthis is a letter, and no table.\nYours\n", "not a table"),
        ('[{"x": 1}, {"x": 2}]', "JSON"),
        ("<!DOCTYPE html><p>1,2</p>", "HTML"),
        ("%PDF-1.7\n1 0 obj\n", "not a table"),
        (bytes(range(256)) * 4, "neither text nor"),
        (workbook(Data=[[1]])[:200], "damaged"),
        ("x,y\n1,2\n1,200,3\n4,5\n", "Row 3 has more cells"),
        ("x\n1,5\n2,5\n", "Row 2 has more cells"),
        (b"x" * 300_000, "not a table"),
        ("x y z\n1 2 3\n44 555\n6 7 8\n", "Row 3 has fewer cells"),
        ('x,y\n1,a\n2,"b\n3,c\n', "Row 3 opens a quote"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "option",
    [{"separator": ";;"}, {"decimal": ";"}, {"header_row": -1}, {"header_row": 9}, {"sheet": "B"}],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(InputError, match=f"^{next(iter(option))} must be"):
        read(workbook(A=[["x"], [1]]), **option)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_BYTES", "MB"), ("MAX_ROWS", "rows"), ("MAX_COLUMNS", "columns"), ("MAX_CELLS", "cells")],
)
def test_each_limit_holds_in_each_format(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    text = "a,b,c\n1,2,3\n4,5,6\n7,8,1\n"
    for content in (text, "Title\n" + text, text.replace(",", " "), workbook(A=[[1, 2, 3]] * 3)):
        with pytest.raises(InputError, match=f"limit of .* {cause}"):
            read(content)


def test_a_table_of_exactly_the_most_rows_is_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    rows = [["Title"], ["x", "y"], *([row % 7, row % 5] for row in range(50))]
    for separator in ", ":
        text = "".join(separator.join(map(str, row)) + "\n" for row in rows)
        assert len(read(text).frame) == len(read(workbook(A=rows)).frame) == 50


def test_text_has_its_names_its_second_header_and_its_first_row_told_apart():
    rows = np.random.default_rng(0).choice(["low", "high"], (40, 3)).tolist()
    body = "".join(",".join(row) + "\n" for row in rows)
    for head in ("", "a,b,c\n", "a,b,c\nHow loud?,How hot?,How dry?\n"):
        frame = read(head + body).frame
        assert frame.to_numpy().tolist() == rows
        assert (list(frame) == [*"abc"]) == bool(head)


@pytest.mark.parametrize("names", ["", "# year  month  level\n", "year  month  level\n"])
def test_lines_that_start_with_a_hash_are_comments(names):
    rows = [[2001 + at // 12, at % 12 + 1, 50 + at / 4] for at in range(30)]
    lines = [f" {year}  {month:3d}  {level:8.2f}\n" for year, month, level in rows]
    lines.insert(9, "# The gauge was moved here\n")
    frame = read(
        "# Lake gauge\n#Please write to us before you publish\n#\n" + names + "".join(lines)
    ).frame
    assert frame.to_numpy().tolist() == rows
    assert (list(frame) == ["year", "month", "level"]) == bool(names)


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    raw = workbook(A=[["x" * 30_000]])
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2 * len(raw))
    with pytest.raises(InputError, match="unpacks to more"):
        read(raw)


def test_a_stray_cell_in_the_far_corner_of_a_sheet_is_refused():
    with pytest.raises(InputError, match="limit of"):
        read(workbook(A=[["x", "y"], [1, 2], *[[]] * 99_999, {"XFD": 1}]))


@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=4), st.sampled_from(".,"))
def test_numbers_are_read_to_the_last_bit(values, decimal):
    content = "x;y\n" + "".join(f"{value!r};0.5\n" for value in values).replace(".", decimal)
    assert read(content).frame["x"].tolist() == values


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*',,;\t "\n\n\n\r-%(', "1", "2.5", "a", "NA", "é", "Total"])))
def test_any_text_gives_a_table_or_a_sentence(pieces):
    try:
        outcome = read("".join(pieces)).frame
    except InputError as error:
        outcome = error
    if isinstance(outcome, InputError):
        assert str(outcome).startswith(("The ", "Row "))
    else:
        assert outcome.size
        assert outcome.columns.is_unique
