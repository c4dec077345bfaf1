"""What can be done to a table on the page: switching rows and columns, and settling doubts."""

from collections.abc import Iterable

from explorer.data.choices import REASONS
from explorer.data.doubts import CellDoubt, Doubt, Spellings, StrayCells
from explorer.data.table import number_text
from explorer.text import InputError, quoted, sentences, tr, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, tag
from explorer.ui.kit.page import Action
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.settings import ROW
from explorer.ui.pages.data.view import DataView, entry


def mended(analysis: Analysis, action: Action) -> DataView | None:
    """None if the action is not one of these."""
    view = analysis.view
    match action:
        case Action("switch", str(name)):
            selection = analysis.selection
            return _switched(
                analysis, [name], name not in (*selection.features, *selection.indicators)
            )
        case Action("leave", str(names)):
            return _switched(analysis, names.split("\n"), False)
        case Action("pick", str(which)):
            return view.changed("pick", which).afresh("use", "omit", "columns", "include")
        case Action("line", str(number)):
            return _row_switched(analysis, ROW.checked(tr("The row"), number))
        case Action("subtotals") if subtotals := analysis.loaded.value.table.subtotals:
            return _dropping(analysis, subtotals.rows.tolist())
        case Action("mark", str(values)):
            return _adding(view, "missing", (value.strip() for value in values.split("\n")))
        case Action("unmark", str(value)):
            return view.with_entries("missing", (each for each in view.missing if each != value))
        case Action("mend", str(text)):
            name, *entries = text.split("\n")
            if name in ("blank", "tidy", "newblank", "newtidy"):
                return _adding(view, name, entries)
        case Action("inherit") if namesake := view.namesake():
            return view.like(namesake)
    return None


def remedies(doubt: Doubt, prefix: str = "") -> list[Block]:
    """A button for each way to settle it. `prefix` starts the names of its file's settings."""
    if not isinstance(doubt, CellDoubt):
        return [controls.button(tr("Leave them out"), "subtotals")]
    buttons = []
    if isinstance(doubt, StrayCells) and (readable := doubt.readable):
        cell, value = next(iter(readable.items()))
        named = {"cell": quoted(truncate(cell)), "value": number_text(value)}
        label = (
            tr("Read {cell} as {value}", **named)
            if len(readable) == 1
            else tr("Read {cell} as {value}, and so on", **named)
        )
        buttons.append(controls.button(label, "mend", f"{prefix}tidy\n{doubt.column}"))
    if isinstance(doubt, Spellings):
        buttons.append(controls.button(tr("Read them as one"), "mend", f"tidy\n{doubt.column}"))
    if doubt.values:
        text = "\n".join([f"{prefix}blank", *_blanks(doubt)])
        buttons.append(controls.button(tr("Mark as missing"), "mend", text))
    return buttons


def leak_remedy(analysis: Analysis) -> Block:
    return controls.button(tr("Leave them out"), "leave", "\n".join(analysis.prepared.value.leak))


def warning(analysis: Analysis) -> Block | None:
    """The first doubt about the table that bears on this fit, and the ways to settle it."""
    used = {analysis.target, *analysis.prepared.value.seen}
    for doubt in analysis.doubts:
        if not isinstance(doubt, CellDoubt) or doubt.column in used:
            return tag("p", "warning", doubt.note, *remedies(doubt))
    return tag("p", "warning", analysis.leak, leak_remedy(analysis)) if analysis.leak else None


def _blanks(doubt: CellDoubt) -> list[str]:
    return [entry(doubt.column, value) for value in doubt.values]


def _adding(view: DataView, name: str, entries: Iterable[str]) -> DataView:
    return view.with_entries(name, dict.fromkeys([*getattr(view, name), *entries]))


def _switched(analysis: Analysis, names: list[str], on: bool) -> DataView:
    for name in names:
        if name not in analysis.loaded.value.table.columns:
            raise InputError(tr("The table has no column named {name}.", name=quoted(name)))
        if on and (reason := _why_no_feature(analysis, name)):
            refusal = tr("{name} cannot be a feature.", name=quoted(name))
            raise InputError(sentences(refusal, reason))
    use, omit = ({*each} - {*names} for each in (analysis.view.use, analysis.view.omit))
    (use if on else omit).update(names)
    return analysis.view.with_values(use=tuple(sorted(use)), omit=tuple(sorted(omit)))


def _why_no_feature(analysis: Analysis, name: str) -> str | None:
    choices = analysis.loaded.value.choices
    if name == analysis.target:
        return tr("It is the target.")
    if name == analysis.recipe.splitting.group:
        return tr("Its groups make the folds.")
    return None if name in (*choices.numeric, *choices.indicators) else REASONS[choices.kinds[name]]


def _row_switched(analysis: Analysis, number: float) -> DataView:
    view, table = analysis.view, analysis.loaded.value.table
    if number in view.keep or number in table.skipped:
        return view.with_entries("keep", {*view.keep} ^ {number})
    if number in view.drop:
        return view.with_entries("drop", {*view.drop} - {number})
    if number not in table.row_numbers:
        raise InputError(tr("The table has no row {row}.", row=number))
    return _dropping(analysis, [int(number)])


def _dropping(analysis: Analysis, rows: list[int]) -> DataView:
    """A column that only these rows turned into text becomes numbers."""
    view = analysis.view.with_entries("drop", {*analysis.view.drop, *rows})
    for doubt in analysis.loaded.value.table.doubts.values():
        if isinstance(doubt, StrayCells) and not doubt.without(view.drop):
            if doubt.only_marks:
                view = _adding(view, "tidy", [doubt.column])
            view = _adding(view, "blank", _blanks(doubt))
    return view
