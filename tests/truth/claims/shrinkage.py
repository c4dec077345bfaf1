from itertools import pairwise

import numpy as np

from explorer import solve_plane
from explorer.plotting.theme import LIGHT
from explorer.solver.penalties import methods
from explorer.ui.pages.shared.examples import example_arrays
from tests import oracle
from tests.truth.claims.shared import (
    METHODS,
    close,
    cost,
    heights,
    index_of,
    is_least,
    listed,
    spec_of,
)
from tests.truth.shown import text_of


def mapped(s, label):
    """The coefficient that a method's dot marks, if it is the least objective's."""
    view = s.view
    method = METHODS.get(label.partition(",")[0], "lp")
    place, maps = view.methods.index(method), view.plot == "maps"
    if view.layout == "apart":
        dot = s.at(f"{'map' if maps else 'penalty'}-{place}", "value")
    else:
        dot = s.at(view.plot, "value", place)
    coef, lam = dot[int(maps)], view.probed(method, LIGHT).lam
    right = is_least(coef, view.z, lam, spec_of(view, method)) and (not maps or dot[0] == view.z)
    return coef if right and (view.match != "lam" or lam == view.lam) else np.nan


def each_method(value):
    return lambda s, a: all(value(s, a) == mapped(s, name) for name in listed(a.methods))


def table(s, a):
    return all(
        lam == s.view.probed(method, LIGHT).lam
        and coef == mapped(s, name)
        and shift == mapped(s, name) - s.view.z
        for (name, lam, coef, shift), method in zip(a.rows, s.view.methods, strict=True)
    )


def factors(s):
    """The bars, if they are the eigenvalues of ridge's own smoother."""
    view, drawn = s.view, heights(s, "factors", "bars")
    gram = np.array([[1, view.rho], [view.rho, 1]])
    if view.data != "plane":
        X = example_arrays(view.data)[0]
        gram = (Z := (X - X.mean(0)) / X.std(0)).T @ Z
    smoother = np.linalg.solve(gram + view.lam * np.eye(len(gram)), gram)
    if view.data == "plane":
        marked = close(s.at("plane", "answer"), smoother @ s.at("plane", "ols"))
    else:
        marked = close(s.at("freedom", "answer")[1], smoother.trace())
    return drawn if marked and close(drawn, np.linalg.eigvalsh(smoother)[::-1]) else np.nan * drawn


def turned(s):
    """Where each method's answer has the other sign than OLS."""
    return {name: s.at(name, "answer") * s.at(name, "ols") < 0 for name in s.figures}


def on_the_frontier(s, a):
    view, coef = s.view, s.at("plane", "answer")
    ols, spec = s.at("plane", "ols"), spec_of(view)
    size = oracle.penalty(coef, ols, **spec)
    budgeted = solve_plane(
        ols, **spec, rho=view.rho, t=oracle.size(coef, ols, **spec) * (1 + 1e-12)
    )
    losses = [oracle.loss(each, ols, view.rho) for each in (coef, budgeted.coef)]
    drawn = close(s.at("frontier", "answer"), (size, losses[0])) and close(*losses)
    return a.lam == view.lam and a.size == size and drawn


def rests(s, a):
    """Whether the line has the slope −λ, and no part of the curve is under it."""
    (x0, y0), (x1, y1) = s.points("frontier", "price line")
    size, loss = s.points("frontier", "dents").T
    under = loss < y0 - s.view.lam * (size - x0) - 1e-6
    return close((y1 - y0) / (x1 - x0), -s.view.lam) and not under.any()


def stretches(s):
    """The ranges of P over which the curve is drawn solid."""
    sizes = s.points("frontier", "frontier")[:, 0]
    pieces = np.split(sizes, np.flatnonzero(np.isnan(sizes)))
    return sorted((np.nanmin(piece), np.nanmax(piece)) for piece in pieces)


def dents(s):
    """The gaps in the solid curve that hold a budget, which for a count is a whole number."""
    gaps = [(below[1], above[0]) for below, above in pairwise(stretches(s))]
    return [
        (low, high) for low, high in gaps if not s.view.penalty.is_cardinality or high - low > 1
    ]


def is_a_dent(s, a):
    """To a pixel or two, which is how closely the curve is drawn."""
    slack = 0.01 * s.ranges["frontier"][0][1]
    a.low.compared = a.high.compared = True
    return any(np.allclose((a.low.value, a.high.value), each, 0, slack) for each in dents(s))


def peaks(s):
    """Where both products peak, if they do so at the marked answer."""
    view, coef = s.view, s.at("prior", "value")[0]
    highest = max(np.nanmax(s.points(name, "product")[:, 1]) for name in ("prior", "wall"))
    right = is_least(coef, view.z, view.lam, spec_of(view)) and s.at("wall", "value")[0] == coef
    return coef if right and highest <= 1 + 1e-9 else np.nan


def prior_is(s, shape):
    b, weight = s.points("prior", "prior").T
    return close(weight, np.exp(-s.view.lam * shape(b) / 2))


def function_of(s, label):
    """A method's λ, and its shrinkage function for z > 0, by brute force."""
    method = METHODS.get(label, "lp")
    lam, spec = s.view.probed(method, LIGHT).lam, spec_of(s.view, method)

    def function(z):
        b = z * np.concatenate([np.linspace(0, 1, 20_001), np.geomspace(1e-300, 1, 1000)])
        return b[((b - z) ** 2 + cost(b[:, None], [z], lam, spec)).argmin()]

    return lam, function


def each_function(test):
    return lambda s, a: all(test(function_of(s, name)[1]) for name in listed(a.methods))


def never_zero(function):
    """Close to p = 1, a small value's coefficient is too small for a float."""
    return 0 < function(12) < 12


def only_function(s, formula):
    lam, function = function_of(s, methods()[s.view.methods[0]].label)
    return all(abs(function(z) - formula(z, lam)) < 1e-3 for z in (0.011, 0.77, 2.21, 9))


CLAIMS = {
    "at_zero": lambda s, a: s.view.z == 0,
    "ols_value": lambda s, a: a.z == s.view.z,
    "keeps_all": each_method(lambda s, a: s.view.z),
    "gives_zero": each_method(lambda s, a: 0),
    "gives": each_method(lambda s, a: a.coef),
    "maps_to": lambda s, a: a.z == s.view.z and a.coef == mapped(s, a.method),
    "value_label": lambda s, a: a.coef == s.at(a.figure, "value")[1],
    "gamma_label": lambda s, a: a.gamma == spec_of(s.view, METHODS[a.method])["gamma"],
    "meets_diagonal": lambda s, a: (
        a.z
        == spec_of(s.view, METHODS[a.method])["gamma"]
        * s.view.probed(METHODS[a.method], LIGHT).lam
        / 2
    ),
    "closer_lam": lambda s, a: (
        a.lam == (closer := s.after({"name": "lam", "text": str(a.lam)})).view.lam
        and "only at" not in text_of(closer.tree)
    ),
    "values": table,
    "no_shrinkage": lambda s, a: close(factors(s), 1),
    "freedom": lambda s, a: a.freedom == factors(s).sum() and a.features == len(factors(s)),
    "direction_label": lambda s, a: a.number == 1 or a.number == 2,
    "garrote_sign": lambda s, a: not turned(s)["garrote"].any(),
    "no_sign_change": lambda s, a: not np.any(list(turned(s).values())),
    "same_answer": on_the_frontier,
    "price_line": rests,
    "no_gaps": lambda s, a: not dents(s),
    "skipped_count": lambda s, a: a.size == 1 and dents(s) == [(0, 2)],
    "skipped_range": is_a_dent,
    "flat_prior": lambda s, a: s.view.lam == 0 and peaks(s) == s.view.z,
    "laplace_prior": lambda s, a: prior_is(s, np.abs),
    "normal_prior": lambda s, a: prior_is(s, np.square),
    "data_prior": lambda s, a: s.view.method in ("garrote", "adaptive"),
    "spike_prior": lambda s, a: prior_is(s, lambda b: b != 0),
    "no_penalty": lambda s, a: all(
        mapped(s, methods()[m].label) == s.view.z for m in s.view.methods
    ),
    "sharp": each_function(lambda f: f(1e-7) == 0),
    "zeroes_small": each_function(lambda f: f(1e-7) == 0),
    "smooth": each_function(never_zero),
    "smooth_there": each_function(never_zero),
    "only_shrinks": each_function(never_zero),
    "spares_large": each_function(lambda f: f(2000) > 2000 - 0.5),
    "all_spare_large": lambda s, a: all(
        function_of(s, methods()[name].label)[1](2000) > 2000 - 0.5 for name in s.view.methods
    ),
    "hard": lambda s, a: only_function(s, lambda z, lam: z * (z**2 > lam)),
    "soft": lambda s, a: only_function(s, lambda z, lam: max(z - lam / 2, 0)),
    "proportional": lambda s, a: only_function(s, lambda z, lam: z / (1 + lam)),
    "equal_factors": lambda s, a: close(np.ptp(factors(s)), 0),
    "weakest_shrinks_most": lambda s, a: (np.diff(factors(s)) < 0).all(),
    "factors": lambda s, a: a.first == factors(s).max() and a.last == factors(s).min(),
    "ols_point": lambda s, a: a.point == s.at("garrote", "ols"),
    "turns_sign": lambda s, a: (
        {METHODS[m] for m in listed(a.methods)}
        == {m for m, signs in turned(s).items() if signs[index_of(a.coef)]}
    ),
    "has_gaps": lambda s, a: bool(dents(s)),
    "gaps": lambda s, a: len(listed(a.budgets)) == len(dents(s)),
    "peak": lambda s, a: (
        a.coef == peaks(s)
        and a.t == oracle.size(np.array([peaks(s)]), [s.view.z], **spec_of(s.view))
    ),
    **dict.fromkeys(("prior_and_wall", "like_a_prior"), lambda s, a: not np.isnan(peaks(s))),
    "count_allows_all": lambda s, a: prior_is(s, lambda b: b != 0) and peaks(s) == s.view.z,
}
