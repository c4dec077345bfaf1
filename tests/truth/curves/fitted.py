"""Curves that come from fits to data, by SciPy, scikit-learn, or one public fit at a time."""

from itertools import combinations

import numpy as np
from scipy.optimize import linprog, minimize_scalar
from scipy.stats import norm
from sklearn.linear_model import Lasso, Ridge

from explorer import fit
from explorer.plotting.squares import from_floor
from explorer.ui.kit.jobs import compute_now
from explorer.ui.pages.choose.folds import FoldsView
from explorer.ui.pages.choose.subsets import SubsetsView
from explorer.ui.pages.overfit.view import OverfitView
from explorer.ui.pages.recovery.signal import SignalView
from explorer.ui.pages.shared.examples import example_arrays
from explorer.ui.pages.squares.line import LineView
from explorer.ui.pages.why.clouds import CloudsView
from explorer.ui.pages.why.instability import InstabilityView
from explorer.ui.pages.why.tradeoff import TradeoffView
from explorer.ui.pages.why.tuned import KeptView, RankingView, tuned_fits
from explorer.ui.pages.why.twins import TwinsView
from explorer.ui.pages.why.wide import WideView
from tests.truth.claims import choose, overfit, squares, why
from tests.truth.claims.shared import METHODS, close, spec_of


def line_rss(view):
    x, y = np.array(view.x), np.array(view.y)
    return lambda b: ((y - b[:, :1] - b[:, 1:] * x) ** 2).sum(axis=1)


def rss_contours(s, c):
    """A contour is cut off where it leaves the axes, far beyond them."""
    seen = [
        [point for point in piece if (point == c.in_sight).all(axis=1).any()] for piece in c.pieces
    ]
    levels = [line_rss(s.view)(np.array(piece)) for piece in seen if piece]
    if c.name == "ellipse":
        levels = [np.append(each, line_rss(s.view)(s.view.coef[None])) for each in levels]
    return all(np.ptp(each) <= 1e-5 * each.max() + 1e-9 for each in levels)


def contour_on_the_bowl(s, c):
    """The first is the shadow on the floor. The second is the same curve, lifted to the dot."""
    lift = c.index * (c.dot("chosen") - c.dot("shadow"))
    window = s.view.window
    lines = np.array([s.view.coef, *(from_floor(point - lift, window) for point in c.some())])
    levels = line_rss(s.view)(lines)
    return not np.ptp(s.view.x) > 1e-9 or np.ptp(levels) <= 1e-5 * levels.max() + 1e-9


def bowl(s, c):
    """Along each of its ribs, the page height above a straight line grows as a square."""
    ribs = [
        piece for piece in c.pieces if len(piece) == 9 and np.allclose(np.diff(piece[:, 0], 2), 0)
    ]
    return all(np.allclose(np.diff(rib[:, 1], 3), 0) for rib in ribs)


def residuals(s, c):
    view, x, y = s.view, np.array(s.view.x), np.array(s.view.y)
    rounding = 1e-12 * (1 + abs(view.intercept) + np.abs(y).max())
    on_the_line = np.allclose(c.points[1::2, 1], view.intercept + view.slope * x, atol=rounding)
    return close(c.points[::2], np.column_stack([x, y])) and on_the_line


def polynomial(view, y, degree, lam):
    """Its heights at any x, from one public fit on the powers."""
    x, powers = np.linspace(-1, 1, len(y)), np.arange(1, degree + 1)
    found = fit(
        x[:, None] ** powers, y, **spec_of(view), **({} if view.method == "ols" else {"lam": lam})
    )
    return lambda x: found.intercept + x[:, None] ** powers @ found.coef


def is_unique(view):
    """At p = ∞, fits with more powers than the points can settle tie exactly."""
    ties = view.penalty.norm == np.inf and (view.by_degree or view.degree >= len(view.y))
    return (view.penalty.convex or view.penalty.is_cardinality) and not ties


def fitted_curve(s, c):
    view = s.view
    if not is_unique(view):
        return not np.isnan(overfit.curve(s, np.zeros(1))).any()
    heights = polynomial(view, np.array(view.y), view.degree, view.lam)(c.points[:, 0])
    return np.allclose(c.points[:, 1], heights, 1e-3, 1e-4)


def earlier_curves(s, c):
    """Each is a polynomial of this degree."""
    return all(
        np.allclose(np.polynomial.Chebyshev.fit(*p.T, s.view.degree)(p[:, 0]), p[:, 1], 1e-5, 1e-6)
        for p in c.pieces
    )


def polynomial_errors(s, c):
    """Where a search is not proved global, a path and a single fit may differ."""
    view, y = s.view, np.array(s.view.y)
    x, now = np.linspace(-1, 1, len(y)), c.dot(c.name, 1)[0]

    def error(place):
        heights = polynomial(
            view, y, *((int(place), view.lam) if view.by_degree else (view.degree, place))
        )
        if c.name == "training error":
            return np.sqrt(np.mean((heights(x) - y) ** 2))
        return np.hypot(overfit.distance(heights(np.linspace(-1, 1, 4001))), overfit.NOISE)

    points = c.some(2, c.points[c.points[:, 0] != now])
    return not is_unique(view) or all(
        np.isclose(height, error(at), 2e-3, 1e-4) for at, height in points
    )


def error_part(s, c):
    view = s.view
    ((strength, height),) = c.some(1)
    given = {"t": len(view.coef) - strength} if c.figure == "subset" else {"lam": strength}
    data = zip(*view.design.draw(view.sets, view.seed, view.x == "fixed"), strict=True)
    coefs = np.array([fit(X, y, c.figure, **given).coef for X, y in data])
    apart = (coefs - view.coef) @ np.linalg.cholesky(view.design.covariance)
    parts = {"bias2": (apart.mean(0) ** 2).sum(), "variance": apart.var(0).sum()}
    return np.isclose(height, parts.get(c.name, sum(parts.values())), 1e-3, 1e-9)


def tuned(view, method):
    """The page's own fits, which the tests of the study hold to scikit-learn's."""
    return np.vstack([compute_now(tuned_fits, each, method) for each in view.simulation.chunks()])


def quantiles(*shares):
    def check(s, c):
        apart = (tuned(s.view, c.method) - s.view.coef) @ np.linalg.cholesky(
            s.view.design.covariance
        )
        errors, ends = (apart**2).sum(axis=1), (c.points[:, 0].min(), c.points[:, 0].max())
        return close(np.quantile(errors, [*shares, 0.5]), [*ends, c.dot("median", c.index)[0]])

    return check


def kept_bars(s, c):
    return close(
        [np.ptp(bar[:, 1]) / 0.8 for bar in c.pieces], (tuned(s.view, c.method) != 0).mean(0)
    )


def influenced(view, method, height):
    """By scikit-learn, or by the better of the two fits on one feature."""
    data = view.influence()
    X, y = data.X, np.where(np.arange(len(data.y)) == data.row, height, data.y)
    if method == "subset":
        best = np.abs(np.corrcoef(X.T, y)[2, :2]).argmax()
        return np.eye(2)[best] * np.polyfit(X[:, best], y, 1)[0]
    lam = max(view.lam, 1e-9)
    model = (
        Ridge(lam) if method == "ridge" else Lasso(lam / (2 * len(y)), tol=1e-12, max_iter=10**5)
    )
    return model.fit(X / X.std(axis=0), y).coef_ / X.std(axis=0)


def influence(s, c):
    """But for the two ends of a jump, where the features tie."""
    points, index = np.vstack([piece[1:-1] for piece in c.pieces]), int(c.figure[-1])
    return all(
        np.isclose(influenced(s.view, c.method, y)[index], b, 0, 1e-5) for y, b in c.some(3, points)
    )


def fitted_line(s, c):
    x, y = np.vstack([s.points("data", "others"), c.dot("moved")]).T
    slope = influenced(s.view, c.method, s.view.y)[0]
    return np.allclose(c.points[:, 1], y.mean() + slope * (c.points[:, 0] - x.mean()), 0, 1e-4)


def twins_path(s, c):
    """By the optimality conditions at every point. The first stands for λ = 0."""
    view, share = s.view, 1 if c.figure == "lasso" else s.view.l1_ratio
    coefs = np.column_stack([s.points(c.figure, c.name, index)[:, 1] for index in (0, 1)])
    lams = np.append(0, c.points[1:, 0])[:, None]
    pull = (
        2 * ((view.b1, view.b2) - coefs) @ [[1, view.rho], [view.rho, 1]]
        - 2 * lams * (1 - share) * coefs
    )
    held = np.where(
        coefs, lams * share * np.sign(coefs), np.clip(pull, -lams * share, lams * share)
    )
    return np.allclose(pull, held, atol=1e-7)


def wide_curve(s, c):
    view, ((features, error),) = s.view, c.some(1, c.in_sight)
    if c.method == "ols":
        return all(close(why.expected_ols_error(view, p), error) for p, error in c.in_sight)
    if c.method == "ridge":
        return close(error, why.ridge_error(view, int(features)), 0.08)
    return close(error, why.lasso_error(view, int(features)), 0.01)


def held_out_predictions(view, lam):
    """For each fold, the actual and the predicted y."""
    X, y, _ = example_arrays("prostate")
    X = np.hstack([X, np.random.default_rng(0).standard_normal((view.useless, len(y))).T])
    for held in view.fits.folds:
        kept = np.delete(np.arange(len(y)), held)
        Z = X / X[kept].std(axis=0)
        model = Lasso(lam / (2 * len(y)), tol=1e-10, max_iter=10**5).fit(Z[kept], y[kept])
        yield y[held], model.predict(Z[held])


def fold_errors(s, c):
    """The earlier folds' curves, this fold's, or the mean of them all."""
    ((lam, _),) = c.some(1)
    errors = [np.mean((a - b) ** 2) for a, b in held_out_predictions(s.view, lam)][: s.view.fold]
    wanted = {"earlier folds": errors[:-1], "fold error": errors[-1:], "mean": [np.mean(errors)]}
    return close(c.points[c.points[:, 0] == lam, 1], wanted[c.name], 1e-5)


def one_standard_error(s, c):
    errors = [np.mean((a - b) ** 2) for a, b in held_out_predictions(s.view, c.dot("minimum")[0])]
    return c.is_graph_of(lambda _: np.mean(errors) + np.std(errors, ddof=1) / np.sqrt(10), 1e-5)


def held_out_residuals(s, c):
    actual, predicted = [*held_out_predictions(s.view, s.view.lam)][s.view.fold - 1]
    return np.allclose(c.points[:, 1], np.column_stack([predicted, actual]).ravel(), 0, 1e-5)


def validation_checks(s):
    """For the data page's lasso on the prostate data as it opens, at any seed and strength."""
    usual = s.page.open("data=prostate&tab=validation")[0]
    if any(
        getattr(s.view, name) != getattr(usual, name)
        for name in usual.kinds().keys() - {"seed", "lam", "rule"}
        if s.view.applies(name) or usual.applies(name)
    ):
        return {}

    def errors(lam):
        folds = FoldsView(seed=s.view.seed, useless=0)
        each = [np.mean((a - b) ** 2) for a, b in held_out_predictions(folds, lam)]
        return np.mean(each), np.std(each, ddof=1) / np.sqrt(len(each))

    def least(c):
        """The curve's last point is OLS, which has no place of its own on a log scale."""
        lam, error = c.dot("minimum")
        return 1e-9 if error == s.points("validation", "mean")[-1, 1] else lam

    def bars(s, c):
        return all(
            close(bar[:, 1], np.dot([[1, -1], [1, 1]], errors(bar[0, 0])), 1e-5)
            for bar in c.pieces[:-1:4]
        )

    return {
        "validation/mean": lambda s, c: all(
            close(errors(lam)[0], mean, 1e-5) for lam, mean in c.some(3, c.points[:-1])
        ),
        "validation/bars": bars,
        "validation/limit": lambda s, c: c.is_graph_of(lambda _: sum(errors(least(c))), 1e-5),
    }


def best_subsets(s, c):
    features = range(len(c.points) - 1)
    return all(
        close(min(choose.rss(s, each) for each in combinations(features, int(k))), rss)
        for k, rss in c.some(2)
    )


def stepwise(s, c):
    chosen, left = [], {*range(len(c.points) - 1)}
    while left:
        chosen.append(min(left, key=lambda column: choose.rss(s, [*chosen, column])))
        left.remove(chosen[-1])
    return close(c.points[:, 1], [choose.rss(s, chosen[:k]) for k in range(len(c.points))])


def stems(c):
    signal = np.zeros(100)
    signal[c.points[1::2, 0].astype(int) - 1] = c.points[1::2, 1]
    return signal


def least_l1(s, c):
    A, truth = s.view.trial.matrix, s.view.trial.truth
    found = linprog(np.ones(200), A_eq=np.hstack([A, -A]), b_eq=A @ truth)
    return np.allclose(A @ stems(c), A @ truth) and close(np.abs(stems(c)).sum(), found.fun)


def least_l2(s, c):
    A = s.view.trial.matrix
    return np.allclose(stems(c), np.linalg.pinv(A) @ A @ s.view.trial.truth, atol=1e-8)


def transition(s, c):
    """The statistical dimension of the L1 norm's descent cone."""

    def dimension(k):
        def bound(tau):
            tail = (1 + tau**2) * norm.cdf(-tau) - tau * norm.pdf(tau)
            return k * (1 + tau**2) + 2 * (100 - k) * tail

        return minimize_scalar(bound, bounds=(0, 8)).fun

    return all(abs(dimension(k) - m) < 0.05 for k, m in c.some(3))


CURVES = {
    LineView: {
        "line": lambda s, c: c.is_graph_of(lambda x: s.view.intercept + s.view.slope * x),
        "ols line": lambda s, c: not np.isnan(squares.least(s)),
        "residuals": residuals,
        "ellipse": rss_contours,
        "outer ellipses": rss_contours,
        "bowl/ellipse": contour_on_the_bowl,
        "bowl": bowl,
    },
    OverfitView: {
        "truth": lambda s, c: c.is_graph_of(lambda x: np.sin(np.pi * x)),
        "fit": fitted_curve,
        "earlier": earlier_curves,
        "bars": lambda s, c: close([bar[2, 1] for bar in c.pieces], s.coef[s.coef != 0]),
        "training error": polynomial_errors,
        "test error": polynomial_errors,
    },
    CloudsView: {"truth": lambda s, c: (c.points[2, 0], c.points[0, 1]) == s.view.coef[:2]},
    TradeoffView: dict.fromkeys(("bias2", "variance", "total"), error_part)
    | {"ols": lambda s, c: not np.isnan(why.ols_level(s))},
    RankingView: {"range": quantiles(0.1, 0.9), "half": quantiles(0.25, 0.75)},
    KeptView: dict.fromkeys(METHODS, kept_bars)
    | {
        "real": lambda s, c: [box[0, 0] - 0.5 for box in c.pieces] == [*np.flatnonzero(s.view.coef)]
    },
    InstabilityView: dict.fromkeys(("Ridge", "Lasso", "Subset"), influence) | {"fit": fitted_line},
    TwinsView: {"path": twins_path, "net path": twins_path},
    WideView: {"curve": wide_curve, "wide": lambda s, c: c.points[:, 0].min() == s.view.rows},
    FoldsView: dict.fromkeys(("earlier folds", "fold error", "mean"), fold_errors)
    | {"limit": one_standard_error, "residuals": held_out_residuals},
    SubsetsView: {
        "best rss": best_subsets,
        "stepwise": stepwise,
        "criterion": lambda s, c: not np.isnan(choose.lowest(s, c.figure)),
    },
    SignalView: {"answer stems": least_l1, "least l2 stems": least_l2, "transition": transition},
}
