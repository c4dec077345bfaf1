"""The files that a browser needs. All of them are already on this computer."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

WEB = Path(__file__).parents[1] / "ui" / "web"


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
