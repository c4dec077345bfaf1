"""Whole jobs, on the site and the server: in three engines, and by touch on a slow line.

Those marked `thorough` take minutes, and are left to `make test-thorough`.
"""

from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from explorer import solve_plane
from explorer.ui.navigation import PAGES
from explorer.ui.pages.learn.course import Exercise, chapters
from explorer.ui.talks.talk import tour
from tests.browser.hosting import hosting
from tests.browser.screen import eventually
from tests.browser.users import user_of
from tests.truth.exercises import ANSWERS
from tests.truth.shown import Shown

GO = "history.pushState(null, '', given[0]); dispatchEvent(new PopStateEvent('popstate'))"
CATCH_DOWNLOAD = """HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (window.saved = reader.result);
    reader.readAsDataURL(await (await fetch(this.href)).blob());
}"""
ENGINES = ["chromium", "firefox", "webkit", "touch"]


@pytest.fixture(params=ENGINES)
def user(request, shared_tab):
    with user_of(request.param, shared_tab.page.context.browser) as user:
        yield user
        assert user.troubles == []


@pytest.fixture(params=["site", "server"])
def home(request, user):
    if request.param == "server":
        yield f"{request.getfixturevalue('address')}/"
        return
    with hosting(request.getfixturevalue("site").parent, 10 if user.swipes else None) as host:
        yield f"{host.address}/class/"


def go(user, link):
    """To another page, without starting Python again."""
    user.js(f"$('.nb').id = 'left'; {GO}", link)
    user.until("!!$('.nb:not(#left) .page')")
    user.await_picture()


def through_the_menu(user, path):
    user.js("$('.nb').id = 'left'")
    if user.swipes:
        user.press(".nb-navigation .opener")
    user.press(f'.nb-navigation a[href="./{path}"]')
    user.until("!!$('.nb:not(#left) .page')")


def solve(user, link, exercise):
    """By the answer that the course's own tests work out."""
    page = PAGES["learn"]
    view = page.posed(page.open(link)[0]).view
    for action in ANSWERS[exercise.id](view, Shown(f"/learn?{link}"))[0]:
        name = action["name"]
        button = f'button[data-name="{name}"][data-text="{action.get("text", "")}"]'
        if "point" in action:
            user.move_handle(name, action["point"])
        elif user.js("return !!$(given[0])", f'input[type=text][data-name="{name}"]'):
            user.fill(name, action["text"])
        else:
            user.press(button)
    assert user.until("$('[data-solved]')?.dataset.solved", seconds=60) == exercise.id


def move_something(user):
    user.nudge(".handle" if user.js("return !!$('.handle')") else ".page [type=range]")


def preview_saving(user):
    """Where nothing can hover, Save shows only on an enlarged figure."""
    user.press(".enlarge")
    user.press("[data-save]")
    user.until("$('dialog img')?.naturalWidth > 400")


def close_saving(user):
    user.press("dialog .buttons > :last-child")
    user.press("[data-enlarged] .enlarge")


def test_a_student_opens_a_link_solves_drags_saves_and_presents(user, home):
    items = chapters()[6].items
    step, exercise = next((n, e) for n, e in enumerate(items, 1) if isinstance(e, Exercise))
    link = f"chapter=7&step={step}&seed=5"
    user.open(f"{home}learn?{link}")
    solve(user, link, exercise)
    user.press(".moving-on .primary")
    user.until("location.search.includes(given[0])", f"step={step + 1}")

    through_the_menu(user, "")
    user.move_handle("ols", (2, 1.6))

    def agrees():
        ols = float(user.link.get("b1", 0)), float(user.link.get("b2", 0))
        assert ols == approx((2, 1.6), abs=0.06)
        assert user.coef == approx(solve_plane(ols, "lasso", rho=-0.6, t=1).coef)

    eventually(agrees)

    user.js(CATCH_DOWNLOAD)
    preview_saving(user)
    user.press("dialog [value=png]")
    saved = Image.open(BytesIO(b64decode(user.until("window.saved").partition(",")[2])))
    lasso_blue = np.abs(np.asarray(saved.convert("RGB"), int) - (0, 114, 178)).max(axis=2) < 8
    assert (max(saved.size), lasso_blue.sum() > 2000) == (1920, True)
    close_saving(user)

    through_the_menu(user, "talks")
    user.press("[data-present].primary")
    for scene in tour().scenes[:2]:
        user.until("$('.presenter h2')?.textContent == given[0]", scene.title)
        user.until("!!$('.presenter .overlay path')")
        for _ in range(scene.hide_answer + (3 if scene.sweep else 1)):
            user.press("[data-do=forward]") if user.swipes else user.key("PageDown")
    user.until("$('.presenter h2')?.textContent == given[0]", tour().scenes[2].title)


@pytest.mark.parametrize("user", ["firefox", "webkit"], indirect=True)
def test_the_live_file_is_dragged_from_disk(user, live_tour):
    number = 1 + [scene.title for scene in tour().scenes].index("Corner against edge")
    user.open(f"{live_tour.as_uri()}#scene-{number}")
    user.move_handle("ols", (2, 1.6))

    def check():
        assert user.coef == approx((0.7, 0.3), abs=0.03)

    eventually(check)


@pytest.mark.thorough
@pytest.mark.parametrize("user", ["firefox", "webkit"], indirect=True)
def test_an_embed_is_dragged_and_the_site_then_works_offline(user, site):
    with hosting(site.parent) as host:
        user.open(f"{host.address}/class/?bare=1&controls=t")
        user.nudge("[data-testid=ols-handle]")
        user.until("!!navigator.serviceWorker.controller")
    user.open(f"{host.address}/class/proof/?step=3")
    user.nudge(".handle")


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("user", ["webkit", "touch"], indirect=True)
@pytest.mark.parametrize("home", ["site"], indirect=True)
def test_chapters_are_finished(user, home, language):
    user.open(f"{home}learn?lang={language}")
    for number in (1, 7, *range(12, len(chapters()) + 1)):
        user.press(".contents summary")
        user.press(f'.contents [data-text="{number},1"]')
        for step, item in enumerate(chapters()[number - 1].items, 1):
            link = f"chapter={number}&step={step}&seed=0"
            user.until("$('[data-place]').dataset.place == given[0] && !$('.progress')", link)
            if isinstance(item, Exercise):
                solve(user, link, item)
            elif user.js("return !!$('.handle, .rail [type=range]')"):
                move_something(user)
            if step < len(chapters()[number - 1].items):
                user.press(".moving-on .buttons > :last-child")
        user.until("!!$(given[0])", f'.contents [data-text="{number},1"][data-done]')


def present_the_tour(user, on_each=lambda: None):
    for scene in tour().scenes:
        user.until("$('.presenter h2')?.textContent == given[0]", scene.title)
        if scene.hide_answer:
            user.key("PageDown")
        user.until(
            "$('.presenter .overlay path') && !$('.presenter :is([data-withheld], .progress)')"
        )
        on_each()
        assert not user.js("return $('.presenter .trouble')?.textContent")
        for _ in range(3 if scene.sweep else 1):
            user.key("PageDown")


@pytest.mark.thorough
@pytest.mark.parametrize("user", ["firefox", "webkit"], indirect=True)
def test_every_page_is_dragged_a_figure_saved_in_chinese_and_the_tour_presented(user, home):
    user.open(f"{home}?lang=zh")
    preview_saving(user)
    assert "椭圆" in user.until("decodeURIComponent($('dialog img').src)")
    close_saving(user)
    user.press("[data-language=en]")
    for path in sorted(PAGES.keys() - {"", "talks", "lessons"}):
        go(user, f"./{path}" + "?chapter=7" * (path == "learn"))
        move_something(user)
    go(user, "./talks#scene-1")
    present_the_tour(user)


@pytest.mark.thorough
@pytest.mark.parametrize("user", ["firefox", "webkit"], indirect=True)
def test_a_file_is_opened(user, home, tmp_path):
    (tmp_path / "a.csv").write_text("dose,age,y\n" + "1,2,3\n2,1,5\n3,5,6\n4,3,9\n" * 5)
    user.open(f"{home}data")
    picker = user.driver.find_element("css selector", "[type=file][data-name=file]")
    picker.send_keys(str(tmp_path / "a.csv"))
    user.until("$('.results')?.textContent.includes('dose')")


@pytest.mark.thorough
@pytest.mark.parametrize("user", ["firefox", "webkit"], indirect=True)
def test_the_whole_live_tour_is_dragged_from_disk(user, live_tour):
    user.open(live_tour.as_uri())
    dragged = []

    def drag():
        if user.js("return !!$('.handle')"):
            dragged.append(user.nudge(".handle"))

    present_the_tour(user, drag)
    assert len(dragged) >= 10
