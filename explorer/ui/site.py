"""The pages, in the order of the navigation."""

from typing import Any

from explorer.ui.balls import Balls
from explorer.ui.data import Data
from explorer.ui.home import Home
from explorer.ui.page import Page
from explorer.ui.proof import Proof
from explorer.ui.shrinkage import Shrinkage
from explorer.ui.why import Why

TITLE = "Norm Ball Explorer"
PAGES: dict[str, Page[Any]] = {
    page.path: page for page in (Home(), Balls(), Shrinkage(), Proof(), Why(), Data())
}
