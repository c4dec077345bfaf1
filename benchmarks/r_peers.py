"""Times glmnet on our data, inside R so that its start is not counted."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

SCRIPT = """
suppressMessages(library({package}))
X <- matrix(readBin("X", "double", {rows} * {features}), {rows})
{reading}
work <- function() {call}
result <- work()
once <- function() sum(system.time(work())[c("user.self", "sys.self")])
cat(median(replicate({repeats}, once())), format({figure}, digits = 15))
"""


@cache
def installed(package: str) -> bool:
    """If it is not, this says so, once."""
    loading = ["Rscript", "-e", f"library({package})"]
    if shutil.which("Rscript") and subprocess.run(loading, capture_output=True).returncode == 0:
        return True
    print(f"R's {package} is missing (Debian: r-cran-{package}), so its comparisons are skipped.")
    return False


def in_r(
    package: str,
    call: str,
    X: np.ndarray,
    y: np.ndarray,
    repeats: int,
    figure: str = "0",
    **vectors: np.ndarray,
) -> tuple[float, float]:
    """The median CPU time of `call` on one thread, and `figure`, an expression in its `result`.

    `call` is an R expression in X, y and the named `vectors`.
    """
    vectors["y"] = y
    reading = "\n".join(
        f'{name} <- readBin("{name}", "double", {len(v)})' for name, v in vectors.items()
    )
    rows, features = X.shape
    script = SCRIPT.format(
        package=package,
        call=call,
        rows=rows,
        features=features,
        repeats=repeats,
        reading=reading,
        figure=figure,
    )
    with tempfile.TemporaryDirectory() as folder:
        X.T.ravel().tofile(Path(folder, "X"))
        for name, vector in vectors.items():
            vector.astype(float).tofile(Path(folder, name))
        Path(folder, "time.R").write_text(script)
        one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        printed = subprocess.check_output(["Rscript", "time.R"], cwd=folder, env=one_thread)
    time, value = map(float, printed.split())
    return time, value
