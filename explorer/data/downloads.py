"""Results as CSV text that a spreadsheet opens without running any of it."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from explorer.data.prediction import Predictions
from explorer.data.scores import COVERAGE
from explorer.solver.arrays import Array
from explorer.solver.fitting.model import Fit, Path

Cell = str | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
    return _csv(header, [("(intercept)", fit.intercept, ""), *rows], source.cells(fit))


def path_csv(path: Path, names: Sequence[str], source: Provenance) -> str:
    """Brackets set the file's own columns apart from the features."""
    rows = np.column_stack([path.lams, path.ts, path.intercepts, path.coefs]).tolist()
    constants = {f"({name})": cell for name, cell in source.cells().items()}
    return _csv(("(lambda)", "(t)", "(intercept)", *names), rows, constants)


def fitted_rows_csv(X: Array, y: Array, names: Sequence[str], target: str) -> str:
    """The target and then the features, exactly as they were fitted."""
    return _csv((target, *names), np.column_stack([y, X]).tolist(), {})


def predictions_csv(
    found: Predictions, fit: Fit, source: Provenance, wording: Iterable[tuple[str, str]]
) -> str:
    """`wording` pairs each warning with its translation, which a worker cannot look up."""
    worded = dict(wording)
    columns: dict[str, Sequence[Cell]] = {"row": found.row_numbers.tolist()}
    if any(found.names):
        columns["name"] = found.names
    columns["prediction"] = values = found.values.tolist()
    if classes := source.classes:
        columns["class"] = ["" if isnan(value) else classes[value > 0.5] for value in values]
    else:
        columns[f"low {COVERAGE:.0%}"] = found.low.tolist()
        columns[f"high {COVERAGE:.0%}"] = found.high.tolist()
    columns["warning"] = [worded.get(found.warnings.get(at, "")) for at in range(len(values))]
    return _csv(list(columns), zip(*columns.values(), strict=True), source.cells(fit))


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]], constants: dict[str, Cell]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, (*header, *constants)))
    writer.writerows(map(_cell, (*row, *constants.values())) for row in rows)
    # Without the byte-order mark, Excel misreads names outside ASCII.
    return "\ufeff" + text.getvalue()


def _cell(value: Cell) -> str | float:
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA_STARTS) else value
    return "" if value is None or isnan(value) else value
