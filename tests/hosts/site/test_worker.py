import pytest

from explorer.hosts.site import worker
from explorer.hosts.site.worker import BrowserHost
from explorer.solver import progress
from explorer.text import InputError, TransientError
from explorer.ui.pages.registry import parse_link


def finish(host):
    number, job = host.next_job()
    host.finish(number, BrowserHost().run(job))


def test_a_job_is_handed_out_once_and_then_kept():
    host = BrowserHost()
    assert host.compute(pow, 2, 5) is None
    number, job = host.next_job()
    assert (host.compute(pow, 2, 5), host.compute(pow, 2, 6), host.next_job()) == (None,) * 3
    host.finish(number, BrowserHost().run(job))
    assert (host.compute(pow, 2, 5), host.next_job()) == (32, None)


def test_a_job_that_nobody_waits_for_gives_way(monkeypatch):
    monkeypatch.setattr(worker, "_ABANDONED", -1)
    host = BrowserHost()
    for exponent in (5, 6):
        host.compute(pow, 2, exponent)
    finish(host)
    assert host.compute(pow, 2, 6) == 64


def test_a_late_outcome_is_not_taken_for_the_job_that_replaced_it(monkeypatch):
    monkeypatch.setattr(worker, "_ABANDONED", -1)
    host = BrowserHost()
    host.compute(pow, 2, 5)
    number, job = host.next_job()
    host.compute(pow, 2, 6)
    host.finish(number, BrowserHost().run(job))
    assert host.compute(pow, 2, 6) is None
    finish(host)
    assert host.compute(pow, 2, 6) == 64


@pytest.mark.parametrize(
    ("job", "error"), [((parse_link, "/nowhere"), InputError), ((int, "many"), RuntimeError)]
)
def test_only_an_input_error_comes_back_as_one(job, error):
    host = BrowserHost()
    host.compute(*job)
    finish(host)
    with pytest.raises(error):
        host.compute(*job)


def test_a_job_whose_worker_stopped_is_reported_once_and_tried_again():
    host = BrowserHost()
    host.compute(pow, 2, 5)
    host.finish(host.next_job()[0], b"")
    with pytest.raises(TransientError):
        host.compute(pow, 2, 5)
    host.compute(pow, 2, 5)
    finish(host)
    assert host.compute(pow, 2, 5) == 32


def test_a_job_that_runs_out_of_memory_says_so():
    host = BrowserHost()
    host.compute(bytes, 2**62)
    finish(host)
    with pytest.raises(TransientError, match="lack of memory"):
        host.compute(bytes, 2**62)


def test_steps_too_large_to_be_stored_together_are_each_done_once(monkeypatch):
    monkeypatch.setattr(worker, "_MOST_BYTES", 1000)
    host, sizes = BrowserHost(), (600, 700, 800)
    for _ in sizes:
        assert not all(host.compute(bytes, size) for size in sizes)
        finish(host)
    assert all(host.compute(bytes, size) for size in sizes)
    # They are let go once the page has moved on.
    for size in (900, 950):
        host.compute(bytes, size)
        finish(host)
    assert host.compute(bytes, 600) is None


def at_the_third_fold():
    with progress.working_on(2, 1, 10, progress.fold):
        return 1


def test_progress_reaches_the_drawer_and_stopping_hands_out_an_empty_job():
    host, reports = BrowserHost(), []
    host.compute(at_the_third_fold)
    number, job = host.next_job()
    outcome = BrowserHost(reports.append).run(job)
    host.advance(number, *reports)
    assert host.progress(at_the_third_fold) == progress.Progress(0.2, "fold 3 of 10")
    assert host.stop(at_the_third_fold) is None
    assert host.next_job() == (number + 1, b"")
    host.finish(number, outcome)
    assert (host.progress(at_the_third_fold), host.stop(at_the_third_fold)) == (None, None)
    assert host.next_job() is None
