"""The lesson on more unknowns than data: a line of perfect fits, a signal, and a picture."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.recovery.image import Image
from explorer.ui.pages.recovery.line import PerfectFits
from explorer.ui.pages.recovery.signal import Signal


class Recovery(Tabs):
    path = "recovery"
    title = tr("Sparse recovery")
    portable = True
    question = tr("What can sparsity recover?")
    tabs = {"line": PerfectFits(), "signal": Signal(), "image": Image()}
