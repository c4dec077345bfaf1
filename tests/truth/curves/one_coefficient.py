"""Shrinkage functions, penalties, priors and the proof's curves, by brute force on one β."""

import numpy as np

from explorer.plotting.theme import LIGHT
from explorer.solver.studies.wavelets import analyse
from explorer.ui.pages.proof import ProofView
from explorer.ui.pages.recovery.image import ImageView
from explorer.ui.pages.shrinkage.maps import MapsView
from explorer.ui.pages.shrinkage.prior import PriorView
from tests import oracle
from tests.truth.claims.shared import close, cost, spec_of
from tests.truth.shown import points_of


def minimizes(coef, z, lam, spec):
    if lam == np.inf:
        return coef == 0
    b = np.append(z * np.linspace(0, 1, 4001), coef)
    objective = (b - z) ** 2 + (cost(b[:, None], [z], lam, spec) if lam else 0)
    return objective[-1] <= objective.min() * (1 + 1e-9) + 1e-12


def is_shrinkage(c, lam, spec):
    return all(minimizes(coef, z, lam, spec) for z, coef in c.some(12))


def zero_zone(s, c):
    """Every curve of the figure is 0 within the shading, and not 0 well beyond it."""
    zones = [(piece[:, 0].min(), piece[:, 0].max()) for piece in c.pieces]
    z, coef = np.vstack([points_of(each) for each in s.traces(c.figure, "curve")]).T
    margin = 0.02 * np.nanmax(z)
    within, near = (
        np.any([(z > low + slack) & (z < high - slack) for low, high in zones], axis=0)
        for slack in (1e-9, -margin)
    )
    # A curve may also pass through 0 at a single point.
    return not coef[within].any() and (coef[~near] == 0).sum() <= 2


def method_of(s, c):
    place = c.figure.partition("-")[2]
    method = s.view.methods[int(place) if place else c.index]
    return s.view.probed(method, LIGHT).lam, spec_of(s.view, method)


def penalty(s, c):
    """SCAD's and MCP's depend on λ, and are drawn as their cost over it."""
    lam, spec = method_of(s, c)
    if spec["method"] in ("scad", "mcp"):
        return not lam or c.is_graph_of(lambda b: cost(b[:, None], None, lam, spec) / lam)
    return c.is_graph_of(lambda b: oracle.penalty(b[:, None], [s.view.z], **spec))


def prior(view, b):
    return np.exp(
        -np.nan_to_num(
            view.lam * oracle.penalty(b[:, None], [view.z], **spec_of(view)),
            nan=np.inf,
            posinf=np.inf,
        )
        / 2
    )


def likelihood(view, b):
    return np.exp(-((b - view.z) ** 2) / 2)


def posterior(s, c):
    peak = c.dot("value")[:1]
    weight = points_of(s.traces(c.figure, "prior" if c.figure == "prior" else "budget")[0])[:, 1]
    highest = likelihood(s.view, peak) * (prior(s.view, peak) if c.figure == "prior" else 1)
    return c.is_graph_of(lambda b: weight * likelihood(s.view, b) / highest)


def wall(s, c):
    """It holds the values that are no larger than the answer."""
    b, inside = c.points[:, 0], c.points[:, 1] == 1
    sizes = oracle.size(
        np.append(b[inside], c.dot("value")[0])[:, None], [s.view.z], **spec_of(s.view)
    )
    return close(sizes[:-1].max(), sizes[-1])


def power(view, b):
    return np.abs(b) ** float(view.p)


def slopes(s, c):
    """Of the penalty, or of the whole objective, by central differences away from the kink."""
    view, (b, drawn) = s.view, c.points[np.abs(c.points[:, 0]) > 0.01].T

    def height(b):
        return (
            power(view, b)
            if c.figure == "slopes"
            else (b - view.z) ** 2 + view.lam * power(view, b)
        )

    return np.allclose(drawn, (height(b + 1e-6) - height(b - 1e-6)) / 2e-6, 1e-5, 1e-6)


def segment(s, c):
    """From the slope just left of 0 to the slope just right of it. A cusp's runs off the axes."""
    view, (low, high) = s.view, c.points[:, 1]
    lam, middle = (1, 0) if c.figure == "slopes" else (view.lam, -2 * view.z)
    if view.p == "0.5" and lam:
        return low < -100 and high > 100
    return close([low, high], middle + lam * (view.p == "1") * np.array([-1, 1]))


def stays_under(s, c):
    b = np.linspace(-20, 20, 4001)
    lines = [np.polyfit(*piece.T, 1) for piece in c.pieces]
    at, height = c.dot("point")
    under = all((np.polyval(line, b) <= power(s.view, b) + 1e-9).all() for line in lines)
    return under and close([np.polyval(line, at) for line in lines], height)


def traced(s, c):
    return is_shrinkage(c, s.view.lam, {"method": "lp", "p": float(s.view.p)})


def histogram(s, c):
    """Of the noisy picture's own transform. The bars' heights are logarithms of the counts."""
    edges, tops = c.points[1:-1:2, 0], c.points[1:-1:2, 1] + 8
    details = analyse(s.view.noisy.picture).flat[1:]
    heights = np.log1p(np.histogram(details, np.append(edges, 8))[0])
    return np.allclose(tops / tops.max(), heights / heights.max(), atol=1e-3)


CURVES = {
    MapsView: {
        "curve": lambda s, c: is_shrinkage(c, *method_of(s, c)),
        "zero zone": zero_zone,
        "penalty": penalty,
    },
    PriorView: {
        "prior": lambda s, c: c.is_graph_of(lambda b: prior(s.view, b)),
        "likelihood": lambda s, c: c.is_graph_of(lambda b: likelihood(s.view, b)),
        "product": posterior,
        "budget": wall,
    },
    ProofView: {
        "penalty": lambda s, c: c.is_graph_of(lambda b: power(s.view, b)),
        "line": lambda s, c: c.is_graph_of(
            lambda b: power(s.view, s.view.at) + s.view.slope * (b - s.view.at)
        ),
        "fitting": stays_under,
        "branches": slopes,
        "segment": segment,
        "(β − z)²": lambda s, c: c.is_graph_of(lambda b: (b - s.view.z) ** 2),
        "λ·P(β)": lambda s, c: c.is_graph_of(lambda b: s.view.lam * power(s.view, b)),
        "objective": lambda s, c: c.is_graph_of(
            lambda b: (b - s.view.z) ** 2 + s.view.lam * power(s.view, b)
        ),
        "curve": traced,
        "traced": traced,
        "zero zone": zero_zone,
    },
    ImageView: {
        "curve": lambda s, c: is_shrinkage(c, s.view.lam, spec_of(s.view)),
        "zero zone": lambda s, c: not c.points[:, 0].any() or zero_zone(s, c),
        "histogram": histogram,
    },
}
