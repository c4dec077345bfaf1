"""The lesson on shrinkage: what each method does to one coefficient."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.shrinkage.flaw import Flaw
from explorer.ui.pages.shrinkage.maps import Maps
from explorer.ui.pages.shrinkage.prior import Prior


class Shrinkage(Tabs):
    path = "shrinkage"
    title = tr("Shrinkage")
    portable = True
    question = tr("How does each method shrink?")
    tabs = {"maps": Maps(), "prior": Prior(), "flaw": Flaw()}
