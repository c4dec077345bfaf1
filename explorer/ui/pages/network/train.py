"""A small network's boundary at each step of its training, with or without a cure."""

from dataclasses import dataclass, replace

from explorer.plotting import network as figures
from explorer.plotting.theme import Style, Theme
from explorer.solver.penalties import methods
from explorer.solver.studies.network import IS_WEIGHT, STEPS, Run, moons, train
from explorer.text import sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, numbers, picture, progress
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.jobs import compute_now
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED, next_seed

_CURES = {"none": tr("None"), "decay": tr("Weight decay"), "l1": "L1", "dropout": tr("Dropout")}
# Each cure's own setting, its label, and a weak, a good and a strong value.
_STRENGTHS = {
    "decay": ("decay", tr("penalty λ"), (0.00001, 0.001, 0.01)),
    "l1": ("l1", tr("penalty λ"), (0.0002, 0.002, 0.02)),
    "dropout": ("q", tr("share of units dropped"), (0.1, 0.5, 0.9)),
}
# The method whose colour each cure has.
_LIKE = {"none": "ols", "decay": "ridge", "l1": "lasso", "dropout": "garrote"}
_STEP = Scale(((0, 1), (1, STEPS)), geometric=True, decimals=0)
# These few steps take no time, and are shown while the rest are being taken.
_FIRST_STEPS = 100
# A training loss below the first is a close fit, and one above the second a poor one.
_CLOSE, _POOR = 0.2, 0.3
# A close fit overfits if its validation loss is this many times that of an earlier stop.
_WORSE = 1.35


@dataclass(frozen=True)
class TrainView(View):
    cure: str = setting("none", Choice(tuple(_CURES)))
    decay: float = setting(0.001, Number(0, 0.1))
    l1: float = setting(0.002, Number(0, 0.1))
    q: float = setting(0.5, Number(0, 0.95))
    step: int = setting(STEPS, Number(1, STEPS, whole=True))
    seed: int = setting(5, SEED)
    points: str = setting("training", Choice(("training", "both")))

    def applies(self, name: str) -> bool:
        unused = (own for cure, (own, *_) in _STRENGTHS.items() if cure != self.cure)
        return name not in unused

    def problem(self) -> tuple[int, float, float, float]:
        """The arguments of `train`."""
        decay, l1, q = (getattr(self, n) * self.applies(n) for n in ("decay", "l1", "q"))
        return self.seed, decay, l1, q

    def style(self, theme: Theme) -> Style:
        colour = theme.style(methods()[_LIKE[self.cure]]).colour
        return Style(_CURES[self.cure], colour if self.cure != "none" else theme.ink, "solid")


class Train(Page[TrainView]):
    title = tr("Training a network")
    view = TrainView

    def sliders(self, view: TrainView, context: Context) -> dict[str, Slider]:
        return by_name(Slider("step", tr("stop at step"), _STEP, view.step))

    def act(self, view: TrainView, action: Action, context: Context) -> TrainView:
        match action:
            case Action("sample"):
                return replace(view, seed=next_seed(view.seed))
            case Action("along", point=(x, _)):
                return replace(view, step=round(min(max(x, 1), STEPS)))
        return super().act(view, action, context)

    def facts(self, view: TrainView) -> dict[str, float]:
        run = compute_now(train, *view.problem())
        now, least = run.validation[view.step], run.validation[run.best_step]
        return {
            "training": run.training[view.step],
            "validation": now,
            "over_best": now / least - 1,
        }

    def draw(self, view: TrainView, context: Context) -> Block:
        theme, strength = context.theme, None
        if view.cure in _STRENGTHS:
            name, label, values = _STRENGTHS[view.cure]
            options = {view.kinds()[name].write(each): f"{each:f}".rstrip("0") for each in values}
            strength = controls.titled(
                label, controls.choice(label, name, options, view.text(name))
            )
        colours = {cure: replace(view, cure=cure).style(theme).colour for cure in _CURES}
        shown = {"training": tr("Training points"), "both": tr("Validation points too")}
        rail = layout.rail(
            controls.choice(tr("Cure"), "cure", _CURES, view.cure, colours),
            strength,
            self.slider_blocks(view, context)["step"],
            box(
                "buttons",
                controls.play(tr("Replay the training"), "step"),
                controls.button(tr("New sample"), "sample"),
            ),
            more=[controls.choice(tr("Show"), "points", shown, view.points)],
            note=prose(
                tr(
                    "A [neural network](network) with 32 hidden units learns two noisy classes "
                    "from 60 points. Its [validation loss](validation_loss) is measured on 200 "
                    "others. Here λ multiplies the penalty beside the mean log loss."
                )
            ),
        )
        accent = view.style(theme).colour if view.cure != "none" else None
        return layout.body(_display(view, context), rail, accent)


def _display(view: TrainView, context: Context) -> Block:
    theme, style = context.theme, view.style(context.theme)
    whole = context.compute(train, *view.problem())
    run = whole or compute_now(train, *view.problem(), _FIRST_STEPS)
    step, (training, validation) = min(view.step, run.steps), moons(view.seed)
    others = validation if view.points == "both" else None
    boundary = figures.boundary_figure(run.parameters[step], training, others, style, theme)
    best = run.best_step if whole and _overfits(run, STEPS) else None
    losses = figures.losses_figure(run, step, best, theme)
    pictures = [
        picture(
            "boundary",
            boundary,
            tr("The two classes, and the network’s boundary."),
            called=tr("Boundary"),
        ),
        picture(
            "losses",
            losses,
            tr("The training loss and the validation loss after each step."),
            click="along",
            called=tr("Losses"),
        ),
        picture(
            "weights",
            figures.weights_figure(run, step, style, theme),
            tr("The three weights of each hidden unit."),
            called=tr("Weights"),
        ),
    ]
    if whole is None:
        reached = context.host.progress(train, *view.problem())
        bar = progress(tr("Training…"), reached.done if reached else None)
        return layout.display(
            tr("The network is training."), pictures, bar, arrangement="beside-two lead"
        )
    return layout.display(
        _lesson(view, run), pictures, _numbers(run, step), arrangement="beside-two lead"
    )


def _overfits(run: Run, step: int) -> bool:
    """Whether an earlier stop does clearly better."""
    return bool(
        run.validation[step] > _WORSE * run.validation[1 : step + 1].min()
        and run.training[step] < _CLOSE
    )


def _lesson(view: TrainView, run: Run) -> str:
    step, penalized = view.step, any(view.problem()[1:])
    if _overfits(run, step):
        said = tr(
            "The network overfits: it bends round single points, and does worse on new ones.",
            claim="overfits",
        )
        weak = tr("This cure is too weak to stop that.", claim="has_cure") if penalized else None
        return sentences(said, weak)
    if run.training[step] > _POOR:
        if step < 300:
            return tr("Training has only begun, so the network still underfits.", claim="begun")
        if penalized:
            return tr("This cure is too strong, so the network underfits.", claim="too_strong")
        return tr("The network has not yet learnt these points.", claim="underfits")
    # A cure under which it would still overfit gets no credit.
    if _overfits(run, STEPS):
        return tr("Stopping early keeps the network from learning the noise.", claim="early")
    if not penalized:
        return tr("On this sample, training to the end does little harm.", claim="harmless")
    if view.cure == "decay":
        return tr(
            "Weight decay keeps the weights small, so the boundary stays smooth.", claim="holds"
        )
    if view.cure == "dropout":
        return tr(
            "With dropout no unit can be relied on, so the boundary stays smooth.", claim="holds"
        )
    if (run.parameters[step, IS_WEIGHT] == 0).any():
        return tr(
            "The L1 penalty sets weights to exactly zero, and leaves a smaller network.",
            claim="sparse",
        )
    return tr("The L1 penalty pulls every weight towards zero.", claim="holds")


def _numbers(run: Run, step: int) -> Block:
    zeros = int((run.parameters[step, IS_WEIGHT] == 0).sum())
    return numbers(
        tr("training loss {loss}", claim="training_loss", loss=float(run.training[step])),
        tr("validation loss {loss}", claim="validation_loss", loss=float(run.validation[step])),
        tr(
            "zero weights: {zeros} of {count}",
            claim="zeros",
            zeros=zeros,
            count=int(IS_WEIGHT.sum()),
        )
        if zeros
        else None,
    )
