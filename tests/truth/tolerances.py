"""Each exercise is tried just inside and just outside what its question asks.

For a task, a *margin* is worked out from the question's own words, without the page's facts. An
answer must be taken at a margin of 0 or more, and refused below −1. Between them lies what would
round to the bound, where the question's bound is a round number.
"""

import re
from itertools import combinations

import numpy as np
from scipy.optimize import lsq_linear
from sklearn.linear_model import Ridge

from explorer import cross_validate, fit, shrink, solve_plane
from explorer.data.landscape import landscape
from explorer.solver.studies.wavelets import analyse, synthesize
from explorer.ui.pages.learn.course import Compute, Do, Press
from explorer.ui.pages.learn.exercises import judge
from tests.solver.fitting.cases import table
from tests.truth.claims import dictionary
from tests.truth.claims.network import validation_losses
from tests.truth.exercises import ANSWERS, EXERCISES, by_linprog, dct_sizes
from tests.truth.shown import Shown, text_of


def exactly(holds):
    return 0 if holds else -2


def at_most(value, bound, rounding):
    return (bound - value) / rounding + 1e-6


def said(question, pattern):
    """The number that the question's words give, where the pattern has a #."""
    return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), question)[1])


def least_squares(v, question):
    x, y = np.array(v.x), np.array(v.y)
    excess = ((y - v.intercept - v.slope * x) ** 2).sum() - np.polyfit(x, y, 1, full=True)[1][0]
    return at_most(excess, said(question, "within #"), 1e-3)


def best_degree(v, question):
    """“No degree does much better”: by more than 0.03 in the test error."""
    x, new = np.linspace(-1, 1, len(v.y)), np.linspace(-1, 1, 4001)
    misses = [np.polyval(np.polyfit(x, v.y, d), new) - np.sin(np.pi * new) for d in range(1, 10)]
    errors = np.sqrt(np.mean(np.square(misses), axis=1) + 0.25**2)
    return at_most(errors[v.degree - 1] - errors.min(), 0.029, 0.002)


def stretch(v, question):
    wide, long = np.linalg.eigvalsh([[1, v.rho], [v.rho, 1]])[::-1] ** -0.5
    return at_most(said(question, "at least #"), long / wide, 1e-3) if v.rho < 0 else -2


def simulated(v, lam):
    X, y = v.design.draw(v.sets, v.seed)
    fits = (Ridge(lam).fit(a / a.std(0), b).coef_ / a.std(0) for a, b in zip(X, y, strict=True))
    return np.array([*fits]) - v.coef


def more_rows(v, question):
    return at_most(
        np.sqrt(simulated(v, 0)[:, :2].var(axis=0).sum()), said(question, "is # or less"), 0.05
    )


def ridge_helps(v, question):
    ridge, ols = (
        np.vecdot((d := simulated(v, lam)) @ v.design.covariance, d).mean() for lam in (v.lam, 0)
    )
    return at_most(said(question, "at least #%"), 100 * (1 - ridge / ols), 0.5)


def zeros_are(pattern, coef):
    return exactly([each == 0 for each in coef] == pattern)


def even_out(v, question):
    coef = solve_plane((v.b1, v.b2), "lp", p=v.penalty.norm, t=v.t).coef
    return at_most(v.b2 / v.b1 + 2e-6, coef[1] / coef[0], 2e-6 - 1e-7)


def sparse_share(v, question):
    """On a lattice, which is good to half a percent, as is the page's rounding."""
    line = np.linspace(-4, 4, 121)[:-1]
    lattice = np.stack(np.meshgrid(line + 0.027, line + 0.039), axis=-1).reshape(-1, 2)
    share = 100 * (solve_plane(lattice, "lp", p=v.p, t=v.t).coef == 0).any(axis=1).mean()
    return at_most(said(question, "at least #%") + 0.3, share, 1.3)


def one_standard_error(v, question):
    """Within the limit, and no more than a fifth short of the largest λ that is."""
    lams = np.unique([float(f"{lam:.2g}") for lam in np.geomspace(0.5, 200, 1500)] + [v.lam])
    cv = cross_validate(*table("prostate.csv"), "lasso", lams=lams, seed=v.seed)
    within = cv.mean <= cv.mean[cv.best] + cv.se[cv.best]
    return exactly(within[lams == v.lam].all() and v.lam >= 0.8 * lams[within].max() - 1e-9)


def mcp_spares(v, question):
    def spares(gamma):
        return np.isclose(shrink([v.z], "mcp", lam=v.lam, gamma=gamma)[0], v.z, 1e-12, 0)

    return exactly(spares(v.gamma) and not spares(v.gamma + 0.1))


def ten_steps(v, question):
    gram, ols, b = np.array([[1, v.rho], [v.rho, 1]]), np.array([v.b1, v.b2]), np.array(v.start)
    for _ in range(int(said(question, "only # steps"))):
        b = b - 2 * v.rate * (gram @ (b - ols) + v.lam * b)
    answer = np.linalg.solve(gram + v.lam * np.eye(2), gram @ ols)
    return at_most(np.hypot(*(b - answer)), said(question, "within #"), 1e-4)


def upright_boundary(v, question):
    X = np.column_stack([v.x1, v.x2])
    return zeros_are(
        [False, True], fit(X, v.y, "lasso", lam=v.lam, loss="logistic", standardize=False).coef
    )


def clean_picture(v, question):
    coef = analyse(v.noisy.picture)
    coef.flat[1:] = np.sign(coef.flat[1:]) * np.maximum(np.abs(coef.flat[1:]) - v.lam / 2, 0)
    after, before = (
        np.linalg.norm(each - landscape()) for each in (synthesize(coef), v.noisy.picture)
    )
    return at_most(100 * after / before, said(question, "at most #%"), 0.01)


def opposite_corner(v, question):
    corners = v.t * np.reshape(v.corners, (-1, 2))
    best = [at for at in corners if ((corners - at) @ (v.ols - at) <= 1e-12).all()]
    return exactly(any(at[0] == -at[1] != 0 for at in best))


def three_steps(v, question):
    """Through the dual, which is least squares within bounds."""
    D = np.diff(np.eye(len(v.y)), axis=0)
    dual = lsq_linear(D.T, v.y, (-v.lam / 2, v.lam / 2), method="bvls").x
    return exactly((np.abs(D @ (v.y - D.T @ dual)) > 1e-9).sum() == 3)


def three_columns(v, question):
    kept = dictionary.kept_columns(v)
    left = 100 * dictionary.share_left(v.table.values, kept)
    return (said(question, "at most #%") - left) / 0.5 if len(kept) <= 3 else exactly(False)


# For each task: the setting that is tried, the values that it takes, and the margin.
_RHO, _LAMS = np.arange(-98, 99) / 100, np.geomspace(0.1, 30, 120).round(3)
MARGINS = {
    "stop-in-time": (
        "step",
        range(1, 3001, 3),
        lambda v, q: at_most(
            validation_losses(v)[v.step] / validation_losses(v)[1:].min() - 1,
            said(q, "within #%") / 100 - 1e-5,
            2e-5,
        ),
    ),
    "least-squares": ("intercept", np.arange(-100, 400) / 100, least_squares),
    "best-degree": ("degree", range(1, 10), best_degree),
    "stretch": ("rho", _RHO, stretch),
    "more-rows": ("rows", range(15, 200, 3), more_rows),
    "ridge-helps": ("lam", _LAMS, ridge_helps),
    "garrote-zero": ("lam", _LAMS, lambda v, q: exactly(2 * v.b2**2 <= v.lam < 2 * v.b1**2)),
    "lasso-zero": (
        "b1",
        np.arange(-150, 300) / 100 + 0.001,
        lambda v, q: zeros_are(
            [True, False], solve_plane((v.b1, v.b2), "lasso", rho=v.rho, t=v.t).coef
        ),
    ),
    "subgradient": (
        "slope",
        np.arange(-30, 31) / 10,
        lambda v, q: exactly(v.slope == np.sign(v.at) or (v.at == 0 and abs(v.slope) <= 1)),
    ),
    "even-out": ("p", np.arange(50, 400) / 100, even_out),
    "sparse-share": ("p", np.arange(20, 150, 2) / 100, sparse_share),
    "one-standard-error": ("lam", range(1, 100), one_standard_error),
    "bic": ("k", range(9), lambda v, q: exactly(v.k == {"prostate": 3, "diabetes": 5}[v.data])),
    "mcp-spares": ("gamma", np.arange(11, 60) / 10, mcp_spares),
    "ten-steps": ("rate", np.arange(1, 100) / 100, ten_steps),
    "upright-boundary": ("lam", _LAMS, upright_boundary),
    "fewest-measurements": (
        "m",
        range(1, 100),
        lambda v, q: exactly(v.m <= said(q, "at most #") and by_linprog(v.trial)[1]),
    ),
    "opposite-corner": ("t", np.arange(10, 300, 3) / 100, opposite_corner),
    "three-steps": ("lam", _LAMS, three_steps),
    "clean-picture": ("lam", _LAMS, clean_picture),
    "few-atoms": (
        "lam",
        np.geomspace(0.5, 50, 120).round(2),
        lambda v, q: exactly(1 <= (dct_sizes(v) > v.lam / 2).sum() <= said(q, "at most #")),
    ),
    "three-columns": (
        "order",
        ["".join(kept) for k in (3, 4) for kept in combinations("abcdefghi", k)],
        three_columns,
    ),
}


def faults(name, seed):
    shown = Shown(f"{EXERCISES[name]}&seed={seed}")
    posed = shown.page.posed(shown.view)
    right = ANSWERS[name](posed.view, shown)[0]
    check = {Do: _task, Compute: _number, Press: _press}.get(type(posed.exercise))
    for tried, taken, should_be in check(shown, posed, right) if check else ():
        if taken != should_be:
            yield f"{shown.address}: {tried} is {'taken' if taken else 'refused'}"


def _task(shown, posed, right):
    """From the right answer, one setting moves. Both sides of each change of verdict are tried."""
    name, values, margin = MARGINS[posed.exercise.id]
    start, question = shown.page.lesson(shown.after(*right).view)[1], text_of(shown.find("text")[0])
    views = [start.changed(name, str(value)) for value in values]
    taken = [judge(posed.exercise, posed.facts(view), "given", ()).right for view in views]
    changes = np.flatnonzero(np.diff(taken))
    assert len(changes), f"{posed.exercise.id} has one verdict for every {name}"
    for place in sorted({*changes, *changes + 1}):
        if not -1 <= (found := margin(views[place], question)) < 0:
            yield f"{name} = {values[place]}", taken[place], found >= 0


def _number(shown, posed, right):
    """Two decimals are asked for. Where the third is a 5, either neighbour will do."""
    facts, value = posed.facts(posed.view), float(right[0]["text"])
    for typed in (value - 0.0102, value + 0.0102):
        yield typed, judge(posed.exercise, facts, str(typed), ()).right, False


def _press(shown, posed, right):
    """A finger is allowed 0.2, in any direction."""
    facts, point = posed.facts(posed.view), np.array(right[0]["point"])
    for way in ((1, 0), (0, 1), (-0.6, -0.8)):
        for reach in (0.19, 0.21):
            guess = point + reach * np.array(way)
            yield guess, judge(posed.exercise, facts, "given", guess).right, reach < 0.2
