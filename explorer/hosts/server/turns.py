"""Frames are drawn in turn, off the event loop, and a slow one gives up its turn.

Threads that all draw at once spend their time handing the interpreter round. So one frame is drawn
at a time, unless it is slow: then it carries on beside the frames that follow it.

On busy cores, waking a thread costs a drag a tenth of its pictures. So a drag stays on the event
loop for as long as its frames are quick.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from cachetools import TTLCache

_TURN_SECONDS = 0.03
_MOST_SLOW_FRAMES = 64


class Turns:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._threads = ThreadPoolExecutor(_MOST_SLOW_FRAMES + 1, "frame")
        self._quick: TTLCache[Hashable, bool] = TTLCache(1000, ttl=0.5)

    async def take(self, draw: Callable[[], str], drag: Hashable = None) -> str:
        """`drag` tells the drag that this frame is a step of, if any, from every other."""
        async with self._turn:
            began = time.monotonic()
            if self._quick.pop(drag, False):
                drawn = draw()
                self._quick[drag] = time.monotonic() - began < _TURN_SECONDS
                return drawn
            frame = asyncio.get_running_loop().run_in_executor(self._threads, draw)
            await asyncio.wait([frame], timeout=_TURN_SECONDS)
            if drag is not None:
                self._quick[drag] = frame.done()
        return await frame
