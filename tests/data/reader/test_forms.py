"""One table, saved in the ways that people save it, gives the same numbers."""

import io
import subprocess
import sys
from datetime import date

import pandas as pd
import pytest

from explorer import read_table
from explorer.data.reader.workbook import sheet_names
from explorer.data.table import Layout
from tests.data.files import read, said, workbook

TABLE = {"dose": [1.5, -2.25, 3.0], "pay": [12345.5, 980.0, 1200.0], "y": [7.0, 8.0, 2.0]}
HEAD, BODY = "dose,pay,y\n", "1.5,12345.5,7\n-2.25,980,8\n3,1200,2\n"
CLEAN = HEAD + BODY
ROWS = [list(TABLE), *map(list, zip(*TABLE.values(), strict=True))]
FRAME = pd.DataFrame(TABLE)

QUIET_FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "single spaces": CLEAN.replace(",", " "),
    "aligned spaces": FRAME.to_string(index=False),
    "numpy's savetxt": "# " + CLEAN.replace(",", " "),
    "space after separator": CLEAN.replace(",", ", "),
    "quotes": FRAME.to_csv(index=False, quoting=1),
    "quotes after spaces": FRAME.to_csv(index=False, quoting=1).replace(",", ", "),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "blank rows": "\n\n" + CLEAN.replace("8\n", "8\n  \n") + ",,\n\n",
    "separator ends each line": CLEAN.replace("\n", ",\n"),
    "separator ends the data": HEAD + BODY.replace("\n", ",\n"),
    "separator ends the header": "dose,pay,y,\n" + BODY,
    "NUL padding": CLEAN.replace("980", "980\0"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": HEAD + '"1,5","12345,5",7\n"-2,25",980,8\n3,1200,2\n',
    "thousands commas": HEAD + '1.5,"12,345.5",7\n-2.25,980,8\n3,"1,200",2\n',
    "thousands points": "dose;pay;y\n1,5;12.345,5;7\n-2,25;980;8\n3;1.200;2\n",
    "thousands spaces": "dose;pay;y\n1,5;12\u00a0345,5;7\n-2,25;980;8\n3;1 200;2\n",
    "thousands apostrophes": CLEAN.replace("12345", "12'345"),
    "exponents": CLEAN.replace("980", "+9.8E+02"),
    "true minus": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-2.25", "(2.25)"),
    "trailing minus": CLEAN.replace("-2.25", "2.25-"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "workbook": workbook(Data=ROWS),
    "mid-sheet": workbook(Data=[[], [], *([None, None, *row] for row in ROWS)]),
    "numbers stored as text": workbook(Data=[ROWS[0], ["1,5", "12.345,5", "7"], *ROWS[2:]]),
}
NOTED_FORMS = {
    "title": ("Trial 4, by site\n\n" + CLEAN, "row 1 above the table"),
    "padded title": ("Trial,,\n,,\n" + CLEAN, "“Trial”"),
    "title over spaces": ("A long title of words\n" + CLEAN.replace(",", " "), "row 1 above"),
    "export details": ("Source,Lab\nRows,3\n" + CLEAN, "rows 1 and 2 above"),
    "long preamble": ("# setting\n" * 60 + CLEAN, "52 more above"),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";"), "row 1 above"),
    "group names": ("Inputs,,Output\n" + CLEAN, "“Inputs, Output”"),
    "units": (HEAD + "mg,EUR,score\n" + BODY, "units or labels in row 2"),
    "totals": (CLEAN + "Total,14525.5,17\n", "summed up in row 5"),
    "footnote": (CLEAN + "\nSource: our survey, 2020\n", "remarks in row 6"),
    "joined files": (CLEAN.replace("8\n", "8\n" + HEAD), "row 4, where the names repeat"),
    "pandas row names": (FRAME.to_csv(), "row names"),
    "pandas row names saved twice": ("Unnamed: 0" + FRAME.to_csv(), "row names"),
    "printed row names": (FRAME.to_string(), "row names"),
    "R's write.table": (
        '"dose" "pay" "y"\n"1" 1.5 12345.5 7\n"2" -2.25 980 8\n"a b" 3 1200 2\n',
        "row names",
    ),
    "currency": (HEAD + '1.5,"$12,345.50",7\n-2.25,$980,8\n3,"$1,200",2\n', "“pay” without its $"),
    "percent": (HEAD + "150%,12345.5,7\n-225 %,980,8\n300%,1200,2\n", "50% is 0.5"),
    "notes sheet": (workbook(About=[["Read me"], ["Version", 2]], Data=ROWS), "not “About”"),
}


@pytest.mark.parametrize("form", QUIET_FORMS)
def test_a_form_that_loses_nothing_needs_no_note(form):
    table = read(QUIET_FORMS[form])
    assert table.frame.to_dict("list") == TABLE
    assert table.notes == ()


@pytest.mark.parametrize("form", NOTED_FORMS)
def test_what_is_skipped_or_converted_is_noted(form):
    content, note = NOTED_FORMS[form]
    table = read(content)
    assert table.frame.to_dict("list") == TABLE
    assert note in said(table)


@pytest.mark.parametrize("form", [*QUIET_FORMS, *NOTED_FORMS])
def test_the_layout_found_reads_the_same_when_given(form):
    content = QUIET_FORMS.get(form) or NOTED_FORMS[form][0]
    options = {name: value for name, value in vars(read(content).layout).items() if value != ()}
    assert read(content, **options).frame.to_dict("list") == TABLE


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("durée", "cp1252"),
        ("Größe", "cp1252"),
        ("длина", "cp1251"),
        ("年齢と身長", "cp932"),
        ("剂量", "gb18030"),
        ("剂量", "utf-16"),
        ("Fösé µg", "utf-8"),
    ],
)
def test_names_survive_their_encoding(name, encoding):
    assert read(CLEAN.replace("dose", name).encode(encoding)).frame.columns[0] == name


def test_commas_in_names_do_not_make_commas_the_separator():
    frame = read("Weight, kg;Height, m\n70,5;1,8\n60,2;1,7\n").frame
    assert frame.to_dict("list") == {"Weight, kg": [70.5, 60.2], "Height, m": [1.8, 1.7]}


@pytest.mark.parametrize("index", [False, True])
def test_aligned_cells_may_hold_spaces_or_nothing(index):
    frame = pd.DataFrame(
        {
            "town": ["New York", "Rome", "Oslo", "Lima"],
            "mean radius": [1.5, None, 3.5, 4.5],
            "y": [10.0, 20, 30, 5],
        }
    )
    table = read(frame.to_string(index=index, na_rep=""))
    pd.testing.assert_frame_equal(table.frame, frame)


def test_the_frame_can_be_edited():
    frame = read(CLEAN).frame
    frame.loc[0, "dose"] = 9
    assert frame["dose"].tolist() == [9, -2.25, 3]


def test_row_names_become_the_index():
    assert list(read('"","x","y"\n"Fiat",1,2\n"Volvo",3,5\n').frame.index) == ["Fiat", "Volvo"]


def test_workbook_numbers_are_never_ambiguous_and_dates_are_text():
    rows = [["x", "day"], [1.234, date(2024, 1, 31)], [2.345, date(2024, 2, 1)]]
    expected = {"x": [1.234, 2.345], "day": ["2024-01-31", "2024-02-01"]}
    assert read(workbook(Data=rows)).frame.to_dict("list") == expected


def test_a_sheet_can_be_chosen():
    raw = workbook(First=ROWS, Second=[["Title"], ["a", "b"], [1, 2]])
    table = read(raw, sheet="Second")
    assert table.frame.to_dict("list") == {"a": [1], "b": [2]}
    assert table.layout == Layout(None, ".", 2, "Second")
    assert sheet_names(raw) == ("First", "Second")
    assert sheet_names(CLEAN.encode()) == ()


def test_the_separator_and_the_header_can_be_chosen():
    assert read(CLEAN.replace(",", ":"), separator=":").frame.to_dict("list") == TABLE
    assert list(read("a,b\nc,d\n1,2\n", header_row=2).frame) == ["c", "d"]
    assert read("10,20\n1,2\n", header_row=1).frame.to_dict("list") == {"10": [1], "20": [2]}
    assert len(read("0,1\n1,2\n", header_row=0).frame) == 2


def test_paths_and_text_files_are_read(tmp_path):
    path = tmp_path / "données (1).CSV"
    path.write_text(CLEAN)
    for source in (path, str(path), io.StringIO(CLEAN)):
        assert read_table(source).frame.to_dict("list") == TABLE
    assert list(tmp_path.iterdir()) == [path]


def test_importing_the_package_loads_no_large_library():
    code = "import sys, explorer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "explorer.data.table" in loaded
    assert not {"pandas", "pyarrow", "scipy", "sklearn", "streamlit"} & set(loaded)
