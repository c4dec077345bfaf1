"""The fast routes through a file give what Python's own csv and float give."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data.reader import delimited, plain
from explorer.solver.progress import reported_to
from tests.data.files import read, said, workbook

ODD_CELLS = ["", "NA", " 7 ", "+3", ".5", "5.", "007", "1e999", "-0", "1E3", "inf", "1" * 25]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    """So that a short file has many."""
    monkeypatch.setattr(plain, "_BLOCK", 7)
    monkeypatch.setattr(delimited, "_BLOCK", 50)


@settings(max_examples=120)
@given(
    seed=st.integers(0, 10**6),
    odd=st.lists(st.sampled_from(ODD_CELLS), max_size=3),
    form=st.sampled_from([",.", ";,", "\t.", ",,"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    with_text=st.booleans(),
)
def test_every_cell_has_the_value_that_float_gives_it(seed, odd, form, ending, quoting, with_text):
    random, (separator, mark) = np.random.default_rng(seed), form
    columns = {
        "long": list(
            map(repr, (random.normal(size=30) * 10.0 ** random.integers(-9, 9, 30)).tolist())
        ),
        "short": [f"{value:.2f}" for value in random.normal(size=30)],
        "whole": list(map(str, random.integers(-999, 999, 30))),
    }
    for cell in odd:
        columns[random.choice(list(columns))][random.integers(1, 29)] = cell
    written = {name: [cell.replace(".", mark) for cell in cells] for name, cells in columns.items()}
    written |= {"site": random.choice(["a", "é b"], 30)} if with_text else {}
    writer = csv.writer(
        text := io.StringIO(), delimiter=separator, lineterminator=ending, quoting=quoting
    )
    writer.writerows([written, *zip(*written.values(), strict=True)])
    frame = read(text.getvalue()).frame
    for name, cells in columns.items():
        expected = [np.nan if cell in ("", "NA") else float(cell) for cell in cells]
        np.testing.assert_array_equal(frame[name], expected)


@pytest.mark.parametrize("cell", ['"1,5"', "1 2", "[3]", "true", "null 4", "1_0", "0x1", "٣"])
def test_a_cell_that_is_no_number_is_found_far_down_a_clean_column(cell):
    rows = [f"{row + 0.25},{row % 7}" for row in range(200)]
    rows[150] = f"{cell},1"
    table = read("\n".join(["x,y", *rows]))
    np.testing.assert_equal(table.frame["x"][150], 1.5 if "," in cell else np.nan)
    assert "among its numbers, in row 152" in said(table)


@given(
    cells=st.lists(st.text(',;" \nab', max_size=6), min_size=3, max_size=3),
    separator=st.sampled_from(",;\t"),
)
def test_quoted_cells_are_split_as_python_s_csv_wrote_them(cells, separator):
    rows = [["x", "note", "y"], *([at, f"<{cell}>", at % 2] for at, cell in enumerate(cells))]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    found, _ = delimited.text_cells(text.getvalue().encode(), separator, [])
    assert [found.row(at) for at in range(4)] == [list(map(str, row)) for row in rows]


def test_rows_that_are_no_data_stay_out_of_a_clean_table():
    rows = [f"{row + 0.25},{row % 7}" for row in range(40)]
    frame = read("\n".join(["1.5,2.5", *rows[:20], "", "1.5,2.5", *rows[20:]]), header_row=1).frame
    assert frame["1.5"].tolist() == [row + 0.25 for row in range(40)]


@pytest.mark.parametrize("form", ["plain", "quoted", "workbook"])
def test_reading_reports_progress_that_only_rises(form):
    rows = [["x", "y", "z"], *([row, row % 7, row % 5] for row in range(1200))]
    # Both of these are read a second time.
    rows[9][2] = "3 b"
    rows.append(["Total", sum(row[1] for row in rows[1:]), ""])
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    files = {"plain": text, "quoted": text.replace("x", '"x,1"'), "workbook": workbook(Data=rows)}
    heard = []
    with reported_to(lambda progress: heard.append(round(progress.done, 9))):
        assert len(read(files[form])) == 1200
    assert heard == sorted(heard)
    assert 0.8 < heard[-1] < 1
    assert np.diff(heard).max() < 0.4
