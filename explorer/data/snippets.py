"""Programs that reproduce a fit and print it. Names enter them through `repr`, or in comments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from textwrap import wrap

from explorer.data.design_matrix import Selection
from explorer.data.names import tidy
from explorer.solver.conventions import ElasticNetFit

# The download that has the target and the features as they were fitted.
FITTED_ROWS = "fitted-rows.csv"
_WIDTH = 79


@dataclass(frozen=True)
class Code:
    imports: tuple[str, ...]
    lines: tuple[str, ...]

    def then(self, imports: Iterable[str], *lines: str) -> "Code":
        return Code((*self.imports, *imports), (*self.lines, *lines))

    def noting(self, decisions: Iterable[str]) -> "Code":
        return Code(self.imports, (*comments(decisions), *self.lines))

    def __str__(self) -> str:
        imports = sorted({*self.imports}, key=lambda line: (line.startswith("from"), line))
        return "\n".join([*imports, "", *self.lines])


@dataclass(frozen=True)
class ElasticNet(ElasticNetFit):
    """With what else a program needs to know."""

    features: int
    standardize: bool


def frame(file: str, is_example: bool, options: Mapping[str, object]) -> Code:
    path = f'files("explorer") / "data/{file}"' if is_example else repr(file)
    imports = ["from explorer import read_table", "from importlib.resources import files"]
    call = _wrapped("frame = read_table(", [path, *_keywords(options)], ").frame")
    return Code((*imports[: 1 + is_example],), (call,))


def comments(decisions: Iterable[str]) -> list[str]:
    return [f"# {line}" for text in decisions for line in wrap(tidy(text), _WIDTH - 2)]


def arrays(
    read: Code,
    selection: Selection,
    dropped: Sequence[int],
    features: Sequence[str],
    indicators: Mapping[str, tuple[str, str | float | None]],
    classes: int,
) -> Code:
    """Goes on from `frame` to X and y.

    `dropped` has the positions of the rows to leave out, and `indicators` each one's column and
    value. `classes` counts the target's values, if it is two classes or one among empty cells.
    """
    lines = ["rows = frame.replace([np.inf, -np.inf], np.nan)"]
    if dropped:
        lines.append(_wrapped("rows = rows.reset_index(drop=True).drop([", map(str, dropped), "])"))
    for name, codes in selection.codes:
        lines.append(_wrapped("rows = rows.replace(", [repr({name: list(codes)}), "np.nan"], ")"))
    needed = ["target"] * (classes != 1) + ["*features"] * selection.drops_gaps
    lines += [f"target = {selection.target!r}", _wrapped("features = [", map(repr, features), "]")]
    lines += [f"rows = rows.dropna(subset=[{', '.join(needed)}])"] * bool(needed)
    lines.append("X = rows[features].fillna(rows[features].mean())")
    if indicators:
        lines += [
            _wrapped("indicators = {", (f"{n!r}: {each!r}" for n, each in indicators.items()), "}"),
            "for name, (column, value) in indicators.items():",
            "    cells = rows[column]",
            "    X[name] = 1.0 * (cells.isna() if value is None else cells == value)",
        ]
    outcomes = (
        "np.log(rows[target])" if selection.log_target else "rows[target]",
        "1.0 * rows[target].notna()",
        "1.0 * (rows[target] == rows[target].max())",
    )
    return read.then(["import numpy as np"], *lines, f"y = {outcomes[classes]}")


def downloaded_arrays() -> Code:
    lines = (f'rows = pd.read_csv("{FITTED_ROWS}")', "X, y = rows.iloc[:, 1:], rows.iloc[:, 0]")
    return Code(("import numpy as np", "import pandas as pd"), lines)


def with_explorer(data: Code, arguments: Mapping[str, object]) -> str:
    """`arguments` are those of `fit` after X and y."""
    call = _wrapped("result = fit(", ["X", "y", *_keywords(arguments)], ")")
    shown = "print(result.intercept, dict(zip(X, result.coef.tolist())))"
    return str(data.then(["from explorer import fit"], "", call, shown))


def with_scikit_learn(data: Code, net: ElasticNet) -> str | None:
    """None for its one solver of logistic loss with Σ|b|, which stalls on unscaled features."""
    (model, own), tight = net.scikit_learn, {"tol": 1e-12, "max_iter": 1_000_000}
    settings: dict[str, object] = {**own}
    if net.logistic and net.l1:
        if not net.standardize:
            return None
        settings |= {"solver": "saga", "random_state": 0, **tight, "tol": 1e-9}
    elif net.logistic:
        settings |= {"solver": "newton-cholesky", "tol": 1e-10, "max_iter": 1000}
    elif net.l1:
        settings |= tight
    imports = [
        f"from sklearn.linear_model import {model}",
        "from sklearn.preprocessing import StandardScaler",
    ]
    lines = [
        f"scaler = StandardScaler({'' if net.standardize else 'with_std=False'}).fit(X)",
        _wrapped(f"model = {model}(", _keywords(settings), ")"),
        "model.fit(scaler.transform(X), y)",
        f"coef = model.coef_.ravel(){' / scaler.scale_' * net.standardize}",
        "intercept = model.intercept_.item() - coef @ scaler.mean_",
        "print(intercept, dict(zip(X, coef.tolist())))",
    ]
    return str(data.then(imports, "", *lines))


def with_r(net: ElasticNet, decisions: Iterable[str]) -> str:
    lines = [
        *comments(decisions),
        f'rows <- read.csv("{FITTED_ROWS}", check.names = FALSE, encoding = "UTF-8")',
        "X <- as.matrix(rows[-1])",
        "y <- rows[[1]]",
        "",
    ]
    if not (net.l1 or net.l2):
        model = "glm(y ~ X, family = binomial, epsilon = 1e-12)" if net.logistic else "lm(y ~ X)"
        return "\n".join([*lines, f"model <- {model}", "print(coef(model), digits = 10)"])
    options = ["X", "y", *(f"{name} = {value!r}" for name, value in net.glmnet.items())]
    options += ['family = "binomial"'] * net.logistic
    options += ["standardize = FALSE"] * (not net.standardize)
    lone = net.features == 1
    lines += [
        *["X <- cbind(X, 0)  # glmnet refuses a single column"] * lone,
        "tight <- list(thresh = 1e-22, maxit = 1e8)",
        'if (packageVersion("glmnet") >= "5.0") tight <- list(control = tight)',
        _wrapped("model <- do.call(glmnet, c(list(", options, "), tight))"),
        f"print(coef(model)[{'1:2' * lone}, 1], digits = 10)",
    ]
    return "\n".join(["library(glmnet)", *lines])


def _keywords(arguments: Mapping[str, object]) -> list[str]:
    return [
        f"{name}={'np.inf' if value == inf else repr(value)}"
        for name, value in arguments.items()
        if value is not None
    ]


def _wrapped(opening: str, items: Iterable[str], closing: str) -> str:
    """On one line if it fits, and otherwise filled into indented lines."""
    items = list(items)
    if len(line := opening + ", ".join(items) + closing) <= _WIDTH:
        return line
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 3 <= _WIDTH:
            lines[-1] += ", " + item
        else:
            lines.append("    " + item)
    return "\n".join([opening, ",\n".join(lines), closing])
