"""Starts the server with the project's settings, wherever the package is installed."""

import os
import re
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.hosts.server import app as server
from explorer.hosts.server import shell
from explorer.text import tr
from explorer.ui.kit.layout import TITLE

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the checkout's .streamlit/config.toml inside the package.
_SETTINGS = (_PACKAGE / "config.toml", _PACKAGE.parent / ".streamlit/config.toml")


def launch(host: str | None, port: int | None, *, open_browser: bool) -> None:
    settings = next(path for path in _SETTINGS if path.exists()).read_text(encoding="utf-8")
    given = {"server.address": host, "server.port": port}
    # These count as flags, so they would overrule the user's environment.
    config = {k: v for k, v in _flattened(tomllib.loads(settings)) if not os.getenv(_variable(k))}
    config |= {name: value for name, value in given.items() if value}
    # Streamlit's greeting asks a site on the internet for this computer's public address.
    config["logger.hideWelcomeMessage"] = True

    @asynccontextmanager
    async def announce(app: st.App) -> AsyncIterator[None]:
        address = _address()
        print(
            tr("{title} is at {address}  (Ctrl+C stops it)", title=TITLE, address=address),
            flush=True,
        )
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        async with server.lifespan(app):
            yield

    st.App(shell.main, routes=server.routes(), lifespan=announce).run(config=config)


def _variable(setting: str) -> str:
    """STREAMLIT_SERVER_MAX_MESSAGE_SIZE, for server.maxMessageSize."""
    return "STREAMLIT_" + re.sub(r"\.|(?<=[a-z])(?=[A-Z])", "_", setting).upper()


def _address() -> str:
    host = st.get_option("server.address")
    host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
