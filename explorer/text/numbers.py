"""Numbers as people read them."""

from collections.abc import Iterable
from math import isinf

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_number(value: float, digits: int = 3) -> str:
    """Rounded to significant digits, so only a true zero reads 0."""
    value = float(value)
    if isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif 10**digits - 0.5 <= abs(value) < 1e7:
        text = f"{value:.0f}"
    else:
        text, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
        if exponent:
            text += "×10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return text.replace("-", "−")


def format_point(values: Iterable[float]) -> str:
    return "(" + ", ".join(map(format_number, values)) + ")"


def truncate(text: str, most: int = 22) -> str:
    """Long names tend to differ near their ends, so the middle goes."""
    head = most // 3
    return text if len(text) <= most else f"{text[:head]}…{text[head + 1 - most :]}"
