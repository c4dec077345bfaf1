"""The steps from a view's fit to its predictions."""

from dataclasses import replace

import numpy as np

from explorer.data.downloads import predictions_csv
from explorer.data.prediction import Predictions, Predictor
from explorer.data.table import Categorical, Column, Table, present
from explorer.text import (
    InputError,
    quoted,
    tr,
    translate,
)
from explorer.ui.kit.fields import FINITE
from explorer.ui.kit.jobs import Keyed
from explorer.ui.pages.data import loading
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.view import DataView
from explorer.ui.pages.data.waiting import Waiting


def predictor(analysis: Analysis, interval: bool = True) -> Predictor:
    prepared, fit, margin = analysis.prepared.value, analysis.fit, None
    coefs = tuple((prepared.terms[column], float(fit.coef[column])) for column in analysis.kept)
    seen = {term.column: prepared.seen[term.column] for term, _ in coefs}
    if interval and not prepared.classes:
        try:
            margin = analysis.held_out.margin
        except InputError:
            # The prediction stands without an interval, and the page says so.
            margin = None
    loss, log_target = type(analysis.loss), prepared.log_target
    return Predictor(fit.intercept, coefs, (*seen.items(),), loss, log_target, margin)


def predictions(analysis: Analysis, model: Predictor) -> Keyed[Predictions]:
    view, loaded, doing = analysis.view, analysis.loaded, tr("Predicting…")
    identifier = loaded.value.choices.identifier
    if view.predict == "row":
        return analysis.step(doing, _of_typed_row, model, view.row, quick=True)
    if view.predict == "gaps":
        return analysis.step(doing, _of_gaps, model, loaded, analysis.target, view.drop)
    return analysis.step(doing, _of_table, model, new_table(analysis), identifier)


def soonest(analysis: Analysis) -> tuple[Predictions, Waiting | None]:
    """The predictions come first without their interval, which needs the nested folds."""
    bare = predictions(analysis, predictor(analysis, interval=False)).value
    try:
        return predictions(analysis, predictor(analysis)).value, None
    except Waiting as waited:
        return bare, waited


def as_csv(analysis: Analysis) -> str:
    found = predictions(analysis, predictor(analysis))
    wording = tuple((text, translate(text)) for text in sorted({*found.value.warnings.values()}))
    inputs = (found, analysis.keyed_fit, analysis.provenance, wording)
    return analysis.step(tr("Writing the file…"), predictions_csv, *inputs).value


def new_table(analysis: Analysis) -> Keyed[Table]:
    """What is text in the fitted table stays text, even where every value looks like a number."""
    view, columns = analysis.view, analysis.loaded.value.table.columns
    text = tuple(name for name, column in columns.items() if isinstance(column, Categorical))
    inputs = (analysis.upload(view.newdata, view.newdigest), replace(view.new_layout, text=text))
    return analysis.step(tr("Reading the file…"), loading.read_file, *inputs)


def _of_table(model: Predictor, rows: Table, identifier: str | None) -> Predictions:
    return model.predict(rows, np.arange(len(rows)), identifier)


def _of_gaps(
    model: Predictor, loaded: loading.Loaded, target: str, dropped: tuple[int, ...]
) -> Predictions:
    rows = loaded.table
    lacking = np.flatnonzero(~present(rows.columns[target]) & ~np.isin(rows.row_numbers, dropped))
    if not lacking.size:
        raise InputError(
            tr(
                "Every row has a value for {name}. Type a row, or open another file.",
                name=quoted(target),
            )
        )
    return model.predict(rows, lacking, loaded.choices.identifier)


def _of_typed_row(model: Predictor, row: tuple[str, ...]) -> Predictions:
    given, columns = DataView(row=row).typed_row, dict[str, Column]()
    for name, seen in model.seen:
        text = given.get(name, seen.typical)
        if seen.levels:
            columns[name] = Categorical(np.array([0 if text else -1]), (text,))
        else:
            columns[name] = np.array([FINITE.checked(quoted(name), text)])
    return model.predict(Table(columns, np.array([1])), np.array([0]))
