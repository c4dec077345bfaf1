"""The websocket that serves frames during a drag."""

from contextlib import suppress

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.hosts.server.crowd import CROWD
from explorer.hosts.server.origin import is_allowed
from explorer.ui.frames import LARGEST_REQUEST


async def serve_frames(socket: WebSocket) -> None:
    if not is_allowed(socket):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("text")
            if message is None:
                return await socket.close(status.WS_1003_UNSUPPORTED_DATA)
            if len(message) > LARGEST_REQUEST:
                return await socket.close(status.WS_1009_MESSAGE_TOO_BIG)
            await socket.send_text(await CROWD.reply(id(socket), message))
