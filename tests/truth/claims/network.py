from functools import cache
from itertools import product

import numpy as np

from explorer.solver.studies.network import moons, train
from tests.truth.claims.shared import close

run_of = cache(train)


def layers(parameters):
    first, biases, second = np.split(np.float64(parameters[:-1]), [64, 96])
    return first.reshape(2, 32), biases, second, float(parameters[-1])


def log_odds(parameters, points):
    first, biases, second, bias = layers(parameters)
    return np.tanh(points @ first + biases) @ second + bias


def loss(parameters, sample):
    odds = log_odds(parameters, sample.points)
    return np.mean(np.logaddexp(0, odds) - sample.labels * odds)


@cache
def _losses(problem):
    return np.array(
        [[loss(p, each) for each in moons(problem[0])] for p in run_of(*problem).parameters]
    )


def losses(s):
    """At every step, the training and the validation loss, from the weights in double precision."""
    return _losses(s.view.problem())


def validation_losses(view):
    return _losses(view.problem())[:, 1]


def excess(s, step=None):
    """The validation loss, over the least that an earlier stop would give."""
    validation = losses(s)[1 : (step or s.view.step) + 1, 1]
    return validation[-1] / validation.min()


def training(s):
    return losses(s)[s.view.step, 0]


def holds(s, step=None):
    return excess(s, step) < 1.351 or losses(s)[step or s.view.step, 0] > 0.199


def zeros(s):
    first, _, second, _ = layers(run_of(*s.view.problem()).parameters[s.view.step])
    return int((first == 0).sum() + (second == 0).sum())


def near(stated, value):
    """The page scores in single precision."""
    return any(stated == value * factor for factor in (1, 1 - 1e-4, 1 + 1e-4))


def average_minimum(v):
    """Of the RSS averaged over the four ways to drop two features."""
    gram, matrix, right = np.array([[1, v.rho], [v.rho, 1]]), 0, 0
    for kept in map(np.array, product((0, 1), repeat=2)):
        chance, scale = np.prod(np.where(kept, 1 - v.q, v.q)), np.diag(kept / (1 - v.q))
        matrix, right = matrix + chance * scale @ gram @ scale, right + chance * scale @ gram
    return np.linalg.solve(matrix, right @ (v.b1, v.b2))


def is_ridge(s, a):
    at = s.at("plane", "answer")
    return close(at, average_minimum(s.view)) and np.hypot(*at) < np.hypot(s.view.b1, s.view.b2)


def matching(s, a):
    v, at = s.view, s.at("plane", "answer")
    gram, lam = np.array([[1, v.rho], [v.rho, 1]]), 1 / (1 - v.q) - 1
    return a.lam == lam and close(at, np.linalg.solve(gram + lam * np.eye(2), gram @ (v.b1, v.b2)))


CLAIMS = {
    "overfits": lambda s, a: excess(s) > 1.349 and training(s) < losses(s)[s.view.step, 1],
    "has_cure": lambda s, a: any(s.view.problem()[1:]),
    "begun": lambda s, a: s.view.step < 300 and training(s) > 0.299,
    "too_strong": lambda s, a: (
        training(s) > 0.299 and training(s) > _losses((s.view.seed, 0.0, 0.0, 0.0))[s.view.step, 0]
    ),
    "underfits": lambda s, a: training(s) > 0.299,
    "early": lambda s, a: holds(s) and excess(s, 3000) > 1.349,
    "harmless": lambda s, a: holds(s) and holds(s, 3000),
    "holds": lambda s, a: holds(s) and holds(s, 3000) and training(s) < 0.301,
    "sparse": lambda s, a: holds(s) and zeros(s) > 0,
    "training_loss": lambda s, a: near(a.loss, training(s)),
    "validation_loss": lambda s, a: near(a.loss, losses(s)[s.view.step, 1]),
    "best_stop": lambda s, a: (
        a.step == s.at("losses", "best stop")[0]
        and losses(s)[a.step.value, 1] < 1.0001 * losses(s)[1:, 1].min()
    ),
    "zeros": lambda s, a: a.zeros == zeros(s) and a.count == 96,
    "is_ridge": is_ridge,
    "stays": lambda s, a: np.allclose(s.points("plane", "dropout steps"), (s.view.b1, s.view.b2)),
    "matching": matching,
    "mean_step": lambda s, a: (
        a.count == 300 and a.point == s.points("plane", "dropout steps")[-300:].mean(axis=0)
    ),
}
