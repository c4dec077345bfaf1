"""Marks are in sight and on their curves, axes hold still, and handles land where dropped."""

import numpy as np

from tests.truth.shown import distance_to, points_of

# A dot that marks a place on a curve, and the names that the curve may have.
_RIDES = {
    "answer": ("ellipse", "curve", "mean", "price line", "best rss", "criterion"),
    "best": ("total",),
    "best stop": ("test error",),
    "minimum": ("objective", "curve", "mean", "criterion"),
    "one se": ("mean",),
    "point": ("penalty",),
    "value": ("curve", "path", "net path", "Ridge", "Lasso", "Subset"),
    "training error": ("training error",),
    "test error": ("test error",),
}
# Dots that stand for no number: hints of where a curve has ends, or of what came before.
_DECORATION = ("path ends", "earlier rows")


def faults(shown, random):
    for name in shown.ranges:
        yield from _unnamed_axes(shown, name)
        yield from _out_of_sight(shown, name)
        yield from _off_their_curves(shown, name)
    yield from _drags(shown, random)
    yield from _slides(shown, random)


def _unnamed_axes(shown, figure):
    """A small figure names its axes inside, and the bowl its own three. An image has none."""
    layout, labels = shown.figures[figure]["layout"], shown.traces(figure, "label")
    for axis, inside in (("xaxis", ["β₁"]), ("yaxis", ["β₂"])):
        named = layout[axis]["title"]["text"] or any(each["text"] == inside for each in labels)
        if not (named or shown.traces(figure, "floor") or "images" in layout):
            yield f"{figure}: its {axis} has no name"


def _within(shares):
    return ((shares >= -1e-9) & (shares <= 1 + 1e-9)).all(axis=-1)


def _out_of_sight(shown, figure):
    """Each dot, and each curve that a sentence has been held to, unless an arrow points to it."""
    traces = shown.figures[figure]["data"]
    arrows = [shown.placed(figure, points_of(t)) for t in traces if t["name"].endswith("beyond")]
    arrows = np.vstack([np.empty((0, 2)), *arrows])
    for trace in traces:
        name, shares = trace["name"], shown.placed(figure, points_of(trace))
        if trace["mode"] == "markers" and name not in _DECORATION:
            lost = np.clip(shares[~_within(shares) & ~np.isnan(shares).any(axis=1)], 0, 1)
            if any(distance_to(arrows.repeat(2, axis=0), point) > 0.01 for point in lost):
                yield f"{figure}: “{name}” is beyond the axes, and nothing marks it"
        elif trace["mode"] == "lines" and (figure, name) in shown.read and len(shares):
            along = np.linspace(shares[:-1], shares[1:], 50).reshape(-1, 2)
            marked = any(distance_to(np.clip(along, 0, 1), arrow) < 0.01 for arrow in arrows)
            # The sticks of residuals run off the edge towards their line.
            marked |= name == "line" and bool(shown.traces(figure, "residuals"))
            if not (_within(along).any() or marked or "fill" in trace or _crosses(shares)):
                yield f"{figure}: the curve “{name}” is spoken of, and is out of sight"


def _crosses(line):
    """Whether a line that may be far longer than the figure passes through it."""
    lattice = np.stack(np.meshgrid(*[np.arange(0.01, 1, 0.02)] * 2), axis=-1).reshape(-1, 2)
    return any(distance_to(line, point) < 0.015 for point in lattice)


def _off_their_curves(shown, figure):
    traces = shown.figures[figure]["data"]
    for trace in traces:
        names = _RIDES.get(trace["name"], ()) if trace["mode"] == "markers" else ()
        lines = [points_of(t) for t in traces if t["mode"] == "lines" and t["name"] in names]
        for point in shown.placed(figure, points_of(trace)) if lines else ():
            nearest = min(distance_to(shown.placed(figure, line), point) for line in lines)
            if nearest > 0.015 and _within(point) and not _may_float(shown, figure, trace):
                yield f"{figure}: the dot “{trace['name']}” is off its curve"


def _may_float(shown, figure, trace):
    """Where a curve leaps: a count's penalty at zero, and a path over budgets that no λ gives."""
    at_zero = bool(shown.traces(figure, "free")) and not points_of(trace).any()
    return at_zero or (bool(shown.traces(figure, "leaps")) and shown.view.t is not None)


def _drags(shown, random):
    free = [(figure, handle) for figure, handle in shown.handles if not handle["along"]]
    for figure, handle in random.sample(free, min(len(free), 2)):
        name, frame = handle["name"], shown
        for _ in range(2):
            point = _somewhere(shown, figure, random)
            frame = frame.after({"name": name, "point": point}, moving=name)
            if frame.refusal:
                break
            yield from moved_axes(shown, frame, f"dragging {name} to {point}")
            landed = next(h["at"] for f, h in frame.handles if (f, h["name"]) == (figure, name))
            start, aim, end = shown.placed(figure, [handle["at"], point, landed])
            there = (np.abs(end - aim) < (0.027 if name.startswith("corner") else 0.012)) | (
                np.round(point) == landed
            )
            stayed = end == start
            # A handle may keep to one direction, to whole numbers, or to a curve. A corner of the
            # user's own ball catches on the axes and the diagonals.
            if not (there.any() and ((there | stayed).all() or name == "point")):
                yield f"{figure}: {name}, dropped at {point}, lands at {landed}"


def _somewhere(shown, figure, random):
    """Well within the axes, or on the floor where the figure has one."""
    shares = np.array([random.uniform(0.08, 0.92) for _ in "xy"])
    for floor in shown.traces(figure, "floor"):
        corner, along, _, back, _ = points_of(floor)
        return tuple((corner + shares @ [along - corner, back - corner]).tolist())
    return shown.unplaced(figure, shares)


def _slides(shown, random):
    sweeps = [attrs["data-name"] for attrs in shown.having("data-play")]
    names = sorted({*shown.sliders, *sweeps})
    for name in random.sample(names, min(len(names), 2)):
        at = random.choice([0.0, 1.0, random.random()])
        frame = shown.after({"name": name, "at": at}, moving=name)
        yield from moved_axes(shown, frame, f"sliding {name} to {at:.3f}")
        for figure in frame.ranges:
            yield from (
                f"{fault}, sliding {name} to {at}" for fault in _out_of_sight(frame, figure)
            )


def counts_features(axis):
    """At p = 0 a path's axis counts features, and so is another axis."""
    return axis["title"]["text"] == "features kept"


def _quantity(axis):
    """In a drag, so is an axis that turns to or from λ's log scale."""
    return axis.get("type"), counts_features(axis)


def moved_axes(before, after, doing, quantity=_quantity):
    for figure in before.ranges.keys() & after.ranges.keys():
        one, other = (quantity(s.figures[figure]["layout"]["xaxis"]) for s in (before, after))
        if before.ranges[figure] != after.ranges[figure] and one == other:
            yield f"{figure}: the axes move on {doing}"
