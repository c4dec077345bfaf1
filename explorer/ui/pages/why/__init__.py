"""The lesson on why OLS needs help: prediction, interpretation and instability."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.why.clouds import Clouds
from explorer.ui.pages.why.instability import Instability
from explorer.ui.pages.why.tradeoff import Tradeoff
from explorer.ui.pages.why.tuned import Kept, Ranking
from explorer.ui.pages.why.twins import Twins
from explorer.ui.pages.why.wide import Wide


class Why(Tabs):
    path = "why"
    title = tr("Why regularize")
    question = tr("Why does OLS need help?")
    tabs = {
        "clouds": Clouds(),
        "tradeoff": Tradeoff(),
        "ranking": Ranking(),
        "kept": Kept(),
        "instability": Instability(),
        "twins": Twins(),
        "wide": Wide(),
    }
