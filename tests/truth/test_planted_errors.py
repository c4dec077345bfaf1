"""The checks can fail: each of these errors is planted in the product, and must be caught."""

from random import Random

import msgspec
import numpy as np

from explorer.plotting import mapping, marks
from explorer.ui.pages.learn import Learn
from explorer.ui.pages.learn.exercises import Posed
from explorer.ui.pages.why import tradeoff
from tests.truth import curves, sentences, tolerances
from tests.truth.views import opened


def curve_faults(link):
    return list(curves.faults(opened(link), Random(0)))


def test_error_bars_at_two_standard_errors(monkeypatch):
    link, line = "/data?data=prostate&tab=validation", marks.line

    def with_long_bars(name, points, *look):
        if name == "bars":
            points = np.array(points)
            points[::3], points[1::3] = (
                points[k::3] + (points[k::3] - points[1 - k :: 3]) / 2 for k in (0, 1)
            )
        return line(name, points, *look)

    assert curve_faults(link) == []
    monkeypatch.setattr(marks, "line", with_long_bars)
    assert curve_faults(link) == ["validation: the curve “bars” is wrong"]


def test_the_textbook_s_curve_at_twice_lam(monkeypatch):
    link, curve = "/?show=textbook", mapping.textbook_map
    assert curve_faults(link) == []
    monkeypatch.setattr(mapping, "textbook_map", lambda own, lam, span: curve(own, 2 * lam, span))
    assert curve_faults(link) == ["mapping: the curve “textbook curve” is wrong"]


def test_a_task_that_asks_for_35_percent_and_takes_25(monkeypatch):
    posed = Learn.posed

    def lenient(page, view):
        found = posed(page, view)
        goal = msgspec.structs.replace(found.exercise.goals[0], at_most=0.75)
        exercise = msgspec.structs.replace(found.exercise, goals=(goal,))
        return Posed(exercise, found.page, found.view, found.numbers)

    monkeypatch.setattr(Learn, "posed", lenient)
    assert "is taken" in next(tolerances.faults("ridge-helps", 0))


def test_a_least_error_from_too_narrow_a_grid(monkeypatch):
    link, along = "/why?tab=tradeoff&seed=5", tradeoff.errors_along

    def weak_penalties_only(simulation, method):
        strengths, parts = along(simulation, method)
        weak = strengths <= 1 if method == "lasso" else slice(None)
        return strengths[weak], type(parts)(*(each[weak] for each in vars(parts).values()))

    monkeypatch.setattr(tradeoff, "errors_along", weak_penalties_only)
    assert any("false: Lasso: the least error" in each for each in sentences.faults(opened(link)))
