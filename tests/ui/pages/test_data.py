import csv
import io
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer import cross_validate, fit, shrink
from explorer.hosts.server import uploads
from explorer.ui.pages.data import jobs
from tests.ui.frames import Frame

DIABETES = load_diabetes(return_X_y=True, scaled=False)
CANCER = load_breast_cancer().data[:, :10], load_breast_cancer().target
HOSTILE = ["=1+1", "<img src=x>", "a'b\"c\\", "%{x} $\\alpha$"]


def page(link="", *actions, **request):
    return Frame(link, *actions, page="data", **request)


def uploaded(content, link="", *actions, name="table.csv"):
    token = uploads.hold(name, content.encode())
    return page(f"data=upload&{urlencode({'file': name})}&{link}", *actions, upload=token)


def awkward_table():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(40, 4)), columns=HOSTILE)
    frame["site"] = random.choice(["north", "east", "west"], 40)
    frame["y"] = frame[HOSTILE] @ [3, 2, 1, 0] + (frame["site"] == "west") + random.normal(size=40)
    frame["sick"] = np.where(frame["y"] + 2 * random.normal(size=40) > 0, "yes", "no")
    frame.iloc[5, 1] = np.nan
    return frame.to_csv(index=False)


def downloaded(frame, which="coefficients"):
    file = page(frame.link, upload=frame.upload, download=which).raw["file"]
    return list(csv.reader(io.StringIO(file["text"].removeprefix("\ufeff"))))


def code(frame, title):
    return frame.find("data-testid", f"code-{title}")[0]["kids"][0]


@pytest.mark.parametrize(
    "link",
    [
        "",
        "data=diabetes&method=garrote&t=3",
        "data=diabetes&method=lp&p=inf&standardize=off",
        "data=cancer&method=elastic_net&l1_ratio=0.3&lam=5",
        "target=y&columns=site&lam=4",
        "target=sick&columns=site%0Ay&method=ridge&lam=2",
    ],
)
def test_the_snippet_reproduces_the_downloaded_coefficients(link, tmp_path, monkeypatch):
    if "target" in link:
        monkeypatch.chdir(tmp_path)
        (tmp_path / "it's.csv").write_text(awkward_table())
        frame = uploaded(awkward_table(), f"tab=export&{link}", name="it's.csv")
    else:
        frame = page(f"tab=export&{link}")
    exec(code(frame, "Python"), scope := {})
    values = [float(row[1]) for row in downloaded(frame)[1:]]
    assert [scope["result"].intercept, *scope["result"].coef] == approx(values, rel=1e-7)


@pytest.mark.parametrize("data", ["diabetes", "cancer"])
@pytest.mark.parametrize("method", ["lasso", "ridge", "elastic_net"])
def test_the_scikit_learn_settings_give_the_same_fit(data, method):
    frame = page(f"tab=export&data={data}&method={method}&lam=30")
    parts = (make_pipeline, StandardScaler, Lasso, Ridge, ElasticNet, LogisticRegression)
    pipeline = eval(code(frame, "scikit-learn"), {part.__name__: part for part in parts})
    pipeline[-1].set_params(tol=1e-10, max_iter=100_000)
    pipeline.fit(*(DIABETES if data == "diabetes" else CANCER))
    standardized = [float(row[2]) for row in downloaded(frame)[2:]]
    assert pipeline[-1].coef_.ravel() == approx(standardized, abs=1e-5)


def test_names_stay_text_in_downloads_and_figures():
    rows = downloaded(uploaded(awkward_table(), "tab=export&target=y"), "path")
    assert rows[0][3:] == ["'=1+1", *HOSTILE[1:]]
    labels = [trace["text"][0] for trace in uploaded(awkward_table()).traces("path", "label")]
    assert "&lt;img src=x&gt;" in labels


def test_the_pictures_show_the_api_s_numbers():
    frame = page("data=diabetes&lam=3000")
    scale = DIABETES[0].std(axis=0)
    drawn = [trace["y"][0] for trace in frame.traces("path", "value")]
    assert sorted(drawn) == approx(sorted(fit(*DIABETES, "lasso", lam=3000).coef * scale))
    cv = cross_validate(*DIABETES, "lasso")
    assert frame.points("validation", "mean")[:, 1] == approx(cv.mean)
    assert frame.points("validation", "one se")[0, 0] == approx(cv.lams[cv.best_1se])
    knots = np.unique(frame.points("path", "knots")[::3, 0])
    assert knots[-3:] == approx([19043.1737, 37393.5033, 39921.4665])


@pytest.mark.usefixtures("with_log_penalty")
@pytest.mark.parametrize("method", ["lasso", "ridge", "garrote", "subset", "elastic_net", "log"])
def test_in_the_pca_basis_the_points_land_on_the_textbook_curve(method):
    def misses(basis):
        link = f"data=diabetes&tab=map&method={method}&lam=4000&basis={basis}"
        ols, coef = page(link).points("map", "features").T
        return np.abs(coef - shrink(ols, method, lam=4000 / 442)).max()

    assert misses("pca") < 1e-7
    assert misses("features") > 1


@pytest.mark.parametrize("settings", ["lam=5000", "t=20&standardize=off", "method=garrote&lam=9e4"])
def test_two_features_give_their_own_fit_here_and_on_the_home_page(settings):
    frame = page(f"data=diabetes&tab=plane&first=bmi&second=s5&{settings}")
    given = {"method": "lasso"} | dict(pair.split("=") for pair in settings.split("&"))
    standardize = given.pop("standardize", "on") == "on"
    X, method = DIABETES[0][:, [2, 8]], given.pop("method")
    own = fit(
        X, DIABETES[1], method, standardize=standardize, **{k: float(v) for k, v in given.items()}
    )
    expected = own.coef * (X.std(axis=0) if standardize else 1)
    assert frame.points("plane", "answer")[0] == approx(expected)
    link = frame.find("target", "_blank")[0]["attrs"]["href"].removeprefix("./?")
    assert Frame(link).coef == approx(expected)


def test_the_deviance_is_level_along_its_contour():
    frame = page("data=cancer&tab=plane&first=mean+texture&second=mean+radius&lam=40")
    X = StandardScaler().fit_transform(CANCER[0][:, [1, 0]])

    def deviance(coef):
        shifts = np.linspace(-2, 3, 501)[:, None]
        scores = (X @ coef + shifts) * (1 - 2 * CANCER[1])
        return 2 * np.logaddexp(0, scores).sum(axis=1).min()

    levels = [deviance(point) for point in frame.points("plane", "ellipse")[::9]]
    assert levels == approx([deviance(frame.points("plane", "answer")[0])] * 9, rel=1e-4)


def test_moving_the_strength_neither_reads_nor_traces_again(monkeypatch):
    token = uploads.hold("table.csv", awkward_table().encode())
    link = page("data=upload&file=table.csv&target=y", upload=token).link
    for name in ("read_table", "Folds", "Model"):
        monkeypatch.setattr(jobs, name, None)
    moves = (
        {"name": "lam", "at": 0.7},
        {"name": "t", "at": 0.1},
        {"name": "path", "point": [9, 0]},
    )
    frames = [page(link, move, upload=token) for move in moves]
    assert len({frame.sentences[0] for frame in frames}) == 3
    assert [frame.notes for frame in frames] == [[], [], []]


def test_the_table_of_methods_has_each_one_s_held_out_error():
    frame = page("data=diabetes&tab=methods&compare=lam&lam=900")
    for method in ("ridge", "garrote"):
        assert f"{cross_validate(*DIABETES, method, lams=[900]).mean[0]:.0f} ±" in frame.text
    assert "no: best found" in frame.text


def test_column_subsets_lie_above_the_pca_bound():
    frame = page("tab=columns&k=3")
    assert "Keeping lcavol, lbph and pgg45" in frame.sentences[0]
    errors, bound = (frame.points("column-error", name)[:, 1] for name in ("error", "bound"))
    assert errors[3] == approx(100 * 293.673468 / (97 * 8))
    assert (bound <= errors + 1e-9).all()


@pytest.mark.parametrize(
    ("content", "link", "words"),
    [
        ("", "", "The file is empty"),
        ("a,b\n1,2\n", "", "only one row"),
        ("a,b\n1,2\n2,2\n3,2\n", "target=b", "constant"),
        ("a;b\n1,234;2\n5,678;3\n9,876;5\n", "", "Which number is “1,234”"),
        (
            "a,b,c,y\n1,2,0,1\n2,1,5,3\n4,4,1,2\n",
            "method=garrote",
            "OLS fit, which is not unique here",
        ),
        ("a,y\n" + "".join(f"{i * i},{int(i > 9)}\n" for i in range(20)), "lam=1", "separate"),
        (
            "a,b,y\n" + "".join(f"{i % 7},{i % 7},{i * i}\n" for i in range(20)),
            "lam=1",
            "not unique",
        ),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("tab", ["validation", "export"])
def test_trouble_is_named(content, link, words, tab):
    assert words in uploaded(content, f"tab={tab}&{link}").text


def test_an_upload_is_reached_only_with_its_secret():
    uploads.hold("secret.csv", awkward_table().encode())
    frame = page("data=upload&file=secret.csv&tab=table", upload="guess")
    assert "This view needs the file “secret.csv”" in frame.text


def test_a_last_column_of_two_classes_is_the_default_target():
    assert "the fit of sick" in uploaded(awkward_table()).sentences[0]
