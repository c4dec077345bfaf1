"""Your data is right by default, or it asks. What it decides is shown, and can be undone."""

from html import unescape

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_iris, load_linnerud
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer.data.examples import EXAMPLES
from explorer.ui.pages.data.settings import TABS
from tests.data import troubled_tables
from tests.data.troubled_tables import CASES
from tests.ui.frames import _text
from tests.ui.pages.data_frames import (
    after,
    as_csv,
    downloaded,
    file_text,
    opened,
    page,
    press,
    pressed,
    small_problem,
    uploaded,
)
from tests.ui.pages.test_data_results import scores

X, Y = small_problem()


def new(table):
    return opened(page(), "t.csv", table if isinstance(table, str) else table.to_csv(index=False))


def question(frame):
    return "".join(map(_text, frame.find("data-testid", "question")))


def coefficients(frame):
    return downloaded(frame).set_index("feature")["coefficient"].to_dict()


@pytest.mark.parametrize(("make", "form"), CASES, ids=lambda each: getattr(each, "__name__", each))
def test_a_troubled_table_gets_its_right_result_and_its_code(make, form, tmp_path, monkeypatch):
    case = make(form)
    frame = new(case.table)
    if case.question:
        assert case.question[0] in question(frame)
        frame = pressed(frame, case.question[1])
    assert question(frame) == ""
    assert case.rows is None or f"use {case.rows} of {case.rows} rows" in frame.sentences[0]
    fitted = coefficients(frame)
    assert case.holds(scores(after(frame, press("tab", "accuracy")))[1], fitted)

    monkeypatch.chdir(tmp_path)
    case.table.to_csv("t.csv", index=False)
    code = after(frame, press("tab", "export")).find("data-testid", "code")[0]["kids"][0]
    exec(code, scope := {})
    assert [scope["result"].intercept, *scope["result"].coef] == approx(
        [*fitted.values()], abs=1e-6
    )
    comments = "".join(line[1:] for line in code.splitlines() if line.startswith("#"))
    for decided in map(_text, frame.find("class", "in-scenes")):
        assert decided.replace(" ", "") in comments.replace(" ", "")


@pytest.mark.parametrize("tab", TABS)
def test_no_tab_shows_a_result_before_its_question_is_answered(tab):
    frame = after(new(troubled_tables.codes("9").table), press("tab", tab))
    assert "9 lie far" in question(frame)
    assert not frame.figures
    assert not frame.find("data-testid", "scores") + frame.find("data-testid", "code")
    refused = page(frame.link, upload=frame.upload, download="report")
    assert "file" not in refused.raw
    assert "9 lie far" in refused.notes[0]


def test_a_safe_reading_is_in_the_report_and_one_press_undoes_it():
    frame = new(troubled_tables.copies("thrice").table)
    note = "60 rows are copies of others. Decision: copies share a fold."
    assert note in unescape(file_text(frame, "report"))
    undone = pressed(frame, "copies are independent")
    assert scores(after(undone, press("tab", "accuracy")))[1] > 0.5


def test_a_question_about_a_column_that_is_not_used_is_not_asked():
    frame = new(troubled_tables.coded_levels("4+").table)
    assert question(frame)
    assert not question(after(frame, press("switch", "area")))


def clean_tables():
    yield from (load(as_frame=True).frame for load in (load_breast_cancer, load_linnerud))
    yield load_iris(as_frame=True).data
    random = np.random.default_rng(0)
    for rows in (12, 40, 300) * 4:
        table = pd.DataFrame(
            {"age": random.integers(18, 100, rows), "site": random.choice([*"abc"], rows)}
        )
        table = table.assign(score=random.integers(1, 6, rows), count=random.poisson(3, rows))
        table["pay"] = np.exp(random.normal(8, 1, rows)).round()
        yield table.assign(y=(table.age / 20 + table.score + random.normal(size=rows)).round(1))


def test_a_clean_table_is_asked_nothing_and_loses_nothing():
    for table in clean_tables():
        frame = new(table)
        assert not question(frame)
        assert f"{len(table)} of {len(table)} rows" in frame.sentences[0]
        assert "Left out" not in frame.text
    for name in EXAMPLES:
        assert not page(f"data={name}&tab=table").find("class", "doubt")


def test_a_forecast_is_scored_from_earlier_rows_alone_and_against_the_last_known_value():
    table = troubled_tables.walks("iso").table
    frame = after(
        new(table), press("method", "ridge"), press("lam", "30"), press("tab", "accuracy")
    )
    X, y, predicted, last = table.iloc[:, 1:-1].to_numpy(), table["y"].to_numpy(), [], []
    for start in range(36, 120, 12):
        model = make_pipeline(StandardScaler(), Ridge(alpha=30 * start / 120))
        predicted += [*model.fit(X[:start], y[:start]).predict(X[start : start + 12])]
        last += [y[start - 1]] * 12
    assert np.sort(frame.points("predicted", "rows")[:, 0]) == approx(np.sort(predicted))
    to_beat = min(np.mean((y[36:] - last) ** 2), y[36:].var())
    assert scores(frame)[1] == approx(1 - np.mean((y[36:] - predicted) ** 2) / to_beat, abs=5e-3)


def test_a_class_that_comes_late_is_forecast_once_it_has_been_seen():
    table = troubled_tables.walks("iso").table
    table["y"] = (np.arange(120) > 50) * (np.arange(120) % 4 > 0) * 1
    assert "The last 4 blocks" in after(new(table), press("tab", "accuracy")).text


def test_a_real_relation_between_drifting_series_keeps_its_score():
    table = troubled_tables.walks("iso").table
    table["y"] = (2 * table["x0"] + 0.3 * np.random.default_rng(0).normal(size=120)).round(2)
    assert scores(after(new(table), press("tab", "accuracy")))[1] > 0.9


def test_a_column_s_kind_can_be_set_and_labels_are_carried_into_the_predictions():
    labels = {
        "lot": 3 * np.arange(30) ** 2 % 997,
        "day": [f"2024-03-{1 + n * 7 % 30:02}" for n in range(30)],
    }
    frame = new(as_csv(X, [*Y[:28], None, None], size=np.arange(30) % 3, **labels))
    assert list(coefficients(frame))[1:] == ["x0", "x1", "size", "lot"]
    frame = after(frame, press("kind:size", "category"), press("kind:lot", "identifier"))
    assert list(coefficients(frame))[1:] == ["x0", "x1", "size = 1", "size = 2"]
    found = downloaded(after(frame, press("predict", "gaps")), "predictions")
    assert found["name"].tolist() == list(labels["lot"][28:])
    assert found["day"].tolist() == labels["day"][28:]
    assert "size" in coefficients(after(frame, press("kind:size", "number")))


def test_text_can_be_made_numbers():
    frame = new(as_csv(X[:, 1], Y, weight=[f"{value} kg" for value in X[:, 0]]))
    frame = after(frame, press("kind:weight", "number"), press("lam", "0"))
    assert coefficients(frame)["weight"] == approx(-2, abs=0.2)


def test_a_column_that_cannot_be_the_target_stays_in_the_menu_with_its_reason():
    frame = new(as_csv(X, Y, sick=["unknown", *["Yes", "No"] * 14, "No"]))
    assert "sick: It has 3 classes: “No”, “Yes” and “unknown”." in frame.text
    frame = after(frame, press("target", "sick"))
    assert "3 classes" in frame.sentences[0]
    assert "29 of 30" in pressed(frame, "Leave out the rows with “unknown”").sentences[0]


def test_a_target_of_numbered_classes_is_asked_about():
    frame = new(load_iris(as_frame=True).frame)
    assert "has only the values 0, 1 and 2" in question(frame)
    assert "It has 3 classes" in pressed(frame, "category").sentences[0]


def test_an_older_link_keeps_its_rows_and_features_and_is_asked_nothing():
    cells = X.astype(object)
    cells[3, 0], cells[[5, 6], 0], cells[9, 1] = None, -999, "***"
    table = as_csv(cells, Y, PatientID=1001 + np.arange(30), copy=np.log(Y).round(4))
    older = uploaded(table, "tab=table&target=y")
    assert not question(older)
    assert "29 of 30 rows" in older.sentences[0]
    assert list(coefficients(older))[1:] == ["x0", "PatientID", "copy"]
    assert after(older, press("tab", "table")).sentences == older.sentences


def test_a_file_to_predict_keeps_every_row_and_is_matched_whatever_the_case():
    start = after(new(as_csv(X, Y)), press("lam", "0"))
    rows = np.vstack([X[:5], X[:5].sum(axis=0), X[:5].mean(axis=0)]).round(2)
    content = pd.DataFrame(rows, columns=["X0", "X1"]).to_csv(index=False)
    found = downloaded(opened(start, "new.csv", content, "newdata"), "predictions")
    intercept, *slopes = coefficients(start).values()
    assert found["prediction"].tolist() == approx(intercept + rows @ slopes)
    assert "outside the target’s range" in found["warning"][5]


@pytest.mark.parametrize(("unit", "value"), [("%", "0.2"), ("", "20")])
def test_a_typed_percentage_is_in_the_column_s_own_unit(unit, value):
    table = as_csv(X[:, 1], Y, rate=[f"{each}{unit}" for each in X[:, 0]])
    start = after(new(table), press("tab", "predict"))
    assert (
        after(start, press("cell:rate", "20%")).link == after(start, press("cell:rate", value)).link
    )


def test_a_negative_class_is_written_as_a_number():
    frame = new(as_csv(X, np.where(Y + X[:, 1] > 80, 1, -1)))
    frame = after(frame, press("cell:x0", "30"), press("tab", "predict"))
    assert ",-1," in file_text(frame, "predictions")


def test_the_scikit_learn_code_stands_alone():
    frame = page("tab=export&code=scikit-learn")
    assert "explorer" not in frame.find("data-testid", "code")[0]["kids"][0]
    assert "fitted-rows.csv" in frame.text
