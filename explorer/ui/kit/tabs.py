"""A page made of several, shown one at a time. Each has its own view; the link names the tab."""

from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import urlencode

from explorer.text import InputError, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View, settings_in


class Tabs(Page[View]):
    tabs: ClassVar[dict[str, Page[Any]]]

    def open(self, link: str, *, strict: bool = False) -> tuple[View, list[str]]:
        pairs = settings_in(link)
        first = next(iter(self.tabs))
        name, notes = dict(pairs).get("tab", first), []
        if name not in self.tabs:
            notes.append(tr("In the link, tab must be one of {tabs}.", tabs=", ".join(self.tabs)))
            if strict:
                raise InputError(notes[0])
        rest = urlencode([pair for pair in pairs if pair[0] != "tab"])
        view, more = self.tabs.get(name, self.tabs[first]).open(rest, strict=strict)
        return view, notes + more

    def link(self, view: View) -> str:
        return f"tab={self._name(view)}&{view.link()}"

    def openings(self) -> list[str]:
        return [f"tab={name}" for name in self.tabs]

    def heading(self, view: View) -> str:
        return self._tab(view).title

    def sliders(self, view: View, context: Context) -> dict[str, Slider]:
        return self._tab(view).sliders(view, context)

    def facts(self, view: View) -> dict[str, float]:
        return self._tab(view).facts(view)

    def act(self, view: View, action: Action, context: Context) -> View:
        """A tab's action holds its name and then, a line each, the links of earlier visits."""
        name, *visited = (action.text or "").split("\n", len(self.tabs))
        if action.name != "tab" or name not in self.tabs:
            changed: View = self._tab(view).act(view, action, context)
            return changed
        target = self.tabs[name]
        opened: View = target.open("")[0]
        for earlier in [*(self.open(link)[0] for link in visited), view]:
            opened = earlier if type(earlier) is target.view else self._carry(earlier, opened)
        return opened

    def draw(self, view: View, context: Context) -> Block:
        name = self._name(view)
        titles = {key: tab.title for key, tab in self.tabs.items()}
        body = self.tabs[name].draw(view, context)
        body["attrs"]["key"] = name
        switch = layout.tabs(tr("Part of the lesson"), "tab", titles, name)
        switch["attrs"]["data-tabs"] = ""
        return layout.page(self.path, self.question, body, switch)

    def _carry(self, source: View, target: View) -> View:
        """Settings that both tabs share follow the user, but one tab's own example does not."""
        examples = [type(view).completed({}) for view in (source, target)]
        for name in self._tab(source).shares & self._tab(target).shares:
            ours, theirs = (getattr(example, name) for example in examples)
            if getattr(source, name) != ours or ours == theirs:
                # A value outside the other tab's range stays behind.
                with suppress(InputError):
                    target = target.changed(name, source.text(name))
        return target

    def _tab(self, view: View) -> Page[Any]:
        return self.tabs[self._name(view)]

    def _name(self, view: View) -> str:
        return next(name for name, tab in self.tabs.items() if type(view) is tab.view)
