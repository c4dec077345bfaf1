"""What lessons with a sample of draggable points share."""

from collections.abc import Sequence
from typing import Any

from explorer.text import format_point, tr
from explorer.ui.kit.blocks import handle
from explorer.ui.kit.fields import Number

SEED = Number(0, 999_999, whole=True)


def point_handles(x: Sequence[float], y: Sequence[float], hinted: int) -> list[dict[str, Any]]:
    """A handle on each point, named point-0 and so on. One of them invites a drag."""
    return [
        handle(
            f"point-{index}",
            at,
            tr("Point {number}, at {point}", number=index + 1, point=format_point(at)),
            hint=tr("drag me") if index == hinted else None,
            look="" if index == hinted else "quiet",
        )
        for index, at in enumerate(zip(x, y, strict=True))
    ]


def dragged_point(name: str, count: int) -> int | None:
    """Which point a handle's name stands for, if any."""
    return {f"point-{index}": index for index in range(count)}.get(name)


def with_value(values: tuple[float, ...], index: int, value: float) -> tuple[float, ...]:
    return (*values[:index], value, *values[index + 1 :])


def next_seed(seed: int) -> int:
    return (seed + 1) % (int(SEED.high) + 1)
