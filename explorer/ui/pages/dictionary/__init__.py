"""The lesson on what X can be: a dictionary of patterns, a rotation, or a few of its columns."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.dictionary.columns import Columns
from explorer.ui.pages.dictionary.patch import Patch
from explorer.ui.pages.dictionary.rotate import Rotate


class Dictionary(Tabs):
    path = "dictionary"
    title = tr("Dictionaries")
    portable = True
    question = tr("What else can X be?")
    tabs = {"patch": Patch(), "rotate": Rotate(), "columns": Columns()}
