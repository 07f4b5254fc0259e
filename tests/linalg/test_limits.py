"""At the edge of floats and of exact numbers: the right answer, or an error of ours."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

from ngml import (
    DataError,
    KernelSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    Matrix,
    NgmlError,
    Vector,
    gradient_descent,
    kernels,
    logistic,
    regression,
    svm,
    symbols,
)

HUGE = 10**400
X, CLASSES = [0, 1, 2, 3], [0, 1, 0, 1]
CHAIN = Matrix([[Fraction(9, 10), Fraction(1, 10)], [Fraction(1, 2), Fraction(1, 2)]])


def test_a_pivot_that_was_never_rounded_is_sound():
    A = Matrix([[1.0 if i == j else -1.0 * (j > i) for j in range(45)] for i in range(45)])
    assert (A.determinant(), A.T.determinant(), A.rank()) == (1, 1, 45)
    assert A.inverse()[0, 44] == 2**43


def test_rounding_in_the_input_still_counts_as_zero():
    assert Matrix([[0.7, 2, 3], [0, 0.1 + 0.2 - 0.3, 1], [0, 0, 0.7]]).rank() == 2


@pytest.mark.parametrize("operation", [Matrix.inverse, Matrix.rank, Matrix.determinant])
def test_overflow_in_elimination(operation):
    with pytest.raises(DataError, match="too large for a float"):
        operation(Matrix([[1e308, 1e308], [-1e308, 1e308]]))


def test_numbers_too_long_to_write_are_cut_short():
    power = CHAIN**10_000  # Both rows tend to (5/6, 1/6).
    assert str(power) == repr(power) == "[0.833333…  0.166666…]\n[0.833333…  0.166666…]"
    assert r"0.833333{\ldots}" in power._repr_latex_()


def test_a_power_that_would_never_end(monkeypatch):
    monkeypatch.setattr("ngml.linalg._operands.MAX_WORK", 1e5)
    for A in (CHAIN, Matrix([[1, 1], [1, 0]])):
        with pytest.raises(NgmlError, match="floats"):
            A**10**12
    assert Matrix([[1, 1], [0, 1]]) ** 10**12 == [[1, 10**12], [0, 1]]


def test_a_kernels_power_that_would_never_end():
    with pytest.raises(NgmlError, match="1,000"):
        kernels.Polynomial(degree=10**12)
    assert kernels.Polynomial(degree=1000)([1, 2], [0, -1]) == 1  # (−2 + 1) to an even power


def test_a_large_exact_inverse_is_refused_unless_it_is_easy():
    n = 300
    with pytest.raises(NgmlError, match="floats"):
        Matrix([[(i * j) % 307 + 1 for j in range(n)] for i in range(n)]).inverse()
    assert (2 * Matrix.identity(n)).determinant() == 2**n


@pytest.mark.parametrize("text", ["[[1;2] [3;4]]", "[[1;2], [3;4]]", "[[1\n2] [3\n4]]"])
def test_blocks_side_by_side_are_not_misread(text):
    with pytest.raises(DataError, match="row by row"):
        Matrix.parse(text)


@pytest.mark.parametrize("copies", [1, 500])
@pytest.mark.parametrize("twin", [False, True])
@pytest.mark.filterwarnings("ignore:XᵀX is singular")
def test_zero_is_zero(copies, twin):
    rows = [[size, rooms] + [0] * twin for size, rooms in [(100, 4), (60, 3), (50, 1), (80, 2)]]
    model = LinearRegression().fit(rows * copies, [240, 150, 110, 180] * copies)
    assert model.theta_ == [0, 2, 10] + [0] * twin


def test_the_sigmoid_of_a_huge_score():
    assert (logistic.sigmoid(HUGE), logistic.sigmoid(-HUGE)) == (1, 0)


@pytest.mark.parametrize("SVM", [LinearSVM, KernelSVM])
@pytest.mark.parametrize("method", ["smo", "fast"])
def test_decimal_settings(SVM, method):
    model = SVM(C=Decimal("0.5"), tolerance=Decimal("1e-6"), method=method).fit(X, CLASSES)
    assert model.cost_ == pytest.approx(SVM(C=0.5).fit(X, CLASSES).cost_, rel=1e-6)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Vector([1.0]) * HUGE,
        lambda: Vector([HUGE]).norm(),
        lambda: regression.cost([1.0, 1], X, X, lam=HUGE),
        lambda: logistic.cost([HUGE, 1], X, CLASSES),
        lambda: svm.cost([1.0, 1], X, CLASSES, C=HUGE),
        lambda: svm.projection([1, HUGE], 1),
        lambda: kernels.Gaussian()(HUGE, 1),
        lambda: kernels.Gaussian(HUGE),
        lambda: gradient_descent(sum, abs, [HUGE], alpha=1),
        lambda: LogisticRegression(lam=HUGE).fit(X, CLASSES),
        lambda: LinearSVM(C=Fraction(1, HUGE)).fit(X, CLASSES),
    ],
)
def test_an_exact_number_that_no_float_can_hold(call):
    with pytest.raises(NgmlError, match="float"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Vector([HUGE]) / 0.5,
        lambda: Vector([1.0]) + Vector([HUGE]),
        lambda: Matrix([[1.0]]).solve([HUGE]),
        lambda: regression.hypothesis([1.0, 1], HUGE),
    ],
)
def test_arithmetic_between_such_a_number_and_a_float_is_an_error(call):
    with pytest.raises((NgmlError, OverflowError), match="float"):
        call()


def test_an_exact_normal_equation_that_would_take_minutes_is_refused():
    generator = random.Random(0)
    X = [[generator.randint(0, 99) for _ in range(150)] for _ in range(300)]
    with pytest.raises(NgmlError, match=r"normal equation.*minutes.*floats"):
        regression.normal_equation(X, list(range(300)))
    one_hot = [[int(i == j) for j in range(150)] for i in range(150)]
    assert regression.normal_equation(one_hot, range(150), intercept=False) == list(range(150))


def test_symbols_that_would_fill_the_memory_are_refused():
    a, b, c = symbols("a b c")
    with pytest.raises(NgmlError, match="too long to write out"):
        (((a**100) ** 100) ** 100) ** 100
    wide = (a + b + c) ** 30
    with pytest.raises(NgmlError, match="too long to write out"):
        wide * wide
    with pytest.raises(NgmlError, match="power"):
        Matrix([[symbols(f"a{i}{j}") for j in range(6)] for i in range(6)]) ** 64
    assert ((a + b) ** 100).substitute(a=1, b=1) == 2**100


@pytest.mark.parametrize("text", ["[[1 2];[3 4]]", "[[1, 2] ; [3, 4]]", "[[1 2];\n [3 4]]"])
def test_octave_stacks_rows_in_brackets(text):
    assert Matrix.parse(text) == Matrix([[1, 2], [3, 4]])
