"""The controls for how a file is read, and what to show when it cannot be."""

from collections.abc import Mapping

from explorer.data.table import ENCODINGS, AmbiguousNumberError, Layout, number_text
from explorer.text import InputError, quoted, tr, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis, if_ready
from explorer.ui.pages.data.view import DECIMALS, SEPARATORS, DataView

_MARKS = {
    "comma": tr("comma"),
    "semicolon": tr("semicolon"),
    "tab": tr("tab"),
    "bar": tr("bar"),
    "spaces": tr("spaces"),
    "point": tr("point"),
}
_MOST_CHIPS = 12


def menus(analysis: Analysis) -> tuple[tuple[str, ...], dict[str, str]]:
    """A workbook's sheets, or a text file's header in each encoding."""
    loaded = if_ready(lambda: analysis.loaded.value)
    header = loaded.table.layout.header_row if loaded else analysis.view.header
    content = analysis.upload(analysis.view.file)
    return analysis.step(tr("Reading the file…"), jobs.file_menus, content, header).value


def options(analysis: Analysis) -> list[Child]:
    """The sheet or the encoding, and then those that are seldom wrong."""
    view, loaded = analysis.view, if_ready(lambda: analysis.loaded.value)
    found = loaded.table.layout if loaded else Layout()
    sheets, previews = if_ready(lambda: menus(analysis)) or ((), {})
    first = separator = None
    if sheets:
        names = {"": _automatic(None if view.sheet else found.sheet)} | {n: n for n in sheets}
        first = controls.select(tr("Sheet"), "sheet", names, view.sheet)
    elif previews:
        readings = {
            name: f"{ENCODINGS[name]}: {truncate(line, 60)}" for name, line in previews.items()
        }
        automatic = {"auto": _automatic(found.encoding if view.encoding == "auto" else None)}
        first = controls.select(tr("Encoding"), "encoding", automatic | readings, view.encoding)
        separator = _marks(
            tr("Separator"), "separator", SEPARATORS, found.separator, view.separator
        )
    typed = "" if view.header is None else str(view.header)
    hint = tr("find it") if found.header_row is None else str(found.header_row)
    header = controls.text_box(tr("Header row"), "header", typed, placeholder=hint)
    return [
        first,
        separator,
        _marks(tr("Decimal mark"), "decimal", DECIMALS, found.decimal, view.decimal),
        controls.labelled(tr("Header row (0 for none)"), header),
    ]


def _automatic(found: str | None) -> str:
    return tr("found: {value}", value=found) if found else tr("find it")


def _marks(label: str, name: str, marks: Mapping[str, str], used: str | None, chosen: str) -> Block:
    found = next((_MARKS[key] for key in marks if marks[key] == used and chosen == "auto"), None)
    listed = {"auto": _automatic(found)} | {key: _MARKS[key] for key in marks}
    return controls.select(label, name, listed, chosen)


def missing_values(view: DataView) -> Block:
    """A box to add one, and a switch to take each back."""
    label = tr("Mark a value as missing")
    entry = controls.text_box(label, "mark", "", "wide", placeholder=tr("such as −999 or n.a."))
    chips = [
        controls.chip(truncate(value), "unmark", value, True)
        for value in view.missing[-_MOST_CHIPS:]
    ]
    # A new box for each value, so that the one just entered does not stay in it.
    entry["attrs"]["key"] = len(view.missing)
    return box("titled", label, entry, box("toggles", *chips) if chips else None)


def trouble(error: InputError, *remedies: Child) -> Block:
    """The cause, or for a number that can be read two ways, the question."""
    if not isinstance(error, AmbiguousNumberError):
        return box("trouble", str(error), box("buttons", *remedies), role="alert")
    point, comma = (number_text(error.readings[mark]) for mark in DECIMALS.values())
    answers = (
        controls.button(tr("{value} (decimal point)", value=point), "decimal", "point"),
        controls.button(tr("{value} (decimal comma)", value=comma), "decimal", "comma"),
    )
    question = tr(
        "Which number is {cell}, in row {row} of {column}?",
        cell=quoted(error.cell),
        row=error.row,
        column=quoted(error.column),
    )
    return box("trouble", question, box("buttons", *answers), role="alert")
