"""The data page's view: which table, which columns, which fit, and which picture of it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from explorer.data.examples import EXAMPLES
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.ui.kit.fields import STRENGTH, Choice, Names, Number, Text
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.settings import Method

TABS = {
    "table": "Table",
    "validation": "Validation",
    "map": "Map",
    "plane": "Plane",
    "methods": "All methods",
    "columns": "Column subsets",
    "export": "Results and code",
}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}
DECIMALS = {"point": ".", "comma": ","}
_READING = ("separator", "decimal", "header", "sheet")
_COLUMNS = ("target", "pick", "columns", "first", "second", "loss")


@dataclass(frozen=True)
class DataView(Method):
    """With neither `lam` nor `t`, the strength is cross-validation's one-standard-error choice."""

    tab: str = setting("validation", Choice(tuple(TABS)))
    data: str = setting("prostate", Choice((*EXAMPLES, "upload")))
    # An upload's name. Its content never enters a link.
    file: str = setting("", Text())
    separator: str = setting("auto", Choice(("auto", *SEPARATORS)))
    decimal: str = setting("auto", Choice(("auto", *DECIMALS)))
    header: int | None = setting(None, Number(0, 10**7, whole=True))
    sheet: str = setting("", Text())
    target: str = setting("", Text())
    # The features are the usual ones with `columns` switched, or else just `columns`.
    pick: str = setting("usual", Choice(("usual", "only")))
    columns: tuple[str, ...] = setting((), Names())
    # For a two-class target. Any other is fitted by squared loss.
    loss: str = setting("logistic", Choice(("logistic", "squared")))
    standardize: str = setting("on", Choice(("on", "off")))
    lam: float | None = setting(None, STRENGTH)
    t: float | None = setting(None, STRENGTH)
    axis: str = setting("lam", Choice(("lam", "fraction")))
    basis: str = setting("features", Choice(("features", "pca")))
    first: str = setting("", Text())
    second: str = setting("", Text())
    compare: str = setting("best", Choice(("best", "lam")))
    # Which columns a subset is chosen from, and must rebuild.
    among: str = setting("features", Choice(("features", "all")))
    k: int = setting(3, Number(1, MAX_CURVE_SIZE, whole=True))

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = super().completed({**values, "lam": None} if "t" in values else values)
        aliases = EXAMPLES[view.data].aliases if view.data in EXAMPLES else {}
        target, first, second, *columns = (
            aliases.get(name, name)
            for name in (view.target, view.first, view.second, *view.columns)
        )
        return replace(view, target=target, first=first, second=second, columns=tuple(columns))

    def applies(self, name: str) -> bool:
        if name in ("file", *_READING) and self.data != "upload":
            return False
        return getattr(self, name) not in ("", ()) and super().applies(name)

    def changed(self, name: str, text: str) -> Self:
        """A strength suits one problem only, so a new problem goes back to the validated one."""
        if name == "header" and not text.strip():
            return replace(self, header=None)._without(*_COLUMNS, "lam", "t")
        view = super().changed(name, text)
        if name in ("lam", "t"):
            return view._without("t" if name == "lam" else "lam")
        if name == "file":
            # The same file again, after a restart or for a talk, keeps what was chosen for it.
            if (self.data, self.file) == ("upload", view.file):
                return view
            view = replace(view, data="upload", tab="table")
        if name in ("data", "file"):
            view = view._without(*_READING, "first", "second")
        if name in ("data", "file", "sheet", "separator", "header"):
            view = view._without(*_COLUMNS)
        if name in ("data", "file", *_READING, "target", "loss", "standardize", "method"):
            view = view._without("lam", "t")
        return view

    def _without(self, *names: str) -> Self:
        defaults: dict[str, Any] = {f.name: f.default for f in fields(self) if f.name in names}
        return replace(self, **defaults)

    @property
    def options(self) -> dict[str, Any]:
        """For `read_table`."""
        return {
            "separator": SEPARATORS.get(self.separator),
            "decimal": DECIMALS.get(self.decimal),
            "header_row": self.header,
            "sheet": self.sheet or None,
        }
