import json
import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx
from sklearn.linear_model import Lasso
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer.data.limits import MAX_BYTES
from tests.browser.screen import assert_touching, eventually
from tests.data.troubled_tables import codes


def choose(screen, name, content, control="file"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    screen.page.locator(f"input[type=file][data-name={control}]").set_input_files(file)


def test_from_a_messy_file_to_downloaded_numbers(visit):
    random = np.random.default_rng(1)
    X = random.normal(size=(60, 3)).round(2)
    y = (X @ [2, -1.5, 0] + random.normal(size=60)).round(2)
    names = ["Größe", "<b>wet</b>", "noise"]
    table = pd.DataFrame({"Ertrag": y, **dict(zip(names, X.T, strict=True)), "note": "n/a text"})
    messy = "Field trial 2024\r\n\r\n" + table.to_csv(sep=";", decimal=",", index=False)

    screen = visit("/data?data=prostate")
    choose(screen, "trial.csv", messy.encode("cp1252"))
    expect(screen.page.get_by_test_id("table-notes")).to_contain_text("Left out “note”")
    screen.page.get_by_label("Encoding").select_option(
        label="Windows-1252: Ertrag;Größe;<b>wet</b>;noise;note"
    )
    screen.shows(encoding="cp1252")
    expect(screen.page.get_by_role("columnheader", name="Größe")).to_be_visible()
    expect(screen.page.get_by_role("columnheader", name="<b>wet</b>")).to_be_visible()
    screen.page.get_by_label("Target").select_option("Ertrag")
    screen.button("Fit it").click()
    expect(screen.sentence).to_contain_text("the fit of Ertrag keeps")

    screen.page.get_by_role("link", name="Lessons").click()
    screen.page.get_by_role("link", name="Subgradients").click()
    screen.shows(step="1")
    screen.page.get_by_role("link", name="Your data").click()
    expect(screen.sentence).to_contain_text("the fit of Ertrag keeps")
    screen.slide("lam", 1)
    expect(screen.sentence).to_contain_text("keeps no feature")
    screen.page.mouse.up()
    screen.type("lam", "40")
    expect(screen.sentence).to_contain_text("keeps 2 of 3 features: Größe and <b>wet</b>.")

    def lasso(columns):
        standard = (X[:, columns] - X[:, columns].mean(axis=0)) / X[:, columns].std(axis=0)
        return Lasso(alpha=40 / 120, tol=1e-12).fit(standard, y).coef_

    screen.button("Plane").click()
    screen.page.get_by_role("combobox", name="β₂").select_option("noise")

    def check():
        assert assert_touching(screen.figure("plane")) == approx(lasso([0, 2]), abs=0.01)

    eventually(check)
    screen.button("Use").click()
    screen.button("Report").click()
    expect(screen.button("Download the coefficients")).to_be_visible()
    coef = pd.read_csv(saved(screen, "Download the coefficients"), index_col=0)["coefficient"]
    assert list(coef[names]) == approx(lasso([0, 1, 2]) / X.std(axis=0))


def saved(screen, button):
    with screen.page.expect_download() as download:
        screen.button(button).click()
    return download.value.path()


def test_from_a_table_with_gaps_text_and_totals_to_a_report_and_predictions(visit):
    random = np.random.default_rng(2)
    flats = pd.DataFrame(
        {
            "Wohnung": [f"W-{number}" for number in range(80)],
            "Fläche": random.uniform(30, 120, 80).round(1),
            "Alter": random.integers(0, 60, 80).astype(float),
            "Lage": random.choice(["Land", "Rand", "Zentrum"], 80),
        }
    )
    X = np.column_stack(
        [flats[["Fläche", "Alter"]], flats["Lage"] == "Rand", flats["Lage"] == "Zentrum"]
    )
    flats["Miete"] = y = (200 + X @ [9, -3, 60, 250] + random.normal(0, 40, 80)).round()
    flats.loc[75:, "Miete"] = flats.loc[[4, 9], "Alter"] = np.nan
    totals = [
        "Zusammen",
        round(flats["Fläche"].sum(), 1),
        flats["Alter"].sum(),
        "",
        flats["Miete"].sum(),
    ]
    sheet = flats.astype({"Alter": object})
    sheet.loc[4, "Alter"], sheet.loc[80] = "k.A.", totals
    rows = np.setdiff1d(np.arange(75), [4, 9, 1])

    base = flats["Lage"][rows].mode()[0]
    levels = [level for level in ("Land", "Rand", "Zentrum") if level != base]
    X = np.column_stack([X[:, :2], *(flats["Lage"] == level for level in levels)])

    def row(area, age, place):
        return [[area, age, *(place == level for level in levels)]]

    screen = visit("/data?data=prostate", size=(1366, 768))
    choose(screen, "mieten.csv", sheet.to_csv(sep=";", index=False).encode())
    expect(screen.sentence).to_contain_text("Which column do you want to predict? “Miete”")
    expect(screen.page.get_by_test_id("table-notes")).to_contain_text("summed up in row 82")
    expect(screen.sentence).to_contain_text("75 of 80 rows, and 4 features.")
    screen.button("drop those rows").click()
    expect(screen.sentence).to_contain_text("73 of 80 rows, and 4 features")
    screen.button("3").click()
    expect(screen.sentence).to_contain_text("72 of 80 rows, and 4 features")
    screen.button("Fit it").click()
    expect(screen.sentence).to_contain_text("the fit of Miete keeps")
    screen.type("lam", "500")
    screen.shows(lam="500")
    model = make_pipeline(StandardScaler(), Lasso(alpha=500 / 2 / 72, tol=1e-12))

    screen.button("Check").click()
    screen.button("Blocks").click()
    blocks = np.arange(72) * 10 // 72
    held_out = cross_val_predict(model, X[rows], y[rows], groups=blocks, cv=LeaveOneGroupOut())
    rmse = f"RMSE = {np.mean((held_out - y[rows]) ** 2) ** 0.5:.4g}"
    expect(screen.page.get_by_test_id("scores")).to_contain_text(rmse)
    screen.button("How sure").click()
    expect(screen.sentence).to_contain_text("resample")

    model.fit(X[rows], y[rows])
    screen.button("Use").click()
    for name, text in (("Fläche", "70,5"), ("Alter", "10")):
        screen.type(f"cell:{name}", text)
    screen.page.get_by_label("Lage").select_option("Zentrum")
    expect(screen.sentence).to_contain_text(
        f"Miete = {model.predict(row(70.5, 10, 'Zentrum'))[0]:.4g}."
    )
    screen.button("Rows with no target").click()
    expect(screen.sentence).to_contain_text("for 5 of 5 rows")
    found = pd.read_csv(saved(screen, "Download the predictions"), index_col="name")
    assert found["prediction"].to_dict() == approx(
        dict(zip(flats["Wohnung"][75:], model.predict(X[75:]), strict=True))
    )
    choose(screen, "neu.csv", "Lage,Alter,Fläche\nRand,5,300\n".encode(), "newdata")
    expect(
        screen.page.get_by_role("cell", name="“Fläche” is outside the fitted range")
    ).to_be_visible()
    found = pd.read_csv(saved(screen, "Download the predictions"))
    assert found["prediction"].tolist() == approx(model.predict(row(300, 5, "Rand")))

    screen.menu("Data: mieten.csv")
    screen.button("Diabetes").click()
    screen.menu("Data: Diabetes")
    screen.button("mieten.csv").click()
    screen.shows(data="upload", lam="500")
    screen.button("Use").click()
    screen.button("Report").click()
    screen.page.set_content(saved(screen, "Download the report").read_text(encoding="utf-8"))
    coef = model[-1].coef_[0] / model[0].scale_[0]
    for words in (
        "uses 72 of the table’s 80 rows",
        rmse,
        f"“Miete” is predicted to be {10 * coef:.3g} higher",
    ):
        expect(screen.page.locator("main")).to_contain_text(words)


def test_an_ambiguous_number_is_put_to_the_user(visit):
    screen = visit("/data?data=prostate")
    choose(screen, "sales.csv", b"a;b\n1,234;2\n5,678;3\n9,876;5\n")
    screen.button("1.234 (decimal comma)").click()
    expect(screen.page.get_by_role("cell", name="5.678")).to_be_visible()


def test_a_question_holds_back_the_fit_and_a_column_s_kind_can_be_set(visit):
    screen = visit("/data?data=prostate")
    choose(screen, "survey.csv", codes("98 and 99").table.to_csv(index=False).encode())
    screen.button("Fit it").click()
    expect(screen.page.locator(".results > [data-testid=question]")).to_contain_text("98 and 99")
    screen.button("missing values").click()
    expect(screen.sentence).to_contain_text("the fit of y keeps")
    screen.button("2 decisions on the table").click()
    screen.page.get_by_label("The kind of “answer”", exact=True).select_option("category")
    expect(screen.sentence).to_contain_text("and 7 features.")


def test_on_a_phone_each_name_stays_on_its_own_bar(visit):
    screen = visit("/data?data=mice&tab=stability", size=(390, 660))
    expect(screen.sentence).to_contain_text("resamples")
    names = screen.page.locator("[data-figure=frequency] text", has_text=re.compile(r": .*%"))
    expect(names).to_have_count(14)
    tops = [name.bounding_box()["y"] for name in names.all()]
    assert np.diff(tops) == approx(np.diff(tops).mean(), abs=1)


def test_a_press_on_the_path_sets_the_strength(visit):
    screen = visit("/data?data=prostate&axis=fraction")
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


def numbers(slope, rows=range(12)):
    return ("x,y\n" + "".join(f"{x},{slope * x + x % 2}\n" for x in rows)).encode()


def paste(screen, text, where="body"):
    script = """(target, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    screen.page.locator(where).first.evaluate(script, text)


def test_pasted_cells_stay_the_training_data_through_many_files_to_predict(visit):
    screen = visit("/")
    screen.page.get_by_role("link", name="Your data").click()
    screen.shows(data="mice")
    paste(screen, numbers(2).decode().replace(",", "\t"))
    expect(screen.sentence).to_contain_text("12 of 12 rows")
    screen.button("Use").click()
    screen.type("lam", "1e-9")
    screen.shows(lam="1e-09")
    for count in range(2, 10):
        choose(
            screen,
            "pasted.tsv" if count % 2 else f"{count}.csv",
            numbers(-5, range(count)),
            "newdata",
        )
        expect(screen.sentence).to_contain_text(f"for {count} of {count} rows")
    paste(screen, "x\tname\n100\tfar\n")
    expect(screen.sentence).to_contain_text("for 1 of 1 row")
    line = np.polyfit(range(12), [2 * x + x % 2 for x in range(12)], 1)
    found = pd.read_csv(saved(screen, "Download the predictions"))
    assert found["prediction"].tolist() == approx([np.polyval(line, 100)])


STORE_AS_RELEASED = """async ([talk, content]) => {
    localStorage.setItem("normball-talk", talk);
    const opening = indexedDB.open("normball");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("files", "readwrite");
    writing.objectStore("files").put(new File([content], "a b.csv"), "a b.csv");
    await new Promise((resolve) => (writing.oncomplete = resolve));
    opening.result.close();
}"""


def test_each_scene_keeps_its_own_file_whatever_has_its_name(visit, address):
    screen = visit("/data?data=prostate")
    page, scene = screen.page, {"link": "/data?data=upload&file=a+b.csv&tab=table"}
    talk = {"format": "normball-talk", "version": 1, "title": "Mine", "scenes": [scene]}
    page.evaluate(STORE_AS_RELEASED, [json.dumps(talk), numbers(1, range(11)).decode()])
    choose(screen, "a b.csv", numbers(1, range(12)))
    expect(screen.sentence).to_contain_text("12 of 12 rows")
    screen.button("Add to talk").click()
    expect(page.get_by_test_id("notes")).to_contain_text("Added as scene 2")
    choose(screen, "a b.csv", numbers(1, range(13)))
    expect(screen.sentence).to_contain_text("13 of 13 rows")
    for number, rows in ((1, 11), (2, 12)):
        page.goto(f"{address}/talks?talk=yours&scene={number}")
        expect(screen.sentence).to_contain_text(f"{rows} of {rows} rows")
        with page.context.expect_page() as popup:
            page.get_by_role("link", name="Open this view").click()
        expect(popup.value.get_by_test_id("sentence")).to_contain_text(f"{rows} of {rows} rows")
        popup.value.close()
