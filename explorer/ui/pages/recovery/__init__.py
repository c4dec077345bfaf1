"""The lesson on what sparsity recovers: a perfect fit, spikes, a picture, steps and low rank."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.recovery.image import Image
from explorer.ui.pages.recovery.line import PerfectFits
from explorer.ui.pages.recovery.rank import Rank
from explorer.ui.pages.recovery.signal import Signal
from explorer.ui.pages.recovery.steps import Steps


class Recovery(Tabs):
    path = "recovery"
    title = tr("Sparse recovery")
    portable = True
    question = tr("What can sparsity recover?")
    tabs = {
        "line": PerfectFits(),
        "signal": Signal(),
        "image": Image(),
        "steps": Steps(),
        "rank": Rank(),
    }
