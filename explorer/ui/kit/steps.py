"""Tabs that show one view between them, gathered into a few steps. Its `tab` names the tab."""

from collections.abc import Mapping
from typing import Any, ClassVar

from explorer.text import tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, box
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.tabs import Tabs
from explorer.ui.kit.view import View


class Steps(Tabs):
    # Each step's title, and its tabs by name. A press on a step opens the first.
    steps: ClassVar[Mapping[str, dict[str, Page[Any]]]]

    def __init_subclass__(cls) -> None:
        cls.tabs = {name: tab for step in cls.steps.values() for name, tab in step.items()}

    def open(self, link: str, *, strict: bool = False) -> tuple[View, list[str]]:
        return self.view.from_link(link, strict=strict)

    def openings(self) -> list[str]:
        first = self._name(self.view())
        return [f"tab={name}" for name in sorted(self.tabs, key=lambda name: name != first)]

    def link(self, view: View) -> str:
        return view.link()

    def heading(self, view: View) -> str:
        return self.title

    def act(self, view: View, action: Action, context: Context) -> View:
        changed: View = self._tab(view).act(view, action, context)
        return changed

    def draw(self, view: View, context: Context) -> Block:
        name = self._name(view)
        firsts = {
            name if name in tabs else next(iter(tabs)): title for title, tabs in self.steps.items()
        }
        inside = {key: tab.heading(view) for key, tab in self.steps[firsts[name]].items()}
        parts = controls.choice(tr("Part of this step"), "tab", inside, name)
        return layout.page(
            self.path,
            self.title,
            self._tab(view).draw(view, context),
            layout.tabs(tr("Step"), "tab", firsts, name),
            box("parts", parts) if len(inside) > 1 else None,
            self.beside_tabs(view, context),
        )

    def beside_tabs(self, view: View, context: Context) -> Child:
        return None

    def _name(self, view: View) -> str:
        return view.text("tab")
