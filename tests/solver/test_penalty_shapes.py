"""A penalty's file that breaks its solver's assumptions is refused by name as it is loaded."""

import sys
from pathlib import Path

import pytest

from explorer import shrink
from explorer.solver import penalties
from explorer.solver.penalties.shape import ShapeError

HEAD = """
from dataclasses import dataclass
import numpy as np
from explorer.solver.penalty import Diamond, Folded, Penalty, Separable

@dataclass(frozen=True)
class Odd({base}):
    name = label = formula = "odd"
    convex = False
"""


def separable(term, slope, curvature, reach):
    parts = {"term": term, "slope": slope, "curvature": curvature, "reach": reach}
    return HEAD.format(base="Separable") + "".join(
        f"    def {name}(self, m): return {body}\n" for name, body in parts.items()
    )


LOG = (
    Path(__file__)
    .parents[1]
    .joinpath("log_penalty.py")
    .read_text("utf-8")
    .replace('"log"', '"odd"')
)
FILES = {
    "a bounded one is Folded": separable(
        "1 - np.exp(-m)", "np.exp(-m)", "-np.exp(-m)", "-np.log1p(-m)"
    ),
    "convex slope": separable(
        "np.arcsinh(m)", "(1 + m * m) ** -0.5", "-m * (1 + m * m) ** -1.5", "np.sinh(m)"
    ),
    "declared convex": LOG.replace("convex = False", "convex = True"),
    "`slope` is not": LOG.replace("return 1 / (1 + m)", "return 1 / (2 + m)"),
    "fall as fast": HEAD.format(base="Folded") + "    slopes = (0, 1), (0.5, 0)\n",
    "forbids a sign": HEAD.format(base="Diamond")
    + "    value = lambda self, b, ols: np.where(b < 0, np.inf, b).sum(axis=-1)\n"
    + "    corners = lambda self, ols: np.eye(2)\n"
    + "    weights = lambda self, ols: (np.ones_like(ols), np.full_like(ols, np.inf))\n"
    + "    shrink = lambda self, ols, lam: np.maximum(ols - lam / 2, 0)\n",
    "no solver takes it": HEAD.format(base="Penalty") + "    value = shrink = lambda *_: 0\n",
}


@pytest.mark.parametrize("fault", FILES)
def test_it_is_refused_by_name(fault, tmp_path, monkeypatch):
    (tmp_path / "odd.py").write_text(FILES[fault], "utf-8")
    monkeypatch.setattr(penalties, "__path__", [*penalties.__path__, str(tmp_path)])
    penalties.methods.cache_clear()
    try:
        with pytest.raises(ShapeError, match=f"'odd' is refused.*{fault}"):
            shrink(1, "odd", lam=1)
    finally:
        del sys.modules[f"{penalties.__name__}.odd"]
        penalties.methods.cache_clear()
