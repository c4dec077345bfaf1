"""Frames are drawn in turn, off the event loop, and a slow one gives up its turn.

Threads that all draw at once spend their time handing the interpreter round. So one frame is drawn
at a time, unless it is slow: then it carries on beside the frames that follow it.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_TURN_SECONDS = 0.03
_MOST_SLOW_FRAMES = 64


class Turns:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._threads = ThreadPoolExecutor(_MOST_SLOW_FRAMES + 1, "frame")

    async def take(self, draw: Callable[[], str]) -> str:
        async with self._turn:
            frame = asyncio.get_running_loop().run_in_executor(self._threads, draw)
            await asyncio.wait([frame], timeout=_TURN_SECONDS)
        return await frame
