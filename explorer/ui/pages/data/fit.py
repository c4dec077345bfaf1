"""The Fit tab: the coefficients' paths, beside the held-out error that chooses among them."""

from explorer.plotting.paths import validation_figure
from explorer.text import InputError, sentences, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, Child, aside, box, picture
from explorer.ui.pages.data import decisions
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.stability import shaky_features
from explorer.ui.pages.data.strength import (
    along,
    hold_along,
    path_picture,
    sketch_picture,
    what_is_kept,
)
from explorer.ui.pages.data.waiting import Waiting, if_ready, unseen_progress

# Up to this many cells, a fit is resampled unasked, to warn in the headline if it is shaky.
_SMALL = 20_000


def display(analysis: Analysis) -> Block:
    sketch = analysis.sketch(analysis.view.penalty)
    try:
        said, checking = what_is_kept(analysis), None
    except Waiting as waited:
        # Once there is a validation, the last pictures stay up while the strength moves.
        traced = if_ready(lambda: analysis.traced)
        if sketch is None or traced is not None:
            raise
        pictures = [sketch_picture(analysis, sketch.value), box("awaited", waited.block())]
        return layout.display(
            tr("This is the path. Cross-validation will choose a point on it."), pictures
        )
    try:
        if _is_worth_resampling(analysis) and shaky_features(analysis):
            said = sentences(said, tr("That selection is shaky: see How sure."))
    except Waiting as doing:
        checking = unseen_progress(doing)
    except InputError:
        # The tab that is about resampling gives the reason.
        pass
    return layout.display(
        said, [path_picture(analysis), _validation(analysis)], *remarks(analysis), checking
    )


def _is_worth_resampling(analysis: Analysis) -> bool:
    prepared, context = analysis.prepared.value, analysis.context
    features = len(prepared.names)
    small = prepared.problem.rows * features <= _SMALL and features <= 40
    selects = 0 < len(analysis.kept) < features
    return small and selects and analysis.view.penalty.convex and not context.moving


def _validation(analysis: Analysis) -> Block:
    cv, prepared = analysis.traced.value.cv, analysis.prepared.value
    if isinstance(cv, str):
        return box("trouble", cv)
    loss = analysis.loss_words.held_out
    figure = validation_figure(
        along(analysis),
        cv,
        analysis.style,
        loss,
        analysis.context.theme,
        hold_along(analysis, "validation"),
    )
    alt = tr(
        "Cross-validation with {folds} folds. The least {loss} is {least}.",
        claim="least",
        folds=prepared.folds.count,
        loss=loss,
        least=float(cv.mean[cv.best]),
    )
    return picture("validation", figure, alt, click="path", called=tr("Held-out error"))


def fit_notes(analysis: Analysis) -> tuple[str, ...]:
    cv = analysis.traced.value.cv
    return (*analysis.fit.notes, *(() if isinstance(cv, str) else cv.notes))


def _advice(analysis: Analysis) -> str | None:
    """The one thing most likely to mend a poor fit, if any stands out."""
    prepared, traced = analysis.prepared.value, analysis.traced.value
    if analysis.lacks_groups:
        return tr("No columns are grouped yet, so this is the lasso. See “Group the columns”.")
    if prepared.skewed:
        return tr("The target has a long tail of large values, so a log target may fit better.")
    if analysis.kept or isinstance(traced.cv, str) or not analysis.is_validated:
        return None
    if traced.path.coefs[traced.cv.best].any():
        return tr("The error varies much from fold to fold. At its least, some features are kept.")
    return None


def remarks(analysis: Analysis) -> list[Child]:
    """The solver's notes, and the way to those on the table."""
    said = sentences(_advice(analysis), *fit_notes(analysis))
    said = said or tr("Press or drag on a figure to set the strength.")
    return [aside(sentences(said, decisions.filled(analysis)), " ", decisions.reminder(analysis))]
