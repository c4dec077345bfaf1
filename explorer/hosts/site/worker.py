"""What runs in the browser. One worker draws frames, and hands slow jobs to a second.

As on the server, nothing queues: a page asks for a result until there is one.
"""

import pickle
import time
import traceback
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from explorer.text import InputError, TransientError, tr
from explorer.ui import frames
from explorer.ui.kit.host import Host
from explorer.ui.kit.jobs import job_key, job_values
from explorer.ui.kit.store import Store

T = TypeVar("T")
# A job that no frame has asked after for this many seconds gives way to a new one.
_ABANDONED = 5


class BrowserHost(Host):
    def __init__(self) -> None:
        super().__init__()
        self._outcomes: Store[tuple[Any, Exception | None]] = Store(256 * 1024**2, 400)
        self._running: Hashable = None
        self._number = 0
        self._asked = 0.0
        self._unsent: tuple[int, bytes] | None = None

    def reply(self, message: str) -> str:
        return frames.reply(message, lambda tokens: self)

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        key, now = job_key(job, *arguments), time.monotonic()
        if outcome := self._outcomes.get(key):
            value, error = outcome
            if isinstance(error, TransientError):
                self._outcomes.drop(key)
            if error:
                raise error.with_traceback(None)
            return cast(T, value)
        if key == self._running:
            self._asked = now
        elif self._running is None or now - self._asked > _ABANDONED:
            self._number += 1
            self._unsent = self._number, pickle.dumps(partial(job, *job_values(arguments)))
            self._running, self._asked = key, now
        return None

    def next_job(self) -> tuple[int, bytes] | None:
        """A job and its number, for the other worker. It replaces any that it is still on."""
        job, self._unsent = self._unsent, None
        return job

    @staticmethod
    def run(job: bytes) -> bytes:
        try:
            return pickle.dumps((pickle.loads(job)(), None))
        except InputError as error:
            return pickle.dumps((None, error))
        except Exception:
            return pickle.dumps((None, RuntimeError(traceback.format_exc())))

    def finish(self, number: int, outcome: bytes) -> None:
        """`outcome` is what `run` gave for that job, or empty if its worker stopped."""
        # Another job may have replaced it while its outcome was on the way.
        if number != self._number:
            return
        stopped = TransientError(tr("The computation stopped, probably for lack of memory."))
        result = pickle.loads(outcome) if outcome else (None, stopped)
        self._outcomes.put(self._running, result, len(outcome))
        self._running = None
