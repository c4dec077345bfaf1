"""Reading a clean 50 MB CSV, beside pandas.read_csv."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.report import Row, seconds
from explorer import read_table


def rows() -> Iterator[Row]:
    values = np.random.default_rng(0).normal(size=(267_000, 20)).round(6)
    raw = pd.DataFrame(values).add_prefix("x").to_csv(index=False).encode()
    ours = seconds(lambda: read_table(io.BytesIO(raw)).frame)
    theirs = seconds(lambda: pd.read_csv(io.BytesIO(raw)))
    yield Row(
        f"Reading a clean {len(raw) / 1e6:.0f} MB CSV",
        ours / theirs,
        "× pandas.read_csv's time",
        at_most=2,
        detail=f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms",
    )
