"""Results as CSV text that a spreadsheet opens without running any of it."""

import csv
import io
from collections.abc import Iterable, Sequence
from math import isnan

from explorer.solver.fitting.model import Fit, Path

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def coefficients_csv(fit: Fit, names: Sequence[str], scale: Iterable[float]) -> str:
    rows = [
        (name, coef, coef * float(spread))
        for name, coef, spread in zip(names, fit.coef.tolist(), scale, strict=True)
    ]
    header = ("feature", "coefficient", "as penalized")
    return _csv([header, ("(intercept)", fit.intercept, ""), *rows])


def path_csv(path: Path, names: Sequence[str]) -> str:
    columns = (path.lams.tolist(), path.ts.tolist(), path.intercepts.tolist(), path.coefs.tolist())
    rows = [(lam, t, start, *coefs) for lam, t, start, coefs in zip(*columns, strict=True)]
    return _csv([("(lambda)", "(t)", "(intercept)", *names), *rows])


def _csv(rows: Iterable[Sequence[str | float]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    # Without the byte-order mark, Excel misreads names outside ASCII.
    return "\ufeff" + text.getvalue()


def _cell(value: str | float) -> str | float:
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA_STARTS) else value
    return "" if isnan(value) else value
