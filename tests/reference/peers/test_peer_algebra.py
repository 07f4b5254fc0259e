"""Matrices, least squares and kernels, against NumPy, SymPy and scikit-learn."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise

from ngml import (
    DataError,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    Matrix,
    Vector,
    features,
    kernels,
    regression,
    selection,
)

pytestmark = pytest.mark.parametrize("seed", range(12))


def close(ours, theirs, tolerance=1e-9):
    return np.abs(np.array(ours) - theirs).max() <= tolerance * np.abs(theirs).max()


def test_inverse_and_determinant(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(1, 20)
    A, units = rng.normal(size=(n, n)), 10.0 ** rng.integers(-6, 7, n)
    assert close(np.array(Matrix(A * units).inverse()) * units[:, None], np.linalg.inv(A))
    assert Matrix(A).determinant() == pytest.approx(np.linalg.det(A), rel=1e-9)


def test_pinv_of_any_shape_and_rank(seed):
    rng = np.random.default_rng(seed)
    m, rank, n = rng.integers(1, 12, 3)
    A = rng.normal(size=(m, rank)) @ rng.normal(size=(rank, n)) * 10.0 ** rng.integers(-6, 7)
    assert Matrix(A).rank() == min(m, rank, n)
    assert close(Matrix(A).pinv(), np.linalg.pinv(A, 1e-12))


def test_exact_matrices(seed):
    rng = np.random.default_rng(seed)
    m, rank, n = rng.integers(1, 6, 3)
    A, S = (
        rng.integers(-4, 5, (m, rank)) @ rng.integers(-4, 5, (rank, n)),
        rng.integers(-99, 99, (n, n)),
    )
    pairs = [(Matrix(A).pinv(), sympy.Matrix(A).pinv()), (Matrix(S) ** -1, sympy.Matrix(S).inv())]
    for ours, theirs in pairs:
        assert ours == [[Fraction(str(a)) for a in row] for row in theirs.tolist()]
    assert Matrix(S).determinant() == sympy.Matrix(S).det()


@pytest.mark.filterwarnings("ignore:XᵀX is singular")
@pytest.mark.parametrize(("m", "n"), [(30, 4), (5, 9)])
def test_least_squares(seed, m, n):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(m, n)), rng.normal(size=m)
    X[1], X[:, -1] = X[0], X[:, 0]
    design = np.c_[np.ones(m), X]
    assert close(LinearRegression().fit(X, y).theta_, np.linalg.lstsq(design, y, rcond=1e-12)[0])
    ridge = Ridge(alpha=3).fit(X, y)
    assert close(LinearRegression(lam=3).fit(X, y).theta_, np.r_[ridge.intercept_, ridge.coef_])
    largest = np.linalg.eigvalsh(design.T @ design / m)[-1]
    assert regression.max_learning_rate(X) == pytest.approx(2 / largest, rel=1e-10)


def test_least_squares_in_any_units(seed):
    rng = np.random.default_rng(seed)
    X, y, units = rng.normal(size=(30, 5)), rng.normal(size=30), np.logspace(-6, 6, 5)
    theirs = np.linalg.lstsq(np.c_[np.ones(30), X], y, rcond=None)[0]
    assert close(np.array(LinearRegression().fit(X * units, y).theta_) * np.r_[1, units], theirs)


def test_kernels(seed):
    rng = np.random.default_rng(seed)
    X = rng.random((8, 4)) * (rng.random((8, 4)) > 0.3)
    texts = ["".join(rng.choice(list("acgt"), 20)) for _ in range(8)]
    counts = CountVectorizer(analyzer="char", ngram_range=(3, 3)).fit_transform(texts).toarray()
    for kernel, examples, theirs in [
        (kernels.Linear(), X, pairwise.linear_kernel(X)),
        (kernels.Gaussian(0.5), X, pairwise.rbf_kernel(X, gamma=2)),
        (kernels.Polynomial(4, 2), X, pairwise.polynomial_kernel(X, degree=4, gamma=1, coef0=2)),
        (kernels.ChiSquare(0.7), X, pairwise.chi2_kernel(X, gamma=0.7)),
        (kernels.HistogramIntersection(), X, np.minimum(X[:, None], X).sum(axis=2)),
        (kernels.String(3), texts, counts @ counts.T),
    ]:
        assert close(kernels.gram(kernel, examples), theirs, 1e-13)
        smallest = kernels.check_mercer(kernel, examples).smallest_eigenvalue
        assert smallest == pytest.approx(np.linalg.eigvalsh(theirs)[0], abs=1e-10 * theirs.max())


def test_to_and_from_numpy(seed):
    a = np.random.default_rng(seed).integers(-9, 9, (2, 2))
    A, v = Matrix(a), Vector(a[0])
    assert (np.array(A).shape, np.array(v).shape, np.array(A).dtype) == ((2, 2), (2,), a.dtype)
    assert type(A[0, 0]) is int
    assert np.array(A / 2, dtype=float).tolist() == (a / 2).tolist()
    for ours, theirs in [
        (a @ A, a @ a),
        (A @ a[0], a @ a[0]),
        (np.int64(3) * A, 3 * a),
        (a - A, 0 * a),
    ]:
        assert isinstance(ours, Matrix)
        assert ours == theirs


def test_dataframes(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"a": rng.normal(size=9), "b": range(9)}, index=rng.permutation(9))
    y = pd.Series(list("xxxxyyyyy"), dtype="category")
    model = LinearSVM().fit(frame, y)
    assert model.theta_ == LinearSVM().fit(frame.to_numpy().tolist(), list(y)).theta_
    for use in [
        model.predict,
        selection.search(LinearSVM(), frame, y, C=1, folds=2).model.predict,
        lambda other: selection.search(LinearSVM(), frame, y, validation=(other, y)),
        features.Scaler().fit(frame).transform,
        lambda other: LandmarkSVM(landmarks=other, scale=True).fit(frame, y),
    ]:
        with pytest.raises(DataError, match="same order"):
            use(frame[["b", "a"]])
    with pytest.raises(DataError, match="Row 2"):
        LinearSVM().fit(np.ma.masked_array([1, -999], [0, 1]), [0, 1])
    holed = frame.astype({"b": "Int64"})
    holed.iloc[2, 1] = pd.NA
    with pytest.raises(DataError, match="Row 3, column 2"):
        model.fit(holed, y)
