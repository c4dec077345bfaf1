"""Column subset selection: the few columns that rebuild the rest, with no target."""

from dataclasses import replace

import numpy as np

from explorer.plotting.fitted import column_error_figure, rebuilt_figure
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.solver.penalties import methods
from explorer.text import format_list, format_percent, ntr, sentences, tr, truncate
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, Child, picture, tag
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.rail import titled_choice
from explorer.ui.pages.data.waiting import if_ready


def _subsets(analysis: Analysis) -> jobs.ColumnSubsets:
    untargeted = replace(analysis.recipe.selection, target=None)
    if analysis.view.among == "all" and analysis.target in analysis.loaded.value.numeric:
        untargeted = replace(untargeted, features=(*untargeted.features, analysis.target))
    return analysis.step(tr("Searching…"), jobs.column_subsets, analysis.loaded, untargeted).value


def size_slider(analysis: Analysis) -> Slider:
    most = if_ready(lambda: len(_subsets(analysis).curve.subsets)) or MAX_CURVE_SIZE
    scale = Scale.even(1, max(most, 2), 1, max(most, 2), decimals=0)
    return Slider("k", tr("columns kept, k"), scale, min(analysis.view.k, most))


def rail(analysis: Analysis) -> list[Child]:
    among = {"features": tr("The features"), "all": tr("The target too")}
    return [
        size_slider(analysis).block(),
        titled_choice(tr("Columns"), "among", among, analysis.view.among),
    ]


def display(analysis: Analysis) -> Block:
    found, theme = _subsets(analysis), analysis.context.theme
    curve, style = found.curve, theme.style(methods()["subset"])
    k = min(analysis.view.k, len(curve.subsets))
    subset = curve.subsets[k - 1]
    dropped = np.setdiff1d(np.arange(len(found.names)), subset.columns)
    kept = format_list((truncate(found.names[column]) for column in subset.columns), k)
    shares = {
        "share": format_percent(1 - subset.error / curve.total),
        "bound": format_percent(1 - curve.pca_bound[k - 1] / curve.total),
    }
    said = tr(
        "Keeping {names} rebuilds {share} of these columns; PCA, with as many components, reaches "
        "{bound}.",
        claim="rebuilds",
        names=kept if k <= 4 else ntr("{count} column", "{count} columns", k, claim="size"),
        **shares,
    )
    proof = (
        tr("No other subset does better.")
        if subset.exact
        else tr("This is the best subset that a search found; it is not proved best.")
    )
    listed = tr("The kept columns are {names}.", names=kept) if k > 4 else None
    names, hold = [found.names[column] for column in dropped], analysis.context.hold("rebuilt")
    rebuilt = rebuilt_figure(curve.rebuilt[k - 1, dropped], names, style, theme, hold)
    errors = column_error_figure(curve, k, style, theme)
    alt = tr("How well each dropped column is rebuilt.")
    pictures = [
        picture("column-error", errors, said, click="size", called=tr("Error")),
        picture("rebuilt", rebuilt, alt, called=tr("Columns")),
    ]
    return layout.display(said, pictures, tag("p", "", sentences(listed, proof)))
