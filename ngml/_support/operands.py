"""The line of checks that opens each operation on matrices."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ngml._base import inputs
from ngml._base.arithmetic import MOST_WORK, exact_bits, fraction_work, too_long
from ngml._base.formatting import number_text
from ngml._base.inputs import MatrixLike, VectorLike
from ngml._support.grid import (
    Grid,
    MatrixOrVector,
    as_matrix,
    is_float,
    mixable,
    numeric,
    shaped_like,
    size,
    vector,
    within_floats,
)
from ngml._support.symbolic import Symbolic
from ngml.errors import DataError, NgmlError, ShapeError, SingularMatrixError

if TYPE_CHECKING:
    from ngml.linalg import Matrix, Vector


def scalar(A: Grid, value: Any, *, divisor: bool = False) -> Any:
    if type(value) not in (int, float) and inputs.is_list(value):
        raise TypeError(
            "* and / take a scalar. Write A @ B for the matrix product, v.dot(w) for the dot "
            "product, or A.times(B) to multiply entry by entry."
        )
    checked = inputs.number(value, "The scalar", also=(Symbolic,))
    if is_float(A) and not isinstance(checked, float | Symbolic):
        (checked,) = inputs.floats([checked])
    elif type(checked) is float:
        within_floats(A)
    if divisor and checked == 0:
        raise ZeroDivisionError("A matrix cannot be divided by 0.")
    return checked


def same_shape(A: MatrixOrVector, other: Any) -> tuple[MatrixOrVector, Grid]:
    if not isinstance(other, Grid) and not inputs.is_list(other):
        return A, shaped_like(A, [scalar(A, other)] * len(A.entries))
    B = as_matrix(other)
    if A.shape != B.shape:
        raise ShapeError(
            f"+, − and times need equal shapes, but these are {size(A)}, {size(B)}.",
            number="make a 1×1 matrix a number with float()"
            if (1, 1) in (A.shape, B.shape)
            else "",
        )
    mixable(A, B)
    return A, B


def same_height(A: Matrix, other: MatrixLike) -> tuple[Matrix, Matrix]:
    B = as_matrix(other)
    if len(A) != len(B):
        raise ShapeError(f"join needs equally many rows, but these are {size(A)}, {size(B)}.")
    return A, B


def one_line(A: Matrix) -> Matrix:
    """Octave would add up each column, and NumPy every entry. So make the caller say which."""
    if 1 not in A.shape:
        raise ShapeError(
            f"sum and mean take one row or one column, and this matrix is {size(A)}.",
            column="take a column with A[:, j]",
            entries="all the entries with Vector(A.entries)",
        )
    return A


def entry_function(f: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """f, with an error that names the entry at which it fails."""
    if not callable(f):
        raise NgmlError(f"map needs a function, such as math.log: got {f!r}.")

    def checked(a: Any) -> Any:
        try:
            return inputs.number(f(a), "The function's value", also=(Symbolic,))
        except (ArithmeticError, ValueError) as error:
            raise DataError(f"map fails at the entry {number_text(a)}: {error}") from error

    return checked


def same_length(v: Vector, other: VectorLike) -> tuple[Vector, Vector]:
    w = vector(other)
    if v.shape != w.shape:
        raise ShapeError(f"dot needs equal lengths, but these are {len(v)} and {len(w)}.")
    return v, w


def multipliable(A: Matrix, other: MatrixLike) -> tuple[Matrix, Matrix]:
    B = as_matrix(other)
    if A.shape[1] != B.shape[0]:
        raise ShapeError(
            f"Cannot multiply {size(A)} by {size(B)}: the columns on the left must match the rows "
            "on the right.",
            reorder="check the order",
            transpose="transpose one with .T",
        )
    mixable(A, B)
    return A, B


def position(A: Matrix, i: int, j: int | None) -> tuple[int, int]:
    if j is None and A.shape[1] > 1:
        raise ShapeError(f"An entry of a {size(A)} matrix needs a row and a column.")
    j = 1 if j is None else j
    if not (
        hasattr(i, "__index__")
        and hasattr(j, "__index__")
        and 1 <= i <= A.shape[0]
        and 1 <= j <= A.shape[1]
    ):
        raise IndexError(f"A {size(A)} matrix has no entry ({i}, {j}); entry counts from 1.")
    return i, j


def power(A: Matrix, k: int) -> tuple[Matrix, int]:
    _must_be_square(A, "a power", map="for the power of each entry, use A.map(lambda a: a**2)")
    if not hasattr(k, "__index__"):
        raise NgmlError(f"A matrix power needs a whole exponent, but it is {k!r}.")
    if abs(k) >= 2**200:
        raise NgmlError("A matrix power needs an exponent below 2²⁰⁰.")
    return A, k


def squarable(A: Matrix) -> Matrix:
    """The entries of a power grow with its exponent. Whole ones are far quicker than fractions."""
    work = sum(
        (exact_bits(a) / 1000) ** 1.6 if type(a) is int else fraction_work(exact_bits(a))
        for a in A.entries
    )
    work += sum(10 * len(a.terms) ** 2 for a in A.entries if isinstance(a, Symbolic))
    if len(A) * work > MOST_WORK / 4:
        raise too_long("This power")
    return A


def for_inverse(A: Matrix) -> Matrix:
    _must_be_square(A, "an inverse", pinv="use pinv(), which every matrix has")
    return numeric(A)


def for_determinant(A: Matrix) -> Matrix:
    _must_be_square(A, "a determinant")
    return numeric(A)


def equations(A: Matrix, b: MatrixLike) -> tuple[Matrix, Matrix]:
    _must_be_square(A, "one solution for every b", pinv="use A.pinv() @ b for the best fit")
    B = as_matrix(b)
    inputs.same_length(A.rows, B.rows, ("The matrix", "b"))
    mixable(A, B)
    return numeric(A), numeric(B)


def for_norm(v: Vector) -> Vector:
    return within_floats(numeric(v))


def singular(n: int, rank: int) -> SingularMatrixError:
    return SingularMatrixError(
        f"This {n}×{n} matrix is singular: its rank is {rank}, so it has no inverse.",
        pinv="use pinv(), the pseudo-inverse, which every matrix has",
    )


def _must_be_square(A: Matrix, purpose: str, **remedies: Any) -> None:
    if A.shape[0] != A.shape[1]:
        cause = f"Only a square matrix has {purpose}, and this one is {size(A)}."
        raise ShapeError(cause, **remedies)
