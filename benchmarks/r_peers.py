"""Times glmnet and leaps on our data, inside R so that its start is not counted."""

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
if ({repeats} > 1) for (i in 1:3) work()
once <- function() {{ start <- Sys.time(); work(); as.numeric(Sys.time() - start, units = "secs") }}
cat(median(replicate({repeats}, once())))
"""


@cache
def installed(package: str) -> bool:
    if not shutil.which("Rscript"):
        return False
    loading = subprocess.run(["Rscript", "-e", f"library({package})"], capture_output=True)
    return loading.returncode == 0


def r_seconds(
    package: str, call: str, X: np.ndarray, y: np.ndarray, repeats: int, **vectors: np.ndarray
) -> float:
    """The median time of `call`, an R expression in X, y and the named `vectors`, on one thread."""
    vectors["y"] = y
    reading = "\n".join(
        f'{name} <- readBin("{name}", "double", {len(v)})' for name, v in vectors.items()
    )
    rows, features = X.shape
    script = SCRIPT.format(
        package=package, call=call, rows=rows, features=features, repeats=repeats, reading=reading
    )
    with tempfile.TemporaryDirectory() as folder:
        X.T.ravel().tofile(Path(folder, "X"))
        for name, vector in vectors.items():
            vector.astype(float).tofile(Path(folder, name))
        Path(folder, "time.R").write_text(script)
        one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        return float(subprocess.check_output(["Rscript", "time.R"], cwd=folder, env=one_thread))
