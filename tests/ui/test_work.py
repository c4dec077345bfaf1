import os
import time

import pytest

from explorer.ui import work
from tests.browser.screen import eventually


def awaited(job, *arguments):
    def check():
        value = work.result(job, *arguments)
        assert value is not None
        return value

    return eventually(check, 60)


def test_a_job_runs_in_another_process_and_its_error_comes_back():
    assert awaited(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        awaited(int, "many")


def test_abandoned_jobs_give_way(monkeypatch):
    monkeypatch.setattr(work, "_ABANDONED", 0.3)
    for hours in (1, 2):
        assert work.result(time.sleep, 3600 * hours) is None
    assert awaited(pow, 2, 10) == 1024


def test_work_goes_on_after_a_worker_dies():
    with pytest.raises(RuntimeError):
        awaited(os._exit, 1)
    assert awaited(pow, 3, 4) == 81
