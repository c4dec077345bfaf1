"""Your data: what a newly opened file starts with, and the example that leads."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.ui.frames import Frame
from tests.ui.pages.data_frames import (
    after,
    as_csv,
    downloaded,
    opened,
    page,
    press,
    settings,
    uploaded,
)

RANDOM = np.random.default_rng(0)


def test_text_with_few_values_is_a_feature_of_a_new_file_but_not_of_a_released_link():
    smoker = RANDOM.choice(["yes", "no"], 40, p=[0.3, 0.7])
    age = RANDOM.integers(20, 60, 40)
    table = as_csv(
        age,
        3 * age + 200 * (smoker == "yes"),
        smoker=smoker,
        name=[f"P{n % 30}" for n in range(40)],
    )
    frame = after(opened(page(), "t.csv", table), press("lam", "0"))
    assert (settings(frame)["pick"], settings(frame)["base"]) == ("text", "commonest")
    found = downloaded(frame).set_index("feature")["coefficient"].to_dict()
    assert found == approx({"(intercept)": 0, "x0": 3, "smoker = yes": 200}, abs=1e-8)
    assert downloaded(uploaded(table, "pick=usual"))["feature"].tolist() == ["(intercept)", "x0"]


def sizes_2_10_10(rare):
    """The means are 6, 0 and 0."""
    y = [5, 7] + [-1, 1] * 10
    return pd.DataFrame({"g": [rare] * 2 + ["m"] * 10 + ["n"] * 10, "y": y}).to_csv(index=False)


@pytest.mark.parametrize(("rare", "released"), [("a", 1.02), ("z", 3.98)])
def test_renaming_a_value_does_not_change_a_new_file_s_fit(rare, released):
    def predicted(frame):
        chosen = {"method": "group", "lam": "20", "cell:g": rare}
        frame = after(frame, *(press(*each) for each in chosen.items()))
        return downloaded(frame, "predictions")["prediction"][0]

    assert predicted(opened(page(), "t.csv", sizes_2_10_10(rare))) == approx(3.98, abs=0.005)
    assert predicted(uploaded(sizes_2_10_10(rare), "columns=g&base=first")) == approx(
        released, abs=0.005
    )


def test_a_rare_first_value_does_not_get_the_adaptive_lasso_refused():
    table = as_csv(RANDOM.normal(size=30), RANDOM.normal(size=30), g=["a", *"mn" * 14, "m"])
    frame = after(
        opened(page(), "t.csv", table), press("method", "adaptive"), press("tab", "validation")
    )
    assert "path" in frame.figures
    assert "“g” compare with “m”" in after(frame, press("tab", "table")).text


def test_an_unseen_value_counts_as_the_base_that_it_is_said_to():
    start = after(opened(page(), "t.csv", sizes_2_10_10("a")), press("lam", "0"))
    found = downloaded(opened(start, "new.csv", "g,k\nq,1\na,2\n", "newdata"), "predictions")
    assert found["prediction"].tolist() == approx([0, 6])
    assert "counts as “m”" in found["warning"][0]


def test_the_leading_example_has_more_features_than_rows_and_a_penalty_wins_on_it():
    assert "40 of 40 rows, and 120 features" in page("data=mice&tab=table").sentences[0]
    assert settings(Frame("", page="data"))["data"] == "mice"

    def explained(link):
        frame = page(f"data=mice&tab=accuracy&{link}")
        return float(
            frame.find("data-testid", "scores")[0]["kids"][1]["kids"][0]
            .split()[-1]
            .replace("−", "-")
        )

    assert explained("") > explained("method=ridge&lam=1e-6") + 0.1
