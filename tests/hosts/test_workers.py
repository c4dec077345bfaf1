import os
import sys
import time

import psutil
import pytest

from explorer.hosts import workers as work
from explorer.text import TransientError
from tests.browser.screen import eventually

SLEEPER = "import time; time.sleep(60)"


@pytest.fixture(autouse=True)
def workers():
    yield
    work.stop()


def awaited(job, *arguments):
    def check():
        value = work.result(job, *arguments, awaited=set())
        assert value is not None
        return value

    return eventually(check, 60)


def test_a_job_runs_in_another_process_and_its_error_comes_back():
    assert awaited(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        awaited(int, "many")


def test_one_view_s_long_jobs_leave_room_for_others(monkeypatch):
    monkeypatch.setattr(work, "_MOST_WORKERS", 3)
    monkeypatch.setattr(work, "_ABANDONED", 3600)
    view = set()
    assert [work.result(time.sleep, 3600 * n, awaited=view) for n in (1, 2, 3)] == [None] * 3
    assert awaited(pow, 2, 9) == 512


def test_abandoned_jobs_give_way(monkeypatch):
    monkeypatch.setattr(work, "_MOST_WORKERS", 2)
    monkeypatch.setattr(work, "_ABANDONED", 0.3)
    assert [work.result(time.sleep, 3600 * n, awaited=set()) for n in (1, 2)] == [None] * 2
    assert awaited(pow, 2, 10) == 1024


def test_work_goes_on_after_a_worker_dies():
    with pytest.raises(TransientError, match="memory"):
        awaited(os._exit, 1)
    assert awaited(pow, 3, 4) == 81


@pytest.mark.parametrize("pause", [0, 0.5], ids=["unnoticed", "noticed"])
def test_a_fresh_worker_takes_the_job_of_one_that_died_while_idle(pause):
    # The argument makes each case a job of its own.
    pid = awaited(eval, f"__import__('os').getpid() + 0 * {pause}")
    psutil.Process(int(pid)).kill()
    time.sleep(pause)
    assert awaited(max, pause, 7) == 7


def test_a_job_that_ends_with_no_exception_class_still_gets_an_answer():
    with pytest.raises(RuntimeError, match="SystemExit"):
        awaited(sys.exit, 3)


def test_a_worker_s_blas_has_one_thread_on_macos_too():
    assert awaited(os.getenv, "VECLIB_MAXIMUM_THREADS", "unset") == "1"


def test_a_stopped_worker_s_children_end_where_there_is_no_pgrep(monkeypatch):
    pid = awaited(os.spawnl, os.P_NOWAIT, sys.executable, sys.executable, "-c", SLEEPER)
    child = psutil.Process(pid)
    monkeypatch.setenv("PATH", "")
    work.stop()

    def check():
        assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE

    eventually(check)
