"""The same data in the basis of its principal components, where the features are orthogonal."""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.model import Dataset

MOST_COMPONENTS = 30


def in_components(dataset: Dataset, X: Array, y: Array) -> Dataset:
    """The leading components, each as long as the dataset's average feature.

    So λ keeps its meaning, and the fit is the orthonormal one at λ over that squared length.
    """
    standard = (X - dataset.mean) / dataset.scale
    scores, lengths, _ = np.linalg.svd(standard, full_matrices=False)
    count = min(int((lengths > 1e-8 * lengths[0]).sum()), MOST_COMPONENTS)
    return Dataset.of(scores[:, :count] * np.sqrt(mean_square(dataset)), y, standardize=False)


def mean_square(dataset: Dataset) -> float:
    """The average squared length of a feature as it is penalized: n, if they are standardized."""
    return float(dataset.squares.diagonal[0].mean())
