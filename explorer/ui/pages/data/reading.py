"""The controls for how a file is read, and what to show when it cannot be."""

from collections.abc import Mapping

from explorer.data.doubts import OpenQuestionError
from explorer.data.table import ENCODINGS, AmbiguousNumberError, Layout, number_text
from explorer.text import InputError, format_list, quoted, tr, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box
from explorer.ui.pages.data import decisions, loading
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.settings import DECIMALS, SEPARATORS
from explorer.ui.pages.data.view import DataView, pairs
from explorer.ui.pages.data.waiting import Waiting, if_ready, unseen_progress

_MARKS = {
    "comma": tr("comma"),
    "semicolon": tr("semicolon"),
    "tab": tr("tab"),
    "bar": tr("bar"),
    "spaces": tr("spaces"),
    "point": tr("point"),
}
_MOST_CHIPS = 12


def menus(
    analysis: Analysis, found: Layout, prefix: str = ""
) -> tuple[tuple[str, ...], dict[str, str]]:
    """A workbook's sheets, or a text file's header in each encoding."""
    view = analysis.view
    file = (view.newdata, view.newdigest) if prefix else (view.file, view.digest)
    inputs = (analysis.upload(*file), found.header_row)
    return analysis.step(tr("Reading the file…"), loading.file_menus, *inputs).value


def file_menu(analysis: Analysis, found: Layout, prefix: str = "") -> Child:
    """The sheet or the encoding. `prefix` starts the names of this file's settings."""
    try:
        sheets, previews = menus(analysis, found, prefix)
    except Waiting as doing:
        return unseen_progress(doing)
    except InputError:
        return None
    sheet, encoding = (getattr(analysis.view, prefix + name) for name in ("sheet", "encoding"))
    if not previews:
        names = {"": _automatic(None if sheet else found.sheet)} | {name: name for name in sheets}
        return controls.select(tr("Sheet"), prefix + "sheet", names, sheet)
    listed = {"auto": _automatic(found.encoding if encoding == "auto" else None)}
    listed |= {name: f"{ENCODINGS[name]}: {truncate(line, 60)}" for name, line in previews.items()}
    return controls.select(tr("Encoding"), prefix + "encoding", listed, encoding)


def options(analysis: Analysis) -> tuple[list[Child], list[Child]]:
    """Those to keep in sight, and those to fold away, which is none if the file cannot be read."""
    view, loaded = analysis.view, if_ready(lambda: analysis.loaded.value)
    found = loaded.table.layout if loaded else Layout(header_row=view.header)
    previews = (if_ready(lambda: menus(analysis, found)) or ((), {}))[1]
    menu = file_menu(analysis, found)
    separator = _marks(tr("Separator"), "separator", SEPARATORS, found.separator, view.separator)
    typed = "" if view.header is None else str(view.header)
    hint = tr("find it") if found.header_row is None else str(found.header_row)
    header = controls.text_box(tr("Header row"), "header", typed, placeholder=hint)
    rare: list[Child] = [
        separator if previews else None,
        _marks(tr("Decimal mark"), "decimal", DECIMALS, found.decimal, view.decimal),
        controls.labelled(tr("Header row (0 for none)"), header),
    ]
    if not loaded:
        return [menu, _missing_values(view), *rare], []
    # Every encoding but UTF-16 reads ASCII alike.
    if previews and previews["utf-8"].isascii() and view.encoding == "auto":
        return [None, _missing_values(view)], [menu, *rare]
    return [menu, _missing_values(view)], [None, *rare]


def _automatic(found: str | None) -> str:
    return tr("found: {value}", value=found) if found else tr("find it")


def _marks(label: str, name: str, marks: Mapping[str, str], used: str | None, chosen: str) -> Block:
    found = next((_MARKS[key] for key in marks if marks[key] == used and chosen == "auto"), None)
    listed = {"auto": _automatic(found)} | {key: _MARKS[key] for key in marks}
    return controls.select(label, name, listed, chosen)


def _missing_values(view: DataView) -> Block:
    """A box to mark one in every column, and a switch to take back each value that was marked."""
    label = tr("Mark a value as missing, in every column")
    entry = controls.text_box(label, "mark", "", "wide", placeholder=tr("such as −999 or n.a."))
    chips = [controls.chip(truncate(value), "unmark", value, True) for value in view.missing]
    for column in dict(pairs(view.blank)):
        values = [value for name, value in pairs(view.blank) if name == column]
        title = tr(
            "{value} in {name}",
            value=truncate(format_list(values, 2), 14),
            name=truncate(column, 14),
        )
        others = (entry for entry in view.blank if entry.partition("\t")[0] != column)
        chips.append(controls.chip(title, "blank", "\n".join(others), True))
    # A new box for each value, so that the one just entered does not stay in it.
    entry["attrs"]["key"] = len(view.missing)
    return box("titled", label, entry, box("toggles", *chips[-_MOST_CHIPS:]) if chips else None)


def trouble(error: InputError, *remedies: Child, prefix: str = "") -> Block:
    """The cause, or the question that must be answered first."""
    if isinstance(error, OpenQuestionError):
        return decisions.asking(error.doubt, prefix + "answer")
    if not isinstance(error, AmbiguousNumberError):
        return box("trouble", str(error), box("buttons", *remedies), role="alert")
    point, comma = (number_text(error.readings[mark]) for mark in DECIMALS.values())
    answers = (
        controls.button(tr("{value} (decimal point)", value=point), prefix + "decimal", "point"),
        controls.button(tr("{value} (decimal comma)", value=comma), prefix + "decimal", "comma"),
    )
    question = tr(
        "Which number is {cell}, in row {row} of {column}?",
        cell=quoted(error.cell),
        row=error.row,
        column=quoted(error.column),
    )
    return decisions.question(question, *answers)
