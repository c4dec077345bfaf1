"""The built-in examples as plain arrays, for lessons."""

from functools import cache

import numpy as np

from explorer.data.examples import EXAMPLES
from explorer.solver.arrays import Array


@cache
def example_arrays(name: str) -> tuple[Array, Array, tuple[str, ...]]:
    """X, y and the features' names."""
    columns = dict(EXAMPLES[name].load().columns)
    y = np.asarray(columns.pop(EXAMPLES[name].target), float)
    return np.array([*columns.values()], float).T, y, tuple(columns)
