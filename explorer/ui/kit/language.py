"""`lang` and `symbol`: a link's language, and its letter for the coefficients.

They are the reader's, and no part of a view.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from explorer.text import LANGUAGES, current_language, in_language, tr, truncate
from explorer.text.symbols import SYMBOLS, USUAL_SYMBOL, current_symbol, in_symbol

_KNOWN: dict[str, Collection[str]] = {"lang": LANGUAGES, "symbol": SYMBOLS}
_SETTING = re.compile(r"(?:^|&)(lang|symbol)=([^&]*)")


def _asked(name: str, link: str) -> str | None:
    asked = dict(_SETTING.findall(link.partition("?")[2] or link)).get(name)
    return asked if asked in _KNOWN[name] else None


def language_of(link: str) -> str | None:
    """The language that a link, or just its settings, asks for, if the explorer speaks it."""
    return _asked("lang", link)


def symbol_of(link: str) -> str | None:
    return _asked("symbol", link)


@contextmanager
def as_asked(link: str, language: str = "", symbol: str = "") -> Iterator[None]:
    """In the link's language and symbol, or else in those given, or else in the current ones."""
    with (
        in_language(language_of(link) or language or current_language()),
        in_symbol(symbol_of(link) or symbol or current_symbol()),
    ):
        yield


def language_notes(settings: str) -> list[str]:
    return [
        tr(
            "In the link, {name} must be one of {known}, not “{given}”.",
            name=name,
            known=", ".join(_KNOWN[name]),
            given=truncate(given, 40),
        )
        for name, given in _SETTING.findall(settings)
        if given not in _KNOWN[name]
    ]


def with_language(link: str, language: str | None) -> str:
    return f"{link}&lang={language}" if language else link


def with_symbol(link: str, symbol: str | None) -> str:
    """A link that names a symbol keeps its own."""
    if not (link and symbol) or symbol_of(link):
        return link
    return f"{link}{'&' if '=' in link else '?' * ('?' not in link)}symbol={symbol}"


def read_like(link: str, other: str) -> str:
    """`link`, with what `other` asks for that is the reader's and no part of a view."""
    return with_symbol(with_language(link, language_of(other)), symbol_of(other))


def in_current_symbol(link: str) -> str:
    return with_symbol(link, None if current_symbol() == USUAL_SYMBOL else current_symbol())


def in_current_language(link: str) -> str:
    """For a scene whose words were written in the current language and symbol, and keep them."""
    language = None if current_language() == "en" else current_language()
    return in_current_symbol(with_language(link, language))
