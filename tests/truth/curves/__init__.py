"""Every curve, band and bar of a lesson is worked out again, by another road than the page's.

`CURVES` in each module maps a kind of view to its checks, under a trace's name or "figure/trace".
A check is given the frame and the `Curve`. A trace that has no check, and is no guide, is a fault.
"""

from tests.truth.curves import dictionary, fitted, network, one_coefficient, plane, structured
from tests.truth.curves.curve import Curve

CURVES = plane.CURVES | one_coefficient.CURVES | fitted.CURVES | structured.CURVES | network.CURVES
CURVES |= dictionary.CURVES
# Lines that only lead the eye, and shading or stems under something that is checked.
_GUIDES = {
    *("now", "probe", "rail", "split", "identity", "perfect", "to mean", "full", "axes"),
    *("floor", "stem", "upright", "shade", "breach", "success", "seams", "smaller balls"),
}


def faults(shown, random):
    """The course shows the lessons' curves. Most of the data page's are left to its own tests."""
    if shown.page.path == "learn":
        return
    on_data = shown.page.path == "data"
    checks = fitted.validation_checks(shown) if on_data else CURVES[type(shown.view)]
    for figure, drawn in shown.figures.items():
        for trace in drawn["data"]:
            name = trace["name"]
            if "markers" in trace.get("mode", "") or name in _GUIDES:
                continue
            curve = Curve(shown, figure, trace, random)
            check = checks.get(f"{figure.partition('-')[0]}/{name}") or checks.get(name)
            if not check and not on_data:
                yield f"tests/truth/curves has no check of “{name}” in {figure}"
            elif check and len(curve.points) and not check(shown, curve):
                yield f"{figure}: the curve “{name}” is wrong"
