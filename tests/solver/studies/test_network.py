"""The small network's gradients and cures, and dropout on the plane."""

import numpy as np
import pytest

from explorer.solver.studies.dropout import dropout_steps
from explorer.solver.studies.network import IS_WEIGHT, gradient, moons, train


@pytest.mark.parametrize("dropout", [0, 0.5])
def test_the_gradient_agrees_with_finite_differences(dropout):
    random, sample = np.random.default_rng(1), moons(0)[0]
    parameters = random.normal(size=129)
    kept = (random.random((60, 32)) >= dropout) / (1 - dropout)

    def loss(p):
        odds = (np.tanh(sample.points @ p[:64].reshape(2, 32) + p[64:96]) * kept) @ p[96:-1] + p[-1]
        return np.mean(np.logaddexp(0, odds) - sample.labels * odds)

    slopes = [(loss(parameters + h) - loss(parameters - h)) / 2e-6 for h in 1e-6 * np.eye(129)]
    inputs = np.column_stack([sample.points, np.ones(60)])
    found = gradient(parameters, inputs, sample.labels, kept if dropout else None)
    assert found == pytest.approx(slopes, abs=1e-7)


def test_each_cure_and_the_best_stop_beat_training_to_the_end_over_ten_seeds():
    def median(*cure):
        return np.median([train(seed, *cure).validation[-1] for seed in range(10)])

    plain = [train(seed, 0, 0, 0).validation for seed in range(10)]
    assert np.median([each[-1] for each in plain]) > 1.2
    assert np.median([each.min() for each in plain]) < 0.4
    assert median(0.001, 0, 0) < 0.45
    assert median(0, 0.002, 0) < 0.55
    assert median(0, 0, 0.5) < 0.55


def test_l1_s_zeros_are_exact_and_decay_has_none():
    assert (train(3, 0, 0.003, 0).parameters[-1, IS_WEIGHT] == 0).mean() > 0.8
    assert train(3, 0.001, 0, 0, 500).parameters[-1, IS_WEIGHT].all()


def test_a_seed_gives_one_run_of_which_a_shorter_is_the_start():
    assert (train(5, 0, 0, 0.5, 100).parameters == train(5, 0, 0, 0.5, 250).parameters[:101]).all()


def test_dropout_s_steps_average_to_the_worked_ridge_answer():
    means = [dropout_steps((2, 0.9), -0.6, 0.2, seed)[200:].mean(axis=0) for seed in range(300)]
    assert np.mean(means, axis=0) == pytest.approx((1.367983, 0.416632), abs=0.015)
