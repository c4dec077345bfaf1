"""Each number in a sentence equals what it comes from, and each verdict is worked out again.

A message remembers its arguments and the key of its claim. `claims/` holds a function under each
key. It is given the frame and the arguments, and says whether the sentence is true. A sentence
without a claim is a fault, and so is a number that its claim did not look at.
"""

import re
from math import floor, isinf, log10
from string import Formatter
from types import SimpleNamespace

from explorer.text import Message
from explorer.ui.kit.layout import walk
from tests.truth.claims import claim_for
from tests.truth.shown import text_of
from tests.truth.views import inside

_NUMBER = r"-?(?:\d[\d,]*(?:\.\d+)?(?:e-?\d+)?|inf)"
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_LISTS = ("{items}, {item}", "{items} and {last}")
_SHARES = {"under 1%": (0, 0.005), "over 99%": (0.995, 1)}
# What no page should ever say.
_BADLY_PUT = re.compile(
    r"\bnan\b|\binf\b|(?<=[a-z=] )None\b|[{}]|\d{4}%|\b(?:the|a) (?:the|your)\b"
    r"|(?i:at least|at most) (?:over|under|100%)|must list some of"
)


class Stated:
    """A number as it is written. It equals whatever would be rounded to it."""

    # So that numpy leaves a comparison to this class.
    __array_ufunc__ = None

    def __init__(self, value, bounds=None):
        self.value, self.bounds, self.compared = value, bounds, False

    def __eq__(self, other):
        return self.rounds(other, 3)

    def __repr__(self):
        return repr(self.value)

    def rounds(self, other, digits):
        self.compared = True
        if self.bounds:
            return self.bounds[0] - 1e-9 <= other <= self.bounds[1] + 1e-9
        if self.value == 0 or isinf(self.value) or isinstance(self.value, int):
            return self.value == other
        unit = 10.0 ** (floor(log10(abs(self.value))) + 1 - digits)
        return abs(self.value - other) <= 0.5001 * (min(unit, 1) if unit < 1e5 else unit)


class Point(tuple):
    __array_ufunc__ = None

    def __eq__(self, other):
        return all([ours == theirs for ours, theirs in zip(self, other, strict=True)])  # noqa: C419


def faults(shown):
    if shown.page.path == "learn":
        yield from _badly_put(shown)
        return
    for figure, message, needed in _messages(shown):
        yield from _judged(shown, figure, message, needed)
    yield from _numbers_in_the_headline(shown)
    for table in inside(shown.tree, "table"):
        rows = [[text_of(c) for c in row["kids"]] for row in walk(table) if row["tag"] == "tr"]
        yield from _held_to(shown, None, table["attrs"]["aria-label"], {"rows": rows[1:]}, True)
    yield from _badly_put(shown)


def _numbers_in_the_headline(shown):
    """A lesson's headline says the idea, and its numbers stand under the figure.

    A norm's p is a name, and answers that tie are the idea themselves.
    """
    pending = [block["kids"][0] for block in shown.find("sentence") if shown.page.path != "data"]
    while pending:
        if isinstance(message := pending.pop(), Message) and message.claim != "tie":
            shown_fields = {field for _, field, *_ in Formatter().parse(message.template)} - {"p"}
            values, numbers = [v for k, v in message.arguments.items() if k in shown_fields], []
            _read(values, numbers)
            pending += values
            if numbers:
                yield f"the headline holds numbers: {message}"


def _badly_put(shown):
    labels = [block["attrs"]["aria-label"] for block in shown.canvases.values()]
    prose = [block for block in shown.blocks if block["tag"] not in ("pre", "code")]
    texts = [kid for block in prose for kid in block["kids"] if isinstance(kid, str)]
    for text in (*texts, *labels, *shown.notes):
        if found := _BADLY_PUT.search(text):
            yield f"“{found[0]}” in: {text}"


def _messages(shown):
    """(the figure that it is in, a message, whether it needs a claim even without a number)."""
    for part in inside(shown.tree, "sentence", "footer", "side", "heading"):
        for block in walk(part):
            for kid in block["kids"] if block["tag"] not in ("th", "td") else ():
                yield None, kid, bool(inside(block | {"kids": []}, "sentence", "aside"))
    for name, block in shown.canvases.items():
        figure = block["figure"]
        labels = [text for trace in figure["data"] for text in trace.get("text", ())]
        title = figure["layout"].get("title", {}).get("text")
        for text in (block["attrs"]["aria-label"], title, *labels):
            yield name, text, False


def _judged(shown, figure, message, needed):
    if not isinstance(message, Message):
        return
    arguments = message.arguments
    if message.template in ("{first} {second}", *_LISTS):
        for part in arguments.values():
            yield from _judged(shown, figure, part, needed and message.template not in _LISTS)
        return
    template = message.plural[0] if message.plural and message.plural[1] != 1 else message.template
    used = {field for _, field, *_ in Formatter().parse(template) if field}
    arguments = {name: arguments[name] for name in used}
    yield from _held_to(shown, figure, message, arguments, needed)
    for argument in arguments.values():
        yield from _judged(shown, figure, argument, False)


def _held_to(shown, figure, message, arguments, needed):
    numbers = []
    read = {name: _read(value, numbers) for name, value in arguments.items()}
    claim = claim_for(shown.page.path, message)
    if not claim:
        if needed or numbers:
            yield f"tests/truth/claims has no claim for: {message.template}"
    elif not claim(shown, SimpleNamespace(figure=figure, **read)):
        yield f"false: {message}"
    elif loose := [number for number in numbers if not number.compared]:
        yield f"{loose} are tied to nothing in: {message}"


def _read(value, numbers):
    """A number, a point, a list or words. It adds each number that it meets to `numbers`."""
    if isinstance(value, list):
        return [_read(each, numbers) for each in value]
    if isinstance(value, Message) and value.template in _LISTS:
        first, last = (_read(part, numbers) for part in value.arguments.values())
        return [*first, last] if isinstance(first, list) else [first, last]
    text = str(value).replace("×10", "e").replace("∞", "inf").translate(_PLAIN)
    if point := re.fullmatch(rf"\(({_NUMBER}(?:, {_NUMBER})*)\)", text):
        return Point(_read(point[1].split(", "), numbers))
    if text in _SHARES:
        numbers.append(Stated(text, _SHARES[text]))
    elif re.fullmatch(r"\d+%", text):
        share = int(text[:-1]) / 100
        numbers.append(Stated(share, (share - 0.005, share + 0.005)))
    elif re.fullmatch(_NUMBER, text):
        numbers.append(Stated(value if isinstance(value, int) else float(text.replace(",", ""))))
    else:
        return value
    return numbers[-1]
