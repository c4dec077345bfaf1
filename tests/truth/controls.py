"""Every slider and every sweep on offer changes the picture, and every button is answered well."""

import json
import re
from urllib.parse import parse_qsl, urlencode

from explorer.ui.frames import Stage
from explorer.ui.talks.talk import Scene, Sweep
from tests.truth.figures import counts_features, moved_axes
from tests.truth.shown import Shown
from tests.truth.views import buttons
from tests.ui.frames import Frame

_PLACES = (0.3, 0.7, 0.05, 1.0, 0.5)
_ELSEWHERE = (*_PLACES, 0.15, 0.6, 0.8, 0.87, 0.93)


def faults(shown, random):
    sweeps = [attrs["data-name"] for attrs in shown.having("data-play")]
    for name in sorted({*shown.sliders, *sweeps}):
        if not _ever(shown, lambda frame, name=name: _slider_moves(frame, name), name):
            yield f"the control {name} changes nothing"
    for action in random.sample(buttons(shown), min(len(buttons(shown)), 2)):
        for note in shown.after(action).notes:
            if note.startswith(f"{action['name']} must"):
                yield f"pressing {action} is answered in a link's words: {note}"


def sweep_faults(shown, random):
    """Of the sweeps that the talks page offers for this view."""
    offered = offered_sweeps(shown.address)
    for name in offered:
        if not _ever(shown, lambda frame, name=name: _sweep_moves(frame, name), name):
            yield f"the sweep of {name} changes nothing"
    for name in random.sample(offered, min(len(offered), 1)):
        yield from scene_faults(new_sweep(shown.address, name))


def hidden_faults(shown):
    """With its answer hidden, a scene shows no number outside its figures."""
    hidden = staged(Scene(shown.address), 0, hidden=True)

    def in_sight(block):
        if isinstance(block, str):
            return block
        return "" if "data-withheld" in block["attrs"] else "".join(map(in_sight, block["kids"]))

    if found := re.search(r"= −?\d.*", re.sub(r"γ = [\d.]+", "", in_sight(hidden.tree))):
        yield f"with its answer hidden, the scene shows “{found[0]}”"


def scene_faults(scene):
    start, *rest = (staged(scene, at) for at in (0, 0.4, 1))
    for each in rest:
        yield from moved_axes(start, each, f"the sweep to {scene.sweep.to}", counts_features)


def _ever(shown, moves, name):
    """Here, or failing that with the other sliders moved: at t = 0, say, nothing else matters."""
    others = [other for other in shown.sliders if other != name]
    # Moving p would choose another method.
    others = [other for other in others if other != "p" or "p=" in shown.address]
    elsewhere = (shown.after(*({"name": n, "at": at} for n in others)) for at in _ELSEWHERE)
    return moves(shown) or any(map(moves, elsewhere))


def _slider_moves(shown, name):
    return any(shown.after({"name": name, "at": at}).ink != shown.ink for at in _PLACES)


def _sweep_moves(shown, name):
    scene = new_sweep(shown.address, name)
    return staged(scene, 0).ink != staged(scene, 1).ink


def _editor(address, *edits):
    actions = ({"name": name, "text": text} for name, text in (("add", address), *edits))
    return Frame(urlencode({"talk": "yours"}), *actions, page="talks")


def offered_sweeps(address):
    (menu,) = _editor(address).find("data-name", "swept")
    return [option["attrs"]["value"] for option in menu["kids"] if option["attrs"]["value"]]


def new_sweep(address, name):
    (scene,) = json.loads(dict(parse_qsl(_editor(address, ("swept", name)).link))["own"])["scenes"]
    return Scene(scene["link"], sweep=Sweep(**scene["sweep"]))


def staged(scene, at, *, hidden=False):
    return Shown(scene.link, {"name": "sweep", "at": at}, stage=Stage(scene, hidden))
