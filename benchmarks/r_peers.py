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
y <- readBin("y", "double", {rows})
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


def r_seconds(package: str, call: str, X: np.ndarray, y: np.ndarray, repeats: int) -> float:
    """The median time of `call`, an R expression in X and y, on one thread."""
    rows, features = X.shape
    script = SCRIPT.format(
        package=package, call=call, rows=rows, features=features, repeats=repeats
    )
    with tempfile.TemporaryDirectory() as folder:
        X.T.ravel().tofile(Path(folder, "X"))
        y.tofile(Path(folder, "y"))
        Path(folder, "time.R").write_text(script)
        one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        return float(subprocess.check_output(["Rscript", "time.R"], cwd=folder, env=one_thread))
