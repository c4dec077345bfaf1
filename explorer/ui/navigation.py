"""The pages, and the navigation between them."""

from html import escape
from typing import Any

from explorer.text import LANGUAGES, current_language, in_language, tr, translate
from explorer.ui.kit.page import Page
from explorer.ui.pages.registry import FIGURE_PAGES, LESSONS
from explorer.ui.talks.editor import Talks

TITLE = "Norm Ball Explorer"
PAGES: dict[str, Page[Any]] = {**FIGURE_PAGES, Talks.path: Talks()}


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

    def link(path: str, detail: str = "") -> str:
        here = ' aria-current="page"' * (path == current)
        first = f' data-first="{escape(given)}"' if (given := PAGES[path].first_visit) else ""
        return f'<a href="./{path}" data-page{first}{here}>{words(PAGES[path].title)}{detail}</a>'

    lessons = "".join(link(each.path, f"<small>{words(each.question)}</small>") for each in LESSONS)
    among = ' aria-current="true"' * (current in [each.path for each in LESSONS])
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
        f"<details><summary{among}>{words(tr('Lessons'))}</summary><div>{lessons}</div></details>"
        f"{link('data')}{link('talks')}{others}</div></nav>"
    )
