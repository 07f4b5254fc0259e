"""The NumPy and scikit-learn code in the docs runs, and does what ngml's beside it does."""

import math
import re
import textwrap
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sklearn
from sklearn import linear_model, pipeline, preprocessing
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import ngml
from ngml import Matrix, Vector, data, features, kernels

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "equivalents.rst").read_text("utf-8")
OURS = {**vars(ngml), **vars(kernels), **vars(features), "math": math}
THEIRS = {**vars(linear_model), **vars(pipeline), **vars(preprocessing), "SVC": SVC}
THEIRS |= {"np": np, "la": np.linalg, "rbf_kernel": rbf_kernel}
X, Y = data.moons(60, noise=0.3)
SETTINGS = {"lam": 2, "C": 3, "sigma": 0.5, "gamma": 2, "d": 2, "c": 1, "X": X}


def blocks(page):
    found = re.findall(r"code-block:: python\n(?:   :.*\n)*\n((?:(?:   .*)?\n)+)", page)
    return list(map(textwrap.dedent, found))


def close(ours, theirs, tolerance=1e-9):
    return np.ravel(np.array(ours, float)) == pytest.approx(np.ravel(theirs), abs=tolerance)


MATRICES = re.findall(r"^``(.+?)``  +``.+?``  +``(.+?)``$", PAGE, re.MULTILINE)
MODELS = [
    (ours, re.findall("``(.+?)``", theirs))
    for ours, theirs in re.findall(r"\* - ``(\w+\(.*\))``\n +- (.*)", PAGE)
]


def test_the_tables_were_found():
    assert len(MATRICES) > 20 and len(MODELS) > 8


@pytest.mark.parametrize(("ours", "theirs"), MATRICES)
def test_matrices(ours, theirs):
    given = {"A": [[2, 1, 5], [4, 3, 1], [1, 7, 2]], "B": [[1, 0, 2], [3, 1, 1], [0, 5, 4]]}
    lines, sizes = {"v": [1, 2, 4], "w": [3, 0, 5]}, {"m": 2, "n": 3}
    as_ours = {k: Matrix(A) for k, A in given.items()} | {k: Vector(v) for k, v in lines.items()}
    as_theirs = {name: np.array(values) for name, values in (given | lines).items()}
    assert close(eval(ours, OURS | as_ours | sizes), eval(theirs, THEIRS | as_theirs | sizes))


def test_the_courses_formulas():
    given = {"X": X, "y": Y, "theta": [1, 2, 3], "x": X[0], "l": X[1], "sigma": 2}
    ours, theirs = OURS | given, THEIRS | {name: np.array(value) for name, value in given.items()}
    for code, names in zip(blocks(PAGE), (ours, theirs), strict=True):
        exec(code, names)
    for name in ("J", "g", "best", "scaled", "k"):
        assert close(ours[name], theirs[name]), name


@pytest.mark.parametrize(("ours", "theirs"), MODELS, ids=[ours for ours, _ in MODELS])
def test_models(ours, theirs):
    code, *more = theirs
    if "alpha" in code and more and "alpha" not in THEIRS["LogisticRegression"]().get_params():
        assert tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 10)
        code = f"LogisticRegression({more[0]})"
    model, peer = eval(ours, OURS | SETTINGS), eval(code, THEIRS | SETTINGS)
    if isinstance(model, list):
        assert close(model, peer.fit_transform(X))
        return
    F = eval(more[0], THEIRS | SETTINGS) if "Landmark" in ours else X
    answer = "decision_function" if hasattr(model, "decision_function") else "predict"
    expected = getattr(peer.fit(F, Y), answer)(F)
    assert close(getattr(model.fit(X, Y), answer)(X), expected, tolerance=0.02)
    if hasattr(model, "theta_"):
        assert close(model.theta_, np.append(peer.intercept_, peer.coef_), tolerance=0.02)
    else:
        weight = dict(zip(model.support_, model.weights_))
        assert close([weight.get(i, 0) for i in peer.support_], peer.dual_coef_[0], tolerance=0.1)


def test_scaling():
    peer = eval(
        re.search(r"``scale=True``\n +- ``(.*)``", PAGE)[1], THEIRS, {"model": SVC(gamma=0.5)}
    )
    ours = ngml.KernelSVM(scale=True).fit(X, Y).decision_function(X)
    assert close(ours, peer.fit(X, Y).decision_function(X), tolerance=0.02)


def test_the_traps():
    assert np.array(Matrix([[Fraction(1, 2)]])).dtype == object
    assert (np.array([1, 2]) == Vector([1, 5])) is False
    wide_apart = [[1e20, 0.0], [0.0, 1.0]]
    assert (Matrix(wide_apart).rank(), np.linalg.matrix_rank(wide_apart)) == (2, 1)
    assert (Matrix(wide_apart).pinv()[1, 1], np.linalg.pinv(wide_apart)[1, 1]) == (1, 0)
    assert Matrix.parse("[[1 2] [3 4]]").shape == (2, 2)


def test_the_page_on_sklearn():
    (code,), names = blocks((DOCS / "sklearn.rst").read_text("utf-8")), {}
    exec(code, names)
    assert np.mean(names["chances"].argmax(axis=1) == names["y"]) > 0.9
