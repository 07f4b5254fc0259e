import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngml import DataError, KernelSVM, LandmarkSVM, NgmlError, NgmlWarning, ShapeError, kernels

HISTOGRAM = [kernels.ChiSquare(), kernels.HistogramIntersection()]
NUMERIC = [kernels.Linear(), kernels.Gaussian(), kernels.Polynomial(), *HISTOGRAM]
BOTH = pytest.mark.parametrize("SVM", [KernelSVM, LandmarkSVM])
COUNTS = [[5, 0], [4, 1], [6, 1], [0, 5], [1, 4], [1, 6]], [0, 0, 0, 1, 1, 1]


def tanh(x, l):
    return math.tanh(x[0] * l[0])


def test_sigma_is_not_gamma():
    values = [kernels.Gaussian(sigma)([0, 0], [3, 4]) for sigma in (5, 10)]
    assert values == pytest.approx([0.6065306597, 0.8824969026], abs=1e-10)


@given(
    st.sampled_from(NUMERIC),
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=6),
)
def test_our_kernels_meet_mercers_condition(kernel, X):
    check = kernels.check_mercer(kernel, X)
    assert (check.ok, check.witness) == (True, None)


def test_a_kernel_that_breaks_mercers_condition():
    check = kernels.check_mercer(tanh, [1, 2])
    assert (check.ok, check.smallest_eigenvalue) == (False, pytest.approx(-0.0908666, abs=1e-7))
    v = check.witness
    assert v.dot(kernels.gram(tanh, [1, 2]) @ v) == pytest.approx(-0.0908666, abs=1e-7)
    with pytest.warns(NgmlWarning, match="Mercer"):
        KernelSVM(kernel=tanh).fit([1, 2], [0, 1])
    assert LandmarkSVM(C=1000, kernel=tanh).fit([1, 2], [0, 1]).predict([1, 2]) == [0, 1]


def test_a_lopsided_kernel_fails():
    assert "differ" in kernels.check_mercer(lambda x, l: (x == l) + x[0] / 99, [1, 2]).message


@BOTH
@pytest.mark.parametrize("kernel", [*NUMERIC, lambda x, l: x.dot(l) ** 2])
def test_every_kernel_in_both_svms(SVM, kernel):
    assert SVM(C=10, kernel=kernel).fit(*COUNTS).predict([[5, 1], [1, 5]]) == [0, 1]


@BOTH
@pytest.mark.parametrize("kernel", [kernels.String(2), lambda x, l: len(set(x) & set(l))])
def test_text(SVM, kernel):
    words, language = ["thing", "nothing", "thinking", "schau", "schlau"], [*"eee", *"dd"]
    model = SVM(C=10, kernel=kernel).fit(words, language)
    assert model.predict(["think", "schal"]) == ["e", "d"]
    with pytest.raises(DataError, match="text"):
        model.predict([1, 2])
    with pytest.raises(NgmlError, match="scale=False"):
        SVM(kernel=kernel, scale=True).fit(words, language)


@BOTH
@pytest.mark.parametrize("kernel", HISTOGRAM)
def test_histograms_cannot_be_negative(SVM, kernel):
    with pytest.raises(DataError, match=r"Row 2, column 1.*negative"):
        SVM(kernel=kernel).fit([1, -1], [0, 1])
    with pytest.raises(DataError, match="negative"):
        SVM(kernel=kernel).fit(*COUNTS).predict([[1, -1]])
    with pytest.raises(NgmlError, match=r"negative.*scale=False"):
        SVM(kernel=kernel, scale=True).fit(*COUNTS)


@BOTH
def test_uneven_features_warn_with_a_gaussian(SVM):
    X, y = [[1, 1000, 5], [2, 3000, 5], [3, 2000, 5]], [0, 1, 1]
    with pytest.warns(NgmlWarning, match=r"column 1 .* 1,000 times .*scale=True"):
        SVM().fit(X, y)
    assert SVM(C=100, scale=True).fit(X, y).predict(X) == y


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda: kernels.Gaussian(-1), NgmlError, "sigma"),
        (lambda: kernels.Gaussian(math.nan), NgmlError, "sigma"),
        (lambda: kernels.Polynomial(2.5), NgmlError, "degree"),
        (lambda: kernels.Polynomial(2, -1), NgmlError, "constant"),
        (lambda: kernels.ChiSquare(0), NgmlError, "gamma"),
        (lambda: KernelSVM(kernel=kernels.String(5)).fit(["a", "b"], [0, 1]), NgmlError, "short"),
        (lambda: kernels.String(0), NgmlError, "length"),
        (lambda: kernels.Gaussian()([1, 2], [1]), ShapeError, "2 features"),
        (lambda: kernels.Gaussian()("a", "b"), DataError, "not a number"),
        (lambda: kernels.Polynomial(400)([9.0], [9.0]), DataError, "too large"),
        (lambda: kernels.gram("rbf", [1]), NgmlError, "Gaussian"),
        (lambda: kernels.gram(kernels.Gaussian, [1]), NgmlError, "brackets"),
        (lambda: kernels.gram(lambda x, l: math.nan, [1]), DataError, "kernel's values"),
    ],
)
def test_bad_input(action, error, words):
    with pytest.raises(error, match=words):
        action()


def test_the_chi_square_kernel_on_shares():
    assert kernels.ChiSquare()([0.5], [0.25]) == pytest.approx(math.exp(-1 / 12))
