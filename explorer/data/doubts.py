"""The one way in which anything doubtful about a table is settled.

A doubt has a safe reading, which holds until the user chooses another, or else it is a question.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from explorer.solver.arrays import Index
from explorer.text import InputError, sentences, tr

# Pairs of a key and a reading. A key is a topic, or a topic, a colon and a column's name.
Answers = tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Doubt:
    """`text` says what was found, and `readings` has a label for each way to take it."""

    key: str
    text: str
    readings: Mapping[str, str]
    # The reading in force, and the one that holds without an answer.
    reading: str
    usual: str
    # Whether no fit may be shown until the user has answered.
    is_open: bool
    # By column: the numbers of the rows in doubt. It matters only if one of the columns is in use.
    cells: Mapping[str, Index]

    @property
    def note(self) -> str:
        decision = tr("Decision: {reading}.", reading=self.readings[self.reading])
        return sentences(self.text, decision)


class Doubts(list[Doubt]):
    """The doubts found so far, each settled by the user's answer or else by its usual reading."""

    def __init__(self, answers: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__()
        self.answers = dict(answers)

    def answer(self, key: str) -> str | None:
        """An answer to a whole topic holds for each column that has none of its own."""
        return self.answers.get(key, self.answers.get(key.partition(":")[0]))

    def settle(
        self,
        key: str,
        text: str,
        readings: Mapping[str, str],
        usual: str,
        ask: bool = False,
        cells: Mapping[str, Index] | None = None,
    ) -> str:
        """The reading in force. With `ask`, the usual one only stands in until it is answered."""
        reading = given if (given := self.answer(key) or "") in readings else usual
        is_open = ask and given not in readings
        self.append(Doubt(key, text, readings, reading, usual, is_open, cells or {}))
        return reading


class OpenQuestionError(InputError):
    """Takes the place of a fit that depends on the answer."""

    def __init__(self, doubt: Doubt) -> None:
        super().__init__(doubt.text)
        self.doubt = doubt
