"""The data page's settings, by what they belong to: the file, the table, the fit and the tab.

Each declares what it depends on, and starts afresh when that changes.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from explorer.data.examples import EXAMPLES
from explorer.data.table import ENCODINGS
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.solver.penalties import methods
from explorer.text import tr
from explorer.ui.kit.fields import STRENGTH, Choice, Names, Number, Text
from explorer.ui.kit.host import DIGEST_LENGTH
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.data.loss_words import LOSS_WORDS
from explorer.ui.pages.shared.settings import Method

TABS = (
    *("table", "validation", "methods", "map", "plane", "columns"),
    *("accuracy", "stability", "predict", "export"),
)
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}
DECIMALS = {"point": ".", "comma": ","}
ROW = Number(1, 10**7, whole=True)
_DECIMAL, _ENCODING = Choice(("auto", *DECIMALS)), Choice(("auto", *ENCODINGS))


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


class Digest(Text):
    """Stands for a file's content, which never enters a link."""

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be {count} hexadecimal digits, not “{given}”.",
            name=name,
            count=DIGEST_LENGTH,
            given=given,
        )

    def read(self, text: str) -> str:
        if text and not re.fullmatch(f"[0-9a-f]{{{DIGEST_LENGTH}}}", text):
            raise ValueError(text)
        return text


def penalized() -> list[str]:
    return [name for name, kind in methods().items() if kind.penalizes]


# Which file it is; and with that, what decides the table's rows and columns.
SOURCE = ("data", "file", "digest")
CELLS = (*SOURCE, "sheet", "separator", "header")


@dataclass(frozen=True)
class FileSettings(View):
    """An example, or an upload and how it is read."""

    data: str = setting("mice", Choice((*EXAMPLES, "upload")))
    file: str = setting("", Text(), depends=["data"])
    digest: str = setting("", Digest(), depends=["data", "file"])
    separator: str = setting("auto", Choice(("auto", *SEPARATORS)), depends=SOURCE)
    decimal: str = setting("auto", _DECIMAL, depends=SOURCE)
    sheet: str = setting("", Text(), depends=SOURCE)
    header: int | None = setting(None, Number(0, 10**7, whole=True), depends=[*SOURCE, "sheet"])
    encoding: str = setting("auto", _ENCODING, depends=SOURCE)
    # Values that mean “no value”: in every column, and by entries of a column, a tab and a value.
    missing: tuple[str, ...] = setting((), Names(), depends=SOURCE)
    blank: tuple[str, ...] = setting((), Names(), depends=CELLS)
    # Rows that the reader would skip, but are data.
    keep: tuple[int, ...] = setting((), Rows(), depends=CELLS)


@dataclass(frozen=True)
class TableSettings(View):
    """The rows and the columns that are fitted."""

    drop: tuple[int, ...] = setting((), Rows(), depends=CELLS)
    target: str = setting("", Text(), depends=CELLS)
    # The user's readings of doubts, and columns' kinds. Each entry is a key, a tab and a reading.
    answers: tuple[str, ...] = setting((), Names(), depends=CELLS)
    # The features to start from: the numbers, those and the categories, or none.
    pick: str = setting("text", Choice(("numbers", "text", "only", "usual")), depends=CELLS)
    use: tuple[str, ...] = setting((), Names(), depends=[*CELLS, "pick"])
    omit: tuple[str, ...] = setting((), Names(), depends=[*CELLS, "pick"])
    # These two and `pick=usual` wait here for the table, with which `older_links` reads them.
    columns: tuple[str, ...] = setting((), Names(), depends=[*CELLS, "pick"])
    include: tuple[str, ...] = setting((), Names(), depends=[*CELLS, "pick"])
    # The value of a text column that its indicators compare with.
    base: str = setting("commonest", Choice(("first", "commonest")), depends=CELLS)
    # The strengths that are tried: every knot of the path, or that only on a small table.
    grid: str = setting("auto", Choice(("auto", "full")), depends=CELLS)


@dataclass(frozen=True)
class ProblemSettings(View):
    """With the table and the method, all that decides the fit at a given strength."""

    transform: str = setting("none", Choice(("none", "log")), depends=[*CELLS, "target"])
    # For a two-class target. Any other is fitted by squared loss.
    loss: str = setting("logistic", Choice((*LOSS_WORDS,)), depends=CELLS)
    standardize: str = setting("on", Choice(("on", "off")))
    # Columns that the group lasso keeps or drops as one. Each entry is a name, a tab, and a label.
    together: tuple[str, ...] = setting((), Names(), depends=CELLS)
    # The column whose groups make the folds, and which is then no feature.
    group: str = setting("", Text(), depends=[*CELLS, "folds"])


FILE, TABLE = tuple(FileSettings.kinds()), tuple(TableSettings.kinds())
# A strength suits one problem only.
_PROBLEM = (*FILE, *TABLE, *ProblemSettings.kinds(), "method", "rule")


@dataclass(frozen=True)
class FitSettings(ProblemSettings, Method):
    """With neither `lam` nor `t`, cross-validation chooses the strength by `rule`."""

    method: str = setting("lasso", Choice(penalized))
    lam: float | None = setting(None, STRENGTH, depends=[*_PROBLEM, "t"])
    t: float | None = setting(None, STRENGTH, depends=[*_PROBLEM, "lam"])
    rule: str = setting("best", Choice(("1se", "best")))
    folds: str = setting("auto", Choice(("auto", "random", "blocks", "group")), depends=CELLS)
    seed: int = setting(0, Number(0, 10**6, whole=True))


_NEW_FILE = (*SOURCE, "newdata", "newdigest")


@dataclass(frozen=True)
class TabSettings(View):
    """What is shown of the fit. None of these changes it."""

    tab: str = setting("validation", Choice(TABS))
    # The first row that the table editor shows.
    start: int = setting(1, ROW, depends=CELLS)
    axis: str = setting("lam", Choice(("lam", "fraction")))
    basis: str = setting("features", Choice(("features", "pca")))
    first: str = setting("", Text(), depends=CELLS)
    second: str = setting("", Text(), depends=CELLS)
    compare: str = setting("best", Choice(("best", "lam")))
    methods: str = setting("classic", Choice(("classic", "all")))
    # Which columns a subset is chosen from, and must rebuild.
    among: str = setting("features", Choice(("features", "all")))
    k: int = setting(3, Number(1, MAX_CURVE_SIZE, whole=True))
    code: str = setting("python", Choice(("python", "scikit-learn", "r")))
    # What to predict: the typed `row`, the upload `newdata`, or the rows that lack a target.
    predict: str = setting("row", Choice(("row", "file", "gaps")), depends=SOURCE)
    # Each entry is a column's name, a tab, and its value.
    row: tuple[str, ...] = setting((), Names(), depends=CELLS)
    newdata: str = setting("", Text(), depends=SOURCE)
    newdigest: str = setting("", Digest(), depends=[*SOURCE, "newdata"])
    # How `newdata` is read. What was mended in the table is mended there too.
    newsheet: str = setting("", Text(), depends=_NEW_FILE)
    newencoding: str = setting("auto", _ENCODING, depends=_NEW_FILE)
    newdecimal: str = setting("auto", _DECIMAL, depends=_NEW_FILE)
    newmissing: tuple[str, ...] = setting((), Names(), depends=_NEW_FILE)
    newanswers: tuple[str, ...] = setting((), Names(), depends=_NEW_FILE)


FIT, TAB = tuple(FitSettings.kinds()), tuple(TabSettings.kinds())


@dataclass(frozen=True)
class History(View):
    """Views to return to, as links, and whether the work on this one is stopped."""

    # Stop has been pressed: show what is ready, and start nothing. Any other action goes on.
    stopped: str = setting("no", Choice(("no", "yes")))
    # Those of the uploads that were open before, the latest first.
    earlier: tuple[str, ...] = setting((), Names())
    # The one that Reset on Table, or another way to read the file, has just replaced.
    undo: str = setting("", Text(), depends=[*FILE, *TABLE, *FIT])
