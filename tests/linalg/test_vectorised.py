"""What the course's vectorised code needs, and derivatives in letters."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngml import (
    DataError,
    Matrix,
    NgmlError,
    ShapeError,
    Vector,
    logistic,
    regression,
    svm,
    symbols,
)

A, v = Matrix([[1, 2], [3, 4], [5, 6]]), Vector([1, 2, 3])
a, b = symbols("a b")
x, y = [0, 1, 2, 3], [4, 7, 7, 8]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (1 - v, Vector([0, -1, -2])),
        (v - F(1, 2), Vector([F(1, 2), F(3, 2), F(5, 2)])),
        (0.5 + A[:1], Matrix([[1.5, 2.5]])),
        (a - v[:1], Vector([-1 + a])),
        (v.times(v), Vector([1, 4, 9])),
        (A.times(A)[2:], Matrix([[25, 36]])),
        (A.map(lambda entry: entry > 3), Matrix([[0, 0], [0, 1], [1, 1]])),
        (Matrix.ones(3, 1).join(A)[:1], Matrix([[1, 1, 2]])),
        (v.join([0.5, 0, 0])[:1], Matrix([[1.0, 0.5]])),
        (A[[2, 0, 2]], Matrix([[5, 6], [1, 2], [5, 6]])),
        (A[[0, 1], :], Matrix([[1, 2], [3, 4]])),
        (A[:, [1]], Matrix([[2], [4], [6]])),
        (A[[0, -1], 1], Vector([2, 6])),
        (A[1, [1, 0]], Vector([4, 3])),
        (A[[0, 2], [1, 0]], Matrix([[2, 1], [6, 5]])),
        (v[[True, False, True]], Vector([1, 3])),
        (v[range(2)], Vector([1, 2])),
        (logistic.sigmoid([0, 10**400]), Vector([0.5, 1.0])),
        (logistic.sigmoid(Matrix([[0, -800]])), Matrix([[0.5, 0.0]])),
        ((v.sum(), v.T.mean(), v[1:].mean()), (6, 2, F(5, 2))),
    ],
    ids=lambda value: "",
)
def test_values_and_their_kinds(result, expected):
    assert repr(result) == repr(expected)


def test_a_one_by_one_matrix_is_its_number():
    product = Vector([1, 2]).T @ Vector([3, 4])
    assert product == 11 and 11.0 == product and product != 12
    assert float(product) == 11 and hash(product) == hash(11)


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda: v * v, TypeError, "@.*times"),
        (lambda: v**2, ShapeError, "map"),
        (lambda: A + v, ShapeError, "equal shapes"),
        (lambda: v - v.T @ v, ShapeError, r"float\(\)"),
        (lambda: A.times(v), ShapeError, "3×2, 3×1"),
        (lambda: A.join([1, 2]), ShapeError, "equally many rows"),
        (lambda: A.mean(), ShapeError, r"A\[:, j\]"),
        (lambda: float(v), TypeError, "1×1"),
        (lambda: (v - 1).map(math.log), DataError, "entry 0"),
        (lambda: v.map(str), DataError, "not a number"),
        (lambda: v.map(2), TypeError, "callable"),
        (lambda: v + None, DataError, "not a number"),
        (lambda: A[[0, 3]], IndexError, "outside"),
        (lambda: A[[0.5]], TypeError, "list of ints"),
        (lambda: A[[True, False]], ShapeError, "True and False"),
        (lambda: A[v.map(lambda entry: entry > 1)], DataError, "could mean rows"),
        (lambda: A[[False] * 3], ShapeError, "empty"),
        (lambda: a**-1, NgmlError, "0 to 100"),
        (lambda: a**0.5, NgmlError, "an int"),
        (lambda: (a + b) ** 10**6, NgmlError, "0 to 100"),
        (lambda: a.derivative(2 * a), NgmlError, "one symbol"),
        (lambda: a.substitute(a="2"), DataError, "not a number"),
        (lambda: logistic.cost([a, b], x, [0, 0, 1, 1]), DataError, "not a number"),
        (lambda: svm.hypothesis([a, b], 1), DataError, "not a number"),
    ],
)
def test_bad_input(action, error, words):
    with pytest.raises(error, match=words):
        action()


def test_the_notes_cost_in_letters():
    J = regression.cost([a, b], x, y)
    assert J == a**2 / 2 + 3 * a * b / 2 + 7 * b**2 / 4 - 13 * a / 2 - 45 * b / 4 + F(89, 4)
    assert J.derivative(a) == a + 3 * b / 2 - F(13, 2)
    assert repr(J.substitute(a=2, b=2)) == "Fraction(7, 4)"
    assert J.substitute(b=0) == a**2 / 2 - 13 * a / 2 + F(89, 4)
    assert regression.hypothesis([a, b], 3) == a + 3 * b


@given(st.lists(st.tuples(*[st.integers(-9, 9)] * 3), min_size=1, max_size=5), st.integers(0, 3))
def test_the_gradient_is_the_derivative_of_the_cost(table, lam):
    theta, X, answers = symbols("a b c"), [row[:2] for row in table], [row[2] for row in table]
    J = regression.cost(theta, X, answers, lam)
    assert regression.gradient(theta, X, answers, lam) == [J.derivative(t) for t in theta]


def test_substitution_is_simultaneous_and_a_constant_has_no_slope():
    assert (a - 2 * b).substitute(a=b, b=a) == b - 2 * a
    assert (a**3).derivative(a).derivative(a) == 6 * a
    assert (a**0).derivative(a) == 0 and not a - a
    assert symbols("self").substitute(self=1, other=2) == 1
