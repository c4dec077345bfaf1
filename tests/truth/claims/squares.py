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
    height, slope = np.linalg.lstsq(np.column_stack([x**0, x - x.mean()]), y)[0]
    return np.array([height - slope * x.mean(), slope])


def least(s):
    x, y = s.points("data", "points").T
    found = rss(s, "ols line")
    return found if close(found, ((y - ols(s) @ [x**0, x]) ** 2).sum()) else np.nan


def own(s):
    sticks = s.points("data", "residuals")[:, 1]
    found = rss(s, "line")
    return found if close(found, ((sticks[::3] - sticks[1::3]) ** 2).sum()) else np.nan


def correlation(s):
    return np.round(np.corrcoef(s.points("features", "points").T)[0, 1], 12)


def stretch(s, sign):
    """The bold ellipse's length along the diagonal with this slope, over its width."""
    apart = s.points("valley", "ellipse") - 1
    long, wide = (np.abs(apart @ (1, way)).max() for way in (sign, -sign))
    level = oracle.loss(apart, 0, s.view.rho)
    return long / wide if close(level, level[0]) else np.nan


def written_line(s, a):
    """Whether the line, with no more digits than are written, fits as well as OLS's."""
    (x, y), marked = s.points("data", "points").T, s.at("coefficients", "ols")
    written = ((y - a.intercept.value - a.slope.value * x) ** 2).sum()
    as_good = written <= 1.002 * least(s) + 2e-6 * len(y) * y.var() + 1e-20
    return (a.intercept, a.slope) == tuple(marked) and close(marked, ols(s)) and as_good


CLAIMS = {
    "far_x": lambda s, a: abs(np.mean(s.view.x)) > 10 * np.std(s.view.x),
    "features_label": lambda s, a: a.rho == correlation(s),
    "uncorrelated": lambda s, a: correlation(s) == 0,
    "collinear": lambda s, a: abs(correlation(s)) == 1,
    "not_ols": lambda s, a: own(s) > least(s),
    "ols_line": lambda s, a: close(own(s), least(s)),
    "same_x": lambda s, a: np.ptp(s.view.x) <= 1e-9,
    "your_rss": lambda s, a: a.rss == own(s),
    "least_rss": lambda s, a: a.least == least(s),
    "ols_readout": written_line,
    "stretch": lambda s, a: (
        a.rho == correlation(s) and a.stretch == max(stretch(s, 1), stretch(s, -1))
    ),
    "stretch_opposed": lambda s, a: stretch(s, -1) > 1,
    "stretch_together": lambda s, a: stretch(s, 1) > 1,
}
