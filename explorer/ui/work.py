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
from typing import Any, Generic, TypeVar, cast

from loky import ProcessPoolExecutor

from explorer.ui.store import Store

T = TypeVar("T")
_WORKERS = 2
_ACCEPTED = 4
# A job that nobody has asked after for this many seconds gives way to one that is waiting.
_ABANDONED = 5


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
_outcomes: Store[_Outcome] = Store(most_bytes=2 * 1024**3, most_items=400)
_recent: Store[object] = Store(most_bytes=1024**3, most_items=64)
_executor: Any = None


def result(job: Callable[..., T], *arguments: Any, here: bool = False) -> T | None:
    """`job(*arguments)`, or None while it is being computed. It raises what the job raised.

    With `here`, it is computed in this process and at once.
    """
    key = name_of(job, *arguments)
    values = _values(arguments)
    outcome = _outcomes.get(key)
    if outcome is None and here:
        outcome = _outcome(partial(_pickled, job, *values))
        _outcomes.put(key, outcome, outcome.size)
    if outcome is None:
        _submit(key, job, values)
        return None
    if outcome.error:
        if not isinstance(outcome.error, ValueError):
            # A worker that ran out of memory may do better next time.
            _outcomes.drop(key)
        raise outcome.error.with_traceback(None)
    value: T = outcome.value
    return value


def name_of(job: Callable[..., object], *arguments: Any) -> Hashable:
    return (job, *(each.name if isinstance(each, Named) else each for each in arguments))


def at_once(job: Callable[..., T], *arguments: Any) -> T:
    """For a job of a few milliseconds. A drag makes so many that they are kept apart."""
    key = name_of(job, *arguments)
    value = _recent.get(key)
    if value is None:
        _recent.put(key, value := job(*_values(arguments)), 0)
    return cast(T, value)


def stop() -> None:
    if _executor:
        _executor.shutdown(kill_workers=True)


def _values(arguments: tuple[Any, ...]) -> list[Any]:
    return [each.value if isinstance(each, Named) else each for each in arguments]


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
            _outcomes.put(key, outcome, outcome.size)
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
