import numpy as np

from tests import oracle
from tests.truth.claims.shared import close


def rss(s, line):
    """Of the drawn points about a drawn line."""
    x, y = s.points("data", "points").T
    total = ((y - np.polyval(np.polyfit(*s.points("data", line).T, 1), x)) ** 2).sum()
    return total if total > 1e-12 else 0


def ols(s):
    x, y = s.points("data", "points").T
    return np.linalg.lstsq(np.column_stack([x**0, x]), y)[0]


def least(s):
    x, y = s.points("data", "points").T
    found = rss(s, "ols line")
    return found if close(found, ((y - ols(s) @ [x**0, x]) ** 2).sum()) else np.nan


def own(s):
    sticks = s.points("data", "residuals")[:, 1]
    found = rss(s, "line")
    return found if close(found, ((sticks[::3] - sticks[1::3]) ** 2).sum()) else np.nan


def stretch(s, a, sign):
    """Whether the bold ellipse is as long as is said, along the diagonal with this slope."""
    apart = s.points("valley", "ellipse") - 1
    long, wide = (np.abs(apart @ (1, way)).max() for way in (sign, -sign))
    level = oracle.loss(apart, 0, s.view.rho)
    return a.rho == s.view.rho and a.stretch == long / wide and close(level, level[0])


def correlation(s):
    return np.round(np.corrcoef(s.points("features", "points").T)[0, 1], 12)


CLAIMS = {
    "your_rss": lambda s, a: (a.rss, a.least) == (own(s), least(s)),
    "ols_line": lambda s, a: a.least == least(s) and close(own(s), least(s)),
    "same_x": lambda s, a: np.ptp(s.view.x) == 0 and (a.rss, a.least) == (own(s), least(s)),
    "far_x": lambda s, a: abs(np.mean(s.view.x)) > 10 * np.std(s.view.x),
    "ols_readout": lambda s, a: (
        (a.intercept, a.slope) == tuple(s.at("coefficients", "ols"))
        and close(s.at("coefficients", "ols"), ols(s))
    ),
    "features_label": lambda s, a: a.rho == correlation(s),
    "uncorrelated": lambda s, a: correlation(s) == 0,
    "collinear": lambda s, a: abs(correlation(s)) == 1,
    "stretch_opposed": lambda s, a: stretch(s, a, -1),
    "stretch_together": lambda s, a: stretch(s, a, 1),
}
