"""One file per penalty. A class in this folder that sets `name` becomes a method."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.penalties.shape import check_shape
from explorer.solver.penalty import Grouped, Penalty
from explorer.text import InputError, format_list, tr


@cache
def methods() -> dict[str, type[Penalty]]:
    """Every method by name, in the order that pages offer them."""
    found = {
        member
        for module in iter_modules(__path__)
        for member in vars(import_module(f"{__name__}.{module.name}")).values()
        if isinstance(member, type) and issubclass(member, Penalty) and "name" in vars(member)
    }
    for kind in found:
        check_shape(kind)
    return {kind.name: kind for kind in sorted(found, key=lambda kind: (kind.order, kind.name))}


def takers(parameter: str) -> list[str]:
    """The methods that have a parameter of this name."""
    return [name for name, kind in methods().items() if parameter in kind.parameters]


def make_penalty(method: str, groups: ArrayLike | None = None, **parameters: Any) -> Penalty:
    """A parameter that is None counts as not given."""
    if not isinstance(method, str) or method not in methods():
        raise arguments.refusal(
            "method", method, tr("one of {choices}", choices=", ".join(methods()))
        )
    kind = methods()[method]
    for name, value in parameters.items():
        if name in kind.parameters:
            continue
        if not takers(name):
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        if value is not None:
            raise _misplaced(name, takers(name), method)
    penalty = kind.create(
        **{name: each.checked(name, parameters.get(name)) for name, each in kind.parameters.items()}
    )
    if groups is None:
        return penalty
    if not isinstance(penalty, Grouped):
        raise _misplaced(
            "groups", [n for n, k in methods().items() if issubclass(k, Grouped)], method
        )
    places = arguments.labels("groups", groups)[1]
    if places.ndim != 1:
        raise arguments.refusal("groups", groups, tr("a list with a label for each column"))
    return replace(penalty, groups=tuple(places.tolist()))


def plane_penalty(method: str, **parameters: Any) -> Penalty:
    """For one or two coefficients, where there are no columns to group."""
    penalty = make_penalty(method, **parameters)
    if isinstance(penalty, Grouped):
        raise InputError(
            tr(
                "method {method} needs groups of columns, so it works only on data.",
                method=repr(method),
            )
        )
    return penalty


def _misplaced(name: str, methods: list[str], method: str) -> InputError:
    return InputError(
        tr(
            "{name} applies only to method {takers}, not to {method}.",
            name=name,
            takers=format_list(map(repr, methods)),
            method=repr(method),
        )
    )
