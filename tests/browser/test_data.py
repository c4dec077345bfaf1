import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx
from sklearn.linear_model import Lasso

from explorer.data.limits import MAX_BYTES
from tests.browser.screen import assert_touching, eventually


def choose(screen, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    screen.page.locator("input[type=file]").set_input_files(file)


def test_from_a_messy_file_to_downloaded_numbers(visit):
    random = np.random.default_rng(1)
    X = random.normal(size=(60, 3)).round(2)
    y = (X @ [2, -1.5, 0] + random.normal(size=60)).round(2)
    names = ["Höhe (°)", "<b>wet</b>", "noise"]
    table = pd.DataFrame({"Ertrag": y, **dict(zip(names, X.T, strict=True)), "note": "n/a text"})
    messy = "Field trial 2024\r\n\r\n" + table.to_csv(sep=";", decimal=",", index=False)

    screen = visit("/data")
    choose(screen, "trial.csv", messy.encode("cp1252"))
    expect(screen.page.get_by_test_id("table-notes")).to_contain_text("Left out “note”")
    expect(screen.page.get_by_role("columnheader", name="<b>wet</b>")).to_be_visible()
    screen.page.get_by_label("Target").select_option("Ertrag")
    screen.button("Fit it").click()
    expect(screen.sentence).to_contain_text("the fit of Ertrag keeps")

    screen.page.get_by_role("link", name="The proof").click()
    screen.shows(step="1")
    screen.page.get_by_role("link", name="Your data").click()
    expect(screen.sentence).to_contain_text("the fit of Ertrag keeps")
    screen.slide("lam", 1)
    expect(screen.sentence).to_contain_text("keeps no feature")
    screen.page.mouse.up()
    screen.type("lam", "40")
    expect(screen.sentence).to_contain_text("keeps 2 of 3 features: Höhe (°) and <b>wet</b>.")

    def lasso(columns):
        standard = (X[:, columns] - X[:, columns].mean(axis=0)) / X[:, columns].std(axis=0)
        return Lasso(alpha=40 / 120, tol=1e-12).fit(standard, y).coef_

    screen.button("Plane").click()
    screen.page.get_by_role("combobox", name="β₂").select_option("noise")

    def check():
        assert assert_touching(screen.figure("plane")) == approx(lasso([0, 2]), abs=0.01)

    eventually(check)
    screen.button("Results and code").click()
    expect(screen.button("Download the coefficients")).to_be_visible()
    with screen.page.expect_download() as download:
        screen.button("Download the coefficients").click()
    saved = pd.read_csv(download.value.path(), index_col=0)["coefficient"]
    assert list(saved[names]) == approx(lasso([0, 1, 2]) / X.std(axis=0))


def test_an_ambiguous_number_is_put_to_the_user(visit):
    screen = visit("/data")
    choose(screen, "sales.csv", b"a;b\n1,234;2\n5,678;3\n9,876;5\n")
    screen.button("1.234 (decimal comma)").click()
    expect(screen.page.get_by_role("cell", name="5.678")).to_be_visible()


def test_a_press_on_the_path_sets_the_strength(visit):
    screen = visit("/data?axis=fraction")
    screen.page.mouse.click(*screen.figure("path").on_screen((0.44, 0.4)))

    def check():
        assert float(screen.link.get("t", 0)) == approx(0.807, abs=0.01)

    eventually(check)


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ({"Origin": "http://elsewhere.example"}, "own pages"),
        ({"Content-Length": str(MAX_BYTES + 1)}, "larger than the limit"),
    ],
)
def test_an_upload_from_elsewhere_or_past_the_limit_is_refused_at_once(address, headers, words):
    with pytest.raises(HTTPError) as refusal:
        build_opener(ProxyHandler({})).open(Request(f"{address}/_live/upload", b"a,b", headers))
    assert words in json.load(refusal.value)["refused"]
