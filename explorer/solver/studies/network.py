"""A small neural network on two noisy half-moons, trained by Adam (Kingma and Ba, 2015).

It has one hidden layer of tanh units, and gives the log-odds of class 1. Training minimizes the
mean log loss on all the points at once, plus λ·Σw² or λ·Σ|w| over the weights and not the biases.
The L1 norm is applied by its prox, in Adam's metric, so its zeros are exact. Dropout leaves out
hidden units at random, for each point and step, and scales the others up to make up for them.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.progress import working_on

UNITS, STEPS, POINTS, VALIDATION_POINTS = 32, 3000, 60, 200
NOISE, RATE = 0.3, 0.03
# One vector holds each unit's weights from x₁, from x₂, its bias and its weight to the output, and
# then the output's bias.
_SIZE = 4 * UNITS + 1
IS_WEIGHT = np.repeat([True, True, False, True, False], [UNITS] * 4 + [1])
_CHUNK = 100


@dataclass(frozen=True)
class Sample:
    points: Array
    labels: Array


@lru_cache(maxsize=16)
def moons(seed: int) -> tuple[Sample, Sample]:
    """The training points, and others from the same source for validation."""
    random = np.random.default_rng([seed, 0])

    def sample(count: int) -> Sample:
        labels, angle = np.arange(count) % 2.0, random.uniform(0, np.pi, count)
        arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
        noise = NOISE * random.standard_normal((count, 2))
        return Sample(arc * (1 - 2 * labels[:, None]) + noise, labels)

    return sample(POINTS), sample(VALIDATION_POINTS)


def scores(parameters: Array, points: Array) -> Array:
    """The log-odds at each point, for one vector of parameters or a stack of them."""
    first = parameters[..., : 3 * UNITS].reshape(*parameters.shape[:-1], 3, UNITS)
    hidden = np.tanh(_with_ones(points).astype(parameters.dtype) @ first)
    return np.asarray(
        (hidden @ parameters[..., 3 * UNITS : -1, None])[..., 0] + parameters[..., -1:]
    )


def log_loss(parameters: Array, sample: Sample) -> Array:
    margins = scores(parameters, sample.points) * (1 - 2 * sample.labels).astype(parameters.dtype)
    softplus = np.maximum(margins, 0) + np.log1p(np.exp(-np.abs(margins)))
    return np.asarray(softplus.mean(axis=-1), float)


def gradient(parameters: Array, inputs: Array, labels: Array, kept: Array | None = None) -> Array:
    """Of the mean log loss, by backpropagation. `inputs` end with a column of ones.

    `kept` multiplies each point's hidden units, for dropout.
    """
    second, found = parameters[3 * UNITS : -1], np.empty(_SIZE)
    hidden = np.tanh(inputs @ parameters[: 3 * UNITS].reshape(3, UNITS))
    slopes = 1 - hidden * hidden
    if kept is not None:
        hidden, slopes = hidden * kept, slopes * kept
    # The logistic function, in a form that cannot overflow.
    misses = (0.5 + 0.5 * np.tanh(0.5 * (hidden @ second + parameters[-1])) - labels) / len(labels)
    found[: 3 * UNITS] = ((inputs.T * misses) @ slopes * second).ravel()
    found[3 * UNITS : -1], found[-1] = misses @ hidden, misses.sum()
    return found


@dataclass(frozen=True)
class Run:
    """The parameters and both losses, before the first step and after each one."""

    parameters: Array
    training: Array
    validation: Array

    @property
    def steps(self) -> int:
        return len(self.training) - 1

    @cached_property
    def largest_weight(self) -> float:
        return float(np.abs(self.parameters[:, IS_WEIGHT]).max())

    @property
    def best_step(self) -> int:
        return int(self.validation[1:].argmin()) + 1


def train(seed: int, decay: float, l1: float, dropout: float, steps: int = STEPS) -> Run:
    """A shorter run is the start of a longer one."""
    training, validation = moons(seed)
    random, inputs = np.random.default_rng([seed, 1]), _with_ones(training.points)
    now = random.standard_normal(_SIZE) * np.repeat([0.5, 0.1], [3 * UNITS, UNITS + 1])
    # Single precision is finer than any picture, and several times quicker to score.
    history = np.empty((steps + 1, _SIZE), np.float32)
    history[0], mean, square = now, np.zeros(_SIZE), np.zeros(_SIZE)
    pull, threshold = 2 * decay * IS_WEIGHT, l1 * IS_WEIGHT
    for start in range(0, steps, _CHUNK):
        with working_on(start, min(_CHUNK, steps - start), steps):
            shape = (_CHUNK, POINTS, UNITS)
            masks = (
                (random.random(shape, np.float32) >= dropout) / (1 - dropout) if dropout else None
            )
            for step in range(start + 1, min(start + _CHUNK, steps) + 1):
                kept = None if masks is None else masks[step - start - 1]
                slope = gradient(now, inputs, training.labels, kept)
                if decay:
                    slope += pull * now
                mean += 0.1 * (slope - mean)
                square += 0.001 * (slope * slope - square)
                rates = RATE / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
                now = now - rates * mean / (1 - 0.9**step)
                if l1:
                    now = np.copysign(np.maximum(np.abs(now) - rates * threshold, 0), now)
                history[step] = now
    chunks = np.array_split(history, steps // 25 + 1)
    losses = (
        np.concatenate([log_loss(c, each) for c in chunks]) for each in (training, validation)
    )
    return Run(history, *losses)


def _with_ones(points: Array) -> Array:
    return np.column_stack([points, np.ones(len(points))])
