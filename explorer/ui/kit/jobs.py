"""Jobs: calls whose results are kept, under a key made of the function and its arguments."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from explorer.solver.progress import Progress, reported_to
from explorer.ui.kit.store import Store

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.1
_recent: Store[object] = Store(most_bytes=1024**3, most_items=64)


@dataclass(frozen=True)
class Keyed(Generic[T]):
    """An argument too large to compare or to keep in a key. Its name stands for it."""

    name: Hashable
    value: T = field(compare=False)


def job_key(job: Callable[..., object], *arguments: Any) -> Hashable:
    return (job, *(each.name if isinstance(each, Keyed) else each for each in arguments))


def job_values(arguments: tuple[Any, ...]) -> list[Any]:
    return [each.value if isinstance(each, Keyed) else each for each in arguments]


def run_reporting(job: Callable[[], T], tell: Callable[[Progress], object]) -> T:
    """For a worker: `job()`, which tells how far it is, no more often than anyone could read."""
    due = 0.0

    def listener(progress: Progress) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            tell(progress)

    with reported_to(listener):
        return job()


def compute_now(job: Callable[..., T], *arguments: Any) -> T:
    """`job(*arguments)`, run in this thread unless it is among the last few results."""
    key = job_key(job, *arguments)
    value = _recent.get(key)
    if value is None:
        _recent.put(key, value := job(*job_values(arguments)), 0)
    return cast(T, value)
