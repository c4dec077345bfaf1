"""One file per loss. A class in this folder that sets `name` can be asked for by that name."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from explorer.solver import arguments
from explorer.solver.fitting.losses.base import Loss
from explorer.text import tr


@cache
def losses() -> dict[str, type[Loss]]:
    return {
        member.name: member
        for module in iter_modules(__path__)
        for member in vars(import_module(f"{__name__}.{module.name}")).values()
        if isinstance(member, type) and issubclass(member, Loss) and "name" in vars(member)
    }


def loss_named(name: str) -> type[Loss]:
    if not isinstance(name, str) or name not in losses():
        choices = ", ".join(sorted(losses()))
        raise arguments.refusal("loss", name, tr("one of {choices}", choices=choices))
    return losses()[name]
