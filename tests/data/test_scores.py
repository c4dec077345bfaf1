import numpy as np
from pytest import approx
from sklearn.metrics import roc_auc_score

from explorer.data.scores import ClassScores, interval_margin


def test_tied_predictions_count_as_half_a_pair():
    random = np.random.default_rng(0)
    chance = random.random(3000).round(1)
    actual = (random.random(3000) < chance).astype(float)
    scores = ClassScores.of(actual, chance, np.zeros(3000, int))
    assert scores.roc.auc == approx(roc_auc_score(actual, chance))
    assert scores.calibration[:, 1] == approx(scores.calibration[:, 0], abs=0.08)


def test_a_new_residual_is_within_the_margin_nine_times_in_ten():
    # Of 20 exchangeable residuals, each is as likely as any other to be the new one.
    residuals = np.random.default_rng(0).normal(size=20)
    inside = [
        abs(new) <= interval_margin(np.delete(residuals, at)) for at, new in enumerate(residuals)
    ]
    assert sum(inside) == 18
    assert interval_margin(residuals[:8]) is None
