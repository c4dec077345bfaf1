"""One file per penalty. A class in this folder that sets `name` becomes a method."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from explorer.solver import arguments
from explorer.solver.penalties.base import Penalty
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
    return {kind.name: kind for kind in sorted(found, key=lambda kind: (kind.order, kind.name))}


def make_penalty(method: str, **parameters: float | None) -> Penalty:
    if not isinstance(method, str) or method not in methods():
        raise arguments.refusal(
            "method", method, tr("one of {choices}", choices=", ".join(methods()))
        )
    kind = methods()[method]
    for name, value in parameters.items():
        if value is not None and name not in kind.parameters:
            takers = [repr(k.name) for k in methods().values() if name in k.parameters]
            raise InputError(
                tr(
                    "{name} applies only to method {takers}, not to {method}.",
                    name=name,
                    takers=format_list(takers),
                    method=repr(method),
                )
            )
    return kind.create(**{name: parameters.get(name) for name in kind.parameters})
