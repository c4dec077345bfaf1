"""The Predict tab: a typed row, a second file, or the table's rows that lack a target."""

from math import isfinite

import numpy as np

from explorer.data.prediction import Predictions, Seen
from explorer.data.scores import COVERAGE
from explorer.data.table import Layout
from explorer.plotting.assessment import prediction_figure, probability_figure
from explorer.text import (
    InputError,
    format_number,
    format_percent,
    ntr,
    quoted,
    sentences,
    tr,
    truncate,
)
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, box, picture, results, table, tag
from explorer.ui.kit.fields import FINITE, half_width
from explorer.ui.pages.data import reading
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.predictions import new_doubts, new_table, predictor, soonest
from explorer.ui.pages.data.sources import openers
from explorer.ui.pages.data.view import DataView, entry
from explorer.ui.pages.data.waiting import Waiting, if_ready

# A box of the typed row sends an action named this, and then its column.
CELL = "cell:"
_MOST_BOXES, _MOST_ROWS = 60, 100
_LARGEST_SHARE, _SHARE = 1.5, format_percent(COVERAGE)


def display(analysis: Analysis) -> Block:
    # Trouble with the fit itself is not the second file's.
    predictor(analysis, interval=False)
    if analysis.view.predict == "row":
        return _one_row(analysis, *soonest(analysis))
    try:
        return _many_rows(analysis, *soonest(analysis))
    except InputError as error:
        return results(reading.trouble(error, prefix="new"))


def rail(analysis: Analysis) -> list[Child]:
    view = analysis.view
    # Until the table's own file is open, a file that is dropped or pasted must be taken for that.
    if view.data == "upload" and not analysis.context.host.held(view.file, view.digest):
        return []
    sources = {"row": tr("A typed row"), "gaps": tr("Rows with no target")}
    sources |= {"file": truncate(view.newdata, 20)} if view.newdata else {}
    others = openers(tr("Another file…"), "newdata", analysis.context.host)
    choice = controls.choice(tr("Rows to predict"), "predict", sources, view.predict)
    menu = None
    if view.predict == "file":
        found = if_ready(lambda: new_table(analysis).value.layout) or Layout()
        menu = reading.file_menu(analysis, found, "new")
    return [
        controls.titled(tr("Rows to predict"), choice | {"kids": [*choice["kids"], *others]}),
        menu,
        controls.button(tr("Download the predictions"), "download", "predictions", "primary"),
    ]


def typed(analysis: Analysis, name: str, text: str) -> DataView:
    """The view with one value of the typed row changed. An empty box makes it typical again."""
    if (seen := analysis.prepared.value.seen.get(name)) is None:
        raise InputError(tr("The fit has no feature named {name}.", name=quoted(name)))
    row = analysis.view.typed_row | {name: text}
    if not seen.levels and text.strip():
        row[name] = _number(name, text, seen)
    elif not seen.levels:
        del row[name]
    return analysis.view.with_entries("row", (entry(*each) for each in row.items()))


def _number(name: str, text: str, seen: Seen) -> str:
    """20% is 0.2 in a column of shares, and 20 in one of percentages. A currency is dropped."""
    bare = half_width(text).strip(" $€£¥₹")
    value = FINITE.checked(quoted(name), bare.removesuffix("%"))
    if bare.endswith("%"):
        value /= 100 if abs(seen.mean) <= _LARGEST_SHARE else 1
    return f"{value:.15g}"


def _one_row(analysis: Analysis, found: Predictions, waited: Waiting | None) -> Block:
    prepared, given = analysis.prepared.value, analysis.view.typed_row
    model = predictor(analysis, interval=False)
    look, target = (analysis.style, analysis.context.theme), truncate(analysis.target, 28)
    value, low, high = predicted = np.array([found.values[0], found.low[0], found.high[0]])
    if not abs(found.scores[0]) < 1e300 or np.isinf(predicted).any():
        too_far = tr("This row is too far outside the fitted range to predict.")
        shown, said = box("trouble", too_far), too_far
    else:
        hold, named = analysis.context.hold("prediction"), {"target": target}
        if prepared.logistic and prepared.classes:
            figure = probability_figure(float(found.scores[0]), prepared.classes[1], *look, hold)
            named |= {"label": quoted(prepared.classes[1]), "chance": format_percent(value)}
            said = tr(
                "For this row, the probability that {target} is {label} is {chance}.",
                claim="chance",
                **named,
            )
        else:
            figure = prediction_figure(*prepared.histogram, predicted, target, *look, hold)
            named |= {"value": format_number(value, 4)}
            said = tr("For this row, the fit predicts {target} = {value}.", claim="value", **named)
        if isfinite(low):
            named = {"low": format_number(low, 4), "high": format_number(high, 4), "share": _SHARE}
            ends = tr("Its {share} prediction interval is {low} to {high}.", claim="ends", **named)
            said = sentences(said, ends)
        shown = picture("prediction", figure, said)
    values = {name: given.get(name, seen.typical) for name, seen in model.seen[:_MOST_BOXES]}
    boxes = [_box(name, prepared.seen[name], text) for name, text in values.items()]
    # A scene has no boxes.
    rows = [[truncate(name), text] for name, text in values.items()]
    listed = table([tr("feature"), tr("value")], rows, tr("The row", claim="typed"))
    about = tr("Only the features that the fit keeps matter. Each starts at a typical value.")
    warning = found.warnings.get(0)
    form = layout.side(
        box("typed-row", *boxes),
        box("typed-values", listed),
        tag("p", "warning", warning, role="status") if warning else aside(about),
    )
    footer = waited.block() if waited else aside(_about_intervals(analysis))
    return layout.display(said, [shown, form], footer, arrangement="with-side")


def _box(name: str, seen: Seen, text: str) -> Block:
    if seen.levels:
        options = {level: level or tr("(missing)") for level in seen.levels}
        return controls.select(truncate(name), CELL + name, options, text)
    return controls.labelled(truncate(name), controls.text_box(name, CELL + name, text))


def _many_rows(analysis: Analysis, found: Predictions, waited: Waiting | None) -> Block:
    classes, made = analysis.prepared.value.classes, int(np.isfinite(found.values).sum())
    labels, total = dict(list(found.labels.items())[:3]), len(found.values)
    if classes and analysis.prepared.value.logistic:
        heads = [tr("probability of “{label}”", label=truncate(classes[1])), tr("likelier class")]
    elif classes:
        heads = [tr("prediction"), tr("likelier class")]
    else:
        heads = [tr("prediction"), tr("{share} interval", share=_SHARE)]
    rows: list[list[Child]] = []
    for at, value in enumerate(found.values[:_MOST_ROWS].tolist()):
        low, high = (format_number(edge[at], 4) for edge in (found.low, found.high))
        cells = [format_number(value, 4), tr("{low} to {high}", low=low, high=high)]
        if classes:
            cells[1] = classes[value > 0.5]
        elif not isfinite(found.low[at]):
            cells[1] = ""
        names = [str(found.row_numbers[at]), *(truncate(own[at], 30) for own in labels.values())]
        warning = tag("span", "warning", found.warnings[at]) if at in found.warnings else ""
        rows.append([*names, *(cells if isfinite(value) else ["", ""]), warning])
    said = ntr(
        "The fit predicts {target} for {made:,} of {count} row.",
        "The fit predicts {target} for {made:,} of {count} rows.",
        total,
        target=truncate(analysis.target, 28),
        made=made,
    )
    if count := len(found.warnings):
        said = sentences(
            said, ntr("{count} row has a warning.", "{count} rows have a warning.", count)
        )
    more = tr("The first {count} are shown; the download has them all.", count=_MOST_ROWS)
    read = []
    if analysis.view.predict == "file":
        new = new_table(analysis).value
        read = [*(d.note for d in new_doubts(new, predictor(analysis, False))), *new.remarks]
    header = [tr("row"), *(truncate(name) or tr("name") for name in labels), *heads, tr("warning")]
    listed = box("sheet-of-rows predictions", table(header, rows, tr("Predictions")))
    if waited:
        return layout.display(said, [listed], waited.block())
    about = sentences(more if total > _MOST_ROWS else None, _about_intervals(analysis), *read[:3])
    return layout.display(said, [listed], aside(about))


def _about_intervals(analysis: Analysis) -> str:
    prepared = analysis.prepared.value
    if prepared.logistic:
        return tr("How good shows whether such probabilities come true on held-out rows.")
    if prepared.classes:
        return tr(
            "Squared loss gives a score, which is not a probability. Logistic loss gives one."
        )
    try:
        margin = analysis.held_out.margin
    except InputError as error:
        return sentences(tr("There is no interval, because no error can be measured."), str(error))
    if margin is None:
        return tr("There is no interval, because too few rows can be held out to measure errors.")
    width = tr(
        "The interval is as wide as {share} of the held-out errors.", claim="width", share=_SHARE
    )
    median = tr("With a log target, the prediction is a median rather than a mean.")
    suits = tr("It suits rows like the fitted ones.")
    return sentences(width, suits, median if prepared.log_target else None)
