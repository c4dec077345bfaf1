"""Each method tuned by cross-validation: how well it predicts, and which features it keeps."""

from abc import abstractmethod

import numpy as np

from explorer.plotting.simulation import kept_figure, ranking_figure
from explorer.solver.arrays import Array, Mask
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import model_error
from explorer.text import format_list, format_number, format_percent, ntr, sentences, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, aside, numbers, picture, waiting
from explorer.ui.kit.page import Context
from explorer.ui.pages.why.design import D, DesignTab, DesignView, Simulation


def tuned_fits(simulation: Simulation, method: str) -> Array:
    return simulation.study().tuned(make_penalty(method))


class TunedTab(DesignTab[D]):
    @abstractmethod
    def show(self, view: D, fits: dict[str, Array], context: Context) -> tuple[str, Block, Block]:
        """The headline, the picture and the numbers."""

    def results(self, view: D, context: Context) -> Block:
        names, notes = view.usable(view.compared, tuned=True)
        chunks = view.simulation.chunks()
        found = [context.compute(tuned_fits, chunk, name) for chunk in chunks for name in names]
        ready = [part for part in found if part is not None]
        if len(ready) < len(found):
            return waiting(tr("Cross-validating every data set…"), len(ready) / len(found))
        fits = {name: np.vstack(ready[i :: len(names)]) for i, name in enumerate(names)}
        said, drawn, counted = self.show(view, fits, context)
        return layout.display(said, [drawn], counted, aside(notes))


class RankingView(DesignView):
    pass


class Ranking(TunedTab[RankingView]):
    title = tr("Who predicts best")
    view = RankingView
    note = tr(
        "Five-fold [cross-validation](validation) tunes each method on each data set. The bars "
        "show the median [prediction error](prediction), its middle half and its middle 80%. “Bias "
        "and variance” gives each method its best strength, so its winner can differ."
    )

    def show(
        self, view: RankingView, fits: dict[str, Array], context: Context
    ) -> tuple[str, Block, Block]:
        truth, covariance = np.array(view.coef), view.design.covariance
        errors = {name: model_error(coefs, truth, covariance) for name, coefs in fits.items()}
        medians = {name: float(np.median(each)) for name, each in errors.items()}
        ranked = sorted(medians, key=medians.__getitem__)
        # Medians that read the same on the page share a place.
        written = [format_number(medians[name]) for name in ranked]
        places = {name: 1 + written.index(format_number(medians[name])) for name in ranked}
        leaders = [methods()[name].label for name in ranked if places[name] == 1]
        said = sentences(
            ntr(
                "Tuned by cross-validation, {methods} predicts best here.",
                "Tuned by cross-validation, {methods} tie for best here.",
                len(leaders),
                claim="winner",
                methods=format_list(leaders),
            ),
            tr("The winner depends on what the truth is like.", claim="winner_varies"),
        )
        counted = numbers(
            tr("least median error: {error}", claim="least_median", error=medians[ranked[0]]),
            tr("OLS’s: {error}", claim="ols_median", error=medians["ols"]),
        )
        rows = [
            (places[name], context.theme.style(methods()[name]), errors[name]) for name in ranked
        ]
        figure = ranking_figure(rows, len(view.compared), context.theme, context.hold("ranking"))
        return said, picture("ranking", figure, said), counted


class KeptView(DesignView):
    @property
    def compared(self) -> tuple[str, ...]:
        """OLS and ridge keep every feature, so their bars would all be full."""
        return tuple(name for name in super().compared if name not in ("ols", "ridge"))


class Kept(TunedTab[KeptView]):
    title = tr("What is kept")
    view = KeptView
    note = tr(
        "A full bar means that the method, tuned by [cross-validation](validation), kept that "
        "[feature](feature) in every data set. Only the shaded features have a real effect."
    )

    def show(
        self, view: KeptView, fits: dict[str, Array], context: Context
    ) -> tuple[str, Block, Block]:
        real = np.array(view.coef) != 0
        shares = {name: (coefs != 0).mean(axis=0) for name, coefs in fits.items()}
        lasso = shares["lasso"]
        counted = [
            tr(
                "the lasso keeps {kept} of {features} on average",
                claim="kept_count",
                features=len(real),
                kept=format_number(lasso.sum(), 2),
            )
        ]
        if real.any():
            share = format_percent(float(lasso[real].mean()))
            counted.append(tr("a real effect {share} of the time", claim="keeps_real", share=share))
        if not real.all():
            share = format_percent(float(lasso[~real].mean()))
            counted.append(
                tr("a useless feature {share} of the time", claim="keeps_useless", share=share)
            )
        rows = [(context.theme.style(methods()[name]), share) for name, share in shares.items()]
        figure = kept_figure(rows, len(view.compared), view.coef, context.theme)
        said = sentences(
            tr("OLS and ridge keep every feature.", claim="never_zero"), _selection(lasso, real)
        )
        return said, picture("kept", figure, said), numbers(*counted)


def _selection(lasso: Array, real: Mask) -> str:
    if (lasso == 1).all():
        return tr("Here the lasso does too.", claim="keeps_all")
    if real.any() and not real.all() and lasso[real].mean() > lasso[~real].mean() + 0.05:
        return tr(
            "The lasso selects: it keeps real effects more often than useless features.",
            claim="selects",
        )
    return tr(
        "The lasso drops some, by setting their coefficients to exactly zero.", claim="drops_some"
    )
