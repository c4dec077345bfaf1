"""The machine-learning lessons' drags, each against Explore's lasso just before it."""

from collections.abc import Iterator

from benchmarks.dragging import drag
from benchmarks.report import Row
from benchmarks.screen import Screen
from tests.serving import serving

# The link, what is dragged, a trace that moves with it, and the least share of Explore's pictures.
DRAGS = {
    "descent, the start": ("descent", "start-handle", "start", 0.75),
    "descent, λ": ("descent?lam=2.5", "lam", "mapped", 0.75),
    "early stopping, OLS": ("descent?tab=early", "ols-handle", "ols", 0.75),
    "two classes, a point": ("classify?lam=1", "point-4-handle", "answer", 0.75),
    "two classes, λ": ("classify?method=ridge", "lam", "answer", 0.75),
    "perfect fits, the line": ("recovery", "line-handle", "answer", 0.75),
    "a sparse signal, k and m": ("recovery?tab=signal&k=25&m=50", "trial-handle", "trial", 0.75),
    "double descent, features": ("why?tab=wide", "count-handle", "now", 0.75),
    "a ball's corner": ("balls?tab=design", "corner-0-handle", "ball", 0.75),
    "a ball of one's own, OLS": ("balls?tab=design", "ols-handle", "ols", 0.75),
    "steps, λ": ("recovery?tab=steps", "lam", "blurred", 0.75),
    "missing pixels, λ": ("recovery?tab=rank", "lam", "zero zone", 0.5),
    "the network, the step": ("network?step=200", "step", "now", 0.75),
    "dropout, OLS": ("network?tab=dropout", "ols-handle", "ols", 0.75),
    "the picture, λ": ("recovery?tab=image", "lam", "zero zone", 0.5),
    "a patch, λ": ("dictionary?column=12&row=1", "lam", "answer", 0.5),
    "a patch, its place": ("dictionary?column=16&row=8", "patch-handle", "stem", 0.5),
    "the rotation, its stage": ("dictionary?tab=rotate&stage=1", "stage", "ols", 0.75),
    "the rotation, OLS": ("dictionary?tab=rotate", "ols-handle", "ols", 0.75),
}
# In pixels. A count changes only every few of them, so a small loop would offer few new pictures.
# A corner loops outwards, since within the ball it would change nothing.
_RADII = {"patch-handle": 130, "count-handle": 220, "step": -50, "corner-0-handle": -50}


def rows() -> Iterator[Row]:
    with Screen.opened() as screen, serving() as (address, _):
        for name, (link, control, trace, target) in DRAGS.items():
            screen.goto(address)
            explore, _ = drag(screen, "ols-handle", '.home [data-trace="ols"]')
            screen.goto(f"{address}/{link}")
            rate, _ = drag(
                screen, control, f'.page:not(.home) [data-trace="{trace}"]', _RADII.get(control, 50)
            )
            detail = f"{rate:.0f} against {explore:.0f} a second"
            yield Row(
                f"Drag, {name}", rate / explore, "× Explore’s pictures", target, detail=detail
            )
