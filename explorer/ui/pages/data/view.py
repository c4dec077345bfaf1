"""The data page's view, and its moves from one file to another."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from explorer.data.review import TOPICS
from explorer.data.table import Layout
from explorer.ui.pages.data.settings import (
    CELLS,
    DECIMALS,
    FILE,
    FIT,
    SEPARATORS,
    SOURCE,
    TAB,
    TABLE,
    FileSettings,
    FitSettings,
    History,
    TableSettings,
    TabSettings,
)

MOST_EARLIER = 3
# The name that cells from the clipboard go by.
PASTED = "pasted.tsv"
_BY_NUMBER = ("header", "keep", "drop", "start")


def entry(column: str, value: str) -> str:
    """Line breaks part a list's entries, so one inside a cell is written as a vertical tab."""
    return f"{column}\t{value}".replace("\n", "\v")


def pairs(entries: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """The column and the value of each `entry`."""
    return tuple(each.replace("\v", "\n").partition("\t")[::2] for each in entries)


@dataclass(frozen=True)
class DataView(History, TabSettings, FitSettings, TableSettings, FileSettings):
    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = super().completed({**values, "lam": None} if "t" in values else values)
        # A link that leads here from another page brings the whole link that was open before.
        if all("earlier=" not in link and "data=upload" in link for link in view.earlier):
            return view
        before = [cls.from_link(link)[0] for link in view.earlier[:MOST_EARLIER]]
        links = [link for each in before for link in each._set_aside().earlier]
        return replace(view, earlier=tuple(links[:MOST_EARLIER]))

    def applies(self, name: str) -> bool:
        if self.data != "upload" and name in FILE and name != "data":
            return False
        # Even when it is empty, `answers` tells a link from those of releases that had none.
        return name == "answers" or getattr(self, name) not in ("", (), None)

    def changed(self, name: str, text: str) -> Self:
        match name:
            case "header" if not text.strip():
                return self._read_anew(self.afresh("header"))
            case "header" | "sheet" | "separator" | "encoding":
                return self._read_anew(super().changed(name, text))
            case "data" if (data := self.read(name, text)) != self.data:
                return self._set_aside().with_values(data=data)
            case "group":
                return self.with_values(group=text, folds="group")
            case "rule":
                return super().changed(name, text).afresh("lam", "t")
        return super().changed(name, text)

    def _read_anew(self, view: Self) -> Self:
        """Other cells lose the work done on these, which Undo or reading as before brings back."""
        before = self.undone()
        if all(getattr(before, name) == getattr(view, name) for name in (*CELLS, "encoding")):
            return before if self.undo and view != self else view
        return replace(view, undo=self.undo or self._alone())

    def answered(self, name: str, key: str, reading: str) -> Self:
        answers = dict(pairs(getattr(self, name))) | {key: reading}
        return self.with_entries(name, (entry(*each) for each in answers.items()))

    def with_entries(self, name: str, entries: Iterable[object]) -> Self:
        """`changed`, for a setting that is a list."""
        return self.changed(name, self.kinds()[name].write(entries))

    def reset(self) -> Self:
        """The file stays open, and only the Table tab undoes the work done on its table."""
        names = [*FIT, *TAB, *([*FILE, *TABLE] if self.tab == "table" else [])]
        view = self.afresh(*(name for name in names if name not in (*SOURCE, "tab")))
        view = view.settled("method", self)
        if self.tab != "table" or view._alone() == self._alone():
            return view
        return replace(view, undo=self._alone())

    def undone(self) -> Self:
        return replace(self.from_link(self.undo)[0], earlier=self.earlier) if self.undo else self

    def earlier_views(self) -> list[Self]:
        views = (self.from_link(link)[0] for link in self.earlier[:MOST_EARLIER])
        return [view for view in views if view.file and not self._is_on(view.file, view.digest)]

    def on_file(self, file: str, digest: str) -> Self:
        """A file that is open, or was, keeps what was chosen for it. Any other starts afresh."""
        if self._is_on(file, digest):
            return replace(self, file=file, digest=digest)
        aside = self._set_aside()
        new = aside.with_values(data="upload", file=file, digest=digest, tab="table")
        view = next((each for each in self.earlier_views() if each._is_on(file, digest)), new)
        others = (each for each in (self, *self.earlier_views()) if not each._is_on(file, digest))
        earlier = [each._alone() for each in others if each.data == "upload" and each.file]
        return replace(view, file=file, digest=digest, earlier=tuple(earlier[:MOST_EARLIER]))

    def predicting(self, file: str, digest: str) -> Self:
        awaited = self.newdigest == digest if self.newdigest else self.newdata == file
        view = replace(self, newdata=file, newdigest=digest) if awaited else self
        return view.with_values(newdata=file, newdigest=digest, predict="file")

    def namesake(self) -> Self | None:
        """The view of an earlier file that had this one's name, and other content."""
        return next((each for each in self.earlier_views() if each.file == self.file), None)

    def like(self, other: Self) -> Self:
        """With what was chosen for another file, but for all that goes by a row's number."""
        own = (*SOURCE, *_BY_NUMBER, "tab", "earlier")
        return replace(other, lam=None, t=None, **{name: getattr(self, name) for name in own})

    def _is_on(self, file: str, digest: str) -> bool:
        return self.data == "upload" and (
            self.digest == digest if self.digest else self.file == file
        )

    def _alone(self) -> str:
        return replace(self, earlier=(), undo="").link()

    def _set_aside(self) -> Self:
        """An upload's view is kept, to return to."""
        own = [self._alone()] if self.data == "upload" and self.file else []
        return replace(self, earlier=(*own, *self.earlier)[:MOST_EARLIER])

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
            pairs(self.blank),
            tuple(each for each in pairs(self.answers) if each[0].partition(":")[0] not in TOPICS),
        )

    @property
    def new_layout(self) -> Layout:
        return Layout(
            decimal=DECIMALS.get(self.newdecimal),
            sheet=self.newsheet or None,
            encoding=None if self.newencoding == "auto" else self.newencoding,
            missing=(*self.missing, *self.newmissing),
            blank=pairs(self.blank),
            # Every row is predicted, whatever it looks like.
            answers=(("sums", "in"), ("summaries", "in"), *pairs(self.newanswers)),
        )

    @property
    def selects(self) -> tuple[object, ...]:
        """The settings that decide the columns."""
        return tuple(getattr(self, name) for name in (*FILE, *TABLE) if name not in _BY_NUMBER)

    @property
    def typed_row(self) -> dict[str, str]:
        return dict(pairs(self.row))
