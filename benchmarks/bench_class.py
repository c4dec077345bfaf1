"""A class on one server, over loopback: fifty people drag at once, and two hundred bring a file."""

import asyncio
import io
import json
import time
from collections.abc import Iterator
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.report import Row
from tests.serving import serving

CLIENTS, SECONDS, VISITS = 50, 60, 200


def socket(address: str) -> connect:
    url = address.replace("http", "ws") + "/_live/frames"
    return connect(url, proxy=None, compression=None, max_size=None, open_timeout=60)


async def ask(connection: ClientConnection, **request: object) -> bytes:
    await connection.send(json.dumps({"id": 0, **request}))
    return await connection.recv(decode=False)


async def dragger(address: str, number: int, link: str, seconds: float) -> list[float]:
    """The times of one client's frames. Each must answer this client's own, unique, position."""
    async with socket(address) as connection:
        first = json.loads(await ask(connection, page="", link=link))
        known = {"page": "", "link": first["link"], "typeset": list(first["formulas"])}
        b1, times = (150 + number) / 100, [time.perf_counter()]
        while times[-1] < times[0] + seconds:
            b2 = len(times) % 150 / 100
            move = {"name": "ols", "point": [b1, b2]}
            reply = await ask(connection, **known, id=len(times), moving="ols", actions=[move])
            head = reply[:200].decode(errors="ignore")
            assert head.startswith(f'{{"id":{len(times)},'), head
            assert f"b1={b1:g}&b2={b2:g}&" in head, head
            assert '"notes":[],"tree"' in head, head
            times.append(time.perf_counter())
        return times


async def room(address: str, link: str, seconds: float) -> list[list[float]]:
    return await asyncio.gather(*(dragger(address, n, link, seconds) for n in range(CLIENTS)))


def table(rows: int, features: int, seed: int) -> bytes:
    """Equal effects of correlated features, on which best subset's search is longest."""
    random, text = np.random.default_rng(seed), io.BytesIO()
    X = random.normal(size=(rows, features)) + random.normal(size=(rows, 1))
    values = np.column_stack([X, X.sum(axis=1) + random.normal(size=rows)])
    header = ",".join(f"x{column}" for column in range(features + 1))
    np.savetxt(text, values, "%.5f", ",", header=header, comments="")
    return text.getvalue()


async def visit(address: str, content: bytes, settings: str = "") -> None:
    """Uploads a file, and waits for its fit."""
    opener, url = build_opener(ProxyHandler({})), f"{address}/_live/upload?name=t.csv"
    token = json.load(await asyncio.to_thread(opener.open, url, content))["token"]
    request = {"page": "data", "link": f"data=upload&file=t.csv&{settings}", "upload": token}
    async with socket(address) as connection:
        for _ in range(5000):
            if b'"tag":"progress"' not in (reply := await ask(connection, **request)):
                break
            await asyncio.sleep(0.06)
    assert b"the fit of" in reply, reply[:2000]


async def room_beside_heavy_work(address: str) -> list[list[float]]:
    heavy = [(table(150_000, 80, 0), ""), (table(500, 30, 1), "method=subset")]
    visits = [asyncio.create_task(visit(address, *each)) for each in heavy]
    times = await room(address, "", 20)
    await visits[0]
    visits[1].cancel()
    return times


def slowest(clients: list[list[float]]) -> float:
    return min((len(times) - 1) / (times[-1] - times[0]) for times in clients)


def rows() -> Iterator[Row]:
    unit = "frames a second, slowest"
    with serving() as (address, _):
        for name, link, target in (("opening view", "", 10), ("p = 0.5", "p=0.5", 4)):
            rate = slowest(uvloop.run(room(address, link, SECONDS)))
            yield Row(f"{CLIENTS} dragging for {SECONDS} s, {name}", rate, unit, target)
        clients = uvloop.run(room_beside_heavy_work(address))
        work = "The same, beside a 100 MB upload and a search"
        pause = max(np.diff(times).max() for times in clients)
        yield Row(
            work, pause, "s, the longest pause", at_most=1, detail=f"{slowest(clients):.1f} {unit}"
        )

    with serving() as (address, process):
        content, used = table(20_000, 10, 2), []
        for _ in range(VISITS):
            uvloop.run(visit(address, content))
            used.append(psutil.Process(process.pid).memory_info().rss / 1e6)
        detail = ", ".join(f"{used[n - 1]:.0f}" for n in (1, 50, 100, 150, 200))
        yield Row(
            f"Memory over {VISITS} visits with a 2 MB upload",
            used[-1] / used[-51],
            "× over the last 50",
            at_most=1.05,
            detail=f"{detail} MB after 1, 50, 100, 150, 200",
        )
