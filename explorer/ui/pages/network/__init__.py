"""The lesson on neural networks: the same overfitting, and the same cures."""

from explorer.text import tr
from explorer.ui.kit.tabs import Tabs
from explorer.ui.pages.network.dropout import Dropout
from explorer.ui.pages.network.train import Train


class Network(Tabs):
    path = "network"
    title = tr("Neural networks")
    question = tr("What keeps a network from overfitting?")
    tabs = {"train": Train(), "dropout": Dropout()}
