"""The languages that the explorer speaks. Each but English has a catalogue in `locales`."""

from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from explorer.text.messages import current_catalogue, translating

# Each language's code in links, and its own name for itself.
LANGUAGES = {"en": "English", "zh": "中文"}


def in_language(code: str) -> AbstractContextManager[None]:
    """Within this block, and on this thread alone, `translate` gives that language."""
    return translating(None if code == "en" else _catalogue(code))


def current_language() -> str:
    catalogue = current_catalogue()
    return catalogue.info().get("language", "en") if catalogue else "en"


@cache
def _catalogue(code: str) -> GNUTranslations:
    with (Path(__file__).parent / "locales" / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)
