import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

from ngml import DataError, Matrix, NgmlError, ShapeError, SingularMatrixError, Vector, symbols

A = Matrix([[1, 2], [3, 4]])
TENTHS = Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])


def test_arithmetic():
    assert (A + A).tolist() == (2 * A).tolist() == (A * 2).tolist() == [[2, 4], [6, 8]]
    assert (A - 2 * A).tolist() == (-A).tolist() == [[-1, -2], [-3, -4]]
    assert (A / 2).tolist() == [[Fraction(1, 2), 1], [Fraction(3, 2), 2]]
    assert (A**0, A**1, A**3) == (Matrix.identity(2), A, Matrix([[37, 54], [81, 118]]))
    assert Matrix.identity(2) == A**-2 @ A**2


def test_lists_serve_as_operands():
    assert Vector([17, 39]) == A @ [5, 6]
    assert Matrix([[23, 34]]) == [[5, 6]] @ A
    assert [10, 10] - Vector([1, 2]) == Vector([9, 8])


def test_vectors_stay_vectors():
    v = Vector([5, 6])
    for result in (v + v, -v, 2 * v, v / 2, A @ v, A.solve(v), v[1:], round(v)):
        assert type(result) is Vector
    assert v == Matrix([[5], [6]])
    assert hash(v) == hash(Matrix([[5], [6]]))
    assert (list(v), v[-1], v[1, 0], v.entry(2)) == ([5, 6], 6, 6, 6)


def test_indexing():
    assert (A[1][0], A[-1, -1], A[0], A[:1, :]) == (3, 4, Vector([1, 2]), Matrix([[1, 2]]))
    for i, j in [(0, 1), (1, 0), (3, 1), (-1, 1)]:
        with pytest.raises(IndexError, match="counts from 1"):
            A.entry(i, j)


def test_a_matrix_never_changes():
    rows = [[1, 2], [3, 4]]
    B = Matrix(rows)
    B.inverse()
    assert rows == [[1, 2], [3, 4]]
    rows[0][0] = B.tolist()[0][0] = 9
    assert B == A
    with pytest.raises(TypeError):
        B[0, 0] = 9


def test_one_float_makes_all_floats():
    assert repr(Matrix([[1, Fraction(1, 2)], [True, 4.0]])) == "Matrix([[1.0, 0.5], [1.0, 4.0]])"
    assert repr(A.solve([5.0, 11.0])) == "Vector([1.0, 2.0])"
    assert Vector([Decimal("0.1")])[0] == Fraction(1, 10)


def test_integers_are_not_truncated():
    assert A.inverse().tolist() == [[-2, 1], [Fraction(3, 2), Fraction(-1, 2)]]


def test_singular_but_for_rounding():
    with pytest.raises(SingularMatrixError, match="pinv"):
        TENTHS.inverse()
    with pytest.raises(SingularMatrixError):
        TENTHS.solve([1, 2, 3])
    assert (TENTHS.rank(), TENTHS.determinant()) == (2, 0)
    assert TENTHS.pinv().is_close(Matrix([[-115, -30, 55], [-10, 0, 10], [95, 30, -35]]) / 18)


@pytest.mark.parametrize(
    ("matrix", "inverse"),
    [
        ([[3e-9, 1e-9], [1e-9, 2e-9]], [4e8, -2e8, -2e8, 6e8]),
        ([[0.0, -2], [-4, 0]], [0, -0.25, -0.5, 0]),
        ([[1e-12, 0], [0, 1e12]], [1e12, 0, 0, 1e-12]),
        ([[1e-20, 1], [1, 1]], [-1, 1, 1, -1e-20]),
        ([[1e-15, 1e15], [1e-15, 2e15]], [2e15, -1e15, -1e-15, 1e-15]),
    ],
)
def test_singularity_is_relative_to_scale(matrix, inverse):
    for result in (Matrix(matrix).inverse(), Matrix(matrix).pinv()):
        assert [*result[0], *result[1]] == pytest.approx(inverse, rel=1e-14, abs=0)


def test_pinv_keeps_entries_of_very_different_size():
    result = Matrix([[1e-40, 0], [0, 1e40], [0, 0]]).pinv()
    assert [*result[0], *result[1]] == pytest.approx([1e40, 0, 0, 0, 1e-40, 0], rel=1e-14, abs=0)
    assert Matrix.zeros(2, 3).pinv() == Matrix.zeros(3, 2)


def test_determinant():
    assert Matrix([[0, 1], [1, 0]]).determinant() == -1
    wide_range = Matrix([[1e200, 0, 0], [0, 1e200, 0], [0, 0, 1e-200]])
    assert wide_range.determinant() == pytest.approx(1e200)


@pytest.mark.parametrize(
    "text", ["[1 2; 3 4]", "1,2;3,4;", "[1 2; 3 4];", "[[1, 2], [3, 4]]", "[1 2\n 3 4]\n"]
)
def test_parse(text):
    assert repr(Matrix.parse(text)) == "Matrix([[1, 2], [3, 4]])"


def test_printing():
    assert str(Matrix([[1, -20.5], [1e-7, 4]])) == "[    1  -20.5]\n[1e-07      4]"
    assert str(Matrix.identity(100)).count("\n") == 11
    latex = r"$$\begin{bmatrix} -2 & 1 \\ \frac{3}{2} & -\frac{1}{2} \end{bmatrix}$$"
    assert A.inverse()._repr_latex_() == latex


def test_pickles():
    for value in (A.inverse(), Vector([1.5]), Vector(symbols("a b")) * 2):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (type(twin), twin) == (type(value), value)


def test_stored_pickles_keep_opening():
    stored = b"cngml.linalg._matrix\nMatrix\n((l(lI1\naI2\naa(lI3\naI4\naatR."
    assert pickle.loads(stored) == A
    assert pickle.loads(b"cngml.linalg._matrix\nVector\n((lI5\naI6\natR.") == Vector([5, 6])


def test_symbols():
    a, b = symbols("a, b")
    assert a * b == b * a != a + b
    assert [str(e) for e in (a - a, 1 - a, a + a, -a / 2)] == ["0", "1 - a", "2*a", "-1/2*a"]
    assert Matrix([[a, b]]) @ Matrix.identity(2) == Matrix([[a, b]])
    assert hash(a - a + 3) == hash(3)


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda: Matrix([]), ShapeError, "empty"),
        (lambda: Matrix([[]]), ShapeError, "empty"),
        (lambda: Matrix(5), ShapeError, "list"),
        (lambda: Matrix([[1, 2], 3]), ShapeError, "row 2 has length 1"),
        (lambda: Matrix([[1, float("nan")]]), DataError, "Row 1, column 2.*NaN"),
        (lambda: Matrix([[1j]]), DataError, "not a number"),
        (lambda: Matrix([["1"]]), DataError, "not a number"),
        (lambda: Matrix([[1e200]]) ** 2, DataError, "too large"),
        (lambda: Matrix([[10**400, 1.0]]), DataError, "too large"),
        (lambda: Vector([[1, 2]]), ShapeError, "flat"),
        (lambda: Matrix.parse("[1 x; 1/0 4]"), DataError, "Row 1, column 2"),
        (lambda: Matrix.parse("[]"), ShapeError, "empty"),
        (lambda: Matrix.identity(0), NgmlError, "at least 1"),
        (lambda: A * A, TypeError, "@"),
        (lambda: A + Vector([1, 2]), ShapeError, "2×2.*2×1"),
        (lambda: A @ Vector([1, 2, 3]), ShapeError, "2×2 by 3×1"),
        (lambda: A**0.5, NgmlError, "whole"),
        (lambda: A.solve([1, 2, 3]), ShapeError, "2×2 and 3×1"),
        (lambda: Vector([1]).dot([1, 2]), ShapeError, "1 and 2"),
        (lambda: Matrix([[symbols("a")]]).inverse(), DataError, "Symbols"),
        (lambda: symbols("a") / symbols("b"), NgmlError, "Symbols"),
        (lambda: Matrix("[1 2]"), DataError, "Matrix.parse"),
        (lambda: A[2, 0], IndexError, "entry"),
        (lambda: Vector([1, 2])[2], IndexError, "entry"),
        (lambda: A.entry(2), ShapeError, "a row and a column"),
    ],
)
def test_bad_input(action, error, words):
    with pytest.raises(error, match=words):
        action()


def test_the_determinant_and_the_rank_of_zeros():
    assert [repr(Matrix([[a]]).determinant()) for a in (0.5, 0.0, 0)] == ["0.5", "0.0", "0"]
    assert Matrix([[0, 0]]).rank() == 0
