"""Group lasso (Yuan and Lin, 2006): P(b) = Σ √size·‖b_group‖₂. It keeps or drops whole groups."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Grouped
from explorer.text import tr


@dataclass(frozen=True)
class GroupLasso(Grouped):
    name = "group"
    label = tr("Group lasso")
    noun = tr("the group lasso")
    order = 10
    colour = "#8A5A2B"
    dash = "18px,3px,2px,3px,2px,3px"
    formula = r"\sum_g \sqrt{|g|}\,\|\beta_g\|_2"

    def group_weights(self, sizes: Array) -> Array:
        return np.sqrt(sizes)
