"""The How good tab: how well the fit predicts rows that it has not seen."""

import numpy as np

from explorer.data.scores import ClassScores
from explorer.plotting import assessment
from explorer.text import format_number, format_percent, quoted, sentences, tr, truncate
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, aside, box, picture, tag
from explorer.ui.pages.data import decisions
from explorer.ui.pages.data.analysis import Analysis


def display(analysis: Analysis) -> Block:
    found, prepared, hold = analysis.held_out, analysis.prepared.value, analysis.context.hold
    look, scores = (analysis.style, analysis.context.theme), found.scores
    if isinstance(scores, ClassScores):
        assert prepared.classes is not None
        calibration = assessment.calibration_figure(scores.calibration, prepared.classes[1], *look)
        pictures = [
            picture("roc", assessment.roc_figure(scores.roc.curve, *look), tr("The ROC curve"))
            if scores.roc
            else box("trouble", tr("No fold has both classes, so there is no ROC curve or AUC.")),
            picture("calibration", calibration, tr("Calibration")),
        ]
    else:
        own_units = np.exp(found.points) if prepared.log_target else found.points
        predicted = assessment.predicted_figure(
            own_units, found.names, analysis.target, *look, hold("predicted")
        )
        misses = np.column_stack([found.points[:, 0], found.points[:, 1] - found.points[:, 0]])
        residuals = assessment.residual_figure(
            misses, found.names, found.margin, analysis.fitted_target, *look, hold("residuals")
        )
        pictures = [
            picture("predicted", predicted, tr("Held-out predictions"), called=tr("Predictions")),
            picture("residuals", residuals, tr("Residuals")),
        ]
    measured = measures(analysis).items()
    values = (tr("{name} = {value}", claim="score", name=n, value=v) for n, v in measured)
    readout = box("readout", *(tag("span", "", each) for each in values), data_testid="scores")
    about = sentences(procedure(analysis), *found.notes, decisions.filled(analysis))
    reminder = decisions.reminder(analysis) if analysis.doubts else None
    return layout.display(verdict(analysis), pictures, readout, aside(about, " ", reminder))


def measures(analysis: Analysis) -> dict[str, str]:
    scores = analysis.held_out.scores
    if isinstance(scores, ClassScores):
        auc = {"AUC": f"{scores.roc.auc:.3f}"} if scores.roc else {}
        return {tr("accuracy"): f"{scores.accuracy:.1%}", **auc}
    return {"RMSE": format_number(scores.rmse, 4), "R²": format_number(round(scores.r2, 3))}


def verdict(analysis: Analysis) -> str:
    scores, target = analysis.held_out.scores, truncate(analysis.target, 28)
    if isinstance(scores, ClassScores):
        return tr(
            "On rows that it has not seen, the fit gets {target} right {accuracy} of the time. "
            "Always naming the commoner class gets {majority}.",
            claim="accuracy",
            target=target,
            accuracy=format_percent(scores.accuracy),
            majority=format_percent(scores.majority),
        )
    named = {"target": target, "rmse": scores.rmse}
    miss = tr(
        "On rows that it has not seen, the fit misses {target} by about {rmse}.",
        claim="rmse",
        **named,
    )
    if scores.persists:
        naive = tr("Repeating the last known value misses by {spread}.", spread=scores.spread)
        return sentences(miss, naive, tr("R² compares the fit with that."))
    if scores.r2 <= 0:
        poor = tr("That is no better than always guessing the mean.", claim="no_better")
        return sentences(miss, poor)
    better = tr(
        "Guessing the mean misses by {spread}, so the fit explains {share} of the variance.",
        claim="spread",
        spread=scores.spread,
        share=format_percent(scores.r2),
    )
    return sentences(miss, better)


def procedure(analysis: Analysis) -> str:
    """How the rows were held out, and why the score can be trusted as far as it can."""
    splitting, folds = analysis.recipe.splitting, analysis.held_out.folds
    split = tr("Each of {n} random folds was predicted from the others.", claim="folds", n=folds)
    if splitting.forecast:
        split = tr("The last {n} blocks were predicted from earlier rows.", claim="folds", n=folds)
    elif splitting.blocks:
        split = tr("Each of {n} blocks was predicted from the others.", claim="folds", n=folds)
    elif splitting.group is not None:
        whole = tr("Whole groups of {name} shared a fold.", name=quoted(splitting.group))
        split = sentences(split, whole, tr("That column is not a feature."))
    split = sentences(split, tr("Copies of a row shared a fold.") if splitting.copies else None)
    if analysis.is_validated:
        return sentences(split, tr("The strength was chosen afresh each time."))
    flatters = tr("If these data guided it, the score is a little flattering.")
    return sentences(split, tr("The strength was set by hand."), flatters)
