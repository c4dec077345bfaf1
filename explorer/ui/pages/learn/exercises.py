"""Drawing an exercise's numbers from a seed, and judging an answer by the solver's facts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import hypot
from random import Random
from typing import Any
from urllib.parse import urlencode

from explorer.text import tr
from explorer.ui.kit.fields import FINITE, Number, half_width
from explorer.ui.kit.page import Page
from explorer.ui.kit.view import View
from explorer.ui.pages.learn.course import Compute, Do, Exercise, Goal, Pick, Press, Range

# Opens a link as its page and view. The registry supplies it, as no page imports another.
Opener = Callable[[str], tuple[Page[Any], View]]
Facts = dict[str, float]
# How near a typed number, and a pressed point, must come. The first allows two decimals.
_TYPED, _PRESSED = 0.00501, 0.2
_MOST_DRAWS = 200


@dataclass(frozen=True)
class Posed:
    """An exercise with its numbers drawn. `numbers` are those that are not in the view."""

    exercise: Exercise
    page: Page[Any]
    view: View
    numbers: Facts

    def facts(self, view: View) -> Facts:
        settings = {name: getattr(view, name) for name in view.kinds()}
        numeric = {name: v for name, v in settings.items() if isinstance(v, int | float)}
        known = numeric | self.page.facts(view) | self.numbers
        return {name: float(value) for name, value in known.items()}


@dataclass(frozen=True)
class Verdict:
    right: bool
    reason: str


def posed(exercise: Exercise, seed: int, opener: Opener) -> Posed:
    """Numbers are drawn again while the task is already done, or has no one right answer."""
    random, (page, base) = Random(f"{exercise.id} {seed}"), opener(exercise.link)
    for _ in range(_MOST_DRAWS):
        drawn = {name: _drawn(source, random) for name, source in exercise.draw.items()}
        settings = {name: text for name, text in drawn.items() if name in base.kinds()}
        numbers = {name: float(text) for name, text in drawn.items() if name not in settings}
        joint = "&" if "?" in exercise.link else "?"
        found = Posed(
            exercise, page, opener(exercise.link + joint + urlencode(settings))[1], numbers
        )
        if _is_fair(exercise, found.facts(found.view)):
            return found
    raise RuntimeError(f"No draw makes a fair exercise of {exercise.id}.")


def _drawn(source: Range | tuple[str, ...], random: Random) -> str:
    """Only `random()` is promised to repeat in later releases of Python, as homework must."""
    share = random.random()
    if isinstance(source, tuple):
        return source[int(share * len(source))]
    count = round((source.high - source.low) / source.step) + 1
    return f"{source.low + source.step * int(share * count):.6f}".rstrip("0").rstrip(".")


def _is_fair(exercise: Exercise, facts: Facts) -> bool:
    if isinstance(exercise, Do):
        return _missed(exercise.goals, facts) is not None
    if isinstance(exercise, Pick):
        return sum(_missed(option.goals, facts) is None for option in exercise.options) == 1
    if isinstance(exercise, Press):
        # A press on a corner must not pass for an answer on the edge beside it.
        return not any(0 < abs(facts[name]) < _PRESSED for name in ("coef1", "coef2"))
    return True


def _missed(goals: Sequence[Goal], facts: Facts) -> Goal | None:
    """The first goal that is not met."""
    for goal in goals:
        low, high = (facts[b] if isinstance(b, str) else b for b in (goal.at_least, goal.at_most))
        if not low - 1e-9 * abs(low) <= facts[goal.fact] <= high + 1e-9 * abs(high):
            return goal
    return None


def judge(exercise: Exercise, facts: Facts, answer: str, guess: Sequence[float]) -> Verdict:
    """`answer` is a typed number or an option's position, and `guess` is a pressed point."""
    wrong = None
    if isinstance(exercise, Compute):
        typed, right = _number(answer), facts[exercise.answer]
        if typed is None:
            return Verdict(False, tr("Type a number, such as 1.25 or −1/2."))
        if abs(typed - right) > _TYPED:
            if abs(typed + right) <= _TYPED:
                return Verdict(False, tr("The size is right, but check the sign."))
            slips = (slip.say for slip in exercise.slips if abs(typed - facts[slip.fact]) <= _TYPED)
            wrong = next(slips, exercise.otherwise)
    elif isinstance(exercise, Press):
        if hypot(guess[0] - facts["coef1"], guess[1] - facts["coef2"]) > _PRESSED:
            wrong = exercise.otherwise
    elif isinstance(exercise, Pick):
        number = Number(1, len(exercise.options), whole=True).checked(tr("Your answer"), answer)
        wrong = _reason(exercise.options[number - 1].goals, facts)
    elif isinstance(exercise, Do):
        wrong = _reason(exercise.goals, facts)
    return Verdict(wrong is None, tr(wrong or exercise.because, **facts))


def _number(text: str) -> float | None:
    """A number or a fraction, if the text is one."""
    top, slash, bottom = half_width(text).partition("/")
    try:
        return float(FINITE.read(top) / (FINITE.read(bottom) if slash else 1))
    except (ValueError, ZeroDivisionError):
        return None


def _reason(goals: Sequence[Goal], facts: Facts) -> str | None:
    goal = _missed(goals, facts)
    return goal.otherwise if goal else None
