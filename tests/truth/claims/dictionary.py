from base64 import b64decode
from functools import cache
from io import BytesIO
from itertools import combinations

import numpy as np
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge, lars_path

from explorer.data.landscape import landscape
from tests.truth.claims.shared import close, general

PICTURE = sum(landscape()[i::2, j::2] for i in (0, 1) for j in (0, 1)) / 4
PATCHES = np.array([cell.ravel() for row in np.vsplit(PICTURE, 16) for cell in np.hsplit(row, 16)])
DETAIL = PATCHES - PATCHES.mean(axis=1, keepdims=True)


def images(s, figure):
    sources = (each["source"].partition(",")[2] for each in s.figures[figure]["layout"]["images"])
    return [np.asarray(Image.open(BytesIO(b64decode(each)))).astype(float) for each in sources]


def lasso(X, y, lam):
    return lars_path(X, y, alpha_min=lam / 128, method="lasso")[2][:, -1]


@cache
def _codes(coder, method, lam):
    X = coder.atoms.T
    if method == "ridge":
        return Ridge(lam).fit(X, PATCHES.T).coef_
    if method == "lasso":
        return np.array([lasso(X, y, lam) for y in DETAIL])
    alone = DETAIL @ X
    misses = ((DETAIL[:, :, None] - alone[:, None] * X) ** 2).sum(axis=1)
    return alone * np.eye(63)[misses.argmin(axis=1)]


def codes(view):
    """Every patch's coefficients, by scikit-learn or by trying each atom."""
    found = _codes(view.coder, view.method, view.lam)
    return np.where(np.abs(found) > 1e-12, found, 0)


def place(view):
    return 16 * (16 - view.row) + view.column - 1


def used(view):
    return int(np.count_nonzero(codes(view)[place(view)]))


def whole_picture(s, a):
    """The rebuilt picture and the two enlarged patches are the ones drawn."""
    code = codes(s.view)
    rebuilt = PATCHES - DETAIL + code @ s.view.coder.atoms
    picture = np.block([[each.reshape(8, 8) for each in row] for row in np.split(rebuilt, 16)])
    patches = (each[place(s.view)].reshape(8, 8) for each in (PATCHES, rebuilt))
    for drawn, shades in zip(images(s, "sum"), (picture, PICTURE, *patches), strict=False):
        zoom = len(drawn) // len(shades)
        assert np.abs(drawn[::zoom, ::zoom] - np.clip(25.5 * shades, 0, 255)).max() < 0.51
    share = 1 - ((rebuilt - PATCHES) ** 2).sum() / (DETAIL**2).sum()
    return a.mean == np.count_nonzero(code) / 256 and a.share == share


def gram(s):
    """Of the dots that are drawn, with the first features at length 1."""
    points = s.points("cloud", "points")
    return points.T @ points / len(points)


def answer_and_shrunk(s, a):
    """The answer meets its optimality conditions, for the features that are drawn."""
    ols, coef, lam = s.at("plane", "ols"), s.at("plane", "answer"), s.view.lam
    pull = 2 * gram(s) @ (ols - coef)
    if s.view.method == "ridge":
        optimal, shrunk = np.allclose(pull, 2 * lam * coef), ols / (1 + lam)
    else:
        optimal = np.allclose(pull, np.where(coef, lam * np.sign(coef), pull.clip(-lam, lam)))
        shrunk = ols - ols.clip(-lam / 2, lam / 2)
    ringed = s.at("plane", "shrunk")
    return optimal and close(ringed, shrunk) and a.answer == coef and a.shrunk == ringed


def is_white(s):
    return np.allclose(gram(s), np.eye(2)) and close(
        s.at("plane", "answer"), s.at("plane", "shrunk")
    )


def left_by(table, kept):
    basis = table[:, list(kept)]
    return table - basis @ np.linalg.lstsq(basis, table)[0]


def kept_columns(view):
    return ["abcdefghi".index(letter) for letter in view.order.partition("-")[0]]


def share_left(table, kept):
    return (left_by(table, kept) ** 2).sum() / table.size


def best_share(table, k):
    return min(share_left(table, kept) for kept in combinations(range(9), k))


def pca_share(table, k):
    return PCA().fit(table).explained_variance_ratio_[k:].sum()


def excess(view):
    table, kept = view.table.values, kept_columns(view)
    return share_left(table, kept) - best_share(table, len(kept))


def columns_leave(s, a):
    """In the light theme, a cell is redder than it is blue where its value is positive."""
    table, kept = s.view.table.values, kept_columns(s.view)
    order = ["abcdefghi-".index(sign) for sign in s.view.order]
    for drawn, values in zip(images(s, "table"), (left_by(table, kept), table), strict=True):
        values, cells = np.pad(values, ((0, 0), (0, 1)))[:, order], drawn[::4, ::16]
        warmth = (cells[..., 0] - cells[..., 2]) / np.where(values > 0, 213, 137)
        assert np.abs(warmth - np.clip(values / 2.2, -1, 1)).max() < 0.01
    share, k = share_left(table, kept), len(kept)
    ringed = close(s.at("column-error", "answer"), (k, 100 * share))
    stated = (a.share, a.best, a.bound)
    return ringed and stated == (share, best_share(table, k), pca_share(table, k))


CLAIMS = {
    "rebuilt_label": general,
    "atoms_used": lambda s, a: a.used == used(s.view) and a.atoms == len(s.view.coder.atoms),
    "more_atoms": lambda s, a: a.count == used(s.view) - (len(images(s, "sum")) - 5),
    "whole_picture": whole_picture,
    "one_atom": lambda s, a: (np.count_nonzero(s.view.code, axis=1) <= 1).all(),
    "every_atom": lambda s, a: used(s.view) == 63,
    "ols_zeros": lambda s, a: (
        used(s.view) == (np.abs(s.view.coder.atoms @ DETAIL[place(s.view)]) > 1e-12).sum() < 63
    ),
    "flat_patch": lambda s, a: np.abs(DETAIL[place(s.view)]).max() < 1e-12 and not used(s.view),
    "no_atom": lambda s, a: used(s.view) == 0,
    "single_atom": lambda s, a: used(s.view) == 1,
    "few_atoms": lambda s, a: 1 < used(s.view) <= 10,
    "many_atoms": lambda s, a: used(s.view) > 10,
    "cloud_axes_label": general,
    "gram": lambda s, a: a.first == gram(s)[0].round(2) and a.second == gram(s)[1].round(2),
    "answer_and_shrunk": answer_and_shrunk,
    "already_white": lambda s, a: s.view.rho == 0 and is_white(s),
    "whitened": lambda s, a: is_white(s),
    "rotated": lambda s, a: abs(gram(s)[0, 1]) < 1e-12 < np.ptp(gram(s).diagonal()),
    "still_tilted": lambda s, a: abs(gram(s)[0, 1]) > 1e-12,
    "heat_map_label": general,
    "columns_leave": columns_leave,
    "none_kept": lambda s, a: not kept_columns(s.view),
    "all_kept": lambda s, a: len(kept_columns(s.view)) == 9,
    "best_columns": lambda s, a: excess(s.view) < 1e-9,
    "better_columns": lambda s, a: excess(s.view) > 1e-10,
}
