"""What `st.App` needs, for `app.py` and for the `normball` command alike."""

from starlette.routing import BaseRoute, WebSocketRoute

from explorer.ui.socket import serve_frames


def routes() -> list[BaseRoute]:
    # Custom routes ignore server.baseUrlPath, so these match under any prefix.
    return [WebSocketRoute("/{prefix:path}_live/frames", serve_frames)]
