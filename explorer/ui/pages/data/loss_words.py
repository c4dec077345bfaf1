"""What the page calls each loss that it offers, and the things that are measured by it."""

from dataclasses import dataclass

from explorer.text import tr


@dataclass(frozen=True)
class LossWords:
    label: str
    # The mean loss on held-out rows.
    held_out: str
    # What All methods compares.
    score: str
    # The method that has no penalty, and the path's axis that ends at its fit.
    unpenalized: str
    share_axis: str
    # What a fit is made by.
    name: str


LOSS_WORDS = {
    "logistic": LossWords(
        tr("Logistic"),
        tr("held-out deviance per row"),
        tr("deviance per row"),
        tr("No penalty"),
        tr("share s of the unpenalized fit’s size"),
        tr("logistic loss"),
    ),
    "squared": LossWords(
        tr("Squared"),
        tr("held-out mean squared error"),
        "RMSE",
        tr("OLS"),
        tr("share s of the OLS fit’s size"),
        tr("squared loss"),
    ),
}
