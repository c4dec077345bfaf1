"""An assignment from the teacher's ticks to the marks, in as many browsers as there are people."""

import csv
import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.ui.pages.learn.course import places
from tests.browser.hosting import hosting
from tests.browser.users import PHONE
from tests.ui.pages.homework_files import attempts, handed_in

RELEASED = Path(__file__).parents[1] / "released"
EXERCISES = ["training-falls", "ridge-touch", "ridge-value", "garrote-zero"]
ASSIGNMENT = f"/learn?show=homework&exercises={','.join(EXERCISES)}&title=Week+3"


def press(screen, selector, touch=False):
    (screen.page.tap if touch else screen.page.click)(selector)


def answer(screen, actions, touch=False):
    for action in actions:
        name = action["name"]
        if name == "guess":
            at = screen.figure("plane").on_screen(np.array(action["point"]))
            (screen.page.touchscreen.tap if touch else screen.page.mouse.click)(*at)
        elif name == "check":
            press(screen, "[data-name=check]", touch)
        elif screen.page.locator(f"[type=text][data-name={name}]").count():
            screen.type(name, action["text"])
        else:
            press(screen, f'[data-name={name}][data-text="{action["text"]}"]', touch)


def start(screen, student):
    screen.page.wait_for_selector(".nb[data-connection=live] .page:not([inert])", timeout=120_000)
    screen.page.fill("[type=text][data-name=student]", student)
    screen.page.click("button[data-name=student]")


def do_homework(screen, student, plan, touch=False):
    """`plan` has a word for each exercise: r for a right try, and w for a wrong one."""
    start(screen, student)
    for exercise, tries in zip(EXERCISES, plan, strict=True):
        verdict = screen.page.locator(f'.verdict[data-exercise="{exercise}"]')
        expect(verdict).to_be_attached()
        _, right, wrong = attempts(exercise, student)
        for each in tries:
            answer(screen, right if each == "r" else wrong, touch)
            expect(verdict.locator(".right" if each == "r" else ".wrong")).to_be_visible()
        # A second press at once would be half of a double one.
        screen.page.wait_for_timeout(400)
        press(screen, ".moving-on .buttons > :last-child", touch)
    return saved(screen, touch)


def saved(screen, touch=False):
    with screen.page.expect_download() as download:
        press(screen, "[data-hand-in]", touch)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_an_assignment_made_on_the_site_is_done_by_three_browsers_and_marked(visit, site, tmp_path):
    with hosting(site.parent) as host:
        teacher = visit(f"{host.address}/class/learn/")
        page = teacher.page
        page.wait_for_selector(".nb[data-connection=live]", timeout=120_000)
        teacher.button("Set homework").click()
        for name in EXERCISES:
            page.click(f'[data-name=tick][data-text="{name}"]')
        page.get_by_label("Its name").fill("Week 3")
        expect(page.locator("[data-link$='Week+3']")).to_be_visible()
        link = page.get_by_label("The link").input_value()
        assert link == f"{host.address}/class{ASSIGNMENT}"

        phone = {"size": PHONE, "has_touch": True, "is_mobile": True, "locale": "zh-CN"}
        files = {}
        for student, plan, options in (
            ("s001", ["wr", "r", "r", "r"], {}),
            ("王芳", ["r", "wr", "w", "r"], phone),
            ("007", ["r", "", "w", "w"], {}),
        ):
            screen = visit(link, **options)
            files |= [do_homework(screen, student, plan, touch=bool(options))]
            expect(screen.page.locator(".nb")).to_have_attribute("lang", "zh" if options else "en")
            screen.page.goto("about:blank")
        assert [*files] == ["Week-3-s001.json", "Week-3-王芳.json", "Week-3-007.json"]
        edited = json.loads(files.pop("Week-3-007.json")) | {"solved": EXERCISES, "mark": 4}
        edited["answers"]["ridge-value"][0]["right"] = "true"
        (tmp_path / "edited.json").write_text(json.dumps(edited), encoding="utf-8")
        with ZipFile(tmp_path / "platform.zip", "w") as archive:
            for name, content in (files | {"essay.txt": b"Hello"}).items():
                archive.writestr(f"hand-ins/{name}", content)

        teacher.button("Mark it").click()
        for name, count in (("platform.zip", 2), ("edited.json", 3)):
            page.locator("[data-handed-in]").set_input_files(tmp_path / name)
            expect(teacher.sentence).to_contain_text(f"{count} students are", timeout=120_000)
        expect(page.get_by_test_id("left-out")).to_contain_text("essay.txt")
        expect(page.locator(".table tbody th").first).to_have_text("5.2")
        with page.expect_download() as download:
            teacher.button("Save the marks as CSV").click()
        assert [line for line in host.heard if "s001" in line or not line.startswith("GET")] == []
    rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines()[1:])
    assert [row[:8] for row in rows] == [
        ["'007", "1", "4", "1", "1", "", "0", "0"],
        ["s001", "4", "4", "3", "1", "1", "1", "1"],
        ["王芳", "3", "4", "2", "1", "1", "0", "1"],
    ]


def test_only_a_check_is_a_try_and_the_work_outlasts_the_window(visit):
    screen = visit(ASSIGNMENT)
    page, verdict = screen.page, screen.page.get_by_test_id("verdict")
    start(screen, "ann")
    screen.button("Exercise 3").click()
    box = page.locator("[type=text][data-name=answer]")
    box.fill("9")
    screen.button("Hint").click()
    expect(page.locator(".task")).to_be_visible()
    expect(verdict).to_be_empty()
    box.press_sequentially("9")
    box.fill("99")
    screen.button("Check").click()
    expect(verdict).to_contain_text("Not yet.")
    screen.button("Check").click()
    for language, words in (("中文", "还不对。"), ("English", "Not yet.")):
        screen.button(language).click()
        expect(verdict).to_contain_text(words)
    page.reload()
    expect(verdict).to_contain_text("Not yet.")
    assert "student" not in screen.link
    page.go_back()
    expect(page.locator(".rail h2")).to_have_text("Exercise 1")

    page.evaluate("sessionStorage.clear()")
    page.reload()
    for student, expected in (("bob", {}), ("ANN", {"ridge-value": [{"answer": "99"}]})):
        start(screen, student)
        screen.button("Hand in").click()
        assert json.loads(saved(screen)[1])["answers"] == expected
        screen.button("Change it").click()


def test_released_work_is_handed_in_whole(visit):
    screen = visit(ASSIGNMENT)
    kept = json.loads((RELEASED / "version-1.homework-in-browser.json").read_text("utf-8"))
    screen.page.evaluate("(all) => Object.assign(localStorage, all) && 0", kept)
    start(screen, "s1234567")
    screen.button("Hand in").click()
    expect(screen.page.locator(".listed [data-done]")).to_have_count(4)
    released = json.loads((RELEASED / "version-1.homework.json").read_text("utf-8"))
    now = json.loads(saved(screen)[1])
    assert now == released | {"saved": now["saved"], "release": now["release"]}


@pytest.mark.parametrize("link", [ASSIGNMENT, "/learn?chapter=7&step=5&seed=42"])
def test_a_teacher_s_link_leaves_the_student_s_own_place(visit, link):
    screen = visit("/learn?chapter=3&step=1")
    address = screen.page.url.partition("/learn")[0]
    screen.button("Next").click()
    screen.shows(step="2")
    screen.open(address + link)
    if link == ASSIGNMENT:
        start(screen, "ann")
    screen.button("Next").click()
    expect(screen.page.locator(".rail h2")).to_have_text("Exercise 2")
    screen.open(f"{address}/learn")
    screen.shows(chapter="3", step="2", seed="0")


def test_a_link_copied_from_the_glossary_has_no_answer(visit):
    screen = visit("/learn?chapter={}&step={}&seed=4".format(*places()["ridge-value"]))
    screen.type("answer", "1.5")
    expect(screen.page.get_by_test_id("verdict")).not_to_be_empty()
    screen.button("Glossary").click()
    screen.page.evaluate(
        "navigator.clipboard.writeText = async (text) => { window.copied = text }; 0"
    )
    screen.menu("Share")
    screen.button("Copy the link").click()
    copied = screen.page.wait_for_function("window.copied").json_value()
    assert dict(parse_qsl(urlsplit(copied).query)).keys() == {"chapter", "step", "seed", "show"}
    screen.shows(show="glossary", answer=None)


def test_files_dropped_on_the_server_s_page_are_marked(visit):
    screen = visit("/learn?show=mark")
    files = [handed_in(name, EXERCISES, {"training-falls": [{"answer": "2"}]}) for name in "ab"]
    screen.page.evaluate(
        """(texts) => {
            const dataTransfer = new DataTransfer();
            texts.forEach((text, n) => dataTransfer.items.add(new File([text], `${n}.json`)));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [each.decode() for each in files],
    )
    said = "2 students are marked, with an average of 1 out of 4."
    expect(screen.sentence).to_have_text(said, timeout=60_000)
    screen.button("Start again").click()
    expect(screen.page.locator(".drop")).to_be_visible()
