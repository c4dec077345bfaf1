"""When several people drag at once, their frames are drawn on every core.

One person is answered sooner by the server's own process, so it draws everything else. Requests
and replies travel as lines on pipes, because an executor costs half as much again as a frame.
"""

import asyncio
import gc
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from cachetools import TTLCache
from loky import cpu_count

from explorer.hosts.server.turns import Turns
from explorer.hosts.server.uploads import visitor_host
from explorer.hosts.workers import ONE_THREAD
from explorer.ui.frames import dragged_page, reply

_CROWD, _MOST_PROCESSES = 4, 8
_LONGEST_REPLY = 2**26
# A process that has been on one frame for this many seconds holds up no others.
_SLOW = 0.1


class Crowd:
    def __init__(self) -> None:
        self._dragging: TTLCache[Hashable, None] = TTLCache(_CROWD, ttl=1)
        self._turns = Turns()
        self._tasks: list[asyncio.Task[None]] = []
        # The way in to each process that has loaded, and the replies that it owes, in order.
        self._owed: dict[asyncio.StreamWriter, deque[asyncio.Future[bytes]]] = {}
        # When each began the frame that it is on.
        self._began: dict[asyncio.StreamWriter, float] = {}

    async def reply(self, visitor: Hashable, message: str) -> str:
        page = dragged_page(message)
        if page and page.portable:
            self._dragging[visitor] = None
            if len(self._dragging) == _CROWD and (line := await self._handed_on(message)):
                return line.decode()
        return await self._turns.take(lambda: reply(message, visitor_host), page and visitor)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks = []

    async def _handed_on(self, message: str) -> bytes:
        """Empty while the processes are loading, and if the one asked has died or is held up."""
        if not self._tasks:
            count = min(cpu_count(), _MOST_PROCESSES)
            self._tasks = [asyncio.create_task(self._run_process()) for _ in range(count)]
        free = [pipe for pipe in self._owed if not self._is_held_up(pipe)]
        if not free:
            return b""
        pipe = min(free, key=lambda pipe: len(self._owed[pipe]))
        owed = self._owed[pipe]
        if not owed:
            self._began[pipe] = time.monotonic()
        owed.append(answer := asyncio.Future[bytes]())
        # In valid JSON a line break can only be spacing.
        pipe.write(message.replace("\n", " ").encode() + b"\n")
        while not answer.done():
            if owed[0] is not answer and self._is_held_up(pipe):
                return b""
            await asyncio.wait([answer], timeout=_SLOW)
        return answer.result()

    def _is_held_up(self, pipe: asyncio.StreamWriter) -> bool:
        return bool(self._owed.get(pipe)) and time.monotonic() - self._began[pipe] > _SLOW

    async def _run_process(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            cwd=Path(__file__).parents[3],
            env=os.environ | ONE_THREAD,
            limit=_LONGEST_REPLY,
        )
        requests, replies = process.stdin, process.stdout
        assert requests
        assert replies
        try:
            with suppress(asyncio.IncompleteReadError):
                await replies.readuntil()
                owed = self._owed[requests] = deque()
                while True:
                    line = await replies.readuntil()
                    self._began[requests] = time.monotonic()
                    owed.popleft().set_result(line[:-1])
        finally:
            for answer in self._owed.pop(requests, ()):
                answer.set_result(b"")
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _draw_for_the_server() -> None:
    """An empty line says that this process has loaded. It ends when its input does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    with open(sys.stdout.fileno(), "w", buffering=1, encoding="utf-8", newline="\n") as replies:
        replies.write("\n")
        for line in sys.stdin.buffer:
            replies.write(reply(line[:-1].decode()) + "\n")


CROWD = Crowd()

if __name__ == "__main__":
    _draw_for_the_server()
