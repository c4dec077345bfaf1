"""What a slider's λ is in the textbooks, in scikit-learn and in glmnet."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite

from explorer.solver.conventions import ElasticNetFit
from explorer.solver.penalty import Folded, Penalty
from explorer.text import tr
from explorer.ui.kit.blocks import Block, tag


@dataclass(frozen=True)
class Fitted:
    """What is fitted at a λ. A picture with no data set has no `rows`, and no `y_spread`.

    Its settings are then given in terms of n and sd(y), for any X with that picture's XᵀX.
    `penalties` is empty for one that is not on the coefficients themselves, such as total
    variation.
    """

    penalties: tuple[Penalty, ...]
    rows: int | None = None
    y_spread: float | None = None
    standardized: bool = False
    logistic: bool = False


def conventions(lam: float | None, fitted: Fitted) -> Block | None:
    """A fold that lists the same fit in the other conventions."""
    if lam is None or not isfinite(lam):
        return None
    entries = (
        tag("div", "", tag("dt", "", whose), tag("dd", "", tag("code", "", setting)))
        for setting, whose in dict(_lines(lam, fitted)).items()
    )
    said = (
        tr("The features are standardized first, as by StandardScaler.")
        if fitted.standardized
        else tr("The features are used as they are, and n is the number of rows.")
    )
    title = tr("Show this λ as textbooks, scikit-learn and glmnet state it")
    summary = tag("summary", "", tr("convert"), title=title)
    parts = summary, tag("dl", "", *entries), tag("p", "", said) if fitted.penalties else None
    return tag("details", "conventions", *parts, key="conventions", data_testid="conventions")


def _lines(lam: float, fitted: Fitted) -> Iterator[tuple[str, str]]:
    """Each setting, and whose convention it is in."""
    for penalty in fitted.penalties or (None,):
        if isinstance(penalty, Folded) and fitted.rows:
            yield f"λ = {_short(lam / 2 / fitted.rows)}", tr("With RSS/2n, as in ncvreg")
        elif fitted.logistic:
            yield f"λ = {_short(lam / 2)}", tr("With −log-likelihood")
        else:
            yield f"λ = {_short(lam / 2)}", tr("With ½·RSS, as in textbooks")
    weights = [each.elastic_net_weights for each in fitted.penalties]
    pairs = [(lam * l1, lam * l2) for l1, l2 in filter(None, weights)]
    yield from ((_scikit_learn(*pair, fitted), "scikit-learn") for pair in pairs)
    yield from ((_glmnet(*pair, fitted), "glmnet") for pair in pairs)


def _scikit_learn(l1: float, l2: float, fitted: Fitted) -> str:
    model, settings = ElasticNetFit(l1, l2, fitted.rows or 1, 1, fitted.logistic).scikit_learn
    written = {name: _short(value) for name, value in settings.items()}
    if not fitted.rows and model in ("Lasso", "ElasticNet"):
        written["alpha"] += "/n"
    if fitted.logistic and l1:
        written["solver"] = '"saga"'
    return f"{model}({', '.join(f'{name}={value}' for name, value in written.items())})"


def _glmnet(l1: float, l2: float, fitted: Fitted) -> str:
    spread = 1 if fitted.y_spread is None else fitted.y_spread
    settings = ElasticNetFit(l1, l2, fitted.rows or 1, spread, fitted.logistic).glmnet
    alpha, lam = _short(settings["alpha"]), _short(settings["lambda"])
    if l2 and fitted.y_spread is None and not fitted.logistic:
        # R's sd() divides by n − 1, and glmnet by n.
        lam = f"{_short(l2)} * sqrt(mean((y - mean(y))^2))"
        if l1:
            alpha, lam = (
                f"{_short(l1 / 2)}/({_short(l1 / 2)} + {lam})",
                f"({_short(l1 / 2)} + {lam})",
            )
        lam += f"/{fitted.rows}" * bool(fitted.rows)
    options = [f"alpha = {alpha}", f"lambda = {lam}" + "/n" * (not fitted.rows)]
    options += ['family = "binomial"'] * fitted.logistic
    options += ["standardize = FALSE"] * (not fitted.standardized)
    return f"glmnet(X, y, {', '.join(options)})"


def _short(value: float) -> str:
    """As it would be typed in a program."""
    return f"{value:.4g}" if isfinite(value) else 'float("inf")'
