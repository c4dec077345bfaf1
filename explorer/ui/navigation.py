"""The pages, and the navigation between them."""

from html import escape
from typing import Any

from explorer.text import LANGUAGES, current_language, in_language, tr, translate
from explorer.ui.kit.layout import TITLE
from explorer.ui.kit.page import Page
from explorer.ui.pages.lessons import Index
from explorer.ui.pages.registry import FIGURE_PAGES, LESSONS
from explorer.ui.talks.editor import Talks

PAGES: dict[str, Page[Any]] = {**FIGURE_PAGES, Index.path: Index(), Talks.path: Talks()}


def navigation(current: str, icon: str) -> dict[str, dict[str, str]]:
    """A page's navigation and its title in each language. `icon` is SVG markup."""
    found = {}
    for code in LANGUAGES:
        with in_language(code):
            title = f"{translate(PAGES[current].title)} · {TITLE}"
            found[code] = {"html": _html(current, icon), "title": title}
    return found


def _html(current: str, icon: str) -> str:
    """The five entries, with the page `current` marked, and then the other languages."""

    def words(text: str) -> str:
        return escape(translate(text))

    def link(path: str) -> str:
        among = path == Index.path and PAGES[current] in LESSONS
        here = ' aria-current="page"' if path == current else ' aria-current="true"' * among
        return f'<a href="./{path}" data-page="{path}"{here}>{words(PAGES[path].title)}</a>'

    others = "".join(
        f'<button type="button" lang="{code}" data-language="{code}">{name}</button>'
        for code, name in LANGUAGES.items()
        if code != current_language()
    )
    return (
        f'<nav class="nb-navigation" aria-label="{words(tr("Pages"))}">'
        f'<span class="brand">{icon}<span>{TITLE}</span></span>'
        f'<button type="button" class="opener" aria-expanded="false" '
        f'aria-label="{words(tr("Menu"))}"></button><div class="entries">{link("learn")}{link("")}'
        f"{link('lessons')}{link('data')}{link('talks')}{others}</div></nav>"
    )
