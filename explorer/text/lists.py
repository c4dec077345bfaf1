"""How notes quote the user's cells, count things and list them."""

from collections.abc import Iterable

LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= LONGEST_QUOTE else f"“{line[: LONGEST_QUOTE - 1]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_list(items: Iterable[object], most: int = 8) -> str:
    """“a, b and c”, ending in “and 5 more” when there are too many."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def rows_named(positions: Iterable[int]) -> str:
    """Rows as a spreadsheet numbers them, from 1."""
    numbers = [position + 1 for position in positions]
    return f"{'row' if len(numbers) == 1 else 'rows'} {format_list(numbers)}"
