"""The index of pictures: a thumbnail and a line for each, and a search for textbooks' names."""

import gzip
import json
import re
from dataclasses import dataclass
from difflib import get_close_matches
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
_FILLERS = {
    *("a", "an", "and", "the", "of", "for", "in", "vs", "versus", "against"),
    *("plot", "figure", "fig", "diagram", "与", "和"),
    *("what", "is", "why", "how", "does", "do", "to", "between", "difference"),
}
# What other books write, and the explorer's word for it.
_SPELLINGS = {
    "isation": "ization",
    "套索": " lasso ",
    "脊回归": "岭回归",
    "弹性网络": "弹性网",
    "的区别": "",
}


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
        best, whole = found(view.search)
        heading = (
            tr("Best matches") if whole else tr("No picture matches every word. These match some")
        )
        matches = {heading: best} if view.search.strip() else ENTRIES
        groups = [
            tag("section", "", tag("h2", "", question), box("cards", *cards), key=question)
            for question, entries in matches.items()
            if (cards := [_card(each, context.theme.name) for each in entries])
        ]
        none = tr(
            "No picture goes by the name {name}. Try one word, or clear the search to see all.",
            name=quoted(view.search),
        )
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


def found(search: str) -> tuple[list[Entry], bool]:
    """Those that match the most words, in any language, and whether they match every word.

    First come those that go by the very name, and then those with a name that starts with it. The
    earlier it stands in their list of names, the better.
    """
    words = _plain(search[:100]).split()
    stems = [stem for word in words for stem in _stems(word, alone=len(words) == 1)]
    phrase = " " + " ".join(stem.strip() for stem in stems)

    def rank(entry: Entry) -> tuple[int, ...]:
        title, text, names = _texts()[entry]
        named = [
            place + 20 * (name.rstrip() != phrase)
            for place, name in names
            if name.startswith(phrase)
        ]
        return (
            sum(stem in text for stem in set(stems)),
            -min(named, default=100),
            phrase in text,
            sum(stem in title for stem in stems),
            sum(map(text.count, stems)),
        )

    # A figure's number must match, or its book's name alone would find that book's other figures.
    numbers = [f" {word} " for word in words if re.fullmatch(r"[1-9]\d*\.\d+", word)]
    ranks = {e: rank(e) for e, (_, text, _) in _texts().items() if all(n in text for n in numbers)}
    most = max(ranks.values(), default=(0,))[0]
    best = (entry for entry in ranks if ranks[entry][0] == most > 0)
    # Of a Chinese phrase's pairs of characters, about half straddle two words, and need not match.
    needed = sum(1 if word.isascii() else len(word) // 2 or 1 for word in set(words))
    return sorted(best, key=ranks.__getitem__, reverse=True), most >= needed


def _stems(word: str, *, alone: bool) -> list[str]:
    """A short word matches whole, and a longer one by its singular's start.

    Chinese has no spaces between its words, so each two characters of it match anywhere.
    """
    if not word.isascii():
        return [word[at : at + 2] for at in range(max(len(word) - 1, 1))]
    if len(word) <= 3 or not word.isalpha():
        return [f" {word}" + " " * (not (alone and word.isalpha()))]
    known = " ".join(text for _, text, _ in _texts().values())
    if f" {word.removesuffix('s')}" not in known:
        word = next(iter(get_close_matches(word, known.split(), 1, 0.85)), word)
    return [f" {word.removesuffix('s')}"]


def _plain(text: str) -> str:
    """Its words without the fillers, each between spaces."""
    text = re.sub("['’]s|图\\b|图(?=\\d)", "", normalize("NFKC", text).casefold())
    for other, ours in _SPELLINGS.items():
        text = text.replace(other, ours)
    words = re.findall(r"\d+\.\d+|[a-z0-9]+|[^\W_a-z0-9]+", text)
    return f" {' '.join(word for word in words if word not in _FILLERS)} "


@cache
def _texts() -> dict[Entry, tuple[str, str, list[tuple[int, str]]]]:
    """Each one's title, all of its words, and its names by their place after the title."""

    def spoken(*texts: str) -> list[str]:
        said = []
        for code in LANGUAGES:
            with in_language(code):
                said.append(", ".join(map(translate, texts)))
        return said

    return {
        each: (
            _plain(" ".join(spoken(each.title))),
            _plain(" ".join(spoken(each.title, each.line, each.names, each.books))),
            [
                (place, _plain(name))
                for names in spoken(each.title, each.names)
                for place, name in enumerate(re.split(", |[，、]", names))
            ],
        )
        for entries in ENTRIES.values()
        for each in entries
    }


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
        tag("small", "", entry.books),
        href=f".{entry.link}",
        title=entry.names,
        key=entry.link,
        data_page="",
    )
