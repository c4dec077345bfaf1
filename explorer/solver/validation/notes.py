"""The sentences that go with a cross-validation."""

from explorer.text import ntr, tr


def best_is_strongest(grid_given: bool, empty: bool) -> str:
    if empty:
        return tr(
            "The held-out error is least with no features at all, so no stronger setting exists."
        )
    if grid_given:
        return tr(
            "The held-out error is least at the strongest setting given, "
            "so a stronger one may do better."
        )
    return tr(
        "The held-out error is least at the grid's strong end, where the fit is all but empty."
    )


def best_is_weakest(grid_given: bool, unpenalized: bool) -> str:
    if unpenalized:
        return tr(
            "The held-out error is least with no penalty at all, so no weaker setting exists."
        )
    if grid_given:
        return tr(
            "The held-out error is least at the weakest setting given, "
            "so a weaker one may do better."
        )
    return tr(
        "The held-out error is least at the grid's weak end. The grid stops there because "
        "the penalty has all but ceased to hold the fit back."
    )


def folds_unproved(count: int, folds: int) -> str:
    return ntr(
        "In {count} fold of {folds}, the search for best subsets was cut short or too close to "
        "call. Its error is that of the best subsets found, which are not proved to be the best.",
        "In {count} folds of {folds}, the search for best subsets was cut short or too close to "
        "call. Their errors are those of the best subsets found, which are not proved to be "
        "the best.",
        count,
        claim="folds_unproved",
        folds=folds,
    )
