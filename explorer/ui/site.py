"""The pages, in the order of the navigation."""

from typing import Any

from explorer.ui.page import Page
from explorer.ui.pictured import PICTURED
from explorer.ui.talks.editor import Talks

TITLE = "Norm Ball Explorer"
PAGES: dict[str, Page[Any]] = {**PICTURED, Talks.path: Talks()}
