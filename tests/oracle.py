"""The formulas of docs/mathematics.md, written without the solver, and brute force on them."""

from math import inf

import numpy as np

PENALTIES = [
    *({"method": name} for name in ("lasso", "ridge", "garrote", "subset", "log")),
    *({"method": "elastic_net", "l1_ratio": r} for r in (0, 0.4, 1)),
    *({"method": "lp", "p": p} for p in (0, 0.1, 0.5, 0.9, 1.01, 1.5, 4, 10, inf)),
    *({"method": "adaptive", "gamma": gamma} for gamma in (1, 2.5)),
]
# These have no budget form.
FOLDED = [
    *({"method": "scad", "gamma": gamma} for gamma in (2.2, 3.7)),
    *({"method": "mcp", "gamma": gamma} for gamma in (1.3, 3)),
]


def label(spec):
    return "-".join(map(str, spec.values()))


def norm_of(method, p=None, **_):
    return {"lasso": 1, "ridge": 2, "subset": 0}.get(method, p)


def is_convex(spec):
    p = norm_of(**spec)
    return spec["method"] != "log" and (p is None or p >= 1)


def penalty(b, ols, method, p=None, l1_ratio=0.5, gamma=1):
    m, p = np.abs(b), norm_of(method, p)
    if method == "garrote":
        with np.errstate(all="ignore"):
            c = np.where(b == 0, 0, b / np.asarray(ols))
        return np.where(c < 0, inf, c).sum(-1)
    if method == "adaptive":
        with np.errstate(all="ignore"):
            return np.where(b == 0, 0, m / np.abs(ols) ** gamma).sum(-1)
    if method == "elastic_net":
        return (l1_ratio * m + (1 - l1_ratio) * m**2).sum(-1)
    if method == "log":
        return np.log1p(m).sum(-1)
    return (m > 0).sum(-1) if p == 0 else m.max(-1) if p == inf else (m**p).sum(-1)


def folded_cost(b, lam, method, gamma, rows=1):
    """What SCAD or MCP adds to the RSS, in the closed forms of their papers."""
    a, tau = np.abs(b), lam / (2 * rows)
    if method == "mcp":
        q = np.where(a <= gamma * tau, tau * a - a**2 / (2 * gamma), gamma * tau**2 / 2)
    else:
        middle = (2 * gamma * tau * a - a**2 - tau**2) / (2 * (gamma - 1))
        q = np.select([a <= tau, a <= gamma * tau], [tau * a, middle], (gamma + 1) * tau**2 / 2)
    return 2 * rows * q.sum(-1)


def size(b, ols, **spec):
    p = norm_of(**spec)
    return penalty(b, ols, **spec) ** (1 / p if p not in (None, 0, inf) else 1)


def loss(b, ols, rho=0.0, scale=1.0):
    d = np.asarray(b) - ols
    return d[..., 0] ** 2 + 2 * rho * scale * d[..., 0] * d[..., 1] + (scale * d[..., 1]) ** 2


def grid(around):
    """A wide grid that holds the axes, and finer ones round a point and along its lines."""
    lines = [
        np.concatenate([np.linspace(-9, 9, 181), [0], c + np.linspace(-0.05, 0.05, 41), [c]])
        for c in around
    ]
    return np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)


def brute_shrink(z, lam, **spec):
    """The minimum of (b − z)² + λP(b), by two passes of a grid."""
    best = 0.0
    for width in (abs(z), abs(z) / 5000):
        b = np.append(best + np.linspace(-width, width, 20001), [0.0, z])
        best = b[((b - z) ** 2 + lam * penalty(b[:, None], [z], **spec)).argmin()]
    return best
