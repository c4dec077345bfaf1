"""The Streamlit script: the navigation, and the current page's component."""

from functools import partial

import streamlit as st

from explorer.hosts.assets import WEB
from explorer.hosts.server.component import mount
from explorer.ui.navigation import PAGES, TITLE


def main() -> None:
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(page_title=TITLE, page_icon=icon, layout="wide")
    st.logo(icon, size="large")
    pages = [
        st.Page(partial(mount, path), title=page.title, url_path=path or "home", default=not path)
        for path, page in PAGES.items()
    ]
    st.navigation(pages, position="top").run()
