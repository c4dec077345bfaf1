"""A live view as an anywidget. Its requests and frames travel on the notebook's own channel."""

import json
from typing import Any
from urllib.parse import urlsplit

import anywidget
import traitlets

from explorer.hosts.assets import PLOTLY, font_face, modules, script, stylesheet
from explorer.hosts.installed import InstalledHost
from explorer.ui.frames import reply
from explorer.ui.kit.embed import split_embed
from explorer.ui.pages.registry import normalized


def _script() -> str:
    code = json.dumps(modules("notebook/notebook.js"))
    loader = script("notebook/notebook-loader.js")
    return f"{loader}\nexport default await load({code});\n"


class ViewWidget(anywidget.AnyWidget):
    """`link` follows the user. Setting it shows another view."""

    _esm = _script()
    _css = font_face() + stylesheet()
    link = traitlets.Unicode("/").tag(sync=True)

    def __init__(self, link: str) -> None:
        super().__init__(link=link)
        self.on_msg(self._answer)

    @traitlets.validate("link")
    def _checked(self, proposal: Any) -> str:
        """As the page writes it, so that the browser has no other form to read."""
        whole = normalized(proposal["value"])
        _, embed = split_embed(urlsplit(proposal["value"]).query)
        return f"{whole}&{embed.link()}" if embed else whole

    def _answer(self, _: object, asked: dict[str, str], buffers: object) -> None:
        if "request" in asked:
            text = reply(asked["request"], lambda tokens: InstalledHost())
        else:
            text = (PLOTLY / "plotly.min.js").read_text(encoding="utf-8")
        self.send({"id": asked["id"], "text": text})
