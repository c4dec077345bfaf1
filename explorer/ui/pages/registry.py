"""The pages that show a picture, and so can be a talk's scene or an export."""

from typing import Any
from urllib.parse import urlsplit

from explorer.text import InputError, tr, truncate
from explorer.ui.kit.language import language_notes, read_like
from explorer.ui.kit.page import Page
from explorer.ui.kit.view import View
from explorer.ui.pages.balls import Balls
from explorer.ui.pages.choose import Choose
from explorer.ui.pages.classify import Classify
from explorer.ui.pages.data import Data
from explorer.ui.pages.descent import DescentLesson
from explorer.ui.pages.dictionary import Dictionary
from explorer.ui.pages.explore import Explore
from explorer.ui.pages.learn import Learn
from explorer.ui.pages.network import Network
from explorer.ui.pages.overfit import Overfit
from explorer.ui.pages.proof import Proof
from explorer.ui.pages.recovery import Recovery
from explorer.ui.pages.shared.older_links import upgraded
from explorer.ui.pages.shrinkage import Shrinkage
from explorer.ui.pages.squares import Squares
from explorer.ui.pages.why import Why

# In the order that the course meets them.
LESSONS: tuple[Page[Any], ...] = (
    Squares(),
    Overfit(),
    Why(),
    Shrinkage(),
    Proof(),
    Balls(),
    Choose(),
    DescentLesson(),
    Classify(),
    Recovery(),
    Dictionary(),
    Network(),
)


def parse_link(link: str) -> tuple[Page[Any], View]:
    """The page and view of a link, with or without its host. Any bad value in it is refused."""
    try:
        parts = urlsplit(link.strip())
    except ValueError as error:
        raise InputError(tr("This is not a link: {reason}.", reason=str(error))) from None
    # A server may stand under a sub-path, whose home page ends in a slash.
    path = parts.path.rstrip("/").rpartition("/")[2]
    if path not in FIGURE_PAGES and parts.path.endswith("/"):
        path = ""
    if path not in FIGURE_PAGES:
        raise InputError(tr("There is no page “{page}” to show.", page=truncate(path, 40)))
    if notes := language_notes(parts.query):
        raise InputError(notes[0])
    return FIGURE_PAGES[path], FIGURE_PAGES[path].open(upgraded(path, parts.query), strict=True)[0]


def full_link(page: Page[Any], view: View) -> str:
    return f"/{page.path}?{page.link(view)}"


def normalized(link: str) -> str:
    """A link as its page writes it, in the language and the symbol that it asks for."""
    return read_like(full_link(*parse_link(link)), link)


_ALL: tuple[Page[Any], ...] = (Explore(), Learn(parse_link), *LESSONS, Data())
FIGURE_PAGES: dict[str, Page[Any]] = {page.path: page for page in _ALL}
