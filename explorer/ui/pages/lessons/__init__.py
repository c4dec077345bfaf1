"""The index of pictures: a thumbnail and a line for each, and a search for textbooks' names."""

import gzip
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote

from explorer.text import LANGUAGES, in_language, quoted, tr, translate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, box, tag
from explorer.ui.kit.fields import Text
from explorer.ui.kit.page import Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.lessons.entries import ENTRIES, Entry

# `make thumbnails` draws them from the figures, some of which take seconds to compute.
THUMBNAILS = Path(__file__).with_name("thumbnails.json.gz")
# These say nothing of which picture is meant.
_FILLERS = {"a", "an", "and", "the", "of", "vs", "versus", "for", "in", "plot", "figure", "diagram"}


@dataclass(frozen=True)
class IndexView(View):
    search: str = setting("", Text())


class Index(Page[IndexView]):
    path = "lessons"
    title = tr("Lessons")
    view = IndexView

    def sliders(self, view: IndexView, context: Context) -> dict[str, Slider]:
        return {}

    def draw(self, view: IndexView, context: Context) -> Block:
        shown = found(view.search)
        groups = [
            tag("section", "", tag("h2", "", question), box("cards", *cards), key=question)
            for question, entries in ENTRIES.items()
            if (cards := [_card(each, context.theme.name) for each in entries if each in shown])
        ]
        none = tr("No picture goes by the name {name}.", name=quoted(view.search))
        search = controls.text_box(
            tr("Search the pictures"),
            "search",
            view.search,
            "wide boxed",
            placeholder=tr("Search: weight decay, lasso path…"),
            maxlength=100,
            data_live="",
        )
        return box(
            "page one-screen lessons",
            box("bar", tag("h1", "", tr("Every picture, by its question")), search),
            box("index", *groups or [box("trouble", none)]),
        )


def found(search: str) -> list[Entry]:
    """Those that match the most words of a search, in any language. A word may be unfinished."""
    words = [word for word in _plain(search[:100]).split() if word not in _FILLERS]
    stems = {_stem(word, alone=len(words) == 1) for word in words}
    counts = {entry: sum(stem in text for stem in stems) for entry, text in _texts().items()}
    needed = max(*counts.values(), (len(stems) + 1) // 2)
    return [entry for entry, count in counts.items() if count >= needed]


def _stem(word: str, *, alone: bool) -> str:
    """Chinese matches anywhere, a short word whole, and a longer one by its singular's start."""
    if not word.isascii():
        return word
    return f" {word.removesuffix('s')}" if len(word) > 3 else f" {word}" + " " * (not alone)


def _plain(text: str) -> str:
    text = normalize("NFKC", text).casefold().replace("isation", "ization")
    return " ".join(re.findall(r"[a-z0-9]+|[^\W_a-z0-9]+", re.sub("['’]s", "", text)))


@cache
def _texts() -> dict[Entry, str]:
    texts = dict.fromkeys((entry for entries in ENTRIES.values() for entry in entries), "")
    for code in LANGUAGES:
        with in_language(code):
            for entry in texts:
                words = map(translate, (entry.title, entry.line, entry.names))
                texts[entry] += f" {_plain(' '.join(words))} "
    return texts


@cache
def thumbnails() -> dict[str, dict[str, str]]:
    """SVG, by theme and then by link."""
    drawn: dict[str, dict[str, str]] = json.loads(gzip.decompress(THUMBNAILS.read_bytes()))
    return drawn


@cache
def _card(entry: Entry, theme: str) -> Block:
    source = "data:image/svg+xml," + quote(thumbnails()[theme][entry.link], safe=" /=:;,'<>()+")
    return tag(
        "a",
        "card",
        tag("img", "", src=source, alt=""),
        tag("strong", "", entry.title),
        tag("span", "", entry.line),
        href=f".{entry.link}",
        title=entry.names,
        key=entry.link,
        data_page="",
    )
