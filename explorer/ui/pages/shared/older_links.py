"""Turns a link that an older release wrote into today's. No other module knows of older links.

A page writes every setting into its link, so a default is free to change. A setting that an older
release did not write is filled in here, with the value that its users saw. A short link that
someone typed gets today's defaults.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import urlencode

from explorer.data.choices import Choices, Kind, Reason
from explorer.data.table import present
from explorer.ui.kit.view import settings_in

Settings = dict[str, str]


@dataclass(frozen=True)
class Unwritten:
    """A link that has all of `always` was written by the page. What it lacks was as `implied`."""

    always: tuple[str, ...]
    implied: Mapping[str, str]

    def filled(self, settings: Settings) -> Settings:
        return {**self.implied, **settings} if {*self.always} <= {*settings} else settings


class Older(Protocol):
    """The data page's settings that choose the features."""

    @property
    def pick(self) -> str: ...
    @property
    def use(self) -> tuple[str, ...]: ...
    @property
    def omit(self) -> tuple[str, ...]: ...
    @property
    def columns(self) -> tuple[str, ...]: ...
    @property
    def include(self) -> tuple[str, ...]: ...


# By page and tab.
_LESSONS = {
    ("shrinkage", "flaw"): Unwritten(("b1", "b2", "rho", "lam"), {"scale": "1"}),
    ("choose", "folds"): Unwritten(("fold", "lam", "seed"), {"useless": "0"}),
}
_DATA = Unwritten(
    ("pick", "loss", "standardize", "axis", "basis", "compare", "among", "k"),
    {"base": "first", "grid": "full", "rule": "1se", "folds": "random"},
)
# How releases without `answers` read each doubt. Sums and copies, which gave wrong results, and
# rows that they took for names, get today's readings.
_READINGS = {
    "gaps": "drop",
    "marks": "text",
    "dashes": "gap",
    "spelling": "apart",
    "summaries": "out",
    "label": "number",
    "levels": "number",
    "classes": "number",
    "codes": "real",
    "leak": "keep",
}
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
    if "answers" not in settings:
        settings |= _answers(given)
    # Words among a second file's numbers are now gaps unasked, and flagged numbers are read.
    if marked := [each.partition("\t")[2] for each in _taken(settings, "newblank")]:
        settings["newmissing"] = "\n".join([*_taken(settings, "newmissing"), *marked])
    for name in ("tidy", "newtidy"):
        settings.pop(name, None)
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


def _taken(settings: Settings, name: str) -> list[str]:
    return [each for each in settings.pop(name, "").split("\n") if each]


def _answers(given: Settings) -> Settings:
    readings = {**_READINGS} if {*_DATA.always} <= {*given} else {}
    for column in _taken({**given}, "tidy"):
        readings |= {f"marks:{column}": "number", f"spelling:{column}": "same"}
    entries = "\n".join(f"{key}\t{reading}" for key, reading in readings.items())
    return {"answers": entries} if entries else {}


def is_older_selection(view: Older) -> bool:
    """Whether the features are given in a way that only the table can turn into today's."""
    return view.pick == "usual" or bool(view.columns or view.include)


def with_features_named(view: Older, choices: Choices) -> dict[str, Any]:
    """The selection of an older link, as `pick`, `use` and `omit` give it."""
    meant = _selected_features(view.pick, view.columns, view.include, choices)
    pick = "numbers" if view.pick == "usual" else view.pick
    picked = choices.picked(pick)
    use, omit = {*view.use} | (meant - picked), {*view.omit} | (picked - meant - {*view.use})
    lists = {"use": use, "omit": omit, "columns": set(), "include": set()}
    return {"pick": pick} | {name: tuple(sorted(names)) for name, names in lists.items()}


def _selected_features(
    pick: str, columns: Collection[str], include: Collection[str], choices: Choices
) -> set[str]:
    """The features that these settings meant.

    `columns` switched each one from what `pick` gave. `include` added mostly missing ones.
    """
    if pick == "only":
        return {*columns} & {*choices.kinds}
    usual = choices.picked("text" if pick == "text" else "numbers")
    if pick == "usual":
        usual |= {name for name in choices.numeric if _passed_for_numbers(name, choices)}
    sparse = {name for name, reason in choices.reasons.items() if reason is Reason.SPARSE}
    return (({*columns} ^ (usual | sparse)) - (sparse - {*include})) & {*choices.kinds}


def _passed_for_numbers(name: str, choices: Choices) -> bool:
    """An identifier with gaps, or day counts named “day”, which `pick=usual` took as features."""
    share, kind = present(choices.table.columns[name]).mean(), choices.kinds[name]
    gapped_id = kind is Kind.IDENTIFIER and share < 1
    return bool(share >= 0.5 and (gapped_id or (kind is Kind.DATE and name.lower() == "day")))
