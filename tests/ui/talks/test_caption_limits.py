from unittest.mock import patch

import pytest
from ziamath.nodes.mnode import Mnode

from explorer.ui.kit.typeset import typeset
from explorer.ui.talks.captions import caption_parts, caption_problem, note_html


def nested(opening, closing, depth, inside="x"):
    return f"${opening * depth}{inside}{closing * depth}$"


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        (nested(r"\left(", r"\right)", 20), "too deeply nested"),
        (nested(r"\sqrt{", "}", 20), "too deeply nested"),
        ("$" + r"\}" * 40 + nested(r"\frac{", "}{2}", 25)[1:], "too deeply nested"),
        (nested(r"\frac{", "}{2}", 6, "x+" * 200 + "x"), "too deeply nested"),
        (nested("{", "}", 290), ""),
        (r"$\text{if a<b}$", "cannot hold"),
    ],
)
def test_a_formula_that_would_take_long_or_be_garbled_is_refused_untried(caption, words):
    with patch("explorer.ui.talks.captions.typeset", side_effect=SystemExit):
        assert words in caption_problem(caption)
        assert "".join(caption_parts(caption)) == caption


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        *((rf"\{name}{{a", "}") for name in ("sqrt", "hat", "overline", "mathrm", "operatorname")),
        *((r"\frac{(", ")}{2}"), (r"\left(a", r"\right)^2"), (r"\sum_{", "}^n"), ("{|", "|}")),
        *((r"\frac1", ""), (r"\sqrt ", ""), (r"\sqrt[a", "]b"), (r"\displaystyle a", "")),
    ],
)
def test_no_caption_has_the_typesetter_lay_out_more_than_its_limit(opening, closing):
    for depth in (3, 5, 7, 12):
        formulas = (nested(opening, closing, depth, f" {n}") for n in range(60))
        typeset.cache_clear()
        with patch.object(Mnode, "fromelement", wraps=Mnode.fromelement) as laid_out:
            caption_parts(" ".join(formulas)[:600])
        assert laid_out.call_count <= 3100


def test_ordinary_formulas_are_typeset():
    lasso = r"\hat\beta = \arg\min_\beta \frac{1}{2n} \left\lVert y - X\beta \right\rVert_2^2"
    garrote = r"\left(1 - \frac{\lambda}{2 z^{2}}\right) \text{ if } a < b"
    assert caption_problem(f"$$\n{lasso}\n$$ and ${garrote}$, or $${garrote}$$") is None


def test_double_dollars_set_a_formula_apart_and_notes_hold_formulas_and_no_markup():
    before, formula, after = caption_parts(r"So $$ \sum_j x_j $$ costs $5 or $$.")
    assert (before, after) == ("So ", " costs $5 or $$.")
    assert formula["attrs"]["class"] == "formula apart"
    printed = note_html("<b> $x^2$")
    assert printed.startswith("&lt;b&gt; <math")
    assert "<msup>" in printed
