"""Dragging the OLS point under `symbol=w`, beside the same drag with β."""

import json
from collections.abc import Iterator
from statistics import median

from benchmarks.dragging import drag
from benchmarks.report import Row, once
from benchmarks.screen import Screen
from explorer.ui.frames import reply
from tests.serving import serving

SYMBOLS = ("beta", "w")


def _frames(symbol: str) -> None:
    request = {"id": 0, "page": "", "link": "", "symbol": symbol, "moving": "ols"}
    request["typeset"] = list(json.loads(reply(json.dumps(request)))["formulas"])
    for step in range(200):
        reply(json.dumps(request | {"actions": [{"name": "ols", "point": [2, step / 100]}]}))


def rows() -> Iterator[Row]:
    times = [[once(lambda s=s: _frames(s)) for s in SYMBOLS] for _ in range(7)]
    usual, renamed = map(median, zip(*times, strict=True))
    detail = f"{renamed * 5:.2f} ms against {usual * 5:.2f} ms"
    yield Row("Drag, symbol=w: a frame", renamed / usual, "× β's time", at_most=1.1, detail=detail)

    with Screen.opened() as screen, serving() as (address, _):

        def rate(symbol: str) -> float:
            screen.goto(f"{address}/?method=lasso&symbol={symbol}")
            return drag(screen, "ols-handle", '[data-trace="ols"]')[0]

        rates = [[rate(symbol) for symbol in SYMBOLS] for _ in range(3)]
    usual, renamed = map(median, zip(*rates, strict=True))
    detail = f"{renamed:.0f} pictures a second against {usual:.0f}"
    yield Row("Drag, symbol=w: new pictures", renamed / usual, "× β's", 0.9, detail=detail)
