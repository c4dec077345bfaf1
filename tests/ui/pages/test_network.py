"""The lesson on neural networks. tests/truth checks its sentences and its curves."""

from unittest.mock import patch

import pytest

from explorer.ui.kit.host import Host
from tests.ui.frames import Frame


def test_dropout_s_answer_is_ridge_at_the_matching_strength():
    frame = Frame("tab=dropout&b1=2&b2=0.9&rho=-0.6&q=0.2", page="network")
    assert frame.points("plane", "answer")[0] == pytest.approx((1.367983, 0.416632), abs=1e-6)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("", "overfits"),
        ("step=200", "Stopping early"),
        ("cure=decay", "Weight decay keeps"),
        ("cure=l1", "exactly zero"),
        ("cure=dropout", "With dropout"),
        ("cure=decay&decay=0.00001", "too weak"),
        ("cure=decay&decay=0.01", "too strong"),
    ],
)
def test_each_cure_opens_with_its_point_plain(link, words):
    assert words in Frame(f"tab=train&{link}", page="network").sentences[0]


def test_a_first_boundary_and_the_progress_are_shown_while_a_worker_trains():
    with patch.object(Host, "compute", return_value=None):
        frame = Frame("cure=dropout", page="network")
    assert len(frame.points("boundary", "boundary")) > 20
    assert frame.find("class", "progress")


def test_a_cure_that_is_too_weak_gets_no_credit_for_an_early_stop():
    frame = Frame("cure=decay&decay=0.00001&step=200&seed=6", page="network")
    assert "Stopping early" in frame.text
