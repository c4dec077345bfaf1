"""The Report tab: the fit as numbers, as files, and as code."""

import numpy as np

from explorer.data import downloads
from explorer.data.snippets import FITTED_ROWS
from explorer.text import InputError, format_number, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, box, table, tag
from explorer.ui.kit.host import File
from explorer.ui.kit.jobs import Keyed
from explorer.ui.pages.data import jobs, predictions
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.fit import fit_notes
from explorer.ui.pages.data.programs import LANGUAGES, needs_fitted_rows, program
from explorer.ui.pages.data.report import report
from explorer.ui.pages.data.strength import what_is_kept

_MOST_ROWS = 200


def file(analysis: Analysis, which: str) -> File:
    prepared, source, doing = analysis.prepared.value, analysis.provenance, tr("Writing the file…")
    if which == "report":
        return File("report.html", report(analysis))
    if which == "predictions":
        return File("predictions.csv", predictions.as_csv(analysis))
    if which == "rows":
        inputs = (analysis.loaded, analysis.recipe, analysis.fitted_target)
        return File(FITTED_ROWS, analysis.step(doing, jobs.fitted_rows, *inputs).value)
    if which == "path":
        path = Keyed(analysis.traced.name, analysis.traced.value.path)
        given = (path, prepared.names, source)
        return File("path.csv", analysis.step(doing, downloads.path_csv, *given).value)
    text = downloads.coefficients_csv(analysis.fit, prepared.names, prepared.problem.scale, source)
    return File("coefficients.csv", text)


def rail(analysis: Analysis) -> list[Child]:
    files = {
        "coefficients": tr("Download the coefficients"),
        "path": tr("Download the path"),
        "rows": tr("Download the fitted rows"),
    }
    whole = controls.button(tr("Download the report"), "download", "report", "primary")
    parts = (controls.button(label, "download", name) for name, label in files.items())
    return [whole, box("downloads", *parts)]


def display(analysis: Analysis) -> Block:
    fit, prepared = analysis.fit, analysis.prepared.value
    scale, width = prepared.problem.scale, 3 if analysis.recipe.standardize else 2
    order = np.argsort(-np.abs(fit.coef * scale), kind="stable")[:_MOST_ROWS]
    rows = [[tr("(intercept)"), format_number(fit.intercept, 6), ""]] + [
        [prepared.names[c], format_number(fit.coef[c], 6), format_number(fit.coef[c] * scale[c], 4)]
        for c in order
    ]
    header = [tr("feature"), tr("in its own units"), tr("standardized")]
    label = tr("Coefficients", claim="coefs")
    listing = table(header[:width], [row[:width] for row in rows], label)
    more = tr("The {count} largest are shown.", claim="largest", count=_MOST_ROWS)
    about = sentences(more if len(scale) > _MOST_ROWS else None, *fit_notes(analysis))
    waited = analysis.check_under_way()
    return layout.display(
        what_is_kept(analysis),
        [box("sheet-of-rows", listing), _code(analysis)],
        waited.block() if waited else aside(about),
        arrangement="export",
    )


def _code(analysis: Analysis) -> Block:
    language = analysis.view.code
    choice = controls.choice(tr("Language"), "code", LANGUAGES, language)
    try:
        code = program(analysis, language)
    except InputError as error:
        return box("code", box("bar", choice), box("trouble", str(error)))
    needs = tr("It reads {file}, which “Download the fitted rows” saves.", file=FITTED_ROWS)
    return box(
        "code",
        box("bar", choice, tag("button", "", tr("Copy"), type="button", data_copy=code)),
        tag("pre", "", code, data_testid="code", tabindex=0, role="region", aria_label=tr("Code")),
        aside(needs) if needs_fitted_rows(analysis, language) else None,
    )
