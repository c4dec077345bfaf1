import os
import subprocess
import sys

import pytest

from explorer.cli import main
from explorer.hosts.site import runtime
from explorer.hosts.site.folder import write_folder
from explorer.text import InputError, TransientError
from tests.serving import ROOT


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_edition_replaces_the_old_and_nothing_else(tmp_path):
    site = tmp_path / "site"
    write_folder(site, {"a/deep/x.js": b"1", "b/x.js": b"1", "index.html": b"1"})
    (site / "CNAME").write_bytes(b"mine")
    (site / "b/notes.txt").write_bytes(b"mine")
    write_folder(site, {"c/x.js": b"2", "index.html": b"2"})
    mine = {"CNAME": b"mine", "b/notes.txt": b"mine"}
    assert contents(site) == {"c/x.js": b"2", "index.html": b"2"} | mine
    assert not (site / "a").exists()


def test_a_file_that_it_did_not_write_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"index\.html, which it did not write"):
        write_folder(tmp_path, {"a/x.js": b"1", "index.html": b"1"})
    assert (os.listdir(tmp_path), contents(tmp_path)) == (["index.html"], {"index.html": b"mine"})


@pytest.mark.parametrize("record", [b'["index.ht', b'{"index.html": 1}', b"[1]"])
def test_a_damaged_record_is_named_and_nothing_is_touched(record, tmp_path):
    write_folder(tmp_path, {"index.html": b"1"})
    (tmp_path / ".normball-site.json").write_bytes(record)
    with pytest.raises(InputError, match=r"normball-site\.json is damaged"):
        write_folder(tmp_path, {"index.html": b"2"})
    assert contents(tmp_path) == {"index.html": b"1"}


def test_nothing_is_written_through_a_link_to_another_folder(tmp_path):
    for name in ("site", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/a").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="which it did not write"):
        write_folder(tmp_path / "site", {"a/x.js": b"1"})
    assert contents(tmp_path) == {}


def test_a_failure_while_writing_leaves_no_folder(tmp_path):
    with pytest.raises(OSError, match="name"):
        write_folder(tmp_path / "site", {"a.js": b"1", "x" * 300: b"1"})
    assert os.listdir(tmp_path) == []


def test_a_killed_update_leaves_no_draft_and_the_next_one_tidies_up(tmp_path):
    write_folder(tmp_path, {"a/x.js": b"1", "index.html": b"1"})
    code = """
import os, sys, pathlib
from explorer.hosts.site.folder import write_folder
write = pathlib.Path.write_bytes
pathlib.Path.write_bytes = lambda path, data: os._exit(9) if data == b"kill" else write(path, data)
write_folder(pathlib.Path(sys.argv[1]), {"b/x.js": b"2", "b/y.js": b"kill", "index.html": b"2"})
"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path], cwd=ROOT).returncode == 9
    assert [path.name for path in tmp_path.glob(".*")] == [".normball-site.json"]
    assert contents(tmp_path)["index.html"] == b"1"
    write_folder(tmp_path, {"c/x.js": b"3", "index.html": b"3"})
    assert sorted(os.listdir(tmp_path)) == [".normball-site.json", "c", "index.html"]


def test_the_site_s_copy_of_our_licence_is_current():
    copy = ROOT / "explorer/hosts/site/licences/normball-explorer.txt"
    assert copy.read_bytes() == (ROOT / "LICENSE").read_bytes()


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """An empty cache, and as `npm` a script whose body the test writes."""
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))

    def write(body):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "npm").chmod(0o755)

    return write


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("script", "words"),
    [
        (None, "needs npm, which comes with Node.js"),
        ("echo ENOTFOUND >&2; exit 1", "The first run needs the network. It said: ENOTFOUND"),
        ("echo other > pyodide.tgz", "its hash differs"),
    ],
)
def test_a_failed_first_run_says_why_and_leaves_nothing(script, words, npm, tmp_path, capsys):
    if script:
        npm(script)
    with pytest.raises(SystemExit):
        main(["site", str(tmp_path / "site")])
    assert words in capsys.readouterr().err
    assert set(os.listdir(tmp_path)) <= {"npm"}


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Python is a shell script")
def test_without_pip_the_network_is_not_blamed(npm, tmp_path, monkeypatch):
    npm("echo No module named pip >&2; exit 1")
    (tmp_path / "npm").rename(sys.executable)
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(TransientError, match="pip, which this environment lacks"):
        runtime.wheel_files()
