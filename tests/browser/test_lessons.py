import numpy as np
from playwright.sync_api import expect
from pytest import approx

from tests.browser.screen import assert_touching, eventually


def test_one_drag_moves_all_five_balls(visit):
    screen = visit("/balls")
    screen.figure("ball-2").drag((2.2, 0.6), (2, -1.5))

    def check():
        marked = [assert_touching(screen.figure(f"ball-{index}")) for index in range(5)]
        assert marked[1] == approx((1, -0.5), abs=0.04)
        assert marked[2] == approx((1.2, -0.9), abs=0.04)

    eventually(check)
    screen.page.mouse.up()
    screen.button("Overlaid").click()
    expect(screen.figure("nested").trace("ball")).to_have_count(5)


def test_the_sparsity_map_follows_p(visit):
    screen = visit("/balls")
    screen.button("Where zeros occur").click()
    expect(screen.page.get_by_test_id("share")).to_have_text("56%")
    screen.slide("p", 0.64)
    expect(screen.page.get_by_test_id("share")).to_have_text("0%")
    expect(screen.figure("sparsity").trace("β₂ = 0")).to_have_count(0)


def test_the_camera_stays_where_it_was_put(visit):
    screen = visit("/balls?tab=three")
    space = screen.figure("space").node
    expect(space.locator("canvas").first).to_be_attached()

    def eye():
        return space.evaluate("(node) => Object.values(node.figure.camera.eye)")

    start, box = eye(), space.bounding_box()
    screen.page.mouse.move(box["x"] + 200, box["y"] + 200)
    screen.page.mouse.down()
    screen.page.mouse.move(box["x"] + 300, box["y"] + 230, steps=4)
    screen.page.mouse.up()
    screen.page.wait_for_timeout(500)
    turned = eye()
    assert turned != approx(start, abs=0.05)
    screen.type("b1", "3")
    expect(screen.sentence).to_contain_text("a vertex")
    assert eye() == approx(turned, abs=0.01)


def test_the_probe_reads_off_every_method(visit):
    screen = visit("/shrinkage?layout=overlaid&lam=2")
    maps = screen.figure("maps")
    maps.drag((0.5, 1), (-2, 1))

    def check():
        values = [maps.points("value", index)[0, 1] for index in range(4)]
        assert values == approx([-1, -2 / 3, -1.5, -2], abs=0.04)

    eventually(check)


def test_stepping_through_the_proof_and_dragging_z_into_the_kink(visit):
    screen = visit("/proof")
    screen.type("slope", "1.5")
    expect(screen.page.get_by_test_id("numbers")).to_contain_text("rises above the curve")
    for step in "234":
        screen.button("Next step").click()
        screen.shows(step=step)
    lit = screen.page.locator(".case[aria-current] strong")
    expect(lit).to_contain_text("β ≠ 0")
    screen.figure("stationary").drag((1.5, 0), (0.5, 0))
    expect(lit).to_contain_text("β = 0")
    segment = screen.figure("stationary").points("segment")[:, 1]
    assert segment == approx((-3, 1), abs=0.6)


def test_a_simulation_shows_progress_and_then_its_ranking(visit):
    screen = visit("/why?tab=ranking&sets=100")
    screen.button("40 features").click()
    expect(screen.page.locator(".progress progress")).to_be_attached()
    screen.settle()
    expect(screen.sentence).to_contain_text("Ridge predicts best")
    screen.button("What is kept").click()
    screen.shows(tab="kept", rows="100", noise="15")


def test_dragging_one_observation_makes_subset_leap(visit):
    screen = visit("/why?tab=instability")
    expect(screen.page.get_by_test_id("numbers")).to_contain_text("keeps only β₁")
    (start,) = screen.figure("data").points("moved")
    screen.figure("data").drag(start, np.add(start, (0, 2)))
    expect(screen.page.get_by_test_id("numbers")).to_contain_text("keeps only β₂")


def test_a_page_keeps_its_view_while_another_is_visited(visit):
    screen = visit()
    screen.type("t", "2")
    screen.shows(t="2")
    screen.page.get_by_role("link", name="Lessons").click()
    screen.page.get_by_role("link", name="Subgradients").click()
    screen.shows(step="1", t=None)
    expect(screen.page.get_by_test_id("notes")).to_be_empty()
    screen.page.get_by_role("link", name="Explore").click()
    screen.shows(method="lasso", t="2", step=None)
    screen.page.go_back()
    screen.shows(step="1")
    expect(screen.sentence).to_contain_text("At a kink")


def test_the_camera_follows_each_notch_a_finger_and_reset(visit):
    screen = visit("/balls?tab=three", has_touch=True)
    page, space = screen.page, screen.figure("space").node
    expect(space.locator("canvas").first).to_be_attached()

    def eye():
        return np.array(space.evaluate("(node) => Object.values(node.figure.camera.eye)"))

    def in_the_link():
        assert np.array(screen.link["camera"].split(","), float) == approx(eye(), abs=0.002)

    def moved_from(before):
        assert eye() != approx(before, abs=0.004)
        in_the_link()

    start, box = eye(), space.bounding_box()
    x, y = box["x"] + 200, box["y"] + 200
    page.mouse.move(x, y)
    for _ in range(3):
        before = eye()
        page.mouse.wheel(0, 100)
        eventually(lambda before=before: moved_from(before))
        assert np.linalg.norm(eye()) > np.linalg.norm(before)
    before, touch = eye(), page.context.new_cdp_session(page)
    for kind, dx in (("touchStart", 0), ("touchMove", 40), ("touchMove", 90), ("touchEnd", None)):
        points = [] if dx is None else [{"x": x + dx, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    eventually(lambda: moved_from(before))
    screen.button("Reset").click()
    screen.shows(camera="0.3,-0.85,0.33")
    eventually(in_the_link)
    assert eye() == approx(start, abs=0.002)


def test_the_sparsity_map_has_its_own_frame_after_the_overlaid_balls(visit):
    screen = visit("/balls?tab=sparsity")
    alone = screen.figure("sparsity").axes()
    screen.open(screen.page.url.partition("?")[0] + "?tab=compare")
    screen.button("Overlaid").click()
    expect(screen.figure("nested").trace("ball")).to_have_count(5)
    screen.button("Where zeros occur").click()
    expect(screen.page.get_by_test_id("share")).to_be_visible()
    assert screen.figure("sparsity").axes() == approx(alone, abs=0.5)


def test_axes_that_follow_the_fit_wait_until_the_slider_is_let_go(visit):
    screen = visit("/overfit?degree=3")
    bars = screen.figure("bars")
    before = bars.axes()
    screen.slide("degree", 8 / 11)
    expect(screen.sentence).to_contain_text("The curve overfits")
    expect(bars.trace("tops beyond")).to_have_count(2)
    assert bars.axes() == approx(before)
    screen.page.mouse.up()
    expect(bars.trace("tops beyond")).to_have_count(0)


def test_a_finger_designs_a_ball_that_makes_the_coefficients_opposite(visit):
    screen = visit("/learn?chapter=16&step=6", size=(390, 844), has_touch=True, is_mobile=True)
    plane, device = screen.figure("design"), screen.page.context.new_cdp_session(screen.page)
    stroke = np.linspace(plane.on_screen((1, 0)), plane.on_screen((1.3, -1.15)), 8)
    for step, (x, y) in enumerate(stroke):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(screen.sentence).to_contain_text("β₁ = −β₂ exactly")
    screen.button("Check").click()
    expect(screen.page.get_by_test_id("verdict")).to_contain_text("Right.")
