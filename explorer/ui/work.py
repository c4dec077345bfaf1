"""Slow work runs in other processes, because one busy thread would stall everyone's dragging.

Nothing waits here. A page asks for a result, shows progress while there is none, and asks again.
Only a few jobs are accepted at a time, so a dragged slider leaves no queue of stale ones behind.
"""

import os
import pickle
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from cachetools import TTLCache
from loky import get_reusable_executor

T = TypeVar("T")
_WORKERS = 2
_ACCEPTED = 4
# Results are forgotten after this many seconds without use, or to stay within this many bytes.
_KEPT_FOR = 2 * 3600
_MEMORY = 2 * 1024**3
# Stands for the bookkeeping round a result, and so bounds the count of small ones.
_OVERHEAD = 1024**2


@dataclass(frozen=True)
class Named(Generic[T]):
    """An argument too large to compare or to keep in a key. Its name stands for it."""

    name: Hashable
    value: T = field(compare=False)


@dataclass(frozen=True)
class _Outcome:
    value: Any
    error: BaseException | None
    size: int


_lock = threading.RLock()
_running: set[Hashable] = set()
_outcomes: TTLCache[Hashable, _Outcome] = TTLCache(
    _MEMORY, _KEPT_FOR, getsizeof=lambda outcome: min(outcome.size + _OVERHEAD, _MEMORY)
)
_executor: Any = None


def result(job: Callable[..., T], *arguments: Any, here: bool = False) -> T | None:
    """`job(*arguments)`, or None while it is being computed. It raises what the job raised.

    With `here`, it is computed in this process and at once.
    """
    key = name_of(job, *arguments)
    values = [each.value if isinstance(each, Named) else each for each in arguments]
    outcome = _recall(key)
    if outcome is None and here:
        outcome = _remember(key, _outcome(partial(_pickled, job, *values)))
    if outcome is None:
        _submit(key, job, values)
        return None
    if outcome.error:
        if not isinstance(outcome.error, ValueError):
            # A worker that ran out of memory may do better next time.
            with _lock:
                _outcomes.pop(key, None)
        raise outcome.error.with_traceback(None)
    value: T = outcome.value
    return value


def name_of(job: Callable[..., object], *arguments: Any) -> Hashable:
    return (job, *(each.name if isinstance(each, Named) else each for each in arguments))


def keep(key: Hashable, value: object, size: int) -> None:
    """Holds something that a user gave, under the same bounds as results."""
    _remember(key, _Outcome(value, None, size))


def kept(key: Hashable) -> Any:
    return outcome.value if (outcome := _recall(key)) else None


def stop() -> None:
    if _executor:
        _executor.shutdown(kill_workers=True)


def _recall(key: Hashable) -> _Outcome | None:
    with _lock:
        outcome = _outcomes.get(key)
        return outcome and _remember(key, outcome)


def _remember(key: Hashable, outcome: _Outcome) -> _Outcome:
    with _lock:
        _outcomes[key] = outcome
    return outcome


def _submit(key: Hashable, job: Callable[..., object], values: list[Any]) -> None:
    global _executor
    with _lock:
        if key in _running or len(_running) >= _ACCEPTED:
            return
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        _executor = get_reusable_executor(_WORKERS, timeout=600, initializer=_yield, env=one_thread)
        future = _executor.submit(_pickled, job, *values)
        _running.add(key)
    future.add_done_callback(partial(_finish, key))


def _finish(key: Hashable, future: Future[bytes]) -> None:
    _remember(key, _outcome(future.result))
    with _lock:
        _running.discard(key)


def _outcome(get: Callable[[], bytes]) -> _Outcome:
    try:
        packed = get()
    except Exception as error:
        return _Outcome(None, error.with_traceback(None), 0)
    return _Outcome(pickle.loads(packed), None, len(packed))


def _pickled(job: Callable[..., object], *values: Any) -> bytes:
    """Pickled here so that the result's size is known."""
    return pickle.dumps(job(*values), protocol=5)


def _yield() -> None:
    """Frames come first when cores are few."""
    if hasattr(os, "nice"):
        os.nice(10)
