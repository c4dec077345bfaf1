"""The steps from a view's fit to its predictions."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.data.choices import Choices
from explorer.data.doubts import Doubt, OpenQuestionError
from explorer.data.downloads import predictions_csv
from explorer.data.prediction import Predictions, Predictor
from explorer.data.table import Categorical, Column, Table, present
from explorer.text import InputError, quoted, sentences, tr, translate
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
        # The prediction stands without an interval, and the page says so.
        with suppress(InputError):
            margin = analysis.held_out.margin
    edges, selection = prepared.histogram[1], analysis.recipe.selection
    extent = None if prepared.classes else (float(edges[0]), float(edges[-1]))
    model = (fit.intercept, coefs, (*seen.items(),), type(analysis.loss), prepared.log_target)
    return Predictor(*model, selection, extent, margin)


def predictions(analysis: Analysis, model: Predictor) -> Keyed[Predictions]:
    view, loaded, doing = analysis.view, analysis.loaded, tr("Predicting…")
    if view.predict == "row":
        return analysis.step(doing, _of_typed_row, model, view.row, quick=True)
    if view.predict == "gaps":
        return analysis.step(doing, _of_gaps, model, loaded, analysis.target)
    rows = new_table(analysis)
    for doubt in new_doubts(rows.value, model):
        if doubt.is_open:
            raise OpenQuestionError(doubt)
    return analysis.step(doing, _of_table, model, rows, loaded.value.labels)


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
    """Each column has its name and its kind from the fitted table, however it looks here."""
    view, loaded = analysis.view, analysis.loaded.value
    text = tuple(n for n, column in loaded.table.columns.items() if isinstance(column, Categorical))
    numbers = tuple((f"kind:{name}", "number") for name in loaded.numeric)
    # A file of few rows cannot show what its dashes mean as well as the fitted one does.
    dashes = tuple((d.key, d.reading) for d in analysis.doubts if d.key == "dashes")
    answers = (*numbers, *dashes, *view.new_layout.answers)
    layout = replace(view.new_layout, text=text, names=(*loaded.kinds,), answers=answers)
    inputs = (analysis.upload(view.newdata, view.newdigest), layout)
    return analysis.step(tr("Reading the file…"), loading.read_file, *inputs)


def new_doubts(rows: Table, model: Predictor) -> list[Doubt]:
    """Those about a second file's header, and about the columns that the fit needs."""
    needed = {name for name, _ in model.seen}
    return [d for d in rows.doubts if d.key == "header" or needed & d.cells.keys()]


def _of_table(model: Predictor, rows: Table, labels: tuple[str, ...]) -> Predictions:
    return model.predict(rows, np.arange(len(rows)), labels)


def _of_gaps(model: Predictor, loaded: Choices, target: str) -> Predictions:
    rows = model.selection.decoded(loaded.table)
    column, dropped = rows.columns[target], np.isin(rows.row_numbers, model.selection.dropped)
    lacking = np.flatnonzero(~present(column) & ~dropped)
    if not lacking.size:
        cause = tr("Every row has a value for {name}.", name=quoted(target))
        raise InputError(sentences(cause, tr("Type a row, or open another file.")))
    return model.predict(rows, lacking, loaded.labels)


def _of_typed_row(model: Predictor, row: tuple[str, ...]) -> Predictions:
    given, columns = DataView(row=row).typed_row, dict[str, Column]()
    for name, seen in model.seen:
        text = given.get(name, seen.typical)
        if seen.levels:
            columns[name] = Categorical(np.array([0 if text else -1]), (text,))
        else:
            columns[name] = np.array([FINITE.checked(quoted(name), text)])
    return model.predict(Table(columns, np.array([1])), np.array([0]))
