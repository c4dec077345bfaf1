"""Checks on the data and the strengths given to the fitting functions."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.losses import loss_named
from explorer.solver.fitting.losses.base import Counted, Loss
from explorer.solver.penalty import Penalty
from explorer.text import InputError, format_list, ntr, tr


@dataclass(frozen=True)
class Rows:
    """X and y as floats. If y names two classes it is 0 or 1, and `classes` holds their labels."""

    X: Array
    y: Array
    names: tuple[str, ...] | None
    classes: tuple[str, str] | None
    loss: type[Loss]
    _shared: dict[str, object] = field(default_factory=dict)

    @classmethod
    def checked(cls, X: ArrayLike, y: ArrayLike, loss: str) -> "Rows":
        """Everything but finiteness, which shows in the moments without a pass of its own."""
        kind, table = loss_named(loss), arguments.floats("X", X)
        if table.ndim != 2 or table.shape[0] < 2 or table.shape[1] < 1:
            raise InputError(
                tr(
                    "X must be a table of at least 2 rows and 1 column, not of shape {shape}.",
                    shape=table.shape,
                )
            )
        target, classes = kind.target(y)
        if target.shape not in ((len(table),), (len(table), 1)):
            raise InputError(
                tr(
                    "y must hold one value for each of X's {rows} rows, not have shape {shape}.",
                    rows=len(table),
                    shape=target.shape,
                )
            )
        names = getattr(X, "columns", None)
        names = None if names is None else (*map(str, names),)
        return cls(table, target.ravel(), names, classes, kind)

    def only(self, kept: Mask) -> "Rows":
        if reason := self.loss.unfit(self.y[kept]):
            raise InputError(reason)
        return Rows(self.X[kept], self.y[kept], self.names, self.classes, self.loss)

    def counts(self, samples: list[Index]) -> Array:
        """How often each sample holds each row."""
        return np.array([np.bincount(each, minlength=len(self.y)) for each in samples], dtype=float)

    def objective(self, moments: Moments, standardize: bool, samples: list[Index] | None) -> Loss:
        """The loss on these samples, or on all the rows. `moments` are theirs."""
        if self.loss.quadratic:
            return self.loss(moments, standardize, None)
        for sample in samples or ():
            if reason := self.loss.unfit(self.y[sample]):
                raise InputError(reason)
        counts = np.ones((1, len(self.y))) if samples is None else self.counts(samples)
        return self.loss(moments, standardize, Counted(self.X, self.y, counts, self._shared))

    def require_finite(self) -> None:
        """For callers that take no moments of all the rows."""
        if not all(np.abs([v.min(), v.max()]).max() < 1e150 for v in (self.X, self.y)):
            raise self.refusal()

    def refusal(self) -> InputError:
        """Why the moments of these rows are not finite."""
        return _not_finite(X=self.X, y=self.y)


def _not_finite(**arrays: Array) -> InputError:
    for name, values in arrays.items():
        bad = np.argwhere(~np.isfinite(values))
        if len(bad):
            return InputError(
                tr(
                    "{name} must hold finite numbers with none missing, "
                    "but {name}[{place}] is {value}.",
                    name=name,
                    place=", ".join(map(str, bad[0])),
                    value=str(values[tuple(bad[0])]),
                )
            )
    return InputError(tr("The features X and the target y must be below about 1e150 in size."))


def flag(name: str, given: object) -> bool:
    if not isinstance(given, bool | np.bool_):
        raise arguments.refusal(name, given, tr("True or False"))
    return bool(given)


def strength(penalty: Penalty, method: str, lam: float | None, t: float | None) -> Grid:
    arguments.one_strength(method, penalty.penalizes, lam, t)
    name, given = ("lam", 0.0 if lam is None else lam) if t is None else ("t", t)
    return Grid(np.array([arguments.between(name, given, 0, np.inf)]), budget=t is not None)


def strengths(
    penalty: Penalty, method: str, lams: ArrayLike | None, ts: ArrayLike | None
) -> Grid | None:
    """The grid that was asked for, or None for the default."""
    if lams is None and ts is None:
        return None
    if not penalty.penalizes:
        raise InputError(
            tr(
                "method {method} has no penalty, so it takes neither lams nor ts.",
                method=repr(method),
            )
        )
    if lams is not None and ts is not None:
        raise InputError(tr("Give at most one of lams (the penalties) and ts (the budgets)."))
    name, given = ("lams", lams) if ts is None else ("ts", ts)
    return Grid(strength_list(name, given), budget=ts is not None)


def strength_list(name: str, given: ArrayLike | None) -> Array:
    allowed = tr("a list of one or more numbers from 0 to inf")
    values = np.atleast_1d(arguments.numbers(name, given, allowed))
    if values.ndim > 1 or not len(values) or (values < 0).any():
        raise arguments.refusal(name, given, allowed)
    return values


def grid_name(grid: object, given: Grid | None) -> str:
    """Which default grid was asked for."""
    if not isinstance(grid, str) or grid not in ("auto", "full", "short"):
        raise arguments.refusal("grid", grid, tr("'auto', 'full' or 'short'"))
    if grid == "short" and given:
        raise InputError(tr("grid='short' chooses the strengths itself, so give no others."))
    return grid


def new_rows(X: ArrayLike, names: tuple[str, ...] | None, features: int) -> Array:
    """Rows to predict. A DataFrame's columns are matched to the fit's `names`, if any."""
    given = tuple(map(str, getattr(X, "columns", ())))
    if names and given and given != names:
        if missing := [repr(name) for name in names if name not in given]:
            raise InputError(
                ntr(
                    "X lacks the column {names}, which the fit was made with.",
                    "X lacks the columns {names}, which the fit was made with.",
                    len(missing),
                    names=format_list(missing),
                )
            )
        if repeated := [name for name in names if max(names.count(name), given.count(name)) > 1]:
            raise InputError(
                tr(
                    "The columns of X cannot be matched by name, as {name} is repeated.",
                    name=repr(repeated[0]),
                )
            )
        X = X[[X.columns[given.index(name)] for name in names]]  # type: ignore[call-overload,index,union-attr]
    table = arguments.floats("X", X)
    if table.ndim != 2 or table.shape[1] != features:
        raise InputError(
            ntr(
                "X must be a table with {count} column, as in the fit, not of shape {shape}.",
                "X must be a table with {count} columns, as in the fit, not of shape {shape}.",
                features,
                shape=table.shape,
            )
        )
    if not np.isfinite(table).all():
        raise _not_finite(X=table)
    return table
