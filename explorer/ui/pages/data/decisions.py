"""A table's doubts on the page: the question that holds back a fit, and what has been decided."""

from explorer.data.doubts import Doubt
from explorer.text import ntr, tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box, tag
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.view import entry


def question(text: str, *answers: Block) -> Block:
    asked = tag("p", "", text), box("buttons", *answers)
    return box("question", *asked, role="group", aria_label=tr("Question"), data_testid="question")


def asking(doubt: Doubt, control: str = "answer") -> Block:
    answers = (
        controls.button(label, control, entry(doubt.key, reading))
        for reading, label in doubt.readings.items()
    )
    return question(doubt.text, *answers)


def decided(doubt: Doubt, control: str = "answer") -> Block:
    """What was found, and a switch between its readings. A scene has no switch, and says which."""
    options = {entry(doubt.key, reading): label for reading, label in doubt.readings.items()}
    switch = controls.choice(doubt.text, control, options, entry(doubt.key, doubt.reading))
    said = tag("span", "found", doubt.text), tag("span", "in-scenes", doubt.note)
    return tag("li", "doubt", *said, switch, key=doubt.key)


def filled(analysis: Analysis) -> str | None:
    count = analysis.reviewed.filled
    return ntr("{count} gap is filled.", "{count} gaps are filled.", count) if count else None


def reminder(analysis: Analysis) -> Child:
    """The way from a result to what it rests on."""
    count = len(analysis.doubts)
    label = ntr("{count} decision on the table", "{count} decisions on the table", count)
    if not count:
        count = len(analysis.table_notes)
        label = ntr("{count} note on the table", "{count} notes on the table", count, claim="notes")
    return controls.button(label, "tab", "table", "link") if count else None
