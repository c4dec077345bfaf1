"""Results as CSV text that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from explorer.data.names import distinct
from explorer.data.prediction import Predictions
from explorer.data.scores import COVERAGE
from explorer.solver.arrays import Array
from explorer.solver.fitting.model import Fit, Path

Cell = str | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[-+]\d+(\.\d+)?([eE][-+]?\d+)?", re.ASCII)


@dataclass(frozen=True)
class Provenance:
    """What was fitted. Every row of a download repeats it, so that the file stays one table."""

    method: str
    target: str
    classes: tuple[str, str] | None

    def cells(self, fit: Fit | None = None) -> dict[str, Cell]:
        strength = {"lambda": fit.lam, "t": fit.t} if fit else {}
        one = {"class 1": self.classes[1]} if self.classes else {}
        return {"method": self.method, **strength, "target": self.target, **one}


def coefficients_csv(
    fit: Fit, names: Sequence[str], scale: Iterable[float], source: Provenance
) -> str:
    rows = [
        (name, coef, coef * float(spread))
        for name, coef, spread in zip(names, fit.coef.tolist(), scale, strict=True)
    ]
    header = ("feature", "coefficient", "as penalized")
    return table_csv(header, [("(intercept)", fit.intercept, ""), *rows], source.cells(fit))


def path_csv(path: Path, names: Sequence[str], source: Provenance) -> str:
    """Brackets set the file's own columns apart from the features."""
    rows = np.column_stack([path.lams, path.ts, path.intercepts, path.coefs]).tolist()
    constants = {f"({name})": cell for name, cell in source.cells().items()}
    return table_csv(("(lambda)", "(t)", "(intercept)", *names), rows, constants)


def fitted_rows_csv(X: Array, y: Array, names: Sequence[str], target: str) -> str:
    """The target and then the features, exactly as they were fitted."""
    return table_csv((target, *names), np.column_stack([y, X]).tolist())


def predictions_csv(
    found: Predictions, fit: Fit, source: Provenance, wording: Iterable[tuple[str, str]]
) -> str:
    """`wording` pairs each warning with its translation, which a worker cannot look up."""
    worded = dict(wording)
    columns: dict[str, Sequence[Cell]] = {"row": found.row_numbers.tolist()}
    # The first label names the rows, and any others follow the predictions under their own names.
    labels = list(found.labels.items())
    if labels:
        columns["name"] = labels[0][1]
    columns["prediction"] = values = found.values.tolist()
    if classes := source.classes:
        columns["class"] = ["" if isnan(value) else classes[value > 0.5] for value in values]
    else:
        columns[f"low {COVERAGE:.0%}"] = found.low.tolist()
        columns[f"high {COVERAGE:.0%}"] = found.high.tolist()
    columns["warning"] = [worded.get(found.warnings.get(at, "")) for at in range(len(values))]
    constants = source.cells(fit)
    for name, texts in labels[1:]:
        columns[distinct([*constants, *columns, name])[-1]] = texts
    return table_csv(list(columns), zip(*columns.values(), strict=True), constants)


def table_csv(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], constants: dict[str, Cell] | None = None
) -> str:
    text, constants = io.StringIO(), constants or {}
    writer = csv.writer(text)
    writer.writerow(map(_cell, (*header, *constants)))
    writer.writerows(map(_cell, (*row, *constants.values())) for row in rows)
    # Without the byte-order mark, Excel misreads names outside ASCII.
    return "\ufeff" + text.getvalue()


def _cell(value: Cell) -> str | float:
    if isinstance(value, str):
        is_formula = value.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(value)
        return "'" + value if is_formula else value
    return "" if value is None or isnan(value) else value
