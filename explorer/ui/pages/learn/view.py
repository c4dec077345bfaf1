"""The course's view: where the student is, and what they have done on that step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from explorer.ui.kit.fields import FINITE, Choice, Number, Numbers, Text
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.learn.course import Chapter, Exercise, Step, chapter, chapters
from explorer.ui.pages.shared.samples import SEED

# A pressed answer starts here, well away from any right one.
_NO_GUESS = (-1.0, 2.0)


@dataclass(frozen=True)
class LearnView(View):
    chapter: int = setting(1, Number(0, len(chapters()), whole=True))
    # Counts on through the chapter's exercises.
    step: int = setting(1, Number(1, 20, whole=True))
    seed: int = setting(0, SEED)
    show: str = setting("course", Choice(("course", "glossary")))
    # The lesson's own settings, once the student has changed them.
    view: str = setting("", Text())
    answer: str = setting("", Text())
    guess: tuple[float, ...] = setting(_NO_GUESS, Numbers(FINITE, 2, 2))
    hint: str = setting("off", Choice(("on", "off")))

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        """A link with no settings leads to the opening."""
        view = cls(**values) if values else cls(chapter=0)
        return replace(view, step=min(view.step, len(view.current.items)))

    def applies(self, name: str) -> bool:
        return name in ("chapter", "step", "seed") or getattr(self, name) != getattr(
            LearnView, name
        )

    @property
    def current(self) -> Chapter:
        return chapter(self.chapter)

    @property
    def item(self) -> Step | Exercise:
        return self.current.items[self.step - 1]

    def at(self, chapter: int, step: int) -> Self:
        """A step as it starts. The seed stays, so that a whole chapter can be homework."""
        return self.completed({"chapter": chapter, "step": step, "seed": self.seed})

    def following(self) -> Self | None:
        if self.step < len(self.current.items):
            return self.at(self.chapter, self.step + 1)
        return self.at(self.chapter + 1, 1) if self.chapter < len(chapters()) else None

    def preceding(self) -> Self | None:
        if self.step > 1:
            return self.at(self.chapter, self.step - 1)
        return self.at(self.chapter - 1, 99) if self.chapter else None
