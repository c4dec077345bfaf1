"""The proof that the lasso soft-thresholds, with a live picture at each step."""

from dataclasses import dataclass, replace
from math import inf

import numpy as np

from explorer.plotting import proof
from explorer.plotting.axes import Window
from explorer.plotting.shrinkage import ScalarFit
from explorer.solver.penalty import Separable
from explorer.solver.studies.subgradients import subdifferential
from explorer.text import format_number, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, box, formula, handle, numbers, picture, tag
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.formulas import map_formula
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.proof import words
from explorer.ui.pages.shared.probe import LAM, Z, plain_lam_slider, probe, probed, z_slider
from explorer.ui.pages.shared.settings import lp_penalty, norm_style

STEPS = (
    tr("Lines under a kink"),
    tr("The objective"),
    tr("Its slopes"),
    tr("Two cases"),
    tr("Shrinkage function"),
)
_CALLED = {
    "objective": tr("Objective"),
    "stationary": tr("Slopes"),
    "traced": tr("Shrinkage function"),
}
NORMS = {format_number(p): argument.label for p, argument in words.ARGUMENTS.items()}


@dataclass(frozen=True)
class ProofView(View):
    step: int = setting(1, Number(1, len(STEPS), whole=True))
    p: str = setting("1", Choice(tuple(NORMS)))
    z: float = setting(1.5, Z)
    lam: float = setting(2.0, LAM)
    # The first step's line: where it touches the penalty, and its slope.
    at: float = setting(0.0, Number(-3, 3))
    slope: float = setting(0.5, Number(-6, 6))

    @property
    def penalty(self) -> Separable:
        penalty = lp_penalty(float(self.p))
        assert isinstance(penalty, Separable)
        return penalty


class Proof(Page[ProofView]):
    path = "proof"
    title = tr("The proof")
    question = tr("Why does the lasso give zeros?")
    portable = True
    view = ProofView

    def sliders(self, view: ProofView, context: Context) -> dict[str, Slider]:
        if view.step > 1:
            return by_name(z_slider(view.z), plain_lam_slider(view.lam, view.penalty))
        reach = proof.steepest(view.penalty)
        return by_name(
            Slider("at", tr("point a"), Scale.even(-3, 3, 0, decimals=1), view.at),
            Slider(
                "slope", tr("slope v"), Scale.even(-reach, reach, -1, 0, 1, decimals=1), view.slope
            ),
        )

    def act(self, view: ProofView, action: Action, context: Context) -> ProofView:
        match action:
            case Action("probe"):
                return replace(view, z=probed(action, view.z))
            case Action("point", point=(_, _)):
                return replace(
                    view, at=round(drag_target(action, (0, 0), Window(-3, 3, -3, 3))[0], 1) + 0.0
                )
            case Action("point"):
                action = replace(action, name="at")
        return super().act(view, action, context)

    def facts(self, view: ProofView) -> dict[str, float]:
        low, high = subdifferential(view.penalty, view.at) or (inf, -inf)
        miss = max(low - view.slope, view.slope - high, 0)
        return {"threshold": view.penalty.threshold(view.lam), "slope_miss": miss}

    def draw(self, view: ProofView, context: Context) -> Block:
        steps = {
            str(number): tr("{number}. {title}", number=number, title=title)
            for number, title in enumerate(STEPS, 1)
        }
        said, values, pictures, argument = (_lines if view.step == 1 else _objective)(view, context)
        moves = ((tr("Back"), view.step - 1, ""), (tr("Next step"), view.step + 1, "primary"))
        buttons = (
            controls.button(label, "step", str(to), look, disabled=None if str(to) in steps else "")
            for label, to, look in moves
        )
        body = layout.body(
            layout.display(said, pictures, numbers(values), box("argument", *argument)),
            layout.rail(
                controls.choice(tr("Penalty"), "p", NORMS, view.p),
                *self.slider_blocks(view, context).values(),
                box("buttons", *buttons),
                box("buttons", controls.play(tr("Sweep z"), "z")) if view.step > 1 else None,
            ),
            norm_style(float(view.p), context.theme).colour,
        )
        switch = layout.tabs(tr("Step"), "step", steps, str(view.step))
        return layout.page(self.path, self.question, body, switch)


def _lines(view: ProofView, context: Context) -> tuple[str, str, list[Block], list[Child]]:
    theme = context.theme
    penalty, colour = view.penalty, norm_style(float(view.p), theme).colour
    fitting = subdifferential(penalty, view.at)
    fits = fitting is not None and fitting[0] - 1e-9 <= view.slope <= fitting[1] + 1e-9
    touch = (view.at, float(penalty.term(np.array(abs(view.at)))))
    b = np.linspace(*proof.under_window(penalty)[:2], 601)
    seen = (touch[1] + view.slope * (b - view.at) > penalty.term(np.abs(b)) + 1e-9).any()
    said = words.about_the_point(fitting)
    values = words.about_the_line(view.at, view.slope, fitting, fits, bool(seen))
    grip = handle("point", touch, tr("The point a = {at}", at=float(view.at)), hint=tr("drag me"))
    lines = proof.lines_figure(penalty, colour, view.at, view.slope, fits, theme)
    slopes = proof.slopes_figure(
        penalty, colour, view.at, view.slope, theme, context.hold("slopes")
    )
    pictures = [
        picture("lines", lines, values, grip, click="point", called=tr("Lines")),
        picture("slopes", slopes, said, called=tr("Subdifferential")),
    ]
    why = tr(
        "A kink has no derivative, so ask instead which lines through a point stay under the "
        "curve. Their slopes v are the [subgradients](subgradient), and all of them together are "
        "the [subdifferential](subdifferential) ∂P(a)."
    )
    rule = formula(r"P(\beta) \geq P(a) + v\,(\beta - a)")
    return said, values, pictures, [prose(why, ""), tag("p", "objective", rule, tr("for all β"))]


def _objective(view: ProofView, context: Context) -> tuple[str, str, list[Block], list[Child]]:
    theme, penalty, argument = context.theme, view.penalty, words.ARGUMENTS[float(view.p)]
    problem = ScalarFit(penalty, norm_style(float(view.p), theme), view.lam, view.z)
    basins = np.array([problem.coef])
    if not penalty.convex and view.lam:
        outer = np.copysign(penalty.outer_root(np.array([abs(view.z)]), view.lam), view.z)
        basins = np.append(0.0, outer[~np.isnan(outer)])
    describe = words.about_the_crossing if view.step in (3, 4) else words.about_the_minimum
    said = argument.traced if view.step == 5 and view.lam else describe(problem, basins)
    values = words.the_minimum(problem, basins, segment=view.step in (3, 4))

    hold, parts = context.hold("objective"), view.step == 2
    figures = {"objective": proof.objective_figure(problem, basins, theme, hold, parts=parts)}
    if view.step in (3, 4):
        hold = context.hold("stationary")
        figures["stationary"] = proof.stationary_figure(problem, penalty, basins, theme, hold)
    elif view.step == 5:
        figures["traced"] = proof.traced_figure(problem, theme)
    # The objective is the main figure only until a step adds its own.
    pictures = [
        picture(
            name, figure, said, probe(view.z, hint=not place), click="probe", called=_CALLED[name]
        )
        for place, (name, figure) in enumerate(reversed(figures.items()))
    ]
    text: list[Child]
    if view.step == 2:
        why = tr(
            "With [orthonormal](orthonormal) features, each coefficient β is a problem of its "
            "own. The loss pulls β towards its [OLS](ols) value z, and the [penalty](penalty) "
            "pulls it to zero."
        )
        text = [prose(why, ""), _display(rf"f(\beta) = (\beta - z)^2 + \lambda {argument.penalty}")]
    elif view.step == 3:
        text = [prose(argument.on_slopes, ""), _display(argument.slopes)]
    elif view.step == 4:
        zero = problem.coef == 0
        text = [_case(*argument.off_zero, active=not zero), _case(*argument.at_zero, active=zero)]
    else:
        why = sentences(
            tr("As z moves, the minimum traces out the [shrinkage function](map)."),
            argument.conclusion,
        )
        text = [prose(why, ""), map_formula(penalty)]
    return said, values, pictures, text


def _display(latex: str) -> Block:
    return tag("p", "objective", formula(latex))


def _case(name: str, working: str, when: str, *, active: bool) -> Block:
    heading = tag("strong", "", name, tag("span", "badge", tr("now")) if active else None)
    current = "true" if active else None
    return box("case", heading, _display(working), tag("p", "", when), aria_current=current)
