"""Sentences that can be translated after they are made.

`tr` gives English text that remembers its template and arguments. So the API's notes and errors are
plain English strings, a cached result serves visitors in any language, and `translate` is called
only where text leaves for a page. Joining messages with `+` or an f-string loses the template.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations

from explorer.text.numbers import format_number
from explorer.text.symbols import USUAL_SYMBOL, current_symbol, renamed

_catalogue: ContextVar[NullTranslations | None] = ContextVar("catalogue", default=None)
_ENGLISH = NullTranslations()
# Chinese characters and their punctuation.
_WIDE = "[\u3000-\u9fff\uff00-\uffef]"


class Message(str):
    """English text, with the gettext message that it was made from."""

    template: str
    # The plural template and the count that chooses between the two, if there is one.
    plural: tuple[str, int] | None
    arguments: Mapping[str, object]
    # A stable name for what the sentence asserts, by which `tests/truth` checks it in any wording.
    claim: str

    def __str__(self) -> "Message":
        """So that `str(error)` of an error raised with a message is still that message."""
        return self


def tr(template: str, /, **arguments: object) -> str:
    """A whole sentence or label, with `{named}` arguments. Floats get three significant digits.

    The argument `claim` is not shown. It becomes `Message.claim`.
    """
    return _message(template, None, arguments) if arguments else _constant(template)


def ntr(singular: str, plural: str, count: int, /, **arguments: object) -> str:
    """`tr` for a sentence that depends on a count, which it may show as `{count}`."""
    return _message(singular, (plural, int(count)), {"count": f"{count:,}", **arguments})


@lru_cache(maxsize=1024)
def _constant(template: str) -> Message:
    return _message(template, None, {})


def _message(
    template: str, plural: tuple[str, int] | None, arguments: dict[str, object]
) -> Message:
    claim = str(arguments.pop("claim", ""))
    for name, value in arguments.items():
        if isinstance(value, float):
            arguments[name] = format_number(value)
    english = plural[0] if plural and plural[1] != 1 else template
    message = Message(english.format_map(arguments))
    message.template, message.plural, message.arguments = template, plural, arguments
    message.claim = claim
    return message


@contextmanager
def translating(catalogue: NullTranslations | None) -> Iterator[None]:
    """Within this block, `translate` uses the catalogue. With None it gives English."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def current_catalogue() -> NullTranslations | None:
    return _catalogue.get()


def translate(text: str) -> str:
    """A message in the current language and symbol, as a plain string. Other text stays as is."""
    catalogue = _catalogue.get()
    is_as_written = catalogue is None and (current_symbol() == USUAL_SYMBOL or not _has_beta(text))
    if is_as_written or not isinstance(text, Message):
        return str.__str__(text)
    catalogue = catalogue or _ENGLISH
    if text.plural:
        template = catalogue.ngettext(text.template, *text.plural)
    else:
        template = catalogue.gettext(text.template)
    arguments = dict(text.arguments)
    for name, value in arguments.items():
        if isinstance(value, Message):
            arguments[name] = words = translate(value)
            template = _closed_up(template, f"{{{name}}}", words)
    return renamed(template).format_map(arguments)


def _has_beta(text: str) -> bool:
    return "β" in text or "beta" in text


def _closed_up(template: str, field: str, words: str) -> str:
    """Chinese sets Latin words off with spaces, and an argument may be in either script."""
    if re.match(_WIDE, words):
        template = re.sub(f"(?<={_WIDE}) (?={re.escape(field)})", "", template)
    if re.match(_WIDE, words[-1:]):
        template = re.sub(f"(?<={re.escape(field)}) (?={_WIDE})", "", template)
    return template
