"""Finds a Chrome or Chromium for the browser tests. Run as a module, it gets one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

INSTALLED = (
    os.environ.get("CHROME_PATH", "chromium"),
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
FLAGS = (
    # 3-D scenes draw on a machine with no graphics card.
    "--enable-unsafe-swiftshader",
    # Nothing beyond this computer can be reached.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def installed():
    return next(filter(None, map(shutil.which, INSTALLED)), None)


def executable():
    if installed():
        return installed()
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


def launch(playwright, profile):
    """The browser's context, which keeps its caches in the folder `profile`."""
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=installed(), args=FLAGS
    )


def apt_install(*packages):
    """Where there is apt, and the right to use it."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=False)


def ensure_chinese_font():
    """macOS and Windows come with one."""
    if "/fonts/" not in subprocess.getoutput("fc-list :lang=zh file"):
        apt_install("fonts-noto-cjk")


def ensure_renderers():
    """librsvg, Poppler and MuPDF draw the exported SVG and PDF, apart from any browser."""
    if not all(map(shutil.which, ("rsvg-convert", "pdftoppm", "mutool"))):
        apt_install("librsvg2-bin", "poppler-utils", "mupdf-tools")


def ensure():
    if Path(executable()).exists():
        return
    apt_install("chromium")
    if not installed():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    ensure()
    ensure_renderers()
    ensure_chinese_font()
