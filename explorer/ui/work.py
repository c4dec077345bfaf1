"""Slow work runs in other processes, because one busy thread would stall everyone's dragging.

Nothing waits here. A page asks for a result, shows progress while there is none, and asks again.
Only a few jobs are accepted at a time, so a dragged slider leaves no queue of stale ones behind.
"""

import os
import pickle
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from cachetools import TTLCache
from loky import ProcessPoolExecutor

T = TypeVar("T")
_WORKERS = 2
_ACCEPTED = 4
# A job that nobody has asked after for this many seconds gives way to one that is waiting.
_ABANDONED = 5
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
# When each running job was last asked for.
_running: dict[Hashable, float] = {}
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
        now = time.monotonic()
        if key in _running:
            _running[key] = now
        abandoned = any(now - asked > _ABANDONED for asked in _running.values())
        if abandoned and len({*_running, key}) > _WORKERS:
            _replace_workers()
        if key in _running or len(_running) >= _ACCEPTED:
            return
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        _executor = _executor or ProcessPoolExecutor(
            _WORKERS, timeout=600, initializer=_yield, env=one_thread
        )
        future = _executor.submit(_pickled, job, *values)
        _running[key] = now
        future.add_done_callback(partial(_finish, _executor, key))


def _finish(executor: object, key: Hashable, future: Future[bytes]) -> None:
    outcome = _outcome(future.result)
    with _lock:
        if executor is _executor:
            _remember(key, outcome)
            del _running[key]
            if isinstance(outcome.error, BrokenExecutor):
                _replace_workers()


def _replace_workers() -> None:
    """A worker cannot be interrupted, only ended. Jobs still wanted get asked for again."""
    global _executor
    _running.clear()
    threading.Thread(target=_executor.shutdown, kwargs={"kill_workers": True}).start()
    _executor = None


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
