from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image

from explorer import shrink
from explorer.data.landscape import landscape
from explorer.solver.studies.wavelets import analyse, synthesize
from explorer.ui.pages.recovery.rank import house
from tests.truth.claims.shared import close, general, index_of, spec_of


def size(b, p):
    return np.count_nonzero(b, axis=-1) if p == 0 else np.linalg.norm(b, p, axis=-1)


def is_least(s, at):
    """On the drawn line, and no larger than any other point of it."""
    v, ends = s.view, s.points("plane", "perfect fits")
    others = np.linspace(*ends, 20_001)
    on_it = np.allclose(np.vstack([ends, at]) @ (v.a1, v.a2), v.y)
    return on_it and size(at, v.p) <= size(others, v.p).min() * (1 + 1e-9) + 1e-12


def miss(s, name):
    truth, (places, heights) = np.zeros(100), s.points("signal", "truth").T
    truth[places.astype(int) - 1] = heights
    fitted = s.points("signal", name)[:, 1]
    perfect = np.allclose(s.view.trial.matrix @ (fitted - truth), 0, atol=1e-7)
    return np.linalg.norm(fitted - truth) / np.linalg.norm(truth) if perfect else np.nan


def cleaned(s):
    """The details and the picture, if that is the one that is drawn."""
    coef = analyse(s.view.noisy.picture)
    coef.flat[1:] = shrink(coef.flat[1:], lam=s.view.lam, **spec_of(s.view))
    source = s.figures["image"]["layout"]["images"][0]["source"].partition(",")[2]
    drawn, picture = np.asarray(Image.open(BytesIO(b64decode(source)))), synthesize(coef)
    assert np.abs(drawn - np.clip(25.5 * picture, 0, 255)).max() < 0.51
    return coef.flat[1:], picture


def least(s, a):
    at = s.at("plane", "answer")
    return at if a.p == s.view.p and is_least(s, at) else np.nan * at


def errors(s):
    pictures = (cleaned(s)[1], s.view.noisy.picture)
    error, before = (np.sqrt(np.mean((each - landscape()) ** 2)) for each in pictures)
    return error, before if close(before, s.view.noise, 0.02) else np.nan


def jumps(s):
    """The fit's differences, if it meets total variation's optimality conditions."""
    fit, lam = s.points("levels", "answer")[:, 1], s.view.lam
    pulls, differences = np.cumsum(2 * (fit - s.view.y)), np.diff(fit)
    wanted = np.where(differences, lam * np.sign(differences), np.clip(pulls[:-1], -lam, lam))
    best = np.allclose(pulls, [*wanted, 0], atol=1e-8 * (1 + np.abs(s.view.y).max()))
    return np.count_nonzero(differences) if best else np.nan


def completed(s):
    """The fit, if it is drawn, and one more step by a true SVD leaves it as it is."""
    matrix, known = s.view.completion().matrix, s.view.known
    left, values, right = np.linalg.svd(np.where(known, house(), matrix))
    shrunk = np.maximum(values - s.view.lam / 2, 0)
    source = s.figures["image"]["layout"]["images"][0]["source"].partition(",")[2]
    drawn = np.asarray(Image.open(BytesIO(b64decode(source))))[::6, ::6]
    marked = np.allclose(
        s.points("singular", "answer"), np.column_stack([values, shrunk]), atol=1e-5
    )
    right_fit = np.allclose(left * shrunk @ right, matrix, atol=1e-6) and marked
    return (
        matrix
        if right_fit and np.abs(drawn - np.clip(255 * (matrix + 0.5), 0, 255)).max() < 0.51
        else np.nan * matrix
    )


def gap_error(s):
    return np.sqrt(np.mean((completed(s) - house())[~s.view.known] ** 2))


CLAIMS = {
    "jump_count": lambda s, a: (a.jumps, a.all) == (jumps(s), len(s.view.y) - 1),
    "one_level": lambda s, a: jumps(s) == 0,
    "as_is": lambda s, a: s.view.lam == 0 and jumps(s) == np.count_nonzero(np.diff(s.view.y)),
    "sharp_steps": lambda s, a: s.view.lam > 0 and 0 < jumps(s) < (len(s.view.y) - 1) / 2,
    "many_jumps": lambda s, a: jumps(s) >= (len(s.view.y) - 1) / 2,
    "rank": lambda s, a: (
        (a.rank, a.most) == (np.linalg.matrix_rank(completed(s), 1e-9), len(house()))
    ),
    "gap_error": lambda s, a: a.error == gap_error(s),
    "rank_zero": lambda s, a: not completed(s).any(),
    "all_known": lambda s, a: s.view.known.all() and not np.isnan(completed(s)).any(),
    "filled_in": lambda s, a: (
        gap_error(s) < 0.1 and np.linalg.matrix_rank(completed(s), 1e-9) <= 16
    ),
    "rough_fill": lambda s, a: gap_error(s) >= 0.1,
    "l2_misses": lambda s, a: a.share == miss(s, "least l2"),
    "keeps_share": lambda s, a: a.share == np.mean(cleaned(s)[0] != 0),
    "picture_label": general,
    "chances_label": general,
    "tie": lambda s, a: a.point == s.at("plane", "ties"),
    "corners_tie": lambda s, a: least(s, a).any() and is_least(s, s.at("plane", "ties")),
    "edge_ties": lambda s, a: is_least(s, (least(s, a) + s.at("plane", "ties")) / 2),
    "origin": lambda s, a: s.view.y == 0,
    "sparse": lambda s, a: least(s, a)[index_of(a.coef)] == 0,
    "dense": lambda s, a: (np.abs(least(s, a)) > 0).all(),
    "recovers": lambda s, a: s.view.m < 100 and miss(s, "answer") < 1e-6 < miss(s, "least l2"),
    "both_recover": lambda s, a: s.view.m == 100 and miss(s, "least l2") < 1e-6,
    "too_few": lambda s, a: miss(s, "answer") > 1e-6,
    "l1_misses": lambda s, a: a.share == miss(s, "answer"),
    "error": lambda s, a: (a.error, a.before) == errors(s),
    "too_strong": lambda s, a: np.divide(*errors(s)) > 1,
    "no_gain": lambda s, a: close(*errors(s), 0.025),
    "cleans": lambda s, a: np.divide(*errors(s)) < 1 and not cleaned(s)[0].all(),
    "fades": lambda s, a: np.divide(*errors(s)) < 1 and cleaned(s)[0].all(),
}
