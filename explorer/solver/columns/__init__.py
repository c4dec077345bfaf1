"""Column subset selection: the k standardized columns A₁ that minimize min_Z ‖A₁Z − A₂‖²."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Array, Index
from explorer.solver.columns import exhaustive, swaps
from explorer.solver.columns.span import Span, Subset
from explorer.solver.fitting.core.moments import Moments
from explorer.text import InputError, tr

MAX_CURVE_SIZE = 30


@dataclass(frozen=True)
class ColumnSubset:
    """`columns` are ascending positions. `exact` says that no other subset has a smaller error."""

    columns: Index
    error: float
    exact: bool


@dataclass(frozen=True)
class ColumnCurve:
    """Entry k − 1 of each field belongs to k columns.

    `rebuilt` has a row of each column's R² on the subset: 1 if it is kept, NaN if it is constant.
    `total` is the error with no columns.
    """

    subsets: tuple[ColumnSubset, ...]
    pca_bound: Array
    rebuilt: Array
    total: float


def select_columns(X: ArrayLike, k: int) -> ColumnSubset:
    """The k columns of X that rebuild the others best by least squares, all standardized.

    Among ties the earliest columns win. When the subsets are too many to score, the result is the
    best that a bounded search finds, with `exact` False.

    Parameters
    ----------
    X : array-like or DataFrame of shape (rows, columns)
        Finite numbers, with at least two rows.
    k : int
        How many columns to keep, from 0 to all of them.

    Returns
    -------
    ColumnSubset
        `columns`, their ascending positions; `error`, the sum of squares that they leave of the
        others; and `exact`, which says that no other subset leaves less.

    Examples
    --------
    The second column is twice the first, so it adds nothing.

    >>> from explorer import select_columns
    >>> found = select_columns([[1, 2, 0], [2, 4, 5], [3, 6, 1], [4, 8, 2]], 2)
    >>> found.columns, found.error
    (array([0, 2]), 0.0)
    """
    values = arguments.finite("X", X)
    if values.ndim != 2 or len(values) < 2 or not values.size:
        raise InputError(tr("X must be a table of numbers with at least two rows and one column."))
    rows, width = values.shape
    if isinstance(k, bool) or not isinstance(k, Integral) or not 0 <= k <= width:
        raise arguments.refusal(
            "k", k, tr("a whole number from 0 to {width}, the columns of X", width=width)
        )
    size, wide = int(k), width > rows
    span = (Span.of_rows if wide else Span.of_gram)(_standardized(values, wide))
    if size in (0, width):
        subset, exact = tuple(range(size)), True
    elif exact := exhaustive.can_finish(width, size, size):
        subset = exhaustive.best_subsets(span, size, size)[size]
    else:
        subset = swaps.good_subset(span, size, swaps.greedy_order(span, size), swaps.MAX_WORK)
    return _scored(subset, span.unexplained(subset), exact)


def standardized_gram(X: Array) -> Array:
    return _standardized(X, wide=False)


def column_curve(gram: Array) -> ColumnCurve:
    """The best subset of each size up to MAX_CURVE_SIZE, from the standardized columns' AᵀA."""
    span = Span.of_gram(gram)
    sizes = range(1, min(span.width, MAX_CURVE_SIZE) + 1)
    proved = max((k for k in sizes if exhaustive.can_finish(span.width, 1, k)), default=0)
    found = exhaustive.best_subsets(span, 1, proved) if proved else {}
    subsets: list[ColumnSubset] = []
    unexplained = np.empty((len(sizes), span.width))
    for size in sizes:
        if size > proved:
            # Starting from the last subset plus a column keeps the error from rising.
            start = swaps.greedy_order(span, size, found.get(size - 1, ()))
            work = swaps.MAX_WORK // (len(sizes) - proved)
            found[size] = swaps.good_subset(span, size, start, work)
        unexplained[size - 1] = span.unexplained(found[size])
        subsets.append(_scored(found[size], unexplained[size - 1], size <= proved))

    lengths = gram.diagonal()
    bound = np.array([span.variances[size:].sum() for size in sizes])
    return ColumnCurve(
        tuple(subsets),
        np.minimum(bound, [subset.error for subset in subsets]),
        np.clip(1 - unexplained / np.where(lengths > 0, lengths, np.nan), 0, 1),
        float(lengths.sum()),
    )


def _scored(subset: Subset, unexplained: Array, searched_all: bool) -> ColumnSubset:
    error = float(unexplained.sum())
    # One greedy step tries every single column, and nothing beats an error of 0.
    exact = searched_all or len(subset) == 1 or error == 0
    return ColumnSubset(np.array(subset, np.intp), error, exact)


def _standardized(X: Array, wide: bool) -> Array:
    """The columns as `fit` standardizes them if `wide`, and otherwise their Gram matrix."""
    moments = (Moments.factor if wide else Moments.cross_products)(X[None], np.zeros((1, len(X))))
    if not np.isfinite(moments.spread).all():
        raise InputError(tr("X must be numbers below about 1e150 in size."))
    table: Array = moments.squares(standardize=True)[0].table[0]
    return table
