import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import solve_plane
from explorer.cli import main
from explorer.ui.talks.talk import tour, write_talk
from tests.browser.screen import Drawn, assert_touching, eventually
from tests.serving import free_port, serving

SIZES = [(1024, 768), (1280, 720), (1920, 1080)]
SPILLING = """() => [...document.querySelectorAll(
    ".presenter, .presenter :is(.screen, .scene, .page, .side)")]
    .filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
    .map((e) => e.className)"""
HOSTILE = "</script><img src=x onerror=alert(1)> $x$"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    (folder / "tour.json").write_text(write_talk(tour()), encoding="utf-8")
    main(["export", str(folder / "tour.json"), "-o", str(folder / "tour.html")])
    return folder / "tour.html"


def present_the_tour(page):
    """By PageDown alone, checking each scene at the end of its sweep."""
    stage = page.locator(".presenter")
    scenes = tour().scenes
    for number, scene in enumerate(scenes, 1):
        expect(page.get_by_test_id("scene-number")).to_have_text(f"{number} / {len(scenes)}")
        expect(stage.locator("h2")).to_have_text(scene.title)
        if scene.hide_answer:
            expect(stage.get_by_test_id("caption")).to_be_hidden()
            page.keyboard.press("PageDown")
        if scene.sweep:
            before = stage.locator(".values").text_content()
            page.keyboard.press("PageDown")
            page.keyboard.press("PageDown")
            expect(stage.locator(".values")).not_to_have_text(before)
        expect(stage.get_by_test_id("caption")).to_have_text(scene.caption, use_inner_text=True)
        expect(stage.locator(".overlay path").first).to_be_attached()
        expect(stage.locator(".trouble, .progress")).to_have_count(0)
        assert scene.notes not in stage.text_content()
        assert page.evaluate(SPILLING) == [], scene.title
        page.keyboard.press("PageDown")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_tour_is_presented_by_keyboard(visit, size):
    screen = visit("/talks", size)
    screen.button("Present").press("Enter")
    present_the_tour(screen.page)
    screen.page.keyboard.press("Escape")
    expect(screen.page.locator(".presenter")).to_have_count(0)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_exported_tour_is_presented_from_disk(visit, exported, size):
    assert exported.stat().st_size < 10e6
    present_the_tour(visit(exported.as_uri(), size, offline=True).page)


def test_a_swept_frame_of_the_export_is_the_solver_s(visit, exported):
    screen = visit(f"{exported.as_uri()}#scene-11", offline=True)
    screen.page.get_by_label("The sweep").fill("0.75")
    expected = solve_plane((2, 0.5 + 0.75 * 1.1), "lasso", rho=-0.6, t=1).coef
    assert screen.coef == approx(expected, abs=1e-12)
    assert assert_touching(screen.figure("plane")) == approx(expected, abs=0.005)
    expect(screen.page.locator(".formula svg").first).to_be_visible()


def test_pausing_a_question_and_a_restart_in_mid_talk(visit):
    port = free_port()
    with serving(port=port) as (address, _):
        page = visit(f"{address}/talks#scene-11").page
        stage = page.locator(".presenter")
        values, plane = stage.locator(".values"), Drawn(page, stage.locator("[data-figure=plane]"))
        expect(values).to_have_text("OLS z₂ = 0.5")
        page.keyboard.press("ArrowRight")
        expect(values).not_to_have_text("OLS z₂ = 0.5")
        page.keyboard.press("Space")

        def resting_short_of_the_end():
            before = values.text_content()
            page.wait_for_timeout(800)
            assert values.text_content() == before != "OLS z₂ = 1.6"
            return before

        paused = eventually(resting_short_of_the_end)

        plane.drag(plane.points("ols")[0], (-1, 2))
        page.mouse.up()
        expect(values).to_contain_text(re.compile(r"= (2|1\.9)"))
        page.keyboard.press("r")
        expect(values).to_have_text(paused)
        page.keyboard.press("PageUp")
        expect(values).to_have_text("OLS z₂ = 0.5")
        plane.drag(plane.points("ols")[0], (-1, 2))
        page.mouse.up()
        expect(values).not_to_have_text("OLS z₂ = 0.5")
        page.keyboard.press("ArrowUp")
        expect(values).to_have_text("OLS z₂ = 0.5")
    expect(stage.get_by_test_id("connection")).to_contain_text("lost")
    for _ in range(4):
        page.keyboard.press("PageDown")
    with serving(port=port):
        expect(stage.get_by_test_id("connection")).to_be_empty()
        expect(stage.locator("h2")).to_have_text("Corner against edge")
        assert page.url.endswith("#scene-11")
        # The handle still has the focus, and would take an arrow key if it could.
        page.keyboard.press("ArrowLeft")
        expect(stage.locator("h2")).to_have_text("The proof: zero sticks")


def saved(screen, menu, item):
    screen.page.locator(menu).first.click()
    with screen.page.expect_download(timeout=90_000) as download:
        screen.button(item).first.click()
    return Path(download.value.path())


def test_a_talk_is_made_kept_undone_and_exported(visit, tmp_path):
    screen = visit("/?method=ridge")
    page, scenes = (
        screen.page,
        screen.page.get_by_role("group", name="Scenes").get_by_role("button"),
    )
    for number in (1, 2):
        screen.button("Add to talk").click()
        expect(page.get_by_test_id("notes")).to_contain_text(f"Added as scene {number}")
    page.get_by_role("link", name="Talks").click()
    page.get_by_label("Title", exact=True).fill(HOSTILE)
    screen.button("Move down").click()
    expect(scenes).to_have_text(["1. Ridge", f"2. {HOSTILE}".replace("$", "")])
    screen.button("Delete").click()
    expect(scenes).to_have_count(1)
    screen.button("Undo").click()
    expect(scenes).to_have_count(2)
    screen.open(page.url)
    expect(scenes).to_have_text(["1. Ridge", f"2. {HOSTILE}".replace("$", "")])

    file = saved(screen, ".talks summary", "The talk file, to open again").read_bytes()
    assert json.loads(file)["scenes"][1]["title"] == HOSTILE
    screen.button("New").click()
    expect(scenes).to_have_count(0)
    page.locator("input[type=file]").set_input_files(
        {"name": "t.json", "mimeType": "", "buffer": file}
    )
    expect(scenes).to_have_count(2)
    html = tmp_path / "mine.html"
    html.write_bytes(
        saved(screen, ".talks summary", "One HTML file, to present offline").read_bytes()
    )
    expect(visit(f"{html.as_uri()}#scene-2").page.locator("h2")).to_have_text(
        HOSTILE.replace("$", "")
    )


def own_talk(screen, *scenes):
    talk = {"format": "normball-talk", "version": 1, "title": "Mine", "scenes": scenes}
    file = {"name": "t.json", "mimeType": "", "buffer": json.dumps(talk).encode()}
    screen.page.locator("input[type=file]").set_input_files(file)
    listed = screen.page.get_by_role("group", name="Scenes").get_by_role("button")
    expect(listed).to_have_count(len(scenes))
    return listed


def test_the_speaker_has_a_window_and_the_audience_never_sees_the_notes(visit):
    screen, scenes = visit("/talks?scene=5"), tour().scenes
    page = screen.page
    page.get_by_text("Speaker notes", exact=True).click()
    screen.button("Present from here").click()
    title = page.locator(".presenter h2")
    expect(title).to_have_text(scenes[4].title)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    expect(speaker.locator(".said")).to_have_text(scenes[4].notes)
    expect(speaker.locator(".scene h2")).to_have_text(scenes[5].title)
    expect(speaker.locator(".overlay path").first).to_be_attached()
    expect(speaker.locator("time")).to_contain_text(re.compile(r"0:(?!00)\d\d elapsed"))
    for key, blank in (("b", 1), ("ArrowDown", 0), (".", 1), (".", 0)):
        speaker.keyboard.press(key)
        expect(page.locator(".presenter.blank")).to_have_count(blank)
    for _ in range(3):
        speaker.keyboard.press("ArrowDown")
    expect(title).to_have_text(scenes[5].title)
    expect(speaker.locator(".said")).to_have_text(scenes[5].notes)
    page.keyboard.press("Escape")
    screen.shows(scene="6")
    expect(page.locator(".speaker-notes p")).to_have_text(scenes[5].notes)
    expect(page.locator(".speaker-notes p")).to_be_hidden()
    assert speaker.is_closed()


def test_a_double_click_counts_once_and_new_can_be_undone_after_a_reload(visit):
    screen = visit("/")
    page = screen.page
    screen.button("Add to talk").dblclick(delay=100)
    expect(page.get_by_test_id("notes")).to_contain_text("Added as scene")
    screen.open(page.url.partition("?")[0] + "talks")
    expect(page.get_by_role("group", name="Scenes").get_by_role("button")).to_have_count(1)
    scenes = own_talk(screen, *({"link": "/", "title": title} for title in "ABC"))
    screen.button("Delete").dblclick(delay=100)
    expect(scenes).to_have_text(["1. B", "2. C"])
    screen.button("New").click()
    expect(page.get_by_test_id("notes")).to_contain_text("Undo brings back")
    screen.open(page.url)
    screen.button("Undo").click()
    expect(scenes).to_have_text(["1. B", "2. C"])


def test_a_scene_on_an_uploaded_file_outlives_the_server_and_the_tab(visit):
    port, table = free_port(), b"dose,age,y\n" + b"1,2,3\n2,1,5\n3,5,6\n4,3,9\n" * 5
    with serving(port=port) as (address, _):
        screen = visit(f"{address}/data?data=prostate")
        page = screen.page
        file = {"name": "a b.csv", "mimeType": "", "buffer": table}
        page.locator("input[type=file][data-name=file]").set_input_files(file)
        screen.shows(file="a b.csv")
        screen.button("Fit it").click()
        screen.button("Add to talk").click()
        expect(page.get_by_test_id("notes")).to_contain_text("Added as scene 1")
    with serving(port=port):
        for forget in ("", "sessionStorage.clear()"):
            page.evaluate(forget)
            page.goto("about:blank")
            page.goto(f"{address}/talks?talk=yours#scene-1")
            expect(page.locator(".presenter .overlay").first).to_contain_text("dose")


def test_a_sweep_waits_for_its_slow_frames(visit):
    screen = visit("/talks")
    link = "/why?tab=tradeoff&rho=0&sets=200"
    own_talk(screen, {"link": link, "sweep": {"to": "rho=0.9", "seconds": 1}})
    screen.button("Present").click()
    expect(screen.page.locator(".presenter .overlay path").first).to_be_attached()
    screen.page.keyboard.press("PageDown")
    pictures = screen.page.evaluate(
        """async () => {
            const [stage, seen] = [document.querySelector(".presenter"), new Set()];
            while (!stage.querySelector(".values").textContent.endsWith("= 0.9")) {
                seen.add(stage.querySelector(".overlay").innerHTML);
                await new Promise(requestAnimationFrame);
            }
            return seen.size;
        }"""
    )
    assert pictures >= 20


def test_the_answer_is_revealed_for_the_picture_as_it_was_dragged(visit):
    page = visit("/talks#scene-7").page
    stage = page.locator(".presenter")
    plane = Drawn(page, stage.locator("[data-figure=plane]"))
    expect(plane.trace("ols")).to_be_attached()
    plane.drag(plane.points("ols")[0], (-1, 2))
    page.mouse.up()
    page.keyboard.press("PageDown")
    expect(plane.trace("answer")).to_be_attached()
    assert plane.points("ols")[0] == approx((-1, 2), abs=0.03)
    assert_touching(plane)


def test_with_the_server_down_words_stay_with_their_scene_and_the_speaker_is_told(visit):
    port = free_port()
    with serving(port=port) as (address, _):
        screen = visit(f"{address}/talks")
        page = screen.page
        scenes = own_talk(screen, *({"link": "/", "title": t, "caption": t} for t in "AB"))
        other = visit(f"{address}/talks#scene-1").page
        expect(other.locator(".presenter h2")).to_be_visible()
        with other.expect_popup() as opened:
            other.keyboard.press("s")
        warning = opened.value.locator(".warning")
        other.keyboard.press("b")
        expect(warning).to_contain_text("blank")
        other.keyboard.press("b")
        expect(warning).to_be_hidden()
    expect(warning).to_contain_text("connection is lost")
    expect(page.get_by_test_id("connection")).to_contain_text("lost")
    scenes.nth(1).click()
    page.get_by_label("Caption", exact=True).fill("A, typed on")
    with serving(port=port):
        expect(page.get_by_test_id("caption")).to_have_text("A, typed on")
        stored = json.loads(page.evaluate("localStorage.getItem('normball-talk')"))
        assert [scene["caption"] for scene in stored["scenes"]] == ["A, typed on", "B"]


def test_words_and_formulas_are_presented_and_an_old_caption_s_dollars_stay(visit, tmp_path):
    source = Path(__file__).parents[1] / "released/version-2.talk.json"
    main(["export", str(source), "-o", str(tmp_path / "two.html")])
    screen = visit("/talks")
    page, caption = screen.page, screen.page.locator(".presenter .told")
    own_talk(screen, {"link": "/", "caption": "$x$"})
    screen.button("Present").click()
    expect(caption).to_have_text("$x$")
    page.keyboard.press("Escape")
    page.locator("input[type=file]").set_input_files(source)
    expect(page.locator(".scene.words")).to_be_visible()
    screen.button("Present").click()
    for offline in (False, True):
        if offline:
            page.goto((tmp_path / "two.html").as_uri())
        expect(page.locator(".presenter h2")).to_have_text("Ridge")
        expect(caption).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(caption.locator(".formula svg")).to_be_visible()
        page.keyboard.press("PageDown")
        expect(page.locator(".presenter .overlay")).to_have_count(3)


def test_a_scene_shows_its_handles_only_under_the_pointer(visit):
    screen = visit("/talks#scene-7")
    grip = screen.page.locator(".presenter").get_by_test_id("ball-handle")
    screen.page.mouse.move(2, 2)
    expect(grip).to_have_css("opacity", "0")
    screen.page.locator(".presenter .picture").hover()
    expect(grip).to_have_css("opacity", "1")


def stored_talk(visit, *scenes):
    screen = visit("/proof")
    talk = {"format": "normball-talk", "version": 2, "title": "T", "scenes": scenes}
    screen.page.evaluate("(talk) => localStorage.setItem('normball-talk', talk)", json.dumps(talk))
    screen.open(screen.page.url.partition("proof")[0] + "talks?talk=yours")
    return screen


def test_a_long_scene_of_words_is_whole_and_titles_and_notes_have_formulas(visit):
    lines = "\n".join(f"Line {n}" for n in range(22)) + r" $$\frac{a}{b}$$"
    screen = stored_talk(visit, {"title": r"Why $\ell_1$?", "caption": lines, "notes": "$x^2$"})
    page = screen.page
    expect(page.locator(".outline math msub")).to_have_count(1)
    screen.button("Present").click()
    expect(page.locator(".presenter h2 .formula svg")).to_be_in_viewport(ratio=1)
    last = page.locator(".presenter .formula.apart svg")
    for width, height in ((1280, 720), (1024, 768), (1280, 600)):
        page.set_viewport_size({"width": width, "height": height})
        expect(last).to_be_in_viewport(ratio=1)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".said math msup")).to_have_count(1)
    expect(opened.value.locator("h1")).not_to_contain_text("$")
    opened.value.close()


def test_r_turns_a_3_d_ball_back_in_an_exported_file(visit, tmp_path):
    main(["export", "/balls?tab=three", "-o", str(tmp_path / "ball.html")])
    page = visit("/proof").page
    page.goto((tmp_path / "ball.html").as_uri())
    page.wait_for_selector(".presenter canvas")
    space = page.locator("[data-figure]")

    def eye():
        return space.evaluate("(node) => Object.values(node.figure.camera.eye)")

    start = eye()
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(560, 340, steps=4)
    page.mouse.up()
    assert eye() != pytest.approx(start, abs=0.05)
    page.wait_for_timeout(400)
    page.keyboard.press("r")

    def restored():
        assert eye() == pytest.approx(start, abs=0.01)

    eventually(restored)
