"""Long work says how far it is, and can be stopped, on the server and on the site."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.hosting import hosting
from tests.browser.screen import eventually

LONG = 180_000


def stop_and_continue(screen, during):
    """Presses Stop once the progress reads like this, and sees that nothing starts again."""
    shown = screen.page.locator(".nb .progress:visible")
    expect(shown).to_contain_text(re.compile(during), timeout=LONG)
    screen.button("Stop").click()
    expect(shown).to_contain_text("was stopped")
    screen.page.wait_for_timeout(400)
    expect(screen.page.locator(".nb progress:visible")).to_have_count(0)
    screen.button("Continue").click()


@pytest.mark.thorough
def test_a_thousand_features_go_from_a_file_to_a_report_with_stop_at_each_stage(visit):
    random = np.random.default_rng(0)
    X = random.normal(size=(1000, 1000)).round(3)
    y = X[:, :150] @ random.normal(size=150) + 3 * random.normal(size=1000)
    content = pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(index=False).encode()
    screen = visit("/data?data=prostate")
    file = {"name": "square.csv", "mimeType": "text/csv", "buffer": content}
    screen.page.locator("input[type=file][data-name=file]").set_input_files(file)
    stop_and_continue(screen, "Reading the file")
    screen.button("Fit it").click(timeout=LONG)

    stop_and_continue(screen, "Fitting the path")
    expect(screen.sentence).to_contain_text("This is the path", timeout=LONG)
    expect(screen.figure("path").trace("path").first).to_be_attached()
    stop_and_continue(screen, r"Cross-validating… \(strength \d+ of 100\)")
    expect(screen.sentence).to_contain_text("the fit of y keeps", timeout=LONG)

    screen.button("Use").click()
    expect(screen.sentence).to_contain_text("the fit predicts y =")
    stop_and_continue(screen, r"held-out rows… \(strength \d+ of")
    screen.button("Check").click()
    screen.button("How sure").click()
    stop_and_continue(screen, r"resampled rows… \(sample \d+ of 200\)")
    screen.button("Use").click()
    screen.button("Report").click()
    screen.button("Download the report").click()
    expect(screen.page.locator(".nb .progress")).to_contain_text("rows…")
    screen.button("Stop").click()
    expect(screen.page.get_by_text("Preparing the file…")).to_have_count(0)
    expect(screen.page.locator(".nb progress:visible")).to_have_count(0)
    with screen.page.expect_download(timeout=LONG) as saved:
        screen.button("Download the report").click()
    report = saved.value.path().read_text(encoding="utf-8")
    assert "On rows that it has not seen, the fit misses y" in report


def test_on_the_site_stop_ends_the_second_worker(visit, site):
    with hosting(site.parent) as host:
        screen = visit(f"{host.address}/class/data/?data=prostate&tab=table&method=lp&p=0.5")
        screen.button("Check").click(timeout=LONG)
        shown = screen.page.locator(".nb .progress:visible")
        expect(shown).to_contain_text(re.compile(r"… \(fold \d+ of 10"), timeout=LONG)
        assert len(screen.page.workers) == 2
        screen.button("Stop").click()
        expect(shown).to_contain_text("was stopped")

        def one_is_left():
            screen.page.wait_for_timeout(50)
            assert len(screen.page.workers) == 1

        eventually(one_is_left)
        screen.button("Continue").click()
        expect(shown).to_contain_text("of 10", timeout=LONG)
