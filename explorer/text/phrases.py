"""Lists, runs of sentences, shares and quotations, each punctuated by the catalogue."""

from collections.abc import Iterable
from functools import reduce

from explorer.text.messages import ntr, tr

LONGEST_QUOTE = 60
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# For symbols alone, such as "β = z": in no catalogue, but written in the reader's letter for β.
notation = tr


def coef_name(index: int) -> str:
    """The name of the coefficient at a position that counts from 0."""
    return notation("β" + str(index + 1).translate(_SUBSCRIPTS))


def quoted(text: str) -> str:
    """A user's text, on one line and cut short."""
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= LONGEST_QUOTE else f"“{line[: LONGEST_QUOTE - 1]}…”"


def format_list(items: Iterable[object], most: int = 8) -> str:
    """“a, b and c”, ending in “and 5 more” when there are too many."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else ""
    start = reduce(
        lambda items, item: tr("{items}, {item}", items=items, item=item),
        words[: min(most, len(words) - 1)],
    )
    if len(words) <= most:
        return tr("{items} and {last}", items=start, last=words[-1])
    rest = len(words) - most
    return ntr(
        "{items} and {count} more", "{items} and {count} more", rest, claim="and_more", items=start
    )


def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another. Those that are empty or None are left out."""
    given = [part for part in parts if part] or [""]
    return reduce(lambda first, second: tr("{first} {second}", first=first, second=second), given)


def format_percent(share: float) -> str:
    """Never rounds a share to 0% or 100% unless it is."""
    if 0 < share < 0.005:
        return tr("under 1%")
    return tr("over 99%") if 0.995 <= share < 1 else f"{100 * share:.0f}%"
