"""Prints adelie's CPU time for the group lasso's path on each fold of an .npz file.

adelie needs NumPy 1, so `make bench` gives this script an environment of its own.
"""

import sys
import time
from statistics import median

import adelie
import numpy as np


def once(X: np.ndarray, y: np.ndarray, folds: np.ndarray, lams: np.ndarray, size: int) -> float:
    start = time.process_time()
    for fold in np.unique(folds):
        rows, target = X[folds != fold], y[folds != fold]
        adelie.grpnet(
            np.asfortranarray((rows - rows.mean(axis=0)) / rows.std(axis=0)),
            adelie.glm.gaussian(target),
            groups=np.arange(0, X.shape[1], size),
            lmda_path=lams / (2 * len(y)),
            early_exit=False,
            progress_bar=False,
            n_threads=1,
        )
    return time.process_time() - start


if __name__ == "__main__":
    given = dict(np.load(sys.argv[1]))
    print(median(once(**given) for _ in range(3)))
