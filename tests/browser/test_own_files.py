"""A user's own files on the static site, which must give what the server gives."""

import io
import re
from base64 import b64encode

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer.data.limits import MAX_BYTES_IN_BROWSER
from tests.browser.hosting import hosting
from tests.browser.users import user_of
from tests.data.files import workbook
from tests.ui.pages.data_frames import file_text, opened, page, pressed

DROP = """const [name, base64, times] = given, dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    dataTransfer.items.add(new File(Array(times).fill(bytes), name));
    const drop = Object.assign(new Event("drop", { bubbles: true }), { dataTransfer });
    $(".results").dispatchEvent(drop)"""
CATCH_TEXT = """window.saved = null;
    HTMLAnchorElement.prototype.click = async function () {
        window.saved = await (await fetch(this.href)).text();
    }"""
PASTE = """const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", given[0]);
    const paste = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
    document.body.dispatchEvent(paste)"""
WATCH_FOR_STALE_RESULTS = """stale = "";
    document.querySelector(".nb").addEventListener("frame", () => {
    stale += document.querySelector(".results.stale")?.textContent ?? "" })"""
LONG = 180_000


def messy_workbook():
    random = np.random.default_rng(0)
    rows = [["Geheime Mieten 2024"], [], ["Lage", "Nr.", "Fläche", "Alter", "Miete"]]
    for place, extra in (("Nordend", 0), ("Ostend", 150), ("Westend", 300)):
        area, age = random.uniform(30, 120, 15).round(1), random.integers(0, 60, 15)
        rent = (200 + extra + 9 * area - 3 * age + random.normal(0, 40, 15)).round()
        each = zip(area.tolist(), age.tolist(), rent.tolist(), strict=True)
        rows += [[place, f"{7 * len(rows) + at:06}", *row] for at, row in enumerate(each)]
        rows.append([f"{place} Total", None, area.sum(), int(age.sum()), rent.sum()])
    rows[5][3], rows[8][2] = "k.A.", "77.5 b"
    return workbook(Info=[["Nur intern"]], Daten=[*rows, [], ["Quelle: Erhebung"]])


def hang_up(_):
    raise ConnectionError


def drop(user, name, content, times=1):
    user.js(DROP, name, b64encode(content).decode(), times)


def says(user, words, where="sentence"):
    user.until(
        f"$('[data-testid={where}]')?.textContent.includes(given[0]) && !$('.progress')", words
    )


def saved(user, label):
    user.js(CATCH_TEXT)
    user.press("button", label)
    return user.until("window.saved")


@pytest.mark.parametrize("engine", ["chromium", pytest.param("webkit", marks=pytest.mark.thorough)])
def test_offline_a_messy_workbook_gives_the_server_s_report_and_predictions(
    engine, shared_tab, site
):
    book = messy_workbook()
    new = "Nr.;Lage;Alter;Fläche\n000262;Ostend;5;70,5\n000263;Nordend;40;98\n".encode("cp1252")
    steps = {
        "leave out": "45 of 45 rows, and 4 features",
        "drop those rows": "44 of 45 rows, and 4 features",
        "fill with the column’s mean": "45 of 45 rows, and 4 features",
    }
    with user_of(engine, shared_tab.page.context.browser) as user:
        with hosting(site.parent) as host:
            user.open(f"{host.address}/class/data/?tab=table")
            user.until("!!navigator.serviceWorker.controller")
            assert not any("reader" in path for path in host.asked)
            drop(user, "huge.csv", b"1,2\n" * 1000, MAX_BYTES_IN_BROWSER // 4000 + 1)
            says(user, "larger than the limit of 20 MB", "notes")
            user.js(PASTE, "Geheim\tMiete\n1\t2\n2\t5\n4\t7\n")
            says(user, "3 of 3 rows")
            user.until("location.search.includes('pasted')")
            link = user.js("return location.href")
            user.goto("about:blank")
            user.goto(link)
            heard = "".join(host.heard)
            assert "reader.bin" in heard
            assert all(request.startswith("GET ") for request in host.heard)
            assert not re.search("pasted|digest|Geheim|Miete", heard)
            # A connection that is still open would outlive the host.
            host.faults["*"] = hang_up

        user.open(link)
        user.until("$('.trouble').textContent.includes('needs the file “pasted.tsv”')")
        drop(user, "stray.xlsx", workbook(A=[["x", "y"], [1, 2], *[[]] * 199_999, {"Z": 1}]))
        user.until("$('.trouble')?.textContent.includes('limit of 4,000,000 cells')")
        drop(user, "mieten.xlsx", book)
        says(user, "statistics in row 19", "question")
        served = opened(page(), "mieten.xlsx", book)
        for label, words in steps.items():
            user.press("button", label)
            says(user, words)
            served = pressed(served, label)
        user.press("button", "Use")
        says(user, "For this row")
        drop(user, "mieten.xlsx", new)
        says(user, "for 2 of 2 rows")
        served = opened(pressed(served, "Use"), "mieten.xlsx", new, "newdata")
        ours, theirs = (
            pd.read_csv(io.StringIO(text), dtype={"name": str})
            for text in (saved(user, "Download the predictions"), file_text(served, "predictions"))
        )
        pd.testing.assert_frame_equal(ours, theirs, rtol=1e-9)
        assert ours["name"].tolist() == ["000262", "000263"]
        # The rents that made the table, to within the intervals.
        assert ours["prediction"].tolist() == approx([969.5, 962], abs=115)
        user.press("button", "Report")
        # Only the code gives λ to its last digits.
        ours, theirs = (
            re.sub(r"(\.\d{7})\d+", r"\1", text)
            for text in (saved(user, "Download the report"), file_text(served, "report"))
        )
        assert ours == theirs
        assert user.troubles == []


def test_cells_from_the_clipboard_become_a_scene_that_outlasts_a_reload(visit, site):
    def paste(cells):
        page.evaluate("(cells) => navigator.clipboard.writeText(cells)", cells)
        page.keyboard.press("ControlOrMeta+v")

    with hosting(site.parent) as host:
        clipboard = ["clipboard-read", "clipboard-write"]
        screen = visit(f"{host.address}/class/data/?tab=table", permissions=clipboard)
        page = screen.page
        paste("dose\tage\ty\r\n" + "1\t2\t3\r\n2\t1\t5\r\n3\t5\t6\r\n4\t3\t9\r\n" * 5)
        expect(screen.sentence).to_contain_text("20 of 20 rows", timeout=LONG)
        screen.button("Fit it").click()
        screen.button("Add to talk").click()
        expect(page.get_by_test_id("notes")).to_contain_text("Added as scene 1")

        # While other cells wait to be read, nothing is left of these.
        expect(screen.sentence).to_contain_text("dose")
        page.evaluate(WATCH_FOR_STALE_RESULTS)
        paste("rain\ty\n1\t2\n2\t5\n4\t7\n")
        expect(screen.sentence).to_contain_text("3 of 3 rows")
        assert page.evaluate("stale") == ""

        page.goto("about:blank")
        page.goto(f"{host.address}/class/talks/?talk=yours#scene-1")
        expect(page.locator(".presenter .overlay").first).to_contain_text("dose", timeout=LONG)
