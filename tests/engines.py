"""Firefox and WebKit for the journeys, through Selenium. Run as a module, it gets what it can.

Playwright drives only its own builds of them. WebKitGTK is Safari's engine, and is not Safari.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from glob import glob
from pathlib import Path

from tests.chromium import apt_install

_CONDA = Path(sys.prefix, "geckodriver")
_FIREFOXES = (
    os.environ.get("FIREFOX_PATH", "firefox"),
    "firefox-esr",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
)


def _firefox():
    return next(filter(None, map(shutil.which, _FIREFOXES)), None)


def _geckodriver():
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=_CONDA / "bin")


def _mini_browser():
    return next(iter(sorted(glob("/usr/lib*/**/webkit*gtk-*/MiniBrowser"))), None)


def lacking(engine):
    """The programs that this computer lacks for an engine."""
    needed = {
        "firefox": {"Firefox": _firefox(), "geckodriver": _geckodriver()},
        "webkit": {"MiniBrowser": _mini_browser()}
        | {name: shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")},
    }
    return [name for name, found in needed[engine].items() if not found]


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = _firefox()
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(_geckodriver())) as driver:
        yield driver


@contextmanager
def webkit():
    from selenium import webdriver

    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            env = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
            env["DISPLAY"] = f":{int(screen.stdout.readline())}"
            options = webdriver.WebKitGTKOptions()
            options.binary_location = _mini_browser()
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


def ensure():
    if lacking("webkit"):
        apt_install("webkit2gtk-driver", "xvfb")
    if not _firefox():
        apt_install("firefox-esr")
    # Debian has no geckodriver.
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda and _firefox() and not _geckodriver():
        create = [conda, "create", "-y", "-q", "-p", _CONDA, "-c", "conda-forge", "geckodriver"]
        subprocess.run(create, check=False)
    for engine in ("firefox", "webkit"):
        if missing := lacking(engine):
            print(f"The journeys in {engine} are skipped, for lack of {' and '.join(missing)}.")


if __name__ == "__main__":
    ensure()
