"""The normal equation where fractions would be too slow, or where XᵀX has no inverse.

Forming XᵀX in floats doubles the digits lost to rounding. So it is formed exactly, from whole
numbers, and then held in 60-digit decimals.
"""

from decimal import Decimal, getcontext
from math import hypot, inf
from typing import Any

from ngml._base import inputs
from ngml._base.arithmetic import sumprod, transpose
from ngml._base.inputs import Number, Row, Rows
from ngml._checks import are_exact, in_floats
from ngml._diagnostics.dependence import normal_system, sort_columns, warn_of
from ngml.linalg import Cholesky, Matrix, Vector, cross_products, product
from ngml.linalg.elimination import solve


def least_squares(X: Matrix, y: Vector, lam: Number, L: Matrix, intercept: bool = True) -> Vector:
    """The θ of regression.normal_equation. X has its column of ones, if it gets one."""
    if not are_exact(X, y, lam):
        X, y = in_floats(X), in_floats(y)
    with normal_system(X, y, lam, L) as (A, b, exact):
        theta = (not exact and _refined(A, b)) or _by_elimination(A, b, exact, intercept)
    if exact:
        return Vector(theta)
    noise = 1e-32 * hypot(*y)  # What should be 0 is left at about this, or less.
    each = zip(inputs.floats(theta), transpose(X.rows))
    return Vector([t if abs(t) * hypot(*x_j) > noise else 0.0 for t, x_j in each])


def _refined(A: Rows, b: Row) -> list[Any]:
    """Iterative refinement: solve in floats, and then again for what that leaves of b.

    It gives nothing if the columns are too nearly dependent for that to converge.
    """
    sizes = [row[j].sqrt() or 1 for j, row in enumerate(A)]
    system = Cholesky([[float(a / s / t) for a, t in zip(row, sizes)] for row, s in zip(A, sizes)])
    theta: list[Any] = [0] * len(A)
    for _ in range(20 if all(1e-5 < pivot < inf for pivot in system.diagonal) else 0):
        rest = [(b_j - sumprod(row, theta)) / s for b_j, row, s in zip(b, A, sizes)]
        size = max(map(abs, rest))
        if size <= Decimal("1e-50") * max(abs(t) * s for t, s in zip(theta, sizes)):
            return theta
        step = system.solve([float(a / size) for a in rest])
        theta = [t + Decimal.from_float(d) * size / s for t, d, s in zip(theta, step, sizes)]
    return []


def _by_elimination(A: Rows, b: Row, exact: bool, intercept: bool) -> list[Any]:
    columns = sort_columns(A, exact)
    if columns.dependent and not exact:  # The shortest solution squares the matrix once more.
        sizes = [row[j].adjusted() for j, row in enumerate(A) if row[j]] or [0]
        getcontext().prec = 90 + 3 * (max(sizes) - min(sizes))
    warn_of(columns, first=0 if intercept else 1)
    kept = columns.independent
    return _shortest_solution([A[j] for j in kept], [b[j] for j in kept], len(A))


def _shortest_solution(R: Rows, b: Row, n: int) -> list[Any]:
    """The shortest θ with Rθ = b is a combination of R's rows: θ = Rᵀw, so RRᵀw = b."""
    if not R:
        return [0] * n
    right = [[b_j] for b_j in b]
    if len(R) == n:
        return [theta_j for (theta_j,) in solve(R, right)]
    return [theta_j for (theta_j,) in product(transpose(R), solve(cross_products(R), right))]
