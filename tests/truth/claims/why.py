import numpy as np

from explorer import fit, solve_plane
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


def lowest(s, a):
    """Whether the error is the lowest point of a curve that is the sum of the other two."""
    name = METHODS[a.method]
    total, bias, variance = (s.points(name, each)[:, 1] for each in ("total", "bias2", "variance"))
    return a.error == total.min() == s.at(name, "best")[1] and close(total, bias + variance)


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


def leads(s, a):
    best = [name for name, value in medians(s).items() if a.error == value]
    return a.error == min(medians(s).values()) and best == listed(a.methods)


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
    return not len(gaps(s, "Ridge")) + len(gaps(s, "Lasso")) and any(
        a.y.rounds(before[0], 2) and a.leap.rounds(np.abs(after - before)[1:].max(), 2)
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


def wide_error(s, index):
    """The dot on the curve of OLS, ridge or the lasso."""
    features, error = s.at("wide", "value", index)
    return error if features == s.view.features else np.nan


def expected_error(s):
    n, p, variance = s.view.rows, s.view.features, s.view.noise**2
    if abs(n - p) <= 1:
        return np.inf if wide_error(s, 0) > 1e6 else np.nan
    error = variance * p / (n - p - 1) if p < n else 5 * (1 - n / p) + variance * n / (p - n - 1)
    return error if close(error, wide_error(s, 0)) else np.nan


CLAIMS = {
    "wide_error": lambda s, a: (
        (a.features, a.rows, a.error) == (s.view.features, s.view.rows, expected_error(s))
    ),
    "wide_penalized": lambda s, a: (a.ridge, a.lasso) == (wide_error(s, 1), wide_error(s, 2)),
    "cloud_title": titled,
    "ols_error": lambda s, a: a.error == parts(s, "ols")[2],
    "no_change": lambda s, a: close(change(s), 1),
    "trade": lambda s, a: (
        (a.bias, a.after) == tuple(parts(s, s.view.method)[:2]) and a.before == parts(s, "ols")[1]
    ),
    "error_above": lambda s, a: a.share == change(s) - 1,
    "error_below": lambda s, a: a.share == 1 - change(s),
    "error_times": lambda s, a: a.times == change(s),
    "correlation_scatters": general,
    "best_errors": lambda s, a: a.ols == ols_level(s) and len(listed(a.errors)) == len(s.figures),
    "ols_label": lambda s, a: a.error == s.points(a.figure, "ols")[0, 1],
    "best_error": lowest,
    "best_title": lowest,
    "variance_falls": lambda s, a: not rising(s),
    "variance_rises": lambda s, a: [METHODS[m] for m in listed(a.methods)] == rising(s),
    "winner": leads,
    "place": ranked,
    "ols_median": lambda s, a: a.error == medians(s)["OLS"],
    "kept_counts": lambda s, a: (
        has_shape(s, a)
        and a.ols.rounds(kept(s, "OLS").sum(), 2)
        and a.lasso.rounds(kept(s, "Lasso").sum(), 2)
    ),
    "keeps_real": lambda s, a: a.share == kept(s, "Lasso")[np.array(s.view.coef) != 0].mean(),
    "keeps_useless": lambda s, a: a.share == kept(s, "Lasso")[np.array(s.view.coef) == 0].mean(),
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
    "keeps_both": lambda s, a: (a.first, a.second) == tuple(twins(s, a.method)),
    "keeps_one": lambda s, a: (
        a.value == twins(s, a.method)[index_of(a.coef)]
        and twins(s, a.method)[1 - index_of(a.coef)] == 0
    ),
    "lam_label": lambda s, a: a.lam == s.view.lam,
}
