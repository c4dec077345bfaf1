"""Your data: mending a table on the page, and moving between files."""

from io import BytesIO
from urllib.parse import urlencode

import numpy as np
import pytest
from pytest import approx

from explorer import read_table
from tests.data.files import workbook
from tests.ui.frames import Frame
from tests.ui.pages.data_frames import (
    after,
    as_csv,
    downloaded,
    file_text,
    opened,
    page,
    press,
    pressed,
    settings,
    small_problem,
    uploaded,
)

X, Y = small_problem()
TABLE = as_csv(X, Y)


def options(frame, name):
    (menu,) = (block for block in frame.find("data-name", name) if block["tag"] == "select")
    return {option["attrs"]["value"]: option["kids"][0] for option in menu["kids"]}


def ols(frame):
    return downloaded(after(frame, press("lam", "0")))["coefficient"].tolist()


def least_squares(rows):
    return approx(np.linalg.lstsq(np.column_stack([np.ones(30), X])[rows], Y[rows])[0])


def test_a_new_file_asks_for_its_target():
    frame = opened(page(), "new.csv", TABLE)
    assert frame.sentences[0].startswith("Which column do you want to predict? “y” looks likely.")
    assert after(frame, press("target", "x1")).sentences[0].startswith("The fit of x1 will use 30")


def test_a_value_can_be_marked_as_missing_in_one_column_or_in_all():
    coded = X + np.array([1000, 0])
    coded[[3, 7], 0] = 0
    table = as_csv(coded, Y, children=np.arange(30) % 3)
    frame = uploaded(table, "tab=table&target=y")
    one = uploaded(table, "tab=table&target=y&blank=x0%090")
    assert "28 of 30 rows" in one.sentences[0]
    assert pressed(one, "0 in x0").sentences == frame.sentences
    everywhere = after(frame, press("mark", "0"))
    assert "19 of 30 rows" in everywhere.sentences[0]
    assert "30 of 30 rows" in after(everywhere, press("unmark", "0")).sentences[0]


def test_a_row_that_is_left_out_takes_its_doubt_with_it():
    cells = X.astype(object)
    cells[[3, 7], 0], cells[5, 1] = -200, "unknown"
    frame = opened(page(), "t.csv", as_csv(cells, Y))
    assert all(words in frame.text for words in ("−200 lie far", "“unknown” among"))
    frame = after(frame, *(press("line", row) for row in "579"))
    assert not frame.find("class", "doubt")
    assert "−200" not in after(frame, press("tab", "validation")).text + file_text(frame, "report")
    assert ols(frame) == least_squares(np.delete(np.arange(30), [3, 5, 7]))


def test_any_row_can_be_left_out_and_a_skipped_one_taken_in():
    frame = uploaded(TABLE, "tab=table", press("line", "2"))
    assert ols(frame) == least_squares(np.arange(1, 30))
    assert ols(after(frame, press("line", "2"))) == least_squares(np.arange(30))

    assert after(frame, press("line", "99")).notes == ["The table has no row 99."]

    labels = ["name", *"ab" * 14, "c", "Total"]
    lines = (f"{label},{line}\n" for label, line in zip(labels, TABLE.split(), strict=True))
    frame = uploaded("".join(lines), "tab=table")
    assert "Skipped: “Total" in frame.text
    assert ols(frame) == least_squares(np.arange(29))
    assert ols(after(frame, press("line", "31"))) == least_squares(np.arange(30))


def test_a_mostly_missing_column_is_off_until_it_is_switched_on():
    table = as_csv(X, Y, rare=[1, 5, 2, 9, *[None] * 26])
    frame = uploaded(table, "tab=table")
    assert "30 of 30 rows, and 2 features" in frame.sentences[0]
    frame = after(frame, press("switch", "rare"))
    assert "4 of 30 rows, and 3 features" in frame.sentences[0]
    assert "30 of 30" in after(frame, press("switch", "rare")).sentences[0]
    # A released link switched such a column off by naming it.
    assert "30 of 30" in uploaded(table, "tab=table&columns=rare").sentences[0]


def test_the_encoding_menu_shows_the_header_as_each_one_reads_it():
    content = TABLE.replace("x0,x1,y", "Alter,Größe,Gewicht")
    for encoding in ("cp1252", "utf-16-be"):
        frame = uploaded(content.encode(encoding), "tab=table")
        assert options(frame, "encoding")[encoding].endswith(": Alter,Größe,Gewicht")
        assert "Größe" in options(after(frame, press("encoding", encoding)), "target")


def test_the_sheets_are_offered_when_the_one_that_was_picked_is_refused():
    raw = workbook(
        Odd=[["a", "b"], ["1,234", 2, 3], ["5,678", 3, 4]], Data=[["x", "y"], *X.tolist()]
    )
    frame = uploaded(raw, "tab=table")
    assert frame.find("data-testid", "question")
    assert list(options(frame, "sheet")) == ["", "Odd", "Data"]
    assert "30 of 30 rows" in after(frame, press("sheet", "Data")).sentences[0]


def test_a_file_and_its_choices_can_be_returned_to():
    start = uploaded(TABLE, "target=x1&drop=4&method=ridge", press("lam", "3"))
    away = opened(after(start, press("data", "diabetes")), "wrong.pdf", "%PDF-1.7\n")
    assert "not a table" in away.text
    back = pressed(away, "table.csv")
    assert back.link.partition("&earlier=")[0] == start.link
    assert back.sentences == start.sentences


@pytest.mark.parametrize(
    "change",
    [("switch", "x1"), ("line", "3"), ("mark", "9"), ("pick", "text"), ("transform", "log")],
)
def test_another_problem_gets_its_own_strength(change):
    assert "lam=3" in uploaded(TABLE, "lam=3").link
    assert "lam=3" not in uploaded(TABLE, "lam=3", press(*change)).link


def test_another_file_of_the_same_name_does_not_keep_a_target_that_it_lacks():
    start = uploaded(TABLE, "target=x1", press("lam", "3"))
    assert opened(start, "table.csv", TABLE).link == start.link
    other = opened(start, "table.csv", TABLE.replace("x1", "z"))
    assert "“y” looks likely" in other.sentences[0]
    fitted = after(other, press("tab", "validation"))
    assert "the fit of y" in fitted.sentences[0]
    assert {"target", "lam"}.isdisjoint(settings(fitted))
    lacking = uploaded(TABLE.replace("x1", "z"), "target=x1&lam=3", press("tab", "validation"))
    assert "the fit of y" in lacking.sentences[0]


def test_resetting_the_fit_keeps_the_work_on_the_table():
    mended = uploaded(
        TABLE, "tab=validation&target=x1&drop=4&rule=best&folds=auto", press("mark", "9")
    )
    tuned = after(mended, press("method", "ridge"), press("lam", "3"))
    assert after(tuned, press("reset", "")).link == mended.link
    undone = after(tuned, press("tab", "table"), press("reset", ""))
    assert undone.link.partition("&undo=")[0] == opened(page(), "table.csv", TABLE).link


def test_the_editor_reaches_any_row():
    frame = uploaded(
        as_csv(np.random.default_rng(1).normal(size=(500, 2)), np.arange(500) % 7),
        "tab=table&start=480",
    )
    assert [block["attrs"]["data-text"] for block in frame.find("tabindex", -1)] == [
        str(row) for row in range(480, 502)
    ]


@pytest.mark.parametrize("groups", [("East", "North", "West"), (2019, 2020, 2021)])
def test_subtotals_are_left_out_and_one_press_takes_them_back(groups):
    rows = [["group", "x0", "x1", "y"]]
    for group, part in zip(groups, np.split(np.column_stack([X, Y]), 3), strict=True):
        rows += [*([group, *row] for row in part.tolist()), [f"{group} Total", *part.sum(axis=0)]]
    frame = opened(
        page(), "t.xlsx", workbook(Data=[*rows, ["Grand Total", *X.sum(axis=0), Y.sum()]])
    )
    note = "Other rows are summed up in rows 12, 23, 34 and 35."
    assert note in frame.text
    assert note in file_text(frame, "report")
    assert ("group" in downloaded(frame)["feature"].tolist()) == (groups[0] == 2019)
    assert ols(after(frame, press("switch", "group"))) == least_squares(np.arange(30))
    assert "34 of 34 rows" in pressed(frame, "keep as data").sentences[0]


@pytest.mark.parametrize("cell", ["{} b", "{}"])
def test_a_flagged_number_or_a_stray_decimal_point_is_read(cell):
    lines = [line.replace(",", ";").replace(".", ",") for line in TABLE.split()]
    first, rest = lines[5].split(";", 1)
    stray = cell.format(first if "b" in cell else X[4, 0])
    frame = opened(page(), "t.csv", "\n".join([*lines[:5], f"{stray};{rest}", *lines[6:]]))
    assert ols(frame) == least_squares(np.arange(30))
    assert "and 1 feature." in pressed(frame, "leave the column out").sentences[0]


def test_near_spellings_are_one_until_they_are_said_to_differ():
    site = ["Oslo.", "Ｏｓｌｏ", *["Oslo"] * 8, *["Rome"] * 20]
    frame = opened(page(), "t.csv", as_csv(X, Y, site=site))
    assert "“site” has “Oslo.” and “Ｏｓｌｏ” beside “Oslo”" in frame.text
    clean = ["Oslo"] * 10 + ["Rome"] * 20
    assert ols(frame) == ols(opened(page(), "t.csv", as_csv(X, Y, site=clean)))
    assert "5 features" in pressed(frame, "they are different").sentences[0]


@pytest.mark.parametrize("name", ["id", "day"])
def test_a_released_link_keeps_its_features_though_a_column_is_now_known_better(name):
    labels = [str(45_000 + 3 * row) for row in range(len(Y))]
    labels[4] *= name == "day"
    content = as_csv(X, Y, **{name: labels})
    for link, kept in (("", True), (f"&columns={name}", False)):
        fitted = downloaded(uploaded(content, f"target=y&lam=0{link}"))["feature"].tolist()
        assert (name in fitted) == kept


def test_a_signed_nan_is_a_gap_among_numbers():
    frame = read_table(BytesIO(b"a,b\n1.25,1\n-nan,2\n3.5,4\n+NaN,9\n")).frame
    assert frame["a"].tolist() == approx([1.25, np.nan, 3.5, np.nan], nan_ok=True)


def test_a_scene_does_not_stay_stopped():
    added = Frame("", press("add", "/data?data=mice&tab=accuracy&stopped=yes"), page="talks")
    assert "accuracy" in added.link
    assert "stopped%3Dno" in added.link


def test_a_cell_of_two_lines_among_numbers_is_a_gap():
    cells = X.astype(object)
    cells[3, 0] = "not\nknown"
    mended = pressed(opened(page(), "t.csv", as_csv(cells, Y)), "drop those rows")
    assert ols(mended) == least_squares(np.delete(np.arange(30), 3))


def test_a_value_of_two_lines_can_be_chosen_for_the_typed_row():
    sites, y = ["East", "North\nend", "South"] * 10, Y + np.tile([0, 50, 0], 10)
    frame = opened(page(), "t.csv", as_csv(X, y, site=sites))
    usual = after(frame, press("tab", "predict"), press("lam", "0"))
    north = after(usual, press("cell:site", "North\nend"))
    before, now = (downloaded(each, "predictions")["prediction"][0] for each in (usual, north))
    assert now - before == approx(50, abs=1.5)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("y", "It is the target."), ("ward", "Its groups make"), ("note", "identifies the rows")],
)
def test_a_column_that_cannot_be_switched_on_says_why(name, reason):
    table = as_csv(X, Y, ward=np.arange(30) % 5, note=[f"n{row}" for row in range(30)])
    frame = after(opened(page(), "t.csv", table), press("group", "ward"))
    refused = after(frame, press("switch", name))
    assert refused.link == frame.link
    assert reason in refused.notes[0]


def test_a_column_that_makes_the_folds_is_not_said_to_be_left_out_by_choice():
    frame = opened(page(), "t.csv", as_csv(X, Y, group=list("ABC") * 10))
    grouped = after(frame, press("folds", "group"), press("group", "group"))
    assert "Left out “group”. Its groups make the folds." in grouped.text
    assert "by choice" not in grouped.text


@pytest.mark.parametrize("setting", [("sheet", "Other"), ("header", "0")])
def test_reading_the_file_in_another_way_can_be_undone(setting):
    raw = workbook(Data=[["a", "b"], *X.tolist()], Other=[["c", "d"], *X[::-1].tolist()])
    mended = after(opened(page(), "t.xlsx", raw), press("target", "a"), press("line", "4"))
    other = after(mended, press(*setting))
    assert "drop" not in settings(other)
    assert pressed(other, "Undo").link == after(other, press(setting[0], "")).link == mended.link


def test_another_encoding_keeps_the_work_on_the_table():
    mended = after(opened(page(), "t.csv", TABLE), press("target", "x1"), press("line", "4"))
    assert after(mended, press("encoding", "cp1251")).sentences == mended.sentences


def test_unreadable_files_push_no_good_one_out_of_the_menu():
    frame = start = after(opened(page(), "good.csv", TABLE), press("line", "4"))
    for number in range(5):
        frame = opened(frame, f"{number}.pdf", f"%PDF-1.{number}\n")
    assert pressed(frame, "good.csv").link == start.link


def test_a_link_from_another_page_keeps_the_files_that_were_open():
    two = opened(opened(page(), "a.csv", TABLE), "b.csv", as_csv(X, -Y))
    card = page("data=diabetes&" + urlencode({"earlier": two.link}), upload=two.upload)
    again = page("data=cancer&" + urlencode({"earlier": card.link}), upload=two.upload)
    assert settings(again)["earlier"] == settings(card)["earlier"]
    for name in ("a.csv", "b.csv"):
        assert "30 of 30 rows" in pressed(again, name).sentences[0]
