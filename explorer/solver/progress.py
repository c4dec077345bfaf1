"""How far a long computation is. With nobody listening, saying so costs next to nothing."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from explorer.text import tr

# Names the k-th of so many parts, as in "fold 3 of 10".
Naming = Callable[[int, int], str]


@dataclass(frozen=True)
class Progress:
    """`done` is the share of the whole work, and `part` names the part at hand, or is empty."""

    done: float
    part: str = ""


@dataclass(frozen=True)
class _Span:
    """The stretch of the whole work that the running code covers."""

    listener: Callable[[Progress], None]
    start: float = 0.0
    width: float = 1.0
    # Names the part that a share of the whole work falls in.
    name: Callable[[float], str] | None = None
    # Parts that are all being done together, in case the code within takes them in turn.
    together: tuple[int, Naming | None] = (0, None)


_span: ContextVar[_Span | None] = ContextVar("span", default=None)


@contextmanager
def _within(span: _Span | None) -> Iterator[None]:
    token = _span.set(span)
    try:
        yield
    finally:
        _span.reset(token)


def reported_to(listener: Callable[[Progress], None]) -> AbstractContextManager[None]:
    return _within(_Span(listener))


def aside() -> AbstractContextManager[None]:
    """For a step that is no part of the work being counted."""
    return _within(None)


@contextmanager
def working_on(first: int, count: int, total: int, naming: Naming | None = None) -> Iterator[None]:
    """The code within does `count` of the `total` parts of the work at hand, from `first` on.

    These nest. The outermost that divides the work names it, and inner ones move its count along.
    """
    outer = _span.get()
    if outer is None:
        yield
        return
    each, name = outer.width / total, outer.name
    if naming is None and total == outer.together[0]:
        naming = outer.together[1]
    if name is None and naming is not None and count < total:

        def name(done: float) -> str:
            return naming(min(int((done - outer.start) / each + 1e-9) + 1, total), total)

    span = _Span(outer.listener, outer.start + first * each, count * each, name, (total, naming))
    if name or count < total:
        span.listener(Progress(span.start, name(span.start) if name else ""))
    with _within(span):
        yield


def fold(number: int, total: int) -> str:
    return tr("fold {number} of {total}", number=number, total=total)


def strength(number: int, total: int) -> str:
    return tr("strength {number} of {total}", number=number, total=total)


def sample(number: int, total: int) -> str:
    return tr("sample {number} of {total}", number=number, total=total)
