"""Each exercise takes the right answer, refuses a wrong one, and does not give itself away.

The answers are reached by roads of the test's own, and rounded as a student would round them.
"""

import re
from functools import partial
from itertools import combinations

import numpy as np
from scipy.fft import dctn
from sklearn.linear_model import Ridge

from explorer import cross_validate, solve_plane
from explorer.data.simulated import Design
from explorer.solver.studies.recovery import Sensing
from explorer.ui.pages.learn.course import Compute, Pick, Step
from tests.solver.fitting.cases import table
from tests.solver.studies.test_learning import by_linprog, separable
from tests.truth.claims import dictionary
from tests.truth.claims.network import validation_losses
from tests.truth.shown import Shown, points_of, text_of
from tests.truth.views import COURSE

EXERCISES = {item.id: link for link, item in COURSE.items() if not isinstance(item, Step)}
CHECK = {"name": "check"}


def typed(name, value):
    return {"name": name, "text": str(value)}


def answer(value):
    return [typed("answer", f"{value:.2f}" if isinstance(value, float) else value)]


def pressed(point):
    return [{"name": "guess", "point": list(point)}, CHECK]


def setting(**values):
    return [*(typed(name, value) for name, value in values.items()), CHECK]


def wanted(frame):
    """The number that the question asks for."""
    text = "".join(kid for kid in frame.find("text")[0]["kids"] if isinstance(kid, str))
    return float(re.findall(r"\d+\.?\d*", text)[-1].rstrip("."))


def best_degree(y):
    x, new = np.linspace(-1, 1, len(y)), np.linspace(-1, 1, 2001)
    misses = [np.polyval(np.polyfit(x, y, d), new) - np.sin(np.pi * new) for d in range(1, 10)]
    return 1 + int(np.argmin(np.mean(np.square(misses), axis=1)))


def helpful_lam(v):
    design = Design(v.coef, v.rows, v.noise, v.rho)
    X, y = design.draw(40, v.seed)

    def error(lam):
        fits = [Ridge(lam).fit(a / a.std(0), b).coef_ / a.std(0) for a, b in zip(X, y, strict=True)]
        apart = np.array(fits) - v.coef
        return np.mean((apart @ design.covariance * apart).sum(1))

    return min((2, 4, 8), key=error)


def one_standard_error(seed):
    lams = np.unique([float(f"{lam:.2g}") for lam in np.geomspace(0.5, 200, 300)])
    cv = cross_validate(*table("prostate.csv"), "lasso", lams=lams, seed=seed)
    return lams[cv.best_1se]


def has_a_price(size):
    sizes = [
        np.sqrt(solve_plane((2, 1.6), "lp", p=0.5, lam=lam).coef).sum() for lam in (0, 2.1, 2.3)
    ]
    assert sizes[2] < 1.3 < 2.2 < sizes[1], "the answer jumps between these two prices"
    return sizes[1] < size < sizes[0]


def either(first):
    return (answer(1), answer(2)) if first else (answer(2), answer(1))


def plane(v, method):
    return solve_plane((v.b1, v.b2), method, t=v.t).coef


def best_rate(v):
    """For a quadratic, 2 over the sum of its least and greatest curvatures."""
    return round(1 / (2 * (1 + v.lam)), 2)


def fewest_measurements(v):
    """By scipy's linear programming."""
    return next(m for m in range(v.k, 100) if by_linprog(Sensing(v.k, m, v.seed))[1])


def corner(v):
    return (v.y / v.a1, 0) if abs(v.a1) > abs(v.a2) else (0, v.y / v.a2)


def dct_sizes(v):
    """Of the patch's cosines, the largest first."""
    patch = dictionary.PATCHES[dictionary.place(v)].reshape(8, 8)
    return np.sort(np.abs(dctn(patch, norm="ortho").ravel()[1:]))[::-1]


def best_three(v):
    best = min(combinations(range(9), 3), key=partial(dictionary.share_left, v.table.values))
    return "".join("abcdefghi"[column] for column in best)


def whitened_ols(v):
    """The first principal component's coefficient, once it has length 1."""
    return np.sqrt((1 + v.rho) / 2) * (v.b1 + v.b2)


# For each exercise, from its lesson's view and its frame: a right answer, and a wrong one.
ANSWERS = {
    "stop-in-time": lambda v, f: (
        setting(step=1 + validation_losses(v)[1:].argmin()),
        setting(step=3000),
    ),
    "dropout-lambda": lambda v, f: (answer(1 / (1 - v.q) - 1), answer(v.q)),
    "residual": lambda v, f: (
        answer(3.1 - v.intercept - 2.5 * v.slope),
        answer(3.6 - v.intercept - 2.5 * v.slope),
    ),
    "least-squares": lambda v, f: (
        setting(**dict(zip(("slope", "intercept"), np.polyfit(v.x, v.y, 1).round(1), strict=True))),
        [CHECK],
    ),
    "training-falls": lambda v, f: either(False),
    "best-degree": lambda v, f: (setting(degree=best_degree(v.y)), setting(degree=1)),
    "stretch": lambda v, f: (
        setting(rho=-(wanted(f) ** 2 - 1) / (wanted(f) ** 2 + 1) - 0.001),
        setting(rho=-(wanted(f) ** 2 - 1) / (wanted(f) ** 2 + 1) + 0.01),
    ),
    "more-rows": lambda v, f: (setting(rows=120), setting(rows=15)),
    "which-kept": lambda v, f: either(abs(v.b1) > abs(v.b2)),
    "hard-threshold": lambda v, f: (answer(v.z * (v.z**2 > v.lam)), answer(v.z / 2)),
    "ridge-touch": lambda v, f: (
        pressed(np.array([v.b1, v.b2]) / np.hypot(v.b1, v.b2)),
        pressed((1, 0)),
    ),
    "ridge-value": lambda v, f: (answer(v.z / (1 + v.lam)), answer(v.z)),
    "ridge-helps": lambda v, f: (setting(lam=helpful_lam(v)), setting(lam=0)),
    "garrote-zero": lambda v, f: (
        setting(lam=2 * v.b2**2 + 0.01),
        setting(lam=2 * v.b2**2 - 0.01),
    ),
    "garrote-sign": lambda v, f: either(True),
    "lasso-touch": lambda v, f: (pressed(plane(v, "lasso")), pressed(plane(v, "lasso") + 0.3)),
    "lasso-zero": lambda v, f: ([{"name": "ols", "point": [0, 2.4]}, CHECK], [CHECK]),
    "which-map": lambda v, f: [
        answer(1 + (["ridge", "subset", "lasso", "garrote"].index(v.methods[0]) + k) % 4)
        for k in (0, 1)
    ],
    "soft-threshold": lambda v, f: (answer(v.lam / 2), answer(v.lam)),
    "subgradient": lambda v, f: (setting(slope=np.sign(v.at)), setting(slope=1.1)),
    "budget-price": lambda v, f: (answer(v.b1 + v.b2 - v.t), answer((v.b1 + v.b2 - v.t) / 2)),
    "skipped-budget": lambda v, f: either(has_a_price(wanted(f))),
    "even-out": lambda v, f: (setting(p=2.5), setting(p=2)),
    "sparse-share": lambda v, f: (setting(p=0.3), setting(p=1.1)),
    "one-standard-error": lambda v, f: (setting(lam=one_standard_error(v.seed)), setting(lam=150)),
    "three-wishes": lambda v, f: [
        answer(1 + ({"lasso": 0, "subset": 1}.get(v.methods[0], 2) + k) % 3) for k in (0, 1)
    ],
    "mcp-spares": lambda v, f: (
        setting(gamma=np.floor(20 * v.z / v.lam + 1e-9) / 10),
        setting(gamma=round(2 * v.z / v.lam + (-0.2, 0.2)[f.view.seed % 2], 2)),
    ),
    "proximal-step": lambda v, f: (
        answer(-1 + 0.5 * (v.b1 + 1) - v.lam / 4),
        answer(-1 + 0.5 * (v.b1 + 1)),
    ),
    "ten-steps": lambda v, f: (setting(rate=best_rate(v)), setting(rate=0.03)),
    "upright-boundary": lambda v, f: (setting(lam=7), setting(lam=0.2)),
    "runs-away": lambda v, f: either(separable(v.x1, v.x2, v.y)),
    "least-l1": lambda v, f: (
        pressed(corner(v)),
        pressed(np.array([v.a1, v.a2]) * v.y / (v.a1**2 + v.a2**2)),
    ),
    "fewest-measurements": lambda v, f: (setting(m=fewest_measurements(v)), setting(m=90)),
    "clean-picture": lambda v, f: (setting(lam=round(3.2 * v.noise, 1)), setting(lam=0.5)),
    "opposite-corner": lambda v, f: (
        [{"name": "corner-0", "point": [1.25, -1.15]}, CHECK],
        [{"name": "corner-0", "point": [1.5, -0.6]}, CHECK],
    ),
    "three-steps": lambda v, f: (setting(lam=2), setting(lam=60)),
    "bic": lambda v, f: (setting(k={"prostate": 3, "diabetes": 5}[v.data]), setting(k=4)),
    "few-atoms": lambda v, f: (setting(lam=round(dct_sizes(v)[2:4].sum(), 2)), setting(lam=50)),
    "whitened-lasso": lambda v, f: (
        answer(whitened_ols(v) - v.lam / 2),
        answer(whitened_ols(v) - v.lam),
    ),
    "three-columns": lambda v, f: (setting(order=best_three(v)), setting(order="abcdefg")),
}


def faults(name, seeds):
    exercise, clues, views = COURSE[EXERCISES[name]], [], set()
    for seed in seeds:
        shown = Shown(f"{EXERCISES[name]}&seed={seed}")
        view = shown.page.lesson(shown.view)[1]
        right, wrong = ANSWERS[name](view, shown)
        for actions, expected in ((right, "right"), (wrong, "wrong")):
            after = shown.after(*actions, typed("hint", "on"))
            if not after.find(expected) or after.notes or "{" in text_of(after.tree):
                yield f"{shown.address}: {actions} should be {expected}"
        clues.append(set(_clues(shown, exercise, right)))
        views.add(view)
    # What matches the answer for one seed may be chance, but not what does so for all.
    for clue in sorted(set.intersection(*clues)):
        yield f"{name} is given away by {clue}"
    if len(views) < 4:
        yield f"{name} hardly changes with the seed"


def _clues(shown, exercise, right):
    """The dots and words of an unsolved exercise that match its answer."""
    traces = [(name, t) for name, figure in shown.figures.items() for t in figure["data"]]
    words = " ".join(
        [
            *(text_of(block) for block in shown.find("results")),
            *(block["attrs"]["aria-label"] for block in shown.canvases.values()),
            *(figure["layout"]["title"]["text"] for figure in shown.figures.values()),
            *(text for _, trace in traces for text in trace.get("text", ())),
        ]
    ).replace("−", "-")
    first = right[0]
    if isinstance(exercise, Pick):
        labels = [option.label.lower().removeprefix("the ") for option in exercise.options]
        named = [place for place, label in enumerate(labels, 1) if label in words.lower()]
        yield from ["its words"] * (named == [int(first["text"])])
        return
    if first.get("text", "").isalpha():
        # An answer in letters is no number, and no dot's place.
        return
    wanted = first.get("point") or [float(first["text"])]
    written = map(float, re.findall(r"-?\d+(?:\.\d+)?", words))
    if isinstance(exercise, Compute) and any(abs(each - wanted[0]) < 0.006 for each in written):
        yield "its words"
    for figure, trace in traces:
        if trace["mode"] == "markers" and len(trace["x"]) == 1:
            near = np.isclose(points_of(trace)[0], wanted, rtol=0.03, atol=0.05)
            if near.all() if len(wanted) == 2 else near.any():
                yield f"“{trace['name']}” in {figure}"
