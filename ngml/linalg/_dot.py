"""The dot product and its nearest relatives, on plain lists. ngml spends most of its time here."""

import math
from collections.abc import Callable
from fractions import Fraction
from operator import mul
from typing import Any

from ngml._inputs import Row, Rows


def _sum_of_products(u: Row, v: Row) -> Any:
    """u₁v₁ + u₂v₂ + …

    >>> _sum_of_products([1, 2, 3], [4, 5, 6])
    32
    """
    return sum(map(mul, u, v))


# From Python 3.12 on, the standard library has the same function, three times as fast.
dot: Callable[[Row, Row], Any] = getattr(math, "sumprod", _sum_of_products)


def transpose(A: Rows) -> list[Row]:
    """The columns of A."""
    return list(zip(*A))


def product(A: Rows, B: Rows) -> list[list[Any]]:
    """Entry (i, j) of AB is row i of A times column j of B."""
    columns = transpose(B)
    return [[dot(row, column) for column in columns] for row in A]


def cross_products(columns: Rows, weights: Row | None = None) -> list[list[Any]]:
    """XᵀX from the columns of X, or XᵀWX with one weight for each row of X.

    The result is symmetric, so half is computed and the rest mirrored.

    >>> cross_products([[1, 1, 1, 1], [0, 1, 2, 3]])
    [[4, 6], [6, 14]]
    """
    lower = []
    for i, column in enumerate(columns):
        weighted = column if weights is None else list(map(mul, weights, column))
        lower.append([dot(weighted, other) for other in columns[: i + 1]])
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def divide(a: Any, b: Any) -> Any:
    """a / b, except that two ints give an exact answer.

    >>> divide(7, 4), divide(8, 4), divide(7.0, 4)
    (Fraction(7, 4), 2, 1.75)
    """
    return whole(Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b)


def whole(a: Any) -> Any:
    """A Fraction with denominator 1 reads better as an int."""
    return a.numerator if type(a) is Fraction and a.denominator == 1 else a


def has_floats(A: Rows) -> bool:
    """One float makes a whole calculation inexact."""
    return any(float in map(type, row) for row in A)
