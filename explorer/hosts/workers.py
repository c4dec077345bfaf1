"""Slow work runs in other processes, because one busy thread would stall everyone's dragging.

Nothing waits here, and nothing queues. A page asks for a result, shows progress while there is
none, and asks again. So a dragged slider leaves no line of stale jobs behind it.
"""

import os
import pickle
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from loky import ProcessPoolExecutor

from explorer.text import TransientError, tr
from explorer.ui.kit.jobs import job_key, job_values
from explorer.ui.kit.store import Store

T = TypeVar("T")
# One view may use only a share of the workers, so that a long search leaves room for others.
_MOST_WORKERS, _SHARE = 8, 2
# A job that nobody has asked after for this many seconds gives way to a new one.
_ABANDONED = 5
_IDLE_SECONDS = 300
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


@dataclass(frozen=True)
class _Outcome:
    value: Any
    error: BaseException | None


@dataclass
class _Running:
    # An executor with one process, so that a job can be ended without ending others.
    worker: Any
    asked: float
    # The job, if its worker may have died while idle, and so through no fault of the job's.
    retry: Callable[[], bytes] | None


_lock = threading.RLock()
_running: dict[Hashable, _Running] = {}
_idle: list[Any] = []
_outcomes: Store[_Outcome] = Store(most_bytes=2 * 1024**3, most_items=400)


def result(job: Callable[..., T], *arguments: Any, awaited: set[Hashable]) -> T | None:
    """`job(*arguments)`, or None while it is being computed. It raises what the job raised.

    `awaited` collects the jobs that one view has running.
    """
    key, task = job_key(job, *arguments), partial(_pickled, job, *job_values(arguments))
    outcome = _outcomes.get(key)
    if outcome is None:
        _start(key, task, awaited)
        return None
    if outcome.error is None:
        return cast(T, outcome.value)
    if isinstance(outcome.error, TransientError) or not isinstance(outcome.error, ValueError):
        _outcomes.drop(key)
    raise outcome.error.with_traceback(None)


def stop() -> None:
    with _lock:
        workers = [*_idle, *(each.worker for each in _running.values())]
        _idle.clear()
        _running.clear()
    for worker in workers:
        worker.shutdown(kill_workers=True)


def _start(key: Hashable, task: Callable[[], bytes], awaited: set[Hashable]) -> None:
    now = time.monotonic()
    with _lock:
        if key in _running:
            _running[key].asked = now
            awaited.add(key)
        if key in _running or len(awaited) >= _SHARE:
            return
        for old in [old for old, each in _running.items() if now - each.asked > _ABANDONED]:
            if len(_running) >= _SHARE:
                threading.Thread(
                    target=_running.pop(old).worker.shutdown, args=(True, True)
                ).start()
        if len(_running) >= _MOST_WORKERS:
            return
        awaited.add(key)
        _submit(key, task, _idle.pop() if _idle else None)


def _submit(key: Hashable, task: Callable[[], bytes], used: Any) -> None:
    """Gives the job to a worker that has been idle, or with None to a new one."""
    worker = used or _new_worker()
    try:
        future = worker.submit(task)
    except (BrokenExecutor, OSError) as error:
        (future := Future()).set_exception(error)
    _running[key] = running = _Running(worker, time.monotonic(), task if used else None)
    future.add_done_callback(partial(_finish, key, running))


def _finish(key: Hashable, running: _Running, future: Future[bytes]) -> None:
    if _running.get(key) is not running:
        return
    broken = isinstance(future.exception(), BrokenExecutor)
    if not (broken and running.retry):
        _record(key, future.result)
    with _lock:
        if _running.get(key) is running:
            del _running[key]
            if not broken:
                _idle.append(running.worker)
            elif running.retry:
                _submit(key, running.retry, None)


def _record(key: Hashable, get: Callable[[], bytes]) -> None:
    packed = b""
    try:
        outcome = _Outcome(pickle.loads(packed := get()), None)
    except (BrokenExecutor, MemoryError):
        stopped = tr("The computation stopped, probably for lack of memory.")
        outcome = _Outcome(None, TransientError(stopped))
    except Exception as error:
        outcome = _Outcome(None, error.with_traceback(None))
    _outcomes.put(key, outcome, len(packed))


def _pickled(job: Callable[..., object], *values: Any) -> bytes:
    """Pickled here so that the result's size is known."""
    try:
        return pickle.dumps(job(*values), protocol=5)
    except Exception:
        raise
    except BaseException as error:
        # A panic in a Rust library is no Exception, so nothing on its way to a page would catch it.
        raise RuntimeError(f"The job ended with {error!r}.") from error


def _new_worker() -> Any:
    """With one thread: on busy cores, a threaded BLAS is many times slower."""
    return ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, initializer=_give_way, env=ONE_THREAD)


def _give_way() -> None:
    """Frames come first when cores are few."""
    if hasattr(os, "nice"):
        os.nice(10)
