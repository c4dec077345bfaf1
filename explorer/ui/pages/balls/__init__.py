"""The lesson on norm balls: why a corner gives zeros."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.balls.compare import Compare
from explorer.ui.pages.balls.design import Design
from explorer.ui.pages.balls.sparsity import Sparsity
from explorer.ui.pages.balls.three import Three


class Balls(Tabs):
    path = "balls"
    title = tr("Norm balls")
    portable = True
    question = tr("Why do corners give zeros?")
    tabs = {"compare": Compare(), "sparsity": Sparsity(), "three": Three(), "design": Design()}
