import pytest

from explorer.hosts.site import worker
from explorer.hosts.site.worker import BrowserHost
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
