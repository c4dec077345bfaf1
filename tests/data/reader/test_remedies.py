"""Encodings, cells that mean “no value”, closing summaries, and awkward workbooks."""

import gzip
import io
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from explorer.data import limits
from explorer.data.reader.encodings import previews
from explorer.data.reader.reading import read as read_with
from explorer.data.reader.sheet_markup import without_blank_cells
from explorer.data.table import Layout
from explorer.text import InputError
from tests.data.files import read, said, workbook

SHEET = "xl/worksheets/sheet1.xml"
RANDOM = np.random.default_rng(0)
VALUES = RANDOM.normal((20, 170, 3), (5, 10, 1), (12, 3)).round(1)


def lines(*rows):
    return "".join(";".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Alter;Größe;Gewicht", "cp1252"),
        ("wiek;długość;ciężar", "cp1250"),
        ("возраст;рост;вес", "cp1251"),
        ("年齡;身高;體重", "cp950"),
        ("年齢;身長;体重", "cp932"),
        ("Alter;Größe;Gewicht", "utf-16-le"),
        ("Alter;Größe;Gewicht", "utf-16-be"),
    ],
)
def test_an_encoding_can_be_recognized_by_its_header_and_chosen(header, encoding):
    raw = f"Trial\n{header}\n{lines(*VALUES)}".encode(encoding)
    assert previews(raw, None)[encoding] == previews(raw, 2)[encoding] == header
    table = read(raw, encoding=encoding)
    assert table.frame.to_dict("list") == dict(
        zip(header.split(";"), VALUES.T.tolist(), strict=True)
    )
    assert "encoding" not in said(table)


def test_a_guessed_encoding_is_noted():
    assert "choose the encoding" in said(read(f"a;Größe;b\n{lines(*VALUES)}".encode("cp1252")))


@pytest.mark.parametrize(
    "option", [{"encoding": "klingon"}, {"encoding": "hex"}, {"encoding": 8}, {"missing": [None]}]
)
def test_a_bad_remedy_is_named(option):
    with pytest.raises(InputError, match=f"^{next(iter(option))} must be"):
        read("x,y\n1,2\n", **option)


@pytest.mark.parametrize("cell", ["k.A.", "无", "/", ":", "104 p"])
@pytest.mark.parametrize("in_workbook", [False, True])
def test_a_word_among_numbers_is_named_and_can_be_marked_as_missing(cell, in_workbook):
    rows = [["x", "y"], [1.5, 1], [cell, 2], [2.5, 4], [7, 3]]
    content = workbook(Data=rows) if in_workbook else lines(*rows)
    table = read(content)
    assert f"“{cell}” among its numbers, in row 3" in said(table)
    mended = read(content, missing=[cell])
    np.testing.assert_array_equal(mended.frame["x"], [1.5, np.nan, 2.5, 7])
    assert mended.notes == (f"Read “{cell}” as missing.",)


def test_spellings_that_differ_in_case_are_one_class():
    table = read("sick,type,y\nYes,AA,1\nNo,Aa,2\nyes,aa,3\nYes,AA,5\n")
    assert table.frame["sick"].tolist() == ["Yes", "No", "Yes", "Yes"]
    assert table.frame["type"].tolist() == ["AA", "Aa", "aa", "AA"]
    assert table.notes == ("“sick” has “yes” beside “Yes”. Decision: they are the same.",)


@pytest.mark.parametrize("missing", [-200, [-200.0], ["-200"], "-200,0"])
def test_a_repeated_value_far_from_the_rest_is_pointed_out(missing):
    x = VALUES[:, 0].copy()
    y = (100 - 2 * x).round(1)
    x[[3, 7]] = -200
    content = lines("xy", *zip(x, y, strict=True)).replace(".", ",")
    assert "−200 lie far from the other values of “x”" in said(read(content))
    rows = read(content, missing=missing).frame.dropna()
    assert (len(rows), np.polyfit(rows["x"], rows["y"], 1)[0]) == (10, approx(-2))


def test_ordinary_repeats_and_single_outliers_raise_no_doubt():
    capped, rare = np.minimum(VALUES[:, 0], 20), [*VALUES[1:, 1], 9000]
    assert read(lines("abc", *zip(capped, rare, [0, 1, 1] * 4, strict=True))).notes == ()
    doses = [0, 10, 33, 100, 333, 1000] * 2
    assert read(lines("ab", *zip(doses, VALUES[:, 0], strict=True))).notes == ()


SUMS, MEANS = VALUES.sum(axis=0).round(1), VALUES.mean(axis=0)
CLOSINGS = {
    "sum, then mean": [["Summe", *SUMS], ["Durchschnitt", *MEANS.round(2)]],
    "mean, then sum": [["Keskiarvo", *MEANS], ["Yhteensä", *SUMS]],
    "mean": [["Moyenne", *MEANS.round(1)]],
    "mean of one column": [["Moyenne", "", MEANS[1].round(3), ""]],
    "mean, then spread": [["Média", *MEANS.round(2)], ["Desvio", *VALUES.std(0, ddof=1).round(2)]],
    "median, then mean": [
        ["Médiane", *np.median(VALUES, 0).round(2)],
        ["Moyenne", *MEANS.round(2)],
    ],
    "sums and a mean": [["Razem", SUMS[0], MEANS[1].round(1), SUMS[2]]],
}


@pytest.mark.parametrize("closing", CLOSINGS)
@pytest.mark.parametrize("labels", ["abcdefghijkl", range(2001, 2025, 2)])
def test_closing_sums_and_means_are_found_in_any_language(closing, labels):
    rows = [[label, *row] for label, row in zip(labels, VALUES, strict=True)]
    table = read(lines("nxyz", *rows, *CLOSINGS[closing]))
    assert table.frame.to_numpy().tolist() == rows
    assert list(table.skipped) == list(range(14, 14 + len(CLOSINGS[closing])))
    assert any(doubt.is_open for doubt in table.doubts) == ("sum" not in closing)


def test_rows_of_data_are_not_taken_for_summaries():
    random = np.random.default_rng(1)
    for _ in range(100):
        values = random.integers(1, 6, (random.integers(6, 30), random.integers(2, 5)))
        assert len(read(lines("abcd"[: values.shape[1]], *values)).frame) == len(values)
    corners = [[a, b, 50 + a - b + a * b % 7] for a in (140, 160) for b in (10, 20)] * 2
    assert len(read(lines("aby", *corners, [150, 15, 181])).frame) == 9


@pytest.mark.parametrize("label", ["Total", "Moyenne"])
def test_a_skipped_row_can_be_kept(label):
    content = lines("nxyz", *(["a", *row] for row in VALUES), [label, *MEANS.round(2)])
    table = read_with(io.BytesIO(content.encode()), Layout(keep=(14,)))
    assert (table.frame["n"].iloc[-1], table.skipped) == (label, {})


def saved(**cells):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [3, 5]):
        book.active.append(row)
    for place, (value, form) in cells.items():
        book.active[place] = value
        book.active[place].number_format = form
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_space_in_a_far_cell_does_not_stretch_the_sheet():
    from python_calamine import CalamineWorkbook

    # The first would be refused for its size, and the second cost a gigabyte.
    assert read(saved(XFD1048576=(" ", "@"))).frame.to_dict("list") == {"x": [1, 3], "y": [2, 5]}
    trimmed, _ = without_blank_cells(zipfile.ZipFile(io.BytesIO(saved(Z1048576=(" ", "@")))), SHEET)
    book = CalamineWorkbook.from_filelike(io.BytesIO(trimmed))
    assert book.get_sheet_by_index(0, load_merged_cells=False).end == (2, 1)


def test_a_far_space_is_also_found_among_the_shared_strings_that_excel_writes():
    strings = "<sst><si><t>x</t></si><si><t xml:space='preserve'> </t></si></sst>"
    near, far = (f'<c r="{at}" t="s"><v>{n}</v></c>' for n, at in enumerate(("A1", "Z1048576")))
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        archive.writestr("xl/sharedStrings.xml", strings)
        archive.writestr("xl/worksheets/sheet1.xml", f'<dimension ref="A1:Z1048576"/>{near}{far}')
        _, trimmed = without_blank_cells(archive, SHEET)
    assert trimmed.decode().endswith("/>" + near)


def test_a_time_far_out_of_range_is_refused_with_its_cause():
    with pytest.raises(InputError, match="a time far out of range"):
        read(saved(B3=(-1e16, "[h]:mm:ss")))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "54.0", "2,25", "7"], [1.5, 54, 2.25, 7]),
        (["1.5", "54,5", "2.25", "7"], [1.5, 54.5, 2.25, 7]),
        (["98", "125 b", "1 300", "7*"], [98, 125, 1300, 7]),
        (["1,5", "12,5 (p)", "3.5", "7,25"], [1.5, 12.5, 3.5, 7.25]),
        (["1.5", "<0.1", "2.25", "> 7"], [1.5, 0.1, 2.25, 7]),
        (["15%", "20% e", "5%", "50%"], [0.15, 0.2, 0.05, 0.5]),
    ],
)
def test_a_flagged_number_or_the_other_decimal_mark_is_read(cells, expected):
    content = lines("xy", *zip(cells, [3, 1, 4, 1], strict=True))
    table = read(content)
    assert table.frame["x"].tolist() == expected
    assert f"“{cells[1]}”" in said(table)


@pytest.mark.parametrize("label", ["{} Total", "Total {}", "{}小计", "Subtotal"])
@pytest.mark.parametrize("place", [0, 3])
def test_a_total_that_does_not_add_up_is_a_question(label, place):
    labels = ["East", "East", label.format("East"), "West", "West", "West"]
    rows = [[*row[:place], text, *row[place:]] for text, row in zip(labels, VALUES, strict=False)]
    (doubt,) = read(lines("abcd", *rows)).doubts
    assert doubt.is_open
    assert "in row 4" in doubt.text


def edited(edit):
    book = openpyxl.Workbook()
    for row in (
        ["Sales"],
        ["region", "x", "y"],
        *(["ab"[at // 6], *VALUES[at, :2]] for at in range(12)),
    ):
        book.active.append(row)
    edit(book)
    book.save(file := io.BytesIO())
    return read(file.getvalue())


def test_a_merged_value_holds_for_all_its_cells_but_a_title_stays_one():
    def merge(book):
        for cells in ("A1:C1", "A3:A8", "A9:A14"):
            book.active.merge_cells(cells)

    pd.testing.assert_frame_equal(edited(merge).frame, edited(lambda book: None).frame)


def test_a_hidden_sheet_never_wins_over_a_visible_one():
    def hide(book):
        book.active.sheet_state = "hidden"
        shown = book.create_sheet("Shown")
        for row in (["kind", "y"], ["a", 1], ["b", 2]):
            shown.append(row)
        book.active = 1

    assert list(edited(hide).frame) == ["kind", "y"]


def test_hidden_rows_and_formulas_without_a_value_are_named():
    def spoil(book):
        book.active.row_dimensions[5].hidden = True
        book.active["B7"] = "=B6+1"

    table = edited(spoil)
    assert len(table.frame) == 12
    assert "The sheet hides row 5. Decision: keep as data." in table.notes
    assert "Formulas have no saved value in row 7" in said(table)


def test_a_far_cell_past_the_limit_is_refused_before_the_sheet_is_loaded(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 4_000_000)
    monkeypatch.setattr("explorer.data.reader.workbook._rows", None)
    with pytest.raises(InputError, match="stray cell"):
        read(saved(Z1048576=("x", "@")))


def test_a_value_that_only_has_such_a_word_in_it_is_no_subtotal():
    labels = [
        "Total Recall",
        "below average",
        "Subtotally",
        "Bilirubin total",
        "Bilirubin total",
        "x",
    ]
    assert read(lines("ab", *zip(labels, VALUES[:, 0], strict=False))).notes == ()


def stata(version):
    pd.DataFrame(VALUES).add_prefix("x").to_stata(file := io.BytesIO(), version=version)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (stata(114), "in Stata format"),
        (stata(118), "in Stata format"),
        (b"$FL2@(#) IBM SPSS STATISTICS 64-bit" + bytes(150), "in SPSS format"),
        (gzip.compress(b"RDX3\nX\n\0\0\0\3" + bytes(50)), "in R format"),
        (gzip.compress(b"X\n\0\0\0\3" + bytes(50)), "in R format"),
        (lzma.compress(b"RDX3\nX\n"), "compressed, as R’s own files are"),
        (gzip.compress(b"x,y\n1,2\n"), "compressed"),
    ],
    ids=range(7),
)
def test_another_program_s_file_is_refused_by_name(content, words):
    with pytest.raises(InputError, match=f"{words}.* the table as CSV"):
        read(content)
