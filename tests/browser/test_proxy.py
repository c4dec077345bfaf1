"""The nginx settings in docs/classroom.md, as they are written there."""

import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.test_data import choose
from tests.serving import ROOT, await_port, free_port, serving


@pytest.fixture
def nginx(tmp_path):
    """An installed one, or Debian's unpacked here, which needs no root and starts no service."""
    if not shutil.which("nginx") and shutil.which("apt-get"):
        fetch = "apt-get download nginx || { apt-get update && apt-get download nginx; }"
        subprocess.run(f"{fetch} && dpkg -x nginx*.deb .", shell=True, cwd=tmp_path, check=False)
    found = shutil.which("nginx") or shutil.which(tmp_path / "usr/sbin/nginx")
    return found or pytest.skip("nginx is not installed, and apt could not fetch it")


def test_behind_nginx_under_a_sub_path(visit, nginx, tmp_path):
    location = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/classroom.md").read_text("utf-8"), re.S
    )[1]
    front, back = free_port(), free_port()
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{front};"
        f"{location.replace('8501', str(back))} }} }}"
    )
    proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    try:
        await_port(front, proxy)
        with serving(port=back, env=os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "normball"}):
            screen = visit(f"http://127.0.0.1:{front}/normball/data?data=prostate")
            expect(screen.page.locator(".nb")).to_have_attribute("data-connection", "live")
            choose(screen, "big.csv", b"x,y\n" + b"1,2\n3,5\n4,4\n" * 100_000)
            expect(screen.page.locator(".page")).to_contain_text("Rows: 300,000")
            screen.page.get_by_role("link", name="Explore").click()
            screen.type("t", "0.5")
            screen.shows(t="0.5")
            screen.open(screen.page.url)
            assert screen.coef == [0.5, 0]
    finally:
        proxy.terminate()
        proxy.wait()
