"""Matrix and Vector: the sum, the product, the transpose and the inverse.

Each operation opens with a line that checks its operands. ``A.rows`` holds the rows,
and ``A.entries`` all the entries, row after row. Indexing and printing come from Grid.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from math import hypot
from typing import overload

from ngml._base import inputs
from ngml._base.arithmetic import divide, simplify
from ngml._base.inputs import MatrixLike, Number, VectorLike
from ngml._solvers.products import is_large, quick_product
from ngml._solvers.pseudo_inverse import pseudo_inverse
from ngml._support import operands
from ngml._support.grid import (
    Grid,
    MatrixOrVector,
    from_entries,
    matrix_like,
    numeric,
    shaped_like,
)
from ngml.linalg import elimination


class Matrix(Grid):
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

    def __init__(self, rows: MatrixLike) -> None:
        self._store_rows(rows)

    def entry(self, i: int, j: int | None = None) -> Number:
        """The notes' Aᵢⱼ, counted from 1. Square brackets count from 0.

        >>> A = Matrix([[1, 2], [3, 4]])
        >>> A.entry(1, 2), A[0, 1], A[:, 1]
        (2, 2, Vector([2, 4]))

        A list in the brackets picks several rows, by number or by True and False:

        >>> A[[1, 0]], A[[False, True], :]
        (Matrix([[3, 4], [1, 2]]), Matrix([[3, 4]]))
        """
        i, j = operands.position(self, i, j)
        return self.rows[i - 1][j - 1]

    def __add__(self: MatrixOrVector, other: MatrixLike | Number) -> MatrixOrVector:
        """A + B. A number counts as a matrix that has it in every place."""
        A, B = operands.same_shape(self, other)
        return shaped_like(A, [a + b for a, b in zip(A.entries, B.entries)])

    def __sub__(self: MatrixOrVector, other: MatrixLike | Number) -> MatrixOrVector:
        """A - B."""
        A, B = operands.same_shape(self, other)
        return shaped_like(A, [a - b for a, b in zip(A.entries, B.entries)])

    def __neg__(self: MatrixOrVector) -> MatrixOrVector:
        """-A."""
        return shaped_like(self, [-a for a in self.entries])

    def __mul__(self: MatrixOrVector, scalar: Number) -> MatrixOrVector:
        """A * c."""
        c = operands.scalar(self, scalar)
        return shaped_like(self, [a * c for a in self.entries])

    def __rmul__(self: MatrixOrVector, scalar: Number) -> MatrixOrVector:
        """c * A."""
        c = operands.scalar(self, scalar)
        return shaped_like(self, [c * a for a in self.entries])

    def __truediv__(self: MatrixOrVector, scalar: Number) -> MatrixOrVector:
        """A / c. Whole numbers divide into fractions."""
        c = operands.scalar(self, scalar, divisor=True)
        return shaped_like(self, [divide(a, c) for a in self.entries])

    def times(self: MatrixOrVector, other: MatrixLike | Number) -> MatrixOrVector:
        """Octave's ``A .* B``: entry by entry, unlike the matrix product.

        >>> y = Vector([0, 1, 1])
        >>> (1 - y).times([5, 6, 7])
        Vector([5, 0, 0])
        """
        A, B = operands.same_shape(self, other)
        return shaped_like(A, [a * b for a, b in zip(A.entries, B.entries)])

    def map(self: MatrixOrVector, f: Callable[[Number], Number]) -> MatrixOrVector:
        """f of each entry, as in ``v.map(math.log)``. Here is Octave's ``v .^ 2``:

        >>> Vector([1, 2, 3]).map(lambda a: a**2)
        Vector([1, 4, 9])
        """
        f = operands.entry_function(f)
        return shaped_like(self, [f(a) for a in self.entries])

    def sum(self) -> Number:
        """The sum of a vector's entries. For one column of X, it is ``X[:, j].sum()``.

        >>> Vector([4, 7, 7, 8]).sum()
        26
        """
        v = operands.one_line(self)
        return simplify(sum(v.entries))

    def mean(self) -> Number:
        """Their sum, divided by how many there are.

        >>> print(Vector([4, 7, 7, 8]).mean())
        13/2
        """
        return divide(self.sum(), len(self.entries))

    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @overload
    def __matmul__(self, other: MatrixLike) -> Matrix: ...

    def __matmul__(self, other: MatrixLike) -> Matrix:
        """A @ B. Entry (i, j) is row i of A times column j of B.

        (AB)ᵢⱼ = Σₖ Aᵢₖ·Bₖⱼ
        """
        A, B = operands.multipliable(self, other)
        if is_large(A, B):
            return quick_product(A, B)  # the same sums, left to compiled code
        entries = []
        for row in A.rows:
            for column in B.T.rows:
                entries.append(sum(a * b for a, b in zip(row, column)))
        return from_entries(type(B), entries, columns=B.shape[1])

    def __pow__(self, k: int) -> Matrix:
        """A ** k. Since A⁶ = A³A³, a large power takes few products."""
        A, k = operands.power(self, k)
        if k < 0:
            return A.inverse() ** -k
        if k == 0:
            return Matrix.identity(len(A))
        half = operands.squarable(A ** (k // 2))
        return Matrix(half @ half @ A if k % 2 == 1 else half @ half)

    @staticmethod
    def identity(n: int) -> Matrix:
        """I, with ones on the diagonal. Multiplying by it changes nothing.

        On the right of A it matches A's columns; on the left, A's rows:

        >>> A = Matrix([[1, 2, 3], [4, 5, 6]])
        >>> A @ Matrix.identity(3) == A == Matrix.identity(2) @ A
        True
        """
        n = inputs.count(n, "n")
        return Matrix([[1 if i == j else 0 for j in range(n)] for i in range(n)])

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
        """A with B beside it: Octave's ``[A B]``. This gives x its column of ones:

        >>> Matrix.ones(3, 1).join([5, 6, 7])
        Matrix([[1, 5], [1, 6], [1, 7]])
        """
        A, B = operands.same_height(self, other)
        return Matrix([a + b for a, b in zip(A.rows, B.rows)])  # + joins two tuples.

    def transpose(self) -> Matrix:
        """Aᵀ, whose rows are the columns of A: Aᵢⱼ = Aᵀⱼᵢ.

        >>> from ngml import symbols
        >>> a, b, c, d, e, f = symbols("a b c d e f")
        >>> print(Matrix([[a, b], [c, d], [e, f]]).transpose())
        [a  c  e]
        [b  d  f]
        """
        n = self.shape[1]
        columns = [self.entries[j::n] for j in range(n)]  # every nth entry, from j on
        return matrix_like(self, rows=columns)

    @cached_property
    def T(self) -> Matrix:
        """Short for :meth:`transpose`. It is worked out once, and then kept.

        >>> Vector([5, 6]).T
        Matrix([[5, 6]])
        """
        return self.transpose()

    def inverse(self) -> Matrix:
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
        ngml.errors.ShapeError: Only a square matrix has an inverse, ...
        >>> Matrix([[1, 2], [2, 4]]).inverse()
        Traceback (most recent call last):
        ngml.errors.SingularMatrixError: This 2×2 matrix is singular: ...
        """
        A = operands.for_inverse(self)
        I = Matrix.identity(len(A))
        return Matrix(elimination.solve(A.rows, I.rows))

    def solve(self, b: MatrixLike) -> Matrix:
        """The x with Ax = b. A Vector gives a Vector, and a Matrix a Matrix.

        >>> Matrix([[2, 4], [1, 3]]).solve(Vector([10, 7]))
        Vector([1, 2])
        """
        A, b = operands.equations(self, b)
        return type(b)(elimination.solve(A.rows, b.rows))

    def pinv(self) -> Matrix:
        """A⁺, the pseudo-inverse: A⁺b is the shortest x that brings Ax nearest to b.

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
        A = numeric(self)
        independent = elimination.independent_rows(A.rows)
        if A.shape[0] == A.shape[1] == len(independent):
            return A.inverse()
        return Matrix(pseudo_inverse(A.rows, independent))

    def determinant(self) -> Number:
        """The factor by which A scales areas and volumes. It is 0 if A is singular.

        >>> Matrix([[1, 2], [3, 4]]).determinant()  # 1·4 − 2·3
        -2
        """
        A = operands.for_determinant(self)
        return elimination.determinant(A.rows)

    def rank(self) -> int:
        """The number of independent rows. For floats, rounding error does not count.

        >>> Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]).rank()
        2
        """
        A = numeric(self)
        return len(elimination.independent_rows(A.rows))


class Vector(Matrix):
    """A matrix with one column. Unlike other matrices, it iterates as single numbers.

    >>> from ngml import symbols
    >>> v = Vector(symbols("w x y z"))
    >>> v.shape, len(v)
    ((4, 1), 4)
    >>> v.entry(1), v[0], v[1:]
    (w, w, Vector([x, y, z]))
    """

    def __init__(self, entries: VectorLike) -> None:
        self._store_entries(entries)

    def dot(self, other: VectorLike) -> Number:
        """vᵀw, the sum of the products of matching entries.

        >>> v, w = Vector([1, 2, 3]), Vector([4, 5, 6])
        >>> v.dot(w), v.T @ w == 32, float(v.T @ w)
        (32, True, 32.0)
        """
        v, w = operands.same_length(self, other)
        return (v.T @ w).entries[0]  # A row times a column has just one entry.

    def norm(self) -> float:
        """‖v‖ = √(v₁² + … + vₙ²), the length of v. It is always a float.

        >>> Vector([3, 4]).norm()
        5.0
        """
        v = operands.for_norm(self)
        return hypot(*v.entries)
