"""The normal equation where fractions would be too slow, or where XᵀX has no inverse.

Forming XᵀX doubles the digits lost to rounding, so floats are refined (refinement.py), or if
that will not do, worked in 60-digit decimals.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Context, Decimal, getcontext, localcontext
from fractions import Fraction
from math import hypot
from typing import Any, NamedTuple

from ngml._base import inputs
from ngml._base.advice import warn
from ngml._base.arithmetic import divide, dot, transpose
from ngml._base.inputs import Number, Row, Rows
from ngml._solvers.products import cross_products, product
from ngml._solvers.refinement import refined
from ngml._support.checks import are_exact, in_floats
from ngml.errors import NgmlWarning
from ngml.linalg import Matrix, Vector
from ngml.linalg.elimination import solve

MOST_PRODUCTS = 2000  # in XᵀX. Up to here, and to MOST_COLUMNS, fractions are quick.
MOST_COLUMNS = 8
PENALISE = "set lam above 0"


class Columns(NamedTuple):
    """The places in θ of the columns of X, by how much is new in each."""

    independent: list[int]
    nearly_dependent: list[int]  # these count as independent too
    dependent: list[int]


def needs_solver(X: Matrix, y: Vector, lam: Number, intercept: bool) -> bool:
    """Is the problem too large for fractions, or is XᵀX singular or nearly so?"""
    m, n = X.shape
    if m * n * n > MOST_PRODUCTS or n > MOST_COLUMNS:
        return True
    with _normal_system(X, y, lam, intercept) as (A, _, exact):
        columns = _sort_columns(A, exact)
    return bool(columns.dependent or columns.nearly_dependent)


def least_squares(X: Matrix, y: Vector, lam: Number, intercept: bool) -> Vector:
    """The twin of regression.normal_equation. X has its column of ones, if it gets one."""
    if are_exact(X, y, lam):
        return Vector(_by_elimination(X, y, lam, intercept))
    X, y = in_floats(X), in_floats(y)
    theta = refined(X.T.rows, y.entries, inputs.floats([lam])[0], intercept)
    theta = theta or inputs.floats(_by_elimination(X, y, lam, intercept))
    noise = 1e-32 * hypot(*y)  # What should be 0 is left at about this, or less.
    return Vector([t if abs(t) * hypot(*x_j) > noise else 0.0 for t, x_j in zip(theta, X.T.rows)])


def _by_elimination(X: Matrix, y: Vector, lam: Number, intercept: bool) -> list[Any]:
    with _normal_system(X, y, lam, intercept) as (A, b, exact):
        columns = _sort_columns(A, exact)
        if columns.dependent:
            getcontext().prec = 300  # the shortest solution squares the matrix once more
        kept = columns.independent
        theta = _shortest_solution([A[j] for j in kept], [b[j] for j in kept], len(A))
    _warn_of(columns, first=0 if intercept else 1)
    return theta


@contextmanager
def _normal_system(
    X: Matrix, y: Vector, lam: Any, intercept: bool
) -> Iterator[tuple[Rows, Row, bool]]:
    """XᵀX + λL and Xᵀy, and whether they are exact. If not, the block works in decimals."""
    table = [*transpose(X.rows), y.entries, [lam]]
    exact = are_exact(X, y, lam)
    with localcontext(Context(prec=60)):
        *columns, answers, (lam,) = table if exact else map(_decimals, table)
        A = cross_products(columns)
        for j in range(1 if intercept else 0, len(A)):
            A[j][j] += lam
        yield A, [dot(column, answers) for column in columns], exact


def _decimals(values: Row) -> list[Decimal]:
    return list(map(getcontext().create_decimal_from_float, inputs.floats(values)))


def _sort_columns(A: Rows, exact: bool) -> Columns:
    """Eliminate down XᵀX. Pivot j is the squared length of what is new in column j of X."""
    rest, columns = [list(row) for row in A], Columns([], [], [])
    for j, row in enumerate(rest):
        share = divide(row[j], A[j][j]) if A[j][j] else 0
        if share <= (0 if exact else Fraction(1, 10**24)):
            columns.dependent.append(j)
            continue
        if not exact and share < Fraction(1, 10**14):
            columns.nearly_dependent.append(j)
        columns.independent.append(j)
        for i in range(j + 1, len(A)):
            factor = divide(row[i], row[j])
            rest[i][i:] = [a - factor * b for a, b in zip(rest[i][i:], row[i:])]
    return columns


def _warn_of(columns: Columns, first: int) -> None:
    """`first` is the number that the caller has for the first column: 0 for that of the ones."""
    if columns.dependent:
        cause = (
            "XᵀX is singular: <columns> is constant, or depends on earlier columns. Many θ fit "
            "equally well; this is the shortest."
        )
        numbers = [j + first for j in columns.dependent]
        warn(NgmlWarning(cause, columns=numbers, drop="drop what is redundant", penalise=PENALISE))
    elif columns.nearly_dependent:
        cause = (
            "XᵀX is close to singular: <columns> is nearly dependent on earlier columns, so a tiny "
            "change in the data can move θ far."
        )
        numbers = [j + first for j in columns.nearly_dependent]
        warn(NgmlWarning(cause, columns=numbers, drop="centre or drop columns", penalise=PENALISE))


def _shortest_solution(R: Rows, b: Row, n: int) -> list[Any]:
    """The shortest θ with Rθ = b is a combination of R's rows: θ = Rᵀw, so RRᵀw = b."""
    if not R:
        return [0] * n
    right = [[b_j] for b_j in b]
    if len(R) == n:
        return [theta_j for (theta_j,) in solve(R, right)]
    return [theta_j for (theta_j,) in product(transpose(R), solve(cross_products(R), right))]
