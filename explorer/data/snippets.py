"""Code that reproduces a fit, here and in other libraries. Names enter it only through `repr`."""

from collections.abc import Mapping, Sequence
from math import inf

from explorer.solver.penalties.base import Penalty


def python_snippet(
    loading: str,
    target: str,
    two_class: bool,
    features: Sequence[str],
    indicators: Sequence[str],
    arguments: Mapping[str, object],
) -> str:
    """`loading` is code that sets `frame`. `arguments` are those of `fit` after X and y."""
    X, y = "rows[features]", f"rows[{target!r}]"
    if indicators:
        X = f"pd.get_dummies({X}, columns={list(indicators)!r}, drop_first=True, dtype=float)"
    if two_class:
        y = f"({y} == {y}.max()).astype(float)"
    return "\n".join(
        [
            "import numpy as np",
            *(["import pandas as pd"] if indicators else []),
            "from explorer import fit",
            loading,
            "",
            f"features = {[*features, *indicators]!r}",
            f"rows = frame[[*features, {target!r}]].replace([np.inf, -np.inf], np.nan).dropna()",
            f"X = {X}",
            f"y = {y}",
            f"result = fit(X, y, {_keywords(arguments)})",
            "print(result.intercept, dict(zip(X, result.coef.tolist())))",
        ]
    )


def example(file: str) -> str:
    return (
        "from explorer import read_table\nfrom importlib.resources import files\n\n"
        f'frame = read_table(files("explorer") / "data/{file}").frame'
    )


def reading(path: str, options: Mapping[str, object]) -> str:
    arguments = ", ".join(filter(None, [repr(path), _keywords(options)]))
    return f"from explorer import read_table\n\nframe = read_table({arguments}).frame"


def elsewhere(
    penalty: Penalty,
    lam: float | None,
    rows: int,
    y_spread: float,
    logistic: bool,
    standardize: bool,
) -> dict[str, str]:
    """The same fit in scikit-learn and in glmnet, where they have it.

    `y_spread` has ddof = 0. It matters because glmnet scales a numeric y before it fits.
    """
    if penalty.elastic_net_weights is None or lam is None or not 0 < lam < inf:
        return {}
    l1, l2 = (lam * weight for weight in penalty.elastic_net_weights)
    both = l1 + 2 * l2
    if logistic:
        model = f'LogisticRegression(C={2 / both:.8g}, l1_ratio={l1 / both:.8g}, solver="saga")'
    elif not l1:
        model = f"Ridge(alpha={l2:.8g})"
    elif not l2:
        model = f"Lasso(alpha={l1 / 2 / rows:.8g})"
    else:
        model = f"ElasticNet(alpha={both / 2 / rows:.8g}, l1_ratio={l1 / both:.8g})"
    total = l1 + 2 * l2 * (1 if logistic else y_spread)
    options = [f"alpha = {l1 / total:.8g}", f"lambda = {total / 2 / rows:.8g}"]
    options += ['family = "binomial"'] * logistic + ["standardize = FALSE"] * (not standardize)
    if standardize:
        model = f"make_pipeline(StandardScaler(), {model})"
    return {
        "scikit-learn": "# Releases before 1.8 ignore l1_ratio.\n" * logistic + model,
        "glmnet": f"glmnet(X, y, {', '.join(options)})",
    }


def _keywords(arguments: Mapping[str, object]) -> str:
    return ", ".join(
        f"{name}={'np.inf' if value == inf else repr(value)}"
        for name, value in arguments.items()
        if value is not None
    )
