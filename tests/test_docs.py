"""The examples in the README and the docs work as they are written."""

import re
import shlex
from pathlib import Path

import pytest

from explorer.cli import main
from explorer.hosts.export import shots
from explorer.ui.navigation import PAGES
from tests.chromium import executable
from tests.serving import ROOT
from tests.ui.frames import OPENINGS

DOCS = {
    path.name: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
}


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", DOCS[name], re.S)


@pytest.mark.parametrize("name", [name for name in DOCS if "print(" in DOCS[name]])
def test_python_examples_print_what_their_comments_say(name, capsys):
    for code in blocks(name, "python"):
        exec(code, {"__name__": __name__})
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


def test_the_export_examples_write_their_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER_PATH", executable())
    monkeypatch.setattr(shots, "SWEEP_FRAMES", 3)
    Path("corners.talk.json").write_text(blocks("talks.md", "json")[0], "utf-8")
    for line in blocks("talks.md", "sh")[0].splitlines():
        words = shlex.split(line)
        main(words[1:])
        assert Path(words[words.index("-o") + 1]).stat().st_size > 5000


def test_every_link_setting_is_documented():
    settings = {name for page, tab in OPENINGS for name in PAGES[page].open(tab)[0].kinds()}
    settings |= {"lang", "bare", "controls"}
    assert {
        name for name in settings if f"`{name}`" not in DOCS["links.md"] + DOCS["your-data.md"]
    } == {"own"}


@pytest.mark.parametrize("name", DOCS)
def test_links_between_pages_lead_somewhere(name):
    folder = ROOT if name.startswith(("README", "CHANGELOG")) else ROOT / "docs"
    targets = re.findall(
        r"\]\((?!http)([^)#]+)", re.sub(r"```.*?```|`.*?`", "", DOCS[name], flags=re.S)
    )
    assert [target for target in targets if not (folder / target).exists()] == []
