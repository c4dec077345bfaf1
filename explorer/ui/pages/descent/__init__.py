"""The lesson on training: how steps reach the answer, and what stopping early does."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.descent.early import Early
from explorer.ui.pages.descent.steps import Steps


class DescentLesson(Tabs):
    path = "descent"
    title = tr("Training")
    portable = True
    question = tr("How does a computer find the answer?")
    tabs = {"steps": Steps(), "early": Early()}
