"""A penalty's formulas, in LaTeX."""

from functools import lru_cache

from explorer.solver.penalty import Penalty
from explorer.text import tr
from explorer.ui.kit.blocks import Block, formula, tag


@lru_cache(maxsize=64)
def objective(penalty: Penalty, *, budgeted: bool) -> Block:
    """The problem that is solved, in its budget form or its penalty form."""
    goal, conditions = r"\mathrm{RSS}(\beta)", [penalty.condition] if penalty.condition else []
    if budgeted:
        conditions.insert(0, rf"{penalty.size_formula or penalty.formula} \leq t")
    else:
        goal += rf" + \lambda {penalty.formula}"
    limits = (tr("subject to"), formula(r",\;\; ".join(conditions))) if conditions else ()
    return tag("p", "objective", tr("minimize"), formula(goal), *limits)


def map_formula(penalty: Penalty, symbol: str = r"\beta") -> Block | None:
    """The map of z. A concave penalty's formula gives only the outer branch."""
    if not penalty.map_formula:
        return None
    latex = penalty.map_formula.replace(r"\beta", f" {symbol}")
    if penalty.convex or penalty.is_cardinality or not penalty.has_budget:
        return tag("p", "objective answer", formula(f"{symbol} = {latex}"))
    return tag("p", "objective answer", formula(f"{symbol} = 0"), tr("or"), formula(latex))
