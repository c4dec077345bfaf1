"""Receives a user's file into memory, and hands back the secret that alone can reach it.

Streamlit's own uploader spools large files to disk, and forgets them when the page changes.
"""

import secrets

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from explorer.data import limits
from explorer.hosts.installed import InstalledHost
from explorer.hosts.server.origin import is_allowed
from explorer.text import in_language, tr, translate
from explorer.ui.kit.host import Upload
from explorer.ui.kit.language import language_of
from explorer.ui.kit.store import Store

_uploads: Store[Upload] = Store(most_bytes=1024**3, most_items=100)


def hold(name: str, content: bytes) -> Upload:
    upload = Upload(secrets.token_urlsafe(24), name, content)
    _uploads.put(upload.key, upload, len(content))
    return upload


def held(token: str) -> Upload | None:
    return _uploads.get(token)


def visitor_host(tokens: str) -> InstalledHost:
    """The host for the visitor who has these secrets, which spaces separate."""
    return InstalledHost(*filter(None, map(held, tokens.split())))


def _refusal(request: Request, reason: str, status: int) -> JSONResponse:
    with in_language(language_of(request.url.query) or "en"):
        return JSONResponse({"refused": translate(reason)}, status)


async def receive_upload(request: Request) -> JSONResponse:
    if not is_allowed(request):
        return _refusal(request, tr("Files are taken only from this site’s own pages."), 403)
    content = bytearray()
    try:
        limits.check_bytes(int(request.headers.get("content-length", 0)))
        async for chunk in request.stream():
            content += chunk
            limits.check_bytes(len(content))
    except ValueError as error:
        return _refusal(request, str(error), 413)
    except ClientDisconnect:
        return _refusal(request, tr("The upload was interrupted."), 400)
    upload = hold(request.query_params.get("name", ""), bytes(content))
    digest = await run_in_threadpool(lambda: upload.digest)
    return JSONResponse({"token": upload.key, "digest": digest})
