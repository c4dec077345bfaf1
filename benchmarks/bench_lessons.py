"""How many new pictures a second the lessons show during a drag, beside a page with one dot."""

from collections.abc import Iterator

from benchmarks.dragging import beside_a_dot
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
FIRST_LESSONS = {
    "least squares, a point": ("squares", "point-6-handle", "ols"),
    "least squares, the plane": ("squares", "line-handle", "chosen"),
    "least squares, the bowl": ("squares", "bowl-handle", "shadow"),
    "two features, ρ": ("squares?tab=cloud", "rho", "ellipse"),
    "overfitting, OLS": ("overfit?degree=5", "point-6-handle", "fit"),
    "overfitting, ridge": ("overfit?method=ridge", "point-6-handle", "fit"),
    "overfitting, lasso": ("overfit?method=lasso&lam=0.3", "point-6-handle", "fit"),
    "overfitting, garrote": ("overfit?method=garrote&lam=0.01", "point-6-handle", "fit"),
    "overfitting, subset": ("overfit?method=subset&lam=0.1", "point-6-handle", "fit"),
    "overfitting, elastic net": ("overfit?method=elastic_net&lam=0.3", "point-6-handle", "fit"),
    "overfitting, p = 0.5": ("overfit?method=lp&lam=0.3", "point-6-handle", "fit"),
    "overfitting, λ": ("overfit?method=ridge", "lam", "now"),
    "the frontier, lasso": ("shrinkage?tab=frontier", "ols-handle", "ols"),
    "the frontier, p = 0.5": ("shrinkage?tab=frontier&p=0.5", "ols-handle", "ols"),
    "ridge by direction": ("shrinkage?tab=directions", "ols-handle", "ols"),
    "twin features, λ": ("why?tab=twins", "lam", "now"),
    "cross-validation, λ": ("choose?fold=10", "lam", "now"),
    "a step of the course": ("learn?chapter=7", "ols-handle", "ols"),
}


def rows() -> Iterator[Row]:
    with Screen.opened() as screen, serving() as (address, _):
        for drags, target in ((DRAGS, 0.5), (FIRST_LESSONS, 0.75)):
            for name, (link, control, trace) in drags.items():
                view = f"{address}/{link}"
                yield beside_a_dot(screen, f"Drag, {name}", view, control, trace, target)[0]
