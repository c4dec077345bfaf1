from itertools import combinations

import numpy as np

from explorer.ui.pages.shared.examples import example_arrays
from tests.truth.claims.shared import close, listed


def average(s, a):
    """Whether the dot is at the λ that is said, and on the mean of the folds' curves."""
    lam, mean = s.at("curves", "answer")
    rows = np.vstack([s.points("curves", name) for name in ("fold error", "earlier folds")])
    errors = rows[rows[:, 0] == lam, 1]
    return (
        a.lam == lam
        and a.mean == mean
        and len(errors) == s.view.fold
        and close(errors.mean(), mean)
    )


def choices(s):
    """The λ with the least average, and the largest within one standard error of it."""
    rows = np.vstack([s.points("curves", name) for name in ("fold error", "earlier folds")])
    lams, errors = rows[~np.isnan(rows[:, 0])].reshape(10, -1, 2).transpose(2, 0, 1)
    mean = errors.mean(axis=0)
    limit = mean.min() + errors[:, mean.argmin()].std(ddof=1) / np.sqrt(10)
    found = [lams[0, mean.argmin()], lams[0, mean <= limit].max()]
    marked = [s.at("curves", name)[0] for name in ("minimum", "one se")]
    return (
        found
        if found == marked and close(s.points("curves", "limit")[:, 1], limit)
        else [np.nan] * 2
    )


def one_fold(s, a):
    actual, predicted = s.points("predictions", "held out").T
    lams, errors = s.points("curves", "fold error").T
    error = np.mean((actual - predicted) ** 2)
    drawn = close(errors[lams == s.view.lam], error)
    return (a.held, a.fold, a.error) == (len(actual), s.view.fold, error) and drawn


def rss(s, columns):
    X, y, _ = example_arrays(s.view.data)
    design = np.column_stack([y**0, X[:, list(columns)]])
    return ((y - design @ np.linalg.lstsq(design, y)[0]) ** 2).sum()


def is_best(s, a):
    names, (k, marked) = example_arrays(s.view.data)[2], s.at("subsets", "answer")
    columns = [names.index(name) for name in listed(getattr(a, "features", []))]
    least = min(rss(s, each) for each in combinations(range(len(names)), int(k)))
    counted = len(columns) == k
    return counted and a.rss.rounds(marked, 4) and close([rss(s, columns), least], marked)


def lowest(s, name):
    """Where a criterion is lowest, if its curve follows from the best RSS of each size."""
    sizes, best = s.points("subsets", "best rss").T
    n = len(example_arrays(s.view.data)[1])
    scores = n * np.log(best / n) + (sizes + 1) * np.log(n)
    if name == "cp":
        scores = best / best[-1] * (n - len(sizes)) - n + 2 * (sizes + 1)
    drawn = close(s.points(name, "criterion")[:, 1], scores)
    return scores.argmin() if drawn and s.at(name, "minimum")[0] == scores.argmin() else np.nan


def missed(s):
    return np.flatnonzero(
        s.points("subsets", "stepwise")[:, 1] > s.points("subsets", "best rss")[:, 1]
    )


def mean_errors(s):
    """From the weakest λ to the strongest."""
    lams, mean = s.points("curves", "mean").T
    return mean[lams.argsort()]


CLAIMS = {
    "one_fold": one_fold,
    "folds": lambda s, a: (
        a.count == 10 and all(a.fold == x for x in s.points("split", "held out")[:, 0])
    ),
    "fold_label": lambda s, a: a.number == s.view.fold,
    "all_features": lambda s, a: (
        a.count == example_arrays(s.view.data)[0].shape[1] == s.at("subsets", "answer")[0]
        and a.rss.rounds(rss(s, range(a.count.value)), 4)
    ),
    "useless_features": lambda s, a: a.count == s.view.useless,
    "no_feature": is_best,
    "criteria": lambda s, a: (a.cp, a.bic) == (lowest(s, "cp"), lowest(s, "bic")),
    "criterion": lambda s, a: a.score == s.at(a.figure, "answer")[1] and a.k == lowest(s, a.figure),
    "stepwise_agrees": lambda s, a: len(missed(s)) == 0,
    "stepwise_misses": lambda s, a: listed(a.sizes) == list(missed(s)),
    "holds_out": lambda s, a: not s.traces("curves", "minimum"),
    "u_shape": lambda s, a: (mean_errors(s)[[0, -1]] > s.points("curves", "limit")[0, 1]).all(),
    "flat_start": lambda s, a: (
        mean_errors(s)[0] <= s.points("curves", "limit")[0, 1] < mean_errors(s)[-1]
    ),
    "average": average,
    "least_average": lambda s, a: a.best == choices(s)[0],
    "least_at_end": lambda s, a: choices(s)[0] == 0.5,
    "one_standard_error": lambda s, a: a.sparing == choices(s)[1],
    "rss_cannot_choose": lambda s, a: (np.diff(s.points("subsets", "best rss")[:, 1]) < 0).all(),
    "best_subset": is_best,
}
