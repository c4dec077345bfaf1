"""Mounts the live component, which shows a page and asks for its frames."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from explorer.ui.assets import LIVE, PLOTLY, stylesheet
from explorer.ui.frames import reply


def mount(page: str) -> None:
    key = f"live-{page or 'home'}"
    # Where the socket cannot open, requests come through Streamlit: slower, and otherwise the same.
    request = st.session_state.get(key, {}).get("request")
    data = {
        "page": page,
        "prefix": st.get_option("server.baseUrlPath").strip("/"),
        "live": _served(f"live-{_fingerprint()}", LIVE),
        "plotly": _served(f"plotly-{version('plotly')}", PLOTLY),
        "reply": reply(request) if isinstance(request, str) else None,
    }
    _renderer()(key=key, data=data, on_request_change=lambda: None)


def _served(name: str, folder: Path) -> str:
    """A folder's address. Declaring a component is how Streamlit is asked to serve files."""
    return f"component/{declare_component(name, path=folder).name}/"


@cache
def _fingerprint() -> str:
    """Part of the files' address, so that no browser keeps an old copy."""
    return sha256(b"".join(path.read_bytes() for path in sorted(LIVE.iterdir()))).hexdigest()[:10]


def _renderer() -> ComponentRenderer:
    return st.components.v2.component(
        "normball_live",
        js=(LIVE / "loader.js").read_text(encoding="utf-8"),
        css=stylesheet(),
        # Plotly's styles go in the document's head, and would not reach a shadow root.
        isolate_styles=False,
    )
