"""The How good tab: how well the fit predicts rows that it has not seen."""

import numpy as np

from explorer.data.scores import ClassScores
from explorer.plotting import assessment
from explorer.text import format_number, format_percent, sentences, tr, truncate
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, aside, box, picture, tag
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.mending import warning


def display(analysis: Analysis) -> Block:
    found, prepared = analysis.held_out, analysis.prepared.value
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
            own_units, found.names, analysis.target, *look, analysis.context.hold("predicted")
        )
        misses = np.column_stack([found.points[:, 0], found.points[:, 1] - found.points[:, 0]])
        residuals = assessment.residual_figure(
            misses,
            found.names,
            found.margin,
            analysis.fitted_target,
            *look,
            analysis.context.hold("residuals"),
        )
        pictures = [
            picture("predicted", predicted, tr("Held-out predictions")),
            picture("residuals", residuals, tr("Residuals")),
        ]
    readout = (
        tag("span", "", tr("{name} = {value}", name=name, value=value))
        for name, value in measures(analysis).items()
    )
    return layout.display(
        verdict(analysis),
        pictures,
        box("readout", *readout, data_testid="scores"),
        warning(analysis),
        aside(sentences(procedure(analysis), *found.notes)),
    )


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
            target=target,
            accuracy=format_percent(scores.accuracy),
            majority=format_percent(scores.majority),
        )
    miss = tr(
        "On rows that it has not seen, the fit misses {target} by about {rmse}.",
        target=target,
        rmse=scores.rmse,
    )
    if scores.r2 <= 0:
        return sentences(miss, tr("That is no better than always guessing the mean."))
    return sentences(
        miss,
        tr(
            "Guessing the mean misses by {spread}, so the fit explains {share} of the variance.",
            spread=scores.spread,
            share=format_percent(scores.r2),
        ),
    )


def procedure(analysis: Analysis) -> str:
    """How the rows were held out, and why the score can be trusted as far as it can."""
    splitting, folds = analysis.recipe.splitting, analysis.held_out.folds
    if splitting.group is not None:
        split = tr(
            "Each of {folds} folds, made of whole groups of “{name}”, was predicted from the "
            "others. That column is not a feature.",
            folds=folds,
            name=truncate(splitting.group),
        )
    elif splitting.blocks:
        split = tr(
            "Each of {folds} blocks of consecutive rows was predicted from the others.", folds=folds
        )
    else:
        split = tr("Each of {folds} random folds was predicted from the others.", folds=folds)
    if analysis.is_validated:
        return sentences(split, tr("The strength was chosen afresh without that fold."))
    return sentences(
        split,
        tr(
            "The strength was set by hand: if these data guided it, the score is a little "
            "flattering."
        ),
    )
