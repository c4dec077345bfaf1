import json
from pathlib import Path

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from tests.browser.screen import eventually

RELEASED = Path(__file__).parents[1] / "released"
STORED = (RELEASED / "version-1.progress.json").read_text("utf-8")


def test_start_here_leads_to_a_course_that_is_taken_by_keyboard_and_remembered(visit):
    screen = visit("/")
    page, title = screen.page, screen.page.locator(".rail h2")
    page.get_by_role("link", name="Start here").click()
    expect(title).to_have_text("A curve that goes wild")
    screen.button("No corners, no zeros").press("Enter")
    screen.button("Start the course").press("Enter")
    expect(title).to_have_text("A line makes predictions")
    for following in ("Least squares", "Every line is a point", "RSS is a bowl", "Exercise 1"):
        screen.button("Next").press("Enter")
        expect(title).to_have_text(following)
        expect(title).to_be_focused()
    intercept, slope, *_ = (
        float(word.rstrip("."))
        for word in page.locator(".text").inner_text().split()
        if word[0].isdigit()
    )
    screen.type("answer", "99")
    expect(page.get_by_test_id("verdict")).to_contain_text("Not yet. A residual is")
    screen.type("answer", f"{3.1 - intercept - 2.5 * slope:.2f}")
    expect(page.get_by_test_id("verdict")).to_contain_text("Right.")

    screen.open(page.url.partition("?")[0])
    expect(title).to_have_text("Exercise 1")
    expect(page.locator("[data-done]")).to_have_text(["Ex. 1"])


def test_released_progress_opens_whole_and_damaged_progress_does_no_harm(visit):
    screen = visit("/learn?chapter=2")
    page, address = screen.page, screen.page.url.partition("?")[0]
    page.evaluate("(text) => localStorage.setItem('normball-progress', text)", STORED)
    screen.open(address)
    screen.shows(chapter="5", step="6", seed="3")
    expect(page.locator("[data-done]")).to_have_text(["1. Fitting a line", "Ex. 1"])
    kept = page.evaluate("localStorage.getItem('normball-progress')")
    assert json.loads(kept) == json.loads(STORED)
    seeded = (RELEASED / "version-1.seeded-progress.json").read_text("utf-8")
    page.evaluate("(text) => localStorage.setItem('normball-progress', text)", seeded)
    screen.open(address)
    expect(page.locator("[data-done]")).to_have_text(["1. Fitting a line"])
    expect(page.locator("[data-done-before]")).to_have_text(["Ex. 1"])
    page.evaluate("localStorage.setItem('normball-progress', '{')")
    screen.open(address)
    screen.shows(chapter="0", step="1")


def test_a_finger_presses_where_the_ellipse_will_touch(visit):
    screen = visit("/learn?chapter=5&step=5", (390, 844), has_touch=True, is_mobile=True)
    plane = screen.figure("plane")
    expect(plane.trace("answer")).to_have_count(0)
    (ols,) = plane.points("ols")
    screen.page.touchscreen.tap(*plane.on_screen(ols / np.linalg.norm(ols)))
    screen.button("Check").tap()
    expect(screen.page.get_by_test_id("verdict")).to_contain_text("Right.")
    expect(plane.trace("answer")).to_have_count(1)


def test_a_term_gives_its_definition_and_lights_its_object(visit):
    screen = visit("/")
    screen.button("contours").focus()
    expect(screen.page.get_by_test_id("definition")).to_contain_text("same RSS")
    lit = screen.page.locator("[data-lit]")
    assert lit.evaluate_all("(all) => all.map((e) => e.dataset.trace)") == [
        "inner ellipses",
        "ellipse",
    ]
    screen.page.keyboard.press("Escape")
    expect(lit).to_have_count(0)
    screen.button("ball").click()
    expect(lit).to_have_attribute("data-trace", "ball")


def test_the_three_panels_of_least_squares_move_together(visit):
    screen = visit("/squares")
    screen.figure("coefficients").drag((2.2, 0.1), (0, 1))

    def check():
        ends = screen.figure("data").points("line")
        assert np.polyfit(*ends.T, 1) == approx((1, 0), abs=0.05)

    eventually(check)
    screen.page.mouse.up()
    screen.page.get_by_test_id("bowl-handle").press("ArrowUp")
    expect(screen.page.get_by_label("slope β₁, typed")).not_to_have_value("1")


def test_a_dragged_point_moves_the_polynomial_and_slow_errors_follow_on_release(visit):
    screen = visit("/overfit?method=elastic_net&degree=3")
    errors = screen.figure("errors").trace("training error").first
    before, coef = errors.get_attribute("d"), screen.coef
    screen.figure("curve").drag((1, -0.18), (1, 2))

    def check():
        assert screen.coef != approx(coef, abs=0.1)

    eventually(check)
    screen.page.mouse.up()
    expect(errors).not_to_have_attribute("d", before)
    expect(screen.page.locator(".picture.stale")).to_have_count(0)


def test_a_method_s_term_lights_its_own_ball_alone_and_a_solid_in_three_dimensions(visit):
    screen = visit("/learn?chapter=7&step=1")
    screen.button("lasso").click()
    expect(screen.figure("lasso").node.locator("[data-lit]")).to_have_count(2)
    expect(screen.figure("ridge").node.locator("[data-lit]")).to_have_count(0)
    screen.open(screen.page.url.partition("learn")[0] + "balls?tab=three")
    plot = screen.page.locator(".js-plotly-plot")
    expect(plot).to_be_attached()
    screen.button("ball").click()
    opacity = dict(plot.evaluate("(node) => node.data.map((t) => [t.name, t.opacity])"))
    assert opacity["ellipsoid"] < 0.1 < opacity["ball"]


def test_back_returns_to_the_step_before_and_a_double_press_moves_one(visit):
    screen = visit("/learn?chapter=1&step=1")
    title = screen.page.locator(".rail h2")
    screen.button("Next").dblclick(delay=200)
    expect(title).to_have_text("Least squares")
    screen.button("Next").click()
    expect(title).to_have_text("Every line is a point")
    for earlier in ("Least squares", "A line makes predictions"):
        screen.page.go_back()
        expect(title).to_have_text(earlier)
    screen.page.go_forward()
    expect(title).to_have_text("Least squares")


def test_an_exercise_s_address_is_the_task_alone_and_its_tick_is_for_its_seed(visit):
    screen = visit("/learn?chapter=2&step=5&seed=4")
    page, verdict = screen.page, screen.page.get_by_test_id("verdict")
    screen.button("It falls, or stays the same").click()
    expect(page.locator("[data-done]")).to_have_text(["Ex. 1"])
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }; 0")
    screen.menu("Share")
    screen.button("Copy the link").click()
    page.wait_for_function("window.copied")
    assert page.evaluate("copied") == page.url
    assert screen.link == {"chapter": "2", "step": "5", "seed": "4"}
    screen.open(page.url)
    expect(verdict).to_contain_text("Right.")
    screen.button("Another one").click()
    expect(page.locator("[data-done-before]")).to_have_text(["Ex. 1"])
    expect(page.locator("[data-done]")).to_have_count(0)


def test_progress_that_counted_tries_keeps_its_place_its_ticks_and_its_tries(visit):
    screen = visit("/learn?chapter=2")
    released = (RELEASED / "version-1.progress-with-tries.json").read_text("utf-8")
    screen.page.evaluate("(text) => localStorage.setItem('normball-progress', text)", released)
    screen.open(screen.page.url.partition("?")[0])
    screen.shows(chapter="2", step="5", seed="4")
    expect(screen.page.locator("[data-done]")).to_have_text(["Ex. 1"])
    expect(screen.button("Add to talk")).to_have_count(0)
    kept = screen.page.evaluate("localStorage.getItem('normball-progress')")
    assert json.loads(kept) == json.loads(released)
