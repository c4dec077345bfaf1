"""Dictionaries, whitening and a table's columns, against scikit-learn and scipy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.fft import dctn
from scipy.linalg import qr
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import Lasso, LinearRegression, Ridge, orthogonal_mp

from explorer import select_columns
from explorer.data.landscape import landscape
from explorer.solver.penalties import make_penalty
from explorer.solver.studies import dictionary
from explorer.solver.studies.column_table import ColumnTable
from explorer.solver.studies.dictionary import LEAST_LAM, Coder
from explorer.solver.studies.whitening import Whitening, white_sample

PICTURE = landscape()[::2, ::2]
PATCHES, EXAMPLES = dictionary.patches_of(PICTURE)[3::17], dictionary.examples(PICTURE)
LEARNERS = (dictionary.principal_components, dictionary.cluster_centres, dictionary.chosen_patches)


def test_patches_tile_the_picture():
    patches = dictionary.patches_of(PICTURE)
    assert np.array_equal(patches[18].reshape(8, 8), PICTURE[8:16, 16:24])
    assert np.array_equal(dictionary.tiled(patches), PICTURE)


@pytest.mark.parametrize("lam", [LEAST_LAM, 3, 20, 1000])
def test_with_cosines_the_lasso_is_the_soft_thresholded_dct(lam):
    dct = dctn(PATCHES.reshape(-1, 8, 8), axes=(1, 2), norm="ortho").reshape(-1, 64)[:, 1:]
    code = Coder(dictionary.cosines(), PATCHES).lasso(lam)
    assert_allclose(code, dct - dct.clip(-lam / 2, lam / 2), atol=1e-10)
    assert np.array_equal(code != 0, np.abs(dct) > lam / 2)


@pytest.mark.parametrize("learn", LEARNERS)
def test_codes_are_scikit_learn_s(learn):
    coder = Coder(learn(EXAMPLES), PATCHES)
    X, y = coder.atoms.T, PATCHES.T
    assert_allclose(np.linalg.norm(X, axis=0), np.ones(63))
    for lam in (LEAST_LAM, 4):
        lasso = Lasso(lam / 128, tol=1e-13, max_iter=200_000).fit(X, y)
        assert_allclose(coder.lasso(lam), lasso.coef_, atol=1e-6)
        assert_allclose(coder.rebuilt(coder.lasso(lam)), lasso.predict(X).T, atol=1e-6)
        assert_allclose(coder.ridge(lam), Ridge(lam).fit(X, y).coef_, atol=1e-8)
    flat = np.ptp(PATCHES, axis=1) < 1e-12
    one = orthogonal_mp(X, (y - y.mean(axis=0))[:, ~flat], n_nonzero_coefs=1)
    assert_allclose(coder.nearest()[~flat], one.T, atol=1e-8)
    assert flat.any()
    assert not np.any([coder.nearest()[flat], coder.ridge(1)[flat], coder.lasso(1)[flat]])


def test_components_are_the_leading_singular_vectors():
    overlaps = dictionary.principal_components(EXAMPLES) @ np.linalg.svd(EXAMPLES, False)[2][:63].T
    assert_allclose(np.abs(overlaps), np.eye(63), atol=1e-6)


def test_chosen_patches_are_pivoted_qr_s_and_centres_are_k_means_from_them():
    start = EXAMPLES[qr(EXAMPLES.T, mode="r", pivoting=True)[1][:63]]
    centres = KMeans(63, init=start, n_init=1, tol=0).fit(EXAMPLES).cluster_centers_
    for learn, rows in ((dictionary.chosen_patches, start), (dictionary.cluster_centres, centres)):
        assert_allclose(learn(EXAMPLES), rows / np.linalg.norm(rows, axis=1)[:, None], atol=1e-9)


@pytest.mark.parametrize("rho", [-0.95, 0, 0.7])
@pytest.mark.parametrize("stage", [0, 0.4, 1, 1.5, 2])
def test_the_penalty_is_on_the_coefficients_of_the_new_features(rho, stage):
    sample, whitening, ols = white_sample(), Whitening(rho, stage), np.array([0.8, 2.0])
    X = sample @ np.linalg.cholesky([[1, rho], [rho, 1]]).T / np.sqrt(len(sample))
    new, y = X @ whitening.matrix, X @ ols
    assert_allclose(whitening.gram, new.T @ new, atol=1e-12)
    for method, peer in (("lasso", Lasso(0.6 / len(X), tol=1e-14)), ("ridge", Ridge(1.2))):
        solved = whitening.fit(make_penalty(method), ols, 1.2)
        assert_allclose(solved.coef, peer.fit(new, y).coef_, atol=1e-7)
        assert_allclose(new @ solved.ols, y, atol=1e-12)


def test_the_rotation_gives_the_principal_components_and_rescaling_gives_the_identity():
    X = white_sample() @ np.linalg.cholesky([[1, 0.7], [0.7, 1]]).T
    assert_allclose(np.abs(X @ Whitening(0.7, 1).matrix), np.abs(PCA().fit_transform(X)), atol=1e-9)
    assert np.array_equal(Whitening(0.7, 2).gram, np.eye(2))


@pytest.mark.parametrize("seed", range(3))
def test_what_columns_leave_is_the_residual_of_ols_on_them(seed):
    table = ColumnTable(seed)
    A, best = table.values, select_columns(table.values, 3)
    fitted = LinearRegression().fit(A[:, [4, 1]], A).predict(A[:, [4, 1]])
    assert_allclose(table.left_by([4, 1]), A - fitted, atol=1e-12)
    assert np.array_equal(table.best.subsets[2].columns, best.columns)
    assert np.sum(table.left_by(best.columns) ** 2) == pytest.approx(best.error)
