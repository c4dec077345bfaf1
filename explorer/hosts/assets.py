"""The files that a browser needs. All of them are already on this computer."""

import json
import re
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from posixpath import dirname, join, normpath

from explorer.text import LANGUAGES, in_language, tr, translate

WEB = Path(__file__).parents[1] / "ui" / "web"
_IMPORT = re.compile(r'from "(\.[\w./-]+\.js)";')


def package_folder(name: str) -> Path:
    """Found without importing the package."""
    spec = find_spec(name)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent


PLOTLY = package_folder("plotly") / "package_data"


@cache
def stylesheet() -> str:
    """The rules for small screens come last, since they overrule the others."""
    paths = sorted(WEB.glob("styles/*.css"), key=lambda path: (path.stem == "small-screens", path))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def script(name: str) -> str:
    """`name` is a path from `ui/web`, as every script's name is."""
    return (WEB / name).read_text(encoding="utf-8")


def modules(name: str) -> dict[str, str]:
    """A module and all that it imports, each after those that it imports.

    Their imports are rewritten to these same names, for hosts that have no addresses to serve.
    """
    found: dict[str, str] = {}

    def add(name: str) -> None:
        def linked(imported: re.Match[str]) -> str:
            add(target := normpath(join(dirname(name), imported[1])))
            return f'from "{target}";'

        if name not in found:
            found[name] = _IMPORT.sub(linked, script(name))

    add(name)
    return found


@cache
def guard() -> str:
    """The script that speaks when the others cannot, with its sentences in every language."""
    english = {
        "old": tr(
            "This browser is too old for Norm Ball Explorer, which needs Safari 16.4, Chrome 111 "
            "or Firefox 121, or later."
        ),
        "missing": tr("A part of this page could not be downloaded. Check your connection."),
        "again": tr("Try again"),
    }
    sentences = {}
    for code in LANGUAGES:
        with in_language(code):
            sentences[code] = {cause: translate(text) for cause, text in english.items()}
    return f"self.normballSentences = {json.dumps(sentences)};\n{script('start/guard.js')}"


@cache
def font() -> bytes:
    """Streamlit's typeface, for the hosts that do without Streamlit."""
    return next(package_folder("streamlit").rglob("SourceSansVF-Upright*.woff2")).read_bytes()


def font_face(address: str | None = None) -> str:
    """The CSS rule for the font at an address. With none, the rule holds the font itself."""
    return (
        "/* Source Sans is © Adobe, under the SIL Open Font License 1.1. */\n"
        '@font-face { font-family: "Source Sans"; font-weight: 200 900; '
        f"src: url({address or data_url('font/woff2', font())}); }}\n"
    )


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
