"""The dictionary lesson's handles and buttons. tests/truth holds its pictures and sentences."""

from urllib.parse import parse_qsl

import pytest

from tests.ui.frames import Frame


def after(link, *actions):
    frame = Frame(link, *actions, page="dictionary")
    assert frame.notes == []
    return dict(parse_qsl(frame.link))


@pytest.mark.parametrize(
    ("move", "column", "row"),
    [
        ({"point": [3.2, 6.8]}, "3", "7"),
        ({"point": [19.9, 6.8]}, "3", "7"),
        ({"point": [-1e9, 1e9]}, "1", "16"),
        ({"steps": [1, -1]}, "6", "4"),
    ],
)
def test_a_patch_is_chosen_in_either_picture_or_by_the_keys(move, column, row):
    settings = after("column=5&row=5", {"name": "patch", **move})
    assert (settings["column"], settings["row"]) == (column, row)


def test_the_nearest_atom_has_no_lambda():
    assert Frame("method=nearest", page="dictionary").find("type", "range") == []


@pytest.mark.parametrize(
    ("action", "order"),
    [
        ({"name": "column-e", "point": [1.2, 0]}, "eab-cdfghi"),
        ({"name": "column-e", "point": [3, 9]}, "abe-cdfghi"),
        ({"name": "column-a", "point": [99, 9]}, "b-cdefghia"),
        ({"name": "column-e"}, "abe-cdfghi"),
        ({"name": "column-a"}, "b-acdefghi"),
        ({"name": "column-b", "steps": [1, 0]}, "a-bcdefghi"),
        ({"name": "column-a", "steps": [-1, 0]}, "ab-cdefghi"),
        ({"name": "order", "text": "HC"}, "hc-abdefgi"),
    ],
)
def test_a_column_goes_where_it_is_put_and_a_drag_that_rests_changes_no_more(action, order):
    assert after("tab=columns", *[action] * (1 + ("point" in action)))["order"] == order


def test_a_column_s_button_moves_it_across_the_divide():
    chips = Frame("tab=columns", page="dictionary").find("data-name", "order")
    kept = [chip["attrs"]["data-text"].partition("-")[0] for chip in chips]
    assert kept == ["b", "a", *(f"ab{letter}" for letter in "cdefghi")]


def test_the_best_columns_are_as_many_as_were_kept():
    frame = Frame("tab=columns&order=abc", {"name": "best"}, page="dictionary")
    assert dict(parse_qsl(frame.link))["order"].index("-") == 3
    assert frame.sentences[0].startswith("No other choice")


@pytest.mark.parametrize("order", ["aa", "z", "a--b"])
def test_a_bad_order_is_named(order):
    (note,) = Frame(f"tab=columns&order={order}", page="dictionary").notes
    assert "from a to i and each once" in note
