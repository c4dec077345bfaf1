import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from explorer.hosts import workers as work
from explorer.solver import progress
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


def stuck_at_the_third_fold():
    with progress.working_on(2, 1, 10, progress.fold):
        time.sleep(3600)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        assert process.status() == psutil.STATUS_ZOMBIE


def test_a_job_says_how_far_it_is_and_stopping_it_ends_its_process():
    process = psutil.Process(int(awaited(eval, "__import__('os').getpid() + 0 * 9")))
    assert work.progress(stuck_at_the_third_fold) is None
    work.result(stuck_at_the_third_fold, awaited=set())

    def check():
        assert work.progress(stuck_at_the_third_fold) == progress.Progress(0.2, "fold 3 of 10")

    eventually(check)
    assert work.cancel(stuck_at_the_third_fold) is None
    assert work.progress(stuck_at_the_third_fold) is None
    eventually(lambda: has_ended(process))
    assert awaited(pow, 5, 2) == work.cancel(pow, 5, 2) == 25


def test_busy_and_idle_workers_end_when_the_server_is_killed():
    code = f"""
import os, sys, time
from explorer.hosts import workers
command = sys.executable, "-c", {SLEEPER!r}
workers.result(os.spawnl, os.P_WAIT, sys.executable, *command, awaited=set())
while workers.result(os.getpid, awaited=set()) is None:
    time.sleep(0.05)
print(flush=True)
time.sleep(60)
"""
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], **quiet) as server:
        server.stdout.readline()

        def family():
            found = psutil.Process(server.pid).children(recursive=True)
            # A process has no command line while it is being started.
            assert any(SLEEPER in each.cmdline() for each in found)
            return found

        offspring = eventually(family)
        server.kill()
    for process in offspring:
        eventually(lambda process=process: has_ended(process))
