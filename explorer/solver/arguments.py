"""Checks on the public functions' arguments. Each error names the argument and what it may be."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array, Index
from explorer.text import InputError, tr


def numbers(name: str, given: ArrayLike | None, allowed: str) -> Array:
    """`given` as floats, refusing text, NaN and complex numbers."""
    try:
        values = np.asarray(given)
        if values.dtype.kind in "biufO":
            values = values.astype(float)
            if not np.isnan(values).any():
                return values
    except (TypeError, ValueError, OverflowError):
        pass
    raise refusal(name, given, allowed)


def floats(name: str, given: ArrayLike) -> Array:
    """A table or a column as floats, with no copy if it is that already."""
    try:
        values = np.asarray(given)
        if values.dtype.kind in "biufO":
            return values.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(
        tr("{name} must hold only numbers, with none missing, in rows of equal length.", name=name)
    )


def refusal(name: str, given: object, allowed: str) -> InputError:
    """The error for a bad argument. `allowed` is a noun phrase, made with `tr`."""
    if len(repr(given)) >= 60:
        return InputError(tr("{name} must be {allowed}.", name=name, allowed=allowed))
    return InputError(
        tr("{name} must be {allowed}, not {given}.", name=name, allowed=allowed, given=repr(given))
    )


def finite(name: str, given: ArrayLike) -> Array:
    values = numbers(name, given, tr("finite numbers"))
    if not np.isfinite(values).all():
        raise refusal(name, given, tr("finite numbers"))
    return values


def non_negative(name: str, given: ArrayLike | None) -> Array:
    values = numbers(name, given, tr("a number from 0 to inf"))
    if (values < 0).any():
        raise refusal(name, given, tr("a number from 0 to inf"))
    return values


def between(
    name: str, given: ArrayLike | None, low: float, high: float, *, strictly: bool = False
) -> float:
    """One number within the bounds."""
    allowed = (
        tr("a number above {low} and below {high}", low=f"{low:g}", high=f"{high:g}")
        if strictly
        else tr("a number from {low} to {high}", low=f"{low:g}", high=f"{high:g}")
    )
    value = numbers(name, given, allowed)
    if value.ndim or not (low < value < high if strictly else low <= value <= high):
        raise refusal(name, given, allowed)
    return float(value)


def whole(name: str, given: object, low: int, high: int) -> int:
    """One whole number within the bounds."""
    if (
        isinstance(given, bool)
        or not isinstance(given, int | np.integer)
        or not low <= given <= high
    ):
        raise refusal(name, given, tr("a whole number from {low} to {high}", low=low, high=high))
    return int(given)


def labels(name: str, given: ArrayLike) -> tuple[np.ndarray, Index]:
    """The distinct labels in sorted order, and each row's place among them."""
    try:
        labels = np.asarray(given)
        if not (labels != labels).any():
            distinct, places = np.unique(labels, return_inverse=True)
            return distinct, places.reshape(labels.shape)
    except (TypeError, ValueError):
        pass
    raise InputError(tr("{name} must hold labels of one kind, with none missing.", name=name))


def no_budget(method: str) -> InputError:
    return InputError(
        tr(
            "{method} changes shape with λ, so it has no budget form: give λ (lam), and not t.",
            method=method,
        )
    )


def one_strength(method: str, penalizes: bool, lam: object, t: object) -> None:
    if not penalizes and (lam is not None or t is not None):
        raise InputError(
            tr(
                "method {method} has no penalty, so it takes neither lam nor t.",
                method=repr(method),
            )
        )
    if penalizes and (lam is None) == (t is None):
        raise InputError(tr("Give exactly one of lam (the penalty) and t (the budget)."))
