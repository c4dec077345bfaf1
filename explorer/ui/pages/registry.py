"""The pages that show a picture, and so can be a talk's scene or an export."""

from typing import Any
from urllib.parse import urlsplit

from explorer.text.numbers import clipped
from explorer.ui.kit.fields import BadInput
from explorer.ui.kit.page import Page
from explorer.ui.kit.view import View
from explorer.ui.pages.balls import Balls
from explorer.ui.pages.data import Data
from explorer.ui.pages.explore import Home
from explorer.ui.pages.proof import Proof
from explorer.ui.pages.shrinkage import Shrinkage
from explorer.ui.pages.why import Why

PICTURED: dict[str, Page[Any]] = {
    page.path: page for page in (Home(), Balls(), Shrinkage(), Proof(), Why(), Data())
}


def opened(link: str) -> tuple[Page[Any], View]:
    """The page and view of a link, with or without its host. Any bad value in it is refused."""
    try:
        parts = urlsplit(link.strip())
    except ValueError as error:
        raise BadInput(f"This is not a link: {error}.") from None
    # A server may stand under a sub-path, whose home page ends in a slash.
    path = parts.path.rstrip("/").rpartition("/")[2]
    if path not in PICTURED and parts.path.endswith("/"):
        path = ""
    if path not in PICTURED:
        raise BadInput(f"There is no page “{clipped(path, 40)}” to show.")
    view, notes = PICTURED[path].open(parts.query)
    if notes:
        raise BadInput(notes[0].removesuffix(" The default is used."))
    return PICTURED[path], view


def full_link(page: Page[Any], view: View) -> str:
    return f"/{page.path}?{page.link(view)}"
