"""A penalty's formulas, in LaTeX."""

from explorer.solver.penalties.base import Penalty


def objective(penalty: Penalty, *, budgeted: bool) -> str:
    conditions = [penalty.condition] if penalty.condition else []
    goal = r"\text{minimize}\;\; \mathrm{RSS}(\beta)"
    if budgeted:
        conditions.insert(0, rf"{penalty.size_formula or penalty.formula} \leq t")
    else:
        goal += rf" + \lambda {penalty.formula}"
    return goal + (
        r"\;\; \text{subject to}\;\; " + r",\;\; ".join(conditions) if conditions else ""
    )


def map_formula(penalty: Penalty) -> str | None:
    """A concave penalty's formula gives only the outer branch."""
    zero = "" if penalty.convex or penalty.is_cardinality else r"0 \;\text{ or }\; "
    return penalty.map_formula and rf"\beta = {zero}{penalty.map_formula}"
