"""A benchmark's results, and the timer that they share."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    """One measured figure beside its target. `detail` gives the raw numbers behind a ratio."""

    work: str
    figure: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.figure >= self.at_least) and (
            self.at_most is None or self.figure <= self.at_most
        )

    def __str__(self) -> str:
        target = f"≥ {self.at_least:g}" if self.at_most is None else f"≤ {self.at_most:g}"
        verdict = "met" if self.met else "MISSED"
        figure = f"{self.figure:.3g} {self.unit}"
        return f"{self.work:<58} {figure:<30} {target:<7} {verdict:<7} {self.detail}"


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median CPU time of `work`, after one run to warm up."""
    work()
    return median(once(work) for _ in range(repeats))


def once(work: Callable[[], object]) -> float:
    """The CPU time of work that is too long to need a warm-up."""
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_bytes(work: Callable[[], object]) -> int:
    """The most memory that `work` has allocated at once, arrays included."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
