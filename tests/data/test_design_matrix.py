import numpy as np
import pytest

from explorer.data.design_matrix import column_choices, design_matrix
from explorer.data.examples import EXAMPLES
from tests.data.files import read, said

STUDY = read(
    "id,name,day,site,dose,lab,unit,sick,y\n"
    "1,Ann,2024-01-05,north,1.5,4,7,no,10\n"
    "2,Bob,2024-01-06,south,2.5,n.d.,7,yes,12\n"
    "3,Cy,2024-01-09,west,,6,7,yes,11\n"
    "4,Di,2024-02-01,west,0.5,8,7,no,19\n"
    "5,Ed,2024-02-03,north,4,5,7,yes,13\n"
)


def test_each_column_is_offered_for_what_it_can_be():
    choices = column_choices(STUDY)
    assert choices.targets == ("id", "dose", "sick", "y")
    assert choices.features == ("dose", "y")
    assert choices.counters == ("id",)
    assert choices.indicators == ("site", "sick")


def test_everything_left_out_is_named():
    problem = design_matrix(STUDY, "y")
    assert problem.X.tolist() == [[1.5], [2.5], [0.5], [4]]
    assert problem.y.tolist() == [10, 12, 19, 13]
    assert problem.classes is None
    assert problem.notes == (
        "Left out “id”: it is a row index.",
        "Left out “name”: it is text.",
        "Left out “day”: it holds dates.",
        "Left out “site”: it is text.",
        "Left out “lab”: “n.d.” in row 3 is not a number.",
        "Left out “unit”: it is constant.",
        "Left out “sick”: it is text.",
        "Dropped 1 of 5 rows for missing or infinite values: 1 in “dose”.",
    )


def test_indicators_compare_with_the_first_value_and_unused_gaps_cost_no_row():
    problem = design_matrix(STUDY, "y", ["id"], ["site"])
    assert problem.names == ("id", "site = south", "site = west")
    assert problem.X.T.tolist() == [[1, 2, 3, 4, 5], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0]]
    assert "compare with “north”" in said(problem)


def test_two_classes_become_0_and_1():
    problem = design_matrix(STUDY, "sick", ["y"])
    assert (problem.classes, problem.y.tolist()) == (("no", "yes"), [0, 1, 1, 0, 1])
    problem = design_matrix(read("x,y\n1,10\n2,9\n3,10\n"), "y")
    assert (problem.classes, problem.y.tolist()) == (("9", "10"), [1, 0, 1])
    assert "“10” counts as 1" in said(problem)


def test_without_a_target_every_feature_stays():
    problem = design_matrix(STUDY, None)
    assert (problem.names, problem.y) == (("dose", "y"), None)


def test_a_first_column_that_counts_the_rows_is_left_out_whatever_its_name():
    rows = "".join(f"{row},{row % 5},{row % 3}\n" for row in range(1, 13))
    assert design_matrix(read("X,a,y\n" + rows), "y").notes == ("Left out “X”: it is a row index.",)


def test_dates_saved_as_day_counts_are_left_out():
    problem = design_matrix(read("date,pay,y\n45306,45306,1\n45325,45000,2\n45373,41000,4\n"), "y")
    assert problem.names == ("pay",)
    assert "“date”: it holds dates" in said(problem)


def test_a_feature_can_become_constant_when_rows_are_dropped():
    problem = design_matrix(read("a,b,y\n1,1,1\n1,2,3\n1,4,4\n2,inf,5\n"), "y")
    assert problem.names == ("b",)
    assert "“a”: it is constant in the rows that remain" in said(problem)


def test_an_indicator_never_takes_a_features_name():
    problem = design_matrix(read("g,g = b,y\na,1,1\nb,2,5\na,4,2\n"), "y", None, ["g"])
    assert problem.names == ("g = b", "g = b (2)")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n", "only one row"),
        ("x,y\n1,2\n3,2\n", "“y” cannot be the target: it is constant"),
        ("x,y\n1,2\n3,2\n,4\n", "“y” is constant in the rows that remain"),
        ("x,y\n1,a\n2,b\n3,c\n", "text with too many values"),
        ("x,z\n1,2\n3,4\n", "no such column"),
        ("x,y\na,1\nb,2\n", "no usable feature.*“x”: it is text"),
        ("x,y\n1,\n2,3\n,4\n", "Fewer than two rows are complete"),
    ],
)
def test_a_problem_that_cannot_be_fitted_names_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        design_matrix(read(content), "y")


@pytest.mark.parametrize(
    ("key", "shape", "first", "classes"),
    [
        ("prostate", (97, 8), [-0.5798185, 2.7695, 50], None),
        ("diabetes", (442, 10), [59, 2, 32.1], None),
        ("cancer", (569, 10), [17.99, 10.38, 122.8], ("0", "1")),
    ],
)
def test_examples_are_whole_and_in_their_own_units(key, shape, first, classes):
    problem = design_matrix(EXAMPLES[key].load(), EXAMPLES[key].target)
    assert (problem.X.shape, problem.classes, problem.notes) == (shape, classes, ())
    np.testing.assert_allclose(problem.X[0, :3], first)


def test_the_prostate_typo_is_kept_and_noted():
    table = EXAMPLES["prostate"].load()
    assert table.frame["lweight"][31] == 6.1076
    assert "6.1076" in said(table)
