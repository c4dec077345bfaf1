"""Column subset selection: the few columns that rebuild the rest, with no target."""

from dataclasses import replace

import numpy as np

from explorer.plotting.fitted import column_error_figure, rebuilt_figure
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.solver.penalties import methods
from explorer.text import InputError, format_list, format_percent
from explorer.ui.kit.blocks import Block, aside, box, picture, results, sentence
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis, Waiting


def _subsets(analysis: Analysis) -> jobs.ColumnSubsets:
    untargeted = replace(analysis.selection, target=None)
    if analysis.view.among == "all" and analysis.target in analysis.loaded.value.choices.features:
        untargeted = replace(untargeted, features=(*untargeted.features, analysis.target))
    return analysis.step("Searching…", jobs.column_subsets, analysis.loaded, untargeted).value


def size_slider(analysis: Analysis) -> Slider:
    try:
        most = len(_subsets(analysis).curve.subsets)
    except (Waiting, InputError):
        most = MAX_CURVE_SIZE
    scale = Scale.even(1, max(most, 2), 1, max(most, 2), decimals=0)
    return Slider("k", "columns kept, k", scale, min(analysis.view.k, most))


def column_subsets(analysis: Analysis) -> Block:
    found, theme = _subsets(analysis), analysis.context.theme
    curve, style = found.curve, theme.style(methods()["subset"])
    k = min(analysis.view.k, len(curve.subsets))
    subset = curve.subsets[k - 1]
    dropped = np.setdiff1d(np.arange(len(found.names)), subset.columns)
    said = (
        f"Keeping {format_list((found.names[column] for column in subset.columns), 8)} rebuilds "
        f"{format_percent(1 - subset.error / curve.total)} of these columns; PCA, with as many "
        f"components, reaches {format_percent(1 - curve.pca_bound[k - 1] / curve.total)}."
    )
    proof = (
        "Every subset was tried." if subset.exact else "This is the best found, not proved best."
    )
    rebuilt = rebuilt_figure(
        curve.rebuilt[k - 1, dropped], [found.names[c] for c in dropped], style, theme
    )
    return results(
        box(
            "stage",
            picture(
                "column-error", column_error_figure(curve, k, style, theme), said, click="size"
            ),
            picture("rebuilt", rebuilt, "How well each dropped column is rebuilt."),
        ),
        box(
            "caption",
            sentence(said),
            aside(f"Unlike best subset, this predicts no target. {proof}"),
        ),
    )
