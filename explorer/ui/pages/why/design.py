"""The simulation's settings, and the controls that the lesson's tabs share."""

from abc import abstractmethod
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import TypeVar

from explorer.data.simulated import EXAMPLES, STRUCTURES, Design
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import Study, obstacle
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, box
from explorer.ui.kit.fields import Choice, Number, Numbers
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting

COMPARED = ("ridge", "lasso", "garrote", "subset")
SEED = Number(0, 999_999, whole=True)
PRESETS = {"1": "A few effects", "2": "Many small", "3": "One large", "4": "40 features"}
_DRAWS = {"new": "New X each time", "fixed": "X held fixed"}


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

    @property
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
        notes = [f"{methods()[n].label} is left out. {why}" for n, why in reasons.items() if why]
        if self.rows <= len(self.coef):
            notes.append("With so few rows OLS is not unique: this is its minimum-norm solution.")
        return [name for name in names if not reasons[name]], " ".join(notes)


D = TypeVar("D", bound=DesignView)


class DesignTab(Page[D]):
    @abstractmethod
    def results(self, view: D, context: Context) -> Block: ...

    def sliders(self, view: D, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("rows", "rows", Scale(((0, 5), (1, 200)), (5, 200), True, 0), view.rows),
            Slider("noise", "noise σ", Scale.even(0.1, 20, 0.1, 20, decimals=1), view.noise),
            Slider("rho", "correlation ρ", Scale.even(0, 0.99, 0, 0.99), view.rho),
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

        structures = {"decaying": "ρ fades with distance", "equal": "ρ for every pair"}
        return box(
            "body one-screen",
            box(
                "bar design",
                controls.choice("Tibshirani’s four examples", "preset", PRESETS, preset),
                typed("true β", "coef", "wide"),
                typed("seed", "seed"),
                controls.menu(
                    "More",
                    controls.choice("Correlation", "structure", structures, view.structure),
                    controls.choice("Features", "x", _DRAWS, view.x),
                    typed("data sets, 20 to 1,000", "sets"),
                    typed("feature variance, 0.1 to 10", "variance"),
                    box("aside", "True β takes 2 to 40 values, each within ±100."),
                ),
            ),
            self.slider_row(view, context),
            self.results(view, context),
        )
