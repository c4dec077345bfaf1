"""Large tables on which a shortcut in cross-validation would choose the wrong λ.

`python -m tests.solver.misleading 300` holds the default grid to the full one on that many.
"""

import sys
from itertools import product

import numpy as np

from explorer import cross_validate

SHAPES = {"tall": (500, 190), "square": (200, 190), "wide": (100, 400)}
KINDS = ("difference", "huge effect", "huge and difference", "no noise", "rare class")
CASES = list(product(KINDS, SHAPES))
# Five folds, where ten would only take longer.
FOLDS = 5


def table(kind, shape, seed):
    """X, y and the loss."""
    random, (rows, features) = np.random.default_rng(seed), SHAPES[shape]
    if kind == "rare class":
        rows, features = {"tall": (2600, 20), "square": (230, 220), "wide": (130, 400)}[shape]
    X = random.normal(size=(rows, features)) + random.choice([0, 1]) * random.normal(size=(rows, 1))
    small = X[:, 3:6] @ random.uniform(0.3, 1, 3)
    if kind == "rare class":
        scores = 1.5 * small + random.logistic(size=rows)
        return X, 1.0 * (scores > np.quantile(scores, random.uniform(0.88, 0.95))), "logistic"
    y = 10 ** random.uniform(-2, 0) * random.normal(size=rows)
    if "difference" in kind:
        gap = random.normal(size=rows)
        X[:, 1] = X[:, 0] + 10 ** random.uniform(-4, -0.5) * gap
        y += gap + random.choice([0, 1]) * small
    if "huge" in kind:
        y += 10 ** random.uniform(1.5, 4) * X[:, 2] + small
    if kind == "no noise":
        y = y * 10 ** random.uniform(-5, -1) + X[:, :20] @ np.geomspace(1, 1e-3, 20)
    return X, y, "squared"


def ratio(kind, shape, seed):
    """The default's least held-out error, over the full grid's."""
    X, y, loss = table(kind, shape, seed)
    default, full = (
        cross_validate(X, y, "lasso", loss=loss, folds=FOLDS, **grid)
        for grid in ({}, {"grid": "full"})
    )
    assert not np.array_equal(default.lams, full.lams)
    return default.mean.min() / full.mean.min()


if __name__ == "__main__":
    ratios = []
    for seed in range(int(sys.argv[1])):
        case = *CASES[seed % len(CASES)], seed
        ratios.append(ratio(*case))
        if ratios[-1] > 1.02:
            print(case, f"{ratios[-1]:.3f}", flush=True)
    print(f"The worst of {len(ratios)} ratios is {max(ratios):.4f}.")
    sys.exit(bool(max(ratios) > 1.02))
