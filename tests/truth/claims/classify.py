import numpy as np
from scipy.optimize import linprog, minimize_scalar

from tests.solver.studies.test_learning import separable
from tests.truth.claims.shared import cost, index_of, spec_of


def classes(s):
    return [s.points("classes", "points", label) for label in (0, 1)]


def can_be_separated(s):
    zeros, ones = classes(s)
    return separable(*np.vstack([zeros, ones]).T, [0] * len(zeros) + [1] * len(ones))


def has_a_margin(s):
    zeros, ones = (np.column_stack([np.ones(len(each)), each]) for each in classes(s))
    signed = np.vstack([zeros, -ones])
    return linprog(np.zeros(3), signed, -np.ones(len(signed)), bounds=(None, None)).success


def profiled(s, coef):
    """The best intercept for the drawn points, and its deviance."""
    zeros, ones = (each @ coef for each in classes(s))

    def deviance(intercept):
        return 2 * np.logaddexp(0, np.append(zeros + intercept, -ones - intercept)).sum()

    found = minimize_scalar(deviance)
    return found.x, found.fun


def answer(s):
    """The marked coefficients, if no small move from them is better."""
    at, v = s.at("plane", "answer"), s.view
    tried = at + 0.01 * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
    totals = [profiled(s, b)[1] + cost(b, b, v.lam, spec_of(v)) for b in tried]
    return at if totals[0] <= min(totals) + 1e-8 else np.full(2, np.nan)


def wrong_side(s):
    """The fewest and the most, since a point may lie on the boundary."""
    intercept, (zeros, ones) = profiled(s, answer(s))[0], (x @ answer(s) for x in classes(s))
    margins = np.append(-zeros - intercept, ones + intercept)
    return range((margins < -1e-5).sum(), (margins < 1e-5).sum() + 1)


def ignores(s, a):
    index = index_of(a.coef)
    line = s.points("classes", "boundary")
    parallel = not len(line) or np.ptp(line[:, 1 - index]) < 1e-9
    return index_of(a.feature) == index and answer(s)[index] == 0 and parallel


def dimension(s):
    points = np.vstack(classes(s))
    scaled = (points - points.mean(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-300)
    return np.linalg.matrix_rank(scaled, 1e-8)


def intercept(s, a):
    found = profiled(s, answer(s))[0]
    return a.intercept == found or abs(a.intercept.value - found) < 1e-5


CLAIMS = {
    "separable": lambda s, a: has_a_margin(s),
    "barely_separable": lambda s, a: can_be_separated(s) and not has_a_margin(s),
    "runs_away": lambda s, a: can_be_separated(s) and not s.view.lam,
    "penalty_holds": lambda s, a: can_be_separated(s) and s.view.lam > 0,
    "both_zero": lambda s, a: tuple(answer(s)) == (0, 0),
    "ignores_feature": ignores,
    "count_wrong": lambda s, a: a.count in list(wrong_side(s)),
    "class_label": lambda s, a: a.label in [0, 1],
    "corner_ignores": lambda s, a: ignores(s, a) and s.view.lam > 0 and s.view.method != "ridge",
    "inseparable": lambda s, a: not can_be_separated(s) and dimension(s) == 2,
    "collinear": lambda s, a: dimension(s) < 2,
    "intercept": intercept,
    "units_differ": lambda s, a: np.ptp(np.log(np.ptp(s.ranges["classes"], axis=1))) > np.log(4),
}
