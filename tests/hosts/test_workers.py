import os
import time

import pytest

from explorer.hosts import workers as work
from explorer.text import TransientError
from tests.browser.screen import eventually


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
