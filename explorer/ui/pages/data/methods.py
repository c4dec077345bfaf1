"""The All methods tab: every method on the same data, side by side."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting.theme import Style
from explorer.solver.fitting.model import Fit
from explorer.solver.penalties import methods
from explorer.solver.progress import Progress
from explorer.text import InputError, format_number, ntr, sentences, tr, truncate
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, box, table, tag
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.rail import titled_choice
from explorer.ui.pages.data.waiting import Waiting

_MOST_ROWS = 40
_DOING = tr("Cross-validating every method…")


@dataclass(frozen=True)
class Entry:
    style: Style
    fit: Fit
    loss: float
    se: float


def rail(analysis: Analysis) -> list[Child]:
    options = {"best": tr("Each at its best"), "lam": tr("All at this λ")}
    which = {"classic": tr("The classic ones"), "all": tr("All")}
    return [
        titled_choice(tr("Compare"), "compare", options, analysis.view.compare),
        titled_choice(tr("Methods"), "methods", which, analysis.view.methods),
    ]


def display(analysis: Analysis) -> Block:
    prepared, lam = analysis.prepared.value, _common_lam(analysis)
    view = analysis.view
    shown = (
        n for n, k in methods().items() if k.classic or n == view.method or view.methods == "all"
    )
    names = [name for name in shown if analysis.takes_loss(name)]
    ready, absent, waits = {}, [], {}
    # The searches take longest, so the others go first.
    for name in sorted(names, key=lambda name: not view.penalty_of(name).convex):
        try:
            ready[name] = _entry(analysis, name, lam)
        except Waiting as waited:
            waits[name] = waited
        except InputError as error:
            absent.append(
                sentences(tr("{method} is left out.", method=methods()[name].label), str(error))
            )
    entries = [ready[name] for name in names if name in ready]
    pending = _together(waits, len(names)) if waits else None
    if pending and not entries:
        raise pending
    if not entries:
        raise InputError(absent[0])

    best = min(entries, key=lambda entry: entry.loss)
    close = sum(entry.loss <= best.loss + best.se for entry in entries) - 1
    said = sentences(
        tr("{method} has the least cross-validated error.", claim="best", method=best.style.label),
        ntr(
            "{count} of the others is within its standard error.",
            "{count} of the others are within its standard error.",
            close,
            claim="near",
        )
        if close
        else tr("None of the others is within its standard error.", claim="none_near"),
    )
    if pending:
        said = tr("So far, {method} has the least cross-validated error.", method=best.style.label)
    notes = [
        tr("The coefficients are standardized.") if analysis.recipe.standardize else None,
        tr("The {count} largest are shown.", claim="largest", count=_MOST_ROWS)
        if len(prepared.names) > _MOST_ROWS
        else None,
    ]
    if lam is None:
        notes.append(
            tr(
                "Each method is tuned on the folds that score it, which flatters it; How good does "
                "not."
            )
        )
        if any(entry.fit.lam == 0 and entry.fit.t for entry in entries):
            notes.append(tr("Where λ is 0, no penalty helped on these folds."))
    return layout.display(
        said,
        [box("sheet-of-rows", _table(analysis, entries))],
        pending.block() if pending else aside(sentences(*notes, *absent)),
    )


def _together(waits: dict[str, Waiting], total: int) -> Waiting:
    """All the methods as one piece of work, which names the one that is furthest on."""
    name, first = max(waits.items(), key=lambda each: each[1].how_far.done)
    done = 1 - sum(1 - waited.how_far.done for waited in waits.values()) / total
    part = methods()[name].label
    if first.how_far.part:
        part = tr("{method}, {part}", method=methods()[name].label, part=first.how_far.part)
    return Waiting(_DOING, Progress(done, part), first.stopped)


def _common_lam(analysis: Analysis) -> float | None:
    """None if each method is at its best."""
    view = analysis.view
    if view.compare == "best" or view.lam is not None:
        return None if view.compare == "best" else view.lam
    if analysis.fit.lam is None:
        raise InputError(tr("No λ gives the current fit. Set λ, to compare the methods at it."))
    return analysis.fit.lam


def _entry(analysis: Analysis, name: str, lam: float | None) -> Entry:
    view, penalty = analysis.view, analysis.view.penalty_of(name)
    style, traced = view.style_of(name, analysis.context.theme), analysis.trace(penalty)
    if not penalty.penalizes:
        style = replace(style, label=analysis.loss_words.unpenalized)
    cv, grid = traced.value.cv, traced.value.grid
    if isinstance(cv, str):
        raise InputError(cv)
    if lam is None or not penalty.penalizes:
        fit = analysis.fit_of(traced, float(grid.values[cv.best]), grid.budget).value
        return Entry(style, fit, cv.mean[cv.best], cv.se[cv.best])
    return Entry(style, *analysis.step(_DOING, jobs.scored, analysis.prepared, traced, lam).value)


def _table(analysis: Analysis, entries: list[Entry]) -> Block:
    prepared = analysis.prepared.value
    coefs = np.array([entry.fit.coef * prepared.problem.scale for entry in entries])
    loss, se = np.array([(entry.loss, entry.se) for entry in entries]).T
    if analysis.loss.quadratic:
        # By the delta method, √loss has the standard error se / (2·√loss).
        loss = np.sqrt(loss)
        se = np.divide(se, 2 * loss, out=np.zeros_like(se), where=loss > 0)
    rows: list[list[Child]] = [
        [
            analysis.loss_words.score,
            *(tag("strong", "", format_number(each, 4)) for each in loss),
        ],
        [tr("its standard error"), *(format_number(each, 2) for each in se)],
        [tr("features kept"), *(f"{np.count_nonzero(e.fit.coef):,}" for e in entries)],
        ["λ", *(tr("none") if e.fit.lam is None else format_number(e.fit.lam) for e in entries)],
        [tr("proved optimal"), *(tr("yes") if e.fit.exact else tr("no") for e in entries)],
    ]
    for c in np.argsort(-np.abs(coefs).sum(axis=0), kind="stable")[:_MOST_ROWS]:
        values = (format_number(v) if v else tag("span", "zero", "0") for v in coefs[:, c])
        rows.append([truncate(prepared.names[c], 28), *values])
    header: list[Child] = [tr("method"), *(controls.keyed(entry.style) for entry in entries)]
    return box("methods", table(header, rows, tr("All methods", claim="methods")))
