"""The Table tab: the target, and an editor for the rows, the columns and missing values."""

import re

import numpy as np

from explorer.data.choices import Choices, Kind, kind_names
from explorer.data.doubts import OpenQuestionError
from explorer.data.examples import EXAMPLES
from explorer.data.prediction import label_texts
from explorer.data.table import ROW_NAMES, Categorical, Table, cell_text
from explorer.text import InputError, format_number, ntr, quoted, sentences, tr, truncate
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, box, tag
from explorer.ui.pages.data import decisions, mending, reading
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.rail import problem_controls
from explorer.ui.pages.data.sources import about_files
from explorer.ui.pages.data.view import entry
from explorer.ui.pages.data.waiting import Waiting, if_ready, unseen_progress

PAGE_ROWS, _MOST_COLUMNS, _MOST_CELLS, _MOST_NOTES = 50, 150, 2000, 60
# In a table wider than this, the target is shown first, since it might be out of sight.
_FEW_COLUMNS = 20


def display(analysis: Analysis) -> Block:
    view, loaded = analysis.view, analysis.loaded.value
    said, pending, asked = tr("Choose the target and the features."), None, None
    try:
        prepared = analysis.prepared.value
        said = ntr(
            "The fit of {target} will use {used:,} of {rows:,} rows, and {count} feature.",
            "The fit of {target} will use {used:,} of {rows:,} rows, and {count} features.",
            len(prepared.names),
            claim="uses",
            target=truncate(analysis.fitted_target, 28),
            used=prepared.problem.rows,
            rows=len(loaded.table),
        )
    except Waiting as doing:
        pending = unseen_progress(doing)
    except OpenQuestionError as error:
        said, asked = tr("A question comes before the fit."), decisions.asking(error.doubt)
    except InputError as error:
        said, asked = str(error), _third_class(analysis)
    if view.data == "upload" and not view.target and loaded.suggested_target:
        likely = tr("{name} looks likely.", name=quoted(analysis.target))
        which = tr("Which column do you want to predict?")
        said = sentences(which, likely, None if pending else said)
    editor = box("editor", asked, _grid(analysis), _pager(analysis), _notes(analysis))
    return layout.display(said, [editor], pending)


def _third_class(analysis: Analysis) -> Block | None:
    """Offers to read the rarest of a target's three classes, such as “unknown”, as missing."""
    view = analysis.view
    column = analysis.loaded.value.table.columns.get(view.target)
    if not isinstance(column, Categorical) or len(column.levels) != 3:
        return None
    rarest = column.levels[np.bincount(column.codes + 1)[1:].argmin()]
    label = tr("Leave out the rows with {value}", value=quoted(rarest))
    marked = "\n".join([*view.blank, entry(view.target, rarest)])
    return box("buttons", controls.button(label, "blank", marked))


def rail(analysis: Analysis) -> Block:
    view, loaded = analysis.view, if_ready(lambda: analysis.loaded.value)
    target, chosen = if_ready(lambda: analysis.target), list[Child]([None] * 4)
    if loaded and target:
        targets = {name: loaded.as_target(name) for name in loaded.kinds}
        targets.setdefault(target, truncate(target, 40))
        picks = {"numbers": tr("All numbers"), "text": tr("With text"), "only": tr("None")}
        if loaded.picked("text") == loaded.picked("numbers"):
            del picks["text"]
        buttons = (controls.button(label, "pick", pick) for pick, label in picks.items())
        label, is_wide = tr("Switch a column"), len(loaded.kinds) > _MOST_COLUMNS
        another = controls.text_box(label, "switch", "", "wide", placeholder=tr("its name"))
        chosen = [
            controls.select(tr("Target"), "target", targets, target),
            controls.titled(tr("Features"), box("buttons picks", *buttons)),
            controls.labelled(label, another) if is_wide else None,
            controls.button(tr("Fit it"), "tab", "validation", "primary"),
        ]
    chosen.append(controls.button(tr("Undo"), "undo") if view.undo else None)
    example = EXAMPLES.get(view.data)
    in_sight, rare = ([], []) if example else reading.options(analysis)
    note = aside(example.credit if example else about_files(analysis.context.host))
    return layout.rail(*chosen, *in_sight, more=[*rare, *problem_controls(analysis)], note=note)


def _window(analysis: Analysis) -> range:
    """The positions of the rows on show."""
    table = analysis.loaded.value.table
    size = min(PAGE_ROWS, _MOST_CELLS // min(len(table.columns), _MOST_COLUMNS))
    first = min(int(np.searchsorted(table.row_numbers, analysis.view.start)), len(table) - 1)
    return range(first, first + size)


def _grid(analysis: Analysis) -> Block:
    loaded, view, window = analysis.loaded.value, analysis.view, _window(analysis)
    selection = if_ready(lambda: analysis.reviewed.selection) or if_ready(lambda: analysis.chosen)
    table = selection.decoded(loaded.table) if selection else loaded.table
    prepared = if_ready(lambda: analysis.prepared.value)
    target = selection.target if selection else None
    features = {*selection.features, *selection.indicators} if selection else set()
    names = list(table.columns)[:_MOST_COLUMNS]
    if target and target in table.columns and len(table.columns) > _FEW_COLUMNS:
        names = [target, *(name for name in names if name != target)]
    looks = {n: "target" if n == target else "" if n in features else "unused" for n in names}
    heads = [_column_head(loaded, name, looks[name]) for name in names]
    shown = np.setdiff1d(table.row_numbers[window.start : window.stop], view.drop)
    doubts: dict[str, set[int]] = {name: set() for name in names}
    for name, numbers in (each for doubt in analysis.doubts for each in doubt.cells.items()):
        doubts.get(name, set()).update(np.intersect1d(numbers, shown).tolist())
    rows = {}
    for at in range(window.start, min(window.stop, len(table))):
        number = int(table.row_numbers[at])
        cells = (_cell(table, name, at, looks[name], number in doubts[name]) for name in names)
        left_out = number in view.drop or (prepared and not prepared.kept[at])
        label = truncate(label_texts(table, np.array([at])).get(ROW_NAMES, [""])[0])
        head = _row_head(number, label, number not in view.drop)
        rows[number] = tag("tr", "unused" if left_out else "", head, *cells)
    for number, text in table.skipped.items():
        if window.start <= np.searchsorted(table.row_numbers, number) <= window.stop:
            skipped = tag("td", "skipped", tr("Skipped: {text}", text=text), colspan=len(names))
            rows[number] = tag("tr", "unused", _row_head(number, "", False), skipped)
    head = tag("thead", "", tag("tr", "", tag("th", "", tr("row"), scope="col"), *heads))
    body = tag("tbody", "", *(rows[number] for number in sorted(rows)))
    label = tr("The table", claim="table")
    return box("table", tag("table", "", head, body), role="region", aria_label=label, tabindex=0)


def _column_head(choices: Choices, name: str, look: str) -> Block:
    """A switch and a menu of kinds. Text can be numbers only if it has digits."""
    column, kinds = choices.table.columns[name], kind_names(*Kind)
    if isinstance(column, Categorical) and not re.search(r"\d", "".join(column.levels[:50])):
        del kinds[Kind.NUMBER]
    options = (tag("option", "", label, value=str(kind)) for kind, label in kinds.items())
    label, kind = tr("The kind of {name}", name=quoted(name)), str(choices.kinds[name])
    menu = tag("select", "", *options, data_name=mending.KIND + name, value=kind, aria_label=label)
    title = box("name", truncate(name, 28))
    if look != "target" and name in (*choices.numeric, *choices.indicators):
        title = _switch(truncate(name, 28), "switch", name, not look)
    return tag("th", look, title, box("kind", menu), scope="col")


def _switch(label: str, name: str, text: str, on: bool, **attrs: object) -> Block:
    """The label stands outside the button, so that a scene, which has no buttons, keeps it."""
    button = controls.button(
        None, name, text, "", aria_pressed="true" if on else "false", aria_label=label, **attrs
    )
    return box("switch", box("toggles", button), tag("span", "", label, aria_hidden="true"))


def _row_head(number: int, label: str, used: bool) -> Block:
    """The Tab key skips these many switches, and reaches the box that does their work."""
    switch = _switch(f"{number}  {label}".strip(), "line", str(number), used, tabindex=-1)
    return tag("th", "", switch, scope="row")


def _cell(table: Table, name: str, at: int, look: str, doubt: bool) -> Block:
    column = table.written.get(name, table.columns[name])
    text = cell_text(column, at)
    if not text:
        return tag("td", f"{look} gap", tag("mark", "", "–") if doubt else "–")
    shown = truncate(text, 30) if isinstance(column, Categorical) else format_number(column[at], 7)
    return tag("td", look, tag("mark", "", shown) if doubt else shown)


def _pager(analysis: Analysis) -> Block:
    table, window = analysis.loaded.value.table, _window(analysis)
    numbers, columns = table.row_numbers, len(table.columns)
    named = {"rows": len(table), "columns": columns}
    size = tr("Rows: {rows:,}. Columns: {columns:,}. Press one to use it or leave it out.", **named)
    if columns > _MOST_COLUMNS:
        size = sentences(size, tr("The first {count} columns are shown.", count=_MOST_COLUMNS))
    starts = {
        tr("Previous rows"): max(window.start - len(window), 0),
        tr("Next rows"): window.stop if window.stop < len(table) else window.start,
        tr("Last"): max(len(table) - len(window), 0),
    }
    moves = [
        controls.button(
            label, "start", str(numbers[at]), disabled="" if at == window.start else None
        )
        for label, at in starts.items()
    ]
    jump = controls.text_box(tr("From row"), "start", str(numbers[window.start]))
    paging = [controls.labelled(tr("From row"), jump), *moves] if len(table) > len(window) else []
    row = controls.labelled(tr("Switch row"), controls.text_box(tr("Switch row"), "line", ""))
    return box("bar", aside(size), box("buttons", row, *paging))


def _notes(analysis: Analysis) -> Block:
    """The one list of what was decided about the table, and then what is beyond doubt."""
    view, notes = analysis.view, analysis.table_notes
    items = [decisions.decided(doubt) for doubt in analysis.doubts if not doubt.is_open]
    if (namesake := view.namesake()) and view.like(namesake).selects != view.selects:
        other = tr("This is not the {name} that was open before.", name=quoted(view.file))
        other = sentences(other, tr("Its content differs, so it starts afresh."))
        inherit = controls.button(tr("Use the same columns"), "inherit")
        items.insert(0, tag("li", "doubt", other, " ", inherit))
    items += [tag("li", "", note) for note in notes[:_MOST_NOTES]]
    if (more := len(notes) - _MOST_NOTES) > 0:
        said = ntr("The report has {count} more note.", "The report has {count} more notes.", more)
        items.append(tag("li", "", said))
    return tag("ul", "notes", *items, data_testid="table-notes", tabindex=0, aria_label=tr("Notes"))
