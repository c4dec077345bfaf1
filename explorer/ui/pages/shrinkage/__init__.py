"""The lesson on shrinkage: what each method does to one coefficient."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.shrinkage.directions import Directions
from explorer.ui.pages.shrinkage.flaw import Flaw
from explorer.ui.pages.shrinkage.frontier import FrontierTab
from explorer.ui.pages.shrinkage.maps import Maps
from explorer.ui.pages.shrinkage.prior import Prior


class Shrinkage(Tabs):
    path = "shrinkage"
    title = tr("Shrinkage")
    portable = True
    question = tr("How does each method shrink?")
    tabs = {
        "maps": Maps(),
        "directions": Directions(),
        "flaw": Flaw(),
        "frontier": FrontierTab(),
        "prior": Prior(),
    }
