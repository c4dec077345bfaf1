"""What the page calls each loss that it offers, and the things that are measured by it."""

from collections.abc import Callable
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
    # The report's sentence, from the method, the target and the strength.
    fitted: Callable[..., str]


LOSS_WORDS = {
    "logistic": LossWords(
        tr("Logistic"),
        tr("held-out deviance per row"),
        tr("deviance per row"),
        tr("No penalty"),
        tr("share s of the unpenalized fit’s size"),
        lambda **named: tr(
            "{method} was fitted to {target} by logistic loss, at {strength}.", **named
        ),
    ),
    "squared": LossWords(
        tr("Squared"),
        tr("held-out mean squared error"),
        "RMSE",
        tr("OLS"),
        tr("share s of the OLS fit’s size"),
        lambda **named: tr(
            "{method} was fitted to {target} by squared loss, at {strength}.", **named
        ),
    ),
}
