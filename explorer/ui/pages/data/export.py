"""The fit as numbers, as files, and as code."""

import numpy as np

from explorer.data import downloads, snippets
from explorer.data.examples import EXAMPLES
from explorer.solver.penalties import methods
from explorer.text import format_number
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, aside, box, notes, results, sentence, table, tag
from explorer.ui.kit.host import File
from explorer.ui.kit.jobs import Keyed
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.strength import what_is_kept

_MOST_ROWS = 200


def file(analysis: Analysis, which: str) -> File:
    prepared = analysis.prepared.value
    if which == "path":
        return File("path.csv", _path_csv(analysis))
    text = downloads.coefficients_csv(analysis.fit, prepared.names, prepared.problem.scale)
    return File("coefficients.csv", text)


def _path_csv(analysis: Analysis) -> str:
    path, names = (
        Keyed(analysis.traced.name, analysis.traced.value.path),
        analysis.prepared.value.names,
    )
    return analysis.step("Writing the path…", downloads.path_csv, path, names).value


def results_and_code(analysis: Analysis) -> Block:
    view, fit, prepared = analysis.view, analysis.fit, analysis.prepared.value
    standard, scale = view.standardize == "on", prepared.problem.scale
    order = np.argsort(-np.abs(fit.coef * scale), kind="stable")[:_MOST_ROWS]
    rows = [
        [prepared.names[c], format_number(fit.coef[c], 6), format_number(fit.coef[c] * scale[c], 4)]
        for c in order
    ]
    rows.insert(0, ["(intercept)", format_number(fit.intercept, 6), ""])
    header = ["feature", "in its own units", "standardized"][: 3 if standard else 2]
    others = snippets.elsewhere(
        view.penalty, fit.lam, prepared.problem.rows, prepared.y_spread, prepared.logistic, standard
    )
    return results(
        sentence(what_is_kept(analysis)),
        box(
            "export",
            box(
                "listing",
                box(
                    "buttons",
                    controls.button("Download the coefficients", "download", "coefficients"),
                    controls.button("Download the path", "download", "path"),
                ),
                table(header, [row[: len(header)] for row in rows], "Coefficients"),
                aside(f"The {_MOST_ROWS} largest are shown.") if len(scale) > _MOST_ROWS else None,
                notes(fit.notes),
            ),
            box(
                "listing",
                _code("Python", _snippet(analysis)),
                *(_code(library, code) for library, code in others.items()),
                aside(
                    "Both stop early by default: tighten tol or thresh to match every digit."
                    if others
                    else "Settings for scikit-learn and glmnet are given for ridge, lasso and "
                    "elastic net, when 0 < λ < ∞."
                ),
            ),
        ),
    )


def _snippet(analysis: Analysis) -> str:
    view, prepared, selection = analysis.view, analysis.prepared.value, analysis.selection
    strength, budget = analysis.strength
    arguments: dict[str, object] = {"method": view.method, "t" if budget else "lam": strength}
    arguments |= {name: getattr(view, name) for name in methods()[view.method].parameters}
    arguments["loss"] = "logistic" if prepared.logistic else None
    arguments["standardize"] = None if view.standardize == "on" else False
    example = EXAMPLES.get(view.data)
    loading = (
        snippets.example(example.file) if example else snippets.reading(view.file, view.options)
    )
    return snippets.python_snippet(
        loading,
        analysis.target,
        prepared.two_class,
        selection.features,
        selection.indicators,
        arguments,
    )


def _code(title: str, code: str) -> Block:
    return box(
        "code",
        box(
            "bar",
            tag("strong", "", title),
            tag("button", "link", "Copy", type="button", data_copy=code),
        ),
        tag(
            "pre",
            "",
            code,
            data_testid=f"code-{title}",
            tabindex=0,
            role="region",
            aria_label=title,
        ),
    )
