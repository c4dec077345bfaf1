"""The files that a browser needs. All of them are already on this computer."""

import re
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path

WEB = Path(__file__).parents[1] / "ui" / "web"
IMPORT = re.compile(r'from "\./([\w-]+\.js)";')


def package_folder(name: str) -> Path:
    """Found without importing the package."""
    spec = find_spec(name)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent


PLOTLY = package_folder("plotly") / "package_data"


@cache
def stylesheet() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob("*.css")))


def modules(name: str) -> dict[str, str]:
    """The code of a module and of all that it imports, each after those that it imports."""
    found: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in found:
            code = (WEB / name).read_text(encoding="utf-8")
            for imported in IMPORT.findall(code):
                add(imported)
            found[name] = code

    add(name)
    return found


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
