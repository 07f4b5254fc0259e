"""Matrix and Vector: the sum, the product, the transpose and the inverse.

A Matrix stores its ``rows``, and a Vector its ``entries``. Neither changes once it is
made, so each operation returns a new one. Python turns an operator into a call of a
method: ``A + B`` runs ``__add__``, and ``A @ B`` runs ``__matmul__``. Indexing,
printing, ``round`` and ``tolist`` are inherited from Protocols, which can be skipped.

Two helpers at the end of the file serve all that goes entry by entry.
``paired_entries`` matches up the entries of two matrices, and ``shaped_like`` folds a
flat list back into rows.

The reasons are in the chapter "Matrices and vectors".
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from math import hypot
from typing import TypeVar, overload

from ngml._base import inputs
from ngml._base.arithmetic import is_float
from ngml.aliases import MatrixLike, Number, Row, VectorLike
from ngml.errors import ShapeError
from ngml.linalg import _operands as operands
from ngml.linalg import elimination
from ngml.linalg._protocols import Protocols, size
from ngml.linalg._pseudo_inverse import pseudo_inverse
from ngml.linalg.arithmetic import as_float, divide, finite, sumprod

# An operation on a Vector gives a Vector, and on a Matrix a Matrix.
Same = TypeVar("Same", bound="Matrix")


def dot(v: Row, w: Row) -> Number:
    """The dot product: multiply matching entries, and add up.

    >>> dot([1, 2, 3], [4, 5, 6])  # 4 + 10 + 18
    32
    """
    total = 0
    for a, b in zip(v, w):
        total += a * b
    return total


def dot_products(rows: Sequence[Row], w: Row) -> list[Number]:
    """The dot product of each row with w.

    Small ones use ``dot``. Past 100 multiplications, ``sumprod`` does the same faster.

    >>> dot_products([[1, 2], [3, 4]], [10, 1])
    [12, 34]
    """
    if len(rows) * len(w) > 100:  # Too many to step through: Python's own is quicker.
        return list(map(sumprod, rows, repeat(w)))
    return [dot(row, w) for row in rows]


class Matrix(Protocols):
    """A rectangle of numbers, given row by row, and stored as the tuples ``rows``.

    Ints and Fractions stay exact. One float makes every entry a float. ``name`` is what
    an error message calls the matrix.

    >>> Matrix([[1, 2], [3, 4]]).rows
    ((1, 2), (3, 4))

    Square brackets pick a column, or several rows by number or by True and False:

    >>> A = Matrix([[1, 2], [3, 4]])
    >>> A[:, 1], A[[1, 0]], A[[False, True]]
    (Vector([2, 4]), Matrix([[3, 4], [1, 2]]), Matrix([[3, 4]]))

    With ``symbols``, letters can stand for the entries, as they do in the notes.
    Addition and subtraction go element-wise, and so does multiplication by a scalar:

    >>> from ngml import symbols
    >>> a, b, c, d, e, f, w, x, y, z = symbols("a b c d e f w x y z")
    >>> print(Matrix([[a, b], [c, d]]) + Matrix([[w, x], [y, z]]))
    [a + w  b + x]
    [c + y  d + z]
    >>> print(x * Matrix([[a, b], [c, d]]))
    [x*a  x*b]
    [x*c  x*d]

    The matrix product is ``@``. Each row on the left meets each column on the right,
    so (n×m) @ (m×o) is n×o, and a matrix times a vector is a vector:

    >>> A = Matrix([[a, b], [c, d], [e, f]])
    >>> print(A @ Vector([x, y]))
    [a*x + b*y]
    [c*x + d*y]
    [e*x + f*y]
    >>> print(A @ Matrix([[w, x], [y, z]]))
    [a*w + b*y  a*x + b*z]
    [c*w + d*y  c*x + d*z]
    [e*w + f*y  e*x + f*z]

    The product is associative. In general it is not commutative, though some pairs
    do commute:

    >>> A, B = Matrix([[a, b], [c, d]]), Matrix([[w, x], [y, z]])
    >>> C = Matrix([[1, 2], [3, 4]])
    >>> (A @ B) @ C == A @ (B @ C)
    True
    >>> A @ B == B @ A, A @ A**2 == A**2 @ A
    (False, True)
    """

    def __init__(self, rows: MatrixLike, *, name: str = "the matrix") -> None:
        self.rows = operands.checked_rows(rows, name)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and the number of columns.

        >>> Matrix([[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]]).shape
        (4, 3)
        """
        return len(self.rows), len(self.rows[0])

    @cached_property
    def entries(self) -> Row:  # type: ignore[override]
        """All the entries, row after row.

        >>> Matrix([[1, 2], [3, 4]]).entries
        (1, 2, 3, 4)
        """
        return tuple([a for row in self.rows for a in row])

    def entry(self, i: int, j: int | None = None) -> Number:
        """The entry Aᵢⱼ, counted from 1 as in the course. Square brackets count from 0.

        >>> A = Matrix([[1, 2], [3, 4]])
        >>> A.entry(1, 2), A[0, 1]
        (2, 2)
        """
        i, j = self._checked_position(i, j)
        return self.rows[i - 1][j - 1]

    def __add__(self: Same, other: MatrixLike | Number) -> Same:
        """The sum A + B, element-wise.

        >>> Matrix([[1, 2]]) + Matrix([[10, 20]])
        Matrix([[11, 22]])

        The two must be of the same size. But as in Octave, though not in the notes, a
        plain number is added to each entry:

        >>> Matrix([[1, 2]]) + 10
        Matrix([[11, 12]])
        """
        return shaped_like(self, [a + b for a, b in paired_entries(self, other)])

    def __sub__(self: Same, other: MatrixLike | Number) -> Same:
        """The difference A - B, element-wise.

        >>> Matrix([[10, 20]]) - Matrix([[1, 2]])
        Matrix([[9, 18]])
        """
        return shaped_like(self, [a - b for a, b in paired_entries(self, other)])

    def __mul__(self: Same, c: Number) -> Same:
        """The multiple A * c, for a scalar c.

        >>> Matrix([[1, 2]]) * 10
        Matrix([[10, 20]])
        """
        c = operands.scalar(self, c)
        return shaped_like(self, [a * c for a in self.entries])

    def __rmul__(self: Same, c: Number) -> Same:
        """The multiple c * A, for a scalar c.

        >>> 10 * Matrix([[1, 2]])
        Matrix([[10, 20]])
        """
        c = operands.scalar(self, c)
        return shaped_like(self, [c * a for a in self.entries])

    def __truediv__(self: Same, c: Number) -> Same:
        """The quotient A / c, for a scalar c. Whole numbers divide into fractions.

        >>> print(Matrix([[1, 2]]) / 2)
        [1/2  1]
        """
        c = operands.scalar(self, c, divisor=True)
        return shaped_like(self, [divide(a, c) for a in self.entries])

    def map(self: Same, f: Callable[..., Number]) -> Same:
        """A function f of each entry, as in ``v.map(math.log)``. Here is ``v .^ 2``:

        >>> Vector([1, 2, 3]).map(lambda a: a**2)
        Vector([1, 4, 9])
        """
        f = operands.entry_function(f)
        return shaped_like(self, [f(a) for a in self.entries])

    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @overload
    def __matmul__(self, other: MatrixLike) -> Matrix: ...

    def __matmul__(self, other: MatrixLike) -> Matrix:
        """The matrix product A @ B. Entry (i, j) is row i of A times column j of B.

            (AB)ᵢⱼ = Σₖ Aᵢₖ·Bₖⱼ

        >>> Matrix([[1, 2], [3, 4]]) @ Matrix([[10, 0], [1, 1]])
        Matrix([[12, 2], [34, 4]])

        So a row of A must be as long as a column of B:

        >>> Matrix([[1, 2]]) @ Matrix([[3, 4]])  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        ngml.errors.ShapeError: Cannot multiply 1×2 by 1×2: ...
        """
        A, B = self, as_matrix(other)
        if A.shape[1] != B.shape[0]:
            raise ShapeError(
                f"Cannot multiply {size(A)} by {size(B)}: the columns on the left must "
                "match the rows on the right.",
                reorder="check the order",
                transpose="transpose one with .T",
            )
        if isinstance(B, Vector):
            return Vector(dot_products(A.rows, B.entries))
        columns = []
        for column in B.T.rows:
            columns.append(dot_products(A.rows, column))
        return Matrix(columns).T  # The columns are set side by side.

    @staticmethod
    def identity(n: int) -> Matrix:
        """The identity I, with ones on the diagonal. Multiplying by it changes nothing.

        On the right of A it matches A's columns; on the left, A's rows:

        >>> A = Matrix([[1, 2, 3], [4, 5, 6]])
        >>> A @ Matrix.identity(3) == A == Matrix.identity(2) @ A
        True
        """
        n = inputs.count(n, "n")
        return Matrix([[1 if i == j else 0 for j in range(n)] for i in range(n)])

    def transpose(self) -> Matrix:
        """The transpose Aᵀ, whose rows are the columns of A: Aᵢⱼ = Aᵀⱼᵢ.

        >>> from ngml import symbols
        >>> a, b, c, d, e, f = symbols("a b c d e f")
        >>> print(Matrix([[a, b], [c, d], [e, f]]).transpose())
        [a  c  e]
        [b  d  f]
        """
        return Matrix([[row[j] for row in self.rows] for j in range(self.shape[1])])

    @cached_property
    def T(self) -> Matrix:
        """Short for :meth:`transpose`.

        >>> Vector([5, 6]).T
        Matrix([[5, 6]])
        """
        return self.transpose()

    def inverse(self) -> Matrix:
        """The inverse A⁻¹, which has AA⁻¹ = I, by Gauss–Jordan elimination.

        >>> A = Matrix([[1, 2], [3, 4]])
        >>> print(A.inverse())
        [ -2     1]
        [3/2  -1/2]
        >>> A @ A.inverse() == Matrix.identity(2)
        True

        Only a square matrix can have one, and not every square matrix does:

        >>> Matrix([[1, 2, 3], [4, 5, 6]]).inverse()  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        ngml.errors.ShapeError: Only a square matrix has an inverse, ...
        >>> Matrix([[1, 2], [2, 4]]).inverse()  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        ngml.errors.SingularMatrixError: This 2×2 matrix is singular: ...
        """
        operands.must_have_inverse(self)
        I = Matrix.identity(len(self))
        return Matrix(elimination.solve(self.rows, I.rows))

    def pinv(self) -> Matrix:
        """The pseudo-inverse A⁺: A⁺b is the shortest x that brings Ax nearest to b.

        This is Octave's ``pinv``. It equals the inverse where there is one, but it is
        not the same thing: every matrix has it, and AA⁺ need not be I.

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
        independent = elimination.independent_rows(self.rows)
        if self.shape[0] == self.shape[1] == len(independent):
            return self.inverse()
        return Matrix(pseudo_inverse(self.rows, independent))

    @cached_property
    def with_ones(self) -> Matrix:
        """The matrix with a column of ones in front: the feature x₀ of each example.

        >>> Matrix([[5], [6], [7]]).with_ones
        Matrix([[1, 5], [1, 6], [1, 7]])
        """
        one = 1.0 if is_float(self) else 1
        return Matrix([(one, *row) for row in self.rows])

    # The notes end here. The rest of this class can be skipped, as far as Vector.

    def __neg__(self: Same) -> Same:
        """The negative -A, in which every sign is changed.

        >>> -Matrix([[1, -2]])
        Matrix([[-1, 2]])
        """
        return shaped_like(self, [-a for a in self.entries])

    def times(self: Same, other: MatrixLike | Number) -> Same:
        """The product element-wise, Octave's ``A .* B``. The matrix product is ``@``.

        >>> y = Vector([0, 1, 1])
        >>> (1 - y).times([5, 6, 7])
        Vector([5, 0, 0])
        """
        return shaped_like(self, [a * b for a, b in paired_entries(self, other)])

    def sum(self) -> Number:
        """The sum of a vector's entries. For one column of X, it is ``X[:, j].sum()``.

        >>> Vector([4, 7, 7, 8]).sum()
        26
        """
        if 1 not in self.shape:  # Octave would add each column, and NumPy everything.
            raise ShapeError(
                f"sum and mean take one row or one column, and this is {size(self)}.",
                column="take a column with A[:, j]",
                entries="all the entries with Vector(A.entries)",
            )
        return finite(sum(self.entries))

    def mean(self) -> Number:
        """The mean of a vector's entries: their sum, divided by how many there are.

        >>> print(Vector([4, 7, 7, 8]).mean())
        13/2
        """
        return divide(self.sum(), len(self.entries))

    def __pow__(self, k: int) -> Matrix:
        """The power A ** k. Since A⁶ = A³A³, a large power takes few products.

        >>> A = Matrix([[1, 1], [0, 1]])
        >>> A**5, A**-2
        (Matrix([[1, 5], [0, 1]]), Matrix([[1, -2], [0, 1]]))
        """
        operands.must_have_power(self, k)
        if k < 0:
            return self.inverse() ** -k
        if k == 0:
            return Matrix.identity(len(self))
        half = self ** (k // 2)
        operands.must_be_quick_to_square(half)  # Exact entries can grow too long.
        if k % 2 == 0:
            return half @ half
        return Matrix(half @ half @ self)

    @staticmethod
    def zeros(rows: int, columns: int) -> Matrix:
        """A matrix of zeros.

        >>> Matrix.zeros(2, 3)
        Matrix([[0, 0, 0], [0, 0, 0]])
        """
        rows, columns = inputs.count(rows, "rows"), inputs.count(columns, "columns")
        return Matrix([[0] * columns] * rows)

    @staticmethod
    def ones(rows: int, columns: int) -> Matrix:
        """A matrix of ones.

        >>> Matrix.ones(1, 3)
        Matrix([[1, 1, 1]])
        """
        return Matrix.zeros(rows, columns) + 1

    def join(self, other: MatrixLike) -> Matrix:
        """A with B beside it: Octave's ``[A B]``.

        >>> Matrix([[1, 2], [3, 4]]).join([5, 6])
        Matrix([[1, 2, 5], [3, 4, 6]])
        """
        A, B = self, as_matrix(other)
        operands.must_have_equal_rows(A, B)
        return Matrix([(*a, *b) for a, b in zip(A.rows, B.rows)])

    def solve(self, b: MatrixLike) -> Matrix:
        """The x with Ax = b. A Vector gives a Vector, and a Matrix a Matrix.

        >>> Matrix([[2, 4], [1, 3]]).solve(Vector([10, 7]))
        Vector([1, 2])
        """
        b = as_matrix(b)
        operands.must_be_solvable(self, b)
        return type(b)(elimination.solve(self.rows, b.rows))

    def determinant(self) -> Number:
        """The factor by which A scales areas and volumes. It is 0 if A is singular.

        >>> Matrix([[1, 2], [3, 4]]).determinant()  # 1·4 − 2·3
        -2
        """
        operands.must_have_determinant(self)
        return elimination.determinant(self.rows)

    def rank(self) -> int:
        """The number of independent rows. For floats, rounding error does not count.

        >>> Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]).rank()
        2
        """
        return len(elimination.independent_rows(self.rows))

    @staticmethod
    def _from_lists(values: MatrixLike) -> Matrix:
        return as_matrix(values)


class Vector(Matrix):
    """A matrix with one column, stored as the tuple ``entries``.

    Unlike other matrices, it takes one index, and iterates as single numbers.

    >>> from ngml import symbols
    >>> v = Vector(symbols("w x y z"))
    >>> v.entries, len(v)
    ((w, x, y, z), 4)
    >>> v.entry(1), v[0], v[1:]
    (w, w, Vector([x, y, z]))
    """

    _is_flat = True

    def __init__(self, entries: VectorLike, *, name: str = "the vector") -> None:
        self.entries = operands.checked_entries(entries, name)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and the one column.

        >>> Vector([5, 6, 7]).shape
        (3, 1)
        """
        return len(self.entries), 1

    @cached_property
    def rows(self) -> Sequence[Row]:  # type: ignore[override]
        """The rows, each of one entry.

        >>> Vector([5, 6]).rows
        ((5,), (6,))
        """
        return tuple([(a,) for a in self.entries])

    def dot(self, other: VectorLike) -> Number:
        """The dot product vᵀw: the sum of the products of matching entries.

        >>> v, w = Vector([1, 2, 3]), Vector([4, 5, 6])
        >>> v.dot(w)  # 4 + 10 + 18
        32

        The matrix product ``v.T @ w`` is a 1×1 matrix, and ``float`` makes it a number:

        >>> v.T @ w, float(v.T @ w)
        (Vector([32]), 32.0)
        """
        v, w = self, other if isinstance(other, Vector) else Vector(other)
        operands.must_have_equal_rows(v, w)
        return finite(dot_products([v.entries], w.entries)[0])

    def norm(self) -> float:
        """The length ‖v‖ = √(v₁² + … + vₙ²). It is always a float.

        >>> Vector([3, 4]).norm()
        5.0
        """
        return hypot(*map(as_float, self.entries))


def as_matrix(value: MatrixLike) -> Matrix:
    """An operand, which may come as a list or an array. A flat one is a Vector.

    >>> as_matrix([[1, 2]]), as_matrix([1, 2])
    (Matrix([[1, 2]]), Vector([1, 2]))
    """
    if isinstance(value, Matrix):
        return value
    values = inputs.as_list(value, "the matrix")
    return Matrix(values) if inputs.is_list(values[0]) else Vector(values)


def paired_entries(A: Matrix, other: MatrixLike | Number) -> Iterator[Row]:
    """Each entry of A, with the other's in the same place. A scalar pairs with all.

    >>> list(paired_entries(Matrix([[1, 2]]), [[3, 4]]))
    [(1, 3), (2, 4)]
    >>> list(paired_entries(Matrix([[1, 2]]), 9))
    [(1, 9), (2, 9)]
    """
    if not inputs.is_list(other):
        return zip(A.entries, repeat(operands.scalar(A, other)))
    B = as_matrix(other)
    if A.shape != B.shape:
        cause = f"+, − and times need equal shapes, but these are {size(A)}, {size(B)}."
        raise ShapeError(cause, number="use float() to make a 1×1 matrix a number")
    return zip(A.entries, B.entries)


def shaped_like(A: Same, entries: Row) -> Same:
    """The matrix of A's shape that has these entries, row after row.

    >>> shaped_like(Matrix.zeros(3, 2), [1, 2, 3, 4, 5, 6])
    Matrix([[1, 2], [3, 4], [5, 6]])
    """
    n = A.shape[1]
    if n == 1:
        return type(A)(entries)
    return type(A)([entries[k : k + n] for k in range(0, len(entries), n)])
