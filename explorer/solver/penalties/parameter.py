"""A penalty's own numbers. The API's checks, the links, the sliders and the sweeps follow these."""

from dataclasses import dataclass

from explorer.solver import arguments


@dataclass(frozen=True)
class Parameter:
    """It lies from `low` to `high`, or if `strictly`, between them."""

    label: str
    low: float
    high: float
    default: float
    # The ends of its slider.
    usual: tuple[float, float]
    strictly: bool = False
    # The API insists on a value, and only pages use the default.
    required: bool = False

    def checked(self, name: str, given: float | None) -> float:
        if given is None and not self.required:
            return self.default
        return arguments.between(name, given, self.low, self.high, strictly=self.strictly)
