"""The simulated tables that the fitting benchmarks share."""

import numpy as np

Table = tuple[np.ndarray, np.ndarray]


def fading(features: int) -> np.ndarray:
    return (-1.0) ** np.arange(features) * np.exp(-np.arange(features) / 10)


def data(rows: int, features: int, noise: float = 0.6) -> Table:
    """Features all correlated at 0.5, with alternating, fading effects."""
    random = np.random.default_rng(0)
    X = (random.normal(size=(rows, features)) + random.normal(size=(rows, 1))) * 0.5**0.5
    return X + 5, X @ fading(features) + noise * random.normal(size=rows)


def with_indicators(rows: int, features: int) -> Table:
    """A third are numbers, and the rest are the indicators of text columns with eleven values."""
    X, y = data(rows, features // 3)
    random = np.random.default_rng(1)
    shares = 1 / np.arange(1, 12)
    codes = random.choice(11, size=(rows, (features - X.shape[1]) // 10), p=shares / shares.sum())
    indicators = (codes[..., None] == np.arange(1, 11)).reshape(rows, -1)
    return np.column_stack([X, indicators]), y + indicators @ fading(indicators.shape[1])


def two_classes(rows: int, features: int) -> Table:
    X, scores = data(rows, features)
    return X, 1.0 * (scores + np.random.default_rng(1).logistic(size=rows) / 2 > 0)


def scaled(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.std(axis=0)
