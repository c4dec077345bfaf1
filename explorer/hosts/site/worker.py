"""What runs in the browser. One worker draws frames, and hands slow jobs to a second.

As on the server, nothing queues: a page asks for a result until there is one.
"""

import pickle
import time
import traceback
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from explorer.hosts.site.uploads import SiteHost
from explorer.solver.progress import Progress
from explorer.text import InputError, TransientError, tr
from explorer.ui import frames
from explorer.ui.kit.jobs import job_key, job_values, run_reporting
from explorer.ui.kit.store import Results

T = TypeVar("T")
# A job that no frame has asked after for this many seconds gives way to a new one.
_ABANDONED = 5
_MOST_BYTES = 256 * 1024**2


class BrowserHost(SiteHost):
    def __init__(self, tell: Callable[[bytes], object] = lambda report: None) -> None:
        """In the second worker, `tell` sends a job's progress on its way to `advance`."""
        super().__init__()
        self._tell, self._progress = tell, Progress(0)
        self._outcomes: Results[tuple[Any, Exception | None]] = Results(_MOST_BYTES, 400)
        self._running: Hashable = None
        self._number = 0
        self._asked = 0.0
        self._unsent: tuple[int, bytes] | None = None

    def reply(self, message: str) -> str:
        return frames.reply(message, self.visited)

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        key, now = job_key(job, *arguments), time.monotonic()
        if self._outcomes.get(key):
            return cast(T, self._kept(key))
        if key == self._running:
            self._asked = now
        elif self._running is None or now - self._asked > _ABANDONED:
            self._replace(key, pickle.dumps(partial(job, *job_values(arguments))))
        return None

    def progress(self, job: Callable[..., object], *arguments: Any) -> Progress | None:
        return self._progress if job_key(job, *arguments) == self._running else None

    def stop(self, job: Callable[..., T], *arguments: Any) -> T | None:
        """There is one visitor, so whatever job this one was waiting behind ends too."""
        key = job_key(job, *arguments)
        if not self._outcomes.get(key) and self._running is not None:
            self._replace(None, b"")
        return cast(T | None, self._kept(key))

    def _replace(self, key: Hashable, job: bytes) -> None:
        self._number += 1
        self._unsent, self._progress = (self._number, job), Progress(0)
        self._running, self._asked = key, time.monotonic()

    def _kept(self, key: Hashable) -> object:
        value, error = self._outcomes.get(key) or (None, None)
        if isinstance(error, TransientError):
            self._outcomes.drop(key)
        if error:
            raise error.with_traceback(None)
        return value

    def next_job(self) -> tuple[int, bytes] | None:
        """A job and its number, for the other worker. It ends any other, and may be empty."""
        job, self._unsent = self._unsent, None
        return job

    def run(self, job: bytes) -> bytes:
        try:
            result = run_reporting(pickle.loads(job), lambda done: self._tell(pickle.dumps(done)))
            return pickle.dumps((result, None))
        except InputError as error:
            return pickle.dumps((None, error))
        except MemoryError:
            return b""
        except Exception:
            return pickle.dumps((None, RuntimeError(traceback.format_exc())))

    def advance(self, number: int, report: bytes) -> None:
        if number == self._number:
            self._progress = pickle.loads(report)

    def finish(self, number: int, outcome: bytes) -> None:
        """`outcome` is what `run` gave for that job, or empty if it lacked memory or stopped."""
        # Another job may have replaced it while its outcome was on the way.
        if number != self._number:
            return
        stopped = TransientError(tr("The computation stopped, probably for lack of memory."))
        result = pickle.loads(outcome) if outcome else (None, stopped)
        self._outcomes.put(self._running, result, len(outcome))
        self._running = None
