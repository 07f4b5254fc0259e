"""The pseudo-inverse, on plain lists. Floats are worked as Decimals, which have more digits."""

from decimal import Context, Decimal, localcontext

from ngml._base.arithmetic import has_floats, transpose
from ngml.aliases import Rows
from ngml.linalg.arithmetic import sumprod
from ngml.linalg.elimination import solve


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
    B = _product(A, R_T)
    B_T = transpose(B)
    return _product(R_T, solve(_product(B_T, B), B_T))


def _product(A: Rows, B: Rows) -> Rows:
    columns = transpose(B)
    return [[sumprod(row, column) for column in columns] for row in A]
