"""The network's training beside scikit-learn's, and its first boundary on the static site."""

import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.report import Row, seconds
from benchmarks.screen import Screen
from explorer.cli import main
from explorer.solver.studies.network import RATE, STEPS, UNITS, moons, train
from tests.browser.hosting import hosting

# Presses a cure, and notes when the boundary has changed.
PRESS = """{
    const drawn = () => document.querySelector("[data-trace=boundary]").getAttribute("d");
    const [before, start] = [drawn(), performance.now()];
    window.waited = 0;
    document.querySelector("[data-name=cure][data-text=%s]").click();
    const look = () => drawn() === before ? requestAnimationFrame(look)
        : (window.waited = performance.now() - start);
    look();
}"""


def _scikit_learn() -> None:
    sample = moons(5)[0]
    settings = {"learning_rate_init": RATE, "max_iter": STEPS, "n_iter_no_change": STEPS}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network = MLPClassifier((UNITS,), "tanh", shuffle=False, random_state=0, **settings)
        assert network.fit(sample.points, sample.labels).n_iter_ == STEPS


def rows() -> Iterator[Row]:
    ours, theirs = seconds(lambda: train(5, 0.001, 0, 0), 3), seconds(_scikit_learn, 3)
    detail = f"{ours:.2f} s, with both losses at every step, against {theirs:.2f} s"
    yield Row("Train the network", ours / theirs, "× MLPClassifier", at_most=0.5, detail=detail)

    with TemporaryDirectory() as folder:
        main(["site", f"{folder}/site"])
        with hosting(Path(folder)) as host, Screen.opened() as screen:
            screen.goto(f"{host.address}/site/network/")
            while not screen.evaluate(
                "!!document.querySelector('.nb[data-connection=live] .page')"
            ):
                time.sleep(0.25)
            waits = []
            for cure in ("decay", "l1", "dropout"):
                screen.evaluate(PRESS % cure)
                screen.wait_for("window.waited")
                waits.append(screen.evaluate("waited") / 1000)
                time.sleep(3)
    detail = f"the longest of three presses; their median is {median(waits):.2f} s"
    yield Row("On the site: the first boundary", max(waits), "s", at_most=1, detail=detail)
