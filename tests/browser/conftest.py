import os

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from explorer.cli import main
from explorer.ui.talks.talk import tour, write_talk
from tests.browser.screen import Screen
from tests.chromium import launch
from tests.serving import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def address():
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="package")
def shared_tab(tmp_path_factory):
    """Tests share one tab, because a new one spends seconds compiling Streamlit."""
    with sync_playwright() as playwright:
        context = launch(playwright, tmp_path_factory.mktemp("profile"))
        yield Screen(context.new_page())
        context.close()


def made_once(tmp_path_factory, name, make):
    """A folder that `make` fills, for all of a run's processes to read."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            make(draft := tmp_path_factory.mktemp(f"{name}-draft"))
            draft.rename(folder)
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The static site, in a folder that is a sub-path of its host."""
    host = made_once(tmp_path_factory, "host", lambda host: main(["site", str(host / "class")]))
    return host / "class"


@pytest.fixture(scope="session")
def live_tour(tmp_path_factory):
    def export(folder):
        (folder / "tour.json").write_text(write_talk(tour()), encoding="utf-8")
        main(["export", str(folder / "tour.json"), "-o", str(folder / "tour.html"), "--live"])

    return made_once(tmp_path_factory, "live", export) / "tour.html"


@pytest.fixture
def turn_to(shared_tab, address):
    """Shows a link in the tab that is already open, as its own links do.

    Loading Streamlit takes most of a visit's time, so checks of every tab in turn use this.
    """

    def turn_to(link, size=(1280, 720)):
        shared_tab.page.set_viewport_size({"width": size[0], "height": size[1]})
        if not shared_tab.page.url.startswith(address):
            shared_tab.page.emulate_media(color_scheme="light")
            shared_tab.open(address)
        shared_tab.turn_to(link)
        return shared_tab

    yield turn_to
    troubles, shared_tab.troubles[:] = [*shared_tab.troubles], []
    assert troubles == []


@pytest.fixture
def visit(shared_tab, address):
    """Opens a link. The test fails on any script error, or any request beyond this computer.

    A test's second visit, and one with `before` or with a context's options, is a new visitor's.
    """
    screens, browser = [], shared_tab.page.context.browser
    if shared_tab.page.url.startswith(address):
        shared_tab.forget()

    def visit(link="/", size=(1280, 720), color_scheme="light", before=None, **options):
        apart = before or options or screens
        screen = Screen(browser.new_page(**options)) if apart else shared_tab
        screens.append(screen)
        screen.page.set_viewport_size({"width": size[0], "height": size[1]})
        screen.page.emulate_media(color_scheme=color_scheme)
        if before:
            before(screen.page)
        screen.open(link if "://" in link else address + link)
        return screen

    yield visit
    troubles = [trouble for screen in screens for trouble in screen.troubles]
    for screen in screens:
        if screen is shared_tab:
            screen.forget()
        else:
            screen.page.close()
    assert troubles == []
