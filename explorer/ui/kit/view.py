"""A view: the one frozen, validated value that says what a page shows. Its text form is a link."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache
from typing import Any, Self, TypeVar
from urllib.parse import parse_qsl, urlencode

from explorer.text import InputError, sentences, tr, truncate
from explorer.ui.kit.fields import Field, Numbers

T = TypeVar("T")
# Settings of any link, which its host reads: Streamlit's own, and those of an embed.
_NOT_OURS = ("embed", "embed_options", "bare", "controls", "lang", "symbol")
_MOST_SETTINGS = 100


def settings_in(link: str) -> list[tuple[str, str]]:
    try:
        return parse_qsl(link, keep_blank_values=True, max_num_fields=_MOST_SETTINGS)
    except ValueError:
        raise InputError(tr("A link holds at most {most} settings.", most=_MOST_SETTINGS)) from None


@lru_cache(maxsize=256)
def _pair(name: str, text: str) -> str:
    return urlencode({name: text}, safe=",")


def setting(default: T, kind: Field, *, depends: Iterable[str] = ()) -> T:
    """A field of a view. It goes back to its default when one that it `depends` on changes."""
    return field(default=default, metadata={"kind": kind, "depends": frozenset(depends)})


@dataclass(frozen=True)
class View:
    @classmethod
    @cache
    def kinds(cls) -> dict[str, Field]:
        return {item.name: item.metadata["kind"] for item in fields(cls)}

    @classmethod
    @cache
    def dependencies(cls) -> dict[str, frozenset[str]]:
        return {item.name: item.metadata["depends"] for item in fields(cls)}

    @classmethod
    def from_link(cls, link: str, *, strict: bool = False) -> tuple[Self, list[str]]:
        """The view, and a note on each value that could not be used. `strict` refuses them."""
        values, notes = {}, []
        for name, text in settings_in(link):
            try:
                if name not in _NOT_OURS:
                    values[name] = cls.read(name, text)
            except InputError as error:
                problem = tr("In the link, {problem}", problem=str(error))
                if strict:
                    raise InputError(problem) from None
                remedy = tr("The default is used.") if name in cls.kinds() else None
                notes.append(sentences(problem, remedy))
        return cls.completed(values), notes

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        """The view that these values describe, with whatever they leave open filled in."""
        return cls(**values)

    @classmethod
    def read(cls, name: str, text: str) -> Any:
        if name not in cls.kinds():
            raise InputError(tr("“{name}” is not a setting of this page.", name=truncate(name, 40)))
        return cls.kinds()[name].checked(name, text)

    def applies(self, name: str) -> bool:
        return getattr(self, name) is not None

    def text(self, name: str) -> str:
        return self.kinds()[name].write(getattr(self, name))

    def link(self) -> str:
        """Every field that applies, so that a changed default never changes a saved link."""
        return "&".join(_pair(name, self.text(name)) for name in self.kinds() if self.applies(name))

    def own_points(self) -> str:
        """The long lists of numbers that are not the page's example. Undo brings these back."""
        return "&".join(
            _pair(name, self.text(name))
            for name, kind in self.kinds().items()
            if isinstance(kind, Numbers) and kind.most > 4 and self.applies(name)
            if getattr(self, name) != getattr(type(self), name)
        )

    def changed(self, name: str, text: str) -> Self:
        """This view after the user sets one value. Views add what follows from that."""
        return self.with_values(**{name: self.read(name, text)})

    def with_values(self, **values: Any) -> Self:
        """Whatever depends on a value that changes starts afresh, and so on in turn."""
        moved = {name for name, value in values.items() if value != getattr(self, name)}
        while moved:
            following = {
                name: getattr(type(self), name)
                for name, depends in self.dependencies().items()
                if depends & moved
                and name not in values
                and getattr(self, name) != getattr(type(self), name)
            }
            values, moved = values | following, set(following)
        return replace(self, **values)

    def afresh(self, *names: str) -> Self:
        return self.with_values(**{name: getattr(type(self), name) for name in names})


@dataclass(frozen=True)
class Nested(Field):
    """Another view, written as its own link."""

    view: type[View]

    def refusal(self, name: str, given: str) -> str:
        return tr("{name} must be a link’s settings, not “{given}”.", name=name, given=given)

    def read(self, text: str) -> View | None:
        return self.view.from_link(text, strict=True)[0] if text else None

    def write(self, value: View) -> str:
        return value.link()
