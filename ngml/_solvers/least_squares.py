"""The normal equation where fractions would be too slow, or where XᵀX has no inverse.

Forming XᵀX doubles the digits lost to rounding, so floats are refined (refinement.py), or if
that will not do, worked in 60-digit decimals.
"""

from decimal import getcontext
from math import hypot
from typing import Any

from ngml._base import inputs
from ngml._base.arithmetic import transpose
from ngml._base.inputs import Number, Row, Rows
from ngml._checks import are_exact, in_floats
from ngml._diagnostics.dependence import normal_system, sort_columns, warn_of
from ngml._solvers.refinement import refined
from ngml.linalg import Matrix, Vector, cross_products, product
from ngml.linalg.elimination import solve


def least_squares(X: Matrix, y: Vector, lam: Number, intercept: bool) -> Vector:
    """The θ of regression.normal_equation. X has its column of ones, if it gets one."""
    if are_exact(X, y, lam):
        return Vector(_by_elimination(X, y, lam, intercept))
    X, y = in_floats(X), in_floats(y)
    columns = transpose(X.rows)
    theta = refined(columns, y.entries, inputs.floats([lam])[0], intercept)
    theta = theta or inputs.floats(_by_elimination(X, y, lam, intercept))
    noise = 1e-32 * hypot(*y)  # What should be 0 is left at about this, or less.
    return Vector([t if abs(t) * hypot(*x_j) > noise else 0.0 for t, x_j in zip(theta, columns)])


def _by_elimination(X: Matrix, y: Vector, lam: Number, intercept: bool) -> list[Any]:
    with normal_system(X, y, lam, intercept) as (A, b, exact):
        columns = sort_columns(A, exact)
        if columns.dependent and not exact:  # The shortest solution squares the matrix once more.
            sizes = [row[j].adjusted() for j, row in enumerate(A) if row[j]] or [0]
            getcontext().prec = 90 + 3 * (max(sizes) - min(sizes))
        kept = columns.independent
        theta = _shortest_solution([A[j] for j in kept], [b[j] for j in kept], len(A))
    warn_of(columns, first=0 if intercept else 1)
    return theta


def _shortest_solution(R: Rows, b: Row, n: int) -> list[Any]:
    """The shortest θ with Rθ = b is a combination of R's rows: θ = Rᵀw, so RRᵀw = b."""
    if not R:
        return [0] * n
    right = [[b_j] for b_j in b]
    if len(R) == n:
        return [theta_j for (theta_j,) in solve(R, right)]
    return [theta_j for (theta_j,) in product(transpose(R), solve(cross_products(R), right))]
