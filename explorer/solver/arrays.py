"""The array types and floating-point constants that the solvers share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Index = NDArray[np.intp]

EPS = float(np.finfo(float).eps)
# Stands in for a non-zero answer that would underflow, so that zeros stay exact.
SMALLEST = float(np.finfo(float).smallest_subnormal)
