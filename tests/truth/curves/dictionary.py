"""The frames and bars on a dictionary, the contours of new features, and a table's errors."""

import numpy as np

from explorer.ui.pages.dictionary.columns import ColumnsView
from explorer.ui.pages.dictionary.patch import PatchView
from explorer.ui.pages.dictionary.rotate import RotateView
from tests.truth.claims import dictionary
from tests.truth.claims.shared import close


def coef(view):
    return dictionary.codes(view)[dictionary.place(view)]


def on_used_atoms(s, c):
    """Each piece lies on the tile of an atom in use. The first tile is the mean's."""
    x, y = np.array([piece[:4].mean(axis=0) for piece in c.pieces]).T
    return np.array_equal(8 * (8 - y).astype(int) + x.astype(int) - 1, np.flatnonzero(coef(s.view)))


def bars(s, c):
    sizes = np.abs(coef(s.view))
    lengths = [np.ptp(piece[:, 0]) / 0.86 for piece in c.pieces]
    return on_used_atoms(s, c) and close(lengths, sizes[sizes > 0] / max(20, sizes.max()), 1e-4)


def terms(s, c):
    """The tiles in the frames are the atoms with the largest coefficients."""
    tiles = [each[::8, ::8].ravel() for each in dictionary.images(s, "sum")[5:]]
    atoms = s.view.coder.atoms[np.argsort(-np.abs(coef(s.view)))]
    alike = [np.corrcoef(pair)[0, 1] > 0.999 for pair in zip(tiles, atoms, strict=False)]
    return len(c.pieces) == len(tiles) and all(alike)


def rss(gram, centre):
    return lambda b: np.vecdot((b - centre) @ gram, b - centre)


def first_gram(view):
    return np.array([[1, view.rho], [view.rho, 1]])


def touching(gram):
    """A contour of this XᵀX, at the RSS of the answer."""

    def check(s, c):
        level = rss(dictionary.gram(s), c.dot("ols"))(c.dot("answer"))
        return close(rss(gram(s), c.dot("ols"))(c.points), level)

    return check


def ball(s, c):
    p = 1 if s.view.method == "lasso" else 2
    return close(np.linalg.norm(c.in_sight, p, axis=1), np.linalg.norm(c.dot("answer"), p), 1e-5)


def two_deviations(gram):
    return lambda s, c: close(rss(np.linalg.inv(gram(s)), 0)(c.points), 4)


def principal_axes(s, c):
    """Each is an eigenvector of XᵀX, and ends on the outline."""
    ends, gram = c.points[1::2], dictionary.gram(s)
    along = close(ends @ gram, ends * np.vecdot(ends, ends)[:, None] / 4)
    return along and abs(ends[0] @ ends[1]) < 1e-9


def errors(share):
    return lambda s, c: all(close(y, 100 * share(s.view.table.values, int(k))) for k, y in c.points)


CURVES = {
    PatchView: {
        "patch": lambda s, c: close(c.pieces[0][:4].mean(axis=0), (s.view.column, s.view.row)),
        "terms": terms,
        "used": on_used_atoms,
        "answer": bars,
    },
    RotateView: {
        "ball": ball,
        "ellipse": touching(dictionary.gram),
        "inner ellipses": lambda s, c: c.is_level_for(rss(dictionary.gram(s), c.dot("ols"))),
        "plane/before": touching(lambda s: first_gram(s.view)),
        "cloud/before": two_deviations(lambda s: first_gram(s.view)),
        "spread": two_deviations(dictionary.gram),
        "directions": principal_axes,
    },
    ColumnsView: {
        "kept": lambda s, c: np.ptp(c.points[:, 0]) == len(dictionary.kept_columns(s.view)),
        "error": errors(dictionary.best_share),
        "bound": errors(dictionary.pca_share),
    },
}
