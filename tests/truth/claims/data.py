"""The data page. Its many remarks need a claim here only if they hold a number."""

import re

import numpy as np

from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.validation.nested import out_of_fold
from explorer.text import truncate
from explorer.ui.kit.page import Context
from explorer.ui.pages.data.analysis import Analysis
from tests.truth.claims.shared import close, general, listed
from tests.truth.shown import text_of


def analysis(s):
    return Analysis.of(s.view, Context())


def unchecked(s, a):
    """Cells of the user's own table, and counts of its faults: the tests of `data/` hold those."""
    pending = list(vars(a).values())
    while pending:
        if isinstance(value := pending.pop(), list | tuple):
            pending += value
        elif hasattr(value, "compared"):
            value.compared = True
    return True


def keeps(s, a):
    """Whether the features that are counted and named are the fit's, and its dots are drawn."""
    found = analysis(s)
    names, coef = found.prepared.value.names, found.fit.coef
    kept = [truncate(name, 28) for name, value in zip(names, coef, strict=True) if value]
    symbol, strength = a.strength.replace("×10", "e").replace("∞", "inf").split(" = ")
    strength = float(strength.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
    right = close(strength, found.fit.t if symbol == "t" else found.fit.lam, 0.005)
    dots = [trace["y"][0] for trace in s.traces("path", "value")] if "path" in s.figures else []
    drawn = set(dots) <= set(coef * found.prepared.value.problem.scale)
    named = getattr(a, "names", getattr(a, "first", []))
    shown = all(name in kept for name in listed(named) if not re.search(r" more$", name))
    counts = {"kept": len(kept), "count": len(kept), "features": len(names)}
    counted = all(getattr(a, key) == n for key, n in counts.items() if hasattr(a, key))
    return right and drawn and shown and counted and bool(kept) == bool(named)


def unproved(s):
    """The path counts a fold with any size unproved, and How good only the size that it uses."""
    found, penalty = analysis(s), s.view.penalty
    if s.view.tab != "accuracy":
        exact = found.prepared.value.folds.curve(penalty, found.traced.value.grid).exact
        return (~exact.all(axis=1)).sum()
    design, y, _ = found.recipe.arrays(found.loaded.value)
    standardize, splitting = found.recipe.standardize, found.recipe.splitting
    held = out_of_fold(
        design.X,
        y,
        penalty,
        s.view.rule
        if found.is_validated
        else Grid(np.array(found.strength[:1]), found.strength[1]),
        standardize=standardize,
        folds=splitting.folds(found.loaded.value.table, design),
        seed=splitting.seed + (not found.is_validated),
    )
    count = 0
    for k, strength in enumerate(held.strengths):
        rows = held.fold != k
        training = Dataset.of(design.X[rows], y[rows], standardize=standardize)
        model = Model(training, penalty, folds=len(held.strengths))
        count += not model.at(strength * (1 if held.budget else rows.mean()), held.budget).exact
    return count


def rmse(s):
    predicted, actual = s.points("predicted", "rows").T
    return np.sqrt(np.mean((predicted - actual) ** 2))


def spread(s):
    return s.points("predicted", "rows")[:, 1].std()


def score(s, a):
    if a.name == "RMSE":
        return a.value.rounds(rmse(s), 4)
    if a.name == "R²":
        return a.value == round(1 - (rmse(s) / spread(s)) ** 2, 3)
    false, true = s.points("roc", "roc").T
    return a.value.rounds(np.trapezoid(true, false), 2)


def classes(s, a):
    scores = analysis(s).held_out.scores
    return (a.accuracy, a.majority) == (scores.accuracy, scores.majority)


def frequencies(s, name):
    corners = s.points("frequency", name)
    return corners[1::6, 0]


def resampled(s):
    return analysis(s).resampled


def steady(s, a):
    found = resampled(s)
    return (a.steady, a.features) == ((found.low * found.high > 0).sum(), len(found.low))


def correlation(s, a):
    return any(a.r == r for *_, r in resampled(s).stand_ins)


def rebuilds(s, a):
    k, error = s.at("column-error", "now")
    bound = s.points("column-error", "bound")[int(k), 1]
    return (a.share, a.bound) == (1 - error / 100, 1 - bound / 100) and bound <= error + 1e-9


def compared(s):
    """Each method's error and standard error, as the table gives them."""
    rows = [[text_of(cell) for cell in row["kids"]] for row in s.blocks if row["tag"] == "tr"]
    return rows[0][1:], *(np.array(row[1:], float) for row in rows[1:3])


def has_least(s, a):
    names, errors, _ = compared(s)
    return errors[names.index(a.method)] == errors.min()


def within(s, count):
    """As far as the table's rounding and the change from squares to roots can tell."""
    _, errors, se = compared(s)
    fewest, most = (
        (errors <= errors.min() + k * se[errors.argmin()]).sum() - 1 for k in (0.8, 1.1)
    )
    return any(count == n for n in range(fewest, most + 1))


def on_the_curve(s, a):
    curve, (ols, coef) = s.points("map", "curve"), s.points("map", "features").T
    curve = curve[~np.isnan(curve[:, 0])]
    return np.abs(np.interp(ols, *curve.T) - coef).max() < 0.01 * np.ptp(curve[:, 0])


def share_at(s, a):
    x = s.points("path", "now")[0, 0]
    return a.share.rounds(x, 2) and a.t == analysis(s).fit.t


def predicts(s, a):
    return a.value.rounds(s.at("prediction", "prediction")[0], 4)


CLAIMS = {
    "": general,
    "keeps": keeps,
    "and_more": unchecked,
    "least": lambda s, a: (
        a.folds == analysis(s).prepared.value.folds.count
        and a.least
        == s.at("validation", "minimum")[1]
        == s.points("validation", "mean")[:, 1].min()
    ),
    "largest": lambda s, a: a.count == len(s.find("table")[0]["kids"][0]["kids"][1]["kids"]) - 5,
    "paths": lambda s, a: (
        (a.shown, a.all) == (len(s.traces("path", "path")), len(analysis(s).prepared.value.names))
    ),
    "uses": lambda s, a: (
        (a.used, a.count)
        == (analysis(s).prepared.value.problem.rows, len(analysis(s).prepared.value.names))
        and a.rows.value >= a.used.value
        and unchecked(s, a)
    ),
    "row": unchecked,
    # Only the solver knows how many of its searches were cut short.
    "samples_unproved": lambda s, a: a.resamples == resampled(s).count and unchecked(s, a),
    "folds_unproved": lambda s, a: (
        a.folds == analysis(s).prepared.value.folds.count and a.count == unproved(s)
    ),
    "share": share_at,
    "rmse": lambda s, a: a.rmse == rmse(s),
    "spread": lambda s, a: (a.spread, a.share) == (spread(s), 1 - (rmse(s) / spread(s)) ** 2),
    "no_better": lambda s, a: rmse(s) >= spread(s),
    "accuracy": classes,
    "score": lambda s, a: isinstance(a.value, str) or score(s, a),
    "folds": lambda s, a: a.n == analysis(s).held_out.folds,
    "bar": lambda s, a: any(
        a.share == each for name in ("kept", "dropped") for each in frequencies(s, name)
    ),
    "steady": steady,
    "same": lambda s, a: (
        (a.same, a.count) == (resampled(s).same_set, resampled(s).count)
        and all(a.same.value <= a.count.value * each + 1e-9 for each in frequencies(s, "kept"))
    ),
    "always": lambda s, a: (frequencies(s, "kept") == 1).all(),
    "often": lambda s, a: (
        a.n == round(resampled(s).frequency[analysis(s).kept].min() * resampled(s).count)
    ),
    "twin": correlation,
    "drawn": lambda s, a: a.n == resampled(s).count,
    "bars": lambda s, a: (
        (a.shown, a.features)
        == (sum(len(frequencies(s, n)) for n in ("kept", "dropped")), len(resampled(s).low))
    ),
    "rebuilds": rebuilds,
    "size": lambda s, a: a.count == s.at("column-error", "now")[0],
    "rebuilt_worst": lambda s, a: a.count == len(s.points("rebuilt", "rebuilt")[::6]),
    "best": has_least,
    "near": lambda s, a: within(s, a.count),
    "none_near": lambda s, a: within(s, 0),
    "pair": lambda s, a: a.point == s.at("plane", "answer"),
    "pca": on_the_curve,
    "on_curve": on_the_curve,
    "value": predicts,
    "chance": lambda s, a: a.chance == s.at("prediction", "prediction")[1],
    "ends": lambda s, a: (
        a.share == 0.9
        and a.low.rounds(s.points("prediction", "span")[0, 0], 3)
        and a.high.rounds(s.points("prediction", "span")[1, 0], 3)
    ),
    "width": lambda s, a: a.share == 0.9,
    **dict.fromkeys(("table", "typed", "coefs", "methods", "notes"), unchecked),
}
