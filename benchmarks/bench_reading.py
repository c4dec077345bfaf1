"""Reading clean 50 MB CSV files of numbers with six decimals, beside pandas.read_csv."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.report import Row, seconds
from explorer import read_table


@contextmanager
def arrow_threads(count: int) -> Iterator[None]:
    before = pa.cpu_count()
    pa.set_cpu_count(count)
    try:
        yield
    finally:
        pa.set_cpu_count(before)


def rows() -> Iterator[Row]:
    for length, width in ((267_000, 20), (105_000, 50)):
        values = np.random.default_rng(0).normal(size=(length, width))
        table = pd.DataFrame(values).add_prefix("x")
        raw = table.to_csv(index=False, float_format="%.6f").encode()
        with arrow_threads(1):
            ours = seconds(lambda raw=raw: read_table(io.BytesIO(raw)).frame)
        theirs = seconds(lambda raw=raw: pd.read_csv(io.BytesIO(raw)))
        yield Row(
            f"Reading a CSV of {length:,} × {width}, on one thread",
            ours / theirs,
            "× pandas.read_csv's time",
            at_most=2,
            detail=f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms",
        )
