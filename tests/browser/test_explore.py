import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import solve_plane
from tests.browser.screen import assert_touching, distance_to, eventually


def test_it_opens_on_the_lasso_at_a_corner(visit):
    screen = visit()
    assert screen.coef == [1.0, 0.0]
    assert assert_touching(screen.figure("plane")) == approx((1, 0), abs=0.005)
    expect(screen.sentence).to_contain_text("corner, so β₂ is exactly zero")
    expect(screen.figure("mapping").trace("title")).to_have_text("Shrinkage function at λ = 0.92")
    screen.shows(method="lasso", b1="2", b2="0.9", rho="-0.6", scale="1", t="1", lam=None)


def test_the_ellipse_touches_every_ball_at_the_marked_point(visit):
    screen = visit("/?b1=1.8&b2=1.3&rho=0.3")
    plane = screen.figure("plane")

    def check(**given):
        answer = solve_plane((1.8, 1.3), rho=0.3, t=1, **given).coef
        assert screen.coef == approx(answer)
        assert assert_touching(plane) == approx(answer, abs=0.005)

    for label in ("Ridge", "Garrote", "Subset", "Elastic net", "Lasso"):
        screen.button(label).click()
        eventually(lambda label=label: check(method=label.lower().replace(" ", "_")))
    for p in ("0.5", "4", "inf"):
        screen.type("p", p)
        eventually(lambda p=p: check(method="lp", p=float(p)))


def test_a_drag_restyles_what_moves_and_not_the_whole_page(visit):
    screen = visit()
    plane, browser = screen.figure("plane"), screen.page.context.browser
    plane.drag((2, 0.9), (2, 0.8))
    expect(screen.page.locator(".nb.touched")).to_be_attached()
    browser.start_tracing(page=screen.page, categories=["devtools.timeline"])
    # Leaving the corner adds and removes elements, which is what sets off rules with :has().
    screen.page.mouse.move(*plane.on_screen((2, 1.6)), steps=5)
    expect(screen.sentence).not_to_contain_text("exactly zero")
    screen.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    screen.page.mouse.up()
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < screen.page.locator(".nb *").count() / 4


@pytest.mark.parametrize("link", ["/?method=ridge", "/?p=0.5&rho=0.95"])
def test_a_dragged_curve_has_fewer_corners_and_strays_by_under_half_a_pixel(visit, link):
    screen = visit(link)
    plane, names = screen.figure("plane"), ("ball", "ellipse")
    plane.drag((2, 0.9), (1.2, 0.6))
    screen.shows(b1="1.2", b2="0.6")
    moving = [plane.points(name) for name in names]
    screen.page.mouse.up()

    def check():
        for name, rough in zip(names, moving, strict=True):
            still = plane.points(name)
            assert len(rough) < len(still)
            stray = max(distance_to(rough, point) for point in still)
            assert stray * plane.axes()[0][0] < 0.5

    eventually(check)


def test_the_address_waits_for_a_drag_to_pause_or_end(visit):
    screen = visit(before=lambda page: page.clock.install(time=0))
    page, plane = screen.page, screen.figure("plane")
    page.mouse.move(*plane.on_screen((2, 0.9)))
    # With no request in flight, which the leap in time would give up for lost.
    page.clock.pause_at(600)
    page.mouse.down()
    shown = []
    for height in np.linspace(1.4, 2.2, 12):
        before = screen.coef
        page.mouse.move(*plane.on_screen((2, height)))
        page.clock.run_for(100)

        def check(before=before):
            assert screen.coef != before

        eventually(check)
        shown.append(float(screen.link["b2"]))
    assert shown == [0.9] * 12
    page.clock.run_for(400)
    assert float(screen.link["b2"]) == approx(2.2, abs=0.02)
    page.clock.run_for(400)
    page.mouse.move(*plane.on_screen((2, 0.5)))
    page.mouse.up()
    # Too short for a pause: leaving the page now must not lose the drag.
    page.clock.run_for(50)
    screen.shows(b2="0.5")


def test_both_panels_follow_the_ols_point_during_a_drag(visit):
    screen = visit()
    plane, mapping = screen.figure("plane"), screen.figure("mapping")
    plane.drag((2, 0.9), (2, 1.6))

    def check():
        assert screen.coef == approx((0.7, 0.3), abs=0.02)
        assert assert_touching(plane) == approx(screen.coef, abs=0.005)
        (second,) = mapping.points("point 2")
        assert second == approx((1.6, 0.3), abs=0.03)
        assert distance_to(mapping.points("curve"), second) < 0.01

    eventually(check)


@pytest.mark.parametrize(("link", "grabbed"), [("/", (-0.5, 0.5)), ("/?p=0.5", (-0.25, 0.25))])
def test_dragging_the_edge_resizes_the_ball_and_shows_the_path(visit, link, grabbed):
    screen = visit(link)
    plane = screen.figure("plane")
    expect(plane.trace("path")).to_have_count(0)
    plane.drag(grabbed, np.multiply(grabbed, 2))

    def check():
        assert plane.points("ball")[:, 0].max() == approx(2, abs=0.06)
        marked = assert_touching(plane)
        assert min(distance_to(piece, marked) for piece in plane.pieces("path")) < 0.02

    eventually(check)
    screen.page.mouse.up()
    expect(plane.trace("path")).to_have_count(0)


def test_sliders_act_before_they_are_released(visit):
    screen = visit()
    screen.slide("p", 0.79)
    screen.shows(method="lp", p="4")
    assert screen.coef == approx((0.998, 0.284), abs=1e-3)
    screen.page.mouse.up()
    screen.slide("lam", 0)
    screen.shows(lam="0", t=None)
    assert screen.coef == [2, 0.9]


def test_typing_takes_any_value_and_names_a_bad_one(visit):
    screen = visit()
    screen.type("rho", "1.5")
    expect(screen.page.get_by_test_id("notes")).to_contain_text("ρ must be a number above −1")
    expect(screen.page.get_by_label("correlation ρ, typed")).to_have_value("−0.6")
    screen.type("rho", "0")
    screen.type("lam", "0,5")
    screen.menu("More")
    screen.type("b1", "40")
    screen.shows(rho="0", lam="0.5", b1="40")
    assert screen.coef == approx((39.75, 0.65))
    assert screen.figure("plane").points("ols")[0] == approx((40, 0.9), abs=0.1)


def test_the_keyboard_moves_handles_and_sliders(visit):
    screen = visit()
    for key in ("ArrowUp", "ArrowUp", "Shift+ArrowLeft"):
        screen.page.get_by_test_id("ols-handle").press(key)
    screen.shows(b1="1.75", b2="1")
    screen.page.get_by_test_id("ball-handle").press("ArrowUp")
    screen.shows(t="1.05")
    screen.slider("rho").press("ArrowRight")
    screen.shows(rho="-0.58")
    screen.slider("p").press("End")
    screen.shows(p="inf")
    assert_touching(screen.figure("plane"))


def test_a_reloaded_link_restores_the_picture(visit):
    screen = visit()
    screen.menu("More")
    screen.button("Pin").click()
    screen.button("Ridge").click()
    screen.button("Zoom out").click()
    screen.button("Outer contours").click()
    screen.shows(method="ridge", show="contours")

    def picture():
        return screen.page.locator(".overlay path").evaluate_all(
            "(all) => all.map((path) => path.getAttribute('d'))"
        )

    before = picture()
    screen.open(screen.page.url)
    assert picture() == before
    assert screen.figure("plane").points("pinned answer")[0] == approx((1, 0), abs=0.01)
    screen.button("Reset").click()
    screen.shows(method="lasso", pin=None, axes="-1.5,3.5,-1.5,2.5")


def test_axes_stay_equal_and_the_page_fits_at_any_size(visit):
    screen = visit("/?method=elastic_net&b2=1.5")
    plane = screen.figure("plane")

    def check(stacked):
        (across, up), _ = plane.axes()
        assert across == approx(-up, rel=0.005)
        assert_touching(plane)
        box = screen.page.get_by_test_id("ols-handle").bounding_box()
        centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert centre == approx(plane.on_screen((2, 1.5)), abs=1.5)
        assert screen.overflow()[: 1 if stacked else 2] == [0] * (1 if stacked else 2)

    for width, height in ((1280, 720), (1920, 1080), (1024, 768), (900, 1200), (360, 740)):
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.page.wait_for_timeout(100)
        eventually(lambda width=width: check(width < 760))


@pytest.mark.parametrize(
    ("start", "end", "setting", "value"),
    [((2, 0.9), (2, 2), "b2", 2), ((0, 1), (0, 1.8), "t", 1.8)],
)
def test_a_finger_drags_on_a_phone(visit, start, end, setting, value):
    screen = visit(size=(390, 800), has_touch=True, is_mobile=True)
    plane, device = screen.figure("plane"), screen.page.context.new_cdp_session(screen.page)
    for step, (x, y) in enumerate(np.linspace(plane.on_screen(start), plane.on_screen(end), 6)):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)

    def check():
        assert float(screen.link[setting]) == approx(value, abs=0.06)

    eventually(check)


def test_a_jump_is_a_gap_and_a_skipped_budget_is_explained(visit):
    screen = visit("/?method=lp&p=0.5&b1=2&b2=1.6&t=3")
    screen.button("Set ρ = 0 for the textbook’s curve").click()
    screen.shows(rho="0")
    mapping = screen.figure("mapping")
    _, zero, right = mapping.pieces("curve")
    assert zero[-1] == approx((1.6, 0), abs=0.01)
    assert right[0] == approx((1.6, 1.067), abs=0.01)
    assert mapping.points("zero zone")[:, 0].max() == approx(1.6, abs=0.01)
    expect(mapping.trace("point 1")).to_have_attribute("fill", "#FFFFFF")
    expect(screen.sentence).to_contain_text("No λ reaches this budget")


def test_play_grows_the_ellipse_and_a_sweep_can_be_stopped(visit):
    screen = visit()
    plane = screen.figure("plane")
    screen.menu("Play")
    screen.button("Grow the ellipse").click()
    expect(plane.trace("answer")).to_have_count(0)
    assert distance_to(plane.points("ellipse"), np.array([1, 0])) > 0.1
    expect(plane.trace("answer")).to_have_count(1)
    expect(screen.page.locator(".nb.playing")).to_have_count(0)
    screen.menu("Play")
    screen.button("Morph p from 4 to 0.5").click()
    screen.shows(method="lp")
    screen.button("Stop").click()
    expect(screen.page.locator(".nb.playing")).to_have_count(0)
    assert 0.5 < float(screen.link["p"]) <= 4


def test_the_figures_follow_a_dark_theme(visit):
    screen = visit(color_scheme="dark")
    expect(screen.figure("plane").trace("ols")).to_have_attribute("fill", "#E9ECF2")
