from itertools import pairwise

import numpy as np

from tests import oracle
from tests.truth.claims.shared import close, cost, general, index_of, spec_of


def steps(s):
    return s.points("steps", "iterates")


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
    return (v.rate * (1 + abs(v.rho)) > 1 or kicks) and far > 3


def crossing(s, a):
    values = steps(s)[1:, index_of(a.coef)]
    return values.all() and values.min() < 0 < values.max()


def ridge(s, a):
    v = s.view
    gram, lam = np.array([[1, v.rho], [v.rho, 1]]), np.divide(1, 2 * v.rate * v.step)
    coef = np.linalg.solve(gram + min(lam, 1e30) * np.eye(2), gram @ (v.b1, v.b2))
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


def downhill(s, b, rate=None):
    v = s.view
    return b - 2 * (rate or v.rate) * (b - (v.b1, v.b2)) @ [[1, v.rho], [v.rho, 1]]


def gradient(s, b):
    """By central differences, which give 0 for the penalty at a kink."""
    nudges = 1e-7 * np.maximum(np.abs(b).max(), 1) * np.eye(2)
    return (objective(s, b + nudges) - objective(s, b - nudges)) / (2 * nudges.max())


def prox(s, z, share):
    return np.array(
        [oracle.brute_shrink(each, share * s.view.lam, **spec_of(s.view)) for each in z]
    )


def follows(s, step):
    """Whether each of the first few drawn steps comes from the one before by this rule."""
    return all(np.allclose(step(a), b, 1e-4, 1e-4) for a, b in pairwise(steps(s)[:4]))


def coordinate_steps(s, a):
    return all(
        before[1 - k % 2] == after[1 - k % 2]
        and np.isclose(prox(s, downhill(s, before, 0.5), 1)[k % 2], after[k % 2], atol=1e-4)
        for k, (before, after) in enumerate(pairwise(steps(s)[:4]))
    )


def trapped(s, a):
    at, rate = steps(s)[-1], 0.5 if s.view.algorithm == "coordinate" else s.view.rate
    still = abs(prox(s, downhill(s, at, rate), 2 * rate) - at).max() < 0.02
    return still and objective(s, at) > objective(s, np.array(answer(s)))


def apart(s, name):
    """From the last step to a marked point, as a share of OLS's length."""
    return np.hypot(*(steps(s)[-1] - s.at("steps", name))) / (np.hypot(*s.at("steps", "ols")) or 1)


def size_kept(s):
    return np.hypot(*steps(s)[-1]) / np.hypot(*s.at("steps", "ols"))


def early_route(s):
    """From zero, for as many steps as the errors are drawn."""
    v, route = s.view, [np.zeros(2)]
    for _ in s.points("errors", "test error")[1:]:
        move = downhill(s, route[-1]) - route[-1]
        if v.method == "lasso":
            move = (move / (2 * v.rate)).round(9)
            move = v.rate * np.sign(move) * np.eye(2)[np.abs(move).argmax()]
        route.append((route[-1] + move).round(12 if v.method == "lasso" else 15))
    return np.array(route)


def errors_on_new_data(s):
    errors = oracle.loss(
        np.vstack([early_route(s), s.at("steps", "ols")]), s.at("steps", "truth"), s.view.rho
    )
    return errors[:-1] + errors[-1]


CLAIMS = {
    "diverges": diverges,
    "trapped": trapped,
    "crossing": crossing,
    "overshoots": lambda s, a: np.prod(np.diff(steps(s)[-3:], axis=0), axis=0).sum() < -1,
    "paths_label": general,
    "after_steps": lambda s, a: a.count == len(steps(s)) - 1 and a.point == steps(s)[-1],
    "stopped_at": lambda s, a: a.count == len(steps(s)) - 1 and a.point == steps(s)[-1],
    "minimum": lambda s, a: a.point == answer(s),
    "plain_step": lambda s, a: s.view.lam == 0 and follows(s, lambda b: downhill(s, b)),
    "decay_step": lambda s, a: follows(
        s, lambda b: downhill(s, b) - 2 * s.view.rate * s.view.lam * b
    ),
    "gradient_step": lambda s, a: follows(s, lambda b: b - s.view.rate * gradient(s, b)),
    "proximal_step": lambda s, a: follows(s, lambda b: prox(s, downhill(s, b), 2 * s.view.rate)),
    "coordinate_step": coordinate_steps,
    "lands_on_zero": lambda s, a: steps(s)[-1, index_of(a.coef)] == 0,
    "before_first_step": lambda s, a: not steps(s).any(),
    "reached_ols": lambda s, a: apart(s, "ols") < 0.051,
    "too_long": lambda s, a: apart(s, "answer") > 0.29 or size_kept(s) > 1,
    "like_ridge": lambda s, a: apart(s, "answer") < 0.31 and size_kept(s) <= 1,
    "like_lasso": lambda s, a: apart(s, "answer") < 0.31 and size_kept(s) <= 1,
    "ridge_at": ridge,
    "lasso_at": lasso,
    "test_turns": lambda s, a: errors_on_new_data(s)[-1] > 1.1 * errors_on_new_data(s).min(),
    "best_stop": lambda s, a: (
        a.step == s.at("errors", "best stop")[0]
        and close(errors_on_new_data(s)[a.step.value], errors_on_new_data(s).min())
    ),
}
