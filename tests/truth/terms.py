"""A term lights its own object where that is drawn, and nothing else."""

import json
import re

from explorer.plotting.theme import LIGHT
from explorer.solver.penalties import methods
from explorer.ui.kit.terms import TERMS

_KEYS = {term.definition: key for key, term in TERMS.items()}
# The methods that a term names, where that is not its own key.
_METHODS = {"levelling": ("scad", "mcp")}
# What a method draws in its own colour, wherever it is.
_OWN = ("ball", "curve", "fit", "penalty", "total", "median", "estimates", "net path")
# Traces of one name mean different things in different figures. These terms' objects can only be
# in a figure that has such words on an axis.
_AXES = {
    "coefficient": "β|coefficient|feature x|^$",
    "degree": "feature x|power of x|degree",
    "freedom": "share kept|degrees of freedom",
    "standard_error": "error|deviance",
    "validation": "error|deviance|fold|predicted|kept",
    "test": "error|predicted|feature x",
    "bias": "β|error",
    "map": "OLS|β₁",
    "feature": "feature|power|kept|coefficient",
    "subgradient": "penalty|slope",
}


def lit(shown, attrs):
    """(figure, trace) for each trace that a term's button lights, by the rule of terms.js."""
    lights = json.loads(attrs["data-lights"])
    return [
        (figure, trace)
        for figure, drawn in shown.figures.items()
        for trace in drawn["data"]
        if len(trace["x"]) and names_of(figure, trace) & set(lights)
    ]


def names_of(figure, trace):
    return {trace["name"], trace.get("legendgroup"), f"{figure.partition('-')[0]}/{trace['name']}"}


def used(shown):
    """(key, what it lights) for each term on the page."""
    return [(_KEYS[a["data-definition"]], lit(shown, a)) for a in shown.having("data-lights")]


def faults(shown):
    for key, found in used(shown):
        for figure, trace in found:
            if key in _AXES and not re.search(_AXES[key], _axis_names(shown, figure), re.M):
                yield f"“{key}” lights “{trace['name']}” in {figure}, which shows something else"
        kinds = [methods()[name] for name in _METHODS.get(key, [key]) if name in methods()]
        if kinds and key != "ols":
            yield from _by_colour(shown, key, {LIGHT.style(kind).colour for kind in kinds}, found)


def _by_colour(shown, key, colours, found):
    """Each method has one colour everywhere."""
    others = {LIGHT.style(kind).colour for kind in methods().values()} - colours
    for figure, drawn in shown.figures.items():
        for trace in drawn["data"]:
            is_lit = any(trace is each for _, each in found)
            if is_lit and _colour(trace) in others - {LIGHT.style(methods()["ols"]).colour}:
                yield f"“{key}” lights another method's “{trace['name']}” in {figure}"
            if not is_lit and trace["name"] in _OWN and _colour(trace) in colours:
                yield f"“{key}” leaves its own “{trace['name']}” in {figure} unlit"


def _colour(trace):
    colour = trace.get("color") or (trace.get("line") or trace["marker"]).get("color", "")
    if colour.startswith("rgba"):
        return "#" + bytes(map(int, colour[5:].split(",")[:3])).hex()
    return colour


def _axis_names(shown, figure):
    layout = shown.figures[figure]["layout"]
    return "\n".join(
        layout.get(axis, {}).get("title", {}).get("text", "") for axis in ("xaxis", "yaxis")
    )
