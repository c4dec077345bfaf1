"""How many new pictures a second the lessons show during a drag."""

from collections.abc import Iterator

from benchmarks.dragging import drag
from benchmarks.report import Row
from benchmarks.screen import Screen
from tests.serving import serving

# The link, what is dragged, and a trace that moves with it.
DRAGS = {
    "five balls": ("balls", "ols-handle", "ols"),
    "sparsity map, OLS": ("balls?tab=sparsity&p=0.5&rho=0.4", "ols-handle", "ols"),
    "sparsity map, ρ": ("balls?tab=sparsity&p=0.5&rho=0.4", "rho", "ellipse"),
    "the maps, probe": ("shrinkage", "probe-handle", "probe"),
    "the maps, λ": ("shrinkage", "lam", "zero zone"),
    "prior and wall": ("shrinkage?tab=prior", "probe-handle", "z"),
    "the garrote's flaw": ("shrinkage?tab=flaw", "ols-handle", "ols"),
    "the proof": ("proof?step=5", "probe-handle", "z"),
    "clouds, ρ": ("why", "rho", "estimates"),
    "instability": ("why?tab=instability", "observation-handle", "moved"),
}


def rows() -> Iterator[Row]:
    with Screen.opened() as screen, serving() as (address, _):
        for name, (link, control, trace) in DRAGS.items():
            screen.goto(f"{address}/{link}")
            rate, _ = drag(screen, control, f'[data-trace="{trace}"]')
            yield Row(f"Drag, {name}", rate, "pictures a second", 30)
