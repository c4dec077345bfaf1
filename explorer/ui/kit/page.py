"""A page: a kind of view, what each action does to it, and one pure function that draws it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from explorer.plotting.axes import Hold, Window
from explorer.plotting.theme import LIGHT, Theme
from explorer.text import InputError, tr
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.host import File, Host
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View

T = TypeVar("T")
V = TypeVar("V", bound=View)
Pair = tuple[float, float]


@dataclass(frozen=True)
class Action:
    """One thing the user did to the control `name`. At most one of the first four is given."""

    name: str
    # Typed, or carried by a button.
    text: str | None = None
    # A slider's position, from 0 to 1.
    at: float | None = None
    # Where a handle was dragged to, in the figure's units.
    point: Pair | None = None
    # Arrow keys: steps to the right, and steps up.
    steps: Pair | None = None
    # With `point`: the place on the handle's line where the drag began.
    anchor: Pair | None = None


@dataclass(frozen=True)
class Context:
    """What a drawing depends on besides the view."""

    theme: Theme = LIGHT
    # The control that the user is moving at this moment.
    moving: str = ""
    host: Host = field(default_factory=Host, compare=False)
    # Axes that follow what they show, by name: those that must hold still, and those drawn.
    held: Mapping[str, Window] = field(default_factory=dict, compare=False)
    drawn: dict[str, Window] = field(default_factory=dict, compare=False)

    def window(self, name: str, fitted: Window) -> Window:
        """The axes to draw on: `fitted`, unless a drag or a sweep is holding others."""
        self.drawn[name] = self.held.get(name, fitted)
        return self.drawn[name]

    def hold(self, name: str) -> Hold:
        """`window`, for a figure that fits its own axes."""
        return partial(self.window, name)

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        """`job(*arguments)`, or None while the host is still working on it."""
        return self.host.compute(job, *arguments)


class Page(ABC, Generic[V]):
    path: ClassVar[str]
    title: ClassVar[str]
    # What a lesson answers.
    question: ClassVar[str]
    view: type[V]
    # Whether it needs no upload and no `compute`, which only the server's own process has.
    portable: ClassVar[bool] = False
    # As a tab: the settings that follow the user to and from other tabs that share them.
    shares: ClassVar[frozenset[str]] = frozenset()

    def open(self, link: str, *, strict: bool = False) -> tuple[V, list[str]]:
        return self.view.from_link(link, strict=strict)

    def openings(self) -> list[str]:
        """The shortest link to each of its tabs or steps. The first is how the page opens."""
        return [""]

    def heading(self, view: V) -> str:
        """A first title for a scene of this view."""
        return self.title

    def lasting(self, view: V) -> V:
        """The view without what belongs only to this moment, for a scene to keep."""
        return view

    def link(self, view: V) -> str:
        return view.link()

    @abstractmethod
    def draw(self, view: V, context: Context) -> Block: ...

    @abstractmethod
    def sliders(self, view: V, context: Context) -> dict[str, Slider]: ...

    def facts(self, view: V) -> dict[str, float]:
        """Numbers that the solver finds for a view, by which the course checks its exercises."""
        return {}

    def file(self, view: V, which: str, context: Context) -> File | None:
        """What a button named "download" gives, or None while it is being made."""
        raise InputError(tr("This page has nothing to download."))

    def slider_blocks(self, view: V, context: Context) -> dict[str, Block]:
        return {name: slider.block() for name, slider in self.sliders(view, context).items()}

    def act(self, view: V, action: Action, context: Context) -> V:
        """The view after an action. Pages add their handles and their own buttons."""
        if action.name == "reset":
            return self.open("")[0]
        if action.text is not None:
            try:
                return view.changed(action.name, action.text)
            except InputError:
                # The user typed beside a label, and never saw the link's name for it.
                if slider := self.sliders(view, context).get(action.name):
                    label = tr("The {control}", control=slider.label)
                    view.kinds()[action.name].checked(label, action.text)
                raise
        slider = self.sliders(view, context).get(action.name)
        if slider and action.at is not None:
            return view.changed(action.name, str(slider.scale.value(action.at)))
        if slider and action.steps:
            value = slider.scale.stepped(slider.shown_value, sum(action.steps))
            return view.changed(action.name, str(value))
        raise InputError(tr("This page has no such control."))


def by_name(*sliders: Slider) -> dict[str, Slider]:
    return {slider.name: slider for slider in sliders}
