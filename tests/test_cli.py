import subprocess
import sys
import tomllib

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
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert capsys.readouterr().out.strip() == project["version"]


def test_a_bad_port_is_named(capsys):
    with pytest.raises(SystemExit):
        main(["--port", "99999"])
    assert "--port: must be a whole number from 1 to 65535" in capsys.readouterr().err
