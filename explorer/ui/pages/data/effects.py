"""A coefficient in words, and in the units of the table."""

import numpy as np

from explorer.text import format_number, quoted, tr
from explorer.ui.pages.data.analysis import Analysis


@np.errstate(over="ignore")
def effect(analysis: Analysis, column: int) -> str:
    """For a number, the step is the power of ten just below its spread, and whole if it is."""
    prepared = analysis.prepared.value
    term, step = prepared.terms[column], 1.0
    name = quoted(term.column)
    if term.level is None:
        step = float(10 ** np.floor(np.log10(prepared.spreads[column])))
        step = max(step, 1.0) if prepared.seen[term.column].whole else step
        where = tr("Where {name} is {step} higher", name=name, step=step)
    elif term.level:
        level, base = quoted(term.level), quoted(term.base or "")
        where = tr("Where {name} is {level} rather than {base}", name=name, level=level, base=base)
    else:
        where = tr(
            "Where {name} is missing rather than {base}", name=name, base=quoted(term.base or "")
        )

    change = step * float(analysis.fit.coef[column])
    named = {"where": where, "target": quoted(analysis.target)}
    if prepared.logistic and prepared.classes:
        return tr(
            "{where}, the odds that {target} is {label} are multiplied by {factor}.",
            label=quoted(prepared.classes[1]),
            factor=format_number(np.exp(change), 4),
            **named,
        )
    size = format_number(abs(change))
    if prepared.log_target:
        size = format_number(100 * abs(np.expm1(change))) + "%"
    if change > 0:
        return tr("{where}, {target} is predicted to be {size} higher.", size=size, **named)
    return tr("{where}, {target} is predicted to be {size} lower.", size=size, **named)
