"""The settings that a λ slider shows give the page's own fit in scikit-learn and in glmnet."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model

from explorer import fit, solve_plane
from explorer.ui.kit.layout import walk
from explorer.ui.navigation import PAGES
from tests.solver.fitting.cases import standardized, table
from tests.ui.frames import OPENINGS, Frame

METHODS = ["lasso", "ridge", "elastic_net"]


def shown(frame):
    """Each convention's name, and its setting."""
    (fold,) = frame.find("data-testid", "conventions")
    terms, settings = (
        [b["kids"][0] for b in walk(fold) if b["tag"] == tag] for tag in ("dt", "code")
    )
    return dict(zip(terms, settings, strict=True))


def on_the_plane(method):
    """Twelve rows whose XᵀX and OLS are those of Explore's opening view."""
    basis = np.linalg.qr(np.c_[np.ones(12), np.random.default_rng(0).normal(size=(12, 3))])[0]
    X = basis[:, 1:3] @ [[1, -0.6], [0, 0.8]]
    expected = solve_plane((2, 0.9), method, rho=-0.6, lam=0.3).coef
    return Frame(f"method={method}&lam=0.3"), X, X @ [2, 0.9] + 3 * basis[:, 3], expected


def on_data(method, name, loss, standardize):
    X, y = (part.to_numpy(float) for part in table(f"{name}.csv"))
    X = standardized(X)[0] if standardize else X
    link = f"data={name}&method={method}&lam=20&standardize={'on' if standardize else 'off'}"
    return (
        Frame(link, page="data"),
        X,
        y,
        fit(X, y, method, lam=20, loss=loss, standardize=False).coef,
    )


CASES = {
    "plane": on_the_plane,
    "prostate": lambda method: on_data(method, "prostate", "squared", True),
    "unscaled": lambda method: on_data(method, "prostate", "squared", False),
    "logistic": lambda method: on_data(method, "cancer", "logistic", True),
}
every_case = pytest.mark.parametrize(("case", "method"), [(c, m) for c in CASES for m in METHODS])


@every_case
def test_scikit_learn_gives_the_same_fit(case, method):
    frame, X, y, expected = CASES[case](method)
    model = eval(shown(frame)["scikit-learn"], vars(linear_model) | {"n": len(y)})
    found = model.set_params(tol=1e-9, max_iter=100_000).fit(X, y).coef_.ravel()
    assert found == approx(expected, abs=5e-4)


def has_glmnet():
    loading = ["Rscript", "-e", "library(glmnet)"]
    return shutil.which("Rscript") and not subprocess.run(loading, capture_output=True).returncode


@pytest.mark.skipif(not has_glmnet(), reason="R with glmnet is not installed")
def test_glmnet_gives_the_same_fits(tmp_path):
    script, expected = ["library(glmnet)"], []
    for number, (frame, X, y, coef) in enumerate(
        make(m) for make in CASES.values() for m in METHODS
    ):
        np.savetxt(tmp_path / f"{number}.txt", np.column_stack([y, X]))
        call = shown(frame)["glmnet"].removesuffix(")") + ", thresh = 1e-18)"
        script += [f'X <- as.matrix(read.table("{number}.txt")); y <- X[, 1]; X <- X[, -1]']
        script += [f'n <- length(y); cat(as.vector({call}$beta), "")']
        expected += [*coef]
    (tmp_path / "fits.R").write_text("\n".join(script))
    printed = subprocess.check_output(["Rscript", "fits.R"], cwd=tmp_path, text=True)
    assert [*map(float, printed.split())] == approx(expected, abs=5e-4)


def test_with_half_the_rss_the_lasso_s_threshold_is_lambda():
    lam = float(re.sub("λ = ", "", shown(Frame("rho=0&lam=1.2"))["With ½·RSS, as in textbooks"]))
    b = np.linspace(-3, 3, 6001)
    assert b[(0.5 * (b - 2) ** 2 + lam * np.abs(b)).argmin()] == approx(
        Frame("rho=0&lam=1.2").coef[0]
    )


@pytest.mark.parametrize(("page", "tab"), [each for each in OPENINGS if each[0] in PAGES])
def test_every_lambda_slider_can_be_converted(page, tab):
    frame = Frame(f"{tab}&data=prostate" if page == "data" else tab, page=page)
    for slider in frame.find("data-control", "lam"):
        assert any(block["tag"] == "dl" for block in walk(slider))
