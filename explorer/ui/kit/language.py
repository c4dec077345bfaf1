"""`lang`: the language of any link. It is no part of a view."""

import re

from explorer.text import LANGUAGES, current_language, tr, truncate

_SETTING = re.compile(r"(?:^|&)lang=([^&]*)")


def language_of(link: str) -> str | None:
    """The language that a link, or just its settings, asks for, if the explorer speaks it."""
    asked = _SETTING.findall(link.partition("?")[2] or link)
    return asked[-1] if asked and asked[-1] in LANGUAGES else None


def language_notes(settings: str) -> list[str]:
    return [
        tr(
            "In the link, lang must be one of {known}, not “{given}”.",
            known=", ".join(LANGUAGES),
            given=truncate(given, 40),
        )
        for given in _SETTING.findall(settings)
        if given not in LANGUAGES
    ]


def with_language(link: str, language: str | None) -> str:
    return f"{link}&lang={language}" if language else link


def read_like(link: str, other: str) -> str:
    """`link`, with what `other` asks for that is the reader's and no part of a view."""
    return with_language(link, language_of(other))


def in_current_language(link: str) -> str:
    """For a scene whose words were written in the current language, and must stay with it."""
    return with_language(link, None if current_language() == "en" else current_language())
