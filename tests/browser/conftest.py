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
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, address):
    """Opens a link. The test fails on any script error, or any request beyond this computer."""
    screens = []

    def visit(link="/", size=(1280, 720), before=None, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        screens.append(screen := Screen(context.new_page()))
        if before:
            before(screen.page)
        screen.open(link if "://" in link else address + link)
        return screen

    yield visit
    for screen in screens:
        screen.page.context.close()
    assert [trouble for screen in screens for trouble in screen.troubles] == []
