"""One worker process, which says how far its job is, and ends when the server does."""

import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

import psutil
from loky import ProcessPoolExecutor

from explorer.solver.progress import Progress
from explorer.ui.kit.jobs import run_reporting

_IDLE_SECONDS = 300
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# In a worker: its line to the server.
_line: Connection


class Worker:
    """An executor with one process, so that a job can be ended without ending others."""

    def __init__(self) -> None:
        own, self._theirs = Pipe()
        self._number, self._latest = 0, (0, Progress(0))
        # With one thread: on busy cores, a threaded BLAS is many times slower.
        self._executor = ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=_begin, initargs=(self._theirs,), env=ONE_THREAD
        )
        threading.Thread(target=self._listen, args=(own,), daemon=True).start()

    @property
    def progress(self) -> Progress:
        """The last job's final report may arrive after the next has begun."""
        number, progress = self._latest
        return progress if number == self._number else Progress(0)

    def submit(self, job: Callable[[], object]) -> Future[bytes]:
        """The result comes pickled, so that its size is known."""
        self._number += 1
        future: Future[bytes] = self._executor.submit(_run, self._number, job)
        return future

    def end(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._theirs.close()

    def _listen(self, line: Connection) -> None:
        with line, suppress(EOFError, OSError):
            while True:
                self._latest = line.recv()


def _begin(line: Connection) -> None:
    global _line
    _line = line
    # Frames come first when cores are few.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """The server sends nothing, so this wakes only when its end closes, however it died."""
    with suppress(EOFError, OSError):
        _line.recv()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    os._exit(1)


def _run(number: int, job: Callable[[], object]) -> bytes:
    try:
        result = run_reporting(job, lambda progress: _line.send((number, progress)))
        return pickle.dumps(result, protocol=5)
    except Exception:
        raise
    except BaseException as error:
        # A panic in a Rust library is no Exception, so nothing on its way to a page would catch it.
        raise RuntimeError(f"The job ended with {error!r}.") from error
