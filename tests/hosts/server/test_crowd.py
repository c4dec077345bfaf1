import asyncio
import json
import time

import psutil

from explorer.hosts.server import crowd
from explorer.ui.frames import dragged_page, reply
from explorer.ui.kit.page import Context
from explorer.ui.navigation import PAGES
from tests.ui.frames import OPENINGS


def step(visitor, page="", link="p=0.5"):
    move = {"name": "ols", "point": [1 + visitor / 10, 0.5]}
    request = {"id": visitor, "page": page, "link": link, "moving": "ols", "actions": [move]}
    return json.dumps(request, indent=1)


def test_a_crowd_gets_its_own_answers_from_other_processes_and_outlives_them(monkeypatch):
    drawn_here = []
    monkeypatch.setattr(crowd, "reply", lambda text, host: drawn_here.append(text) or reply(text))
    room, expected = crowd.Crowd(), [reply(step(visitor)) for visitor in range(8)]

    def helpers():
        running = psutil.Process().children()
        return [child for child in running if crowd.__name__ in child.cmdline()]

    async def everyone_drags():
        drawn_here.clear()
        assert await asyncio.gather(*(room.reply(n, step(n)) for n in range(8))) == expected

    async def pause_once_they_have_asked():
        await asyncio.sleep(0)
        time.sleep(0.3)

    async def lesson():
        await room.reply(0, step(0))
        await asyncio.sleep(0.1)
        assert helpers() == []
        deadline = time.monotonic() + 60
        while drawn_here:
            assert time.monotonic() < deadline
            await asyncio.sleep(0.2)
            await everyone_drags()
        # A pause of the server's own, as when it copies a large upload, is not held against them.
        drawn_here.append("not tried yet")
        while drawn_here:
            assert time.monotonic() < deadline
            await asyncio.gather(everyone_drags(), pause_once_they_have_asked())
        # A process that is held up keeps the frame that it is on, and no other.
        for child in helpers():
            child.suspend()
        held = {asyncio.create_task(room.reply(n, step(n))) for n in range(20)}
        while len(held) > len(helpers()):
            done, held = await asyncio.wait(held, timeout=20, return_when=asyncio.FIRST_COMPLETED)
            assert done
        for child in helpers():
            child.kill()
        await asyncio.gather(*held)
        await everyone_drags()
        assert len(drawn_here) == 8
        await room.stop()

    asyncio.run(lesson())


def test_pages_that_need_the_server_s_memory_are_never_handed_on(monkeypatch):
    assert not any(dragged_page(step(0, page)).portable for page in ("data", "why", "talks"))
    assert dragged_page("{") is None
    monkeypatch.delattr(Context, "compute")
    for page, tab in OPENINGS:
        if PAGES[page].portable:
            assert PAGES[page].draw(PAGES[page].open(tab)[0], Context())
