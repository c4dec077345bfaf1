"""The Streamlit script: the navigation, and the current page's component."""

from functools import partial

import streamlit as st

from explorer.hosts.assets import WEB, stylesheet
from explorer.hosts.server.component import mount
from explorer.hosts.server.static import edition
from explorer.text import translate
from explorer.ui.navigation import PAGES, TITLE, navigation


def main() -> None:
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(page_title=TITLE, page_icon=icon, layout="wide")
    pages = [
        st.Page(
            partial(mount, path),
            title=translate(page.title),
            url_path=path or "home",
            default=not path,
        )
        for path, page in PAGES.items()
    ]
    current = st.navigation(pages, position="hidden")
    prefix = st.get_option("server.baseUrlPath").strip("/")
    data = {
        "navigation": navigation(current.url_path, icon),
        "script": f"{prefix}/_live/{edition()}/navbar.js".lstrip("/"),
    }
    script = (WEB / "navigation.js").read_text(encoding="utf-8")
    component = st.components.v2.component(
        "normball_navigation", js=script, css=stylesheet(), isolate_styles=False
    )
    component(key="navigation", data=data)
    current.run()
