"""The pages, in the order of the navigation."""

from typing import Any

from explorer.ui.kit.page import Page
from explorer.ui.pages.registry import FIGURE_PAGES
from explorer.ui.talks.editor import Talks

TITLE = "Norm Ball Explorer"
PAGES: dict[str, Page[Any]] = {**FIGURE_PAGES, Talks.path: Talks()}
