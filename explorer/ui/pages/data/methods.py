"""Every method on the same data, side by side."""

from dataclasses import dataclass

import numpy as np

from explorer.plotting.theme import Style
from explorer.solver.fitting.model import Fit
from explorer.solver.penalties import methods
from explorer.text import InputError, format_number
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import (
    Block,
    Child,
    aside,
    box,
    progress,
    results,
    sentence,
    table,
    tag,
    waiting,
)
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis, Waiting

_MOST_ROWS = 40


@dataclass(frozen=True)
class Entry:
    style: Style
    fit: Fit
    error: float
    se: float


def all_methods(analysis: Analysis) -> Block:
    prepared, view = analysis.prepared.value, analysis.view
    names = [
        name
        for name in methods()
        if not prepared.logistic or view.penalty_of(name).elastic_net_weights or name == "ols"
    ]
    entries, absent, waits = [], [], 0
    for name in names:
        try:
            entries.append(_entry(analysis, name))
        except Waiting:
            waits += 1
        except InputError as error:
            absent.append(f"{methods()[name].label} is left out. {error}")
    doing = "Cross-validating every method…", 1 - waits / len(names)
    if waits and not entries:
        return waiting(*doing)
    if not entries:
        raise InputError(absent[0])

    def row(title: str, cells: list[Child]) -> list[Child]:
        return [title, *cells]

    scale = prepared.problem.scale
    coefs = np.array([entry.fit.coef * scale for entry in entries])
    shown_rows = np.argsort(-np.abs(coefs).sum(axis=0), kind="stable")[:_MOST_ROWS]
    rows = [
        row(
            "held-out error",
            [
                tag("strong", "", f"{format_number(e.error, 4)} ± {format_number(e.se, 2)}")
                for e in entries
            ],
        ),
        row(
            "features kept",
            [tag("strong", "", f"{np.count_nonzero(e.fit.coef):,}") for e in entries],
        ),
        row("λ", ["none" if e.fit.lam is None else format_number(e.fit.lam) for e in entries]),
        row("proved optimal", ["yes" if e.fit.exact else "no: best found" for e in entries]),
        *(
            row(
                prepared.names[c],
                [format_number(v) if v else tag("span", "zero", "0") for v in coefs[:, c]],
            )
            for c in shown_rows
        ),
    ]
    best = min(entries, key=lambda entry: entry.error)
    close = sum(entry.error <= best.error + best.se for entry in entries) - 1
    said = (
        f"{best.style.label} has the least held-out error, {format_number(best.error, 4)}; "
        f"{close or 'none'} of the others {'is' if close < 2 else 'are'} within its standard error."
    )
    note = f"The rows below the first four are {analysis.units}s"
    note += f", the {_MOST_ROWS} largest. " if len(scale) > _MOST_ROWS else ". "
    if view.compare == "best":
        note += "Each method is tuned on the same folds that score it, which flatters it a little."
    if any(entry.fit.lam == 0 and entry.fit.t for entry in entries):
        note += " Where λ is 0, no penalty beat OLS on these folds."
    options = {"best": "Each at its best", "lam": "All at this λ"}
    return results(
        box("bar", controls.choice("Compare", "compare", options, view.compare), sentence(said)),
        table(["", *(controls.keyed(entry.style) for entry in entries)], rows, "All methods"),
        progress(*doing) if waits else aside(" ".join([note, *absent])),
    )


def _entry(analysis: Analysis, name: str) -> Entry:
    view = analysis.view
    style, traced = (
        view.style_of(name, analysis.context.theme),
        analysis.trace(view.penalty_of(name)),
    )
    cv, grid = traced.value.cv, traced.value.grid
    if isinstance(cv, str):
        raise InputError(cv)
    if view.compare == "best" or len(grid.values) == 1:
        fit = analysis.fit_of(traced, float(grid.values[cv.best]), grid.budget)
        return Entry(style, fit, cv.mean[cv.best], cv.se[cv.best])
    if analysis.fit.lam is None:
        raise InputError("No λ gives the current fit: hold λ to compare at it.")
    return Entry(
        style, *analysis.step("", jobs.scored, analysis.prepared, traced, analysis.fit.lam).value
    )
