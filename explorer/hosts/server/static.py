"""Serves the live component's files and plotly.js, for a browser to keep.

Streamlit's route for components would compress plotly.js anew for every visitor, which takes a
third of a second from everyone who is dragging.
"""

from functools import cache
from hashlib import sha256
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from explorer.hosts.assets import PLOTLY, WEB

_OURS = {path.relative_to(WEB).as_posix(): path for path in sorted(WEB.rglob("*.js"))}
_SCRIPTS = _OURS | {"plotly.min.js": PLOTLY / "plotly.min.js"}
_HEADERS = {"cache-control": "max-age=31536000, immutable", "content-encoding": "identity"}


@cache
def edition() -> str:
    """Part of the files' address, so that no browser keeps an old copy."""
    ours = (path.read_bytes() for path in _OURS.values())
    return sha256(version("plotly").encode() + b"".join(ours)).hexdigest()[:10]


async def serve_script(request: Request) -> Response:
    path = _SCRIPTS.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers=_HEADERS)
