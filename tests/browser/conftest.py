import pytest
from playwright.sync_api import expect, sync_playwright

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
    """Tests share one tab, because a new one spends seconds compiling Streamlit and Plotly."""
    with sync_playwright() as playwright:
        context = launch(playwright, tmp_path_factory.mktemp("profile"))
        yield Screen(context.new_page())
        context.close()


@pytest.fixture
def visit(shared_tab, address):
    """Opens a link. The test fails on any script error, or any request beyond this computer.

    A test's second visit, and one with `before` or with a context's options, is a new visitor's.
    """
    screens, browser = [], shared_tab.page.context.browser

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
