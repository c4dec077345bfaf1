"""The data page's view: which table, which columns, which fit, and which picture of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from explorer.data.examples import EXAMPLES
from explorer.data.table import ENCODINGS, Layout
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.solver.penalties import methods
from explorer.text import tr
from explorer.ui.kit.fields import STRENGTH, Choice, Names, Number, Text
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.settings import Method

# In the order of an analyst's work.
STEPS = {
    "table": tr("Table"),
    "validation": tr("Fit"),
    "accuracy": tr("How good"),
    "stability": tr("How sure"),
    "predict": tr("Predict"),
    "export": tr("Report"),
    "methods": tr("All methods"),
}
GEOMETRY = {"map": tr("Map"), "plane": tr("Plane"), "columns": tr("Column subsets")}
TABS = STEPS | GEOMETRY
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}
DECIMALS = {"point": ".", "comma": ","}
ROW = Number(1, 10**7, whole=True)
MOST_EARLIER = 3

_READING = ("separator", "decimal", "header", "sheet", "encoding", "missing", "keep")
_COLUMNS = (
    "target",
    "pick",
    "columns",
    "include",
    "together",
    "first",
    "second",
    "loss",
    "transform",
    "group",
    "folds",
    "row",
)
_NEW_READING = ("newsheet", "newencoding", "newdecimal", "newmissing")
_ROWS = ("drop", "keep", "start")
# A strength suits one problem only, so changing any of these goes back to the validated one.
_PROBLEM = (
    *_READING,
    "target",
    "pick",
    "columns",
    "include",
    "together",
    "drop",
    "loss",
    "transform",
    "standardize",
    "group",
    "method",
    "rule",
)
# Left out of a link while they have their defaults, which therefore can never change.
_QUIET = (
    "encoding",
    "transform",
    "rule",
    "folds",
    "seed",
    "start",
    "predict",
    "code",
    "methods",
    *_NEW_READING,
)


class Rows(Text):
    """Rows' numbers, with commas between them."""

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be rows’ numbers, with commas between them, not “{given}”.",
            name=name,
            given=given,
        )

    def read(self, text: str) -> tuple[int, ...]:
        return tuple(sorted({int(ROW.read(part)) for part in text.split(",") if part}))

    def write(self, value: Iterable[int]) -> str:
        return ",".join(map(str, value))


def penalized() -> list[str]:
    return [name for name, kind in methods().items() if kind.penalizes]


@dataclass(frozen=True)
class DataView(Method):
    """With neither `lam` nor `t`, cross-validation chooses the strength by `rule`."""

    method: str = setting("lasso", Choice(penalized))
    tab: str = setting("validation", Choice(tuple(TABS)))
    data: str = setting("prostate", Choice((*EXAMPLES, "upload")))
    # An upload's name. Its content never enters a link.
    file: str = setting("", Text())
    separator: str = setting("auto", Choice(("auto", *SEPARATORS)))
    decimal: str = setting("auto", Choice(("auto", *DECIMALS)))
    header: int | None = setting(None, Number(0, 10**7, whole=True))
    sheet: str = setting("", Text())
    encoding: str = setting("auto", Choice(("auto", *ENCODINGS)))
    missing: tuple[str, ...] = setting((), Names())
    # Rows that the reader would skip but are data, and rows of data to leave out.
    keep: tuple[int, ...] = setting((), Rows())
    drop: tuple[int, ...] = setting((), Rows())
    # The first row that the table editor shows.
    start: int = setting(1, ROW)
    target: str = setting("", Text())
    transform: str = setting("none", Choice(("none", "log")))
    # The features are the usual ones with `columns` switched, or else just `columns`.
    pick: str = setting("usual", Choice(("usual", "only")))
    columns: tuple[str, ...] = setting((), Names())
    # Mostly missing columns to add to the usual ones. In `columns`, one is switched off.
    include: tuple[str, ...] = setting((), Names())
    # Columns that the group lasso keeps or drops as one. Each entry is a name, a tab, and a label.
    together: tuple[str, ...] = setting((), Names())
    # For a two-class target. Any other is fitted by squared loss.
    loss: str = setting("logistic", Choice(("logistic", "squared")))
    standardize: str = setting("on", Choice(("on", "off")))
    lam: float | None = setting(None, STRENGTH)
    t: float | None = setting(None, STRENGTH)
    rule: str = setting("1se", Choice(("1se", "best")))
    folds: str = setting("random", Choice(("random", "blocks", "group")))
    group: str = setting("", Text())
    seed: int = setting(0, Number(0, 10**6, whole=True))
    axis: str = setting("lam", Choice(("lam", "fraction")))
    basis: str = setting("features", Choice(("features", "pca")))
    first: str = setting("", Text())
    second: str = setting("", Text())
    compare: str = setting("best", Choice(("best", "lam")))
    methods: str = setting("classic", Choice(("classic", "all")))
    # Which columns a subset is chosen from, and must rebuild.
    among: str = setting("features", Choice(("features", "all")))
    k: int = setting(3, Number(1, MAX_CURVE_SIZE, whole=True))
    # What to predict: the typed `row`, the upload `newdata`, or the rows that lack a target.
    predict: str = setting("row", Choice(("row", "file", "gaps")))
    # Each entry is a column's name, a tab, and its value.
    row: tuple[str, ...] = setting((), Names())
    newdata: str = setting("", Text())
    # How `newdata` is read. Values that are `missing` in the table are so there too.
    newsheet: str = setting("", Text())
    newencoding: str = setting("auto", Choice(("auto", *ENCODINGS)))
    newdecimal: str = setting("auto", Choice(("auto", *DECIMALS)))
    newmissing: tuple[str, ...] = setting((), Names())
    code: str = setting("python", Choice(("python", "scikit-learn", "r")))
    # The links of the uploads that were open before, the latest first.
    earlier: tuple[str, ...] = setting((), Names())

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = super().completed({**values, "lam": None} if "t" in values else values)
        aliases = EXAMPLES[view.data].aliases if view.data in EXAMPLES else {}
        names = (view.target, view.first, view.second, *view.columns)
        target, first, second, *columns = (aliases.get(name, name) for name in names)
        return replace(view, target=target, first=first, second=second, columns=tuple(columns))

    def applies(self, name: str) -> bool:
        value = getattr(self, name)
        if name in ("file", *_READING) and self.data != "upload":
            return False
        if name in _QUIET and value == getattr(DataView, name):
            return False
        return value not in ("", ()) and super().applies(name)

    def changed(self, name: str, text: str) -> Self:
        if name == "header" and not text.strip():
            view = replace(self, header=None)
        else:
            view = super().changed(name, text)
        if name in ("lam", "t"):
            return view._without("t" if name == "lam" else "lam")
        if name == "file":
            return self._on_file(view.file)
        if name == "data":
            return self if view.data == self.data else replace(self._set_aside(), data=view.data)
        if name == "newdata":
            same = view.newdata == self.newdata
            return replace(view if same else view._without(*_NEW_READING), predict="file")
        if name in ("sheet", "separator", "header", "encoding"):
            view = view._without(*_COLUMNS, *_ROWS)
        if name == "target":
            view = view._without("transform")
        if name == "folds" and view.group:
            view = view._without("group", "lam", "t")
        if name == "group":
            view = replace(view, folds="group")
        return view._without("lam", "t") if name in _PROBLEM else view

    def with_entries(self, name: str, entries: Iterable[object]) -> Self:
        """`changed`, for a setting that is a list."""
        return self.changed(name, self.kinds()[name].write(entries))

    def reset(self) -> Self:
        """An upload stays open, and only its Table tab undoes the work done on the table."""
        kept = ["earlier"]
        if self.data == "upload":
            kept += ["data", "file", "tab"]
            kept += (
                []
                if self.tab == "table"
                else [*_READING, *_ROWS, "target", "pick", "columns", "include"]
            )
        return type(self)(**{name: getattr(self, name) for name in kept})

    def earlier_views(self) -> dict[str, Self]:
        views = (self.from_link(link)[0] for link in self.earlier[:MOST_EARLIER])
        return {view.file: view for view in views if view.file}

    def _on_file(self, file: str) -> Self:
        """A file that is open, or was, keeps what was chosen for it."""
        if (self.data, self.file) == ("upload", file):
            return self
        blank = self._set_aside()
        others = blank.earlier_views()
        view = self.earlier_views().get(file, replace(blank, tab="table"))
        earlier = tuple(other.link() for name, other in others.items() if name != file)
        return replace(view, data="upload", file=file, earlier=earlier)

    def _set_aside(self) -> Self:
        """Without all that belongs to this table. An upload's view is kept, to return to."""
        own = [self._without("earlier").link()] if self.data == "upload" and self.file else []
        view = self._without(
            *_READING, *_COLUMNS, *_ROWS, "file", "lam", "t", "predict", "newdata", *_NEW_READING
        )
        return replace(view, earlier=(*own, *self.earlier)[:MOST_EARLIER])

    def _without(self, *names: str) -> Self:
        defaults: dict[str, Any] = {f.name: f.default for f in fields(self) if f.name in names}
        return replace(self, **defaults)

    @property
    def layout(self) -> Layout:
        return Layout(
            SEPARATORS.get(self.separator),
            DECIMALS.get(self.decimal),
            self.header,
            self.sheet or None,
            None if self.encoding == "auto" else self.encoding,
            self.missing,
            self.keep,
        )

    @property
    def new_layout(self) -> Layout:
        return Layout(
            decimal=DECIMALS.get(self.newdecimal),
            sheet=self.newsheet or None,
            encoding=None if self.newencoding == "auto" else self.newencoding,
            missing=(*self.missing, *self.newmissing),
        )

    @property
    def typed_row(self) -> dict[str, str]:
        return dict(entry.partition("\t")[::2] for entry in self.row)
