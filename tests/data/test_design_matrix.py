import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes

from explorer.data.choices import Choices
from explorer.data.design_matrix import Selection, design_matrix
from explorer.data.examples import EXAMPLES
from explorer.text import InputError
from tests.data.files import read, said

STUDY = read(
    "id,name,day,site,dose,lab,unit,sick,y\n"
    "1,Ann,2024-01-05,north,1.5,4,7,no,10\n"
    "2,Bob,2024-01-06,south,2.5,n.d.,7,yes,12\n"
    "3,Cy,2024-01-09,west,,6,7,yes,11\n"
    "4,Di,2024-02-01,west,0.5,8,7,no,19\n"
    "5,Ed,2024-02-03,north,4,5,7,yes,13\n"
)


def design(table, target, features=None, indicators=(), **more):
    choices = Choices.of(table)
    if features is None:
        features = [
            name for name in choices.numeric if name in choices.picked("numbers") - {target}
        ]
    return design_matrix(choices, Selection(target, (*features,), (*indicators,), **more))


def omissions(problem):
    return tuple(note for note in problem.notes if note.startswith("Left out"))


def test_each_column_is_offered_for_what_it_can_be():
    choices = Choices.of(STUDY)
    kinds = "identifier identifier date category number number number category number"
    assert list(choices.kinds.values()) == kinds.split()
    targets = [name for name in choices.kinds if not choices.why_no_target(name)]
    assert targets == ["id", "dose", "lab", "sick", "y"]
    assert choices.as_target("site") == "site: It has 3 classes: “north”, “south” and “west”."
    assert choices.picked("numbers") == {"dose", "lab", "y"}
    assert choices.labels == ("name", "id", "day")
    assert choices.indicators == ("site", "sick")


def test_gaps_are_filled_with_the_mean_and_everything_left_out_is_named():
    problem = design(STUDY, "y")
    assert problem.X.T.tolist() == [[1.5, 2.5, 8.5 / 4, 0.5, 4], [4, 23 / 4, 6, 8, 5]]
    assert problem.y.tolist() == [10, 12, 11, 19, 13]
    assert problem.classes is None
    assert problem.notes == (
        "Left out “id”. It identifies the rows.",
        "Left out “name”. It identifies the rows.",
        "Left out “day”. It has dates.",
        "Left out “site”. Its values seldom repeat.",
        "Left out “unit”. It is constant.",
        "Left out “sick” by choice.",
    )
    dropping = design(STUDY, "y", drops_gaps=True)
    assert dropping.X.tolist() == [[1.5, 4], [0.5, 8], [4, 5]]
    assert "Dropped 2 of 5 rows for their gaps in “dose” and “lab”." in dropping.notes


@pytest.mark.parametrize("tick", ["x", "1"])
def test_a_tick_among_empty_cells_is_two_classes(tick):
    problem = design(read(f"a,y\n1,{tick}\n5,\n2,\n4,{tick}\n"), "y")
    assert (problem.classes, problem.y.tolist()) == (("(empty)", tick), [1, 0, 0, 1])


def test_indicators_compare_with_the_first_value_and_unused_gaps_cost_no_row():
    problem = design(STUDY, "y", ["id"], ["site"])
    assert problem.names == ("id", "site = south", "site = west")
    assert problem.X.T.tolist() == [[1, 2, 3, 4, 5], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0]]
    assert "compare with “north”" in said(problem)


def test_two_classes_become_0_and_1():
    problem = design(STUDY, "sick", ["y"])
    assert (problem.classes, problem.y.tolist()) == (("no", "yes"), [0, 1, 1, 0, 1])
    problem = design(read("x,y\n1,10\n2,9\n3,10\n"), "y")
    assert (problem.classes, problem.y.tolist()) == (("9", "10"), [1, 0, 1])
    assert "“10” counts as 1" in said(problem)


def test_without_a_target_every_feature_stays():
    problem = design(STUDY, None)
    assert problem.names == ("dose", "lab", "y")


def test_a_first_column_that_counts_the_rows_is_left_out_whatever_its_name():
    rows = "".join(f"{row},{row % 5},{row % 3}\n" for row in range(1, 13))
    assert omissions(design(read("X,a,y\n" + rows), "y")) == (
        "Left out “X”. It identifies the rows.",
    )


def test_dates_saved_as_day_counts_are_left_out():
    problem = design(read("date,pay,y\n45306,45306,1\n45325,45000,2\n45373,41000,4\n"), "y")
    assert problem.names == ("pay",)
    assert omissions(problem) == ("Left out “date”. It has dates.",)


def test_a_feature_can_become_constant_when_rows_are_dropped():
    problem = design(read("a,b,y\n1,1,1\n1,2,3\n1,4,4\n2,inf,5\n"), "y", drops_gaps=True)
    assert problem.names == ("b",)
    assert omissions(problem) == ("Left out “a”. It is constant in the rows that remain.",)


def test_an_indicator_never_takes_a_features_name():
    problem = design(read("g,g = b,y\na,1,1\nb,2,5\na,4,2\n"), "y", None, ["g"])
    assert problem.names == ("g = b", "g = b (2)")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n", "only one row"),
        ("x,y\n1,2\n3,2\n", "“y” is not. It is constant"),
        ("x,y\n1,2\n3,2\n,4\n", "“y” is constant in the rows that remain"),
        ("x,y\n1,a\n2,b\n3,c\n", "must be numbers or two classes"),
        ("x,z\n1,2\n3,4\n", "no column named “y”"),
        ("x,y\na,1\nb,2\n", "no usable feature.*“x”. Its values seldom"),
        ("x,y\n1e-200,1\n3e-200,2\n", "“x” are too large or too small"),
        ("x,y\n1,1\n3,2e200\n", "“y” are too large or too small"),
        ("x,y\n1,\n2,3\n,4\n", "Fewer than two rows are complete"),
    ],
)
def test_a_problem_that_cannot_be_fitted_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        design(read(content), "y", drops_gaps=True)


@pytest.mark.parametrize(
    ("key", "shape", "first", "classes"),
    [
        ("mice", (40, 120), [-0.42, -0.65, -0.84], None),
        ("prostate", (97, 8), [-0.5798185, 2.7695, 50], None),
        ("diabetes", (442, 10), [59, 2, 32.1], None),
        ("cancer", (569, 10), [17.99, 10.38, 122.8], ("malignant", "benign")),
    ],
)
def test_examples_are_whole_and_in_their_own_units(key, shape, first, classes):
    problem = design(EXAMPLES[key].load(), EXAMPLES[key].target)
    assert (problem.X.shape, problem.classes, problem.notes) == (shape, classes, ())
    np.testing.assert_allclose(problem.X[0, :3], first)


def test_the_prostate_typo_is_kept_and_noted():
    table = EXAMPLES["prostate"].load()
    assert table.frame["lweight"][31] == 6.1076
    assert "6.1076" in said(table)


@pytest.mark.parametrize(
    ("key", "load"), [("diabetes", load_diabetes), ("cancer", load_breast_cancer)]
)
def test_examples_have_scikit_learn_s_numbers(key, load):
    X, y = load(return_X_y=True, **({"scaled": False} if key == "diabetes" else {}))
    problem = design(EXAMPLES[key].load(), EXAMPLES[key].target)
    np.testing.assert_array_equal(problem.X, X[:, :10])
    np.testing.assert_array_equal(problem.y, y)


def test_a_column_that_is_mostly_missing_costs_no_rows_unless_it_is_chosen():
    rows = "".join(f"{i % 7},{i * i if i < 3 else '?'},{i % 11}\n" for i in range(30))
    table = read("a,rare,y\n" + rows)
    problem = design(table, "y")
    assert (problem.names, len(problem.y)) == (("a",), 30)
    assert omissions(problem) == ("Left out “rare”. It is missing in more than half of the rows.",)
    assert len(design(table, "y", ["a", "rare"], drops_gaps=True).y) == 3


def test_missing_is_a_level_of_a_text_column():
    table = read("alley,pool,y\nNA,Gd,1\nPave,NA,2\nGrvl,NA,4\nNA,NA,3\nPave,NA,9\n")
    problem = design(table, "y", [], ["alley", "pool"])
    assert problem.names == ("alley = Pave", "alley = (missing)", "pool = (missing)")
    assert problem.X.T.tolist() == [[0, 1, 0, 0, 1], [1, 0, 0, 1, 0], [0, 1, 1, 1, 1]]


def test_rows_are_left_out_by_their_number_in_the_file():
    problem = design(STUDY, "y", dropped=(2, 6))
    assert problem.X[:, 0].tolist() == [2.5, 1.5, 0.5]
    assert "Left out rows 2 and 6 by choice" in said(problem)


def test_a_log_target_needs_positive_values():
    assert design(STUDY, "y", log_target=True).y == pytest.approx(np.log([10, 12, 11, 19, 13]))
    with pytest.raises(InputError, match="“y” above 0, and it is not in row 3"):
        design(read("x,y\n1,2\n2,0\n4,5\n"), "y", log_target=True)


@pytest.mark.parametrize(
    ("name", "values", "suggested"),
    [
        ("train", "TTFTFTTTFTTTFTFTTTFT", "pay"),
        ("NewLeague", "ANANANANANANANANANAA", "pay"),
        ("id", range(20), "pay"),
        ("test", "01101001100101101001", "test"),
        ("sick", "AAAAANNNNNAAAAANNNNN", "sick"),
    ],
)
def test_the_suggested_target_is_the_last_column_that_may_be_an_outcome(name, values, suggested):
    rows = "".join(f"{i % 7},{'AN'[i % 2]},{i * i},{last}\n" for i, last in enumerate(values))
    assert Choices.of(read(f"hits,League,pay,{name}\n" + rows)).suggested_target == suggested
