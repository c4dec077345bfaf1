"""What Your data shows while a worker is busy, with each job run only when the test says so."""

import numpy as np
import pytest
from pytest import approx

from explorer import cross_validate, fit
from explorer.hosts.server import uploads
from explorer.hosts.site.worker import BrowserHost
from explorer.ui.kit.host import Host
from tests.solver.fitting.cases import correlated
from tests.ui import frames
from tests.ui.pages.data_frames import (
    after,
    as_csv,
    downloaded,
    opened,
    page,
    press,
    pressed,
    settings,
    uploaded,
)

X, Y = (part.round(3) for part in correlated(60, 700))
Y = (Y / 10 + 3 * X[:, 0]).round(3)
WIDE = as_csv(X, Y)


class Stepping(Host):
    """The site's host, with the server's uploads."""

    def __init__(self):
        self.site = site = BrowserHost()
        self.compute, self.progress, self.stop = site.compute, site.progress, site.stop

    def visited(self, tokens):
        self.uploads = tuple(map(uploads.held, tokens.split()))
        return self

    def until(self, frame, text):
        """The first frame with this text. Its own job is yet to run."""
        while text not in frame.text:
            number, job = self.site.next_job()
            self.site.finish(number, self.site.run(job))
            frame = after(frame)
        return frame

    def half_run(self, frame):
        """The frame once its job has said how far it is."""
        (number, job), reports = self.site.next_job(), []
        BrowserHost(reports.append).run(job)
        self.site.advance(number, reports[0])
        return after(frame)


@pytest.fixture
def worker(monkeypatch):
    host = Stepping()
    monkeypatch.setattr(frames, "_host", host.visited)
    return host


def is_polling(frame):
    return any(block["tag"] == "progress" for block in frames._blocks(frame.raw["tree"]))


def test_a_newly_opened_large_table_gets_the_short_grid_and_a_released_link_the_full_one():
    new = after(opened(page(), "wide.csv", WIDE), press("target", "y"), press("tab", "validation"))
    assert settings(new)["grid"] == "auto"
    for frame, grid in ((new, "short"), (uploaded(WIDE, "target=y"), "full")):
        cv = cross_validate(X, Y, "lasso", grid=grid)
        expected = fit(X, Y, "lasso", **(cv.best_params if frame is new else cv.best_1se_params))
        assert downloaded(frame)["coefficient"].to_numpy()[1:] == approx(expected.coef)
        assert "Grid of strengths" in frame.text


def test_a_small_table_keeps_every_knot():
    short, full = page("data=diabetes&grid=short"), page("data=diabetes")
    assert downloaded(short, "path").equals(downloaded(full, "path"))
    assert "Grid of strengths" not in short.text


def test_the_path_shows_before_its_cross_validation_which_can_be_stopped_and_continued(worker):
    frame = worker.until(uploaded(WIDE, "target=y&grid=short"), "Cross-validating…")
    assert set(frame.figures) == {"path"}
    frame = worker.half_run(frame)
    assert "Cross-validating… (strength 1 of 100)" in frame.text

    stopped = pressed(frame, "Stop")
    assert worker.site.next_job()[1] == b""
    assert (set(stopped.figures), is_polling(stopped)) == ({"path"}, False)
    assert (after(stopped).text, worker.site.next_job()) == (stopped.text, None)

    done = worker.until(pressed(stopped, "Continue"), "the fit of y keeps")
    assert set(done.figures) == {"path", "validation"}
    assert settings(done)["stopped"] == "no"


def test_any_other_action_goes_on(worker):
    stopped = pressed(uploaded(WIDE, "target=y"), "Stop")
    assert is_polling(after(stopped, press("method", "ridge")))


@pytest.mark.parametrize("rows", ["row", "gaps"])
def test_a_prediction_comes_before_its_interval(worker, rows):
    table = as_csv(X[:, :3], np.append(Y[:-1], np.nan))
    frame = uploaded(table, f"target=y&tab=predict&predict={rows}")
    early = worker.until(frame, "it predicts y")
    assert "Predicting held-out rows…" in early.text
    late = worker.until(early, "The interval is as wide as")
    assert late.sentences[0].startswith(early.sentences[0])
    assert not is_polling(late)


def test_all_methods_fill_in_with_the_searches_last(worker):
    frame = worker.until(page("tab=methods&method=lp&p=0.5"), "(Subset)")
    assert frame.sentences[0].startswith("So far")
    (table,) = frame.find("class", "methods")
    assert all(name in frames._text(table) for name in ("Lasso", "Ridge", "Garrote", "Elastic net"))


def test_the_report_s_tab_shows_the_checks_only_once_its_download_has_started_them(worker):
    frame = worker.until(page("tab=export"), "in its own units")
    assert (is_polling(frame), worker.site.next_job()) == (False, None)
    assert page(frame.link, download="report").raw["file"] is None
    assert "Predicting held-out rows…" in after(frame).text
    assert not is_polling(pressed(after(frame), "Stop"))
    assert worker.site.next_job()[1] == b""
