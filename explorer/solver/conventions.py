"""The same fit as other libraries state it. Ours minimizes RSS, or the deviance, plus λ·P(b)."""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class ElasticNetFit:
    """The fit that minimizes the loss + l1·Σ|b| + l2·Σb², on so many rows."""

    l1: float
    l2: float
    rows: int
    # With ddof = 0. It matters because glmnet scales a numeric y before it fits.
    y_spread: float
    logistic: bool

    @property
    def scikit_learn(self) -> tuple[str, dict[str, float]]:
        """The class in `sklearn.linear_model`, and its arguments."""
        total = self.l1 + 2 * self.l2
        if self.logistic:
            mix = {"l1_ratio": self.l1 / total} if self.l1 else {}
            return "LogisticRegression", {"C": 2 / total if total else inf, **mix}
        if not self.l1:
            return ("Ridge", {"alpha": self.l2}) if self.l2 else ("LinearRegression", {})
        alpha = {"alpha": total / (2 * self.rows)}
        return (
            ("ElasticNet", alpha | {"l1_ratio": self.l1 / total}) if self.l2 else ("Lasso", alpha)
        )

    @property
    def glmnet(self) -> dict[str, float]:
        total = self.l1 + 2 * self.l2 * (1 if self.logistic else self.y_spread)
        return {"alpha": self.l1 / total if total else 1.0, "lambda": total / (2 * self.rows)}
