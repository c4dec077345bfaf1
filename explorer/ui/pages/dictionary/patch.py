"""A patch of a picture, rebuilt from the atoms of a dictionary."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from explorer.data.landscape import WHITE, landscape
from explorer.plotting.atoms import ACROSS, SHIFT, dictionary_figure, patch_index, sum_figure
from explorer.plotting.theme import Style, Theme
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies import dictionary
from explorer.solver.studies.dictionary import ATOMS, LEAST_LAM, SIDE, Coder
from explorer.text import format_percent, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting

_DICTIONARIES = {
    "centres": tr("Cluster centres"),
    "cosines": tr("Cosines"),
    "components": tr("Principal components"),
    "patches": tr("Chosen patches"),
}
_LEARNERS = {
    "centres": dictionary.cluster_centres,
    "components": dictionary.principal_components,
    "patches": dictionary.chosen_patches,
}
_METHODS = ("nearest", "lasso", "ridge")
_LAMS = Scale(((0, LEAST_LAM), (1, 50)), geometric=True)
_FEW = 10
_PLACE = Number(1, ACROSS, whole=True)


@cache
def _coder(atoms: str) -> Coder:
    """At half its size, the picture has more to show in each patch."""
    small = landscape().reshape(ACROSS * SIDE, 2, ACROSS * SIDE, 2).mean(axis=(1, 3))
    learn = _LEARNERS.get(atoms)
    found = learn(dictionary.examples(small)) if learn else dictionary.cosines()
    return Coder(found, dictionary.patches_of(small))


def _style(method: str, theme: Theme) -> Style:
    """The nearest atom is the best subset of one."""
    if method == "nearest":
        return theme.style(methods()["subset"], tr("Nearest atom"))
    return theme.style(methods()[method])


@dataclass(frozen=True)
class PatchView(View):
    atoms: str = setting("centres", Choice(tuple(_DICTIONARIES)))
    method: str = setting("lasso", Choice(_METHODS))
    lam: float = setting(4.0, Number(LEAST_LAM, 1000))
    # The patch, counted from the picture's lower left.
    column: int = setting(10, _PLACE)
    row: int = setting(14, _PLACE)

    def applies(self, name: str) -> bool:
        return name != "lam" or self.method != "nearest"

    @property
    def coder(self) -> Coder:
        return _coder(self.atoms)

    @cached_property
    def code(self) -> Array:
        if self.method == "nearest":
            return self.coder.nearest()
        return (self.coder.lasso if self.method == "lasso" else self.coder.ridge)(self.lam)

    @property
    def index(self) -> int:
        return patch_index(self.column, self.row)

    @property
    def used(self) -> int:
        return int(np.count_nonzero(self.code[self.index]))


class Patch(Page[PatchView]):
    title = tr("A patch")
    view = PatchView

    def sliders(self, view: PatchView, context: Context) -> dict[str, Slider]:
        if view.method == "nearest":
            return {}
        spread = float(view.coder.patches[view.index].std())
        fitted = Fitted((make_penalty(view.method),), SIDE**2, spread)
        return by_name(lam_slider(_LAMS, view.lam, fitted))

    def act(self, view: PatchView, action: Action, context: Context) -> PatchView:
        match action:
            case Action("patch", point=(x, y)):
                # A press on the rebuilt picture chooses the same patch.
                place = (x - SHIFT * (x > SHIFT + 0.5), y)
            case Action("patch", steps=(right, up)):
                place = (view.column + right, view.row + up)
            case _:
                return super().act(view, action, context)
        column, row = (round(min(max(each, 1), ACROSS)) for each in place)
        return replace(view, column=column, row=row)

    def facts(self, view: PatchView) -> dict[str, float]:
        return {"used": view.used}

    def draw(self, view: PatchView, context: Context) -> Block:
        theme, coder, code = context.theme, view.coder, view.code
        style, said, at = _style(view.method, theme), _lesson(view), (view.column, view.row)
        alt = tr(
            "A lake by moonlight, and the same picture with every patch rebuilt from atoms.",
            claim="rebuilt_label",
        )
        used = tr(
            "this patch uses {used} of the {atoms} atoms",
            claim="atoms_used",
            used=view.used,
            atoms=ATOMS,
        )
        left = np.sum((coder.rebuilt(code) - coder.patches) ** 2)
        whole = tr(
            "whole picture: {mean} atoms per patch, with {share} of its detail",
            claim="whole_picture",
            mean=float(np.count_nonzero(code) / len(code)),
            share=format_percent(1 - left / np.sum((coder.means - coder.patches) ** 2)),
        )
        grip = tr("The patch in column {column} and row {row}", column=view.column, row=view.row)
        shown = [
            picture(
                "sum",
                sum_figure(coder, code, at, WHITE, style, theme),
                sentences(alt, said),
                handle("patch", at, grip, hint=tr("drag me")),
                click="patch",
                called=tr("Picture"),
            ),
            picture(
                "atoms",
                dictionary_figure(coder, code[view.index], style, theme),
                used,
                called=tr("Dictionary"),
            ),
        ]
        styles = {name: _style(name, theme) for name in _METHODS}
        method = controls.choice(
            tr("Method"),
            "method",
            {name: each.label for name, each in styles.items()},
            view.method,
            {name: each.colour for name, each in styles.items()},
        )
        sliders = self.slider_blocks(view, context)
        note = tr(
            "Here y is the 64 pixels of a patch, and each column of X is a small pattern, or "
            "[atom](atom). Together they are a [dictionary](dictionary), or codebook. To rebuild "
            "y from a few of them is [sparse coding](coding)."
        )
        return layout.body(
            layout.display(said, shown, numbers(used, whole), arrangement="lead wide"),
            layout.rail(
                controls.titled(
                    tr("Atoms"), controls.choice(tr("Atoms"), "atoms", _DICTIONARIES, view.atoms)
                ),
                controls.titled(tr("Method"), method),
                *sliders.values(),
                box("buttons", controls.play(tr("Raise λ"), "lam")) if sliders else None,
                note=prose(note),
            ),
            style.colour,
        )


def _lesson(view: PatchView) -> str:
    if np.ptp(view.coder.patches[view.index]) < 1e-12:
        return tr(
            "This patch is flat, so its mean rebuilds it with no atom at all.", claim="flat_patch"
        )
    if view.method == "nearest":
        return tr(
            "As in a codebook, each patch is replaced by the one atom that is most like it.",
            claim="one_atom",
        )
    if view.method == "ridge" and view.used < ATOMS:
        return tr(
            "Ridge has no threshold: it leaves out only the atoms that OLS gives exactly zero.",
            claim="ols_zeros",
        )
    if view.method == "ridge":
        return tr(
            "Ridge drops no atom: it rebuilds the patch from a little of every one.",
            claim="every_atom",
        )
    if not view.used:
        return tr(
            "At this λ, no atom is worth its penalty here, so only the patch’s mean is left.",
            claim="no_atom",
        )
    if view.used > _FEW:
        return tr(
            "At this λ, the lasso spends many atoms on the patch. A larger λ would keep fewer.",
            claim="many_atoms",
        )
    if view.used == 1:
        return tr(
            "The lasso rebuilds the patch from a single atom, and gives all the others exactly "
            "zero.",
            claim="single_atom",
        )
    return tr(
        "The lasso rebuilds the patch from a few atoms, and gives all the others exactly zero.",
        claim="few_atoms",
    )
