"""What `st.App` needs, for `app.py` and for the `normball` command alike."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute

from explorer.hosts import workers
from explorer.hosts.server.crowd import CROWD
from explorer.hosts.server.socket import serve_frames
from explorer.hosts.server.static import serve_script
from explorer.hosts.server.uploads import receive_upload


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # The collector would otherwise walk every loaded module now and then, and drop frames.
    gc.freeze()
    # Beside a slow frame, an ordinary one waits this long each time NumPy lets go of the GIL.
    sys.setswitchinterval(0.0005)
    yield
    workers.stop()
    await CROWD.stop()


async def _host_config(_: Request) -> JSONResponse:
    """Streamlit's dialog about an outage would take the keyboard. The page says so itself."""
    config = {"allowedOrigins": st.get_option("client.allowedOrigins"), "blockErrorDialogs": True}
    return JSONResponse(config, headers={"Cache-Control": "no-cache"})


def routes() -> list[BaseRoute]:
    # Custom routes ignore server.baseUrlPath, so these match under any prefix.
    return [
        WebSocketRoute("/{prefix:path}_live/frames", serve_frames),
        Route("/{prefix:path}_live/upload", receive_upload, methods=["POST"]),
        Route("/{prefix:path}_live/{edition}/{name:path}", serve_script),
        Route("/{prefix:path}_stcore/host-config", _host_config),
    ]
