"""What `st.App` needs, for `app.py` and for the `normball` command alike."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.routing import BaseRoute, WebSocketRoute

from explorer.ui import work
from explorer.ui.socket import serve_frames


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    yield
    work.stop()


def routes() -> list[BaseRoute]:
    # Custom routes ignore server.baseUrlPath, so these match under any prefix.
    return [WebSocketRoute("/{prefix:path}_live/frames", serve_frames)]
