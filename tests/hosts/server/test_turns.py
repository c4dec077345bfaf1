import asyncio
import threading
import time

from explorer.hosts.server import turns


def test_a_drag_is_drawn_on_the_event_loop_only_after_a_quick_frame(monkeypatch):
    monkeypatch.setattr(turns, "_TURN_SECONDS", 0.2)

    async def on_the_loop(*frames):
        queue, loop = turns.Turns(), threading.get_ident()

        def draw(seconds):
            time.sleep(seconds)
            return threading.get_ident() == loop

        return [await queue.take(lambda s=seconds: draw(s), drag) for drag, seconds in frames]

    frames = [
        ("a", 0),
        ("a", 0),
        ("b", 0),
        ("a", 0.25),
        ("a", 0.25),
        ("a", 0),
        (None, 0),
        (None, 0),
    ]
    assert asyncio.run(on_the_loop(*frames)) == [False, True, False, True, *[False] * 4]
