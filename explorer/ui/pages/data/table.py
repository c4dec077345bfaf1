"""The Table tab: the target, and an editor for the rows, the columns and missing values."""

import numpy as np

from explorer.data.choices import Kind
from explorer.data.examples import EXAMPLES
from explorer.data.prediction import row_names
from explorer.data.table import Categorical, Table, cell_text
from explorer.text import InputError, format_number, ntr, quoted, sentences, tr, truncate
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, aside, box, tag
from explorer.ui.pages.data import mending, reading, selecting
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.rail import problem_controls
from explorer.ui.pages.data.sources import about_files
from explorer.ui.pages.data.waiting import Waiting, if_ready, unseen_progress

PAGE_ROWS, _MOST_COLUMNS, _MOST_CELLS, _MOST_NOTES = 50, 150, 2000, 60
# In a table wider than this, the target is shown first, since it might be out of sight.
_FEW_COLUMNS = 20
_KINDS = {
    Kind.NUMBERS: tr("numbers"),
    Kind.SPARSE: tr("mostly missing"),
    Kind.ROW_INDEX: tr("row index"),
    Kind.DAY_COUNTS: tr("dates"),
    Kind.CATEGORIES: tr("categories"),
    Kind.TEXT: tr("text"),
    Kind.DATES: tr("dates"),
    Kind.MIXED: tr("numbers and text"),
    Kind.CONSTANT: tr("constant"),
    Kind.EMPTY: tr("empty"),
}


def display(analysis: Analysis) -> Block:
    view, loaded = analysis.view, analysis.loaded.value
    said, pending = tr("Choose the target and the features."), None
    notes = tuple(selecting.reader_notes(loaded.table, analysis.doubts))
    try:
        prepared = analysis.prepared.value
        notes = analysis.table_notes
        said = ntr(
            "The fit of {target} will use {used:,} of {rows:,} rows, and {count} feature.",
            "The fit of {target} will use {used:,} of {rows:,} rows, and {count} features.",
            len(prepared.names),
            target=truncate(analysis.fitted_target, 28),
            used=prepared.problem.rows,
            rows=len(loaded.table),
        )
    except Waiting as doing:
        pending = unseen_progress(doing)
    except InputError as error:
        said = str(error)
    if view.data == "upload" and not view.target and loaded.choices.suggested_target:
        question = tr(
            "Which column do you want to predict? {name} looks likely.",
            name=quoted(analysis.target),
        )
        said = sentences(question, None if pending else said)
    return layout.display(
        said, [box("editor", _grid(analysis), _pager(analysis), _notes(analysis, notes))], pending
    )


def rail(analysis: Analysis) -> Block:
    view, loaded = analysis.view, if_ready(lambda: analysis.loaded.value)
    target, chosen = if_ready(lambda: analysis.target), list[Child]([None] * 4)
    if loaded and target:
        targets = {name: truncate(name, 40) for name in (*loaded.choices.targets, target)}
        picks = [
            controls.button(tr("All numbers"), "pick", "numbers"),
            controls.button(tr("With text"), "pick", "text") if loaded.choices.categories else None,
            controls.button(tr("None"), "pick", "only"),
        ]
        another = controls.text_box(
            tr("Switch a column"), "switch", "", "wide", placeholder=tr("its name")
        )
        chosen = [
            controls.select(tr("Target"), "target", targets, target),
            controls.titled(tr("Features"), box("buttons picks", *picks)),
            controls.labelled(tr("Switch a column"), another)
            if len(loaded.table.columns) > _MOST_COLUMNS
            else None,
            controls.button(tr("Fit it"), "tab", "validation", "primary"),
        ]
    chosen.append(controls.button(tr("Undo the reset"), "undo") if view.undo else None)
    if view.data in EXAMPLES:
        return layout.rail(
            *chosen, more=problem_controls(analysis), note=aside(EXAMPLES[view.data].credit)
        )
    in_sight, rare = reading.options(analysis)
    return layout.rail(
        *chosen,
        *in_sight,
        more=[*rare, *problem_controls(analysis)],
        note=aside(about_files(analysis.context.host)),
    )


def _window(analysis: Analysis) -> range:
    """The positions of the rows on show."""
    table = analysis.loaded.value.table
    size = min(PAGE_ROWS, _MOST_CELLS // min(len(table.columns), _MOST_COLUMNS))
    first = min(int(np.searchsorted(table.row_numbers, analysis.view.start)), len(table) - 1)
    return range(first, first + size)


def _grid(analysis: Analysis) -> Block:
    loaded, view, window = analysis.loaded.value, analysis.view, _window(analysis)
    table, selection = loaded.table, if_ready(lambda: analysis.selection)
    prepared = if_ready(lambda: analysis.prepared.value)
    target = selection.target if selection else None
    features = {*selection.features, *selection.indicators} if selection else set()
    names = list(table.columns)[:_MOST_COLUMNS]
    if target and target in table.columns and len(table.columns) > _FEW_COLUMNS:
        names = [target, *(name for name in names if name != target)]
    looks = {n: "target" if n == target else "" if n in features else "unused" for n in names}
    usable = {*loaded.choices.numeric, *loaded.choices.indicators} - {target}
    heads = [
        tag(
            "th",
            looks[name],
            _switch(truncate(name, 28), "switch", name, name in features)
            if name in usable
            else box("name", truncate(name, 28)),
            box("kind", tr("target") if name == target else _KINDS[loaded.choices.kinds[name]]),
            scope="col",
        )
        for name in names
    ]
    shown = table.row_numbers[window.start : window.stop]
    doubts = {
        n: {*np.intersect1d(d.rows, shown).tolist()} for n, d in table.doubts.items() if n in looks
    }
    rows = {}
    for at in range(window.start, min(window.stop, len(table))):
        number = int(table.row_numbers[at])
        doubted = number not in view.drop
        cells = (
            _cell(table, name, at, looks[name], doubted and number in doubts.get(name, ()))
            for name in names
        )
        left_out = number in view.drop or (prepared and not prepared.kept[at])
        label = truncate(row_names(table, np.array([at]), None)[0])
        head = _row_head(number, label, number not in view.drop)
        rows[number] = tag("tr", "unused" if left_out else "", head, *cells)
    for number, text in table.skipped.items():
        above = number < table.row_numbers[0]
        if window.start == 0 if above else window.stop >= len(table):
            skipped = tag("td", "skipped", tr("Skipped: {text}", text=text), colspan=len(names))
            rows[number] = tag("tr", "unused", _row_head(number, "", False), skipped)
    head = tag("thead", "", tag("tr", "", tag("th", "", tr("row"), scope="col"), *heads))
    body = tag("tbody", "", *(rows[number] for number in sorted(rows)))
    return box(
        "table", tag("table", "", head, body), role="region", aria_label=tr("The table"), tabindex=0
    )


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
        return tag("td", f"{look} gap", "–")
    shown = truncate(text, 30) if isinstance(column, Categorical) else format_number(column[at], 7)
    return tag("td", look, tag("mark", "", shown) if doubt else shown)


def _pager(analysis: Analysis) -> Block:
    table, window = analysis.loaded.value.table, _window(analysis)
    numbers, columns = table.row_numbers, len(table.columns)
    size = tr(
        "Rows: {rows:,}. Columns: {columns:,}. Press one to use it or leave it out.",
        rows=len(table),
        columns=columns,
    )
    cut = (
        tr("The first {count} columns are shown.", count=_MOST_COLUMNS)
        if columns > _MOST_COLUMNS
        else None
    )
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
    return box("bar", aside(sentences(size, cut)), box("buttons", row, *paging))


def _notes(analysis: Analysis, notes: tuple[str, ...]) -> Block:
    """Those with a remedy come first."""
    view = analysis.view
    remedies = {doubt.note: mending.remedies(doubt) for doubt in analysis.doubts}
    if leak := if_ready(lambda: analysis.leak):
        remedies = {leak: [mending.leak_remedy(analysis)]} | remedies
    if (namesake := view.namesake()) and view.like(namesake).selects != view.selects:
        other = tr(
            "This is not the {name} that was open before: its content differs, so it starts "
            "afresh.",
            name=quoted(view.file),
        )
        remedies = {other: [controls.button(tr("Use the same columns"), "inherit")]} | remedies
    items = [
        tag("li", "doubt", note, *(part for button in buttons for part in (" ", button)))
        for note, buttons in list(remedies.items())[:_MOST_NOTES]
    ]
    items += [tag("li", "", note) for note in notes[:_MOST_NOTES] if note not in remedies]
    if (more := len(notes) - _MOST_NOTES) > 0:
        items.append(
            tag(
                "li",
                "",
                ntr(
                    "The report has {count} more note.", "The report has {count} more notes.", more
                ),
            )
        )
    return tag("ul", "notes", *items, data_testid="table-notes", tabindex=0, aria_label=tr("Notes"))
