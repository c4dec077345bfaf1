"""Your data: the code, the downloads and the report."""

import re
import shutil
import subprocess
from html import escape, unescape

import numpy as np
import pytest
from pytest import approx

from tests.ui.pages.data_frames import (
    HOSTILE,
    as_csv,
    awkward_table,
    downloaded,
    file_text,
    page,
    uploaded,
)

# Fits that scikit-learn and glmnet have too.
COMMON = [
    "",
    "data=diabetes&method=ridge&lam=30",
    "data=diabetes&method=elastic_net&lam=30&standardize=off",
    "data=diabetes&method=garrote&lam=0&transform=log",
    "pick=only&columns=lcavol&t=0.5",
    "data=cancer",
    "data=cancer&method=ridge&lam=3",
    "data=cancer&method=elastic_net&l1_ratio=0.3&lam=30",
    "data=cancer&lam=0",
    "target=y&columns=site&lam=4&drop=3,9&missing=north",
    "target=y&pick=text&omit=sick&base=commonest&lam=4",
    "target=y&use=site&blank=site%09west&lam=4",
    "target=sick&columns=site%0Ay&method=ridge&lam=2",
]
OURS = ["data=diabetes&method=garrote&t=3", "data=diabetes&method=lp&p=inf&standardize=off"]


@pytest.fixture
def shared(tmp_path, monkeypatch):
    """Gives a link's code and coefficients, in a folder with the files that the code reads."""
    monkeypatch.chdir(tmp_path)

    def shared(link, language, table=None):
        table, link = table or awkward_table(), f"tab=export&code={language}&{link}"
        frame = uploaded(table, link, name="it's.csv") if "target" in link else page(link)
        (tmp_path / "it's.csv").write_text(table, encoding="utf-8")
        (tmp_path / "fitted-rows.csv").write_bytes(file_text(frame, "rows").encode())
        code = frame.find("data-testid", "code")[0]["kids"][0]
        assert max(map(len, code.splitlines())) <= 80
        return code, downloaded(frame)["coefficient"].to_numpy()

    return shared


@pytest.mark.parametrize("link", COMMON + OURS)
def test_the_python_code_reproduces_the_fit(shared, link):
    code, expected = shared(link, "python")
    exec(code, scope := {})
    assert [scope["result"].intercept, *scope["result"].coef] == approx(expected, rel=1e-7)


def test_the_code_has_a_row_that_was_taken_back_in(shared):
    code, expected = shared(
        "target=y&keep=5&lam=1", "python", "n,x,y\na,1,2\nb,2,7\nc,4,8\nTotal,9,1\n"
    )
    exec(code, scope := {})
    assert len(scope["y"]) == 4
    assert [scope["result"].intercept, *scope["result"].coef] == approx(expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("link", COMMON)
def test_the_scikit_learn_code_reproduces_the_fit_as_printed(shared, link):
    code, expected = shared(link, "scikit-learn")
    exec(code, scope := {})
    assert [scope["intercept"], *scope["coef"]] == approx(expected, rel=1e-4)


@pytest.fixture(scope="module")
def rscript():
    path = shutil.which("Rscript")
    if (
        not path
        or subprocess.run([path, "-e", 'find.package("glmnet")'], capture_output=True).returncode
    ):
        pytest.skip("R with glmnet is not installed")
    return path


def test_the_r_code_reproduces_the_fit_as_printed(shared, rscript, tmp_path):
    """In one run, because R takes seconds to load glmnet."""
    script, fits = ["options(warn = 1)"], []
    for index, link in enumerate(COMMON):
        code, expected = shared(link, "r")
        (tmp_path / str(index)).mkdir()
        shutil.move("fitted-rows.csv", str(index))
        *steps, last = code.splitlines()
        script += [
            f'setwd("{index}")',
            *steps,
            f'cat("\\nFIT", sprintf("%.12g", {last}), "\\n")',
            'setwd("..")',
        ]
        fits.append(expected)
    (tmp_path / "all.R").write_text("\n".join(script), encoding="utf-8")
    run = subprocess.run([rscript, "all.R"], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert not re.search("deprecated|converge", run.stderr)
    for link, line, expected in zip(
        COMMON, re.findall("^FIT (.*)", run.stdout, re.M), fits, strict=True
    ):
        assert [float(word) for word in line.split()] == approx(expected, rel=1e-4), link


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("method=garrote&lam=5", "have only ridge"),
        ("data=cancer&standardize=off&lam=5", "needs standardized"),
    ],
)
def test_no_code_is_given_that_would_not_reproduce_the_fit(link, words):
    frame = page(f"tab=export&code=scikit-learn&{link}")
    assert words in frame.text
    assert not frame.find("data-testid", "code")


def test_downloads_say_what_was_fitted():
    frame = page("data=cancer&method=elastic_net&l1_ratio=0.3&lam=5")
    method = "elastic_net, l1_ratio=0.3, loss=logistic"
    for which in ("coefficients", "predictions"):
        row = downloaded(frame, which).loc[0, ["method", "lambda", "target", "class 1"]]
        assert row.tolist() == [method, 5, "diagnosis", "benign"]
    assert downloaded(frame, "path").iloc[-1, -3:].tolist() == [method, "diagnosis", "benign"]


def test_the_report_tells_the_whole_story_and_keeps_names_as_text():
    frame = uploaded(awkward_table(), "tab=accuracy&target=y&columns=site&lam=4", name="<b>.csv")
    html = file_text(frame, "report")
    assert escape(HOSTILE[1]) in html
    assert not re.search(
        "<(img|b>|script)|http", html.replace('xmlns="http://www.w3.org/2000/svg"', "")
    )
    text = unescape(re.sub("<[^>]*>", "", html))
    for words in (
        "uses 39 of the table’s 40 rows",
        "Dropped 1 of 40 rows",
        "Left out “sick”",
        "Lasso was fitted to “y” by squared loss, at λ = 4",
        frame.sentences[0],
        "of 200 resamples",
        "do not show what causes what",
        "fit(X, y, method='lasso', lam=4.0)",
    ):
        assert words in text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("target=price", "Where “x0” is 100 higher, “price” is predicted to be 25 lower."),
        (
            "target=price",
            "Where “side” is “b” rather than “a”, “price” is predicted to be 7 higher.",
        ),
        ("target=y&transform=log", "Where “x0” is 100 higher, “y” is predicted to be 10% higher."),
    ],
)
def test_effects_are_put_in_words_and_units(link, words):
    x, side = np.arange(30) * 37.0 % 1000, np.arange(30) % 2
    table = as_csv(
        x, 1.1 ** (x / 100), side=np.array(["a", "b"])[side], price=500 - x / 4 + 7 * side
    )
    assert words in file_text(
        uploaded(table, f"{link}&pick=only&columns=x0%0Aside&lam=0"), "report"
    )
