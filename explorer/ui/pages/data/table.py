"""The Table tab: a preview, how the file was read, and the choice of columns."""

from explorer.data.examples import EXAMPLES
from explorer.data.table import AmbiguousNumberError, Layout
from explorer.text import InputError, format_number
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, aside, box, notes, results, table, tag, waiting
from explorer.ui.kit.jobs import Keyed
from explorer.ui.pages.data.analysis import Analysis, Waiting
from explorer.ui.pages.data.view import DECIMALS, SEPARATORS, DataView

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _MOST_SWITCHES = 6, 40, 150


def table_tab(analysis: Analysis) -> Block:
    view, layout = analysis.view, Layout()
    try:
        layout = analysis.loaded.value.table.layout
        body = results(_preview(analysis), *_columns(analysis))
    except Waiting as doing:
        body = waiting(str(doing))
    except InputError as error:
        body = results(trouble(error))
    source = (
        _reading(view, layout, _sheets(analysis))
        if view.data == "upload"
        else aside(EXAMPLES[view.data].credit)
    )
    return box("body table-tab", source, body)


def _sheets(analysis: Analysis) -> tuple[str, ...]:
    from explorer.data.reader.workbook import sheet_names

    upload = analysis.context.host.upload(analysis.view.file)
    found = upload and analysis.context.compute(sheet_names, Keyed(upload.key, upload.content))
    return found or ()


def trouble(error: InputError) -> Block:
    """The cause, or for a number that can be read two ways, the question."""
    cause = error
    if not isinstance(cause, AmbiguousNumberError):
        return box("trouble", str(error), role="alert")
    answers = (
        controls.button(f"{cause.readings[mark]:g} (decimal {name})", "decimal", name)
        for name, mark in DECIMALS.items()
    )
    question = f"Which number is “{cause.cell}”, in row {cause.row} of “{cause.column}”?"
    return box("trouble", question, box("buttons", *answers), role="alert")


def _reading(view: DataView, layout: Layout, sheet_menu: tuple[str, ...]) -> Block:
    def options(marks: dict[str, str], used: str | None, chosen: str) -> dict[str, str]:
        found = [name for name, mark in marks.items() if mark == used and chosen == "auto"]
        return {"auto": f"found: {found[0]}" if found else "find it"} | {
            name: name for name in marks
        }

    separators = options(SEPARATORS, layout.separator, view.separator)
    header = "" if view.header is None else str(view.header)
    found = "find it" if layout.header_row is None else str(layout.header_row)
    sheets = {name: name for name in sheet_menu}
    return box(
        "buttons reading",
        controls.select("Sheet", "sheet", sheets, layout.sheet or view.sheet)
        if sheets
        else controls.select("Separator", "separator", separators, view.separator),
        controls.select(
            "Decimal mark", "decimal", options(DECIMALS, layout.decimal, view.decimal), view.decimal
        ),
        controls.labelled(
            "Header row (0 for none)",
            controls.text_box("Header row", "header", header, placeholder=found),
        ),
    )


def _preview(analysis: Analysis) -> Block:
    frame = analysis.loaded.value.table.frame
    corner = frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
    rows = [
        [str(number), *map(_cell, row)] for number, row in enumerate(corner.to_numpy(object), 1)
    ]
    size = f"{len(frame):,} rows and {frame.shape[1]:,} columns."
    return box("preview", table(["row", *corner.columns], rows, "The first rows"), aside(size))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else format_number(value, 7)
    return str(value)[:40]


def _columns(analysis: Analysis) -> list[Child]:
    loaded, view, selection = analysis.loaded.value, analysis.view, analysis.selection
    choices, picked = loaded.choices, {*selection.features, *selection.indicators}
    offered = {name: name for name in choices.numeric}
    offered |= {name: f"{name} (indicators)" for name in choices.indicators}
    offered.pop(analysis.target, None)
    switches = (
        controls.chip(label, "switch", name, name in picked)
        for name, label in list(offered.items())[:_MOST_SWITCHES]
    )
    more = controls.text_box("A column’s name", "switch", "", "wide", placeholder="name")
    said, problem, loss = list(loaded.table.notes), None, None
    try:
        prepared = analysis.prepared.value
        said += prepared.notes
        if prepared.two_class:
            losses = {"logistic": "Logistic loss", "squared": "Squared loss"}
            loss = controls.choice("Loss", "loss", losses, view.loss)
    except InputError as error:
        problem = trouble(error)
    return [
        box(
            "buttons columns",
            controls.select(
                "Target", "target", {name: name for name in choices.targets}, analysis.target
            ),
            loss,
            controls.choice(
                "Scale", "standardize", {"on": "Standardize", "off": "Raw units"}, view.standardize
            ),
            controls.button("Fit it", "tab", "validation", "primary"),
        ),
        box(
            "features",
            box(
                "buttons",
                tag("strong", "", f"Features: {len(picked):,} of {len(offered):,}"),
                controls.button("All numbers", "pick", "usual", "link"),
                controls.button("None", "pick", "only", "link"),
            ),
            box("toggles", *switches, role="group", aria_label="Features"),
            controls.labelled("Switch another", more) if len(offered) > _MOST_SWITCHES else None,
        ),
        problem,
        notes(said),
    ]
