"""The lesson on least squares: where the ellipses come from."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.squares.cloud import Cloud
from explorer.ui.pages.squares.line import Line


class Squares(Tabs):
    path = "squares"
    title = tr("Least squares")
    portable = True
    question = tr("Where do the ellipses come from?")
    tabs = {"line": Line(), "cloud": Cloud()}
