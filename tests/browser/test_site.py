"""The static site and the live file. Python takes seconds to start, so each test does much."""

import json
import pickle
import re
import shutil
import sys
from functools import partial

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from explorer import fit, solve_plane
from explorer.ui.navigation import PAGES
from explorer.ui.talks.talk import tour
from tests.browser.screen import assert_touching, eventually
from tests.browser.test_languages import HAN
from tests.browser.test_talks import present_the_tour
from tests.serving import ROOT, free_port, serving
from tests.solver.fitting.cases import table

GO = """(link) => {
    history.pushState(null, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
RUN = """async ([assets, jobs]) => {
    const { Interpreter } = await import(`${assets}/python/interpreter.js`);
    const { download } = await import(`${assets}/site/download.js`);
    const sizes = JSON.parse(document.getElementById("site").textContent).python;
    const python = new Interpreter(download(new URL(`${assets}/`), sizes, () => {}));
    const results = [];
    for (const job of jobs) {
        const { result } = await python.call("run", Uint8Array.from(job, (c) => c.charCodeAt(0)));
        results.push([...result]);
    }
    python.stop();
    return results;
}"""


def static_host(folder, port=None):
    command = (sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder)
    return serving(command, port)


def await_python(page, state="live"):
    expect(page.locator(".nb").last).to_have_attribute("data-connection", state, timeout=120_000)


def move_something(screen):
    """Drags the page's first handle, or else its first slider, and sees the picture change."""
    page = screen.page
    drawn = page.locator(".nb .stage").first
    before, handles = drawn.inner_html(), page.locator(".handle:visible")
    grip = handles.first if handles.count() else page.locator("[type=range]:visible").first
    box = grip.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y - 25, steps=4)
    page.mouse.up()

    def check():
        assert page.locator(".nb .progress").count() == 0
        assert drawn.inner_html() != before

    eventually(check, 120)


def test_the_site_is_the_explorer_under_a_sub_path_and_then_offline(visit, site, tmp_path):
    shutil.copytree(site, tmp_path / "class")
    port = free_port()
    with static_host(tmp_path, port) as (address, _):
        screen = visit(f"{address}/class/", service_workers="allow")
        page = screen.page
        page.on(
            "console", lambda said: "Traceback" in said.text and screen.troubles.append(said.text)
        )
        assert screen.coef == [1, 0]
        screen.button("中文").click()
        expect(screen.sentence).to_contain_text(HAN)
        await_python(page)
        screen.figure("plane").drag((2, 0.9), (2, 1.6))
        page.mouse.up()

        def check():
            assert assert_touching(screen.figure("plane")) == approx((0.7, 0.3), abs=0.02)

        eventually(check)
        expect(screen.sentence).to_contain_text(HAN)
        screen.button("English").click()
        for path in sorted(PAGES.keys() - {"", "talks", "learn", "lessons"}):
            page.evaluate(GO, f"./{path}")
            expect(page).to_have_title(re.compile(f"^{PAGES[path].title} "))
            screen.settle()
            move_something(screen)
        page.get_by_role("link", name="Your data").click()
        expect(page.locator(".sources [type=file]")).to_have_attribute("title", re.compile("20 MB"))
        page.get_by_role("link", name="Talks").click()
        expect(page.locator(".scene h2")).to_have_text(tour().scenes[0].title)
        page.go_back()
        expect(page.locator(".page.data")).to_be_visible()
        page.evaluate("navigator.serviceWorker.ready")

    screen.open(f"{address}/class/proof?step=3&z=2")
    screen.shows(step="3", z="2")
    assert page.url.startswith(f"{address}/class/proof?")

    # A later edition, as far as a browser can tell: its files have other addresses.
    (old,) = (tmp_path / "class").glob("assets-*")
    old.rename(old.with_name("assets-next"))
    for path in [*(tmp_path / "class").rglob("index.html"), tmp_path / "class/service-worker.js"]:
        path.write_text(path.read_text("utf-8").replace(old.name, "assets-next"), "utf-8")
    with static_host(tmp_path, port):
        screen.open(f"{address}/class/")
        style = page.locator("link[rel=stylesheet]")
        expect(style).to_have_attribute("href", "assets-next/style.css")
        # The address changes with the page, so a relative one would lead outside the site.
        assert page.locator("link[rel=icon]").get_attribute("href").startswith("data:")

        def replaced():
            assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == ["assets-next"]

        eventually(replaced, 60)


def test_the_reference_problems_have_the_same_answers_in_the_browser(visit, site):
    reference = ROOT / "tests/reference"
    planes = [case["given"] for case in json.loads((reference / "plane.json").read_text())]
    # JSON has no infinity, so the file writes it as text.
    planes = [{k: np.inf if v == "inf" else v for k, v in given.items()} for given in planes]
    jobs = [partial(solve_plane, **given) for given in planes]
    for case in json.loads((reference / "fits.json").read_text()):
        X, y = map(np.array, table(case["data"]))
        given = {key: case[key] for key in ("lam", "t", "p", "l1_ratio", "loss") if key in case}
        given = {key: np.inf if value == "inf" else value for key, value in given.items()}
        jobs.append(partial(fit, X.tolist(), y.tolist(), case["method"], **given))
    # Only the coefficients come back, as a list, which any NumPy can read.
    coefs = partial(eval, "[job().coef.tolist() for job in jobs]", {"jobs": jobs})
    with static_host(site.parent) as (address, _):
        page = visit(f"{address}/class/", service_workers="block").page
        assets = f"{address}/class/{next(site.glob('assets-*')).name}"
        (answer,) = page.evaluate(RUN, [assets, [pickle.dumps(coefs).decode("latin-1")]])
    theirs, error = pickle.loads(bytes(answer))
    assert error is None
    for job, coef in zip(jobs, map(np.array, theirs), strict=True):
        ours = job().coef
        assert coef == approx(ours, rel=1e-7, abs=1e-10 * np.abs(ours).max())
        assert list(coef == 0) == list(ours == 0)


def test_the_site_carries_its_licence_notices(site):
    notices = (site / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    owners = (
        "Mozilla Public",
        "NumPy Developers",
        "Plotly",
        "Jim Crist-Harif",
        "Open Font License",
        "PERMISSION & CONDITIONS",
        *("Ronie Martinez", "LaTeX\nProject Public License", "Anthony Green"),
        *("Stamey", "Efron", "Wolberg"),
    )
    assert [owner for owner in owners if owner not in notices] == []


def scene_number(title):
    return 1 + [scene.title for scene in tour().scenes].index(title)


def test_the_live_tour_is_dragged_and_presented_from_disk(visit, live_tour):
    assert live_tour.stat().st_size < 20e6
    assert tour().scenes[0].notes not in live_tour.read_text("utf-8")
    screen = visit(
        f"{live_tour.as_uri()}#scene-{scene_number('Corner against edge')}", offline=True
    )
    page, plane = screen.page, screen.figure("plane")
    await_python(page)
    plane.drag((2, 0.5), (2, 1.6))
    page.mouse.up()

    def shows(coef):
        assert screen.coef == approx(coef, abs=0.02)

    eventually(partial(shows, (0.7, 0.3)))
    page.keyboard.press("r")
    eventually(partial(shows, (1, 0)))
    for _ in range(scene_number("Corner against edge") - 1):
        page.keyboard.press("PageUp")
    present_the_tour(page)


def test_without_webassembly_the_live_file_is_still_a_talk(visit, live_tour):
    def block(page):
        page.add_init_script("delete window.WebAssembly")

    page = visit(
        f"{live_tour.as_uri()}#scene-{scene_number('Corner against edge')}", before=block
    ).page
    await_python(page, "failed")
    expect(page.get_by_test_id("ols-handle")).to_be_hidden()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator(".values")).to_contain_text("1.6")
