import pytest

from explorer.ui.talks.captions import caption_problem


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\left(" * 20 + "x" + r"\right)" * 20, "nested 6 deep at most"),
        (r"\sqrt{" * 20 + "x" + "}" * 20, "nested 6 deep at most"),
        (r"\text{if a<b}", "cannot hold"),
    ],
)
def test_a_formula_that_would_take_minutes_or_be_garbled_is_refused(latex, words):
    assert words in caption_problem(f"${latex}$")


def test_an_ordinary_nested_formula_is_typeset():
    assert caption_problem(r"$\left(1 - \frac{\lambda}{2 z^{2}}\right) \text{ if } a < b$") is None
