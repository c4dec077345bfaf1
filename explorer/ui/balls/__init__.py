"""The lesson on norm balls: why a corner gives zeros."""

from explorer.ui.balls.compare import Compare
from explorer.ui.balls.sparsity import Sparsity
from explorer.ui.balls.three import Three
from explorer.ui.tabs import Tabs


class Balls(Tabs):
    path = "balls"
    title = "Norm balls"
    portable = True
    question = "Why do corners give zeros?"
    tabs = {"compare": Compare(), "sparsity": Sparsity(), "three": Three()}
