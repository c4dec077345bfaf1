import numpy as np

from explorer import fit
from tests import oracle
from tests.truth.claims.shared import close, general, spec_of

NOISE, _X = 0.25, np.linspace(-1, 1, 4001)


def curve(s, x):
    """The polynomial with the readout's coefficients, if it is the one that is drawn."""
    places, drawn = s.points("curve", "fit").T
    offsets = drawn - np.polyval([*s.coef[::-1], 0], places)
    level = offsets[0] if np.ptp(offsets) < 1e-6 * (1 + np.abs(s.coef).max()) else np.nan
    return np.polyval([*s.coef[::-1], level], x)


def distance(heights):
    return np.sqrt(np.trapezoid((heights - np.sin(np.pi * _X)) ** 2, _X) / 2)


def error(s, name):
    """An error as its dot marks it, if the curve and the points give the same."""
    x, y = s.points("curve", "points").T
    found = np.sqrt(np.mean((curve(s, x) - y) ** 2))
    if name == "test":
        found = np.hypot(distance(curve(s, _X)), NOISE)
    marked = s.at("errors", f"{name} error", 1)[1]
    return marked if abs(marked - found) <= 2e-6 + 1e-3 * found else np.nan


def errors(s, a):
    return (a.training, a.test) == (error(s, "training"), error(s, "test"))


def overfits(s, a):
    """Some lower degree predicts better."""
    x, y = s.points("curve", "points").T
    lower = range(1, min(s.view.degree, len(x)))
    best = min(distance(np.polyval(np.polyfit(x, y, d), _X)) for d in lower)
    return 2 * error(s, "training") < error(s, "test") > np.hypot(best, NOISE)


def is_stiff(s, a):
    """Even points without noise would leave it well away from the true curve."""
    view, x = s.view, s.points("curve", "points")[:, 0]
    powers = np.arange(1, view.degree + 1)
    strength = {} if view.method == "ols" else {"lam": view.lam}
    ideal = fit(x[:, None] ** powers, np.sin(np.pi * x), **spec_of(view), **strength)
    heights = ideal.intercept + _X[:, None] ** powers @ ideal.coef
    return distance(heights) > NOISE / 2 and error(s, "training") > NOISE


def bars(s, a):
    drawn = s.points("bars", "bars")[2::6] if s.coef.any() else np.empty((0, 2))
    kept = np.flatnonzero(s.coef)
    return a.values == s.coef and close(drawn, np.column_stack([kept + 1.36, s.coef[kept]]))


def unpenalized(s):
    """The distance from the true curve of least squares on the standardized powers."""
    (x, y), powers = s.points("curve", "points").T, np.arange(1, s.view.degree + 1)
    X = x[:, None] ** powers
    coef = np.linalg.lstsq((X - X.mean(0)) / X.std(0), y - y.mean())[0] / X.std(0)
    return distance(y.mean() + (_X[:, None] ** powers - X.mean(0)) @ coef)


CLAIMS = {
    "errors_label": errors,
    "overfits": overfits,
    "underfits": is_stiff,
    "coefficients": bars,
    "largest": lambda s, a: a.size == np.abs(s.coef).max(),
    "kept": lambda s, a: (a.kept, a.degree) == ((s.coef != 0).sum(), len(s.coef)),
    "many_curves": lambda s, a: len(s.coef) >= len(s.view.y) and error(s, "training") == 0,
    "weak_lam": lambda s, a: error(s, "training") < NOISE,
    "not_convex": lambda s, a: (
        s.view.method in ("scad", "mcp") or not oracle.is_convex(spec_of(s.view))
    ),
    "lam_label": lambda s, a: a.lam == s.view.lam,
    "training_error": lambda s, a: a.error == error(s, "training"),
    "test_error": lambda s, a: a.error == error(s, "test"),
    "near_noise": lambda s, a: distance(curve(s, _X)) < 0.8 * NOISE,
    "penalty_helps": lambda s, a: (
        s.view.lam > 0 and distance(curve(s, _X)) < min(0.8 * NOISE, unpenalized(s))
    ),
    "test_counts": general,
}
