"""The pages, in the order of the navigation."""

from typing import Any

from explorer.ui.kit.page import Page
from explorer.ui.pages.registry import PICTURED
from explorer.ui.talks.editor import Talks

TITLE = "Norm Ball Explorer"
PAGES: dict[str, Page[Any]] = {**PICTURED, Talks.path: Talks()}
