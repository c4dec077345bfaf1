"""The glossary and the notation key, on one page."""

from explorer.text import tr, translate
from explorer.text.sorting import sort_key
from explorer.ui.kit.blocks import Block, box, formula, tag
from explorer.ui.kit.terms import TERMS

_NOTATION = (
    (r"\beta_j", tr("The coefficient of feature j. In the proof, a lone coefficient is called b.")),
    (r"\beta_0", tr("The intercept. It is never penalized.")),
    (r"z_j", tr("The OLS value of a coefficient. The next two are textbooks’ names for it.")),
    (
        r"\hat{\beta}^0",
        tr("OLS in Tibshirani’s paper, also printed β⁰. The 0 does not mean the intercept."),
    ),
    (
        r"\hat{\beta}",
        tr(
            "A hat marks an estimate from data. Textbooks use it for OLS, and also for the "
            "regularized answer, which we call β."
        ),
    ),
    (
        r"\lambda",
        tr(
            "The price of the penalty, in RSS + λ·P. Books that put ½ before RSS, but not before "
            "P, have half our λ."
        ),
    ),
    ("P", tr("The penalty: how large the coefficients are.")),
    ("t", tr("The budget: the largest size allowed. Some books call it s.")),
    (
        "p",
        tr("The power in the Lp norm. Many books use p for the number of features, but we do not."),
    ),
    (r"\eta", tr("The learning rate: how long a step of descent is, for each unit of slope.")),
    (r"\rho", tr("The correlation between features.")),
    (r"\sigma", tr("The standard deviation of the noise.")),
    ("n,\\; k", tr("The number of rows, and the number of features that are kept.")),
    ("(a)_+", tr("The positive part: a if it is positive, and otherwise 0.")),
    (r"\mathrm{sign}(a)", tr("1, −1 or 0, as a is positive, negative or zero.")),
    (r"\mathbf{1}(\ldots)", tr("1 if the condition holds, and otherwise 0.")),
    (r"\partial f", tr("All the slopes v of lines that fit under f at a point.")),
    (r"\gamma", tr("The shape of SCAD and MCP, or the power in the adaptive lasso’s weights.")),
)


def reference() -> Block:
    terms = sorted(TERMS.values(), key=lambda term: sort_key(translate(term.name)))
    words = (box("", tag("dt", "", term.name), tag("dd", "", term.definition)) for term in terms)
    symbols = (
        box("", tag("dt", "", formula(latex)), tag("dd", "", means)) for latex, means in _NOTATION
    )
    return box(
        "reference",
        tag("section", "", tag("h2", "", tr("Glossary")), tag("dl", "words", *words)),
        tag("section", "", tag("h2", "", tr("Notation")), tag("dl", "symbols", *symbols)),
        tabindex=0,
        role="region",
        aria_label=tr("Glossary and notation"),
    )
