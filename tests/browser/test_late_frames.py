"""A frame that comes late, and changes the controls, leaves alone the one that is in use."""

from contextlib import contextmanager

from playwright.sync_api import expect

HOLD = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (text) { held.push(send.bind(this, text)) };
    window.release = () => {
        WebSocket.prototype.send = send;
        for (const each of held) each();
    };
}"""


@contextmanager
def no_frames(screen):
    screen.page.evaluate(HOLD)
    yield
    screen.page.evaluate("release()")


def start_typing(screen, name, text):
    screen.page.locator(f'input[type=text][data-name="{name}"]').click()
    screen.page.keyboard.type(text)


def test_typing_goes_on_while_controls_come_and_go_above_the_box(visit):
    screen = visit("/data?data=prostate")
    for method, lam in (("Elastic net", "12"), ("Lasso", "34")):
        with no_frames(screen):
            screen.button(method).click()
            start_typing(screen, "lam", lam[0])
        expect(screen.button(method)).to_have_attribute("aria-pressed", "true")
        screen.page.keyboard.type(f"{lam[1]}\n")
        screen.shows(lam=lam)


def test_typing_replaces_a_value_that_came_after_the_box_was_pressed(visit):
    screen = visit("/data?data=prostate&lam=7")
    with no_frames(screen):
        screen.button("Within 1 s.e.").click()
        start_typing(screen, "lam", "")
    expect(screen.button("Within 1 s.e.")).to_have_attribute("aria-pressed", "true")
    screen.settle()
    screen.page.keyboard.type("5\n")
    screen.shows(lam="5")


def test_a_held_slider_goes_on_moving_when_a_control_comes_above_it(visit):
    screen = visit("/data?data=prostate")
    with no_frames(screen):
        screen.button("Elastic net").click()
        screen.slide("lam", 0.5)
    expect(screen.button("Elastic net")).to_have_attribute("aria-pressed", "true")
    screen.settle()
    screen.page.mouse.move(1279, screen.slider("lam").bounding_box()["y"], steps=4)
    expect(screen.sentence).to_contain_text("keeps no feature")


def test_a_typed_value_goes_to_its_own_feature_when_others_join_the_fit(visit):
    screen = visit("/data?data=prostate&tab=predict&lam=12")
    boxes = screen.page.locator(".typed-row input")
    expect(boxes).to_have_count(5)
    with no_frames(screen):
        screen.type("lam", "0")
        start_typing(screen, "cell:pgg45", "4")
    expect(boxes).to_have_count(8)
    screen.page.keyboard.type("5\n")
    screen.shows(row="pgg45\t45")


def test_more_stays_open_when_a_method_brings_its_own_slider(visit):
    screen = visit("/data?data=prostate")
    screen.menu("More")
    screen.button("Elastic net").click()
    expect(screen.button("Elastic net")).to_have_attribute("aria-pressed", "true")
    expect(screen.button("In raw units")).to_be_visible()


def test_the_focus_stays_on_others_when_one_of_them_comes_to_the_front(visit):
    screen = visit()
    screen.menu("Others")
    screen.button("SCAD").press("Enter")
    screen.shows(method="scad")
    expect(screen.page.locator(".others summary")).to_be_focused()
