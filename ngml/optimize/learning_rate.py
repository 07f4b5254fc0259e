"""How large may α be? For linear regression, the cost's curvature gives the answer.

This goes beyond the notes. The chapter "Gradient descent" shows the limit at work.
"""

from __future__ import annotations

from ngml import _checks as checks
from ngml.aliases import MatrixLike, Number
from ngml.linalg import Matrix, Vector
from ngml.linalg.eigenvalues import largest_eigenvalue, power_iteration
from ngml.optimize.normal_equation import penalty_matrix


def max_learning_rate(X: MatrixLike, *, lam: Number = 0) -> float:
    """The learning rate α above which descent diverges on linear regression.

        α < 2 / (the largest eigenvalue of H),    where H = (XᵀX + λL) / m

    H is the cost's Hessian, and an eigenvalue e of H is the cost's curvature along one
    direction. Each step multiplies the distance from the minimum in that direction by
    1 − αe, which must therefore stay above −1.

    >>> round(max_learning_rate([0, 1, 2, 3]), 4)
    0.4759
    >>> round(max_learning_rate([-1, 1], lam=6), 4)  # H has 1 and 4 on its diagonal.
    0.5
    """
    X = checks.in_floats(checks.table(X)).with_ones
    lam = checks.setting(lam=lam)
    H = (X.T @ X + lam * penalty_matrix(X)) / len(X)
    return 2 / largest_eigenvalue(H.rows)


def safe_learning_rate(X: Matrix, lam: Number) -> float:
    """About half of max_learning_rate, but quick even with many features.

    *Power iteration* estimates the eigenvalue from products Hv alone, without H itself.

    >>> round(safe_learning_rate(Matrix([-1, 1]), lam=6), 4)
    0.25
    """
    X = X.with_ones
    m, n = X.shape

    def H_times(v: Vector) -> Vector:
        Lv = Vector([0, *v[1:]])
        return (X.T @ (X @ v) + lam * Lv) / m

    return 1 / power_iteration(H_times, n)
