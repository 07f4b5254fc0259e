"""Products and the pseudo-inverse on plain lists, whose entries may be Decimals."""

from decimal import Context, Decimal, localcontext
from operator import mul
from typing import Any

from ngml._base.arithmetic import has_floats, transpose
from ngml.aliases import Row, Rows
from ngml.linalg.arithmetic import sumprod
from ngml.linalg.elimination import solve


def product(A: Rows, B: Rows) -> list[list[Any]]:
    """The rows of AB."""
    columns = transpose(B)
    return [[sumprod(row, column) for column in columns] for row in A]


def cross_products(columns: Rows, weights: Row | None = None) -> list[list[Any]]:
    """XᵀX from the columns of X, or XᵀWX with one weight for each row of X.

    The result is symmetric, so half is computed and the rest mirrored.

    >>> cross_products([[1, 1, 1, 1], [0, 1, 2, 3]])
    [[4, 6], [6, 14]]
    """
    lower = []
    for i, column in enumerate(columns):
        weighted = column if weights is None else list(map(mul, weights, column))
        lower.append([sumprod(weighted, other) for other in columns[: i + 1]])
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def pseudo_inverse(A: Rows, independent: list[int]) -> Rows:
    """A⁺, for any shape and rank, given the numbers of A's independent rows."""
    if not independent:
        return transpose(A)  # all zeros
    if not has_floats(A):
        return _formula(A, independent)
    # The formula raises the spread of A's sizes to the fourth power: too much for floats.
    decimals = [[Decimal.from_float(a) for a in row] for row in A]
    exponents = [a.adjusted() for row in decimals for a in row if a]
    with localcontext(Context(prec=80 + 4 * (max(exponents) - min(exponents)))):
        return [list(map(float, row)) for row in _formula(decimals, independent)]


def _formula(A: Rows, independent: list[int]) -> Rows:
    """A⁺ = Rᵀ(BᵀB)⁻¹Bᵀ, where R holds the independent rows of A, and B = ARᵀ.

    The shortest x that brings Ax nearest to b is a combination of A's rows: x = Rᵀw. So Ax = Bw.
    The columns of B are independent, and the normal equation gives w = (BᵀB)⁻¹Bᵀb.
    """
    R_T = transpose([A[i] for i in independent])
    B = product(A, R_T)
    B_T = transpose(B)
    return product(R_T, solve(product(B_T, B), B_T))
