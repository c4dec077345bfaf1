"""The lesson on choosing a model: cross-validation, and criteria for a subset's size."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.choose.folds import FoldByFold
from explorer.ui.pages.choose.subsets import Subsets


class Choose(Tabs):
    path = "choose"
    title = tr("Choosing a model")
    portable = True
    question = tr("How much should we shrink?")
    tabs = {"folds": FoldByFold(), "subsets": Subsets()}
