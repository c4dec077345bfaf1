"""The programs that reproduce a view's fit."""

from math import inf

import numpy as np

from explorer.data import snippets
from explorer.data.design_matrix import EMPTY_CLASS
from explorer.data.examples import EXAMPLES
from explorer.solver.penalty import Grouped
from explorer.text import InputError, sentences, tr, translate
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.view import PASTED

LANGUAGES = {"python": "Python", "scikit-learn": "scikit-learn", "r": "R"}
_READING = ("separator", "decimal", "header_row", "sheet", "encoding")


def program(analysis: Analysis, language: str) -> str:
    """Refuses a library that does not have this fit."""
    decisions = [translate(doubt.note) for doubt in analysis.doubts]
    if language == "python":
        return snippets.with_explorer(_data(analysis).noting(decisions), _arguments(analysis))
    if language == "r":
        return snippets.with_r(_elastic_net(analysis), decisions)
    data = snippets.downloaded_arrays().noting(decisions)
    if code := snippets.with_scikit_learn(data, _elastic_net(analysis)):
        return code
    raise InputError(tr("scikit-learn’s solver for this fit needs standardized features."))


def needs_fitted_rows(analysis: Analysis, language: str) -> bool:
    """Only our own code has `read_table`, which takes no answers, single rows or pasted cells."""
    view, table = analysis.view, analysis.loaded.value.table
    changed = {d.key.partition(":")[0] for d in table.doubts if d.reading != d.usual}
    answered = changed - {"kind", "label"}
    return language != "python" or bool(view.keep or view.blank or answered or view.file == PASTED)


def _data(analysis: Analysis) -> snippets.Code:
    view, loaded, prepared = analysis.view, analysis.loaded.value, analysis.prepared.value
    if needs_fitted_rows(analysis, "python"):
        return snippets.downloaded_arrays()
    example, options = EXAMPLES.get(view.data), {n: getattr(view.layout, n) for n in _READING}
    options["missing"] = list(view.missing) or None
    frame = snippets.frame(example.file if example else view.file, bool(example), options)
    dropped = np.flatnonzero(np.isin(loaded.table.row_numbers, view.drop)).tolist()
    features = [term.column for term in prepared.terms if term.level is None]
    indicators: dict[str, tuple[str, str | float | None]] = {}
    for name, term in zip(prepared.names, prepared.terms, strict=True):
        if (level := term.level) is not None:
            was_number = level and term.column in loaded.converted
            indicators[name] = term.column, float(level) if was_number else level or None
    classes = len({*(prepared.classes or ())} - {EMPTY_CLASS})
    selection = analysis.recipe.selection
    return snippets.arrays(frame, selection, dropped, features, indicators, classes)


def _arguments(analysis: Analysis) -> dict[str, object]:
    strength, budget = analysis.strength
    return {
        "method": analysis.view.method,
        "t" if budget else "lam": strength,
        **analysis.method_settings,
        "groups": list(analysis.groups) if isinstance(analysis.view.penalty, Grouped) else None,
        "loss": None if analysis.loss.quadratic else analysis.loss.name,
        "standardize": None if analysis.recipe.standardize else False,
    }


def _elastic_net(analysis: Analysis) -> snippets.ElasticNet:
    fit, prepared = analysis.fit, analysis.prepared.value
    unpenalized = fit.lam == 0 and len(analysis.kept) == len(prepared.names)
    weights = (0.0, 0.0) if unpenalized else analysis.view.penalty.elastic_net_weights
    if weights is None or fit.lam is None or fit.lam == inf:
        cause = tr("scikit-learn and glmnet have only ridge, the lasso and the elastic net.")
        raise InputError(sentences(cause, tr("They need a finite λ.")))
    if not fit.unique:
        raise InputError(tr("This fit is not unique, so another library may return another one."))
    l1, l2 = (fit.lam * weight for weight in weights)
    fitted = l1, l2, prepared.problem.rows, prepared.y_spread, prepared.logistic
    return snippets.ElasticNet(*fitted, len(prepared.names), analysis.recipe.standardize)
