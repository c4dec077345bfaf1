"""The Streamlit script. It mounts one component, which shows the navigation and every page."""

import json
from functools import cache
from typing import Any

import streamlit as st

from explorer.hosts.assets import WEB, guard, script, stylesheet
from explorer.hosts.server.static import edition
from explorer.hosts.server.uploads import visitor_host
from explorer.text import translate
from explorer.ui.frames import reply
from explorer.ui.kit.layout import TITLE
from explorer.ui.navigation import PAGES, navigation

_ICON = (WEB / "icon.svg").read_text(encoding="utf-8")


def main() -> None:
    st.set_page_config(page_title=TITLE, page_icon=_ICON, layout="wide")
    # Streamlit only needs to know the addresses. The component outlasts a change of page.
    pages = [
        st.Page(
            lambda: None, title=translate(page.title), url_path=path or "home", default=not path
        )
        for path, page in PAGES.items()
    ]
    current = st.navigation(pages, position="hidden")
    # Where the socket cannot open, requests come through Streamlit: slower, and otherwise the same.
    request = st.session_state.get("live", {}).get("request")
    data = {
        **_site(),
        "page": current.url_path,
        "reply": reply(request, visitor_host) if isinstance(request, str) else None,
    }
    component = st.components.v2.component(
        "normball_live",
        js=guard() + script("loader.js"),
        css=stylesheet(),
        # Plotly's styles go in the document's head, and would not reach a shadow root.
        isolate_styles=False,
    )
    # Given anything but bytes, Streamlit imports pandas to ask whether it is a table.
    component(key="live", data=json.dumps(data).encode(), on_request_change=lambda: None)
    current.run()


@cache
def _site() -> dict[str, Any]:
    return {
        "pages": {path: navigation(path, _ICON) for path in PAGES},
        "prefix": st.get_option("server.baseUrlPath").strip("/"),
        "scripts": f"_live/{edition()}/",
    }
