"""The programs that reproduce a view's fit."""

from math import inf

import numpy as np

from explorer.data import snippets
from explorer.data.examples import EXAMPLES
from explorer.solver.penalty import Grouped
from explorer.text import InputError, tr
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.view import PASTED

LANGUAGES = {"python": "Python", "scikit-learn": "scikit-learn", "r": "R"}


def program(analysis: Analysis, language: str) -> str:
    """Refuses a library that does not have this fit."""
    if language == "python":
        return snippets.with_explorer(_data(analysis), _arguments(analysis))
    if language == "r":
        return snippets.with_r(_elastic_net(analysis))
    if code := snippets.with_scikit_learn(_data(analysis), _elastic_net(analysis)):
        return code
    raise InputError(tr("scikit-learn’s solver for this fit needs standardized features."))


def needs_fitted_rows(analysis: Analysis, language: str) -> bool:
    """R has no `read_table`, which in turn cannot keep a row, mend one column, or be pasted to."""
    view = analysis.view
    return language == "r" or bool(view.keep or view.blank or view.tidy) or view.file == PASTED


def _data(analysis: Analysis) -> snippets.Code:
    view, given = analysis.view, analysis.view.layout
    if needs_fitted_rows(analysis, "python"):
        return snippets.downloaded_arrays()
    if view.data in EXAMPLES:
        frame = snippets.example_frame(EXAMPLES[view.data].file)
    else:
        options = {name: value for name, value in vars(given).items() if value != ()}
        options["missing"] = list(given.missing) or None
        frame = snippets.file_frame(view.file, options)
    dropped = np.flatnonzero(np.isin(analysis.loaded.value.table.row_numbers, view.drop)).tolist()
    prepared = analysis.prepared.value
    bases = {term.column: term.base for term in prepared.terms if term.level is not None}
    return snippets.arrays(frame, analysis.selection, dropped, bases, bool(prepared.classes))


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
        raise InputError(
            tr(
                "scikit-learn and glmnet have only ridge, the lasso and the elastic net, at a "
                "finite λ."
            )
        )
    if not fit.unique:
        raise InputError(tr("This fit is not unique, so another library may return another one."))
    return snippets.ElasticNet(
        fit.lam * weights[0],
        fit.lam * weights[1],
        prepared.problem.rows,
        len(prepared.names),
        prepared.y_spread,
        prepared.logistic,
        analysis.recipe.standardize,
    )
