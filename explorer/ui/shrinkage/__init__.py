"""The lesson on shrinkage: what each method does to one coefficient."""

from explorer.ui.shrinkage.flaw import Flaw
from explorer.ui.shrinkage.maps import Maps
from explorer.ui.shrinkage.prior import Prior
from explorer.ui.tabs import Tabs


class Shrinkage(Tabs):
    path = "shrinkage"
    title = "Shrinkage"
    portable = True
    question = "How does each method shrink?"
    tabs = {"maps": Maps(), "prior": Prior(), "flaw": Flaw()}
