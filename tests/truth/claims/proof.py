import numpy as np

from tests.truth.claims.shared import close, is_least

_B = np.concatenate(
    [-np.geomspace(1e4, 1e-9, 600), np.linspace(-4, 4, 1601), np.geomspace(1e-9, 1e4, 600)]
)


def excess(s, slope, b=_B):
    """How far a line through the marked point rises above the penalty."""
    at, height = s.at("lines", "point")
    return (height + slope * (b - at) - np.abs(b) ** float(s.view.p)).max()


def line(s, a):
    (x0, y0), (x1, y1) = s.points("lines", "line")
    return a.at == s.at("lines", "point")[0] and a.slope == round((y1 - y0) / (x1 - x0), 9)


def fitting(s):
    """The slopes, of those on a fine grid and the drawn ones, whose lines stay under the curve."""
    ends = (
        s.points("lines", "fitting")
        if len(s.traces("lines", "fitting")[0]["x"])
        else np.empty((0, 2))
    )
    drawn = (ends[1::3, 1] - ends[::3, 1]) / (ends[1::3, 0] - ends[::3, 0])
    slopes = [v for v in (*np.arange(-60, 61) / 10, *drawn) if excess(s, v) < 1e-9]
    return np.unique(np.round(slopes, 9)) + 0.0


def objective(s, b):
    return (b - s.view.z) ** 2 + s.view.lam * np.abs(b) ** float(s.view.p)


def minimum(s):
    view, (b, height) = s.view, s.at("objective", "minimum")
    curve = s.points("objective", "objective")
    drawn = close(curve[:, 1], objective(s, curve[:, 0])) and close(height, objective(s, b))
    least = is_least(b, view.z, view.lam, {"method": "lp", "p": float(view.p)})
    return b if drawn and least else np.nan


def other_basin(s):
    (other,) = (b for b in s.points("objective", "basins")[:, 0] if b != minimum(s))
    local = (objective(s, other) <= objective(s, other + np.array([-1e-9, 1e-9])) + 1e-12).all()
    return other if local else np.nan


def segment(s):
    return s.points("stationary", "segment")[:, 1]


def has_a_gap(s):
    """At |z| = 1.5·∛(λ²/4), which may be beyond the axes."""
    return np.isnan(s.points("traced", "curve")).any() or 1.5 * np.cbrt(s.view.lam**2 / 4) >= 4


def traces(s, function):
    z, coef = s.points("traced", "curve").T
    return np.allclose(coef, function(z), atol=1e-9)


CLAIMS = {
    "line_fits": lambda s, a: line(s, a) and excess(s, s.view.slope) < 1e-9,
    "line_rises": lambda s, a: (
        line(s, a) and excess(s, s.view.slope, np.linspace(*s.ranges["lines"][0], 6001)) > 0
    ),
    "line_rises_beyond": lambda s, a: (
        line(s, a)
        and excess(s, s.view.slope) > 0
        and excess(s, s.view.slope, np.linspace(*s.ranges["lines"][0], 6001)) < 1e-3
    ),
    "no_line": lambda s, a: len(fitting(s)) == 0,
    "kink": lambda s, a: (a.low, a.high) == (fitting(s)[0], fitting(s)[-1]),
    "one_slope": lambda s, a: a.slope == fitting(s)[0] and np.ptp(fitting(s)) < 0.01,
    "fan": lambda s, a: len(fitting(s)) > 5 and np.ptp(fitting(s)) > 1,
    "one_line": lambda s, a: len(fitting(s)) and np.ptp(fitting(s)) < 0.01,
    "minimum": lambda s, a: (a.z, a.coef) == (s.view.z, minimum(s)),
    "basins_tie": lambda s, a: (
        a.other == other_basin(s) and close(*objective(s, s.points("objective", "basins")[:, 0]))
    ),
    "other_basin": lambda s, a: a.other == other_basin(s),
    "two_basins": lambda s, a: objective(s, other_basin(s)) >= objective(s, minimum(s)) - 1e-9,
    "no_penalty": lambda s, a: s.view.lam == 0 and minimum(s) == s.view.z,
    "between": lambda s, a: 0 < minimum(s) / s.view.z < 1,
    "held_at_zero": lambda s, a: minimum(s) == 0 and float(s.view.p) <= 1,
    "zero_by_chance": lambda s, a: s.view.z == 0 and s.view.p == "2",
    "no_segment": lambda s, a: np.ptp(segment(s)) == 0,
    "segment": lambda s, a: (a.low, a.high) == tuple(segment(s)),
    "segment_contains": lambda s, a: segment(s).prod() <= 0 and minimum(s) == 0,
    "segment_misses": lambda s, a: segment(s).prod() > 0 and abs(minimum(s)) > 0,
    "traces_soft": lambda s, a: traces(
        s, lambda z: np.sign(z) * np.maximum(abs(z) - s.view.lam / 2, 0)
    ),
    "traces_line": lambda s, a: traces(s, lambda z: z / (1 + s.view.lam)),
    "traces_jump": lambda s, a: s.view.p == "0.5" and has_a_gap(s),
}
