import numpy as np

from explorer import shrink
from tests import oracle
from tests.truth.claims.shared import close, cost, general, index_of, spec_of


def steps(s):
    return s.points("steps", "iterates")


def last(s, count):
    """The end of the drawn steps, if there are that many and the other figure has the same."""
    curves = np.column_stack([s.points("history", "history", i)[:, 1] for i in (0, 1)])
    low, high = s.ranges["history"][1]
    # A step may be left out of the curves only if it is beyond the axes.
    left_out = np.isnan(curves) & ((steps(s) < low) | (steps(s) > high))
    agree = count == len(steps(s)) - 1 and close(curves[~left_out], steps(s)[~left_out])
    return tuple(steps(s)[-1]) if agree else (np.nan, np.nan)


def objective(s, b):
    v = s.view
    penalty = cost(b, (v.b1, v.b2), v.lam, spec_of(v)) if v.lam else 0
    return oracle.loss(b, (v.b1, v.b2), v.rho) + penalty


def answer(s):
    """The ringed point, if no point of a grid beats it."""
    at, axis = s.at("steps", "answer"), np.linspace(-12, 12, 241)
    grid = np.stack(np.meshgrid(axis, axis), -1).reshape(-1, 2)
    return tuple(at) if objective(s, at) <= objective(s, grid).min() + 1e-9 else (np.nan, np.nan)


def diverges(s, a):
    """The rate is past the limit that the greatest curvature sets, or the penalty steepens."""
    v, far = s.view, np.abs(steps(s)[-1]).max()
    kicks = getattr(v, "algorithm", "") == "gradient" and v.lam > 0
    return a.rate == v.rate and (v.rate * (1 + abs(v.rho)) > 1 or kicks) and far > 3


def trapped(s, a):
    v, at = s.view, steps(s)[-1]
    rate = 0.5 if v.algorithm == "coordinate" else v.rate
    slope = (at - (v.b1, v.b2)) @ [[1, v.rho], [v.rho, 1]]
    again = shrink(at - 2 * rate * slope, lam=2 * rate * v.lam, **spec_of(v))
    worse = objective(s, at) > objective(s, np.array(answer(s)))
    return (a.point, a.answer) == (tuple(at), answer(s)) and abs(again - at).max() < 0.02 and worse


def zero_since(s, a):
    values = steps(s)[:, index_of(a.coef)]
    since = a.step.value
    return a.step == since and not values[since:].any() and (since == 1 or values[since - 1] != 0)


def crossing(s, a):
    values = steps(s)[1:, index_of(a.coef)]
    return values.all() and values.min() < 0 < values.max()


def ridge(s, a):
    v = s.view
    gram, lam = np.array([[1, v.rho], [v.rho, 1]]), 1 / (2 * v.rate * v.step)
    coef = np.linalg.solve(gram + lam * np.eye(2), gram @ (v.b1, v.b2))
    return (a.strength, a.point) == (lam, tuple(s.at("steps", "answer"))) and close(
        coef, s.at("steps", "answer")
    )


def lasso(s, a):
    v, at = s.view, s.at("steps", "answer")
    t, ols = v.rate * v.step, (v.b1, v.b2)
    turn = np.linspace(0, 2 * np.pi, 2001)
    edge = np.column_stack([np.cos(turn), np.sin(turn)])
    edge *= t / np.abs(edge).sum(1, keepdims=True)
    best = oracle.loss(at, ols, v.rho) <= oracle.loss(edge, ols, v.rho).min() + 1e-9
    return (a.strength, a.point) == (t, tuple(at)) and best and np.abs(at).sum() <= t + 1e-9


CLAIMS = {
    "diverges": diverges,
    "start": lambda s, a: (a.point, a.answer) == (last(s, 0), answer(s)),
    "trapped": trapped,
    "after_steps": lambda s, a: (a.point, a.answer) == (last(s, a.count), answer(s)),
    "zero_since": zero_since,
    "crossing": crossing,
    "before_first_step": lambda s, a: last(s, 0) == (0, 0),
    "stopped_at": lambda s, a: a.point == last(s, a.count),
    "like_ridge": ridge,
    "like_lasso": lasso,
    "budget_reached": lambda s, a: (
        s.view.rate * s.view.step >= np.abs(s.at("steps", "ols")).sum() - 1e-9
    ),
    # The last step is long, and turns back on the one before.
    "overshoots": lambda s, a: np.prod(np.diff(steps(s)[-3:], axis=0), axis=0).sum() < -1,
    "paths_label": general,
}
