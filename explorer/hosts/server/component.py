"""Mounts the live component, which shows a page and asks for its frames."""

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from explorer.hosts.assets import WEB, stylesheet
from explorer.hosts.server.static import edition
from explorer.hosts.server.uploads import visitor_host
from explorer.ui.frames import reply


def mount(page: str) -> None:
    key = f"live-{page or 'home'}"
    # Where the socket cannot open, requests come through Streamlit: slower, and otherwise the same.
    request = st.session_state.get(key, {}).get("request")
    data = {
        "page": page,
        "prefix": st.get_option("server.baseUrlPath").strip("/"),
        "scripts": f"_live/{edition()}/",
        "reply": reply(request, visitor_host) if isinstance(request, str) else None,
    }
    _renderer()(key=key, data=data, on_request_change=lambda: None)


def _renderer() -> ComponentRenderer:
    return st.components.v2.component(
        "normball_live",
        js=(WEB / "loader.js").read_text(encoding="utf-8"),
        css=stylesheet(),
        # Plotly's styles go in the document's head, and would not reach a shadow root.
        isolate_styles=False,
    )
