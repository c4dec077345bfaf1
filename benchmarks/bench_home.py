"""Dragging the OLS point on the home page, beside a dot and a plain Streamlit page."""

from collections.abc import Iterator

from benchmarks.dragging import beside_a_dot, plain_delay
from benchmarks.report import Row
from benchmarks.screen import Screen
from tests.serving import serving, streamlit_run

VIEWS = {
    "lasso": "method=lasso",
    "p = 0.5": "method=lp&p=0.5",
    "p = 0.5, no λ": "method=lp&p=0.5&t=2.5",
    "ridge": "method=ridge",
    "garrote": "method=garrote",
    "subset": "method=subset",
    "elastic net": "method=elastic_net",
    "p = 4": "method=lp&p=4",
    "SCAD": "method=scad&lam=1.2",
    "MCP": "method=mcp&lam=1.2",
}


def rows() -> Iterator[Row]:
    with Screen.opened() as screen:
        with serving(streamlit_run("benchmarks/plain_page.py")) as (address, _):
            screen.goto(address)
            plain = plain_delay(screen)
        with serving() as (address, _):
            for name, link in VIEWS.items():
                work, view = f"Drag, {name}: new pictures", f"{address}/?{link}&rho=-0.6"
                row, delay = beside_a_dot(screen, work, view, "ols-handle", "ols", 0.95)
                yield row
                yield Row(
                    f"Drag, {name}: input to paint",
                    plain / delay,
                    "× shorter than plain",
                    15,
                    detail=f"{delay:.0f} ms against {plain:.0f} ms",
                )
