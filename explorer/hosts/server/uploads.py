"""Receives a user's file into memory, and hands back the secret that alone can reach it.

Streamlit's own uploader spools large files to disk, and forgets them when the page changes.
"""

import secrets

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from explorer.data import limits
from explorer.hosts.server.origin import same_origin
from explorer.ui.kit.host import Upload
from explorer.ui.kit.store import Store

_uploads: Store[Upload] = Store(most_bytes=1024**3, most_items=100)


def hold(name: str, content: bytes) -> str:
    token = secrets.token_urlsafe(24)
    _uploads.put(token, Upload(token, name, content), len(content))
    return token


def held(token: str) -> Upload | None:
    return _uploads.get(token)


async def receive_upload(request: Request) -> JSONResponse:
    if not same_origin(request):
        return JSONResponse({"refused": "Files are taken only from this site's own pages."}, 403)
    content = bytearray()
    try:
        limits.check_bytes(int(request.headers.get("content-length", 0)))
        async for chunk in request.stream():
            content += chunk
            limits.check_bytes(len(content))
    except ValueError as error:
        return JSONResponse({"refused": str(error)}, 413)
    except ClientDisconnect:
        return JSONResponse({"refused": "The upload was interrupted."}, 400)
    return JSONResponse({"token": hold(request.query_params.get("name", ""), bytes(content))})
