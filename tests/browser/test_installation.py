"""Each way of starting the product serves the same page."""

import os
import shutil
import subprocess
import sys
import zipfile

from playwright.sync_api import expect
from pytest import approx

from tests.browser.screen import assert_touching, eventually
from tests.serving import NORMBALL, ROOT, serving, streamlit_run


def assert_is_the_explorer(screen):
    assert screen.coef == [1.0, 0.0]
    expect(screen.page.locator(".nb")).to_have_attribute("data-connection", "live")
    expect(screen.page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(18, 22, 31)")


def test_streamlit_run(visit):
    with serving(streamlit_run("app.py")) as (address, _):
        assert_is_the_explorer(visit(address, color_scheme="dark"))


def test_a_wheel_away_from_the_checkout_offers_a_dropped_in_penalty(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    shutil.copy(ROOT / "tests/log_penalty.py", site / "explorer/solver/penalties/log.py")

    environment = os.environ | {"PYTHONPATH": str(site)}
    with serving(NORMBALL, cwd=tmp_path, env=environment) as (address, _):
        screen = visit(address, color_scheme="dark")
        assert_is_the_explorer(screen)
        screen.menu("Others")
        screen.button("Log").click()
        screen.shows(method="log")
        screen.type("t", "0.5")

        def check():
            # The ball's tip is where log(1 + b) = 0.5.
            assert assert_touching(screen.figure("plane")) == approx((0.6487, 0), abs=0.005)

        eventually(check)
