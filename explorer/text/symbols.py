"""The letter for the coefficients. Our text is written with β, and renamed as it is translated."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

# By its name in links: the letter, its LaTeX, and how it is said in English and in Chinese.
_FORMS = {
    "beta": ("β", r"\beta", "“beta”", "“贝塔”"),
    "w": ("w", "w", "“double-u”", "“double-u”"),
    "theta": ("θ", r"\theta", "“theta”", "“西塔”"),
}
SYMBOLS = tuple(_FORMS)
USUAL_SYMBOL = "beta"
_WRITTEN = re.compile("|".join(map(re.escape, _FORMS[USUAL_SYMBOL])))
_AFTER_A_COMMAND = re.compile(r"(?<=[A-Za-z])(?=\\beta)")
_symbol: ContextVar[str] = ContextVar("symbol", default=USUAL_SYMBOL)


@contextmanager
def in_symbol(name: str) -> Iterator[None]:
    """Within this block, and on this thread alone, `renamed` gives that letter."""
    token = _symbol.set(name)
    try:
        yield
    finally:
        _symbol.reset(token)


def current_symbol() -> str:
    return _symbol.get()


def renamed(ours: str) -> str:
    """A template or a formula in the current letter. A user's own text must never come here."""
    name = _symbol.get()
    return ours if name == USUAL_SYMBOL else _renamed(ours, name)


@lru_cache(maxsize=4096)
def _renamed(ours: str, name: str) -> str:
    forms = dict(zip(_FORMS[USUAL_SYMBOL], _FORMS[name], strict=True))
    # \hat\beta must not become \hatw.
    return _WRITTEN.sub(lambda found: forms[found[0]], _AFTER_A_COMMAND.sub(" ", ours))
