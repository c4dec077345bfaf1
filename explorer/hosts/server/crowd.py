"""When several people drag at once, their frames are drawn on every core.

One person is answered sooner by the server's own process, so it draws everything else. Requests
and replies travel as lines on pipes, because an executor costs half as much again as a frame.
"""

import asyncio
import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from cachetools import TTLCache
from loky import cpu_count

from explorer.hosts.process import ONE_THREAD
from explorer.hosts.server.turns import Turns
from explorer.hosts.server.uploads import visitor_host
from explorer.ui.frames import dragged_page, reply

_CROWD, _MOST_PROCESSES = 4, 8
_LONGEST_REPLY = 2**26
# A process that has been on one frame for this many seconds holds up no others.
_SLOW = 0.1


class _Pipe:
    """The way in to a process that has loaded, and the replies that it owes, in order."""

    def __init__(self, requests: asyncio.StreamWriter) -> None:
        self._requests = requests
        self._watcher: asyncio.Task[None] | None = None
        self.owed: deque[asyncio.Future[bytes]] = deque()
        self.held_up = False

    async def ask(self, message: str) -> bytes:
        self.owed.append(answer := asyncio.Future[bytes]())
        # In valid JSON a line break can only be spacing.
        self._requests.write(message.replace("\n", " ").encode() + b"\n")
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        return await answer

    def settle_oldest(self, line: bytes) -> None:
        self.held_up = False
        _settle(self.owed.popleft(), line)

    async def _watch(self) -> None:
        while self.owed:
            oldest = self.owed[0]
            # In two halves: after a pause of the server's own, waiting replies are read first.
            await asyncio.sleep(_SLOW / 2)
            await asyncio.sleep(_SLOW / 2)
            if self.owed and self.owed[0] is oldest:
                self.held_up = True
                for answer in list(self.owed)[1:]:
                    _settle(answer, b"")


def _settle(answer: asyncio.Future[bytes], line: bytes) -> None:
    if not answer.done():
        answer.set_result(line)


class Crowd:
    def __init__(self) -> None:
        self._dragging: TTLCache[Hashable, None] = TTLCache(_CROWD, ttl=1)
        self._turns = Turns()
        self._tasks: list[asyncio.Task[None]] = []
        self._pipes: list[_Pipe] = []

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
        free = [pipe for pipe in self._pipes if not pipe.held_up]
        return await min(free, key=lambda pipe: len(pipe.owed)).ask(message) if free else b""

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
        pipe = _Pipe(requests)
        try:
            with suppress(asyncio.IncompleteReadError):
                await replies.readuntil()
                self._pipes.append(pipe)
                while True:
                    pipe.settle_oldest((await replies.readuntil())[:-1])
        finally:
            self._pipes = [other for other in self._pipes if other is not pipe]
            while pipe.owed:
                pipe.settle_oldest(b"")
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
