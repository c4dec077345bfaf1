"""A phone and a tablet: what a finger changes, and what stays in sight while it does."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer.ui.navigation import PAGES
from explorer.ui.pages.learn.course import chapters
from tests.browser.screen import eventually
from tests.browser.test_layout import FAULTS
from tests.browser.users import PHONE, Finger
from tests.ui.frames import OPENINGS

TABS = [
    *(
        f"{page}?{tab}"
        for page, tab in OPENINGS
        if page not in ("talks", "learn", "data", "lessons")
    ),
    *("?layout=pair", "balls?layout=overlaid", "proof?step=4", "shrinkage?layout=overlaid"),
]
STEPS = [f"learn?{link}" for link in PAGES["learn"].openings() if "step=" in link]
OTHER_SIZES = [(740, 360), (820, 1100)]
# Back, Next and a step's task and controls, if they need scrolling to. Then, with each control
# scrolled to: the controls that cannot be pressed, and the figures out of sight.
OUT_OF_SIGHT = """() => {
    const faults = new Set();
    const hit = (node, x, y) => node.contains(document.elementFromPoint(x, y));
    const task = ".reading ~ :is(.task, .slider, .choice, .toggles, .titled, .buttons)";
    const upright = innerHeight > innerWidth ? `, ${task}` : "";
    for (const way of document.querySelectorAll(`.moving-on .buttons > * ${upright}`)) {
        const { x, width, top, bottom } = way.getBoundingClientRect();
        const seen = [top + 2, bottom - 2].every((y) => hit(way, x + width / 2, y));
        if (!seen) faults.add(`below the fold: ${way.textContent}`);
    }
    for (const control of document.querySelectorAll(".rail :is([type=range], .buttons > button)")) {
        if (!control.checkVisibility()) continue;
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        if (!hit(control, x + width / 2, y + height / 2)) faults.add(control.outerHTML);
        for (const picture of document.querySelectorAll(".picture")) {
            if (picture.closest("[data-away]")) continue;
            const box = picture.getBoundingClientRect();
            const corners = [[box.left + 2, box.top + 2], [box.right - 2, box.bottom - 2]];
            const seen = corners.every((at) => hit(picture.closest(".stage"), ...at));
            if (!seen) faults.add(`out of sight: ${picture.className}`);
            if (Math.min(box.width, box.height) < 100) faults.add(`small: ${picture.className}`);
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.add("the page is too wide");
    return [...faults];
}"""


@pytest.fixture
def phone(visit):
    def phone(link, size=PHONE):
        screen = visit(link, size, has_touch=True, is_mobile=True)
        return screen, Finger(screen.page)

    return phone


@pytest.mark.parametrize(
    ("links", "size"),
    [
        *((TABS, size) for size in (PHONE, *OTHER_SIZES)),
        (STEPS, PHONE),
        # What Safari's bars leave of that phone.
        pytest.param(STEPS, (390, 664), marks=pytest.mark.thorough),
        *(pytest.param(STEPS, size, marks=pytest.mark.thorough) for size in OTHER_SIZES),
    ],
)
def test_on_every_tab_and_step_the_figures_are_in_sight_of_each_control(phone, links, size):
    screen, _ = phone("/", size)
    faults = {}
    for link in links:
        screen.turn_to(link)
        if found := screen.page.evaluate(FAULTS, ".nb") + screen.page.evaluate(OUT_OF_SIGHT):
            faults[link] = found
    assert faults == {}


def test_on_a_short_laptop_next_stays_in_sight_of_a_long_step_and_covers_no_control(turn_to):
    screen = turn_to("/learn?chapter=4&step=2", (1280, 500))
    assert screen.page.locator(".rail").evaluate("(e) => e.scrollHeight > e.clientHeight + 20")
    assert screen.page.evaluate(OUT_OF_SIGHT) == []


def scrolled(screen):
    return screen.page.locator(".body").evaluate("(body) => body.scrollTop")


def test_a_swipe_from_a_track_scrolls_and_a_tap_or_a_sideways_move_sets_it(phone):
    screen, finger = phone("/?method=ridge")
    screen.shows(method="ridge", t="1")
    before, track = screen.link, '[type=range][data-name="p"]'
    x, y = finger.reach(track)
    finger.drag((x + 110, y), (x + 125, y - 90))
    screen.page.wait_for_timeout(600)
    assert scrolled(screen) > 40
    assert screen.link == before
    expect(screen.slider("p")).to_have_value("0.64")

    screen.page.locator(".body").evaluate("(body) => body.scrollTo(0, 0)")
    screen.page.wait_for_timeout(300)
    box = screen.slider("p").bounding_box()
    at = {p: box["x"] + 10.5 + share * (box["width"] - 21) for p, share in ((1, 0.46), (4, 0.79))}
    finger.stroke([(at[4], y)])
    screen.shows(p="4")
    finger.drag((at[4], y), (at[1], y + 12))
    screen.shows(p="1")


def test_a_swipe_from_a_figure_leaves_the_answer_and_a_tap_moves_it(phone):
    screen, finger = phone(f"/learn?chapter=5&step={len(chapters()[4].steps) + 1}&guess=1,1")
    plane = screen.figure("plane")
    x, y = plane.on_screen((2.5, -0.5))
    for end in ((x, y - 100), (x - 100, y)):
        finger.drag((x, y), end)
    screen.page.wait_for_timeout(600)
    assert plane.points("guess")[0] == approx((1, 1), abs=0.01)
    finger.stroke([(x, y)])

    def moved():
        assert plane.points("guess")[0] == approx((2.5, -0.5), abs=0.03)

    eventually(moved)


def test_after_a_near_miss_a_tap_beside_the_marker_moves_it(phone):
    screen, finger = phone(f"/learn?chapter=7&step={len(chapters()[6].steps) + 1}&guess=1.25,0")
    plane = screen.figure("plane")
    finger.stroke([plane.on_screen((1, 0))])

    def moved():
        assert plane.points("guess")[0] == approx((1, 0), abs=0.03)

    eventually(moved)


def test_a_swipe_from_the_ball_s_outline_scrolls_and_its_grip_sets_the_budget(phone):
    screen, finger = phone("/?t=1")
    plane = screen.figure("plane")
    x, y = plane.on_screen((-0.5, -0.5))
    finger.drag((x, y), (x, y - 100))
    screen.page.wait_for_timeout(600)
    assert scrolled(screen) > 40
    assert screen.link["t"] == "1"
    finger.move_handle("ball", (0, 1.5))

    def grown():
        assert float(screen.link["t"]) == approx(1.5, abs=0.05)

    eventually(grown)


def test_a_nudge_moves_an_ols_that_is_out_of_sight_by_a_nudge(phone):
    screen, finger = phone("/?b1=2&b2=0.9&axes=0.5,1.5,-0.4,0.4")
    x, y = finger.reach("[data-testid=ols-handle]")
    finger.drag((x, y), (x - 20, y + 20))

    def nudged():
        assert 1.9 < float(screen.link["b1"]) < 2
        assert 0.8 < float(screen.link["b2"]) < 0.9

    eventually(nudged)


def test_a_phone_shows_one_wide_figure_and_the_other_is_a_press_away(phone):
    screen, finger = phone("/")
    expect(screen.page.get_by_role("heading", level=1)).to_contain_text("regularization")
    expect(screen.page.get_by_text("Norm Ball Explorer").last).to_be_in_viewport(ratio=1)
    plane, second = (screen.figure(name) for name in ("plane", "mapping"))
    left, right = (plane.on_screen((x, 0))[0] for x in (-1.5, 3.5))
    assert right - left > 0.75 * PHONE[0]
    expect(second.node).to_be_hidden()
    finger.press(".figure-switch > :nth-child(2)")
    screen.type("t", "0.5")
    screen.shows(t="0.5")
    expect(second.node).to_be_in_viewport(ratio=1)
    expect(plane.node).to_be_hidden()
    screen.button("Both").tap()
    expect(plane.node).to_be_in_viewport(ratio=1)


def test_the_opening_leads_by_touch_from_start_here_to_a_zero_at_a_corner(phone):
    screen, finger = phone("/")

    def onward(title):
        # A second tap at once would be half of a double one.
        screen.page.wait_for_timeout(500)
        finger.press(".moving-on .primary")
        expect(screen.page.locator(".rail h2")).to_have_text(title)

    def slide(name, start, end):
        box = screen.slider(name).bounding_box()
        finger.drag(*((box["x"] + at * box["width"], box["y"] + 15) for at in (start, end)))

    finger.press(".home a.primary")
    expect(screen.sentence).to_contain_text("swings wildly")
    onward("One slider calms it")
    slide("t", 0.95, 0.4)
    expect(screen.sentence).to_contain_text("The curve is calm.")
    onward("What the budget limits")
    expect(screen.sentence).to_contain_text("7 of the 9 are exactly zero")
    onward("Every curve is a point")
    finger.move_handle("yours", (20, 0.5))
    expect(screen.sentence).to_contain_text("a straight line")
    onward("The budget is a diamond")
    slide("grow", 0.4, 1.05)
    expect(screen.sentence).to_contain_text("touches a corner")
    onward("A corner gives a zero")
    finger.move_handle("ols", (20, 20))
    expect(screen.sentence).to_contain_text("a flat side")
    onward("No corners, no zeros")
    expect(screen.sentence).to_contain_text("no corner")
    onward(chapters()[0].steps[0].title)


def test_the_proof_s_argument_comes_before_next_step(phone):
    screen, _ = phone("/proof?step=4")
    argument = screen.page.locator(".argument").bounding_box()
    assert argument["y"] + argument["height"] <= screen.button("Next step").bounding_box()["y"]


def test_nothing_shows_through_the_navigation_and_its_menu_leads_everywhere(phone):
    screen, finger = phone("/shrinkage")
    line = {"x": 0, "y": 0, "width": PHONE[0], "height": 44}
    before = screen.page.screenshot(clip=line)
    finger.drag((200, 830), (200, 300))
    assert screen.page.screenshot(clip=line) == before
    screen.button("Menu").tap()
    for name in ("Learn", "Explore", "Your data", "Talks"):
        expect(screen.page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    screen.button("中文").tap()
    expect(screen.page.locator(".nb")).to_have_attribute("lang", "zh")


def test_a_long_value_is_whole_in_its_box(phone):
    screen, _ = phone("/data?data=prostate&lam=12600000")
    box = screen.page.locator('input[type=text][data-name="lam"]')
    expect(box).to_have_value("1.26e+07")
    assert box.evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


@pytest.mark.parametrize("size", [PHONE, *OTHER_SIZES])
@pytest.mark.parametrize("tab", ["methods&compare=lam", "export"])
def test_a_table_of_results_stays_in_sight_of_its_slider(phone, tab, size):
    screen, _ = phone(f"/data?data=cancer&tab={tab}", size)
    first_row = screen.page.locator(".sheet-of-rows tbody tr").first
    expect(first_row).to_be_visible()
    screen.page.locator("[type=range][data-name=lam]").scroll_into_view_if_needed()
    expect(screen.sentence).to_be_in_viewport(ratio=0.99)
    expect(first_row).to_be_in_viewport(ratio=0.99)
    assert screen.page.evaluate(OUT_OF_SIGHT) == []
