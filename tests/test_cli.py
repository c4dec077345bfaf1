import subprocess
import sys
from importlib.metadata import version

import pytest

from explorer.cli import main
from tests.serving import ROOT


def test_the_api_and_the_command_load_nothing_heavy():
    code = "import sys, explorer.cli; print(*{'streamlit', 'sklearn', 'pandas'} & set(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert loaded.stdout.strip() == b""


def test_version_is_the_package_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.strip() == version("normball-explorer")


def test_a_checkout_runs_without_being_installed():
    code = """
import importlib.metadata as metadata, runpy, sys
found = metadata.Distribution.from_name
metadata.Distribution.from_name = lambda name: found(name.replace("normball", "not-installed"))
from explorer.hosts.site import notices
notices.wheel_files = lambda pins: {}
assert "Permission is hereby granted" in notices.notices()
sys.argv[1:] = ["--version"]
runpy.run_module("explorer", run_name="__main__")
"""
    said = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert said.stdout.decode().strip() == version("normball-explorer")


def test_a_bad_port_is_named(capsys):
    with pytest.raises(SystemExit):
        main(["--port", "99999"])
    assert "--port: must be a whole number from 1 to 65535" in capsys.readouterr().err
