"""The How sure tab: whether the same features and coefficients come back from resampled rows."""

import numpy as np

from explorer.plotting.assessment import frequency_figure, ranges_figure
from explorer.solver.arrays import Index
from explorer.text import format_number, quoted, sentences, tr, truncate
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, aside, picture
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.strength import first_few

_MOST_BARS = 14
# How many shaky features the headline names, and how many stand-ins the page does.
_NAMED, _PAIRS = 3, 2
# A kept feature is in doubt if resamples drop it more often than this.
_OVERTURNED = 1 / 4
# Noise decides between features this correlated, and resamples share the table's noise.
_NEAR_COPY = 0.99


def display(analysis: Analysis) -> Block:
    found, prepared = analysis.resampled, analysis.prepared.value
    look, coef = (analysis.style, analysis.context.theme), analysis.fit.coef
    shown = by_frequency(analysis, _MOST_BARS)
    names = [prepared.names[column] for column in shown]
    title = tr("How often each feature is kept")
    if len(shown) < len(coef):
        counts = {"shown": len(shown), "features": len(coef)}
        title = tr("{shown} of the {features:,} features", claim="bars", **counts)
    bars = frequency_figure(found.frequency[shown], coef[shown] != 0, names, title, *look)
    scale, hold = prepared.problem.scale, analysis.context.hold("ranges")
    middle, low, high = ((values * scale)[shown] for values in (coef, found.low, found.high))
    ranges = ranges_figure(middle, low, high, names, analysis.units, *look, hold)
    said = verdict(analysis)
    pictures = [
        picture("frequency", bars, said, called=tr("How often")),
        picture("ranges", ranges, tr("The coefficients’ ranges"), called=tr("Ranges")),
    ]
    about = sentences(*stand_ins(analysis)[:_PAIRS], *found.notes, procedure(analysis))
    return layout.display(said, pictures, aside(about))


def by_frequency(analysis: Analysis, most: int) -> Index:
    """In order of how often they are kept: those named in words, the fit's, and then others."""
    size = np.abs(analysis.fit.coef * analysis.prepared.value.spreads)
    order = np.lexsort([-size, -analysis.resampled.frequency])
    named = shaky_features(analysis)[: _NAMED + 1]
    named += [column for pair in analysis.resampled.stand_ins[:_PAIRS] for column in pair[:2]]
    first = np.lexsort([size[order] == 0, ~np.isin(order, named)])[:most]
    return order[np.sort(first)]


def shaky_features(analysis: Analysis) -> list[int]:
    """Kept features that are often dropped or have a near copy, then dropped ones usually kept."""
    frequency, kept = analysis.resampled.frequency, analysis.fit.coef != 0
    overturned = np.where(kept, 1 - frequency, frequency)
    doubtful = np.flatnonzero(overturned > np.where(kept, _OVERTURNED, 0.5)).tolist()
    doubtful += [each for each, _, r in analysis.resampled.stand_ins if abs(r) >= _NEAR_COPY]
    return sorted({*doubtful}, key=lambda column: (not kept[column], -overturned[column]))


def verdict(analysis: Analysis) -> str:
    found, names, kept = analysis.resampled, analysis.prepared.value.names, analysis.kept
    if (found.frequency == 1).all():
        steady = int((np.sign(found.low) == np.sign(found.high)).sum())
        return tr(
            "This fit keeps every feature in every resample. The sign is steady for {steady:,} of "
            "the {features:,}.",
            claim="steady",
            steady=steady,
            features=len(names),
        )
    same = tr(
        "Exactly this set came back in {same} of {count} resamples.",
        claim="same",
        same=found.same_set,
        count=found.count,
    )
    if shaky := shaky_features(analysis):
        listed = first_few([truncate(names[column]) for column in shaky], _NAMED)
        doubt = tr("The selection is shaky: {names} could go either way.", names=listed)
        return sentences(doubt, same)
    if not kept:
        return sentences(
            tr("The fit keeps no feature, and no feature is kept by most resamples."), same
        )
    least = round(float(found.frequency[kept].min()) * found.count)
    if least == found.count:
        return sentences(tr("Each kept feature came back in every resample.", claim="always"), same)
    often = tr("Each kept feature came back in at least {n} resamples.", claim="often", n=least)
    return sentences(often, same)


def stand_ins(analysis: Analysis) -> list[str]:
    names = analysis.prepared.value.names
    return [
        tr(
            "“{kept}” may stand in for “{dropped}”, which was dropped: their correlation is {r}.",
            claim="twin",
            kept=truncate(names[kept], 28),
            dropped=truncate(names[dropped], 28),
            r=format_number(correlation),
        )
        for kept, dropped, correlation in analysis.resampled.stand_ins
    ]


def procedure(analysis: Analysis) -> str:
    count, group = analysis.resampled.count, analysis.recipe.splitting.group
    drawn = tr("The rows were resampled {n} times at this strength.", claim="drawn", n=count)
    if group is not None:
        drawn = sentences(drawn, tr("Whole groups of {name} were drawn.", name=quoted(group)))
    return sentences(drawn, tr("The ranges describe the method, and are not confidence intervals."))
