"""Your data: what each setting resets, and which file a view is of."""

from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from pytest import approx

from explorer.hosts.server import uploads
from explorer.ui.pages.data import Data
from explorer.ui.pages.data.settings import FILE, FIT, SOURCE, TAB, TABLE, TABS
from explorer.ui.pages.data.view import DataView
from explorer.ui.pages.shared.parameters import Parameters
from tests.ui.pages.data_frames import (
    after,
    as_csv,
    downloaded,
    opened,
    page,
    press,
    pressed,
    settings,
    small_problem,
    uploaded,
)

X, Y = small_problem()
TRAINING = as_csv(X, Y)
# Two values for each setting, neither of which it starts with, where it has that many.
SAMPLES = {
    "Names": ("a", "b"),
    "Text": ("a", "b"),
    "Rows": ("2", "3"),
    "Digest": ("a" * 16, "b" * 16),
    "Number": ("3", "4"),
}
DECLARED = DataView.dependencies()


def values_of(name):
    kind = DataView.kinds()[name]
    texts = getattr(kind, "names", None) or SAMPLES[type(kind).__name__]
    return sorted((kind.read(text) for text in texts), key=lambda v: v == getattr(DataView, name))


def test_every_setting_belongs_to_one_group_and_depends_only_on_settings():
    assert sorted([*FILE, *TABLE, *FIT, *TAB, "earlier", "undo", "stopped"]) == sorted(DECLARED)
    assert all(each <= {*DECLARED} for each in DECLARED.values())
    assert sorted(Data.tabs) == sorted(TABS)


@pytest.mark.parametrize("name", [name for name in DECLARED if name not in ("l1_ratio", "p")])
def test_a_change_resets_exactly_what_is_declared_to_depend_on_it(name):
    start = DataView(
        **{each: values_of(each)[0] for each in DECLARED if each not in ("l1_ratio", "p")}
    )
    expected = {name}
    while more := {n for n, each in DECLARED.items() if each & expected} - expected:
        expected |= more
    view = start.with_values(**{name: values_of(name)[1]})
    assert {each for each in DECLARED if getattr(view, each) != getattr(start, each)} == expected
    assert all(getattr(view, each) == getattr(DataView, each) for each in expected - {name})
    assert start.with_values(**{name: getattr(start, name)}) == start


def test_no_name_and_no_row_number_outlives_its_file():
    of_a_file = [
        n for n, k in DataView.kinds().items() if type(k).__name__ in SAMPLES.keys() - {"Number"}
    ]
    start = replace(DataView(**{name: values_of(name)[0] for name in of_a_file}), data="upload")
    view = start.on_file("other.csv", "c" * 16)
    assert [name for name in of_a_file if getattr(view, name)] == ["file", "digest", "earlier"]


CHANGES = {
    "header": "0",
    "missing": "1",
    "blank": "x0\t1",
    "drop": "2",
    "answers": "kind:x0\tcategory",
    "target": "x0",
    "pick": "text",
    "use": "site",
    "omit": "x1",
    "columns": "x1",
    "base": "commonest",
    "transform": "log",
    "loss": "squared",
    "standardize": "off",
    "together": "x0\tA\nx1\tA",
    "group": "x1",
    "method": "ridge",
}


@pytest.mark.parametrize("name", sorted({*DECLARED} - {*SOURCE, *Parameters.kinds(), "lam", "t"}))
def test_whatever_changes_the_fit_at_a_strength_gives_that_strength_up(name):
    """The declarations are held against what the settings really do."""
    values = np.arange(30)
    table = as_csv(
        np.column_stack([values % 5, values**2 % 7]),
        values % 3 % 2 if name == "loss" else Y,
        site=list("abbcc" + "c" * 5) * 3,
        side=list("abb") * 10,
    )
    link = "method=group&use=side&lam=3"
    text = CHANGES.get(name) or DataView.kinds()[name].write(
        next(value for value in values_of(name) if value != getattr(DataView, name))
    )
    more = urlencode({name: text}) + "&folds=group" * (name == "group")
    before, now = coefficients(uploaded(table, link)), uploaded(table, f"{link}&{more}")
    same = not now.find("role", "alert") and coefficients(now) == approx(before)
    assert not same or name not in CHANGES
    if not same:
        assert name not in TAB
        assert "lam" not in settings(uploaded(table, link, press(name, text)))


def coefficients(frame):
    return downloaded(frame)["coefficient"].tolist()


@pytest.mark.parametrize("tied", [True, False], ids=["with a digest", "by name alone"])
def test_a_file_to_predict_with_the_training_file_s_name_leaves_the_fit_alone(tied):
    start = opened(page(), "table.csv", TRAINING) if tied else uploaded(TRAINING)
    frame = opened(start, "table.csv", as_csv(X[:5], -Y[:5]), "newdata")
    assert coefficients(frame) == coefficients(start)
    intercept, *slopes = coefficients(start)
    found = downloaded(frame, "predictions")["prediction"].tolist()
    assert found == approx(intercept + X[:5] @ slopes)


def test_a_resorted_file_of_the_same_name_inherits_no_row_numbers():
    start = after(opened(page(), "t.csv", TRAINING), press("target", "x1"), press("line", "2"))
    other = opened(start, "t.csv", as_csv(X[::-1], Y[::-1]))
    assert {"drop", "target"}.isdisjoint(settings(other))
    assert "This is not the “t.csv” that was open before" in other.text
    alike = pressed(other, "Use the same columns")
    assert alike.sentences[0].startswith("The fit of x1 will use 30 of 30 rows")
    assert "This is not" not in alike.text
    assert pressed(alike, "t.csv (2)").sentences[0].startswith("The fit of x1 will use 29 of 30")


def test_the_same_content_under_another_name_is_the_same_file():
    start = after(opened(page(), "t.csv", TRAINING), press("line", "2"))
    assert settings(opened(start, "copy.csv", TRAINING)) == settings(start) | {"file": "copy.csv"}


def test_a_link_never_shows_another_file_of_its_file_s_name():
    link = after(opened(page(), "t.csv", TRAINING), press("line", "2")).link
    waiting = page(link, upload=uploads.hold("t.csv", as_csv(X, -Y).encode()).key)
    assert "This view needs the file “t.csv”" in waiting.text
    assert opened(waiting, "t.csv", TRAINING).link == link


def test_a_released_link_takes_its_settings_to_the_file_that_is_opened_for_it():
    frame = opened(page("data=upload&file=t.csv&target=x1&drop=2&tab=table"), "t.csv", TRAINING)
    assert frame.sentences[0].startswith("The fit of x1 will use 29 of 30 rows")


def test_reset_on_the_table_can_be_undone_until_the_next_change():
    mended = after(opened(page(), "t.csv", TRAINING), press("line", "2"), press("mark", "9"))
    reset = pressed(mended, "Reset")
    assert "30 of 30 rows" in reset.sentences[0]
    assert (
        pressed(pressed(pressed(pressed(reset, "Reset"), "Fit"), "Table"), "Undo").link
        == mended.link
    )
    assert not after(reset, press("line", "3")).find("data-name", "undo")


def test_four_steps_hold_every_tab():
    frame, reached = page(), set()
    for step in ("Table", "Fit", "Check", "Use"):
        frame = pressed(frame, step)
        steps, *inside = frame.find("data-control", "tab")
        assert len(steps["kids"]) == 4
        reached |= {
            chip["attrs"]["data-text"] for each in (steps, *inside) for chip in each["kids"]
        }
    assert reached == {*TABS}


def test_on_predict_the_only_place_for_a_file_is_the_table_s_until_that_is_open():
    frame = after(opened(page(), "t.csv", TRAINING), press("tab", "predict"))
    assert frame.find("data-paste", "newdata")
    reloaded = page(frame.link)
    assert reloaded.find("data-paste", "file")
    assert not reloaded.find("data-paste", "newdata")
