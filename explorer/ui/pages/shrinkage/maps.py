"""The classic figure: each method's shrinkage function against the identity line."""

from dataclasses import dataclass, replace
from math import inf
from typing import Self

from explorer.plotting.shrinkage import PROBE_HEIGHT, SPAN, ScalarFit, maps_figure, penalties_figure
from explorer.plotting.theme import LIGHT, Theme
from explorer.solver.penalty import Folded
from explorer.solver.plane.loss import Gram
from explorer.text import InputError, format_list, format_number, notation, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, formula, picture, table, tag
from explorer.ui.kit.fields import Choice, Choices, Number
from explorer.ui.kit.formulas import map_formula
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.parameters import Parameters, method_chips, offered
from explorer.ui.pages.shared.probe import LAM, Z, plain_lam_slider, probe, probed, z_slider
from explorer.ui.pages.shared.settings import cached_plane_fit

MATCHES = {"lam": tr("Equal λ"), "threshold": tr("Equal threshold")}
PLOTS = {"maps": tr("Functions"), "penalties": tr("Penalties")}


@dataclass(frozen=True)
class MapsView(Parameters):
    methods: tuple[str, ...] = setting(("lasso", "ridge", "garrote", "subset"), Choices(offered, 1))
    layout: str = setting("apart", Choice(tuple(controls.LAYOUTS)))
    match: str = setting("lam", Choice(tuple(MATCHES)))
    lam: float = setting(3.0, LAM)
    threshold: float = setting(1.5, Number(0, SPAN))
    z: float = setting(2.5, Z)
    plot: str = setting("maps", Choice(tuple(PLOTS)))

    def shown_methods(self) -> tuple[str, ...]:
        return self.methods

    def changed(self, name: str, text: str) -> Self:
        if name == "methods" and not text:
            raise InputError(tr("One method must stay. Choose another before you drop this one."))
        return super().changed(name, text).settled(name, self)

    def probed(self, method: str, theme: Theme) -> ScalarFit:
        penalty, lam = self.penalty_of(method), self.lam
        if self.match == "threshold" and not penalty.has_budget:
            lam = self.threshold / penalty.threshold(1)
        elif self.match == "threshold":
            # The λ that just empties a model whose OLS value is the threshold.
            found = cached_plane_fit(
                penalty, Gram(), (self.threshold, 0), 0, budgeted=True
            ).nearest_lam
            lam = found if found < inf else 2 * self.threshold
        return ScalarFit(penalty.at(lam), self.style_of(method, theme), lam, self.z)


class Maps(Page[MapsView]):
    title = tr("Shrinkage functions")
    view = MapsView
    shares = frozenset({"z", "lam"})

    def sliders(self, view: MapsView, context: Context) -> dict[str, Slider]:
        threshold = Slider("threshold", tr("zero threshold"), Scale.even(0, SPAN), view.threshold)
        strength = (
            plain_lam_slider(view.lam, *map(view.penalty_of, view.methods))
            if view.match == "lam"
            else threshold
        )
        return by_name(strength, z_slider(view.z)) | view.parameter_sliders()

    def act(self, view: MapsView, action: Action, context: Context) -> MapsView:
        if action.name == "probe":
            return replace(view, z=probed(action, view.z))
        return super().act(view, action, context)

    def facts(self, view: MapsView) -> dict[str, float]:
        """Of the first method."""
        fit = view.probed(view.methods[0], LIGHT)
        threshold = fit.penalty.threshold(fit.lam) if fit.lam else 0.0
        past, far, end = (replace(fit, z=z).coef for z in (threshold + 1e-6, SPAN - 0.5, SPAN))
        facts = {
            "coef": fit.coef,
            "threshold": threshold,
            "jump": past,
            "far_slope": 2 * (end - far),
        }
        if isinstance(fit.penalty, Folded) and threshold:
            # By how much γ exceeds the largest that leaves z as it is.
            facts["gamma_excess"] = fit.penalty.slopes[-1][0] - abs(view.z) / threshold
        return facts

    def draw(self, view: MapsView, context: Context) -> Block:
        theme = context.theme
        fits = [view.probed(method, theme) for method in view.methods]
        said = _lesson(fits, view.plot)
        beyond = _beyond_the_axes(fits, view) if view.plot == "maps" else None
        if view.layout == "apart":
            cards = [_card(index, fit, view, context) for index, fit in enumerate(fits)]
            shown = layout.display(said, cards, beyond, arrangement="grid" if len(fits) > 2 else "")
        else:
            shown = layout.display(
                said, _overlaid(fits, view, context), beyond, arrangement="with-side"
            )
        return layout.body(
            shown,
            layout.rail(
                controls.choice(tr("What to plot"), "plot", PLOTS, view.plot),
                method_chips(tuple(offered()), view.methods, theme, "methods"),
                *self.slider_blocks(view, context).values(),
                more=[
                    controls.choice(tr("Compare at"), "match", MATCHES, view.match),
                    controls.choice(tr("Layout"), "layout", controls.LAYOUTS, view.layout),
                ],
                note=prose(_note(view, fits)),
            ),
        )


def _note(view: MapsView, fits: list[ScalarFit]) -> str:
    if view.plot == "penalties":
        return tr(
            "Each curve is the [penalty](penalty) on one coefficient, and the dot marks the "
            "answer for z."
        )
    if view.match == "lam":
        return tr(
            "A [shrinkage function](map) shows what a method makes of each [OLS](ols) value. The "
            "lasso’s "
            "[threshold](threshold) is λ/2, not λ, because the loss here has no ½."
        )
    matched = tr("Each method has the λ that gives it the same [threshold](threshold).")
    if any(fit.penalty.threshold(1) == 0 for fit in fits):
        return sentences(matched, tr("A method that never gives zero takes the lasso’s λ."))
    return matched


def _beyond_the_axes(fits: list[ScalarFit], view: MapsView) -> Block | None:
    """Where SCAD or MCP meets the diagonal, if that is out of sight, and a λ that would show it."""
    ends = {
        fit.style.label: float(fit.penalty.threshold(fit.lam) * fit.penalty.slopes[-1][0])
        for fit in fits
        if isinstance(fit.penalty, Folded) and fit.penalty.bounded and fit.lam
    }
    said = [
        tr(
            "{method} meets the diagonal only at z = {z}.",
            claim="meets_diagonal",
            method=name,
            z=end,
        )
        for name, end in ends.items()
        if end > SPAN
    ]
    if not said:
        return None
    lam = float(f"{view.lam * 0.8 * SPAN / max(ends.values()):.2g}")
    offer = controls.button(
        tr("Set λ = {lam} to see it", claim="closer_lam", lam=lam), "lam", str(lam), "link"
    )
    return aside(sentences(*said), " ", offer if view.match == "lam" else None)


def _card(index: int, fit: ScalarFit, view: MapsView, context: Context) -> Block:
    name, plot, theme = fit.style.label, view.plot, context.theme
    if plot == "maps":
        alt = tr(
            "{method} takes z = {z} to {coef}.",
            claim="maps_to",
            method=name,
            z=float(fit.z),
            coef=fit.coef,
        )
        figure = maps_figure([fit], fit.z, theme, alone=True)
        grip = probe(fit.z, PROBE_HEIGHT, hint=not index, look="sideways")
        drawn = picture(f"map-{index}", figure, alt, grip, click="probe")
    else:
        alt = tr("The penalty of {method}, against the coefficient.", method=name)
        figure = penalties_figure([fit], theme, context.hold(f"penalty-{index}"), alone=True)
        drawn = picture(f"penalty-{index}", figure, alt)
    return layout.panel([_name(fit, view), _formula(fit, plot)], drawn)


def _name(fit: ScalarFit, view: MapsView) -> Block:
    """Until their shared slider is moved, methods each have their own γ."""
    if "gamma" not in fit.penalty.parameters or vars(view)["gamma"] is not None:
        return controls.keyed(fit.style)
    name = tr(
        "{method}, γ = {gamma}",
        claim="gamma_label",
        method=fit.style.label,
        gamma=vars(fit.penalty)["gamma"],
    )
    return controls.keyed(fit.style, name)


def _formula(fit: ScalarFit, plot: str) -> Block | None:
    if plot == "maps":
        return map_formula(fit.penalty)
    return tag("p", "objective", formula(f"P = {fit.penalty.formula}"))


def _overlaid(fits: list[ScalarFit], view: MapsView, context: Context) -> list[Block]:
    theme = context.theme
    if view.plot == "maps":
        figure, grip = (
            maps_figure(fits, view.z, theme, alone=False),
            probe(view.z, PROBE_HEIGHT, hint=True, look="sideways"),
        )
        drawn = picture("maps", figure, _values(fits, view.z), grip, click="probe")
    else:
        figure = penalties_figure(fits, theme, context.hold("penalties"), alone=False)
        drawn = picture("penalties", figure, tr("Each method’s penalty, against the coefficient."))
    rows: list[list[Child]] = [
        [_name(fit, view), *map(format_number, (fit.lam, fit.coef, fit.coef - view.z))]
        for fit in fits
    ]
    return [
        drawn,
        layout.side(
            table(
                ["", "λ", notation("β"), notation("β − z")], rows, tr("Values at z", claim="values")
            )
        ),
    ]


def _lesson(fits: list[ScalarFit], plot: str) -> str:
    if not any(fit.lam for fit in fits):
        return tr(
            "With λ = 0 there is no penalty, so every value stays as OLS gives it.",
            claim="no_penalty",
        )
    sparse = [fit for fit in fits if fit.penalty.threshold(fit.lam) > 0]
    smooth = [fit for fit in fits if fit not in sparse]
    if plot == "penalties":
        return sentences(
            tr(
                "For {methods}, the penalty is sharp at zero, which is what gives exact zeros.",
                claim="sharp",
                methods=_names(sparse),
            )
            if sparse
            else None,
            tr("For {methods}, it is smooth there.", claim="smooth_there", methods=_names(smooth))
            if sparse and smooth
            else tr(
                "For {methods}, the penalty is smooth at zero, so it gives no exact zeros.",
                claim="smooth",
                methods=_names(smooth),
            )
            if smooth
            else None,
        )
    if len(fits) == 1 and (named := _textbook_name(fits[0])):
        return named
    zeros = ntr(
        "{methods} sets small values to exactly zero.",
        "{methods} set small values to exactly zero.",
        len(sparse),
        claim="zeroes_small",
        methods=_names(sparse),
    )
    shrinks = ntr(
        "{methods} shrinks every value, but never to zero.",
        "{methods} shrink every value, but never to zero.",
        len(smooth),
        claim="only_shrinks",
        methods=_names(smooth),
    )
    if smooth:
        return sentences(zeros if sparse else None, shrinks)
    sparing = [fit for fit in fits if _spares_large_values(fit)]
    spares = ntr(
        "{methods} leaves large values all but untouched.",
        "{methods} leave large values all but untouched.",
        len(sparing),
        claim="spares_large",
        methods=_names(sparing),
    )
    if sparing == fits:
        spares = ntr(
            "It leaves large values all but untouched.",
            "They leave large values all but untouched.",
            len(fits),
            claim="all_spare_large",
        )
    return sentences(zeros, spares if sparing else None)


def _names(fits: list[ScalarFit]) -> str:
    return format_list(fit.style.label for fit in fits)


def _textbook_name(fit: ScalarFit) -> str | None:
    if fit.penalty.is_cardinality:
        return tr(
            "Hard thresholding keeps a large value whole, and sets a small one to exactly zero.",
            claim="hard",
        )
    if fit.penalty.norm == 1 and not fit.penalty.needs_ols:
        return tr(
            "Soft thresholding sets small values to exactly zero, and moves the others λ/2 "
            "towards it.",
            claim="soft",
        )
    if fit.penalty.norm == 2:
        return tr(
            "Ridge shrinks every value by the same factor, and so never reaches zero.",
            claim="proportional",
        )
    return None


def _spares_large_values(fit: ScalarFit) -> bool:
    threshold = fit.penalty.threshold(fit.lam)
    return 100 * threshold - replace(fit, z=100 * threshold).coef < 0.05 * threshold


def _values(fits: list[ScalarFit], z: float) -> str:
    if z == 0:
        return tr("At z = 0 every method gives 0.", claim="at_zero")
    groups: dict[float, list[str]] = {}
    for fit in sorted(fits, key=lambda fit: -abs(fit.coef)):
        groups.setdefault(fit.coef, []).append(fit.style.label)

    def said(coef: float, names: list[str]) -> str:
        n, words = len(names), {"methods": format_list(names), "coef": coef}
        if coef == z:
            return ntr(
                "{methods} keeps all of it.",
                "{methods} keep all of it.",
                n,
                claim="keeps_all",
                **words,
            )
        if coef == 0:
            return ntr(
                "{methods} gives exactly 0.",
                "{methods} give exactly 0.",
                n,
                claim="gives_zero",
                **words,
            )
        return ntr("{methods} gives {coef}.", "{methods} give {coef}.", n, claim="gives", **words)

    return sentences(
        tr("The OLS value is {z}.", claim="ols_value", z=float(z)),
        *(said(*g) for g in groups.items()),
    )
