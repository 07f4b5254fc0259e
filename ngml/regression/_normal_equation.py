"""The normal equation: least squares without iteration."""

from decimal import Context, localcontext
from fractions import Fraction
from typing import Any

from ngml import _inputs
from ngml._inputs import Array, Number, Row, Rows
from ngml.errors import _warn
from ngml.linalg import Vector
from ngml.linalg._dot import cross_products, divide, dot, has_floats, product, transpose
from ngml.linalg._elimination import solve
from ngml.regression._formulas import checked_lam


def normal_equation(X: Array, y: Array, *, lam: Number = 0, intercept: bool = True) -> Vector:
    r"""The θ of least cost, found by setting the gradient to 0. It needs no α, and no scaling.

    .. math:: \theta = (X^T X + \lambda L)^{-1} X^T y

    Here X has its column of ones, and L is the identity but for a 0 at the intercept.

    >>> from ngml.regression import cost, gradient
    >>> x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    >>> theta = normal_equation(x, y)
    >>> print(theta.T, cost(theta, x, y), gradient(theta, x, y).T)
    [47/10  6/5] 9/40 [0  0]

    With ``intercept=False`` the line goes through the origin, and θ has only the slopes.

    Forming XᵀX doubles the digits lost to rounding, so floats are worked in 60-digit decimals.
    If a column depends on earlier ones, many θ are equally good: this warns, and returns the
    shortest, as Octave's ``pinv`` would.
    """
    rows, answers, lam = _inputs.rows(X), _inputs.numbers(y, "y"), checked_lam(lam)
    _inputs.same_length(rows, answers)
    table: list[Any] = [*transpose([[1, *x] for x in rows] if intercept else rows), answers, [lam]]
    exact = not has_floats(table)
    with localcontext(Context(prec=60)) as context:
        if not exact:
            table = [list(map(context.create_decimal_from_float, _inputs.floats(r))) for r in table]
        *columns, answers, (lam,) = table
        A, b = normal_system(columns, answers, lam, intercept)
        independent = _independent_columns(A, intercept, exact)
        context.prec = 300  # the shortest solution squares the matrix once more
        theta = _shortest_solution([A[j] for j in independent], [b[j] for j in independent], A)
    return Vector(theta if exact else _inputs.floats(theta))


def normal_system(columns: Rows, y: Row, lam: Any, intercept: bool = True) -> tuple[Rows, Row]:
    """XᵀX + λL, and Xᵀy."""
    A = cross_products(columns)
    for j in range(1 if intercept else 0, len(A)):
        A[j][j] += lam
    return A, [dot(column, y) for column in columns]


def _independent_columns(A: Rows, intercept: bool, exact: bool) -> list[int]:
    """Eliminate down XᵀX. Pivot j is the squared length of what is new in column j of X."""
    rest, kept, dependent, nearly = [list(row) for row in A], [], [], []
    for j, row in enumerate(rest):
        share = divide(row[j], A[j][j]) if A[j][j] else 0
        if share <= (0 if exact else Fraction(1, 10**24)):
            dependent.append(j + (not intercept))
            continue
        if not exact and share < Fraction(1, 10**14):
            nearly.append(j + (not intercept))
        kept.append(j)
        for i in range(j + 1, len(A)):
            factor = divide(row[i], row[j])
            rest[i][i:] = [a - factor * b for a, b in zip(rest[i][i:], row[i:])]
    if dependent:
        _warn(
            f"XᵀX is singular: {_columns(dependent)} constant, or depends on earlier columns. Many "
            "θ fit equally well; this is the shortest. Drop what is redundant, or set lam above 0."
        )
    elif nearly:
        _warn(
            f"XᵀX is close to singular: {_columns(nearly)} nearly dependent on earlier columns, so "
            "a tiny change in the data can move θ far. Centre or drop columns, or set lam above 0."
        )
    return kept


def _columns(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:8])) + (", …" if len(numbers) > 8 else "")
    return f"column {listed} of X is" if len(numbers) == 1 else f"each of columns {listed} of X is"


def _shortest_solution(R: Rows, b: Row, A: Rows) -> list[Any]:
    """The shortest θ with Rθ = b is a combination of R's rows: θ = Rᵀw, so RRᵀw = b."""
    if not R:
        return [0] * len(A)
    right = [[b_j] for b_j in b]
    if len(R) == len(A):
        return [theta_j for (theta_j,) in solve(R, right)]
    return [theta_j for (theta_j,) in product(transpose(R), solve(cross_products(R), right))]
