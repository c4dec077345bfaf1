"""Your data: how good and how sure a fit is, and what it predicts, against scikit-learn."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression
from sklearn.metrics import accuracy_score, r2_score, roc_auc_score, root_mean_squared_error
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer import cross_validate, fit
from tests.ui.pages.data_frames import (
    CANCER,
    DIABETES,
    after,
    as_csv,
    downloaded,
    file_text,
    opened,
    page,
    press,
    pressed,
    uploaded,
)

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(60, 3)).round(2)
SITE = np.array(["east", "north", "west"] * 20)
Y = (10 + X @ [2, -1.5, 0] + 3 * (SITE == "west") + RANDOM.normal(size=60)).round(2)
DESIGN = np.column_stack([X, SITE == "north", SITE == "west"])


def scores(frame):
    spans = frame.find("data-testid", "scores")[0]["kids"]
    return [float(s["kids"][0].partition(" = ")[2].rstrip("%").replace("−", "-")) for s in spans]


def blocks(rows):
    return np.arange(rows) * 10 // rows


def held_out(model, X, y, groups, **more):
    pipeline = make_pipeline(StandardScaler(), model)
    return cross_val_predict(pipeline, X, y, groups=groups, cv=LeaveOneGroupOut(), **more)


@pytest.mark.parametrize("log", [False, True])
def test_a_fixed_strength_is_scored_as_scikit_learn_scores_it(log):
    (X, y), lam = DIABETES, 10 if log else 2000
    frame = page(f"data=diabetes&tab=accuracy&folds=blocks&lam={lam}" + "&transform=log" * log)
    model = Lasso(alpha=lam / 2 / 442, tol=1e-12, max_iter=100_000)
    predicted = held_out(model, X, np.log(y) if log else y, blocks(442))
    predicted = np.exp(predicted) if log else predicted
    assert np.sort(frame.points("predicted", "rows")[:, 0]) == approx(np.sort(predicted))
    expected = [root_mean_squared_error(y, predicted), r2_score(y, predicted)]
    assert scores(frame) == approx(expected, abs=0.005)
    assert "set by hand" in frame.text


@pytest.mark.parametrize("rule", ["1se", "best"])
def test_the_rows_that_are_scored_have_no_say_in_the_strength(rule):
    frame = uploaded(as_csv(X, Y), f"tab=accuracy&folds=blocks&rule={rule}")
    predicted, labels = np.empty(60), blocks(60)
    for block in range(10):
        rows = labels != block
        cv = cross_validate(X[rows], Y[rows], "lasso", folds=labels[rows])
        chosen = cv.best_params if rule == "best" else cv.best_1se_params
        predicted[~rows] = fit(X[rows], Y[rows], "lasso", **chosen).predict(X[~rows])
    assert np.sort(frame.points("predicted", "rows")[:, 0]) == approx(np.sort(predicted))


def test_folds_follow_a_group_column_and_the_worst_misses_are_named():
    y, names = Y.copy(), [f"plot {row}" for row in range(60)]
    y[41] += 20
    table = as_csv(X, y, site=SITE, name=names)
    frame = uploaded(table, "tab=accuracy", press("group", "site"), press("lam", "0"))
    predicted = held_out(LinearRegression(), X, y, SITE)
    assert np.sort(frame.points("predicted", "rows")[:, 0]) == approx(np.sort(predicted))
    assert frame.traces("residuals", "label")[0]["text"] == ["plot 41"]
    assert "three groups" in uploaded(as_csv(X, Y, g=["a", "b"] * 30), "folds=group&group=g").text


def test_reshuffled_folds_give_another_score():
    first = page("tab=accuracy")
    (button,) = first.find("data-name", "seed")
    assert scores(after(first, press("seed", button["attrs"]["data-text"]))) != scores(first)


def test_two_classes_get_accuracy_auc_and_calibration():
    (X, y), frame = CANCER, page("data=cancer&tab=accuracy&method=ridge&folds=blocks&lam=0")
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    chance = held_out(model, X, y, blocks(569), method="predict_proba")[:, 1]
    accuracy, auc = scores(frame)
    assert accuracy == approx(100 * accuracy_score(y, chance > 0.5), abs=0.05)
    folds = [blocks(569) == block for block in range(10)]
    each = [roc_auc_score(y[rows], chance[rows]) for rows in folds]
    pairs = [y[rows].sum() * (1 - y[rows]).sum() for rows in folds]
    assert auc == approx(np.average(each, weights=pairs), abs=0.0005)
    assert frame.points("calibration", "groups").mean(axis=0) == approx(
        [chance.mean(), y.mean()], abs=0.003
    )


def test_stability_bars_are_sorted_and_near_the_long_run_shares():
    frame = page("tab=stability&lam=20")
    shares = shares_kept(frame)
    names = ["lcavol", "lweight", "age", "lbph", "svi", "lcp", "gleason", "pgg45"]
    # From 3,000 resamples fitted by scikit-learn; 200 have a standard error of up to 0.035.
    assert [shares[name] for name in names] == approx(
        [1, 0.97, 0.15, 0.66, 0.98, 0.15, 0.25, 0.51], abs=0.1
    )
    assert list(shares.values()) == sorted(shares.values(), reverse=True)


def test_a_shaky_selection_is_announced_and_its_stand_in_named():
    twins = np.column_stack([X[:, 0], X[:, 0] + 0.02 * X[:, 2], X[:, 1]])
    table = as_csv(twins, Y)
    assert "shaky" in uploaded(table, "lam=40").sentences[0]
    frame = uploaded(table, "lam=40&tab=stability")
    assert frame.sentences[0].startswith("The selection is shaky: x")
    assert any(f"“x{a}” may stand in for “x{1 - a}”" in frame.text for a in (0, 1))
    for tab in ("validation", "stability"):
        assert (
            "shaky" not in uploaded(as_csv(X, 5 * X[:, 0] + Y), f"lam=400&tab={tab}").sentences[0]
        )


def lasso(X, y, lam):
    return make_pipeline(StandardScaler(), Lasso(alpha=lam / 2 / len(y), tol=1e-12)).fit(X, y)


def test_a_typed_row_is_predicted_and_a_far_value_gets_a_warning():
    typed = [
        press(f"cell:{name}", text)
        for name, text in {"x0": "1,5", "x1": "-1", "x2": "0", "site": "west"}.items()
    ]
    frame = uploaded(as_csv(X, Y, site=SITE), "tab=predict&columns=site&lam=1", *typed)
    expected = lasso(DESIGN, Y, 1).predict([[1.5, -1, 0, 0, 1]])[0]
    assert f"y = {expected:.4g}" in frame.sentences[0]
    assert "outside the fitted range" not in frame.text
    assert "“x0” is outside the fitted range" in after(frame, press("cell:x0", "9")).text
    refused = after(frame, press("cell:x0", "many"))
    assert (refused.link, refused.notes) == (
        frame.link,
        ["“x0” must be a finite number, not “many”."],
    )


def test_rows_that_lack_a_target_are_predicted_with_intervals_from_held_out_errors():
    table = as_csv(X, [*Y[:50], *[None] * 10])
    found = downloaded(uploaded(table, "predict=gaps&lam=10&folds=blocks"), "predictions")
    assert found["row"].tolist() == list(range(52, 62))
    assert found["prediction"].tolist() == approx(lasso(X[:50], Y[:50], 10).predict(X[50:]))
    errors = np.abs(Y[:50] - held_out(Lasso(alpha=10 / 100, tol=1e-12), X[:50], Y[:50], blocks(50)))
    assert (found["high 90%"] - found["prediction"]).tolist() == approx([np.sort(errors)[45]] * 10)
    assert found.loc[0, ["method", "lambda", "target"]].tolist() == ["lasso", 10, "y"]


def test_a_second_file_is_matched_by_name():
    start = uploaded(as_csv(X, Y, site=SITE), "tab=predict&columns=site&lam=1")
    new = "site;x2;x1;x0\nWest;0;1;0,5\nmoon;0;0;0\neast;0;;1\nnorth;0;0;70\n"
    frame = opened(start, "new.csv", new, "newdata")
    assert frame.sentences == ["The fit predicts y for 3 of 4 rows. 3 rows have a warning."]
    found = downloaded(frame, "predictions")
    rows = [[0.5, 1, 0, 0, 1], [0, 0, 0, 0, 0], [70, 0, 0, 1, 0]]
    assert found["prediction"].dropna().tolist() == approx(lasso(DESIGN, Y, 1).predict(rows))
    for warning, words in zip(
        found["warning"][1:], ("never saw", "no value", "outside"), strict=True
    ):
        assert words in warning
    assert "lacks: “x0”" in opened(start, "new.csv", "site,x1,x2\nwest,1,2\n", "newdata").text


def test_a_second_file_is_mended_without_touching_the_fit():
    new = "lweight;svi;lcavol\n3;0;1,250\nk.A.;1;2\n"
    frame = opened(page("tab=predict&lam=40"), "new.csv", new, "newdata")
    assert "Which number is “1,250”" in frame.text
    frame = pressed(frame, "1.25 (decimal comma)")
    typed = page("tab=predict&lam=40&row=lweight%093%0Asvi%090%0Alcavol%091.25")
    mean = downloaded(frame, "rows")["lweight"].mean()
    filled = page(f"tab=predict&lam=40&row=lweight%09{mean}%0Asvi%091%0Alcavol%092")
    expected = [downloaded(each, "predictions")["prediction"][0] for each in (typed, filled)]
    assert downloaded(frame, "predictions")["prediction"].tolist() == approx(expected)
    assert "“lweight” has no value, so its mean is used" in frame.text


def test_the_fit_points_to_what_would_most_likely_mend_it():
    assert "log target may fit better" in uploaded(as_csv(X, np.exp(Y / 2))).text
    assert "may fit better" not in uploaded(as_csv(X, np.exp(Y / 2)), "transform=log").text


def test_two_classes_are_predicted_as_probabilities():
    sick = np.where(Y > 11, "yes", "no")
    table = as_csv(X, [*sick[:50], *[None] * 10])
    found = downloaded(uploaded(table, "predict=gaps&method=ridge&lam=2"), "predictions")
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / 2, tol=1e-10)).fit(
        X[:50], sick[:50]
    )
    assert found["prediction"].tolist() == approx(model.predict_proba(X[50:])[:, 1], abs=1e-6)
    assert found["class"].tolist() == model.predict(X[50:]).tolist()
    assert set(found["class 1"]) == {"yes"}


@pytest.mark.parametrize("log", [False, True])
def test_nine_new_rows_in_ten_fall_inside_their_intervals(log):
    random, covered = np.random.default_rng(1), []
    for _ in range(20):
        X = random.normal(size=(260, 6)).round(3)
        y = (X[:, :2] @ [1, 0.5] + 0.5 * random.standard_t(4, 260)).round(3)
        y = np.exp(y) if log else y
        frame = uploaded(
            as_csv(X, [*y[:60], *[None] * 200]), "predict=gaps" + "&transform=log" * log
        )
        found = downloaded(frame, "predictions")
        covered.append(pd.Series(y[60:]).between(found["low 90%"], found["high 90%"]).mean())
    # One table's coverage has a standard deviation of about 0.04.
    assert np.mean(covered) == approx(0.9, abs=0.03)


def test_too_few_rows_get_no_interval():
    frame = uploaded(as_csv(X[:8, :1], Y[:8]), "tab=predict&lam=1")
    assert "There is no interval" in frame.text
    assert "interval" not in frame.sentences[0]


def test_a_subset_fit_is_named_by_a_strength_that_gives_it_again():
    said = page("method=subset&rule=1se").find("class", "sentence")[0]["kids"][0]
    assert said.startswith("At t = 2,")
    assert said in page("method=subset&t=2").text


def test_a_squared_loss_score_is_not_called_a_probability():
    content = as_csv(X, [*np.where(Y[:-3] > 11, "yes", "no"), "", "", ""])
    link = "target=y&tab=predict&predict=gaps"
    assert "probability of" in uploaded(content, link).text
    assert "probability of" not in uploaded(content, f"{link}&loss=squared").text


def test_an_empty_fit_has_an_auc_of_a_half():
    noise = np.random.default_rng(3).normal(size=(100, 4))
    frame = uploaded(as_csv(noise, [1] * 5 + [0] * 95), "tab=accuracy&lam=1e6")
    assert scores(frame)[1] == 0.5


def test_folds_of_one_class_each_give_no_auc():
    table = as_csv(X, np.arange(60) % 2, patient=np.arange(60) % 6)
    frame = uploaded(table, "tab=accuracy&folds=group&group=patient&lam=1")
    assert "No fold has both classes" in frame.text
    assert len(scores(frame)) == 1


def shares_kept(frame):
    labels = [text.split(": ") for text in frame.traces("frequency", "label")[0]["text"]]
    return {name: int(share.split()[-1].rstrip("%")) / 100 for name, share in labels}


def test_with_folds_by_group_whole_groups_are_resampled():
    random, patient = np.random.default_rng(4), np.arange(360) // 30
    features = random.normal(size=(12, 2))[patient] + 0.05 * random.normal(size=(360, 2))
    y = features[:, 0] + random.normal(size=12)[patient] + 0.1 * random.normal(size=360)
    kept = []
    for _ in range(300):
        rows = (30 * random.integers(0, 12, (12, 1)) + np.arange(30)).ravel()
        kept.append(lasso(features[rows], y[rows], 100)[-1].coef_[1] != 0)
    table, link = as_csv(features, y, patient=patient), "tab=stability&lam=100&omit=patient"
    frame = uploaded(table, f"{link}&folds=group&group=patient")
    assert shares_kept(frame)["x1"] == approx(np.mean(kept), abs=0.1)
    assert shares_kept(uploaded(table, link))["x1"] != approx(np.mean(kept), abs=0.2)
    assert "Whole groups of “patient”" in frame.text


@pytest.mark.parametrize("lam", [0.02, 0.1, 0.4])
def test_how_sure_draws_every_feature_that_it_names(lam):
    frame = page(f"data=mice&tab=stability&lam={lam}")
    listed = re.search(r"shaky: (.*?)( and \d+ more)? could", frame.sentences[0])[1]
    named = {*re.split(", | and ", listed), *re.findall("“(.*?)”", frame.text)}
    assert named <= {*shares_kept(frame)}


@pytest.mark.parametrize(
    "values", [("01", "02", "2A"), ("1.0", "1.50", "x"), ("1,000", "2,000", "x")]
)
def test_values_that_look_like_numbers_in_a_second_file_are_still_the_fitted_ones(values):
    table = pd.DataFrame({"area": values * 10, "y": [1.0, 5.0, 20.0] * 10}).to_csv(index=False)
    start = uploaded(table, "use=area&lam=0")
    new = pd.DataFrame({"area": values[:2], "other": 0}).to_csv(index=False)
    found = downloaded(opened(start, "new.csv", new, "newdata"), "predictions")
    assert found["prediction"].tolist() == approx([1, 5])
    assert found["warning"].isna().all()


@pytest.mark.parametrize("column", ["ID", ""])
@pytest.mark.parametrize("first", [262, 110101199005918608])
def test_ids_keep_every_digit(column, first):
    ids = [f"{first + row:06}" for row in range(60)]
    table = as_csv(X, [*Y[:58], None, None], **{column or "Unnamed": ids})
    if not column:
        table = pd.DataFrame({"x0": X[:, 0], "y": [*Y[:58], None, None]}, ids).to_csv()
    frame = uploaded(table, "tab=table&target=y&predict=gaps")
    assert ids[0] in frame.text
    for each in (frame, opened(frame, "new.csv", table, "newdata")):
        assert [
            row.split(",")[1] for row in file_text(each, "predictions").splitlines()[-2:]
        ] == ids[-2:]
