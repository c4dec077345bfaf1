"""A ball of the user's own, with the region of OLS points that each of its corners collects."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Figure, Window
from explorer.plotting.theme import Theme, blend, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.shapes import ellipse
from explorer.solver.studies.hull import Hull, area
from explorer.text import notation

# What a point can say of the coefficients. The colours of the zeros are those of `sparsity.py`.
MEANINGS = {
    "β₁ = β₂ = 0": "#7A8CA8",
    "β₂ = 0": "#009E73",
    "β₁ = 0": "#E69F00",
    "β₁ = β₂": "#7E57C2",
    "β₁ = −β₂": "#CC79A7",
}
BALL_COLOUR = "#0072B2"


def meaning(point: Array) -> str | None:
    """The first of `MEANINGS` that holds exactly."""
    x, y = point.tolist()
    holds = (x == y == 0, y == 0, x == 0, x == y, x == -y)
    return next((name for name, held in zip(MEANINGS, holds, strict=True) if held), None)


def design_figure(
    hull: Hull,
    regions: Sequence[Array],
    idle: Array,
    ols: Array,
    coef: Array,
    window: Window,
    theme: Theme,
) -> Figure:
    """`regions` has one for each corner, and `idle` holds the user's points that are no corner."""
    colour, fills, names = blend(BALL_COLOUR, "#FFFFFF", theme.lift), [], []
    for corner, region in zip(hull.corners, regions, strict=True):
        name = meaning(corner)
        own = MEANINGS.get(name or "", theme.muted)
        fill = blend(theme.paper, own, 0.3 if name else 0.15)
        fills.append(marks.region("collected", region, fill, blend(fill, own, 0.5), 1))
        if name and area(region) > 0.02 * window.width * window.height:
            at = (corner + 3 * _farthest_middle(region, corner)) / 4
            # OLS and its own words come first. The headline names the region that it is in.
            if np.abs(at - ols).max() > window.width / 10:
                names.append(marks.labels(at, notation(name), theme.ink, "middle center", size=16))
    edge, contour = np.vstack([hull.corners, hull.corners[:1]]), ellipse(hull.gram, ols, coef)
    traces = [
        *fills,
        *marks.given(
            marks.region("ball", edge, tint(colour, 0.2), colour, 3),
            marks.dots("idle corners", idle, theme.paper, 9, theme.muted, 1.5),
            marks.dots("corners", hull.corners, theme.paper, 11, colour, 2.5),
            marks.line("inner ellipses", ols + (contour - ols) / 2, tint(theme.loss, 0.45), 1.25),
        ),
        marks.region("ellipse", contour, tint(theme.loss, 0.05), theme.loss, 3.5),
        marks.dots("answer", coef, colour, 19, theme.paper),
        *plane.ols_point(ols, coef, theme),
        *names,
    ]
    return plane.plane_figure(traces, window, theme)


def _farthest_middle(region: Array, corner: Array) -> Array:
    """The middle of the region's far side, where it is widest."""
    far = region[:-1][np.abs(region[:-1] - corner).max(axis=1) > 1e-9]
    return np.asarray(far.mean(axis=0))
