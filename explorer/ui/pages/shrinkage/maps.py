"""The classic figure: each method's map against the identity line."""

from dataclasses import dataclass, replace
from math import inf

from explorer.plotting.shrinkage import PROBE_HEIGHT, SPAN, ScalarFit, maps_figure, penalties_figure
from explorer.plotting.theme import Theme
from explorer.solver.plane.loss import Gram
from explorer.text import format_list, format_number
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, aside, box, formula, picture, sentence, table, tag
from explorer.ui.kit.fields import Choice, Choices, Number
from explorer.ui.kit.formulas import map_formula
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import NORM, Scale, Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.probe import LAM, Z, lam_slider, probe, probed, z_slider
from explorer.ui.pages.shared.settings import Parameters, cached_plane_fit, method_colours, offered

MATCHES = {"lam": "Equal λ", "threshold": "Equal threshold"}


@dataclass(frozen=True)
class MapsView(Parameters):
    methods: tuple[str, ...] = setting(("lasso", "ridge", "garrote", "subset"), Choices(offered, 1))
    layout: str = setting("apart", Choice(tuple(controls.LAYOUTS)))
    match: str = setting("lam", Choice(tuple(MATCHES)))
    lam: float = setting(3.0, LAM)
    threshold: float = setting(1.5, Number(0, SPAN))
    z: float = setting(2.5, Z)

    def probed(self, method: str, theme: Theme) -> ScalarFit:
        penalty, lam = self.penalty_of(method), self.lam
        if self.match == "threshold":
            # The λ that just empties a model whose OLS value is the threshold.
            found = cached_plane_fit(
                penalty, Gram(), (self.threshold, 0), 0, budgeted=True
            ).nearest_lam
            lam = found if found < inf else 2 * self.threshold
        return ScalarFit(penalty, self.style_of(method, theme), lam, self.z)


class Maps(Page[MapsView]):
    title = "The maps"
    view = MapsView

    def sliders(self, view: MapsView, context: Context) -> dict[str, Slider]:
        threshold = Slider("threshold", "zero threshold", Scale.even(0, SPAN), view.threshold)
        own = by_name(Slider("p", "Lp’s norm p", NORM, view.p), view.mix_slider())
        taken = {name for method in view.methods for name in offered()[method].parameters}
        strength = lam_slider(view.lam) if view.match == "lam" else threshold
        return by_name(strength, z_slider(view.z), *(own[name] for name in own if name in taken))

    def act(self, view: MapsView, action: Action, context: Context) -> MapsView:
        if action.name == "probe":
            return replace(view, z=probed(action, view.z))
        return super().act(view, action, context)

    def draw(self, view: MapsView, context: Context) -> Block:
        theme = context.theme
        methods = [view.probed(method, theme) for method in view.methods]
        labels = {name: kind.label for name, kind in offered().items()}
        if view.layout == "apart":
            stage = box("stage cards", *(_card(i, each, theme) for i, each in enumerate(methods)))
        else:
            stage = _overlaid(methods, view.z, theme)
        unmatched = [each.style.label for each in methods if each.penalty.threshold(1) == 0]
        note = "The lasso’s threshold is λ/2, not λ, because the loss here has no ½."
        if view.match == "threshold":
            note = "The garrote spares large values: its bias fades as z grows; the lasso’s stays."
            if unmatched:
                note += f" With no zeros to match, {format_list(unmatched)} takes the lasso’s λ."
        return box(
            "body one-screen" if len(methods) <= 4 or view.layout != "apart" else "body",
            box(
                "bar",
                controls.toggles("Methods", "methods", labels, view.methods, method_colours(theme)),
                controls.choice("Compare at", "match", MATCHES, view.match),
                controls.choice("Layout", "layout", controls.LAYOUTS, view.layout),
            ),
            self.slider_row(view, context),
            stage,
            box("caption", sentence(_lesson(methods, view.z)), aside(note)),
        )


def _card(index: int, method: ScalarFit, theme: Theme) -> Block:
    name = method.style.label
    return box(
        "card",
        picture(
            f"map-{index}",
            maps_figure([method], method.z, theme, alone=True),
            f"{name} maps z = {format_number(method.z)} to {format_number(method.coef)}.",
            probe(method.z, PROBE_HEIGHT, hint=not index),
            click="probe",
        ),
        box(
            "about",
            box("bar", controls.keyed(method.style), f"λ = {format_number(method.lam)}"),
            tag("p", "", formula(latex)) if (latex := map_formula(method.penalty)) else None,
            tag(
                "p",
                "",
                f"β = {format_number(method.coef)}, bias {format_number(method.coef - method.z)}",
            ),
            box(
                "penalty",
                picture(
                    f"penalty-{index}",
                    penalties_figure([method], theme, alone=True),
                    f"The {name} penalty against the coefficient.",
                ),
                formula(f"P = {method.penalty.formula}"),
            ),
        ),
    )


def _overlaid(methods: list[ScalarFit], z: float, theme: Theme) -> Block:
    rows: list[list[Child]] = [
        [controls.keyed(each.style), *map(format_number, (each.lam, each.coef, each.coef - z))]
        for each in methods
    ]
    formulas = (
        tag("p", "", controls.keyed(each.style, ""), formula(latex))
        for each in methods
        if (latex := map_formula(each.penalty))
    )
    maps = maps_figure(methods, z, theme, alone=False)
    return box(
        "stage three-up",
        picture(
            "maps", maps, _lesson(methods, z), probe(z, PROBE_HEIGHT, hint=True), click="probe"
        ),
        picture("penalties", penalties_figure(methods, theme, alone=False), "Each penalty."),
        box("side", table(["", "λ", "β", "bias"], rows, "Values at the probe"), *formulas),
    )


def _lesson(methods: list[ScalarFit], z: float) -> str:
    if z == 0:
        return "At z = 0 every method gives 0."
    groups: dict[str, list[str]] = {}
    for each in sorted(methods, key=lambda each: -abs(each.coef)):
        effect = "exactly 0" if each.coef == 0 else format_number(each.coef)
        groups.setdefault("all of it" if each.coef == z else effect, []).append(each.style.label)
    clauses = (
        f"{format_list(names)} keep{'s' * (len(names) == 1)} {effect}"
        for effect, names in groups.items()
    )
    return f"Of an OLS value of {format_number(z)}, {'; '.join(clauses)}."
