"""Each method tuned by cross-validation: how well it predicts, and which features it keeps."""

from abc import abstractmethod

import numpy as np

from explorer.plotting.simulation import kept_figure, ranking_figure
from explorer.plotting.theme import Theme
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import model_error
from explorer.text import format_list, format_number, format_percent
from explorer.ui.kit.blocks import Block, aside, box, picture, results, sentence, waiting
from explorer.ui.kit.page import Context
from explorer.ui.pages.why.design import COMPARED, D, DesignTab, DesignView, Simulation


def tuned_fits(simulation: Simulation, method: str) -> Array:
    return simulation.study().tuned(make_penalty(method))


class TunedTab(DesignTab[D]):
    @abstractmethod
    def show(self, view: D, fits: dict[str, Array], theme: Theme) -> tuple[Block, str, str]:
        """The picture, its sentence and an aside."""

    def results(self, view: D, context: Context) -> Block:
        names, notes = view.usable(("ols", *COMPARED), tuned=True)
        chunks = view.simulation.chunks()
        found = [context.compute(tuned_fits, chunk, name) for chunk in chunks for name in names]
        ready = [part for part in found if part is not None]
        if len(ready) < len(found):
            return waiting("Cross-validating every data set…", len(ready) / len(found))
        fits = {name: np.vstack(ready[i :: len(names)]) for i, name in enumerate(names)}
        drawn, said, note = self.show(view, fits, context.theme)
        return results(box("stage", drawn), box("caption", sentence(said), aside(notes or note)))


class RankingView(DesignView):
    pass


class Ranking(TunedTab[RankingView]):
    title = "Who predicts best"
    view = RankingView

    def show(
        self, view: RankingView, fits: dict[str, Array], theme: Theme
    ) -> tuple[Block, str, str]:
        truth, covariance = np.array(view.coef), view.design.covariance
        errors = {name: model_error(coefs, truth, covariance) for name, coefs in fits.items()}
        medians = {name: float(np.median(each)) for name, each in errors.items()}
        first, *rest = ranked = sorted(medians, key=medians.__getitem__)
        said = (
            f"{methods()[first].label} predicts best here, with a median error of "
            f"{format_number(medians[first])}; then come "
            f"{format_list(f'{methods()[n].label} ({format_number(medians[n])})' for n in rest)}."
        )
        figure = ranking_figure([(theme.style(methods()[n]), errors[n]) for n in ranked], theme)
        note = (
            f"Five-fold cross-validation tunes each method on each of {view.sets} data sets. "
            "No method wins everywhere: try the other examples."
        )
        return picture("ranking", figure, said), said, note


class KeptView(DesignView):
    pass


class Kept(TunedTab[KeptView]):
    title = "What is kept"
    view = KeptView

    def show(self, view: KeptView, fits: dict[str, Array], theme: Theme) -> tuple[Block, str, str]:
        real = np.array(view.coef) != 0
        shares = {name: (coefs != 0).mean(axis=0) for name, coefs in fits.items()}
        lasso = shares["lasso"]
        rates = [
            f"{kind} {format_percent(float(lasso[which].mean()))} of the time"
            for kind, which in (("a real effect", real), ("a useless feature", ~real))
            if which.any()
        ]
        said = (
            f"OLS keeps {format_number(shares['ols'].sum(), 2)} features of {len(real)}. The lasso keeps "
            f"{format_number(lasso.sum(), 2)} on average: {format_list(rates)}."
        )
        rows = [(theme.style(methods()[name]), share) for name, share in shares.items()]
        note = "A full bar means that the tuned method kept that feature in every data set."
        return picture("kept", kept_figure(rows, view.coef, theme), said), said, note
