"""Every subset's RSS against its size, with forward stepwise selection, Cp and BIC."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from explorer.data.examples import EXAMPLES
from explorer.plotting.selection import criterion_figure, subsets_figure
from explorer.solver.penalties import methods
from explorer.solver.studies.selection import AllSubsets
from explorer.text import format_list, format_number, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, aside, numbers, picture
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.examples import example_arrays

_DATA = {name: EXAMPLES[name].label for name in ("prostate", "diabetes")}


@cache
def _subsets(data: str) -> AllSubsets:
    return AllSubsets.of(*example_arrays(data)[:2])


@dataclass(frozen=True)
class SubsetsView(View):
    data: str = setting("prostate", Choice(tuple(_DATA)))
    k: int = setting(3, Number(0, 10, whole=True))

    @property
    def features(self) -> int:
        return len(example_arrays(self.data)[2])

    @property
    def size(self) -> int:
        return min(self.k, self.features)


class Subsets(Page[SubsetsView]):
    title = tr("All subsets")
    view = SubsetsView

    def sliders(self, view: SubsetsView, context: Context) -> dict[str, Slider]:
        scale = Scale.even(0, view.features, decimals=0)
        return by_name(Slider("k", tr("features kept, k"), scale, view.size))

    def act(self, view: SubsetsView, action: Action, context: Context) -> SubsetsView:
        if action.name == "along" and action.point:
            return replace(view, k=round(min(max(action.point[0], 0), view.features)))
        return super().act(view, action, context)

    def facts(self, view: SubsetsView) -> dict[str, float]:
        bic = _subsets(view.data).bic
        return {"bic": bic[view.size], "bic_over_least": bic[view.size] - bic.min()}

    def draw(self, view: SubsetsView, context: Context) -> Block:
        theme, subsets, k = context.theme, _subsets(view.data), view.size
        style = theme.style(methods()["subset"])
        said = tr(
            "RSS always favours more features, so Cp and BIC charge for each one, and choose how "
            "many to keep.",
            claim="rss_cannot_choose",
        )
        pictures = [
            picture(
                "subsets",
                subsets_figure(subsets, k, style, theme),
                said,
                click="along",
                called=tr("RSS"),
            )
        ]
        for name, label, scores in (("cp", "Cp", subsets.cp), ("bic", "BIC", subsets.bic)):
            alt = tr(
                "{criterion} is {score} here, and lowest at k = {k}.",
                claim="criterion",
                criterion=label,
                score=scores[k],
                k=int(scores.argmin()),
            )
            pictures.append(
                picture(name, criterion_figure(label, scores, k, style, theme), alt, click="along")
            )
        return layout.body(
            layout.display(
                said,
                pictures,
                _numbers(view),
                aside(_about_stepwise(subsets)),
                arrangement="beside-two",
            ),
            layout.rail(
                controls.choice(tr("Data"), "data", _DATA, view.data),
                *self.slider_blocks(view, context).values(),
                note=prose(
                    tr(
                        "Each dot is one [subset](subset) of the features, at its [RSS](rss). [Cp "
                        "and BIC](criterion) score the best of each size. [Forward "
                        "stepwise](stepwise) tries far fewer subsets."
                    )
                ),
            ),
            style.colour,
        )


def _numbers(view: SubsetsView) -> Block:
    subsets, names = _subsets(view.data), example_arrays(view.data)[2]
    best = subsets.best[view.size]
    kept = [name for name, used in zip(names, subsets.support[best], strict=True) if used]
    words = {"rss": format_number(subsets.rss[best], 4), "features": format_list(kept, 10)}
    if len(kept) == len(names):
        found = tr(
            "all {count} features, which is OLS (RSS {rss})",
            claim="all_features",
            count=len(kept),
            **words,
        )
    elif kept:
        found = tr("best subset: {features} (RSS {rss})", claim="best_subset", **words)
    else:
        found = tr("no feature (RSS {rss})", claim="no_feature", **words)
    cp, bic = int(subsets.cp.argmin()), int(subsets.bic.argmin())
    return numbers(
        found,
        tr("Cp chooses k = {cp}, BIC k = {bic}", claim="criteria", cp=cp, bic=bic),
    )


def _about_stepwise(subsets: AllSubsets) -> str:
    missed = np.flatnonzero(subsets.best != subsets.stepwise).tolist()
    if not missed:
        return tr(
            "On these data, forward stepwise finds the best subset of every size.",
            claim="stepwise_agrees",
        )
    return tr(
        "Forward stepwise misses the best subset at k = {sizes}.",
        claim="stepwise_misses",
        sizes=format_list(missed),
    )
