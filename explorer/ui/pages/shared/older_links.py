"""Turns a link that an older release wrote into today's. No other module knows of older links.

A page writes every setting into its link, so a default is free to change. A setting that an older
release did not write is filled in here, with the value that its users saw. A short link that
someone typed gets today's defaults.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from explorer.data.choices import Choices, Kind
from explorer.data.table import Table, present
from explorer.ui.kit.view import settings_in

Settings = dict[str, str]


@dataclass(frozen=True)
class Unwritten:
    """A link that has all of `always` was written by the page. What it lacks was as `implied`."""

    always: tuple[str, ...]
    implied: Mapping[str, str]

    def filled(self, settings: Settings) -> Settings:
        return {**self.implied, **settings} if {*self.always} <= {*settings} else settings


# By page and tab.
_LESSONS = {
    ("shrinkage", "flaw"): Unwritten(("b1", "b2", "rho", "lam"), {"scale": "1"}),
    ("choose", "folds"): Unwritten(("fold", "lam", "seed"), {"useless": "0"}),
}
_DATA = Unwritten(
    ("pick", "loss", "standardize", "axis", "basis", "compare", "among", "k"),
    {"base": "first", "grid": "full", "rule": "1se"},
)
_NAMING_COLUMNS = ("target", "first", "second", "group", "columns", "use", "omit", "row")
# The two examples whose target was once called “target”.
_TARGETS = {"diabetes": "progression", "cancer": "diagnosis"}


def upgraded(page: str, link: str) -> str:
    """The settings of a link to this page, as today's release takes them."""
    given = dict(settings_in(link))
    lesson = _LESSONS.get((page, given.get("tab", "")))
    settings = _data(given) if page == "data" else lesson.filled(given) if lesson else given
    return link if settings == given else urlencode(settings)


def _data(given: Settings) -> Settings:
    settings = {**_DATA.filled(given)}
    if settings.keys() & _NAMING_COLUMNS:
        settings.setdefault("data", "prostate")
    if settings.keys() & {"columns", "include"}:
        settings.setdefault("pick", "usual")
    if settings.get("grid") == "short":
        settings["grid"] = "auto"
    renamed = {"target": _TARGETS.get(settings.get("data", ""), "target")}
    for name in settings.keys() & {"target", "first", "second", "columns"}:
        settings[name] = "\n".join(renamed.get(each, each) for each in settings[name].split("\n"))
    for name in settings.keys() & {"earlier", "undo"}:
        settings[name] = "\n".join(upgraded("data", each) for each in settings[name].split("\n"))
    return settings


def is_older_selection(pick: str, columns: Collection[str], include: Collection[str]) -> bool:
    """Whether the features are given in a way that only the table can turn into today's."""
    return pick == "usual" or bool(columns or include)


def selected_features(
    pick: str, columns: Collection[str], include: Collection[str], table: Table, choices: Choices
) -> set[str]:
    """The features that these settings meant.

    `columns` switched each one from what `pick` gave. `include` added mostly missing ones.
    """
    if pick == "only":
        return {*columns} & {*choices.kinds}
    usual = {*choices.features}
    if pick == "text":
        usual |= {*choices.categories}
    elif pick == "usual":
        usual |= {name for name in choices.numeric if _passed_for_numbers(table, name, choices)}
    sparse = {name for name, kind in choices.kinds.items() if kind is Kind.SPARSE}
    return (({*columns} ^ (usual | sparse)) - (sparse - {*include})) & {*choices.kinds}


def _passed_for_numbers(table: Table, name: str, choices: Choices) -> bool:
    """An identifier with gaps, or day counts named “day”, which `pick=usual` took as features."""
    share, kind = present(table.columns[name]).mean(), choices.kinds[name]
    gapped_id = kind is Kind.ROW_INDEX and share < 1
    return bool(share >= 0.5 and (gapped_id or (kind is Kind.DAY_COUNTS and name.lower() == "day")))
