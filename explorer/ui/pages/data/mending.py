"""What can be done to a table on the page: switching rows and columns, and settling doubts."""

from explorer.data.choices import Kind, Reason
from explorer.data.design_matrix import Selection
from explorer.text import InputError, quoted, sentences, tr
from explorer.ui.kit.page import Action
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.settings import ROW
from explorer.ui.pages.data.view import DataView, pairs
from explorer.ui.pages.data.waiting import if_ready

# A column's menu of kinds sends an action named this, and then the column.
KIND = "kind:"


def mended(analysis: Analysis, action: Action) -> DataView | None:
    """None if the action is not one of these."""
    view = analysis.view
    match action:
        case Action("switch", str(name)):
            return _switched(analysis, name)
        case Action("answer", str(text)):
            return _answered(analysis, *pairs([text])[0])
        case Action(name, str(kind)) if name.startswith(KIND):
            return _answered(analysis, name, kind)
        case Action("newanswer", str(text)):
            return view.answered("newanswers", *pairs([text])[0])
        case Action("pick", str(which)):
            return view.changed("pick", which).afresh("use", "omit", "columns", "include")
        case Action("line", str(number)):
            return _row_switched(analysis, ROW.checked(tr("The row"), number))
        case Action("mark", str(values)):
            return view.with_entries("missing", dict.fromkeys([*view.missing, values.strip()]))
        case Action("unmark", str(value)):
            return view.with_entries("missing", (each for each in view.missing if each != value))
        case Action("inherit") if namesake := view.namesake():
            return view.like(namesake)
    return None


def _answered(analysis: Analysis, key: str, reading: str) -> DataView:
    """A column that is given a kind is a feature, or is none, as that kind is."""
    view, name = analysis.view.answered("answers", key, reading), key.partition(":")[2]
    if name == analysis.target:
        return view.with_values(target=name)
    if name and reading in (*Kind, "text"):
        is_feature = reading in (Kind.NUMBER, Kind.CATEGORY)
        use = {*view.use} - {name} | ({name} if is_feature else set())
        view = view.with_values(use=(*sorted(use),), omit=(*(n for n in view.omit if n != name),))
    return view


def _switched(analysis: Analysis, name: str) -> DataView:
    analysis.loaded.value.table.column(name)
    selection = if_ready(lambda: analysis.reviewed.selection) or analysis.chosen
    on = name not in (*selection.features, *selection.indicators)
    if on and (reason := _why_no_feature(analysis, name, selection)):
        raise InputError(sentences(tr("{name} cannot be a feature.", name=quoted(name)), reason))
    use, omit = ({*each} - {name} for each in (analysis.view.use, analysis.view.omit))
    (use if on else omit).add(name)
    return analysis.view.with_values(use=tuple(sorted(use)), omit=tuple(sorted(omit)))


def _why_no_feature(analysis: Analysis, name: str, selection: Selection) -> str | None:
    choices = analysis.loaded.value
    if name == selection.target:
        return tr("It is the target.")
    if name == selection.group:
        return tr("Its groups make the folds.")
    if name in selection.doubted:
        return tr("It gives the target away. Change that decision to use it.")
    usable = name in (*choices.numeric, *choices.indicators)
    return None if usable else choices.reasons.get(name, Reason.RARE).value


def _row_switched(analysis: Analysis, number: float) -> DataView:
    view, table = analysis.view, analysis.loaded.value.table
    if number in view.keep or number in table.skipped:
        return view.with_entries("keep", {*view.keep} ^ {number})
    if number in view.drop:
        return view.with_entries("drop", {*view.drop} - {number})
    if number not in table.row_numbers:
        raise InputError(tr("The table has no row {row}.", row=number))
    return view.with_entries("drop", {*view.drop, int(number)})
