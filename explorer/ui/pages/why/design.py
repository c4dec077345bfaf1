"""The simulation's settings, and the controls that the lesson's tabs share."""

from abc import abstractmethod
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import ClassVar, TypeVar

from explorer.data.simulated import EXAMPLES, STRUCTURES, Design
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import Study, obstacle
from explorer.text import format_list, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.fields import Choice, Choices, Number, Numbers
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.parameters import method_colours, offered
from explorer.ui.pages.shared.samples import SEED
from explorer.ui.pages.shared.settings import rho_slider

COMPARED = ("ridge", "lasso", "garrote", "subset")


def others() -> list[str]:
    """The methods that a simulation can add, each with its default parameters."""
    return [
        name
        for name, kind in offered().items()
        if not (kind.classic or any(each.required for each in kind.parameters.values()))
    ]


PRESETS = {
    "1": tr("A few effects"),
    "2": tr("Many small"),
    "3": tr("One large"),
    "4": tr("40 features"),
}
_DRAWS = {"new": tr("New X each time"), "fixed": tr("The same X")}
_STRUCTURES = {"decaying": tr("ρ fades with distance"), "equal": tr("ρ for every pair")}


@dataclass(frozen=True)
class Simulation:
    design: Design
    sets: range
    seed: int
    fixed_x: bool

    @lru_cache(maxsize=2)  # noqa: B019 (a slider that leaves the data alone reuses them)
    def study(self) -> Study:
        return Study(*self.design.draw(self.sets, self.seed, self.fixed_x))

    def chunks(self) -> list["Simulation"]:
        """Parts of a fraction of a second each, so that progress can be shown."""
        size = max(20, 16_000 // self.design.features**2)
        return [replace(self, sets=self.sets[i : i + size]) for i in self.sets[::size]]


@dataclass(frozen=True)
class DesignView(View):
    coef: tuple[float, ...] = setting(EXAMPLES[1].coef, Numbers(Number(-100, 100), 2, 40))
    rows: int = setting(20, Number(5, 200, whole=True))
    noise: float = setting(3.0, Number(0.1, 20))
    rho: float = setting(0.5, Number(0, 0.99))
    structure: str = setting("decaying", Choice(STRUCTURES))
    variance: float = setting(1.0, Number(0.1, 10))
    x: str = setting("new", Choice(tuple(_DRAWS)))
    sets: int = setting(200, Number(20, 1000, whole=True))
    seed: int = setting(0, SEED)
    also: tuple[str, ...] = setting((), Choices(others))

    def applies(self, name: str) -> bool:
        return bool(self.also) if name == "also" else super().applies(name)

    @property
    def compared(self) -> tuple[str, ...]:
        return ("ols", *COMPARED, *self.also)

    @cached_property
    def design(self) -> Design:
        return Design(self.coef, self.rows, self.noise, self.rho, self.structure, self.variance)

    @property
    def simulation(self) -> Simulation:
        return Simulation(self.design, range(self.sets), self.seed, self.x == "fixed")

    def usable(self, names: tuple[str, ...], *, tuned: bool) -> tuple[list[str], str]:
        """The methods that are defined and affordable here, and why any other is left out."""
        reasons = {
            name: obstacle(make_penalty(name), self.rows, len(self.coef), tuned) for name in names
        }
        notes = []
        for why in filter(None, dict.fromkeys(reasons.values())):
            out = [methods()[name].label for name in names if reasons[name] == why]
            said = ntr(
                "{methods} is left out.",
                "{methods} are left out.",
                len(out),
                claim="left_out",
                methods=format_list(out),
            )
            notes.append(sentences(said, why))
        if self.rows <= len(self.coef):
            notes.append(
                tr(
                    "With so few observations OLS is not unique: this is its solution of least "
                    "norm.",
                    claim="few_rows",
                )
            )
        return [name for name in names if not reasons[name]], sentences(*notes)


D = TypeVar("D", bound=DesignView)


class DesignTab(Page[D]):
    shares = frozenset(DesignView.kinds())
    # The two sliders that matter most on this tab. The others are folded away.
    leading: ClassVar[tuple[str, str]] = ("rows", "noise")
    note: ClassVar[str]

    @abstractmethod
    def results(self, view: D, context: Context) -> Block: ...

    def sliders(self, view: D, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("rows", tr("observations n"), Scale(((0, 5), (1, 200)), (), True, 0), view.rows),
            Slider("noise", tr("noise σ"), Scale.even(0.1, 20, decimals=1), view.noise),
            rho_slider(view.rho, Scale.even(0, 0.99)),
        )

    def act(self, view: D, action: Action, context: Context) -> D:
        if action.name == "preset" and action.text in PRESETS:
            return replace(view, **asdict(EXAMPLES[int(action.text)]))
        return super().act(view, action, context)

    def draw(self, view: D, context: Context) -> Block:
        preset = next((str(n) for n, design in EXAMPLES.items() if design == view.design), None)

        def typed(label: str, name: str, classes: str = "") -> Block:
            text = view.text(name).replace(",", ", ")
            return controls.labelled(label, controls.text_box(label, name, text, classes))

        sliders = self.slider_blocks(view, context)
        examples = tr("What the truth is like")
        rail = layout.rail(
            controls.titled(examples, controls.choice(examples, "preset", PRESETS, preset)),
            *(sliders.pop(name, None) for name in self.leading),
            *self.extras(view, context),
            more=[
                *sliders.values(),
                typed(tr("true β"), "coef", "wide"),
                controls.choice(tr("Correlation"), "structure", _STRUCTURES, view.structure),
                controls.choice(tr("Features"), "x", _DRAWS, view.x),
                typed(tr("data sets"), "sets"),
                typed(tr("feature variance"), "variance"),
                typed(tr("seed"), "seed"),
            ],
            note=prose(self.note),
        )
        return layout.body(self.results(view, context), rail)

    def extras(self, view: D, context: Context) -> list[Block]:
        title, colours = tr("Also compare"), method_colours(context.theme)
        labels = {name: methods()[name].label for name in others()}
        return [controls.titled(title, controls.toggles(title, "also", labels, view.also, colours))]
