"""Your data: the fit, its geometry, and what the page says when there is trouble."""

import subprocess
import sys
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx
from sklearn.preprocessing import StandardScaler

from explorer import cross_validate, fit, shrink
from explorer.ui.kit.host import Host, Upload
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Context
from explorer.ui.pages.data import Data, jobs, loading
from tests.serving import ROOT
from tests.ui.frames import Frame
from tests.ui.pages.data_frames import (
    CANCER,
    DIABETES,
    HOSTILE,
    after,
    as_csv,
    awkward_table,
    downloaded,
    page,
    settings,
    uploaded,
)

RANDOM = np.random.default_rng(0)
WIDE = RANDOM.normal(size=(30, 300))
WIDE_TABLE = as_csv(WIDE, WIDE[:, :3] @ [5, -4, 3] + 0.1 * RANDOM.normal(size=30))


def test_names_stay_text_in_downloads_and_figures():
    rows = downloaded(uploaded(awkward_table(), "tab=export&target=y"), "path")
    assert list(rows)[3:7] == ["'=1+1", *HOSTILE[1:]]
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
    link = frame.find("data-page", "")[0]["attrs"]["href"].removeprefix("./?")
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
    first = uploaded(awkward_table(), "target=y")
    for name in ("Folds", "Model"):
        monkeypatch.setattr(jobs, name, None)
    monkeypatch.setattr(loading, "read_file", None)
    moves = (
        {"name": "lam", "at": 0.3},
        {"name": "t", "at": 0.1},
        {"name": "path", "point": [9, 0]},
    )
    frames = [after(first, move) for move in moves]
    assert len({frame.sentences[0] for frame in frames}) == 3
    assert [frame.notes for frame in frames] == [[], [], []]


def test_the_table_of_methods_has_each_one_s_held_out_error():
    frame = page("data=diabetes&tab=methods&compare=lam&lam=900")
    for method in ("ridge", "garrote"):
        assert f"{cross_validate(*DIABETES, method, lams=[900]).mean[0] ** 0.5:.4g}" in frame.text
    assert "proved optimal" in frame.text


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
    uploaded(awkward_table(), name="secret.csv")
    frame = page("data=upload&file=secret.csv&tab=table", upload="guess")
    assert "This view needs the file “secret.csv”" in frame.text


def test_a_last_column_of_two_classes_is_the_default_target():
    assert "the fit of sick" in uploaded(awkward_table()).sentences[0]


@pytest.mark.parametrize(
    ("link", "name"), [("", "lam"), ("axis=fraction", "share"), ("method=subset", "t")]
)
def test_one_slider_runs_the_same_way_as_the_path(link, name):
    places = []
    for at in (0, 0.5, 1):
        frame = page(link, {"name": name, "at": at})
        assert [block["attrs"]["data-name"] for block in frame.find("type", "range")] == [name]
        axis, x = frame.figures["path"]["layout"]["xaxis"], frame.points("path", "now")[0, 0]
        along = np.log if axis.get("type") == "log" else np.array
        curve = along(frame.points("path", "path")[:, 0])
        places.append((along(x) - np.nanmin(curve)) / (np.nanmax(curve) - np.nanmin(curve)))
        assert axis["range"][0] < axis["range"][1]
    assert places == approx([0, 0.5, 1], abs=0.04)


@pytest.mark.parametrize("link", ["data=mice", "data=diabetes&axis=fraction"])
def test_a_line_leads_from_each_path_to_its_own_name(link):
    frame, path = page(link), downloaded(page(link), "path")
    spreads = downloaded(frame, "rows").std(ddof=0)
    labels = frame.traces("path", "label")
    for index, label in enumerate(labels[-len(frame.traces("path", "leader")) :]):
        (name,), (start, end) = label["text"], frame.points("path", "leader", index)
        assert start[1] == approx(path[name].iloc[-1] * spreads[name])
        assert end == approx([label["x"][0], label["y"][0]])


def test_the_axis_of_shares_is_not_called_t():
    frame = page("axis=fraction&t=0.807162")
    assert frame.figures["path"]["layout"]["xaxis"]["title"]["text"].startswith(
        "share s of the OLS"
    )
    assert ["s = 0.44 at t = 0.807"] in [trace["text"] for trace in frame.traces("path", "label")]


@pytest.mark.parametrize(
    "table",
    [WIDE_TABLE, as_csv(WIDE[:, [0, 0, 1]], WIDE[:, :2] @ [9, 1] + WIDE[:, 2])],
    ids=["wide", "copy"],
)
def test_the_map_shows_every_coefficient_and_says_when_ols_is_one_of_many(table):
    frame = uploaded(table, "tab=map&lam=5")
    assert (
        np.abs(frame.points("map", "features")).max()
        < frame.figures["map"]["layout"]["yaxis"]["range"][1]
    )
    assert "one of many" in frame.sentences[0]
    assert "one of many" not in page("tab=map").sentences[0]


@pytest.mark.parametrize(
    "link", ["lam=1", "method=ridge&t=1", "data=cancer&lam=1", "method=lp&p=inf&lam=3"]
)
def test_the_plane_shows_the_whole_ball(link):
    frame = page(f"tab=plane&{link}")
    for values, axis in zip(frame.points("plane", "ball").T, ("xaxis", "yaxis"), strict=True):
        low, high = frame.figures["plane"]["layout"][axis]["range"]
        assert low < values.min() < values.max() < high


def test_two_classes_are_spoken_of_in_their_own_terms():
    frame = page("data=cancer&tab=methods&compare=lam&method=garrote")
    assert "left out" not in frame.text
    assert all(label in frame.text for label in ("No penalty", "Lasso", "Ridge", "Elastic net"))
    for tab in ("methods", "map&axis=fraction"):
        frame = page(f"data=cancer&tab={tab}")
        assert "OLS" not in frame.text + str([each["layout"] for each in frame.figures.values()])
    assert "the fit of diagnosis" in page("data=cancer").sentences[0]


@pytest.mark.parametrize(
    "link", ["data=cancer&target=target", "data=diabetes&target=bmi&columns=target"]
)
def test_links_may_call_an_example_s_target_by_its_released_name(link):
    assert len(downloaded(page(link))) == (11 if "cancer" in link else 10)


@pytest.mark.parametrize(
    "link",
    [
        link
        for file in sorted(ROOT.glob("tests/released/data-links-*.txt"))
        for link in file.read_text().split()
    ],
)
def test_released_links_with_the_later_settings_open_whole(link):
    query = link.removeprefix("/data?")
    frame = page(query)
    assert frame.notes == []
    lost = dict(set(parse_qsl(query)) - set(parse_qsl(frame.link)))
    assert lost.keys() <= {"tidy", "newtidy", "newblank"}
    if lost:
        assert f"marks:{lost['tidy']}\tnumber" in settings(frame)["answers"]
        assert lost["newblank"].split("\t")[1] in settings(frame)["newmissing"]
    assert frame.figures or "needs the file “a.csv”" in frame.text


def test_column_subsets_name_every_kept_column_and_claim_only_what_is_proved():
    frame = uploaded(as_csv(WIDE[:26, :51], WIDE[:26, 60]), "tab=columns&k=25")
    assert "Every subset" not in frame.text
    assert len(frame.text.partition("The kept columns are")[2].partition(".")[0].split("x")) == 26


class Busy(Host):
    """Does only the jobs that it is told to, and leaves any other waiting."""

    def __init__(self, *done):
        super().__init__(Upload("wide", "wide.csv", WIDE_TABLE.encode()))
        self.done = done

    def compute(self, job, *arguments):
        return super().compute(job, *arguments) if job in self.done else None


@pytest.mark.parametrize(("tab", "last"), [("validation", jobs.fit_at), ("map", jobs.unpenalized)])
def test_a_large_problem_s_slow_steps_are_left_to_the_host(tab, last):
    view = Data().open(f"data=upload&file=wide.csv&lam=7&tab={tab}")[0]
    steps = {loading.load_file, jobs.prepare, jobs.sketch, jobs.trace, jobs.fit_at}
    steps.add(jobs.unpenalized)
    for done, waits in ((steps - {last}, True), (steps, False)):
        tree = Data().draw(view, Context(host=Busy(*done)))
        assert any(block["tag"] == "progress" for block in walk(tree)) == waits


WITHOUT_LARGE_LIBRARIES = """
import json, sys
sys.modules.update(dict.fromkeys(
    "pandas pyarrow scipy sklearn threadpoolctl chardet python_calamine plotly".split()
))
from explorer.ui.frames import reply
from explorer.ui.pages.data.settings import TABS

def ask(link, **more):
    return json.loads(reply(json.dumps({"id": 1, "page": "data", "link": link, **more})))

for data in ("mice", "prostate", "diabetes", "cancer"):
    for tab in TABS:
        frame = json.dumps(ask(f"data={data}&tab={tab}"))
        assert '"sentence"' in frame and "trouble" not in frame, (data, tab)
    for download in ("report", "predictions", "coefficients", "path", "rows"):
        assert ask(f"data={data}", download=download)["file"]["text"], (data, download)
"""


def test_every_tab_of_every_example_needs_no_large_library():
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_LARGE_LIBRARIES], cwd=ROOT, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
