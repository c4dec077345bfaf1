"""Terms that can be pressed for a definition, which also lights their object in the figure."""

import json
import re
from functools import lru_cache

from explorer.text import translate
from explorer.ui.kit.blocks import Block, Child, tag
from explorer.ui.kit.terms import TERMS, Term

# In prose, a term is written as a link to its key: [the words](key).
_TERM = re.compile(r"\[([^\]]+)\]\(([a-z0-9_]+)\)")


def prose(text: str, classes: str = "aside") -> Block:
    """A paragraph of our own words, never a user's, in which marked terms can be pressed."""
    return _paragraph(translate(text), classes)


def unmarked(text: str) -> str:
    """The words of such a paragraph alone, for where nothing can be pressed."""
    return _TERM.sub(r"\1", translate(text))


@lru_cache(maxsize=64)
def _paragraph(text: str, classes: str) -> Block:
    pieces = _TERM.split(text)
    parts: list[Child] = [pieces[0]]
    for words, key, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        # A browser would break the line after a button, and start the next with its full stop.
        rest = after.lstrip(".,:;)。，、：；）")
        joined = tag("span", "unbroken", _term(words, TERMS[key]), after.removesuffix(rest))
        parts += [joined, rest]
    return tag("p", classes, *parts)


def _term(words: str, term: Term) -> Block:
    return tag(
        "button",
        "term",
        words,
        type="button",
        data_definition=term.definition,
        data_lights=json.dumps(term.traces),
    )
