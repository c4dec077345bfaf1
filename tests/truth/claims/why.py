import numpy as np
from sklearn.linear_model import lars_path

from explorer import fit, fit_path, solve_plane
from explorer.solver.studies.wide import samples
from tests.truth.claims.shared import METHODS, close, general, heights, index_of, listed


def parts(s, method):
    """Bias², variance and error, from one fit for each data set, if the dots are those fits."""
    view, memory = s.view, vars(s).setdefault("_parts", {})
    if method not in memory:
        strength = {} if method == "ols" else {"lam": view.lam}
        data = view.design.draw(view.sets, view.seed, view.x == "fixed")
        coefs = np.array([fit(X, y, method, **strength).coef for X, y in zip(*data, strict=True)])
        root = np.linalg.cholesky(view.design.covariance)
        apart = (coefs - view.coef) @ root
        found = np.array([(apart.mean(0) ** 2).sum(), apart.var(0).sum(), (apart**2).sum(1).mean()])
        found[found < 1e-20] = 0
        drawn = s.points(f"cloud-{int(method != 'ols')}", "estimates")
        memory[method] = found if np.allclose(drawn, coefs[:, :2], 1e-4, 1e-5) else np.nan * found
    return memory[method]


def change(s):
    return parts(s, s.view.method)[2] / parts(s, "ols")[2]


def titled(s, a):
    spread = np.sqrt(s.points(a.figure, "estimates").var(axis=0).sum())
    return a.spread == float(f"{spread:.2g}") and a.error.rounds(parts(s, METHODS[a.method])[2], 2)


def ols_level(s):
    """OLS's mean error, if every figure draws it."""
    view = s.view
    data = view.design.draw(view.sets, view.seed, view.x == "fixed")
    apart = np.array([fit(X, y, "ols").coef for X, y in zip(*data, strict=True)]) - view.coef
    error = np.vecdot(apart @ view.design.covariance, apart).mean()
    return error if all(close(s.points(n, "ols")[:, 1], error) for n in s.figures) else np.nan


def rising(s):
    def rises(name):
        x, variance = s.points(name, "variance").T
        variance = variance[np.argsort(x)]
        return any((variance[k:] > 1.02 * variance[k]).any() for k in range(len(x)))

    return [name for name in s.figures if rises(name)]


def medians(s):
    """By the method that each row's label names."""
    names = [trace["text"][0].arguments["method"] for trace in s.traces("ranking", "label")]
    return {name: s.at("ranking", "median", row)[0] for row, name in enumerate(names)}


def ranked(s, a):
    shown = {n: round(m) if 1e3 <= m < 1e7 else float(f"{m:.3g}") for n, m in medians(s).items()}
    ahead = sum(value < shown[a.method] for value in shown.values())
    return a.error == medians(s)[a.method] and a.place == ahead + 1


def kept(s, label):
    return heights(s, "kept", label) / 0.8


def is_drawn(s, label):
    names = {*s.figures, *(t["name"] for f in s.figures.values() for t in f["data"])}
    in_rank = "ranking" in s.figures and label in medians(s)
    return in_rank or bool({label, METHODS[label], "cloud-1"} & names)


def subset_keeps(s):
    """Which feature, if the dots are the better of the two fits on one feature."""
    data = s.view.influence()
    y = np.where(np.arange(len(data.y)) == data.row, s.at("data", "moved")[1], data.y)
    best = np.abs(np.corrcoef(data.X.T, y)[2, :2]).argmax()
    coef = np.eye(2)[best] * np.polyfit(data.X[:, best], y, 1)[0]
    return best if close([s.at(f"coef-{j}", "value", 2)[1] for j in (0, 1)], coef) else np.nan


def gaps(s, name):
    return np.flatnonzero(np.isnan(s.points("coef-0", name)[:, 0]))


def leap(s, a):
    curves = np.column_stack([s.points("coef-0", "Subset"), s.points("coef-1", "Subset")[:, 1]])
    sides = [(curves[gap - 1], curves[gap + 1]) for gap in gaps(s, "Subset")]
    return any(
        a.y.rounds(before[0], 2) and a.jump.rounds(np.abs(after - before)[1:].max(), 2)
        for before, after in sides
    )


def twins(s, label):
    view, method = s.view, METHODS[label]
    shape = {"l1_ratio": view.l1_ratio} if method == "elastic_net" else {}
    coef = solve_plane((view.b1, view.b2), method, rho=view.rho, lam=view.lam, **shape).coef
    drawn = np.array([s.at(method, "value", j)[1] for j in (0, 1)])
    return drawn if close(drawn, coef) else np.nan * drawn


def has_shape(s, a):
    return a.features == len(s.view.coef)


def empty_error(s):
    return s.view.coef @ s.view.design.covariance @ s.view.coef


def searched(s, method):
    """The least mean error over λ from 10⁻⁹ to 10¹², in steps of 0.5% round the best of those.

    The page's own best λ is tried too, since a narrow dip may lie between the steps.
    """
    view, memory = s.view, vars(s).setdefault("_searched", {})
    data = list(zip(*view.design.draw(view.sets, view.seed, view.x == "fixed"), strict=True))

    def errors(**strengths):
        apart = np.array([fit_path(X, y, method, **strengths).coefs for X, y in data]) - view.coef
        return np.vecdot(apart @ view.design.covariance, apart).mean(axis=0)

    if method == "subset":
        return errors(ts=np.arange(min(len(view.coef), view.rows - 1) + 1)).min()
    if method not in memory:
        lams = np.geomspace(1e12, 1e-9, 190)
        coarse = errors(lams=lams)
        near = np.append(
            lams[coarse.argmin()] * np.geomspace(1.3, 1 / 1.3, 106), s.at(method, "best")[0]
        )
        fine = errors(lams=np.sort(near)[::-1])
        memory[method] = min(coarse.min(), fine.min(), empty_error(s))
    return memory[method]


def lowest(s, a):
    """Whether the error is where the dot is, and a wider, finer search finds none clearly less."""
    name = METHODS[a.method]
    marked = min(s.at(name, "best")[1], empty_error(s))
    slack = 0.03 if name in ("scad", "mcp") else 0.002
    return a.error.rounds(marked, 2) and close(marked, searched(s, name), slack)


def least_of_all(s):
    return min(searched(s, name) for name in s.figures)


def leads(s, a):
    written = {
        name: float(f"{value:.3g}") if not 1e3 <= value < 1e7 else round(value)
        for name, value in medians(s).items()
    }
    return [name for name in written if written[name] == min(written.values())] == listed(a.methods)


def real(s):
    return np.array(s.view.coef) != 0


def first_set(s):
    (X,), (y,) = s.view.design.draw(1, s.view.seed)
    return X, y


def ols_curve(s):
    return s.points("wide", "curve", 2)[:, 1]


def peaks(s):
    errors, rows = ols_curve(s), s.view.rows
    return errors[rows - 1] == errors.max() > s.ranges["wide"][1][1] > errors[rows:].min()


def expected_ols_error(view, p):
    n, missed = view.rows, max(5 - p, 0)
    if abs(n - p) <= 1:
        return np.inf
    variance = view.noise**2 + missed
    return (
        missed + variance * p / (n - p - 1)
        if p < n
        else 5 * (1 - n / p) + variance * n / (p - n - 1)
    )


def ridge_error(view, p):
    """From the bias and the variance on fresh designs, at the best of many λ."""
    missed, sets = max(5 - p, 0), 100 + 40_000 // (p * view.rows)
    X = np.random.default_rng(1).standard_normal((sets, view.rows, p))
    d = np.pad(np.linalg.svd(X, compute_uv=False) ** 2, ((0, 0), (0, max(p - view.rows, 0))))
    lams = np.geomspace(1e-4, 1e4, 200)[:, None, None]
    errors = ((5 - missed) / p * lams**2 + (view.noise**2 + missed) * d) / (d + lams) ** 2
    return missed + errors.sum(axis=2).mean(axis=1).min()


def wide_ridge(s, a):
    features, error = s.at("wide", "value")
    right = features == s.view.features and close(error, ridge_error(s.view, s.view.features), 0.08)
    return right and a.error.rounds(error, 2)


def lasso_error(view, p):
    """Along scikit-learn's whole path for each of the page's samples, at the best of 400 λ."""
    lams, errors = np.geomspace(1e-6, 10, 400), []
    for X, y in zip(*samples(view.rows, view.noise, view.seed), strict=True):
        knots, _, path = lars_path(X[:, :p], y, method="lasso")
        coefs = np.array([np.interp(lams, knots[::-1], each[::-1]) for each in path]).T
        errors.append(((coefs - (np.arange(p) < 5)) ** 2).sum(axis=1) + max(5 - p, 0))
    return np.mean(errors, axis=0).min()


def wide_lasso(s, a):
    p = int(a.count.value)
    drawn = dict(s.points("wide", "simulated").tolist())[p]
    return a.count == p and a.error.rounds(drawn, 2) and close(drawn, lasso_error(s.view, p), 0.01)


CLAIMS = {
    "cloud_title": titled,
    "no_change": lambda s, a: close(change(s), 1),
    "error_above": lambda s, a: a.share == change(s) - 1,
    "error_below": lambda s, a: a.share == 1 - change(s),
    "error_times": lambda s, a: a.times == change(s),
    "correlation_scatters": general,
    "ols_label": lambda s, a: a.error == s.points(a.figure, "ols")[0, 1],
    "best_error": lowest,
    "best_title": lowest,
    "variance_falls": lambda s, a: not rising(s),
    "variance_rises": lambda s, a: [METHODS[m] for m in listed(a.methods)] == rising(s),
    "place": ranked,
    "ols_median": lambda s, a: a.error == medians(s)["OLS"],
    "left_out": lambda s, a: not any(is_drawn(s, m) for m in listed(a.methods)),
    "no_weights": lambda s, a: (
        has_shape(s, a)
        and (a.rows == s.view.rows or a.rows == s.view.rows - -(-s.view.rows // 5))
        and a.rows.value <= len(s.view.coef)
    ),
    "search_too_large": lambda s, a: (
        has_shape(s, a)
        and a.rows == s.view.rows
        and any(a.most == limit < len(s.view.coef) for limit in (10, 12, 16))
    ),
    "few_rows": lambda s, a: s.view.rows <= len(s.view.coef),
    "many_exact_fits": lambda s, a: s.view.rows <= len(s.view.coef),
    "subset_keeps": lambda s, a: index_of(a.coef) == subset_keeps(s),
    "no_jump": lambda s, a: not len(gaps(s, "Subset")),
    "jump": leap,
    "twins_label": lambda s, a: a.point == twins(s, a.method),
    "drops_both": lambda s, a: (twins(s, a.method) == 0).all(),
    "lam_label": lambda s, a: a.lam == s.view.lam,
    "double_descent": lambda s, a: ols_curve(s)[4] < ols_curve(s)[0] and peaks(s),
    "peak": lambda s, a: peaks(s),
    "no_peak": lambda s, a: all(s.points("wide", "curve", k)[:, 1].max() < 5.01 for k in (0, 1)),
    "wide_error": lambda s, a: a.error == expected_ols_error(s.view, s.view.features),
    "wide_ridge": wide_ridge,
    "wide_lasso": wide_lasso,
    "ols_scatters": lambda s, a: parts(s, "ols")[1] > 0,
    "ols_error": lambda s, a: a.ols == parts(s, "ols")[2],
    "more_variance": lambda s, a: parts(s, s.view.method)[1] >= parts(s, "ols")[1],
    "good_trade": lambda s, a: parts(s, s.view.method)[1] < parts(s, "ols")[1] and change(s) < 1,
    "bad_trade": lambda s, a: parts(s, s.view.method)[1] < parts(s, "ols")[1] and change(s) > 1,
    "variance": lambda s, a: (
        (a.before, a.after) == (parts(s, "ols")[1], parts(s, s.view.method)[1])
    ),
    "bias": lambda s, a: a.bias == parts(s, s.view.method)[0],
    "ols_level": lambda s, a: a.ols.rounds(ols_level(s), 2),
    "best_errors": lambda s, a: len(listed(a.errors)) == len(s.figures),
    "empty_is_best": lambda s, a: least_of_all(s) >= 0.96 * empty_error(s),
    "ols_is_best": lambda s, a: least_of_all(s) >= 0.96 * ols_level(s),
    "best_between": lambda s, a: least_of_all(s) < min(empty_error(s), ols_level(s)),
    "winner": leads,
    "winner_varies": general,
    "least_median": lambda s, a: a.error == min(medians(s).values()),
    "never_zero": lambda s, a: all(
        fit(*first_set(s), method, lam=lam).coef.all()
        for method, lam in (("ols", None), ("ridge", 1e4))
    ),
    "keeps_all": lambda s, a: close(kept(s, "Lasso"), 1),
    "drops_some": lambda s, a: kept(s, "Lasso").min() < 1,
    "selects": lambda s, a: kept(s, "Lasso")[real(s)].mean() > kept(s, "Lasso")[~real(s)].mean(),
    "kept_count": lambda s, a: has_shape(s, a) and a.kept.rounds(kept(s, "Lasso").sum(), 2),
    "keeps_real": lambda s, a: a.share == kept(s, "Lasso")[real(s)].mean(),
    "keeps_useless": lambda s, a: a.share == kept(s, "Lasso")[~real(s)].mean(),
    "unstable": lambda s, a: (
        len(gaps(s, "Subset")) > 0 == len(gaps(s, "Ridge")) + len(gaps(s, "Lasso"))
    ),
    "shares": lambda s, a: (twins(s, "Lasso") == 0).sum() == 1 and twins(s, "Elastic net").all(),
    "keeps_both": lambda s, a: (np.abs(twins(s, a.method)) > 0).all(),
    "keeps_one": lambda s, a: list(np.flatnonzero(twins(s, a.method))) == [index_of(a.coef)],
}
