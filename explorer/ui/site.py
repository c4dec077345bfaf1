"""The pages, in the order of the navigation."""

from typing import Any

from explorer.ui.home import Home
from explorer.ui.page import Page

TITLE = "Norm Ball Explorer"
PAGES: dict[str, Page[Any]] = {page.path: page for page in (Home(),)}
