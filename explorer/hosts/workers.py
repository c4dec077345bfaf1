"""Slow work runs in other processes, because one busy thread would stall everyone's dragging.

Nothing waits here, and nothing queues. A page asks for a result, shows progress while there is
none, and asks again. So a dragged slider leaves no line of stale jobs behind it.
"""

import pickle
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from explorer.hosts.process import Worker
from explorer.solver.progress import Progress
from explorer.text import TransientError, tr
from explorer.ui.kit.jobs import job_key, job_values
from explorer.ui.kit.store import Results

T = TypeVar("T")
# One view may use only a share of the workers, so that a long search leaves room for others.
_MOST_WORKERS, _SHARE = 8, 2
# A job that nobody has asked after for this many seconds gives way to a new one.
_ABANDONED = 5


@dataclass(frozen=True)
class _Outcome:
    value: Any
    error: BaseException | None


@dataclass
class _Running:
    worker: Worker
    asked: float
    # The job, if its worker may have died while idle, and so through no fault of the job's.
    retry: Callable[[], object] | None


_lock = threading.RLock()
_running: dict[Hashable, _Running] = {}
_idle: list[Worker] = []
_outcomes: Results[_Outcome] = Results(most_bytes=2 * 1024**3, most_items=400)


def result(job: Callable[..., T], *arguments: Any, awaited: set[Hashable]) -> T | None:
    """`job(*arguments)`, or None while it is being computed. It raises what the job raised.

    `awaited` collects the jobs that one view has running.
    """
    key = job_key(job, *arguments)
    with _lock:
        outcome = _outcomes.get(key)
        if outcome is None:
            _start(key, partial(job, *job_values(arguments)), awaited)
            return None
    return cast(T, _opened(key, outcome))


def progress(job: Callable[..., object], *arguments: Any) -> Progress | None:
    running = _running.get(job_key(job, *arguments))
    return running.worker.progress if running else None


def cancel(job: Callable[..., T], *arguments: Any) -> T | None:
    """Ends the job, or gives its result if there is one. Anyone else who waits starts it anew."""
    key = job_key(job, *arguments)
    with _lock:
        if key in _running:
            _abandon(key)
    outcome = _outcomes.get(key)
    return None if outcome is None else cast(T, _opened(key, outcome))


def _opened(key: Hashable, outcome: _Outcome) -> object:
    if outcome.error is None:
        return outcome.value
    if isinstance(outcome.error, TransientError) or not isinstance(outcome.error, ValueError):
        _outcomes.drop(key)
    raise outcome.error.with_traceback(None)


def stop() -> None:
    with _lock:
        workers = [*_idle, *(each.worker for each in _running.values())]
        _idle.clear()
        _running.clear()
    for worker in workers:
        worker.end()


def _start(key: Hashable, task: Callable[[], object], awaited: set[Hashable]) -> None:
    now = time.monotonic()
    with _lock:
        if key in _running:
            _running[key].asked = now
            awaited.add(key)
        if key in _running or len(awaited) >= _SHARE:
            return
        for old in [old for old, each in _running.items() if now - each.asked > _ABANDONED]:
            if len(_running) >= _SHARE:
                _abandon(old)
        if len(_running) >= _MOST_WORKERS:
            return
        awaited.add(key)
        _submit(key, task, _idle.pop() if _idle else None)


def _abandon(key: Hashable) -> None:
    threading.Thread(target=_running.pop(key).worker.end).start()


def _submit(key: Hashable, task: Callable[[], object], used: Worker | None) -> None:
    """Gives the job to a worker that has been idle, or with None to a new one."""
    worker = used or Worker()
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
            if broken:
                _abandon(key)
            else:
                _idle.append(_running.pop(key).worker)
            if broken and running.retry:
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
