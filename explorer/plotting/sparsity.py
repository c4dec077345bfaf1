"""The sparsity map: OLS positions, coloured by which coefficient comes out exactly zero."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Theme, blend
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.zeros import area, zero_region
from explorer.text import notation

_COLOURS = ("#009E73", "#E69F00")


def _region(solved: PlaneFit, span: float) -> Array:
    return zero_region(solved.penalty, solved.gram.rho, solved.t, span, solved.coarse)


def zero_share(solved: PlaneFit, span: float) -> float:
    """The share of the square ±span where the answer has a zero."""
    if solved.t == 0 or (solved.penalty.is_cardinality and solved.t < 2):
        return 1.0
    return area(_region(solved, span)) / span**2


def zero_regions(solved: PlaneFit, span: float, theme: Theme) -> list[Trace]:
    if solved.t == 0:
        everywhere = marks.box(-span, span, -span, span)
        return [
            marks.region("both zero", everywhere, blend(theme.paper, theme.muted, 0.25)),
            marks.labels(
                [0, -0.8 * span], notation("β₁ = β₂ = 0"), theme.ink, "middle center", size=17
            ),
        ]
    region = _region(solved, span)
    if not len(region):
        return []
    closed, middle = np.vstack([region, region[:1]]), (region.min(axis=0) + region.max(axis=0)) / 2
    middle[0] = (middle[0] + span) / 2
    traces = []
    for name, colour, order in zip(("β₂ = 0", "β₁ = 0"), _COLOURS, (1, -1), strict=True):
        fill = blend(theme.paper, colour, 0.3)
        traces += [
            marks.region(name, sign * closed[:, ::order], fill, blend(fill, colour, 0.5), 1)
            for sign in (1, -1)
        ]
        if area(region) > 0.03 * span**2:
            # Lowered, as far as the region allows, to clear OLS's opening place and its hint.
            drop = np.ptp(region[:, 1]) / 7 if order > 0 else 0
            spots = np.array([middle, -middle])[:, ::order] - (0, drop)
            names = [notation(name)] * 2
            traces.append(marks.labels(spots, names, theme.ink, "middle center", size=16))
    return traces
