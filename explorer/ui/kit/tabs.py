"""A page made of several, shown one at a time. Each has its own view; the link names the tab."""

from contextlib import suppress
from typing import Annotated, Any, ClassVar
from urllib.parse import urlencode

import msgspec

from explorer.text import InputError, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View, settings_in


class _Switch(msgspec.Struct, frozen=True):
    """A press on a tab, with what the browser remembers (`web/navigation/choices.js`)."""

    to: str
    # The link that each tab was left on.
    left: Annotated[tuple[str, ...], msgspec.Meta(max_length=20)] = ()
    # Each tab and setting that the user has set, the latest last. With no setting, the tab was
    # reset or opened by a link.
    chosen: Annotated[tuple[tuple[str, str], ...], msgspec.Meta(max_length=500)] = ()


def _switch(text: str) -> _Switch:
    """A tab's name alone is a press with nothing remembered."""
    try:
        return msgspec.json.decode(text, type=_Switch)
    except msgspec.DecodeError:
        return _Switch(text)


def _same(name: str, first: View, second: View) -> bool:
    return bool(getattr(first, name) == getattr(second, name))


def _fits(name: str, source: View, target: View) -> bool:
    """A value outside the other tab's range stays behind."""
    if getattr(source, name) is None:
        return False
    try:
        target.read(name, source.text(name))
    except InputError:
        return False
    return True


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
        if action.name == "tab":
            return self._switched(view, _switch(action.text or ""))
        changed: View = self._tab(view).act(view, action, context)
        return changed

    def draw(self, view: View, context: Context) -> Block:
        name = self._name(view)
        titles = {key: tab.title for key, tab in self.tabs.items()}
        body = self.tabs[name].draw(view, context)
        body["attrs"]["key"] = name
        switch = layout.tabs(tr("Part of the lesson"), "tab", titles, name)
        switch["attrs"]["data-tabs"] = ""
        return layout.page(self.path, self.question, body, switch)

    def _switched(self, view: View, switch: _Switch) -> View:
        """The tab as it was left, but for the shared settings that were last chosen elsewhere."""
        if switch.to not in self.tabs:
            raise InputError(tr("This page has no such control."))
        left = [*(self.open(link)[0] for link in switch.left), view]
        views, target = {self._name(each): each for each in left}, self.tabs[switch.to]
        example: View = target.open("")[0]
        wanted: dict[str, View] = {}
        for tab, setting in switch.chosen or [(self._name(view), "")]:
            shared = self.tabs[tab].shares & target.shares if tab in views else frozenset()
            for name in sorted(shared & {setting} if setting else shared):
                # One tab's own example is not a choice, and does not follow the user.
                own = not setting and _same(name, views[tab], self.tabs[tab].open("")[0])
                if _fits(name, source := example if own else views[tab], example):
                    wanted.pop(name, None)
                    wanted[name] = source
        opened = views.get(switch.to, example)
        for name, source in wanted.items():
            if not _same(name, source, opened):
                with suppress(InputError):
                    opened = opened.changed(name, source.text(name))
        return opened

    def _tab(self, view: View) -> Page[Any]:
        return self.tabs[self._name(view)]

    def _name(self, view: View) -> str:
        return next(name for name, tab in self.tabs.items() if type(view) is tab.view)
