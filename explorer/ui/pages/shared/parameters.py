"""The penalties' own parameters as settings, sliders and choices, from what each one declares."""

from dataclasses import dataclass, make_dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from explorer.plotting.theme import Style, Theme
from explorer.solver.penalties import make_penalty, methods, takers
from explorer.solver.penalty import Grouped, Parameter, Penalty
from explorer.text import InputError, format_number, sentences, tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, box
from explorer.ui.kit.fields import Number
from explorer.ui.kit.sliders import NORM, Scale, Slider
from explorer.ui.kit.view import View, setting


def offered() -> dict[str, type[Penalty]]:
    """The methods with a penalty that needs no columns to group."""
    return {n: k for n, k in methods().items() if k.penalizes and not issubclass(k, Grouped)}


def method_colours(theme: Theme) -> dict[str, str]:
    return {name: theme.style(kind).colour for name, kind in methods().items()}


@lru_cache(maxsize=64)
def method_chips(
    names: tuple[str, ...], on: str | tuple[str, ...], theme: Theme, name: str = "method"
) -> Block:
    """A choice, or if `on` is a tuple, toggles. All but the classic ones wait in a menu."""
    colours, chosen = method_colours(theme), {on} if isinstance(on, str) else set(on)
    front: list[Block] = []
    more: list[Block] = []
    for method in names:
        kind, text = (
            methods()[method],
            method if isinstance(on, str) else ",".join(sorted(chosen ^ {method})),
        )
        chip = controls.chip(kind.label, name, text, method in chosen, colours[method])
        (front if kind.classic or method in chosen else more).append(chip)
    classes, label = ("choice", tr("Method")) if isinstance(on, str) else ("toggles", tr("Methods"))
    menu = controls.menu(tr("Others"), *more, classes="others") if more else None
    return box(classes, *front, menu, role="group", aria_label=label, data_control=name)


def _declared() -> dict[str, Any]:
    """A setting for each name. Where methods share one, each has its own bounds and default."""
    settings = {}
    for name in sorted(
        {name for kind in methods().values() for name in kind.parameters}, reverse=True
    ):
        own = [methods()[method].parameters[name] for method in takers(name)]
        bounds = Number(
            min(p.low for p in own), max(p.high for p in own), all(p.strictly for p in own)
        )
        settings[name] = setting(own[0].default if len(own) == 1 else None, bounds)
    return settings


if TYPE_CHECKING:

    @dataclass(frozen=True)
    class _Declared(View):
        p: float = 0.5

else:
    _Declared = make_dataclass(
        "_Declared",
        [(name, float, field) for name, field in _declared().items()],
        bases=(View,),
        frozen=True,
    )


@dataclass(frozen=True)
class Parameters(_Declared):
    """The settings that some penalties take. One that is None has each method's own default."""

    def shown_methods(self) -> tuple[str, ...]:
        raise NotImplementedError

    @classmethod
    def from_link(cls, link: str, *, strict: bool = False) -> tuple[Self, list[str]]:
        view, notes = super().from_link(link, strict=strict)
        for name, refusal in view._refusals().items():
            problem = tr("In the link, {problem}", problem=refusal)
            if strict:
                raise InputError(problem)
            notes.append(sentences(problem, tr("The default is used.")))
            view = view._with(name, None)
        return view._with_defaults(), notes

    def settled(self, name: str, before: Self) -> Self:
        """This view, which came from `before` by setting `name`, with its parameters in bounds."""
        refusals, view = self._refusals(), self
        if name in refusals:
            raise InputError(refusals[name])
        for shared in (key for key in _Declared.kinds() if len(takers(key)) > 1 and key != name):
            if self._takers(shared) != before._takers(shared):
                view = view._with(shared, None)
        return view._with_defaults()

    def _takers(self, name: str) -> list[Parameter]:
        kinds = (methods()[method] for method in self.shown_methods())
        return [kind.parameters[name] for kind in kinds if name in kind.parameters]

    def _with(self, name: str, value: float | None) -> Self:
        changes: dict[str, Any] = {name: value}
        return replace(self, **changes)

    def _with_defaults(self) -> Self:
        """So that a link holds the value, wherever one value serves."""
        view = self
        for name in _Declared.kinds():
            if getattr(self, name) is None and len(own := self._takers(name)) == 1:
                view = view._with(name, own[0].default)
        return view

    def _refusals(self) -> dict[str, str]:
        refusals = {}
        for name in _Declared.kinds():
            for own in self._takers(name) if getattr(self, name) is not None else ():
                try:
                    Number(own.low, own.high, own.strictly).checked(name, self.text(name))
                except InputError as error:
                    refusals[name] = str(error)
        return refusals

    def parameters_of(self, method: str) -> dict[str, float]:
        """A value that methods share is meant only for those that the view shows."""
        values = {}
        for name, own in methods()[method].parameters.items():
            meant = method in self.shown_methods() or len(takers(name)) == 1
            value = getattr(self, name) if meant else None
            values[name] = own.default if value is None else value
        return values

    def penalty_of(self, method: str) -> Penalty:
        return make_penalty(method, None, **self.parameters_of(method))

    def style_of(self, method: str, theme: Theme) -> Style:
        kind = methods()[method]
        return theme.style(kind, f"L{format_number(self.p)}" if "p" in kind.parameters else None)

    def parameter_sliders(self) -> dict[str, Slider]:
        """One for each parameter of the methods shown, over the range that they all take."""
        sliders = {}
        for name in _Declared.kinds():
            if own := self._takers(name):
                tightest = max(own, key=lambda each: each.usual[0])
                scale = NORM if name == "p" else _scale(*tightest.usual)
                sliders[name] = Slider(
                    name,
                    tightest.label,
                    scale,
                    getattr(self, name),
                    resting=tightest.default,
                    blank=tr("varies"),
                )
        return sliders


def _scale(low: float, high: float) -> Scale:
    if 0 < 10 * low < high:
        return Scale(((0, low), (1, high)), geometric=True)
    return Scale.even(low, high)
