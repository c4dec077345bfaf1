"""A page made of several, shown one at a time. Each has its own view; the link names the tab."""

from typing import Any, ClassVar
from urllib.parse import urlencode

from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, box, tag
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View, settings_in


class Tabs(Page[View]):
    tabs: ClassVar[dict[str, Page[Any]]]
    question: ClassVar[str]
    # Settings follow the user among the tabs whose views extend this one. Any other tab opens on
    # its own example.
    shared: ClassVar[type[View] | None] = None

    def open(self, link: str) -> tuple[View, list[str]]:
        pairs = settings_in(link)
        first = next(iter(self.tabs))
        name = dict(pairs).get("tab", first)
        rest = urlencode([pair for pair in pairs if pair[0] != "tab"])
        view, notes = self.tabs.get(name, self.tabs[first]).open(rest)
        if name not in self.tabs:
            notes.insert(0, f"In the link, tab must be one of {', '.join(self.tabs)}.")
        return view, notes

    def link(self, view: View) -> str:
        return f"tab={self._name(view)}&{view.link()}"

    def heading(self, view: View) -> str:
        return self.tabs[self._name(view)].title

    def sliders(self, view: View, context: Context) -> dict[str, Slider]:
        return self.tabs[self._name(view)].sliders(view, context)

    def act(self, view: View, action: Action, context: Context) -> View:
        name = self._name(view)
        if action.name != "tab" or action.text not in self.tabs:
            changed: View = self.tabs[name].act(view, action, context)
            return changed
        pair = (type(view), self.tabs[action.text].view)
        shares = self.shared and all(issubclass(kind, self.shared) for kind in pair)
        kept = view.link() if shares or action.text == name else ""
        return self.open(f"tab={action.text}&{kept}")[0]

    def draw(self, view: View, context: Context) -> Block:
        name = self._name(view)
        titles = {key: tab.title for key, tab in self.tabs.items()}
        body = self.tabs[name].draw(view, context)
        body["attrs"]["key"] = name
        return box(
            f"page lesson {self.path}",
            box(
                "bar",
                tag("h1", "", self.question),
                controls.choice("Part of the lesson", "tab", titles, name),
                box("buttons", controls.button("Reset", "reset")),
            ),
            body,
        )

    def _name(self, view: View) -> str:
        return next(name for name, tab in self.tabs.items() if type(view) is tab.view)
