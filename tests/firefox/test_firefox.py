"""The main uses of each host, in a stock Firefox: `make test-firefox`.

Playwright drives only its own build of Firefox, so these go through Selenium and geckodriver.
"""

import json
import os
import shutil

import pytest
from pytest import approx
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from explorer import solve_plane
from explorer.cli import main
from explorer.ui.navigation import PAGES
from explorer.ui.talks.talk import tour, write_talk
from tests.browser.test_site import GO, static_host
from tests.serving import serving


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, expression, *arguments):
        """`$` is querySelector."""
        script = f"const $ = (selector) => document.querySelector(selector); return {expression}"
        return WebDriverWait(self.driver, 120, 0.1).until(
            lambda driver: driver.execute_script(script, *arguments)
        )

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.until("$('.nb[data-connection=live] .page') && !$('.progress')")

    def shown(self, selector):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in found if element.is_displayed()]

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def drag(self, handles=".handle"):
        """Drags the first handle, or else the first slider, and waits for a new picture."""
        before = self.until("$('.nb .stage').innerHTML")
        grip = (self.shown(handles) or self.shown(".page [type=range]"))[0]
        moves = ActionChains(self.driver).click_and_hold(grip).move_by_offset(20, -12)
        moves.move_by_offset(20, -12).release().perform()
        self.until("!$('.progress') && $('.nb .stage').innerHTML != arguments[0]", before)

    def present_the_tour(self, on_each=lambda: None):
        for scene in tour().scenes:
            self.until("$('.presenter h2')?.textContent == arguments[0]", scene.title)
            self.press(*[Keys.PAGE_DOWN] * scene.hide_answer)
            self.until(
                "$('.presenter .overlay path') && !$('.presenter :is(.withheld, .progress)')"
            )
            on_each()
            assert self.shown(".presenter .trouble") == []
            self.press(*[Keys.PAGE_DOWN] * (3 if scene.sweep else 1))


@pytest.fixture(scope="module")
def firefox():
    binary, driver = os.getenv("FIREFOX_PATH"), shutil.which("geckodriver")
    assert driver, "Install Firefox and geckodriver. FIREFOX_PATH names a Firefox that it misses."
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    if binary:
        options.binary_location = binary
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1366, 850)
        yield Firefox(browser)


@pytest.fixture(scope="module", params=["server", "site"])
def home(request, tmp_path_factory):
    if request.param == "server":
        with serving() as (address, _):
            yield f"{address}/"
        return
    folder = tmp_path_factory.mktemp("host")
    main(["site", str(folder / "class")])
    with static_host(folder) as (address, _):
        yield f"{address}/class/"


def test_a_drag_shows_the_solver_s_answer_and_its_link(firefox, home):
    firefox.open(home)
    firefox.drag("[data-testid=ols-handle]")

    def agrees(_):
        link = firefox.until("Object.fromEntries(new URLSearchParams(location.search))")
        ols = float(link["b1"]), float(link["b2"])
        coef = json.loads(firefox.until("$('[data-testid=solution]').dataset.coef"))
        return ols[1] > 1 and coef == approx(solve_plane(ols, "lasso", rho=-0.6, t=1).coef)

    assert WebDriverWait(firefox.driver, 20).until(agrees)


def test_every_page_can_be_dragged(firefox, home):
    firefox.open(home)
    for path in sorted(PAGES.keys() - {"", "talks"}):
        link = f"./{path}" + "?chapter=7" * (path == "learn")
        firefox.until("$('.nb').id = 'left'")
        firefox.driver.execute_script(f"({GO})(arguments[0])", link)
        firefox.until("$('.nb:not(#left) .stage path') && !$('.progress')")
        firefox.drag()


def test_a_figure_is_previewed_for_saving_in_chinese(firefox, home):
    firefox.open(f"{home}?lang=zh")
    firefox.driver.execute_script("document.querySelector('[data-save]').click()")
    assert "椭圆" in firefox.until("decodeURIComponent($('dialog img').src)")
    assert firefox.until("$('dialog img').naturalWidth") > 400


def test_the_tour_is_presented(firefox, home):
    firefox.open(f"{home}talks#scene-1")
    firefox.present_the_tour()


def test_a_file_is_opened(firefox, tmp_path):
    (tmp_path / "a.csv").write_text("dose,age,y\n" + "1,2,3\n2,1,5\n3,5,6\n4,3,9\n" * 5)
    with serving() as (address, _):
        firefox.open(f"{address}/data")
        picker = firefox.driver.find_element(By.CSS_SELECTOR, "[type=file][data-name=file]")
        picker.send_keys(str(tmp_path / "a.csv"))
        assert firefox.until("$('.results').textContent.includes('dose')")


def test_the_live_tour_is_dragged_from_disk(firefox, tmp_path):
    (tmp_path / "tour.json").write_text(write_talk(tour()), encoding="utf-8")
    main(["export", str(tmp_path / "tour.json"), "-o", str(tmp_path / "tour.html"), "--live"])
    firefox.open((tmp_path / "tour.html").as_uri())
    dragged = []
    firefox.present_the_tour(lambda: firefox.shown(".handle") and dragged.append(firefox.drag()))
    assert len(dragged) >= 10
