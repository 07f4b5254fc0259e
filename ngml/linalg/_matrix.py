"""Matrix and Vector."""

import math
from collections.abc import Iterator
from typing import Any, TypeVar

from ngml import _inputs
from ngml._inputs import Array, Row, Rows
from ngml.errors import DataError, NgmlError, ShapeError
from ngml.linalg import _elimination, _pinv, _text
from ngml.linalg._dot import divide, dot, has_floats, product, transpose, whole
from ngml.linalg._symbols import Expression

Same = TypeVar("Same", bound="Matrix")  # a Matrix from a Matrix, a Vector from a Vector


class Matrix:
    """A rectangle of numbers, given row by row. It never changes once made.

    Ints and Fractions stay exact. One float makes every entry a float.

    Addition and subtraction go entry by entry, and so does multiplication by a scalar:

    >>> from ngml import symbols
    >>> a, b, c, d, e, f, w, x, y, z = symbols("a b c d e f w x y z")
    >>> print(Matrix([[a, b], [c, d]]) + Matrix([[w, x], [y, z]]))
    [a + w  b + x]
    [c + y  d + z]
    >>> print(x * Matrix([[a, b], [c, d]]))
    [x*a  x*b]
    [x*c  x*d]

    The matrix product is ``@``. Each row on the left meets each column on the right, so
    (n×m) @ (m×o) is n×o, and a matrix times a vector is a vector:

    >>> A = Matrix([[a, b], [c, d], [e, f]])
    >>> print(A @ Vector([x, y]))
    [a*x + b*y]
    [c*x + d*y]
    [e*x + f*y]
    >>> print(A @ Matrix([[w, x], [y, z]]))
    [a*w + b*y  a*x + b*z]
    [c*w + d*y  c*x + d*z]
    [e*w + f*y  e*x + f*z]

    The product is associative. In general it is not commutative, though some pairs do commute:

    >>> A, B, C = Matrix([[a, b], [c, d]]), Matrix([[w, x], [y, z]]), Matrix([[1, 2], [3, 4]])
    >>> (A @ B) @ C == A @ (B @ C)
    True
    >>> A @ B == B @ A, A @ A**2 == A**2 @ A
    (False, True)
    """

    __slots__ = ("_rows",)
    __array_priority__ = 1  # in `array @ matrix`, NumPy lets this class do the work

    def __init__(self, rows: Array) -> None:
        if isinstance(rows, str):
            raise DataError(f"Matrix takes a list of rows. For text, use Matrix.parse({rows!r}).")
        self._rows = _one_kind(_inputs.rows(rows, "the matrix", also=(Expression,)))

    @staticmethod
    def identity(n: int) -> "Matrix":
        """I, with ones on the diagonal. Multiplying by it changes nothing.

        On the right of A it matches A's columns; on the left, A's rows:

        >>> A = Matrix([[1, 2, 3], [4, 5, 6]])
        >>> A @ Matrix.identity(3) == A == Matrix.identity(2) @ A
        True
        """
        n = _inputs.count(n, "n")
        return Matrix([[int(i == j) for j in range(n)] for i in range(n)])

    @staticmethod
    def zeros(rows: int, columns: int) -> "Matrix":
        """A matrix of zeros.

        >>> Matrix.zeros(2, 3)
        Matrix([[0, 0, 0], [0, 0, 0]])
        """
        return Matrix([[0] * _inputs.count(columns, "columns")] * _inputs.count(rows, "rows"))

    @staticmethod
    def parse(text: str) -> "Matrix":
        """Read Octave's notation. 3 and 1/2 are exact; 0.5 is a float.

        >>> Matrix.parse("[1 2; 3 1/2]")
        Matrix([[1, 2], [3, Fraction(1, 2)]])
        """
        return Matrix(_text.parse(text))

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns).

        >>> from ngml import symbols
        >>> a, b, c, d, e, f, g, h, i, j, k, l = symbols("a b c d e f g h i j k l")
        >>> Matrix([[a, b, c], [d, e, f], [g, h, i], [j, k, l]]).shape
        (4, 3)
        """
        return len(self._rows), len(self._rows[0])

    def entry(self, i: int, j: int | None = None) -> Any:
        """The notes' Aᵢⱼ, counted from 1. Square brackets count from 0, like the rest of Python.

        >>> A = Matrix([[1, 2], [3, 4]])
        >>> A.entry(1, 2), A[0, 1], A[:, 1]
        (2, 2, Vector([2, 4]))
        """
        if j is None and self.shape[1] > 1:
            raise ShapeError(f"An entry of a {self._size} matrix needs a row and a column.")
        j = 1 if j is None else j
        if not (1 <= i <= self.shape[0] and 1 <= j <= self.shape[1]):
            raise IndexError(f"A {self._size} matrix has no entry ({i}, {j}); entry counts from 1.")
        return self._rows[i - 1][j - 1]

    def __getitem__(self, index: Any) -> Any:
        i, j = index if isinstance(index, tuple) else (index, slice(None))
        self._must_have(i, j)
        if isinstance(i, slice):
            part = [row[j] for row in self._rows[i]]
            return Matrix(part) if isinstance(j, slice) else Vector(part)
        return Vector(self._rows[i][j]) if isinstance(j, slice) else self._rows[i][j]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Any]:
        return map(Vector, self._rows)

    def tolist(self) -> list[Any]:
        """Plain lists: a list of rows, or for a Vector a list of numbers.

        >>> Matrix([[1, 2], [3, 4]]).tolist(), Vector([5, 6]).tolist()
        ([[1, 2], [3, 4]], [5, 6])
        """
        return list(self) if isinstance(self, Vector) else [list(row) for row in self._rows]

    def __add__(self: Same, other: Array) -> Same:
        B = _matrix(other)
        if self.shape != B.shape:
            raise ShapeError(f"+ and − need equal shapes, but these are {self._size}, {B._size}.")
        return type(self)([[a + b for a, b in zip(u, v)] for u, v in zip(self._rows, B._rows)])

    def __radd__(self: Same, other: Array) -> Same:
        return self + other

    def __sub__(self: Same, other: Array) -> Same:
        return self + -_matrix(other)

    def __rsub__(self: Same, other: Array) -> Same:
        return -self + other

    def __neg__(self: Same) -> Same:
        return self * -1

    def __mul__(self: Same, scalar: Any) -> Same:
        scalar = _scalar(scalar)
        return type(self)([[a * scalar for a in row] for row in self._rows])

    def __rmul__(self: Same, scalar: Any) -> Same:
        scalar = _scalar(scalar)
        return type(self)([[scalar * a for a in row] for row in self._rows])

    def __truediv__(self: Same, scalar: Any) -> Same:
        scalar = _scalar(scalar)
        if scalar == 0:
            raise ZeroDivisionError("A matrix cannot be divided by 0.")
        return type(self)([[divide(a, scalar) for a in row] for row in self._rows])

    def __matmul__(self, other: Array) -> Any:
        B = _matrix(other)
        if self.shape[1] != B.shape[0]:
            raise ShapeError(
                f"Cannot multiply {self._size} by {B._size}: the columns on the left must match "
                "the rows on the right. Check the order, or transpose one with .T."
            )
        return type(B)(product(self._rows, B._rows))

    def __rmatmul__(self, other: Array) -> Any:
        return _matrix(other) @ self

    def __pow__(self, k: int) -> "Matrix":
        self._must_be_square("a power")
        if not hasattr(k, "__index__"):
            raise NgmlError(f"A matrix power needs a whole exponent, but it is {k!r}.")
        if k < 0:
            return self.inverse() ** -k
        if k == 0:
            return Matrix.identity(len(self))
        half = self ** (k // 2)
        return Matrix(half @ half @ self if k % 2 else half @ half)

    def transpose(self) -> "Matrix":
        """Aᵀ, whose rows are the columns of A: Aᵢⱼ = Aᵀⱼᵢ.

        >>> from ngml import symbols
        >>> a, b, c, d, e, f = symbols("a b c d e f")
        >>> print(Matrix([[a, b], [c, d], [e, f]]).transpose())
        [a  c  e]
        [b  d  f]
        """
        return Matrix(transpose(self._rows))

    @property
    def T(self) -> "Matrix":
        """Short for :meth:`transpose`.

        >>> Vector([5, 6]).T
        Matrix([[5, 6]])
        """
        return self.transpose()

    def inverse(self) -> "Matrix":
        """A⁻¹, the matrix with AA⁻¹ = I, by Gauss–Jordan elimination.

        >>> A = Matrix([[1, 2], [3, 4]])
        >>> print(A.inverse())
        [ -2     1]
        [3/2  -1/2]
        >>> A @ A.inverse() == Matrix.identity(2)
        True

        Only a square matrix can have one, and not every square matrix does:

        >>> Matrix([[1, 2, 3], [4, 5, 6]]).inverse()
        Traceback (most recent call last):
        ngml.errors.ShapeError: Only a square matrix has an inverse, and this one is 2×3. ...
        >>> Matrix([[1, 2], [2, 4]]).inverse()
        Traceback (most recent call last):
        ngml.errors.SingularMatrixError: This 2×2 matrix is singular: ...
        """
        self._must_be_square("an inverse", " Use pinv(), which every matrix has.")
        return Matrix(self.solve(Matrix.identity(len(self))))

    def solve(self, b: Array) -> Any:
        """The x with Ax = b. A Vector gives a Vector; a Matrix is solved column by column.

        >>> Matrix([[2, 4], [1, 3]]).solve(Vector([10, 7]))
        Vector([1, 2])
        """
        self._must_be_square("one solution for every b", " Use A.pinv() @ b for the best fit.")
        B = _matrix(b)
        _inputs.same_length(self._rows, B._rows, ("The matrix", "b"))
        return type(B)(_elimination.solve(self._numbers(), B._numbers()))

    def pinv(self) -> "Matrix":
        """A⁺, the pseudo-inverse: A⁺b is the shortest x that brings Ax nearest to b.

        This is Octave's ``pinv``. It equals the inverse where there is one, but it is not the same
        thing: every matrix has it, and AA⁺ need not be I.

        >>> A = Matrix([[1, 2], [2, 4]])
        >>> print(A.pinv())
        [1/25  2/25]
        [2/25  4/25]
        >>> A @ A.pinv() == Matrix.identity(2), A @ A.pinv() @ A == A
        (False, True)
        >>> print(Matrix([[3, 4]]).pinv())
        [3/25]
        [4/25]
        """
        if self.shape[0] == self.shape[1] == self.rank():
            return self.inverse()
        return Matrix(_pinv.pinv(self._numbers()))

    def determinant(self) -> Any:
        """The factor by which A scales areas and volumes. It is 0 when A is singular.

        >>> Matrix([[1, 2], [3, 4]]).determinant()  # 1·4 − 2·3
        -2
        """
        self._must_be_square("a determinant")
        return _elimination.determinant(self._numbers())

    def rank(self) -> int:
        """The number of independent rows. For floats, rounding error does not count.

        >>> Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]).rank()
        2
        """
        return len(_elimination.independent_rows(self._numbers()))

    def is_close(self, other: Array, tolerance: float = 1e-9) -> bool:
        """Equal but for rounding? Differences are measured against the largest entry.

        >>> v = Vector([0.1, 0.2]) * 3
        >>> v == Vector([0.3, 0.6]), v.is_close([0.3, 0.6])
        (False, True)
        """
        B = _matrix(other)
        if self.shape != B.shape:
            return False
        pairs = [pair for u, v in zip(self._numbers(), B._numbers()) for pair in zip(u, v)]
        largest = max(max(abs(a), abs(b)) for a, b in pairs)
        allowed = _inputs.positive(tolerance, "tolerance", or_zero=True) * largest
        return all(abs(a - b) <= allowed for a, b in pairs)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Matrix):
            return self._rows == other._rows
        plain = other.tolist() if hasattr(other, "tolist") else other
        return self.tolist() == plain if isinstance(plain, list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows)

    def __round__(self: Same, digits: int = 0) -> Same:
        return type(self)([[round(a, digits) + 0 for a in row] for row in self._numbers()])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tolist(),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        return _text.matrix_text(self._rows)

    def _repr_latex_(self) -> str:
        return f"$${_text.matrix_latex(self._rows)}$$"

    @property
    def _size(self) -> str:
        return f"{self.shape[0]}×{self.shape[1]}"

    def _must_have(self, *indices: Any) -> None:
        for index, size in zip(indices, self.shape):
            if not isinstance(index, slice) and not -size <= index < size:
                raise IndexError(
                    f"The index {index} is outside this {self._size} matrix. "
                    "Square brackets count from 0; entry() counts from 1, like the notes."
                )

    def _must_be_square(self, what: str, advice: str = "") -> None:
        if self.shape[0] != self.shape[1]:
            rule = f"Only a square matrix has {what}"
            raise ShapeError(f"{rule}, and this one is {self._size}.{advice}")

    def _numbers(self) -> Rows:
        if any(Expression in map(type, row) for row in self._rows):
            raise DataError("Symbols only add and multiply. For this, put numbers in their place.")
        return self._rows


class Vector(Matrix):
    """A matrix with one column. Unlike other matrices, it iterates as single numbers.

    >>> from ngml import symbols
    >>> v = Vector(symbols("w x y z"))
    >>> v.shape, len(v)
    ((4, 1), 4)
    >>> v.entry(1), v[0], v[1:]
    (w, w, Vector([x, y, z]))
    """

    __slots__ = ("_entries",)

    def __init__(self, entries: Array) -> None:
        (self._entries,) = _one_kind([_inputs.numbers(entries, "the vector", also=(Expression,))])
        self._rows = tuple(zip(self._entries))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            return super().__getitem__(index)
        self._must_have(index)
        return Vector(self._entries[index]) if isinstance(index, slice) else self._entries[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def dot(self, other: Array) -> Any:
        """vᵀw, the sum of the products of matching entries.

        >>> Vector([1, 2, 3]).dot([4, 5, 6])
        32
        """
        w = Vector(other)
        if len(self) != len(w):
            raise ShapeError(f"dot needs equal lengths, but these are {len(self)} and {len(w)}.")
        return _inputs.finite(whole(dot(self._entries, w._entries)), "The dot product")

    def norm(self) -> float:
        """‖v‖, the length of v. A square root is seldom a fraction, so this is always a float.

        >>> Vector([3, 4]).norm()
        5.0
        """
        return math.hypot(*(row[0] for row in self._numbers()))


def _one_kind(A: Rows) -> tuple[tuple[Any, ...], ...]:
    """All floats if there is one; otherwise exact, with whole numbers as ints."""
    if has_floats(A):
        return tuple(map(_floats, A))
    return tuple(tuple(map(whole, row)) for row in A)


def _floats(row: Row) -> tuple[Any, ...]:
    if Expression in map(type, row):
        return tuple(a if type(a) is Expression else float(a) for a in row)
    return tuple(_inputs.floats(row))


def _matrix(value: Any) -> Matrix:
    """The other operand, which may come as a list or an array."""
    if isinstance(value, Matrix):
        return value
    if not _inputs.is_list(value):
        raise TypeError(f"Expected a matrix, not {value!r}. A scalar can only multiply or divide.")
    items = _inputs.as_list(value, "the matrix")
    return Matrix(items) if _inputs.is_list(items[0]) else Vector(items)


def _scalar(value: Any) -> Any:
    if _inputs.is_list(value):
        raise TypeError("* and / take a scalar. Write A @ B for the matrix product, or v.dot(w).")
    return _inputs.number(value, "The scalar", also=(Expression,))
